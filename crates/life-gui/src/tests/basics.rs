//! Opening, playing, looking, going back and saving.

use std::fs;

use eframe::egui::{MouseWheelSource, MouseWheelUnit, TouchPhase};
use life_core::{Rule, Scale};
use life_explorer::Speed;
use life_host::recipe::Recipe;

use super::*;
use crate::state::Action;

#[test]
fn the_first_start_shows_a_paused_gun_and_a_hint_and_then_rests() {
    let mut window = Window::new();
    assert!(
        window.cells() == preset("gosper-glider-gun").pattern && window.shows("Enter plays") && window.shows("Play")
    );
    window.wait_until("the gun to be identified", |window| window.tab().snapshot.analysis().is_some());
    window.wait_until("the window to ask for no more frames", |window| !window.harness.ctx.has_requested_repaint());
}

#[test]
fn cells_any_distance_apart_evolve() {
    let mut window = Window::showing("3o4000000000000000000$4000000000000000000b3o!");
    window.click("Forward");
    let far = 4_000_000_000_000_000_000;
    assert!(window.cells() == Pattern::from_cells((-1..=1).flat_map(|y| [(1, y), (far + 1, far + y)])));
}

#[test]
fn a_random_universe_takes_one_click_and_can_be_repeated_from_its_seed() {
    let mut window = Window::new();
    window.click("Random universe");
    let recipe = window.bench().preferences.recipe;
    assert!(
        window.shows(&format!("seed {}", recipe.seed))
            && window.cells() == recipe.document(&Rule::life()).unwrap().pattern
    );

    window.click("Random universe options…");
    for (field, text) in [("Width", "30"), ("Height", "20"), ("Density in percent", "25"), ("Seed number", "42")] {
        window.fill(field, text);
    }
    window.click("D2");
    window.click("Generate");
    let expected = Recipe { width: 30, height: 20, density: 25.0, seed: 42, symmetry: life_core::Symmetry::D2 };
    assert!(window.cells() == expected.document(&Rule::life()).unwrap().pattern);
}

#[test]
fn files_open_by_dialog_by_dropping_and_at_the_start() {
    let mut window = Window::showing(GLIDER);
    assert!(window.cells() == cells(GLIDER));
    fs::write(window.path("marks.txt"), "a #\n $").unwrap();
    window.click("Open…");
    window.answer(window.path("marks.txt").to_str().unwrap());
    assert!(window.cells() == cells("obo$bo!"));
    assert!(
        Window::launch(Launch { pattern: Some(window.path("marks.txt")), ..Launch::default() }).cells()
            == cells("obo$bo!")
    );
}

#[test]
fn dots_that_were_guessed_dead_can_be_read_as_live() {
    let mut window = Window::new();
    window.drop_file("wiki.txt", ".O.\n..O\nOOO\n");
    assert!(window.cells() == cells(GLIDER) && window.shows("dots were read as dead"));
    window.click("Read dots as live cells");
    assert!(window.cells() == cells("3o$3o$3o!") && !window.shows("dots were read"));
}

#[test]
fn a_bad_file_is_reported_and_changes_nothing() {
    let mut window = Window::showing(GLIDER);
    window.drop_file("bad.rle", "x = 3, y = 1\n2o?!");
    assert!(window.shows("bad.rle: line 2: '?'") && window.cells() == cells(GLIDER));
}

#[test]
fn a_preset_is_one_click_away() {
    let mut window = Window::new();
    window.click("Pulsar");
    assert!(
        window.cells() == preset("pulsar").pattern
            && window.harness.get_by_label("Your folder").rect().bottom() < 700.0
    );
    window.click("Guns");
    window.click("Simkin glider gun");
    assert!(window.cells() == preset("simkin-glider-gun").pattern);
}

