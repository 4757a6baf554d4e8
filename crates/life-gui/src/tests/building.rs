//! Marks, Undo, and exact placement.

use life_core::{Rect, Rule};

use super::*;

impl Window {
    fn select(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.key(Key::F4);
        self.drag_over(&[from, to], Modifiers::NONE);
    }

    fn selection(&self) -> Option<Rect> {
        self.tab().snapshot.selection.clone()
    }

    fn go_to(&mut self, generation: &str) {
        self.press_ctrl(Key::G);
        self.answer(generation);
    }
}

fn rect(from: (i64, i64), to: (i64, i64)) -> Option<Rect> {
    Some(Rect::spanning(&Point::new(from.0, from.1), &Point::new(to.0, to.1)))
}

fn marked(runs: &str) -> Pattern {
    format!("x = 0, y = 0, rule = LifeHistory\n{runs}").parse::<Document>().unwrap().with_marks_as_states().pattern
}

#[test]
fn marks_are_shown_drawn_copied_and_saved() {
    let mut window = Window::showing("x = 5, y = 1, rule = LifeHistory\nCBA.D!");
    assert!(window.shows("Population 2") && window.shows("Rule LifeHistory"));
    window.click("State to draw");
    window.click("6: wall");
    window.drag_over(&[(1, 0)], Modifiers::SHIFT);
    window.type_text("{");
    window.drag_over(&[(3, 0)], Modifiers::SHIFT);
    assert_eq!(window.cells(), marked("CFAED!"));
    window.save_as("marked.rle");
    assert!(std::fs::read_to_string(window.path("marked.rle")).unwrap().ends_with("LifeHistory\nCFAED!\n"));

    window.event(Event::Copy);
    window.open_preset("Block");
    window.event(Event::Paste(window.clipboard.clone()));
    window.drag_over(&[(2, 9)], Modifiers::NONE);
    assert_eq!(window.cells(), marked("CFAED!").translated(&Point::new(0, 9)).union(&preset("block").pattern));
}

#[test]
fn the_envelope_is_turned_on_cleared_and_dropped() {
    let mut window = Window::showing("$3o!");
    window.key(Key::E);
    window.key(Key::Space);
    assert_eq!(window.cells(), marked(".A$BAB$.A!"));
    window.press(Modifiers::SHIFT, Key::E);
    assert_eq!(window.cells(), cells("bo$bo$bo!"));
    window.key(Key::Space);
    window.click("More");
    window.click("Drop the marks");
    assert_eq!((window.cells(), window.tab().snapshot.rule()), (cells("$3o!"), &Rule::life()));
}

#[test]
fn a_generations_rule_has_a_state_picker_and_life_has_none() {
    let mut window = Window::showing(GLIDER);
    assert!(!window.shows("State to draw"));
    window.drop_file("brain.rle", "x = 1, y = 1, rule = /2/3\nA!");
    window.click("State to draw");
    window.click("2: dying");
    window.drag_over(&[(1, 0)], Modifiers::SHIFT);
    assert_eq!(window.cells(), Pattern::from_states([(0, 0, 1), (1, 0, 2)]));
}

#[test]
fn undo_rewinds_the_run_and_reset_brings_back_what_was_built() {
    let mut window = Window::new();
    window.key(Key::R);
    window.press_ctrl(Key::N);
    window.drag_from_library("Glider", window.at(-8, -8));
    let one = window.cells();
    window.drag_from_library("Glider", window.at(8, 8));
    let both = window.cells();
    window.go_to("40");
    window.press_ctrl(Key::R);
    assert_eq!((window.generation(), window.cells()), (0, both.clone()));
    window.go_to("40");
    window.press_ctrl(Key::Z);
    assert_eq!((window.generation(), window.cells()), (0, both));
    window.press_ctrl(Key::Z);
    assert!(window.cells() == one && window.shows("before the edit “Stamped Glider”"));
}

#[test]
fn an_empty_selection_passes_over_cells_without_taking_them() {
    let mut window = Window::showing(GLIDER);
    window.select((-5, 0), (-3, 2));
    (0..10).for_each(|_| window.press(Modifiers::SHIFT, Key::ArrowRight));
    window.key(Key::Escape);
    assert_eq!((window.cells(), window.tab().snapshot.history.entries.len()), (cells(GLIDER), 2));
}

#[test]
fn moved_cells_float_as_one_edit_and_undo_restores_the_box() {
    let start = "o3bo$4bo!";
    let mut window = Window::showing(start);
    window.select((0, 0), (1, 1));
    (0..6).for_each(|_| window.press(Modifiers::SHIFT, Key::ArrowRight));
    window.drag_over(&[(6, 0), (8, 0)], Modifiers::NONE);
    window.key(Key::Y);
    assert!(window.shows("Offset 8, 0"));
    window.click("Drop it here");
    assert_eq!(window.cells(), cells("4bo$4bo3bo!"));
    window.press_ctrl(Key::Z);
    assert_eq!((window.cells(), window.selection()), (cells(start), rect((0, 0), (1, 1))));
    window.press_ctrl(Key::Y);
    assert_eq!((window.cells(), window.selection()), (cells("4bo$4bo3bo!"), rect((8, 0), (9, 1))));
}

