//! The window in a browser. `site/main.js` loads this module and calls what it exports.

#![cfg(target_family = "wasm")]

mod page;
mod store;

use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{Context, Ui};
use life_core::{Document, Generation};
use life_explorer::job;
use life_gui::{App, Launch};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// The window, and the jobs that would have threads on a desktop.
struct Window(App);

impl eframe::App for Window {
    fn logic(&mut self, context: &Context, frame: &mut eframe::Frame) {
        self.0.logic(context, frame);
        // A frame may send them messages.
        page::schedule_work();
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.0.ui(ui, frame);
    }
}

/// Lets the jobs work for about so long. Returns the milliseconds until they want to go on, if they do.
#[wasm_bindgen]
pub fn work(milliseconds: u32) -> Option<f64> {
    job::take_turns(Duration::from_millis(milliseconds.into())).map(|rest| 1000.0 * rest.as_secs_f64())
}

/// Shows the window on a canvas. The saved files must have been [restored](store::restore).
#[wasm_bindgen]
pub async fn start(canvas: HtmlCanvasElement, address: String) -> Result<(), JsValue> {
    life_host::store::use_store(&store::MEMORY);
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
