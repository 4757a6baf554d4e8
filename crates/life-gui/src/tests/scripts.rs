//! Scripts in the window.

use super::*;

impl Window {
    /// Drops a Lua script, in which `g` has the commands, and agrees to run it.
    fn run_script(&mut self, script: &str) {
        self.drop_file("a.lua", &format!("local g = golly(); {script}"));
        self.harness.get_by_label("Run the script").click();
        self.frame();
        self.frame();
    }

    fn wait_for_script(&mut self) {
        self.wait_until("the script to end", |window| {
            window.bench().script.is_none() && window.bench().script_to_run.is_none()
        });
        self.settle();
    }
}

#[test]
fn a_dropped_script_does_not_run_unasked() {
    let mut window = Window::showing(GLIDER);
    window.drop_file("a.lua", "golly().new('')");
    assert!(window.shows("a.lua is a script"));
    window.key(Key::Enter);
    window.wait_for_script();
    assert_eq!(window.cells(), cells(GLIDER));
}

#[test]
fn a_run_is_one_undo_also_when_it_fails_halfway() {
    let mut window = Window::showing(GLIDER);
    window.run_script("g.run(8); g.update(); g.setrule('B36/S23'); g.setcell(50, 50, 1); g.update()\nerror('oops')");
    window.wait_for_script();
    assert!(window.shows("a.lua:2: oops"));
    assert_eq!((window.generation(), window.cells().population().to_string()), (8, "6".into()));
    window.press_ctrl(Key::Z);
    assert_eq!((window.generation(), window.cells()), (0, cells(GLIDER)));
    assert_eq!(window.tab().snapshot.rule().to_string(), "B3/S23");
}

#[test]
fn a_script_asks_in_a_dialog_and_its_layers_become_tabs() {
    let mut window = Window::showing(GLIDER);
    window.run_script("local name = g.getstring('Which name?'); g.addlayer(); g.setname(name); g.setcell(1, 2, 1)");
    window.wait_for("Which name?");
    window.frame();
    window.harness.event(Event::Text("Mine".into()));
    window.harness.key_press(Key::Enter);
    window.wait_for_script();
    assert_eq!((window.bench().tabs.len(), window.tab().title()), (2, "Mine".into()));
    assert_eq!(window.bench().tabs[0].cells(), &cells(GLIDER));
}

#[test]
fn a_script_gets_keys_and_clicks_and_escape_stops_it() {
    let mut window = Window::showing(GLIDER);
    window.run_script(
        "g.getevent(); g.show('Ready')
        repeat local event = g.getevent(); if event ~= '' then g.show(event) end until event == 'kup q'
        while true do end",
    );
    window.wait_for("Ready");
    let place = window.at(2, 1);
    window.move_to(place);
    window.button(place, true, Modifiers::SHIFT);
    window.wait_for("click 2 1 left shift");
    window.button(place, false, Modifiers::SHIFT);
    window.harness.key_press(Key::Q);
    window.wait_for("kup q");
    window.harness.key_press(Key::Escape);
    window.wait_for_script();
    assert!(window.shows("Stopped a.lua"));
    assert_eq!(window.cells(), cells(GLIDER));
}

#[test]
fn a_script_that_has_been_run_can_be_given_a_key() {
    let mut window = Window::showing(GLIDER);
    window.run_script("g.run(4)");
    window.wait_for_script();
    let mut preferences = window.bench().preferences.clone();
    preferences.scripts[0].key = Some(3);
    window.ask(Intent::Configure(Box::new(preferences)));
    window.harness.key_press_modifiers(Modifiers::ALT, Key::Num3);
    window.wait_until("the second run", |window| window.generation() == 8);
}