#[test]
fn a_stamp_is_nudged_and_phased_by_key() {
    let mut window = Window::empty();
    window.event(Event::Paste(GLIDER.into()));
    window.move_to(window.at(1, 1));
    for key in [Key::ArrowRight, Key::ArrowRight, Key::ArrowUp, Key::Space, Key::Space, Key::Backspace] {
        window.key(key);
    }
    assert!(window.shows("Offset 2, -1") && window.shows("Phase 1"));
    window.move_to(window.at(9, 9));
    window.key(Key::T);
    assert_eq!(window.cells(), evolved(&GLIDER.parse().unwrap(), 1).translated(&Point::new(2, -1)));
}

#[test]
fn the_inside_and_the_outside_of_a_selection_advance_by_themselves() {
    let mut window = Window::showing("$3o7b3o!");
    window.select((0, 1), (2, 1));
    window.press(Modifiers::CTRL, Key::Space);
    assert_eq!(window.cells(), cells("bo$bo8b3o$bo!"));
    window.press(Modifiers::SHIFT, Key::Space);
    assert_eq!((window.cells(), window.generation()), (cells("bo9bo$bo9bo$bo9bo!"), 0));
}

#[test]
fn a_selection_is_shrunk_fitted_and_identified() {
    let mut window = Window::showing("bo$2bo$3o40b2o$43b2o!");
    window.select((-3, -3), (8, 8));
    window.key(Key::S);
    assert_eq!(window.selection(), rect((0, 0), (2, 2)));
    window.press_ctrl(Key::F);
    assert_eq!(window.tab().camera.middle_cell(), Point::new(1, 1));
    window.press(Modifiers::SHIFT, Key::F6);
    assert!(window.shows("Glider. Spaceship, c/4 diagonal"));
    window.click("Copy its apgcode");
    assert_eq!(window.clipboard, "xq4_153");
}

#[test]
fn the_census_gives_an_apgcode_and_go_to_a_place() {
    let mut window = Window::showing("2o$2o!");
    window.click("Library");
    window.key(Key::F6);
    window.wait_for("Block");
    window.move_to(window.harness.get_by_label("Block").rect().center());
    window.click("More for this object");
    window.click("Copy the apgcode");
    assert_eq!(window.clipboard, "xs4_33");

    window.press_ctrl(Key::G);
    window.fill("Place", "1e6, -45");
    window.key(Key::Enter);
    assert_eq!(window.tab().camera.middle_cell(), Point::new(1_000_000, -45));
}

#[test]
fn tab_advances_by_the_chosen_step() {
    let mut window = Window::new();
    window.click("30 generations a second");
    window.answer("46");
    window.key(Key::Tab);
    window.key(Key::Tab);
    assert!(window.generation() == 92 && window.shows("in steps of 46"));
}

#[test]
fn the_name_author_and_comments_are_edited_and_saved() {
    let mut window = Window::showing(GLIDER);
    window.ask(Intent::Do(crate::state::Action::Describe));
    window.settle();
    window.fill("Name", "Mine");
    window.fill("Author", "Ada");
    window.fill("Comments", "one");
    window.key(Key::Enter);
    window.type_text("two");
    window.click("Keep these");
    window.drag_over(&[(5, 5)], Modifiers::SHIFT);
    window.save_as("mine.rle");
    assert!(std::fs::read_to_string(window.path("mine.rle")).unwrap().contains("#N Mine\n#O Ada\n#C one\n#C two\n"));
}

#[test]
fn the_history_groups_edits_under_their_universe() {
    let mut window = Window::showing(GLIDER);
    (5..10).for_each(|x| window.drag_over(&[(x, 9)], Modifiers::SHIFT));
    let edited = window.cells();
    window.click("About, history and census");
    window.click("History");
    assert_eq!(window.harness.query_all_by_label_contains("Drew 1 cell").count(), 1);
    window.press_ctrl(Key::N);
    assert!(!window.shows("Drew 1 cell") && window.tab().snapshot.history.entries[1].thumbnail.is_some());
    window.click("pattern");
    assert!(window.cells() == edited && window.shows("Drew 1 cell, after 4 edits"));
}

#[test]
fn the_users_folder_is_a_tree_and_says_when_it_is_empty() {
    let mut window = Window::new();
    std::fs::create_dir_all(window.path("guns/none")).unwrap();
    std::fs::write(window.path("guns/Mine.RLE"), GLIDER).unwrap();
    window.harness.state_mut().bench.preferences.own_folder = Some(window.path(""));
    for header in ["Start here", "Your folder", "guns", "none"] {
        window.settle();
        window.click(header);
    }
    assert!(window.shows("There are no pattern files in none"));
    window.click("Mine.RLE");
    assert_eq!(window.cells(), cells(GLIDER));
}
