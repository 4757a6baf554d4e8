//! The built-in patterns.

#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::LazyLock;

use crate::document::Document;
use crate::motion::Motion;
use crate::pattern::Point;
use crate::text::letters;

/// What sort of pattern a catalog entry is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Category {
    /// Stays in place and fires spaceships.
    Gun,
    /// Repeats in a new position.
    Spaceship,
    /// Repeats in place.
    Oscillator,
    /// Starts small and takes long to settle.
    Methuselah,
    /// Moves and leaves something behind.
    Puffer,
    /// Never changes.
    StillLife,
    /// Runs under another rule than Life's, or on a bounded grid.
    OtherRule,
    /// Destroys a glider and recovers. The pattern includes the glider.
    Eater,
    /// Changes a glider's direction and recovers. The pattern includes the glider.
    Reflector,
    /// Passes a Herschel on and recovers. The pattern includes the incoming Herschel or glider.
    Conduit,
}

impl Category {
    /// Every category, in the catalog's order.
    pub const ALL: &[Self] = &[
        Self::Gun,
        Self::Spaceship,
        Self::Oscillator,
        Self::Methuselah,
        Self::Puffer,
        Self::StillLife,
        Self::OtherRule,
        Self::Eater,
        Self::Reflector,
        Self::Conduit,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Gun => "gun",
            Self::Spaceship => "spaceship",
            Self::Oscillator => "oscillator",
            Self::Methuselah => "methuselah",
            Self::Puffer => "puffer",
            Self::StillLife => "still life",
            Self::OtherRule => "other rule",
            Self::Eater => "eater",
            Self::Reflector => "reflector",
            Self::Conduit => "conduit",
        }
    }
}

impl fmt::Display for Category {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A built-in pattern.
#[derive(Debug, PartialEq, Eq)]
pub struct CatalogEntry {
    id: &'static str,
    name: &'static str,
    category: Category,
    claim: &'static str,
    rule: &'static str,
    credit: &'static str,
    description: &'static str,
    runs: &'static str,
}

impl CatalogEntry {
    /// The whole catalog, by category.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<CatalogEntry>> = LazyLock::new(|| {
            let records = include_str!("patterns.txt").split("\n\n").skip(1);
            records.map(|record| CatalogEntry::parse(record).expect("the catalog is well formed")).collect()
        });
        &ALL
    }

    /// The entry with an id or a name, whatever its case, blanks and punctuation.
    pub fn find(name: &str) -> Option<&'static Self> {
        let wanted = letters(name);
        Self::all().iter().find(|entry| letters(entry.id) == wanted || letters(entry.name) == wanted)
    }

    fn parse(record: &'static str) -> Option<Self> {
        let (head, rest) = record.split_once('\n')?;
        let (description, runs) = rest.split_once('\n')?;
        let [id, name, category, claim, rule, credit] = head.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            return None;
        };
        let category = *Category::ALL.iter().find(|known| known.name() == category)?;
        Some(Self { id, name, category, claim, rule, credit, description, runs })
    }

    /// Whether every word of a search appears in the entry's text, in any case.
    pub fn matches(&self, search: &str) -> bool {
        let text = [self.id, self.name, self.category.name(), self.rule, self.credit, self.description]
            .join(" ")
            .to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }

    /// The name for a command line, such as `gosper-glider-gun`.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// The name for people, such as `Gosper glider gun`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What sort of pattern it is.
    pub fn category(&self) -> Category {
        self.category
    }

    /// Its period, speed or lifespan in a few words, such as `c/4 diagonal, period 4`.
    pub fn behaviour(&self) -> String {
        match self.claim() {
            ("period", figures) if figures == [1] => "Still life".into(),
            ("period" | "gun", figures) => format!("Period {}", figures[0]),
            ("ship", figures) => {
                let motion = Motion::new(figures[0].into(), (figures[1].cast_signed(), figures[2].cast_signed()));
                format!("{motion}, period {}", figures[0])
            }
            ("settles", figures) => format!("Lasts {} generations", figures[0]),
            ("copies", figures) => format!("{} copies in {} generations", figures[1], figures[0]),
            ("reflects", figures) => format!("Turns a glider by {}°", figures[0]),
            ("conduit", figures) => format!("A Herschel in {} generations", figures[0]),
            ("eats", _) => "Eats a glider".into(),
            ("linear", _) => "Grows steadily".into(),
            _ => "Grows ever faster".into(),
        }
    }

    /// Splits the entry's claim about its behaviour into a keyword, such as `period` or `ship`, and the numbers after
    /// it.
    fn claim(&self) -> (&'static str, Vec<u64>) {
        let mut words = self.claim.split_whitespace();
        (words.next().unwrap_or_default(), words.filter_map(|figure| figure.parse().ok()).collect())
    }

    /// One sentence about it.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// Who found it and when, as far as that is confirmed.
    pub fn credit(&self) -> Option<&'static str> {
        Some(self.credit).filter(|credit| !credit.is_empty())
    }

    /// The pattern, centred on (0, 0).
    pub fn document(&self) -> Document {
        let header = if self.category == Category::OtherRule {
            format!("x = 0, y = 0, rule = {}\n", self.rule)
        } else {
            String::new()
        };
        let mut document: Document = (header + self.runs).parse().expect("the catalog is well formed");
        let centre = document.pattern.bounds().map(|bounds| bounds.centre()).unwrap_or_default();
        let is_movable = document.rule.allows_move(centre.x.bit(0), centre.y.bit(0));
        let centre = if is_movable { centre } else { Point::new(centre.x / 2 * 2, centre.y / 2 * 2) };
        document.pattern = document.pattern.translated(&(&Point::default() - &centre));
        document.name = Some(self.name.into());
        document.author = self.credit().map(Into::into);
        document.comments = self.description.into();
        document
    }
}
