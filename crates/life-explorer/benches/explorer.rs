//! What history and stop-when-stable cost: the window's worker beside a bare universe on the same threads.
//!
//! `cargo bench --bench explorer -- [FILE GENERATIONS]...` has rows for Go to generation. With a time such as `20s`
//! in place of the generations, the row is for playing that long at top speed.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use life_core::{Cancel, Document, Generation, Rule};
use life_explorer::preferences::Preferences;
use life_explorer::{Call, Command, Player, Settings, Speed, Workspace};
use life_host::{files, recipe};

const LAPS: usize = 5;

fn bare(document: &Document, generations: &Generation) -> f64 {
    let began = Instant::now();
    let mut universe = document.universe().with_settings(Preferences::default().settings().engine);
    universe.advance(generations.clone()).expect("the pattern fits");
    std::hint::black_box(universe.pattern().population());
    began.elapsed().as_secs_f64()
}

/// Returns the seconds until a generation at or after the goal is shown, and how many generations were advanced.
fn in_player(document: &Document, generations: &Generation, plays: bool) -> (f64, Generation) {
    let (wake, woken) = mpsc::channel();
    let settings = Settings { speed: Speed::TOP, ..Preferences::default().settings() };
    let mut player = Player::start(Workspace::new(document.clone()), settings, Arc::new(move || _ = wake.send(())));
    // Wait as a user would, who does not press a key as soon as a pattern appears.
    std::thread::sleep(Duration::from_millis(400));
    let (goal, began) = (&document.generation + generations, Instant::now());
    player.send(if plays {
        Command::PlayOrPause
    } else {
        Command::call(Call::GoToGeneration(goal.clone()), &player.snapshot())
    });
    let shown = woken.iter().map(|()| player.snapshot()).find(|shown| {
        player.is_reflected_in(shown) && (*shown.generation() >= goal || !(shown.is_playing || shown.is_travelling))
    });
    (began.elapsed().as_secs_f64(), shown.map_or(goal, |shown| shown.generation() - &document.generation))
}

fn row(name: &str, document: &Document, generations: &Generation, plays: bool) {
    let lap = |_| {
        let (seconds, reached) = in_player(document, generations, plays);
        // Lets the dropped player's threads end.
        std::thread::sleep(Duration::from_millis(100));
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

/// Plays at top speed until the first frame after `time`, and prints a row. It measures only once, and also prints how
/// long the worker takes to stop.
fn timed_row(name: &str, document: &Document, time: Duration) {
    let settings = Settings { speed: Speed::TOP, ..Preferences::default().settings() };
    let mut player = Player::start(Workspace::new(document.clone()), settings, Arc::new(|| {}));
    std::thread::sleep(Duration::from_secs(1));
    player.send(Command::PlayOrPause);
    let began = Instant::now();
    std::thread::sleep(time);
    let serial = player.snapshot().serial;
    while player.snapshot().serial == serial && player.snapshot().is_playing {
        std::thread::sleep(Duration::from_millis(1));
    }
    let time = began.elapsed();
    let (seen, paused) = (player.snapshot(), Instant::now());
    player.pause_at(&seen);
    player.final_snapshot();
    let stopping = paused.elapsed().as_millis();
    drop(player);

    let reached = seen.generation() - &document.generation;
    let share = 100.0 * bare(document, &reached) / time.as_secs_f64();
    println!(
        "| {name} | Play for {time:.0?}: {} frames, stopped in {stopping} ms | {reached} | {share:.0}% |",
        seen.serial
    );
}

fn main() -> anyhow::Result<()> {
    println!("| Pattern | How | Generations | Share of `life run`'s speed |\n|---|---|---|---|");
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let soups: &[_] = if arguments.is_empty() { &[(4096, 2048), (2048, 8192)] } else { &[] };
    for &(side, generations) in soups {
        let soup = recipe::Recipe { width: side, height: side, ..Default::default() }.document(&Rule::life())?;
        [true, false]
            .into_iter()
            .for_each(|plays| row(&format!("{side}x{side} soup"), &soup, &generations.into(), plays));
    }
    for [path, generations] in arguments.as_chunks().0 {
        let document = files::read(path.as_ref(), None, &Default::default(), &Cancel::new())?.document;
        let name = files::file_name(path.as_ref());
        match generations.strip_suffix('s') {
            Some(seconds) => timed_row(&name, &document, Duration::from_secs(seconds.parse()?)),
            None => row(&name, &document, &generations.parse()?, false),
        }
    }
    Ok(())
}
