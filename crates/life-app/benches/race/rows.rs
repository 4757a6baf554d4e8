//! The patterns of the benchmark, one for each row of its tables.

use life_core::{CatalogEntry, Document, Pattern, Point, Rule, Soup};

use self::Source::{Fleet, Golly, Large, Random};

pub enum Source {
    /// A random square of 50% density: its side in cells, and its rule.
    Random(u32, &'static str),
    /// 2,500 gliders that fly the same way, about this many cells apart.
    Fleet(i64),
    /// A path within Golly's `Patterns` folder.
    Golly(&'static str),
    /// A file name within the folder of large patterns.
    Large(&'static str),
}

pub struct Row {
    pub source: Source,
    /// The pattern is run for 2^`power` generations.
    pub power: u32,
    /// The fastest of Golly's algorithms for this pattern.
    pub algorithm: &'static str,
}

const fn row(source: Source, power: u32, algorithm: &'static str) -> Row {
    Row { source, power, algorithm }
}

pub const LIFE: &[Row] = &[
    row(Random(4096, "B3/S23"), 10, "QuickLife"),
    row(Random(2048, "B3/S23"), 15, "QuickLife"),
    row(Golly("Life/Methuselahs/lidka-predecessor.rle"), 15, "QuickLife"),
    row(Fleet(2_000_000), 14, "HashLife"),
    row(Golly("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), 16, "HashLife"),
    row(Golly("HashLife/metapixel-galaxy.mc.gz"), 20, "HashLife"),
    row(Golly("HashLife/unlimited-novelty.mc"), 17, "HashLife"),
    row(Golly("HashLife/metacatacryst.mc"), 30, "HashLife"),
    row(Large("pi.mc.gz"), 28, "HashLife"),
    row(Large("gemini.mc.gz"), 17, "HashLife"),
    row(Large("caterpillar.mc.gz"), 8, "HashLife"),
    row(Large("demonoid.mc.gz"), 17, "HashLife"),
];

pub const OTHER_RULES: &[Row] = &[
    row(Random(2048, "B2-a/S12"), 11, "QuickLife"),
    row(Random(2048, "B3678/S34678"), 10, "QuickLife"),
    row(Random(256, "345/2/4"), 8, "Generations"),
    row(Golly("WireWorld/primes.mc"), 20, "RuleLoader"),
    row(Golly("Loops/Evoloop.rle"), 13, "RuleLoader"),
    row(Golly("Loops/Langtons-Loops.rle"), 16, "RuleLoader"),
    row(Golly("Self-Rep/Devore/Devore-rep.rle"), 22, "RuleLoader"),
    row(Golly("Other-Rules/HPP-demo.rle"), 7, "RuleLoader"),
    row(Golly("Turmites/WormTrails.rle"), 18, "RuleLoader"),
    row(Golly("Larger-than-Life/GunCollection.rle"), 11, "Larger than Life"),
    row(Golly("Larger-than-Life/R100-NN-bug.rle"), 8, "Larger than Life"),
    row(Random(1024, "R5,C0,M1,S34..58,B34..45,NM:T1024,1024"), 8, "Larger than Life"),
];

impl Source {
    pub fn name(&self) -> String {
        match self {
            Random(side, "B3/S23") => format!("{side}x{side} soup"),
            Random(side, rule) => format!("{side}x{side} soup, `{rule}`"),
            Fleet(gap) => format!("2,500 gliders {gap} apart"),
            Golly(path) | Large(path) => format!("`{}`", path.rsplit('/').next().unwrap_or(path)),
        }
    }

    /// Generates the pattern. `None` if the source is a file.
    pub fn generated(&self) -> Option<Document> {
        match *self {
            Random(side, rule) => {
                let rule: Rule = rule.parse().ok()?;
                Some(Document::new(Soup::new(side, side, 50.0, 1).ok()?.pattern(&rule), rule))
            }
            Fleet(gap) => {
                let glider = CatalogEntry::find("glider")?.document().pattern;
                let jitter = |number: i64| (number.pow(3) * 7919 + number * 104_729) % (gap / 2);
                let place = |at: i64| Point::new(at % 50 * gap + jitter(at), at / 50 * gap + jitter(at + 2500));
                let fleet = (0..2500).fold(Pattern::empty(), |fleet, at| fleet.union(&glider.translated(&place(at))));
                Some(Document::new(fleet, Rule::life()))
            }
            Golly(_) | Large(_) => None,
        }
    }
}
