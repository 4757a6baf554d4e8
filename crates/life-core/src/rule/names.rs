//! Rules that have a name.

/// A rule that can be given by name.
#[derive(Debug)]
pub struct NamedRule {
    /// The usual name first.
    names: &'static [&'static str],
    spelling: &'static str,
    description: &'static str,
}

impl NamedRule {
    /// The usual name, such as `HighLife`.
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// The rule string, such as `B36/S23`.
    pub fn spelling(&self) -> &'static str {
        self.spelling
    }

    /// One line on how it behaves.
    pub fn description(&self) -> &'static str {
        self.description
    }
}

const fn named(names: &'static [&'static str], spelling: &'static str, description: &'static str) -> NamedRule {
    NamedRule { names, spelling, description }
}

pub(super) const NAMED: &[NamedRule] = &[
    named(&["Life", "Conway", "Conway's Life"], "B3/S23", "Conway's own: born with 3 neighbours, survives with 2 or 3"),
    named(&["HighLife"], "B36/S23", "Close to Life, with a small pattern that copies itself"),
    named(&["Day & Night", "Day and Night"], "B3678/S34678", "Live and dead cells behave as each other's negative"),
    named(&["Seeds"], "B2/S", "No cell survives, yet nearly everything explodes"),
    named(&["Life without Death"], "B3/S012345678", "Cells never die; ink blots send out ladders"),
    named(&["Maze"], "B3/S12345", "Grows outwards into winding corridors"),
    named(&["2x2"], "B36/S125", "Patterns made of 2x2 blocks stay made of them"),
    named(&["Morley", "Move"], "B368/S245", "Calms down fast, and is rich in slow spaceships"),
    named(&["Replicator"], "B1357/S1357", "Every pattern turns into copies of itself"),
    named(&["Diamoeba"], "B35678/S5678", "Solid diamonds with restless edges"),
    named(&["Brian's Brain"], "/2/3", "Three states; almost everything flies at the speed of light"),
    named(&["Star Wars"], "345/2/4", "Four states; fixed structures trade streams of ships"),
];

/// The rule string for a name, whatever its case, blanks and punctuation.
pub(super) fn spelling_of(name: &str) -> Option<&'static str> {
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase();
    let wanted = letters(name);
    NAMED.iter().find(|rule| rule.names.iter().any(|name| letters(name) == wanted)).map(NamedRule::spelling)
}
