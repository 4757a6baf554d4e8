//! Rules that have a name.

use crate::text::letters;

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
    named(&["LeapLife"], "B2n3/S23-q", "Life with one more birth, and one survival fewer"),
    named(&["tlife"], "B3/S2-i34q", "Close to Life, but the T-tetromino flies"),
    named(&["tHighLife"], "B36/S2-i34q", "tlife with HighLife's birth on six"),
    named(&["tDryLife"], "B37/S2-i34q", "tlife with DryLife's birth on seven"),
    named(&["Just Friends"], "B2-a/S12", "Two parents make a cell, unless they are next to each other"),
    named(&["Snowflakes"], "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "An isotropic rule in which lone cells survive"),
    named(&["Salad"], "B2i34c/S2-i3", "Life, except for opposite pairs and four corners"),
    named(&["GlideLife"], "B34ek5ak/S2-c34z", "Life with a few more births, on four and five"),
    named(&["Goat Flock"], "B2in3/S123a", "Flock, also born between two opposite cells"),
    named(&["DryLife"], "B37/S23", "Life, also born with seven neighbours"),
    named(&["DrighLife"], "B367/S23", "DryLife and HighLife at once"),
    named(&["Pedestrian Life"], "B38/S23", "Life, also born with eight neighbours"),
    named(&["EightLife", "Pulsar Life"], "B3/S238", "Life, also surviving with eight neighbours"),
    named(&["HoneyLife"], "B38/S238", "Pedestrian Life and EightLife at once"),
    named(&["IronLife"], "B36/S238", "HighLife, also surviving with eight neighbours"),
    named(&["LowDeath"], "B368/S238", "HighLife and HoneyLife at once"),
    named(&["Grounded Life"], "B35/S23", "Life, also born with five neighbours"),
    named(&["DotLife"], "B3/S023", "Life in which lone cells survive"),
    named(&["LowLife"], "B3/S13", "Survives with one neighbour in place of Life's two"),
    named(&["Flock"], "B3/S12", "Calms down fast into small still lifes"),
    named(&["HighFlock"], "B36/S12", "Flock, also born with six neighbours"),
    named(&["Pseudo Life"], "B357/S238", "Looks like Life, but few of Life's objects work"),
    named(&["34 Life"], "B34/S34", "Three or four neighbours make a cell and keep it"),
    named(&["AntiLife"], "B0123478/S01234678", "Life with live and dead cells swapped"),
    named(&["InverseLife"], "B012345678/S34678", "Life-like objects as holes in a live background"),
    named(&["Amoeba"], "B357/S1358", "Large patches of chaos with wandering edges"),
    named(&["Anneal", "Twisted Majority"], "B4678/S35678", "Borders smooth out, and small islands vanish"),
    named(&["Vote"], "B5678/S45678", "Each cell follows the majority of its 3x3 square"),
    named(&["Assimilation"], "B345/S4567", "Diamonds that stay, with restless edges"),
    named(&["Long Life"], "B345/S5", "Has oscillators of very long periods"),
    named(&["Coral"], "B3/S45678", "Grows slowly into a solid, porous mass"),
    named(&["Coagulations"], "B378/S235678", "Spreading chaos in which solid clots form"),
    named(&["Stains"], "B3678/S235678", "Spreads into blots that stay"),
    named(&["Mazectric"], "B3/S1234", "Maze with longer, straighter corridors"),
    named(&["Walled Cities"], "B45678/S2345", "Chaos enclosed in walls that stay"),
    named(&["Serviettes", "Persian Rug"], "B234/S", "No cell survives, and small seeds weave lace"),
    named(&["Live Free or Die"], "B2/S0", "Seeds in which lone cells survive"),
    named(&["Gnarl"], "B1/S1", "One cell grows into a knotted square"),
    named(&["H-trees"], "B1/S012345678", "One cell grows into branching lines"),
    named(&["Fredkin"], "B1357/S02468", "A cell lives if its 3x3 square holds an odd number"),
    named(&["Frogs"], "12/34/3", "Three states; born with three or four neighbours"),
    named(&["Sticks"], "3456/2/6", "Six states; Star Wars with longer trails"),
    named(&["Lava"], "12345/45678/8", "Eight states; born only in a crowd"),
    named(&["Swirl"], "23/34/8", "Eight states; soups curl into spirals"),
    named(&["Fireworks"], "2/13/21", "21 states; every spark bursts and fades"),
    named(&["Bombers"], "345/24/25", "25 states; ships with very long trails"),
    named(&["Bosco's Rule", "Bosco", "Bugs"], "R5,C0,M1,S34..58,B34..45,NM", "Range 5; rings of cells crawl like bugs"),
    named(&["Majority"], "R4,C0,M1,S41..81,B41..81,NM", "Range 4; each cell follows its 9x9 square"),
    named(&["Waffle"], "R7,C0,M1,S100..200,B75..170,NM", "Range 7; grows into a fine lattice"),
    named(&["Hexagonal Life"], "B2/S34H", "On hexagons, where a cell has six neighbours"),
    named(&["Callahan's Hexagonal Life"], "B2o/S2m34H", "On hexagons; born only beside two cells that touch"),
    named(&["Triangular Life"], "B456/S34L", "On triangles, where a cell has twelve neighbours"),
    named(
        &["BBM", "Billiard Ball Machine"],
        "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15",
        "Margolus blocks; cells fly and bounce like balls",
    ),
    named(
        &["Critters"],
        "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0",
        "Margolus blocks; reversible, and rich in small spaceships",
    ),
    named(
        &["Single Rotation"],
        "M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15",
        "Margolus blocks; a block with one cell turns",
    ),
    named(&["Rule 30"], "W30", "One-dimensional and chaotic; each generation adds a row"),
    named(&["WireWorld"], "WireWorld", "Four states; signals run along wires"),
    named(&["Langton's ant"], "Langtons-Ant", "An ant turns, flips its cell, and in the end builds a road"),
    named(&["Langton's Loops"], "Langtons-Loops", "Eight states; loops that build copies of themselves"),
    named(&["JvN29"], "JvN29", "John von Neumann's 29 states, in which machines build machines"),
    named(&["Nobili32", "JvN-32"], "Nobili32", "Von Neumann's rule with wires that can cross"),
    named(&["Hutton32", "modJvN-32"], "Hutton32", "Nobili32 in which a single wire can build"),
];

