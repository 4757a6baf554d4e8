//! Building, pasting and sharing.

use life_core::{Rule, Transform};

use super::*;

impl Window {
    pub(super) fn empty() -> Self {
        let mut window = Self::new();
        window.click("Empty universe");
        window
    }

    pub(super) fn drag_from_library(&mut self, name: &str, to: Pos2) {
        self.fill("Search patterns", name);
        let row = self.harness.get_by_label(name).rect().center();
        self.drag(&[row, row + vec2(60.0, 0.0), to - vec2(9.0, 0.0), to], Modifiers::NONE);
    }
}

#[test]
fn a_builder_collides_two_gliders_adjusts_one_and_shares_the_result() {
    let (mut window, glider) = (Window::empty(), preset("glider").pattern);
    let life = |cells: &Pattern| Document::new(cells.clone(), Rule::life());
    window.drag_from_library("Glider", window.at(-8, -8));
    let first = glider.translated(&Point::new(-8, -8));
    assert!(window.cells() == first);

    // The second is picked up, turned and advanced before it is stamped.
    window.move_to(window.harness.get_by_label("Glider").rect().center());
    window.click("Pick up Glider");
    window.click("Rotate right");
    window.click("Advance it a generation");
    window.drag_over(&[(7, -8)], Modifiers::NONE);
    let second = evolved(&life(&glider.transformed(Transform::RotateClockwise)), 1).translated(&Point::new(7, -8));
    assert!(window.cells() == first.union(&second));

    let run = |window: &mut Window| {
        window.press(Modifiers::COMMAND, Key::G);
        window.answer("60");
        window.cells()
    };
    let first_outcome = run(&mut window);
    assert!(first_outcome == evolved(&life(&first.union(&second)), 60));
    window.click("Back");
    assert_eq!(window.generation(), 59);
    window.click("Back to the start");

    window.click("Select tool");
    window.drag_over(&[(3, -12), (11, -4)], Modifiers::NONE);
    window.drag_over(&[(7, -8), (7, -7)], Modifiers::NONE);
    let outcome = run(&mut window);
    assert!(
        outcome == evolved(&life(&first.union(&second.translated(&Point::new(0, 1)))), 60) && outcome != first_outcome
    );

    window.press(Modifiers::COMMAND, Key::A);
    window.event(Event::Copy);
    window.click("Empty universe");
    window.event(Event::Paste(window.clipboard.clone()));
    window.drag_over(&[(0, 0)], Modifiers::NONE);
    assert!(!outcome.is_empty() && window.cells().placed_at(&Point::default()) == outcome.placed_at(&Point::default()));
}

#[test]
fn a_selection_can_be_flipped_cut_filled_and_cropped_to() {
    let mut window = Window::showing("bo$2bo$3o3b2o!");
    window.key(Key::F4);
    window.drag_over(&[(0, 0), (2, 2)], Modifiers::NONE);
    window.click("Flip left to right");
    assert!(window.cells() == cells("bo$o$3o3b2o!"));
    window.key(Key::Y);
    window.click("More for the selection");
    window.click("Crop");
    assert!(window.cells() == cells("3o$o$bo!"));
    window.click("Cut");
    assert!(window.cells().is_empty() && cells(&window.clipboard) == cells("3o$o$bo!"));
    window.drag_over(&[(-10, -10), (9, 9)], Modifiers::NONE);
    window.click("More for the selection");
    window.click("Fill at random");
    assert!(
        window.cells().cropped(window.tab().snapshot.selection.as_ref().unwrap()) == window.cells()
            && !window.cells().is_empty()
    );
    window.key(Key::Delete);
    assert!(window.cells().is_empty());
}

#[test]
fn the_line_tool_draws_straight() {
    let mut window = Window::empty();
    window.click("Line tool");
    window.drag_over(&[(0, 0), (9, -4), (3, 3)], Modifiers::NONE);
    assert!(window.cells() == cells("o$bo$2bo$3bo!"));
}

