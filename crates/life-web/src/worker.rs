//! What a worker of the page does. `site/worker.js` is the other half.

use std::cell::RefCell;
use std::time::Duration;

use life_explorer::job;
use life_explorer::remote::Server;
use wasm_bindgen::prelude::*;

use crate::store;

#[wasm_bindgen]
extern "C" {
    /// Is defined by `site/worker.js`.
    #[wasm_bindgen(js_name = postFrame)]
    fn post_frame(frame: Vec<u8>);
}

thread_local! {
    static SERVER: RefCell<Server> = {
        life_host::store::use_store(&store::MEMORY);
        store::note_changes();
        RefCell::new(Server::new(post_frame, store::take_changes, life_gui::task_kinds()))
    };
}

/// Takes a frame from the page.
#[wasm_bindgen]
pub fn serve(frame: Vec<u8>) {
    SERVER.with_borrow_mut(|server| server.receive(frame));
}

/// Lets the players work. Returns the milliseconds until they want to go on, if they do.
#[wasm_bindgen(js_name = takeTurns)]
pub fn take_turns() -> Option<f64> {
    /// The page's messages wait for the end of a turn. HashLife takes longer steps in a longer turn.
    const LONGEST_TURN: Duration = Duration::from_millis(250);
    let rest = job::take_turns(Duration::from_millis(2), LONGEST_TURN);
    let wait = SERVER.with_borrow_mut(Server::publish);
    rest.into_iter().chain(wait).min().map(|rest| 1000.0 * rest.as_secs_f64())
}