#[test]
fn the_cells_on_show_are_saved_as_rle_or_txt() {
    let mut window = Window::showing(GLIDER);
    (0..4).for_each(|_| window.key(Key::Space));
    window.save_as("saved.rle");
    let saved: Document = fs::read_to_string(window.path("saved.rle")).unwrap().parse().unwrap();
    assert!(saved.generation == 4.into() && saved.pattern == cells(GLIDER).translated(&Point::new(1, 1)));
    window.save_as("saved.txt");
    assert_eq!(fs::read_to_string(window.path("saved.txt")).unwrap(), " O\n  O\nOOO\n");

    window.drop_file("apart.rle", "o1000000000bo!");
    window.save_as("saved.txt");
    assert!(window.shows("too large for TXT") && window.shows("Save as RLE"));
    assert_eq!(fs::read_to_string(window.path("saved.txt")).unwrap(), " O\n  O\nOOO\n");
}

#[test]
fn a_loaded_pattern_is_centred_and_fits() {
    for text in ["#CXRLE Pos=-70000,12345\nbo$2bo$3o!", "o9000$200000bo!"] {
        let window = Window::showing(text);
        let (viewport, cells) = (&window.tab().camera.viewport, window.cells());
        let bounds = cells.bounds().unwrap();
        assert_eq!(viewport.cells().intersection(bounds).as_ref(), Some(bounds));
        let centre = viewport.pixel_at(&bounds.centre());
        assert!(
            (0..2).all(|axis| centre[axis].abs_diff((viewport.size()[axis] / 2).into())
                <= viewport.scale().cell_pixels().into())
        );
    }
}

#[test]
fn playing_stepping_and_reloading_keep_the_figures_true() {
    let (mut window, gun) = (Window::new(), preset("gosper-glider-gun"));
    let check = |window: &Window| {
        let (generation, cells) = (window.generation(), window.cells());
        assert!(cells == evolved(&gun, generation));
        assert!(
            window.shows(&format!("Generation {generation}"))
                && window.shows(&format!("Population {}", cells.population()))
        );
    };
    window.click("Play");
    window.wait_until("five generations", |window| {
        check(window);
        window.generation() >= 5
    });
    window.click("Pause");
    let paused_at = window.generation();
    window.click("Forward");
    // Space steps, and does not also press the button that was clicked last.
    window.key(Key::Space);
    assert_eq!((window.generation(), window.tab().snapshot.is_playing), (paused_at + 2, false));
    check(&window);
    window.click("More");
    window.click("Reload");
    assert!(window.generation() == 0 && window.cells() == gun.pattern);
}

#[test]
fn speed_goes_from_one_a_second_to_the_top_while_running() {
    let mut window = Window::new();
    (0..9).for_each(|_| window.type_text("-"));
    assert!(window.shows("1 generation a second"));
    assert_eq!(window.tab().speed.beat(&1.into(), &0.into()), (1.into(), Duration::from_secs(1)));
    window.key(Key::Enter);
    (0..30).for_each(|_| window.type_text("+"));
    assert!(window.shows("Top speed") && window.tab().speed == Speed::TOP);
    window.wait_until("a billion generations", |window| window.generation() > 1_000_000_000);
}

#[test]
fn cell_size_changes_by_buttons_keys_and_wheel() {
    let mut window = Window::new();
    window.click("Zoom in");
    assert!(window.shows("16 px"));
    (0..9).for_each(|_| window.type_text("]"));
    assert!(window.shows("64 px"));
    (0..15).for_each(|_| window.type_text("["));
    window.click("Zoom out");
    assert!(window.shows("1:32"));

    window.click("Fit");
    let (pointer, before) = (window.at(10, 3), window.tab().camera.viewport.scale());
    window.move_to(pointer);
    let (unit, phase, source) = (MouseWheelUnit::Line, TouchPhase::Move, MouseWheelSource::Wheel);
    window.event(Event::MouseWheel { unit, delta: vec2(0.0, 1.0), phase, source, modifiers: Modifiers::NONE });
    assert!(window.tab().camera.viewport.scale() == before.larger() && window.at(10, 3).distance(pointer) < 2.0);
}

