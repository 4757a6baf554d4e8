//! The page around the window. `site/host.js` is the other half.

use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use eframe::egui::Context;
use life_core::Cancel;
use life_explorer::remote;
use life_gui::{Abilities, Arrival, FileChoice, FileRequest, Platform};
use wasm_bindgen::prelude::*;

use crate::store::MEMORY;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = setTitle)]
    fn set_title(title: &str);
    #[wasm_bindgen(js_name = openAddress)]
    fn open_address(address: &str);
    #[wasm_bindgen(js_name = setStatus)]
    fn set_status(status: &str);
    #[wasm_bindgen(js_name = chooseFile)]
    fn choose_file(wants_new_tab: bool);
    #[wasm_bindgen(js_name = readClipboard)]
    fn read_clipboard();
    #[wasm_bindgen(js_name = writeClipboard)]
    fn write_clipboard(text: &str);
    #[wasm_bindgen(js_name = manageStorage)]
    fn manage_storage(command: &str);
}

#[wasm_bindgen(raw_module = "./workers.js")]
extern "C" {
    #[wasm_bindgen(js_name = scheduleWork)]
    pub fn schedule_work();
    /// Without a frame, the channel's worker is ended.
    fn carry(channel: u32, frame: Option<Vec<u8>>);
}

/// Hands frames to the workers for about so long. Says whether there may be more.
pub fn carry_frames(time: Duration) -> bool {
    let deadline = Cancel::new().or_after(time);
    while let Some((channel, frame)) = remote::next_frame() {
        carry(channel, frame);
        if deadline.is_cancelled() {
            return true;
        }
    }
    false
}

/// A frame from the worker of a channel.
#[wasm_bindgen(js_name = receiveFrame)]
pub fn receive_frame(channel: u32, frame: Vec<u8>) {
    if remote::receive(channel, frame) {
        repaint();
    }
}

/// The worker of a task or a search has ended by itself.
#[wasm_bindgen(js_name = reportFailure)]
pub fn report_failure(channel: u32, cause: &str) {
    remote::fail(channel, cause);
    repaint();
}

fn repaint() {
    CONTEXT.get().inspect(|context| context.request_repaint());
}

static ARRIVALS: Mutex<Vec<Arrival>> = Mutex::new(Vec::new());
static CONTEXT: OnceLock<Context> = OnceLock::new();

fn arrive(arrival: Arrival) {
    ARRIVALS.lock().unwrap_or_else(PoisonError::into_inner).push(arrival);
    repaint();
}

/// A file that was chosen or dropped.
#[wasm_bindgen(js_name = receiveFile)]
pub fn receive_file(name: &str, bytes: Vec<u8>, wants_new_tab: bool) {
    // Files that come together have yet to be read.
    if ARRIVALS.lock().unwrap_or_else(PoisonError::into_inner).is_empty() {
        MEMORY.make_room_for_uploads();
    }
    let path = MEMORY.add_upload(Path::new(name), bytes);
    arrive(Arrival::File { path, wants_new_tab });
}

/// The fragment of the page's address.
#[wasm_bindgen(js_name = receiveLink)]
pub fn receive_link(fragment: String) {
    arrive(Arrival::Link(fragment));
}

/// The clipboard's text, if the browser has handed it over.
#[wasm_bindgen(js_name = receiveText)]
pub fn receive_text(text: Option<String>) {
    arrive(Arrival::Text(text));
}

/// The browser has put the text on the clipboard.
#[wasm_bindgen(js_name = confirmCopy)]
pub fn confirm_copy() {
    arrive(Arrival::Copied);
}

/// Says why the work is not being saved, or without a text that saving works again.
#[wasm_bindgen(js_name = reportSaving)]
pub fn report_saving(failure: Option<String>) {
    arrive(Arrival::AutosaveFailure(failure));
}

/// Says why a file could not be read.
#[wasm_bindgen]
pub fn complain(text: String) {
    arrive(Arrival::Error(text));
}

pub struct Page {
    address: String,
}

impl Page {
    pub fn new(context: &Context, address: String) -> Self {
        CONTEXT.get_or_init(|| context.clone());
        Self { address }
    }
}

impl Platform for Page {
    fn abilities(&self) -> Abilities {
        Abilities { takes_drops: true, page: Some(self.address.clone()) }
    }

    fn arrivals(&self) -> Vec<Arrival> {
        std::mem::take(&mut ARRIVALS.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn announce(&self, status: &dyn Fn() -> String) {
        set_status(&status());
    }

    fn copy_text(&self, text: String) {
        write_clipboard(&text);
    }

    fn request_paste(&self) {
        read_clipboard();
    }

    fn open_address(&self, address: &str) -> std::io::Result<()> {
        open_address(address);
        Ok(())
    }

    fn manage_storage(&self, command: &str) {
        manage_storage(command);
    }

    fn set_title(&self, title: String) {
        set_title(&title);
    }

    /// A page can neither resize nor close its window.
    fn set_size(&self, _size: [f32; 2]) {}

    fn close(&self) {}

    fn choose_file(&self, request: &FileRequest) -> FileChoice {
        choose_file(request.wants_new_tab);
        FileChoice::Cancelled
    }
}
