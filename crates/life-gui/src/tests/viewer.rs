//! LifeViewer's commands, labels, and the tour.

use life_core::Scale;

use super::*;
use crate::state::editor::Tool;
use crate::state::{Action, tour};

fn with_commands(commands: &str) -> Window {
    Window::showing(&format!("#C [[ {commands} ]]\nx = 3, y = 3\n{GLIDER}"))
}

fn view(window: &Window) -> (Point, Scale) {
    (window.tab().camera.middle_cell(), window.tab().camera.viewport.scale())
}

#[test]
fn a_file_sets_view_and_speed_but_waits_for_the_user_to_play() {
    let mut window = with_commands("AUTOSTART X 10 Y -5 ZOOM 4 GPS 10 STEP 3 STOP 7");
    assert_eq!(view(&window), (Point::new(11, -4), Scale::pixels(4)));
    assert!(window.shows("10 a second in steps of 3") && !window.tab().snapshot.is_playing);
    window.click("Play");
    window.wait_for_stop();
    assert_eq!(window.generation(), 7);
    window.click("Play");
    window.wait_until("playing to go on", |window| window.generation() > 7);
    window.open_preset("Pulsar");
    assert!(window.shows("30 generations a second"));
}

#[test]
fn waypoints_move_the_camera_until_the_user_does() {
    let mut window = with_commands("ZOOM 8 \"Before\" PAUSE 1 T 20 X 40 ZOOM 2 \"Far\" T 30 Y 40 STOP 20");
    assert!(window.shows("Before"));
    window.click("Play");
    window.wait_for("Far");
    window.wait_for_stop();
    assert_eq!((window.generation(), view(&window)), (20, (Point::new(41, 1), Scale::pixels(2))));
    window.type_text("]");
    window.key(Key::Backspace);
    assert_eq!(view(&window), (Point::new(41, 1), Scale::pixels(3)));
}

#[test]
fn a_loop_starts_over_until_the_commands_are_turned_off() {
    let mut window = with_commands("GPS 60 TRACKLOOP 12 1/4 1/4");
    window.click("Play");
    window.wait_until("the second half", |window| window.generation() > 6);
    window.wait_until("the start", |window| {
        assert!(window.generation() <= 12);
        window.generation() < 6
    });
    window.click("Ignore the viewer commands");
    window.wait_until("the end of the loop to pass", |window| window.generation() > 12);
}

#[test]
fn points_of_interest_are_visited_in_turn() {
    let mut window = with_commands("POI X 100 ZOOM 3 \"East\" POI Y 100 POIT 8 \"South\"");
    window.key(Key::J);
    assert!(window.shows("East") && view(&window) == (Point::new(101, 1), Scale::pixels(3)));
    window.click("Next point of interest");
    assert!(window.shows("South") && window.shows("2 of 2") && view(&window).0 == Point::new(1, 101));
    assert_eq!(window.generation(), 8);
}

#[test]
fn a_label_is_added_moved_copied_and_removed() {
    let mut window = Window::showing("#CXRLE Pos=10,10\n#C Prose\nx = 3, y = 1\n3o!");
    window.move_to(window.at(11, 7));
    window.key(Key::L);
    window.answer("A \"blinker\"");
    window.key(Key::F4);
    window.drag_over(&[(11, 7), (12, 10), (13, 15)], Modifiers::NONE);
    assert_eq!(window.tab().document().comments, "Prose\n[[ LABEL 13 15 12 FIXED \"A \\\"blinker\\\"\" ]]");
    window.event(Event::Copy);
    assert!(window.clipboard.contains("#C [[ LABEL 3 5 12 FIXED"), "{}", window.clipboard);
    window.click("A \"blinker\"");
    window.click("Remove the label");
    assert_eq!(window.tab().document().comments, "Prose");
    window.press_ctrl(Key::Z);
    assert!(window.shows("A \"blinker\""));
}

#[test]
fn about_keeps_lines_and_hides_commands_and_can_be_widened() {
    let lines = ["A first line that is much too long for the panel as it opens,", "   and   columns"];
    let mut window = Window::showing(&format!("#C {}\n#C [[ THEME 4 ]]\n#C {}\n{GLIDER}", lines[0], lines[1]));
    window.press_ctrl(Key::I);
    assert!(window.shows(&lines.join("\n")) && !window.shows("THEME"));
    window.click("Widen to fit the comments");
    window.settle();
    assert!(!window.shows("Widen to fit the comments"));
}

#[test]
fn the_tour_plays_to_its_end_and_leaves_the_window_as_it_was() {
    let mut window = Window::new();
    window.click(Action::Tour.label());
    let first = window.cells();
    window.drag_over(&[(3, -1)], Modifiers::NONE);
    assert_eq!(window.cells(), first.union(&Pattern::from_cells([(3, -1)])));
    for end_of_page in ["Glider", "zoom with the", "has settled", "Every generation is kept", "That was the tour"] {
        window.click("Next");
        window.wait_for(end_of_page);
    }
    window.wait_for_stop();
    assert_eq!(window.generation(), 1 << 60);
    window.click("Finish");
    assert!(window.bench().tabs.len() == 1 && window.bench().tool == Tool::Pan && !window.shows(Action::Tour.label()));
    assert!(window.cells() == preset("gosper-glider-gun").pattern);
}

#[test]
fn the_tours_soup_settles_when_its_caption_says() {
    let soup = &tour::PAGES[3];
    let analysis =
        life_core::Investigation::new(soup, Default::default()).conclude(&1000.into(), &life_core::Cancel::new());
    assert!(soup.comments.contains(&format!("After {} generations", analysis.settles_at.unwrap())));
}
