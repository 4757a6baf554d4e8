//! Whatever drops cells, marks or the grid says how much, and offers Undo.

use life_core::Rule;

use super::*;

impl Window {
    fn choose_rule(&mut self, rule: &str) {
        self.press_ctrl(Key::U);
        self.answer(rule);
    }

    /// Presses the Undo button of a message. The toolbar has an Undo button too.
    fn undo_from_message(&mut self) {
        assert_eq!(self.harness.get_all_by_label("Undo").count(), 2);
        self.click("Undo");
    }
}

#[test]
fn cells_that_fit_a_new_grid_are_moved_onto_it() {
    let mut window = Window::showing("o198bo199$o198bo!");
    let before = window.cells();
    window.choose_rule("B3/S23:T200,200");
    assert_eq!(window.cells(), before.translated(&Point::new(-100, -100)));
    assert!(!window.shows("Dropped") && window.tab().camera.viewport.cells().contains(&Point::new(-100, -100)));
    window.press_ctrl(Key::Z);
    assert_eq!(window.cells(), before);
}

#[test]
fn a_grid_that_is_too_small_says_how_many_cells_it_drops() {
    let mut window = Window::showing("30o!");
    window.choose_rule("B3/S23:P20,20");
    assert!(window.shows("Dropped 10 cells outside the grid") && window.shows("Population 20"));
    window.key(Key::Space);
    window.undo_from_message();
    assert!(window.cells() == cells("30o!") && window.shows("Rule B3/S23") && !window.shows("Dropped"));
}

#[test]
fn a_change_of_rule_says_which_states_marks_and_grid_it_drops() {
    for (rule, body, loss) in [
        ("WireWorld", "AB3C", "Dropped 4 cells in states that the rule lacks"),
        ("LifeHistory", "ABCD", "Dropped 3 marks"),
        ("Life:T40,30", "3o", "Dropped the grid T40,30"),
        ("WireWorld:P40,30", "AB", "Dropped 1 cell in states that the rule lacks, and the grid P40,30"),
    ] {
        let mut window = Window::showing(&format!("x = 5, y = 1, rule = {rule}\n{body}!"));
        let before = window.tab().document();
        window.choose_rule("HighLife");
        assert!(window.shows(loss), "{loss}");
        window.undo_from_message();
        assert_eq!(window.tab().document(), before);
    }
}

#[test]
fn a_selection_that_is_dragged_off_a_torus_says_so_before_and_after_it_is_put_down() {
    let mut window = Window::showing("x = 4, y = 1, rule = Life:T20,20\n4o!");
    let before = window.cells();
    let first = before.bounds().unwrap().top_left().to_i64().unwrap();
    window.press_ctrl(Key::A);
    window.key(Key::F4);
    window.drag_over(&[first, (9, first.1)], Modifiers::NONE);
    assert!(window.shows("would drop 3 cells outside the grid"));
    window.click("Drop it here");
    assert!(window.shows("Dropped 3 cells outside the grid") && !window.shows("would drop"));
    window.undo_from_message();
    assert_eq!(window.cells(), before);
}

#[test]
fn a_stamp_says_which_cells_it_could_not_put_down() {
    let mut window = Window::showing("x = 1, y = 1, rule = Life:T20,20\no!");
    window.event(Event::Paste("x = 7, y = 1, rule = WireWorld\n5A2C!".into()));
    window.click("Keep the rule");
    window.drag_over(&[(9, 5)], Modifiers::NONE);
    assert!(window.shows("Dropped 2 cells outside the grid, and 2 cells in states that the rule lacks"));
}

#[test]
fn a_loss_offers_no_undo_once_another_edit_has_followed() {
    let mut window = Window::showing("30o!");
    window.choose_rule("B3/S23:P20,20");
    window.drag_over(&[(3, 3)], Modifiers::SHIFT);
    assert!(window.shows("Population 21") && !window.shows("Dropped"));
}

const NON_LIFE: &str = "B3/S2-i34q";

fn window_under(rule: &str) -> Window {
    Window::showing(&format!("x = 1, y = 1, rule = {rule}\no!"))
}

fn rule_of(window: &Window) -> String {
    window.tab().snapshot.rule().to_string()
}

#[test]
fn a_source_that_names_no_rule_keeps_the_rule_of_the_tab() {
    for text in ["xq4_153", GLIDER, ".O\n..O\nOOO"] {
        let mut window = window_under(NON_LIFE);
        window.ask(Intent::Do(crate::state::Action::OpenClipboard));
        window.event(Event::Paste(text.into()));
        assert!(rule_of(&window) == NON_LIFE && window.shows("Population 5") && window.shows("names no rule"));
        window.click("Use Life");
        assert_eq!(*window.tab().snapshot.rule(), Rule::life());
    }
    let mut window = window_under(NON_LIFE);
    window.drop_file("find.txt", "xq4_153\n");
    assert_eq!(rule_of(&window), NON_LIFE);
    window.event(Event::Paste(GLIDER.into()));
    assert!(window.bench().tab().snapshot.floating.is_some() && window.bench().dialog.is_none());
}

#[test]
fn a_picture_file_opens_under_life_and_offers_the_rule_of_the_tab() {
    let mut window = window_under(NON_LIFE);
    window.drop_file("glider.txt", " x\n  x\nxxx\n");
    assert_eq!(*window.tab().snapshot.rule(), Rule::life());
    window.click(&format!("Use {NON_LIFE}"));
    assert_eq!(rule_of(&window), NON_LIFE);
    window.open_preset("Pulsar");
    assert_eq!(*window.tab().snapshot.rule(), Rule::life());
}