/// Further names that files from MCell and LifeViewer use. They are read, but never listed or written.
pub(super) const ALIASES: &[(&str, &str)] = &[
    ("3-4 Life", "B34/S34"),
    ("Bacteria", "B34/S456"),
    ("Blinkers", "B345/S2"),
    ("Conway's Game of Life", "B3/S23"),
    ("Flakes", "B3/S012345678"),
    ("Gems", "B3457/S4568"),
    ("Geology", "B3578/S24678"),
    ("Holstein", "B35678/S4678"),
    ("Iceballs", "B25678/S5678"),
    ("Land Rush", "B36/S234578"),
    ("Maze with Mice", "B37/S12345"),
    ("Mazectric with Mice", "B37/S1234"),
    ("Parity", "B13/S13V"),
    ("Plow World", "B378/S012345678"),
    ("SnowLife", "B3/S1237"),
    ("Star Trek", "B3/S0248"),
    ("Virus", "B36/S235"),
    ("Banners", "2367/3457/5"),
    ("BelZhab", "23/23/8"),
    ("BelZhab Sediment", "145678/23/8"),
    ("Bloomerang", "234/34678/24"),
    ("Brain 6", "6/246/3"),
    ("Burst", "0235678/3468/9"),
    ("BurstII", "235678/3468/9"),
    ("Caterpillars", "124567/378/4"),
    ("Chenille", "05678/24567/6"),
    ("Circuit Genesis", "2345/1234/8"),
    ("Cooties", "23/2/8"),
    ("Ebb&Flow", "012478/36/18"),
    ("Ebb&Flow II", "012468/37/18"),
    ("Faders", "2/2/25"),
    ("Flaming Starbows", "347/23/8"),
    ("Frozen Spirals", "356/23/6"),
    ("Glisserati", "035678/245678/7"),
    ("Glissergy", "035678/245678/5"),
    ("Lines", "012345/458/3"),
    ("Living on the Edge", "345/3/6"),
    ("Meteor Guns", "01245678/3/8"),
    ("Nova", "45678/2478/25"),
    ("OrthoGo", "3/2/4"),
    ("Prairie on Fire", "345/34/6"),
    ("RainZha", "2/23/8"),
    ("Rake", "3467/2678/6"),
    ("SediMental", "45678/25678/4"),
    ("Snake", "03467/25/6"),
    ("SoftFreeze", "13458/38/6"),
    ("Spirals", "2/234/5"),
    ("ThrillGrill", "1234/34/48"),
    ("Transers", "345/26/5"),
    ("TransersII", "0345/26/6"),
    ("Wanderers", "345/34678/5"),
    ("Worms", "3467/25/6"),
    ("Xtasy", "1456/2356/16"),
    ("Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"),
    ("Globe", "R8,C0,M1,S164..224,B74..252,NM"),
    ("Majorly", "R7,C0,M1,S113..225,B113..224,NM"),
    ("ModernArt", "R10,C255,M1,S2..3,B3..3,NM"),
    ("Wolfram 22", "W22"),
    ("Wolfram 30", "W30"),
    ("Wolfram 110", "W110"),
];

/// Whether a rule file of this name takes priority over the built-in meaning of the name. That holds for all built-in
/// names but the best known.
pub(super) fn yields_to_files(name: &str) -> bool {
    const BEST_KNOWN: usize = 12;
    let wanted = letters(name);
    let is_wanted = |name: &str| letters(name) == wanted;
    NAMED[BEST_KNOWN..].iter().flat_map(|rule| rule.names).any(|name| is_wanted(name))
        || ALIASES.iter().any(|(alias, _)| is_wanted(alias))
        || ["History", "Super", "Investigator"].into_iter().any(is_wanted)
}

/// The rule string for a name, whatever its case, blanks and punctuation.
pub(super) fn spelling_of(name: &str) -> Option<&'static str> {
    let wanted = letters(name);
    let named = NAMED.iter().flat_map(|rule| rule.names.iter().map(|&name| (name, rule.spelling)));
    named.chain(ALIASES.iter().copied()).find(|(name, _)| letters(name) == wanted).map(|(_, spelling)| spelling)
}
