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
