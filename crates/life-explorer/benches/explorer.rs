//! What history and stop-when-stable cost: the window's worker beside a bare universe on the same threads.
//!
//! `cargo bench --bench explorer -- [FILE GENERATIONS]...` adds rows for Go to generation.

use std::sync::{Arc, mpsc};
use std::time::Instant;

use life_core::{Cancel, Document, Generation, Rule};
use life_explorer::preferences::Preferences;
use life_explorer::{Command, Explorer, History, Position, Settings, Speed, files, recipe};

const LAPS: usize = 5;

fn bare(document: &Document, generations: &Generation) -> f64 {
    let began = Instant::now();
    let mut universe = document.universe().with_settings(Preferences::default().settings().engine);
    universe.advance(generations.clone()).expect("the pattern fits");
    std::hint::black_box(universe.pattern().population());
    began.elapsed().as_secs_f64()
}

/// The seconds until a generation at or after the goal is on show, and which one that is.
fn in_explorer(document: &Document, generations: &Generation, plays: bool) -> (f64, Generation) {
    let ((history, start), (wake, woken)) = (History::of(document.clone()), mpsc::channel());
    let settings = Settings { speed: Speed::TOP, ..Preferences::default().settings() };
    let mut explorer = Explorer::start(history, start.clone(), settings, Arc::new(move || _ = wake.send(())));
    // Nobody presses a key in the moment that a pattern appears.
    std::thread::sleep(std::time::Duration::from_millis(400));
    let (goal, began) = (&start.generation + generations, Instant::now());
    explorer.send(if plays {
        Command::PlayOrPause
    } else {
        Command::GoTo(Position { generation: goal.clone(), ..start })
    });
    let shown = woken.iter().map(|()| explorer.snapshot()).find(|shown| {
        explorer.is_reflected_in(shown) && (*shown.generation() >= goal || !(shown.is_playing || shown.is_travelling))
    });
    (began.elapsed().as_secs_f64(), shown.map_or(goal, |shown| shown.generation() - &document.generation))
}

fn row(name: &str, document: &Document, generations: &Generation, plays: bool) {
    let lap = |_| {
        let (seconds, reached) = in_explorer(document, generations, plays);
        // Lets the dropped explorer's threads end.
        std::thread::sleep(std::time::Duration::from_millis(100));
        bare(document, &reached) / seconds
    };
    let mut shares: Vec<_> = (0..LAPS).map(lap).collect();
    shares.sort_by(f64::total_cmp);
    println!(
        "| {name} | {} | {generations} | {:.0}% |",
        if plays { "Play" } else { "Go to" },
        100.0 * shares[LAPS / 2]
    );
}

fn main() -> anyhow::Result<()> {
    println!("| Pattern | How | Generations | Share of `life run`'s speed |\n|---|---|---|---|");
    for (side, generations) in [(4096, 2048), (2048, 8192)] {
        let soup = recipe::Recipe { width: side, height: side, ..Default::default() }.document(&Rule::life())?;
        [true, false]
            .into_iter()
            .for_each(|plays| row(&format!("{side}x{side} soup"), &soup, &generations.into(), plays));
    }
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    for [path, generations] in arguments.as_chunks().0 {
        let document = files::read(path.as_ref(), None, &Cancel::new())?.document;
        row(&files::file_name(path.as_ref()), &document, &generations.parse()?, false);
    }
    Ok(())
}
