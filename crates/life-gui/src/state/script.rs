//! A script that runs on a thread of its own, and the two ends of its connection to the window.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use life_core::{Cancel, Generation, Point, Rect, Viewport};
use life_explorer::{TabId, Wake};
use life_script::{Frontend, LayerState, Question};

/// What a script asks of the window. The script waits for an answer to every request except `End`.
pub enum Request {
    /// Shows the layers, with the one at this index in front. The script waits for the frame, which sets the pace of
    /// its animation.
    Show(Vec<LayerState>, usize),
    Ask(Question),
    ReadClipboard,
    /// The script has ended, with this error if it has failed.
    End(Option<String>),
}

/// The data that the script and the window pass to each other without waiting for an answer.
#[derive(Default)]
pub struct Exchange {
    /// The script's latest message, and whether that is an error.
    pub message: Option<(String, bool)>,
    pub copied: Option<String>,
    /// Whether keys and clicks go to the script.
    pub listens: bool,
    pub events: VecDeque<String>,
    pub pointer: Option<Point>,
    pub viewports: Vec<(u64, Viewport)>,
    pub drawing_state: u8,
}

fn lock(exchange: &Mutex<Exchange>) -> MutexGuard<'_, Exchange> {
    exchange.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The window's end of the connection to a running script.
pub struct Script {
    pub name: String,
    pub cancel: Cancel,
    pub requests: Receiver<Request>,
    /// Whether the script waits for a dialog or for the clipboard.
    pub is_asking: bool,
    /// The id and the tab of every layer that the script has had, including deleted layers.
    pub tabs: Vec<(u64, TabId)>,
    /// The script's layers as they were last shown.
    pub layers: Vec<LayerState>,
    answers: Sender<Option<String>>,
    exchange: Arc<Mutex<Exchange>>,
}

impl Script {
    pub fn new(name: String, tabs: Vec<(u64, TabId)>, wake: Wake) -> (Self, WindowFrontend) {
        let ((request, requests), (answers, answered), exchange) = (mpsc::channel(), mpsc::channel(), Arc::default());
        let frontend =
            WindowFrontend { request, answered, exchange: Arc::clone(&exchange), wake, shown: Default::default() };
        (
            Self {
                name,
                cancel: Cancel::new(),
                requests,
                is_asking: false,
                tabs,
                layers: Vec::new(),
                answers,
                exchange,
            },
            frontend,
        )
    }

    pub fn exchange(&self) -> MutexGuard<'_, Exchange> {
        lock(&self.exchange)
    }

    pub fn answer(&mut self, answer: Option<String>) {
        self.is_asking = false;
        self.answers.send(answer).ok();
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// A layer's id, name, serial number, selection and step.
type Fingerprint = (u64, String, u64, Option<Rect>, Option<Generation>);

/// The script's end of the connection to the window.
pub struct WindowFrontend {
    pub request: Sender<Request>,
    answered: Receiver<Option<String>>,
    exchange: Arc<Mutex<Exchange>>,
    wake: Wake,
    /// The layers and the current index that were last shown. An update that changes neither, nor moves a view, does
    /// not wait for a frame.
    shown: (Vec<Fingerprint>, usize),
}

impl WindowFrontend {
    fn wait_for(&self, request: Request) -> Option<String> {
        self.request.send(request).ok()?;
        (self.wake)();
        self.answered.recv().ok()?
    }
}

impl Frontend for WindowFrontend {
    fn show(&mut self, text: &str, is_error: bool) {
        lock(&self.exchange).message = Some((text.into(), is_error));
    }

    fn ask(&mut self, question: Question) -> Option<String> {
        self.wait_for(Request::Ask(question))
    }

    fn update(&mut self, layers: &mut dyn Iterator<Item = LayerState>, current: usize) {
        let layers: Vec<_> = layers.collect();
        let fingerprint = |layer: &LayerState| {
            (layer.id, layer.name.clone(), layer.snapshot.serial, layer.snapshot.selection.clone(), layer.step.clone())
        };
        let shown = (layers.iter().map(fingerprint).collect(), current);
        if shown != self.shown || layers.iter().any(|layer| layer.viewport.is_some()) {
            self.shown = shown;
            self.wait_for(Request::Show(layers, current));
        }
    }

    fn event(&mut self, listens: bool) -> Option<String> {
        let mut exchange = lock(&self.exchange);
        exchange.listens = listens;
        exchange.events.retain(|_| listens);
        exchange.events.pop_front()
    }

    fn pointer(&self) -> Option<Point> {
        lock(&self.exchange).pointer.clone()
    }

    fn viewport(&self, layer: u64) -> Option<Viewport> {
        lock(&self.exchange).viewports.iter().find(|(id, _)| *id == layer).map(|(_, viewport)| viewport.clone())
    }

    fn drawing_state(&self) -> Option<u8> {
        Some(lock(&self.exchange).drawing_state)
    }

    fn clipboard(&mut self) -> String {
        self.wait_for(Request::ReadClipboard).unwrap_or_default()
    }

    fn set_clipboard(&mut self, text: &str) {
        lock(&self.exchange).copied = Some(text.into());
    }
}
