//! Counts the cells of a glider gun at generations that no cell-by-cell program could reach.

use std::error::Error;

use life_core::{CatalogEntry, Generation};

fn main() -> Result<(), Box<dyn Error>> {
    let mut universe =
        CatalogEntry::find("gosper-glider-gun").ok_or("the catalog has no such gun")?.document().universe();
    for goal in ["1e3", "1e9", "2^100", "1e100"] {
        universe.advance(&goal.parse::<Generation>()? - universe.generation())?;
        println!("generation {goal}: {} cells", universe.pattern().population());
    }
    Ok(())
}
