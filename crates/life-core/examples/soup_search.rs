//! Runs small random soups until they settle, and counts what they leave: `cargo run --release --example soup_search 1000`.

use std::collections::HashMap;
use std::error::Error;

use life_core::{Cancel, Document, EngineSettings, Investigation, Rule, Soup};

fn main() -> Result<(), Box<dyn Error>> {
    let soups: u64 = std::env::args().nth(1).map_or(Ok(200), |count| count.parse())?;
    let (rule, settings) = (Rule::life(), EngineSettings::default().with_threads(1));
    // For each kind of object: how many there were, and the first seed that made one.
    let mut found: HashMap<String, (usize, u64)> = HashMap::new();
    for seed in 0..soups {
        let soup = Document::new(Soup::new(16, 16, 50.0, seed)?.pattern(&rule), rule.clone());
        for tally in Investigation::new(&soup, settings).conclude(&100_000.into(), &Cancel::new()).census {
            let name = tally.name().or(tally.apgcode()).unwrap_or("something large");
            found.entry(name.into()).or_insert((0, seed)).0 += tally.count();
        }
    }
    let mut found: Vec<_> = found.into_iter().collect();
    found.sort_by_key(|&(_, tally)| std::cmp::Reverse(tally));
    for (name, (count, seed)) in found {
        println!("{count:>8}  {name:<28} first from seed {seed}");
    }
    Ok(())
}
