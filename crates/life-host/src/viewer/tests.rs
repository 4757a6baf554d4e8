use life_core::{Document, Point, Rect, Rule, Scale};

use super::*;

#[test]
fn waypoints_inherit_the_camera_and_keep_their_own_captions() {
    let commands = Commands::of(
        "A story, as in [[Glider]]. [[ TITLE \"No caption\" ZOOM 8 X -10 GPS 5 \"Here it\nstarts ]]\" STARS\n\
         PAUSE 2 ]] between [[ T 100 Y 1/2 Z -2 STEP 4 LINEAR ALL \"Far\" COLOR GRID 1 2 3 LOOP 150 POI X 7 \"A place\" ]]",
    );
    let summary = |waypoint: &Waypoint| {
        format!(
            "{} {:?} {:?} {:?} {}",
            waypoint.generation, waypoint.pause, waypoint.camera.offset, waypoint.camera.zoom, waypoint.caption
        )
    };
    assert_eq!(
        commands.waypoints.iter().chain(&commands.places).map(summary).collect::<Vec<_>>(),
        [
            "0 None [-10.0, 0.0] Some(8.0) Here it starts ]]",
            "0 Some(2.0) [-10.0, 0.0] Some(8.0) ",
            "100 None [-10.0, 0.5] Some(0.5) Far",
            "0 None [7.0, 0.0] Some(8.0) A place"
        ]
    );
    assert_eq!((commands.has_grid, commands.loop_length, commands.waypoints[2].step), (None, Some(150), Some(4)));
    assert_eq!(commands.camera_towards(2, 0.5, 50.0), Camera { offset: [-10.0, 0.25], zoom: Some(2.0) });
}

#[test]
fn a_path_has_a_frame_for_each_moment() {
    let stage = Stage {
        middle: Point::new(1, 1),
        scale: Scale::pixels(4),
        size: [480, 480],
        pixels_per_point: 1.0,
        rule: Rule::life(),
    };
    let path = Commands::of("[[ GPS 10 TRACKLOOP 20 1/2 0 PAUSE 1 ]]").path(&stage, &100.into(), 2);
    let frames: Vec<_> =
        path.iter().map(|(generation, view)| format!("{generation} {}", view.cell_at([240, 240]).x)).collect();
    assert_eq!(frames, ["100 1", "100 1", "100 1", "105 4", "110 6", "115 9"]);
    assert!(Commands::of("[[ ZOOM 4 LOOP 20 ]]").film(Document::default(), Default::default(), None, None).is_err());
}

#[test]
fn progress_waits_out_pauses_and_finds_its_place_after_a_jump() {
    let commands = Commands::of("[[ \"start\" PAUSE 1 \"wait\" T 10 X 10 \"go\" T 30 \"on\" STOP 20 ]]");
    let mut progress = Progress::default();
    let mut at = |generation: u64, played: Option<f64>| {
        progress.update(&commands, generation, played);
        (
            progress.caption(&commands),
            progress.limit(&commands, generation),
            progress.camera(&commands, generation).offset[0],
        )
    };
    assert_eq!(at(0, None), ("start", Some(0), 0.0));
    assert_eq!([at(0, Some(0.1)), at(0, Some(0.9))], [("wait", Some(0), 0.0); 2]);
    assert_eq!(at(0, Some(0.2)), ("go", Some(10), 0.0));
    assert_eq!(at(5, Some(0.1)), ("go", Some(10), 5.0));
    assert_eq!(at(10, Some(0.1)), ("on", Some(20), 10.0));
    assert_eq!(at(99, None), ("on", None, 10.0));
    assert_eq!(at(0, None), ("start", Some(0), 0.0));
}

#[test]
fn single_colours_come_before_the_theme_and_a_rule_files_colours_stay() {
    let commands = Commands::of("[[ COLOR ALIVE SpringGreen THEME Book COLOR 3 #102030 ]]");
    let states = |rule: &str| Vec::from_iter(commands.colouring(&rule.parse().unwrap()).unwrap().states);
    assert_eq!(states("Life"), [(0, [255; 3]), (1, [0, 255, 127]), (3, [16, 32, 48])]);
    assert_eq!(states("WireWorld")[0].0, 1);
}

#[test]
fn any_text_survives_in_a_label() {
    for text in ["plain", "two\nlines", "a \" ]] LOOP 1 [[ b", "back\\n\\", "ünï \"quoted\""] {
        let comments = labels::added("Prose\n[[ LABELALPHA 0 ]]", [3.0, -4.0], 0.5, text);
        let commands = Commands::of(&comments);
        assert_eq!((&*commands.labels[0].text, commands.loop_length), (text, None));
        assert_eq!(commands.labels[0].appearance(0.5, 0.0, [0.0; 2]).unwrap().opacity, 1.0);
        assert_eq!(without_commands(&comments), "Prose");
        assert_eq!(commands.labels[0].reworded(&comments, ""), "Prose\n[[ LABELALPHA 0 ]]");
    }
}

#[test]
fn labels_keep_their_cells_on_the_clipboard() {
    let document: Document =
        "#CXRLE Pos=10,20\n#C [[ LABEL 11 20 8 \"a\" ARROW 1 2 3 4 8 LABEL 99 99 8 \"b\" ]]\nx = 2, y = 1\n2o!"
            .parse()
            .unwrap();
    let copied = |selection| labels::for_clipboard(document.clone(), &document.comments, selection).comments;
    assert_eq!(copied(None), "[[ LABEL 1 0 8 \"a\" ARROW 1 2 3 4 8 LABEL 89 79 8 \"b\" ]]");
    assert_eq!(copied(Some(&Rect::spanning(&Point::new(0, 0), &Point::new(30, 30)))), "[[ LABEL 1 0 8 FIXED \"a\" ]]");
}

#[test]
fn every_beginning_of_a_text_can_be_read() {
    let text = "[[ ZOOM 0 T 5 T 2 STEP -1 GPS 1e300 X nan LABELZOOMRANGE 2 2 LABEL 1/0 2 3 \"é\\\" LABEL 1 2 3 \"x\" COLOR ]] POI PAUSE ]]";
    for (end, _) in text.char_indices() {
        let commands = Commands::of(&text[..end]);
        assert!(commands.waypoints.is_sorted_by_key(|waypoint| waypoint.generation));
        assert!(without_commands(&text[..end]).len() <= end);
    }
}
