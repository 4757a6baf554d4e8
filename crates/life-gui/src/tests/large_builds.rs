//! What a builder needs beyond cut and paste.

use life_core::{Rect, Rule};

use super::*;
use crate::state::Action;
use crate::state::purpose::Purpose;

fn rect(left: i64, top: i64, right: i64, bottom: i64) -> Rect {
    Rect::spanning(&Point::new(left, top), &Point::new(right, bottom))
}

#[test]
fn handles_resize_the_selection_and_leave_the_cells() {
    let mut window = Window::showing(GLIDER);
    window.press_ctrl(Key::A);
    let (corner, edge) = (window.at(2, 2) + vec2(10.0, 10.0), window.at(0, 2) - vec2(10.0, 0.0));
    window.drag(&[corner, corner + vec2(36.0, 24.0)], Modifiers::NONE);
    assert_eq!(window.tab().snapshot.selection, Some(rect(0, 0, 5, 4)));
    window.drag(&[edge, edge + vec2(12.0, 60.0)], Modifiers::NONE);
    assert_eq!((&window.tab().snapshot.selection, window.cells()), (&Some(rect(1, 0, 5, 4)), cells(GLIDER)));
}

#[test]
fn reset_returns_to_where_the_user_started_from() {
    let mut window = Window::showing(GLIDER);
    window.ask(Intent::GoToGeneration(10.into()));
    window.settle();
    let here = window.cells();
    window.click("More");
    window.click("Start from here");
    window.key(Key::Space);
    assert_eq!(window.generation(), 1);
    window.click("Reset");
    assert_eq!((window.generation(), window.cells()), (0, here));
    window.press_ctrl(Key::Z);
    assert_eq!(window.generation(), 10);
}

#[test]
fn a_stamp_is_picked_up_again_with_its_turn_and_phase() {
    let mut window = Window::showing("o!");
    let floating = |window: &Window| {
        window.tab().snapshot.floating.as_ref().map(|stamp| (stamp.cells_at(&Point::default()), stamp.phase()))
    };
    window.event(Event::Paste(GLIDER.into()));
    window.type_text(">");
    window.key(Key::Space);
    let turned = floating(&window);
    window.key(Key::T);
    window.event(Event::Paste("3o!".into()));
    assert_eq!(floating(&window).unwrap().1, 0);
    window.event(Event::Paste(GLIDER.into()));
    assert_eq!(floating(&window), turned);
}

#[test]
fn a_copy_can_leave_the_marks_behind() {
    let mut window = Window::showing("x = 4, y = 1, rule = LifeHistory\nBACD!");
    window.ask(Intent::Do(Action::CopyWithoutMarks));
    window.settle();
    assert!(window.clipboard.ends_with("x = 2, y = 1, rule = B3/S23\n2o!\n"), "{}", window.clipboard);
}

#[test]
fn each_of_two_views_is_moved_and_edited_by_itself() {
    let mut window = Window::showing("o!");
    window.key(Key::V);
    let canvas = window.harness.get_by_label("Universe").rect();
    let [left, right] = [0.25, 0.75].map(|share| canvas.lerp_inside(vec2(share, 0.5)));
    window.drag(&[right, right - vec2(120.0, 0.0)], Modifiers::NONE);
    window.drag(&[right + vec2(0.0, 24.0)], Modifiers::SHIFT);
    window.drag(&[left + vec2(0.0, 24.0)], Modifiers::SHIFT);
    assert_eq!(window.cells(), Pattern::from_cells([(0, 0), (10, 2), (0, 2)]));
}

#[test]
fn the_chart_changes_the_rule_while_the_pattern_plays() {
    let mut window = Window::new();
    window.click("Play");
    window.ask(Intent::Do(Action::RuleChart));
    window.settle();
    window.click("All of B6");
    window.click("B3q");
    assert_eq!(*window.tab().snapshot.rule(), "B3-q6/S23".parse::<Rule>().unwrap());
    assert!(window.tab().snapshot.is_playing);
}

#[test]
fn a_census_row_is_selected_copied_stamped_and_opened() {
    let mut window = Window::showing("2o8b3o$2o!");
    window.click("Library");
    window.key(Key::F6);
    window.wait_for("Blinker");
    let choose = |window: &mut Window, label: &str| {
        window.move_to(window.harness.get_by_label("Block").rect().center());
        window.click("More for this object");
        window.click(label);
    };
    choose(&mut window, "Select it");
    assert_eq!(window.tab().snapshot.selection, Some(rect(0, 0, 1, 1)));
    choose(&mut window, "Copy it as RLE");
    assert_eq!(cells(&window.clipboard), cells("2o$2o!"));
    choose(&mut window, "Pick it up as a stamp");
    assert!(window.shows("Click to stamp"));
    choose(&mut window, "Open it in a new tab");
    assert!(window.bench().tabs.len() == 2 && window.cells().population() == 4u8.into());
}

#[test]
fn the_state_under_the_pointer_is_named_and_can_be_picked() {
    let mut window = Window::showing("x = 3, y = 1, rule = WireWorld\nABC!");
    window.move_to(window.at(2, 0));
    window.key(Key::P);
    let name = window.tab().snapshot.rule().state_name(3).unwrap();
    assert!(window.shows(&format!("State 3: {name}")) && window.bench().drawing_state() == 3);
}

#[test]
fn a_stroke_on_hexagons_has_no_gaps_and_the_list_finds_their_rules() {
    let mut window = Window::showing("#CXRLE Pos=-3,0\nx = 1, y = 1\no!");
    window.press_ctrl(Key::U);
    window.answer("hex");
    window.drag_over(&[(0, 0), (4, -4)], Modifiers::SHIFT);
    assert_eq!(
        (window.tab().snapshot.rule().to_string(), window.cells().population()),
        ("B2/S34H".into(), 10u8.into())
    );
}

#[test]
fn rules_are_found_in_a_folder_of_the_settings_and_recent_files_are_beside_open() {
    let mut window = Window::showing(GLIDER);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("Mine.rule"),
        "@RULE Mine\n@TABLE\nn_states:5\nneighborhood:Moore\nsymmetries:none",
    )
    .unwrap();
    window.ask(Intent::UseFile(Purpose::RuleFolder, folder.path().into()));
    window.settle();
    assert!(window.shows(folder.path().to_str().unwrap()));
    window.key(Key::Escape);
    window.drop_file("other.rle", "x = 1, y = 1, rule = Mine\nD!");
    assert_eq!(window.tab().snapshot.rule().states(), 5);
    window.click("Recent files");
    window.click("pattern.rle");
    assert_eq!(window.cells(), cells(GLIDER));
}

#[test]
fn a_zip_with_several_patterns_offers_them() {
    let mut window = Window::new();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/tests/two-patterns.zip");
    window.ask(Intent::Open(crate::state::Source::File(path, None)));
    window.settle();
    window.click("ships/glider.rle");
    assert!(window.cells() == cells(GLIDER) && !window.shows("was read"));
}
