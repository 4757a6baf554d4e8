//! The timeline, and what Undo, tabs and restarts do to selections and stamps.

use super::*;
use crate::state::done::Done;
use crate::state::tasks::Slot;

#[test]
fn the_timeline_and_go_to_pass_an_edit_and_its_mark_names_it() {
    let mut window = Window::showing(GLIDER);
    window.ask(Intent::GoToGeneration(40.into()));
    window.settle();
    window.drag_over(&[(-5, 5)], Modifiers::SHIFT);
    window.press_ctrl(Key::G);
    window.answer("80");
    let (last, bar) = (window.cells(), window.harness.get_by_label("Timeline").rect());

    window.drag(&[bar.center() + vec2(99.0, 0.0), bar.center(), bar.left_center()], Modifiers::NONE);
    assert!(
        window.generation() == 0 && window.cells() == cells(GLIDER) && window.shows("before the edit “Drew 1 cell”")
    );
    window.drag(&[bar.center() + vec2(3.0, 0.0)], Modifiers::NONE);
    assert!(window.generation() == 40 && window.shows("Population 6"));
    window.move_to(bar.center());
    window.wait_for("Population 6\nDrew 1 cell");
    window.press_ctrl(Key::G);
    window.answer("4");
    assert_eq!(window.cells(), cells(GLIDER).translated(&Point::new(1, 1)));
    window.drag(&[bar.right_center() - vec2(1.0, 0.0)], Modifiers::NONE);
    assert_eq!(window.cells(), last);
}

#[test]
fn keys_that_come_in_one_frame_act_in_order() {
    let mut window = Window::showing(GLIDER);
    let keys = [
        (Modifiers::COMMAND, Key::A),
        (Modifiers::SHIFT, Key::ArrowRight),
        (Modifiers::COMMAND, Key::Z),
        (Modifiers::SHIFT, Key::ArrowDown),
    ];
    let pressed = |(modifiers, key)| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    window.harness.input_mut().events.extend(keys.map(pressed));
    window.settle();
    assert_eq!(window.cells(), cells(GLIDER).translated(&Point::new(0, 1)));
}

#[test]
fn a_stamp_that_floats_into_another_tab_keeps_its_marks_and_asks_about_the_rule() {
    let mut window = Window::showing("x = 1, y = 1, rule = HighLife\no!");
    window.press_ctrl(Key::T);
    window.drop_file("plain.rle", "x = 1, y = 1, rule = Life\no!");
    window.press_ctrl(Key::T);
    window.event(Event::Paste("x = 2, y = 1, rule = LifeHistory\nCD!".into()));
    window.click("Tab plain.rle");
    window.drag_over(&[(6, 0)], Modifiers::SHIFT);
    assert!(window.shows("Rule LifeHistory") && window.cells().state_at(&Point::new(6, 0)) == 4);
    window.click("Tab pattern.rle");
    assert!(window.shows("This pattern is made for LifeHistory"));
    assert!(window.bench().tabs.iter().all(|tab| tab.snapshot.floating.is_none()));
}

#[test]
fn a_paste_that_is_put_away_leaves_the_rule_and_the_history_alone() {
    let mut window = Window::showing(GLIDER);
    window.event(Event::Paste("x = 3, y = 1, rule = HighLife\n3o!".into()));
    window.click("Switch the rule");
    window.key(Key::Escape);
    assert!(window.shows("Rule B3/S23") && !window.tab().snapshot.is_changed() && !window.shows("changes the rule"));
}

#[test]
fn a_rule_that_is_found_late_goes_to_the_tab_that_asked() {
    let mut window = Window::showing(GLIDER);
    let asker = window.tab().id;
    window.press_ctrl(Key::T);
    let found = move |_: &_| Ok(Done::RuleFound(asker, "HighLife".parse()?));
    window.harness.state_mut().bench.tasks.start_closure(Slot::Load(asker), "Reading the rule", found);
    window.wait_until("the rule", |window| window.bench().tabs[0].snapshot.rule().name() == Some("HighLife"));
    assert!(window.shows("Rule B3/S23"));
}

#[test]
fn the_window_takes_the_sources_of_the_command_line() {
    for (source, population) in [("xq4_153", 5), ("acorn", 7), ("https://example.org/#pattern=block", 4)] {
        let window = Window::launch(Launch { pattern: Some(source.into()), ..Launch::default() });
        assert!(window.shows(&format!("Population {population}")), "{source}");
    }
}