#[test]
fn dragging_moves_the_view_and_not_the_cells() {
    let mut window = Window::showing(GLIDER);
    let from = window.at(0, 0);
    window.drag(&[from, from + vec2(40.0, 10.0), from + vec2(101.0, -57.0)], Modifiers::NONE);
    assert!(window.at(0, 0) == from + vec2(101.0, -57.0) && window.cells() == cells(GLIDER));
}

#[test]
fn shift_click_toggles_and_shift_drag_paints_without_gaps() {
    let mut window = Window::showing(GLIDER);
    window.drag_over(&[(0, 0)], Modifiers::SHIFT);
    window.drag_over(&[(2, 2)], Modifiers::SHIFT);
    assert!(window.cells() == cells("2o$2bo$2o!"));
    window.drag_over(&[(0, 4), (20, 4), (5, 4)], Modifiers::SHIFT);
    assert!(window.cells() == cells("2o$2bo$2o2$21o!") && window.shows("Population 26"));
    window.click("Undo");
    assert!(window.cells() == cells("2o$2bo$2o!"));
}

#[test]
fn a_running_universe_holds_still_during_a_stroke() {
    let mut window = Window::new();
    window.click("Play");
    window.wait_until("a few generations", |window| window.generation() > 2);
    let corner = window.at(-20, -20);
    window.move_to(corner);
    window.button(corner, true, Modifiers::SHIFT);
    let held_at = window.generation();
    // It is the explorer that must stand still, and not only the picture of it.
    let explorer_is_at = |window: &Window| window.tab().player.final_snapshot().generation().clone();
    let stopped_at = explorer_is_at(&window);
    std::thread::sleep(Duration::from_millis(200));
    assert_eq!(explorer_is_at(&window), stopped_at);
    window.button(corner, false, Modifiers::SHIFT);
    window.wait_until("the play to go on", |window| window.generation() > held_at + 1);
    window.click("Back to the start");
    let expected = evolved(&preset("gosper-glider-gun"), held_at).union(&Pattern::from_cells([(-20, -20)]));
    assert!(window.generation() == held_at && window.cells() == expected);
}

#[test]
fn history_is_walked_by_buttons_keys_scrubber_and_list() {
    let mut window = Window::showing(GLIDER);
    window.press(Modifiers::COMMAND, Key::G);
    window.answer("1e2");
    window.click("Back");
    window.key(Key::B);
    window.key(Key::Backspace);
    assert_eq!(window.generation(), 97);
    window.click("Forward");
    window.key(Key::N);
    assert_eq!(window.generation(), 99);

    window.click("Timeline");
    assert!(window.generation() == 50 && window.cells() == evolved(&GLIDER.parse().unwrap(), 50));
    window.click("Library");
    window.click("About, history and census");
    window.click("History");
    window.click("Gosper glider gun");
    assert!(window.cells() == preset("gosper-glider-gun").pattern);
}

#[test]
fn playing_stops_when_stable_and_says_why() {
    let stops = [
        ("6bo$2o$bo3b3o!", 130, "Died out at generation 130"),
        ("3o$bo!", 9, "Oscillator of period 2 since generation 9"),
        ("10o!", 17, "Oscillator of period 15 since generation 2"),
        ("obobo$o3bo$o3bo$o3bo$obobo!", 29, "Oscillator of period 3 since generation 26"),
        ("2o$2o!", 0, "Still life"),
    ];
    for (text, generation, message) in stops {
        let mut window = Window::showing(text);
        window.play_at_top_speed();
        window.wait_for_stop();
        assert!(
            window.generation() == generation && window.shows(message),
            "{text} stopped at {}",
            window.generation()
        );
    }
}

