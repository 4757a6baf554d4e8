//! Rule files and hexagons.

use super::*;

const GROW: &str =
    "@RULE Grow\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,1\n@NAMES\n2 stone\n";

#[test]
fn a_rule_that_is_dropped_or_pasted_is_installed_applied_and_listed() {
    let data = tempfile::tempdir().unwrap();
    let mut window = Window::launch(Launch { data_folder: Some(data.path().into()), ..Launch::default() });
    window.drop_file("one.rle", "o!");
    window.drop_file("download.rule", GROW);
    window.key(Key::Space);
    assert!(window.shows("Rule Grow") && window.cells() == cells("2o!"));
    window.click("State to draw");
    window.click("2: stone");

    window.event(Event::Paste(GROW.replace("0,1,0,1", "0,0,1,1")));
    window.key(Key::Space);
    assert_eq!(window.cells(), cells("3o!").translated(&Point::new(-1, 0)));
    assert_eq!(std::fs::read_to_string(data.path().join("rules/Grow.rule.old-1")).unwrap(), GROW);

    window.open_preset("Block");
    window.press_ctrl(Key::U);
    window.answer("Grow");
    assert!(window.shows("Rule Grow"));
    window.drop_file("bad.rule", &GROW.replace("0,1,0,1", "0,1,0,9"));
    assert!(window.shows("line 6 of the rule") && window.shows("Rule Grow"));
}

#[test]
fn a_click_hits_the_hexagon_under_it() {
    let mut window = Window::showing("x = 1, y = 1, rule = B2/S34H\no!");
    let middle = window.at(0, 0);
    for step in [vec2(6.0, 12.0), vec2(-6.0, 12.0), vec2(6.0, -12.0)] {
        window.drag(&[middle + step], Modifiers::SHIFT);
    }
    assert_eq!(window.cells(), Pattern::from_cells([(0, 0), (1, 1), (0, 1), (0, -1)]));
}

#[test]
fn a_rule_file_that_was_replaced_can_be_chosen_in_a_tab_that_still_has_the_old_one() {
    let data = tempfile::tempdir().unwrap();
    let mut window = Window::launch(Launch { data_folder: Some(data.path().into()), ..Launch::default() });
    window.drop_file("Grow.rule", GROW);
    window.press_ctrl(Key::T);
    window.event(Event::Paste(GROW.replace("0,1,0,1", "0,0,1,1")));
    window.press(Modifiers::CTRL, Key::Tab);
    window.press_ctrl(Key::U);
    window.type_text("Gro");
    window.type_text("w");
    window.key(Key::Enter);
    assert!(window.tab().snapshot.rule().file_text().unwrap().contains("0,0,1,1"));
}

#[test]
fn a_narrowed_list_of_rules_stays_in_place_for_a_double_click() {
    let mut window = Window::new();
    window.press_ctrl(Key::U);
    window.type_text("Brian");
    let row = window.harness.get_by_label("Brian's Brain").rect().center();
    window.drag(&[row], Modifiers::NONE);
    window.drag(&[row], Modifiers::NONE);
    if window.bench().dialog.is_some() {
        window.click("Use this rule");
    }
    assert!(window.shows("Rule /2/3"));
}

#[test]
fn enter_in_an_empty_rule_box_picks_no_rule() {
    let mut window = Window::showing("x = 1, y = 1, rule = HighLife\no!");
    window.press_ctrl(Key::U);
    window.key(Key::Backspace);
    window.key(Key::Enter);
    assert!(window.shows("Rule B36/S23") && window.bench().dialog.is_some());
}

#[test]
fn the_grid_buttons_keep_a_typed_size() {
    let mut window = Window::new();
    window.press_ctrl(Key::U);
    window.type_text("Life:T64+2,48");
    for (button, text) in [
        ("Torus", "Life:T64+2,48"),
        ("Klein bottle", "Life:K64,48*"),
        ("Sphere", "Life:S64"),
        ("Infinite", "Life"),
        ("Plane", "Life:P64,48"),
    ] {
        window.click(button);
        assert_eq!(window.harness.get_by_label("Rule string").value().unwrap(), text);
    }
}
