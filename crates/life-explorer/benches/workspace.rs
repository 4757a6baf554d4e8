//! What single-cell calls cost in one transaction, and the Undo that takes them back: `cargo bench --bench workspace`.

use std::time::Instant;

use life_core::{Cancel, Document};
use life_explorer::{Call, Workspace};

/// Fills a square cell by cell. Returns the nanoseconds for each call, and the milliseconds for the Undo.
fn lap(side: i64) -> anyhow::Result<(f64, f64)> {
    let (mut workspace, cancel) = (Workspace::new(Document::default()), Cancel::new());
    let began = Instant::now();
    workspace.transaction("Filled", |workspace| {
        (0..side * side).try_for_each(|at| workspace.apply(Call::SetCell(at % side, at / side, 1), &cancel).map(drop))
    })?;
    let each = began.elapsed().as_secs_f64() * 1e9 / (side * side) as f64;
    assert_eq!(workspace.contents().cells().population(), (side * side).unsigned_abs().into());
    let began = Instant::now();
    workspace.apply(Call::Undo, &cancel)?;
    assert!(workspace.contents().cells().is_empty());
    Ok((each, began.elapsed().as_secs_f64() * 1e3))
}

fn main() -> anyhow::Result<()> {
    const LAPS: usize = 9;
    println!("| Calls | Each | One Undo |\n|---|---|---|");
    for side in [100, 1000] {
        let mut laps = (0..LAPS).map(|_| lap(side)).collect::<anyhow::Result<Vec<_>>>()?;
        laps.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (each, undo) = laps[LAPS / 2];
        println!("| {} | {each:.0} ns | {undo:.2} ms |", side * side);
    }
    Ok(())
}