#[test]
fn oscillators_play_on_and_only_dead_universes_ignore_the_setting() {
    let plays_on =
        |window: &mut Window| window.wait_until("many generations", |window| window.generation() > 1_000_000);
    let mut window = Window::showing("3o$bo!");
    window.play_at_top_speed();
    window.wait_for_stop();
    window.click("Play");
    plays_on(&mut window);
    window.open_preset("Pulsar");
    window.play_at_top_speed();
    plays_on(&mut window);

    window.click("More");
    window.click("Stop when stable");
    window.open_preset("Pi-heptomino");
    window.play_at_top_speed();
    plays_on(&mut window);
    window.open_preset("Diehard");
    window.play_at_top_speed();
    window.wait_for_stop();
    assert_eq!(window.generation(), 130);
}

#[test]
fn icon_buttons_have_a_name_and_a_tooltip_with_their_shortcut() {
    let mut window = Window::new();
    window.click("Forward");
    for (label, tooltip) in
        [("Play", "Play Enter"), ("Save as…", "Save as Ctrl+S"), ("Reset", "Reset Ctrl+R"), ("Back", "Back Backspace")]
    {
        window.harness.get_by_label(label).hover();
        window.wait_for(&if cfg!(target_os = "macos") { label.into() } else { tooltip.to_owned() });
    }
}

#[test]
fn no_two_actions_share_a_shortcut_or_a_name() {
    let shortcuts: Vec<_> = Action::all().flat_map(|action| action.shortcuts()).collect();
    assert!(shortcuts.iter().enumerate().all(|(at, shortcut)| !shortcuts[..at].contains(shortcut)));
    assert_eq!(Action::all().map(Action::label).collect::<std::collections::HashSet<_>>().len(), Action::all().count());
}

#[test]
fn fit_leaves_out_escaped_gliders_and_follow_keeps_up_until_a_drag() {
    let mut window = Window::new();
    window.open_preset("R-pentomino");
    window.press(Modifiers::COMMAND, Key::G);
    window.answer("100000");
    window.key(Key::F);
    assert!(window.tab().camera.viewport.scale() >= Scale::pixels(4));
    window.key(Key::F);
    let is_in_view = |window: &Window| window.cells().cropped(&window.tab().camera.viewport.cells()) == window.cells();
    assert!(is_in_view(&window));

    window.open_preset("Glider");
    window.click("Follow");
    window.press(Modifiers::COMMAND, Key::G);
    window.answer("2^70");
    assert!(is_in_view(&window));
    let middle = window.harness.get_by_label("Universe").rect().center();
    window.drag(&[middle, middle + vec2(30.0, 0.0)], Modifiers::NONE);
    assert!(!window.tab().camera.is_following);
}

#[test]
fn the_census_highlights_and_visits_its_objects() {
    let mut window = Window::new();
    window.open_preset("R-pentomino");
    window.click("Library");
    window.key(Key::F6);
    window.wait_for("Settled at generation 1,103: period 2, with 6 gliders escaping");
    let mut visited = Vec::new();
    for _ in 0..8 {
        window.click("Block");
        assert!(window.generation() == 1103 && window.cells().state_at(&window.tab().camera.middle_cell()) == 1);
        assert!(!visited.contains(&window.tab().camera.middle_cell()));
        visited.push(window.tab().camera.middle_cell());
    }
}

#[test]
fn the_rule_picker_checks_as_you_type_and_soups_fill_the_grid() {
    let mut window = Window::new();
    window.click("Rule B3/S23");
    window.answer("B39/S23");
    assert!(window.shows("no cell has 9 neighbours") && *window.tab().snapshot.rule() == Rule::life());
    window.fill("Rule string", "Life:T40,30");
    window.click("HighLife");
    window.click("Use this rule");
    window.click("Random universe");
    let cells = window.cells();
    assert!(
        window.shows("Rule B36/S23:T40,30")
            && (cells.bounds().unwrap().width(), cells.bounds().unwrap().height()) == (40.into(), 30.into())
    );
}
