//! Runs random soups until they settle, and counts what they leave: `cargo run --release --example soup_search 10000`.

use std::error::Error;
use std::time::Duration;

use life_core::{Cancel, Census, EngineSettings, Search, SoupSeries};

fn main() -> Result<(), Box<dyn Error>> {
    let soups: u64 = std::env::args().nth(1).map_or(Ok(10_000), |count| count.parse())?;
    let series = SoupSeries { seed: "example".into(), ..SoupSeries::default() };
    let mut search = Search::new(series, 0..soups, EngineSettings::default())?;
    search.work(Duration::MAX, &Cancel::new());
    for (code, seen) in search.census().rarest_first() {
        println!("{:>8}  {:<28} first in soup {}", seen.count, Census::name_of(code).unwrap_or(code), seen.samples[0]);
    }
    Ok(())
}