#[test]
fn a_stamp_can_add_toggle_or_replace() {
    for (mode, expected) in [("Add", "3o!"), ("Toggle", "b2o!"), ("Replace", "obo!")] {
        let mut window = Window::showing("2o!");
        window.event(Event::Paste("#Life 1.06\n0 0\n2 0".into()));
        window.click(mode);
        window.drag_over(&[(1, 0)], Modifiers::NONE);
        assert!(window.cells() == cells(expected), "{mode}");
    }
}

#[test]
fn a_paste_in_another_rule_asks_and_prose_is_refused() {
    let mut window = Window::showing(GLIDER);
    window.event(Event::Paste("Dear Ada, see you at 5.".into()));
    assert!(window.shows("holds text, but no pattern") && window.bench().tab().snapshot.floating.is_none());
    for (answer, rule) in [("Keep the rule", "B3/S23"), ("Switch the rule", "B36/S23")] {
        window.event(Event::Paste("x = 3, y = 1, rule = HighLife\n3o!".into()));
        window.click(answer);
        window.drag_over(&[(9, 9)], Modifiers::NONE);
        assert!(window.shows(&format!("Rule {rule}")) && window.shows("Population 8"));
    }
}

#[test]
fn keys_typed_in_a_text_box_stay_there() {
    let mut window = Window::new();
    window.click("Search patterns");
    [Key::Space, Key::R, Key::N].into_iter().for_each(|key| window.key(key));
    window.event(Event::Paste("3o!".into()));
    assert!(
        window.generation() == 0
            && window.tab().snapshot.history.entries.len() == 1
            && window.bench().tab().snapshot.floating.is_none()
    );
}

#[test]
fn the_palette_runs_commands_and_opens_patterns_and_help_lists_the_keys() {
    let mut window = Window::new();
    for query in ["pulsar", "step", "help"] {
        window.press(Modifiers::COMMAND, Key::K);
        window.answer(query);
    }
    assert!(
        window.cells() == evolved(&preset("pulsar"), 1) && window.shows("Ctrl+Shift+Z") != cfg!(target_os = "macos")
    );
}

#[test]
fn the_palette_finds_a_command_by_what_it_does() {
    let mut window = Window::new();
    window.press(Modifiers::COMMAND, Key::K);
    window.answer("dark theme");
    assert!(window.shows("Like the system"));
}

#[test]
fn a_picture_is_exported_and_one_too_large_is_refused() {
    let mut window = Window::showing("3o!");
    let export = |window: &mut Window, name: &str| {
        window.click("Choose a file…");
        window.answer(window.path(name).to_str().unwrap());
    };
    window.press(Modifiers::COMMAND, Key::E);
    window.click("Looping GIF");
    export(&mut window, "blinker");
    assert!(std::fs::read(window.path("blinker.gif")).unwrap().starts_with(b"GIF89a"));

    window.drop_file("wide.rle", "o90000bo!");
    window.press(Modifiers::COMMAND, Key::E);
    window.click("Automatic");
    window.click("Choose a file…");
    assert!(window.shows("cannot be made") && !window.shows("File name"));
}

#[test]
fn recent_files_and_the_users_folder_are_in_the_library() {
    let mut window = Window::showing(GLIDER);
    std::fs::write(window.path("mine.cells"), "OO\nOO\n").unwrap();
    window.harness.state_mut().bench.preferences.own_folder = Some(window.path(""));
    window.fill("Search patterns", "mine.");
    window.click("mine.cells");
    assert!(window.cells() == cells("2o$2o!"));
    assert_eq!(window.bench().preferences.recent_files, [window.path("mine.cells"), window.path("pattern.rle")]);
}

#[test]
fn work_settings_and_view_come_back_at_the_next_start() {
    let data = tempfile::tempdir().unwrap();
    let launch = || Window::launch(Launch { data_folder: Some(data.path().into()), ..Launch::default() });
    let mut window = launch();
    window.drag_over(&[(0, 10), (5, 10)], Modifiers::SHIFT);
    window.key(Key::C);
    window.click("Zoom out");
    let (cells, theme, view) = (window.cells(), window.theme(), window.tab().camera.view());
    drop(window);

    let mut window = launch();
    assert!((window.cells(), window.theme(), window.tab().camera.view()) == (cells, theme, view));
    window.click("Undo");
    assert!(window.cells() == preset("gosper-glider-gun").pattern);
}
