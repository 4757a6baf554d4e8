//! Warnings stay until they have been seen, and errors go when they are no longer true.

use super::*;
use crate::state::Source;

const OFF_THE_GRID: &str = "x = 30, y = 1, rule = Life:P10,10\n30o!";

#[test]
fn every_warning_and_error_of_files_that_open_together_can_be_read() {
    let mut window = Window::new();
    let mut unread = vec!["a.rle", "b.rle", "bad.rle", "c.rle", "d.rle"];
    for name in &unread {
        std::fs::write(window.path(name), if *name == "bad.rle" { "x = 3, y = 1\n2o?!" } else { OFF_THE_GRID })
            .unwrap();
        window.ask(Intent::OpenInNewTab(Source::File(window.path(name), None)));
    }
    window.settle();
    assert!(window.shows("2 earlier messages"));
    for _ in 0..5 {
        unread.retain(|name| !window.shows(&format!("{name}: ")));
        window.click("Dismiss");
    }
    assert_eq!(unread, [""; 0]);
}

#[test]
fn an_error_goes_when_the_next_attempt_succeeds() {
    let mut window = Window::showing(GLIDER);
    window.event(Event::Paste("words, words".into()));
    assert!(window.shows("no pattern"));
    window.event(Event::Paste(GLIDER.into()));
    assert!(!window.shows("no pattern"));
    window.key(Key::Escape);

    window.save_as("missing/a.rle");
    assert!(window.shows("cannot save"));
    window.save_as("a.rle");
    assert!(!window.shows("cannot save"));

    window.drop_file("late.rle", "#CXRLE Gen=5\nx = 3, y = 1\n3o!");
    window.press_ctrl(Key::G);
    window.answer("0");
    assert!(window.shows("these cells begin at"));
    window.press_ctrl(Key::Z);
    assert!(!window.shows("these cells begin at"));
}

#[test]
fn the_error_about_too_many_tabs_goes_when_one_is_closed() {
    let mut window = Window::new();
    (0..Workbench::MAX_TABS).for_each(|_| window.press_ctrl(Key::T));
    assert!(window.shows("Close one first"));
    window.press_ctrl(Key::W);
    assert!(!window.shows("Close one first"));
}

#[test]
fn the_error_of_the_autosave_goes_when_it_saves_again() {
    let data = tempfile::tempdir().unwrap();
    let mut window = Window::launch(Launch { data_folder: Some(data.path().into()), ..Launch::default() });
    let list = data.path().join("tabs-1.json");
    window.wait_until("the first save", |_| list.exists());
    std::fs::remove_file(&list).unwrap();
    std::fs::create_dir(&list).unwrap();
    window.key(Key::Space);
    window.wait_for("not being saved");
    std::fs::remove_dir(&list).unwrap();
    window.wait_until("the error to go", |window| !window.shows("not being saved"));
}
