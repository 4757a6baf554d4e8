//! The window in a browser. `site/main.js` loads this module on the page, and `site/worker.js` in each worker.

#![cfg(target_family = "wasm")]

mod page;
mod store;
mod worker;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{Context, Ui};
use life_core::{Document, Generation};
use life_explorer::{job, remote};
use life_gui::{App, Launch};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

struct Window(App);

impl eframe::App for Window {
    fn logic(&mut self, context: &Context, frame: &mut eframe::Frame) {
        self.0.logic(context, frame);
        // A frame may leave messages for the workers.
        page::schedule_work();
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.0.ui(ui, frame);
    }
}

/// Does a few milliseconds of the page's own work. Returns the milliseconds until there is more, if there is any.
#[wasm_bindgen]
pub fn work() -> Option<f64> {
    const TURN: Duration = Duration::from_millis(5);
    let rest = job::take_turns(TURN, TURN);
    if page::carry_frames(TURN) { Some(0.0) } else { rest.map(|rest| 1000.0 * rest.as_secs_f64()) }
}

/// Hands the saved files, which must have been [restored](store::restore), to the worker that has the players.
#[wasm_bindgen]
pub fn connect(cores: usize) {
    life_host::store::use_store(&store::MEMORY);
    remote::connect(Path::new(store::KEPT), cores);
    page::schedule_work();
}

/// Whether that worker has answered, so that the window can start.
#[wasm_bindgen(js_name = isConnected)]
pub fn is_connected() -> bool {
    remote::has_restored()
}

/// Shows the window on a canvas.
#[wasm_bindgen]
pub async fn start(canvas: HtmlCanvasElement, address: String) -> Result<(), JsValue> {
    let create: eframe::AppCreator<'static> = Box::new(move |window| {
        let launch = Launch { data_folder: Some(store::KEPT.into()), ..Launch::default() };
        let app = App::new(&window.egui_ctx, Arc::new(page::Page::new(&window.egui_ctx, address)), launch);
        Ok(Box::new(Window(app)))
    });
    eframe::WebRunner::new().start(canvas, eframe::WebOptions { dithering: false, ..Default::default() }, create).await
}

/// The population of a pattern file after some generations: what `life run` does, for the benchmark beside it.
#[wasm_bindgen]
pub fn run(file: &[u8], generations: &str) -> Result<String, JsError> {
    let mut universe = Document::read(file, "", None)?.document.universe();
    universe.set_settings(life_explorer::preferences::Preferences::default().settings().engine);
    universe.advance(generations.parse::<Generation>()?)?;
    Ok(universe.pattern().population().to_string())
}
