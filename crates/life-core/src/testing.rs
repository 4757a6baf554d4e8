//! What the unit tests share.

use base64::Engine as _;
use fearless_simd::Level as InstructionSet;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sha2::{Digest, Sha256};

use crate::engine::oracle::Cells;
use crate::pattern::{Pattern, Soup};
use crate::rule::{Family, Rule};

/// The environment variables `PROPTEST_RNG_SEED` and `PROPTEST_CASES` override the seed and the number of cases.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    }
}

pub fn cells_of(pattern: &Pattern) -> Cells {
    pattern.cells(usize::MAX).unwrap().into_iter().map(|(x, y, state)| ((x, y), state)).collect()
}

pub fn pattern_of(cells: &Cells) -> Pattern {
    Pattern::from_states(cells.iter().map(|(&(x, y), &state)| (x, y, state)))
}

/// A rule string of any family, without a grid.
pub fn any_rule() -> impl Strategy<Value = String> {
    let map = |bytes: usize| {
        prop::collection::vec(any::<u8>(), bytes)
            .prop_map(|bytes| format!("MAP{}", base64::engine::general_purpose::STANDARD_NO_PAD.encode(bytes)))
    };
    prop_oneof![
        "B0?1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?",
        "B0?1?2?3?4?/S0?1?2?3?4?V",
        "B0?1?2?3?4?5?6?/S0?1?2?3?4?5?6?H",
        "B(2-?[aceikn]{1,3})?3-?[aceijknqry]{1,4}(6[aceikn])?/S(1[ce])?2(4-?[aceijknqrtwyz]{1,5})?(5[jqy])?",
        "0?1?2?3?4?5?/1?23?4?7?/(3|4|5|6|9|18|256)",
        "2?3-?[aijn]4?/2[ace]3/[3-7]",
        "1?2?3?/23?/[3-5][VH]",
        "B(2[omp]{1,2})?3-?[omp](4[omp])?/S1?2-?[omp]3?H",
        (0..128u32).prop_map(|half| format!("W{}", 2 * half)),
        map(64),
        map(16),
        map(4),
    ]
}

/// A rule string with marks, and how many of its states a pattern is to use.
pub fn any_marked_rule() -> impl Strategy<Value = (String, u8)> {
    let two_states = any_rule().prop_filter("it has dying states", |rule| rule.parse::<Rule>().unwrap().states() == 2);
    let markings = prop::sample::select(vec![
        ("History", 3),
        ("History", 5),
        ("History", 7),
        ("Super", 7),
        ("Super", 9),
        ("Super", 26),
    ]);
    (prop_oneof![Just("B3/S23".to_string()), two_states], markings)
        .prop_map(|(rule, (marking, states))| (format!("{rule}{marking}"), states))
}

/// A square soup in which patches have one state each, and a few cells have any.
pub fn marked_soup(side: u32, states: u8, seed: u64) -> Pattern {
    let soup = Soup::new(side, side, 50.0, seed).unwrap().pattern(&Rule::life());
    // Recorded results depend on these cells, so the hash must be the same in every version and on every machine.
    let hash = |x: i64, y: i64| Sha256::digest(format!("{x} {y} {seed}"));
    let state =
        |x: i64, y: i64| 1 + if hash(x, y)[0] % 7 == 0 { hash(x, y) } else { hash(x / 4, y / 4) }[1] % (states - 1);
    Pattern::from_states(cells_of(&soup).into_keys().map(|(x, y)| (x, y, state(x, y))))
}

/// Larger than Life with any neighbourhood, and with counts at which a soup does something.
pub fn any_range_rule() -> impl Strategy<Value = String> {
    let neighbourhood = |range: usize| {
        let cells = (2 * range + 1).pow(2);
        let spelled = |pattern: String| prop::string::string_regex(&pattern).unwrap();
        prop_oneof![
        6 => spelled("[MNC2BD+X*#HA3LG]".into()),
        1 => spelled(format!("@[1-9A-F]{{{}}}[HL]?", cells / 4)),
        1 => spelled(format!("W[1-39]{{{cells}}}L?")),
        1 => spelled(format!("W(0[1-9]|81|7F){{{cells}}},01[0-3]")),
        ]
    };
    range_rule((1..5usize).prop_flat_map(move |range| (Just(range), neighbourhood(range))))
}

/// The same with only the neighbourhoods that a regular expression matches.
pub fn any_range_rule_with(neighbourhoods: &'static str) -> impl Strategy<Value = String> {
    range_rule((1..5usize, neighbourhoods))
}

fn range_rule(shapes: impl Strategy<Value = (usize, String)>) -> impl Strategy<Value = String> {
    let rule = |((range, neighbourhood), states, form, shares): ((usize, String), u8, u8, [f64; 4])| {
        let states = if neighbourhood.contains(',') { 3 } else { states };
        let shape: Rule = format!("R{range},C{states},S,B,N{neighbourhood}").parse().unwrap();
        let Family::Range(shape) = shape.family() else { unreachable!() };
        let most = shape.shape.weights().sum::<i64>().max(2) as f64 - 1.0;
        let [s, more_s, b, more_b] = shares.map(|share| (share * most) as u32);
        let (s, b) = (s.max(1), b.max(1));
        let (top_s, top_b) = (s + more_s, b + more_b);
        let rest = match form {
            0 => format!("M0,S{s}..{top_s},B{b}..{top_b}"),
            1 => format!("M1,S{s}..{top_s},B{b}..{top_b}"),
            2 if states == 2 && !neighbourhood.starts_with(['W', 'G']) => {
                format!("S{s}-{},B0-{top_b}", [top_s, most as u32][b as usize % 2])
            }
            _ => format!("S0,{s}-{top_s},B{b}-{top_b}"),
        };
        format!("R{range},C{states},{rest},N{neighbourhood}")
    };
    (shapes, prop::sample::select(vec![2, 2, 4]), 0..4u8, prop::array::uniform4(0.1..0.4))
        .prop_map(rule)
        .prop_filter("it is refused", |rule| rule.parse::<Rule>().is_ok())
}

/// A `@TABLE` of four states, in a form that a test can read without the parser.
#[derive(Clone, Debug)]
pub struct TableSketch {
    neighbourhood: &'static str,
    pub ring: &'static [(i8, i8)],
    pub symmetry: &'static str,
    /// States, the variables `a` and `b`, and for each place a variable of its own that takes any state.
    pub lines: Vec<Vec<String>>,
}

impl TableSketch {
    pub const A: [u8; 2] = [2, 1];
    pub const B: [u8; 3] = [0, 1, 3];

    pub fn text(&self) -> String {
        let Self { neighbourhood, symmetry, .. } = self;
        let any: String = (0..9).map(|place| format!("var any{place}={{a,b}}\n")).collect();
        let lines: String = self.lines.iter().map(|line| line.join(",") + "\n").collect();
        format!(
            "@RULE Sketch\n@TABLE\nn_states:4\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\nvar a={{2,1}}\nvar b={{0,1,3}}\n{any}{lines}"
        )
    }
}

pub fn any_table() -> impl Strategy<Value = TableSketch> {
    type Kind = (&'static str, &'static [(i8, i8)], &'static [&'static str]);
    const KINDS: [Kind; 4] = [
        (
            "vonNeumann",
            &[(0, -1), (1, 0), (0, 1), (-1, 0)],
            &["none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute"],
        ),
        (
            "Moore",
            &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
            &["none", "rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal", "permute"],
        ),
        (
            "hexagonal",
            &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
            &["none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute"],
        ),
        ("oneDimensional", &[(-1, 0), (1, 0)], &["none", "reflect", "permute"]),
    ];
    let lines = prop::collection::vec(prop::array::uniform10(0..12usize), 1..8);
    (0..KINDS.len(), any::<usize>(), lines).prop_map(|(kind, symmetry, lines)| {
        let (neighbourhood, ring, symmetries) = KINDS[kind];
        let line = |picks: &[usize; 10]| {
            let word = |place: usize| {
                ["0", "1", "2", "3", "a", "b"].get(picks[place]).map_or(format!("any{place}"), ToString::to_string)
            };
            let mut words: Vec<String> = (0..=ring.len()).map(word).collect();
            let output =
                if picks[9] > 8 && words.contains(&"a".into()) { "a".into() } else { (picks[9] % 4).to_string() };
            words.push(output);
            words
        };
        let mut lines: Vec<_> = lines.iter().map(line).collect();
        lines.insert(0, vec!["0".into(); ring.len() + 2]);
        TableSketch { neighbourhood, ring, symmetry: symmetries[symmetry % symmetries.len()], lines }
    })
}

/// A grid of any type, with sides that are odd, even, tiny, and around a tile's.
pub fn any_grid() -> impl Strategy<Value = String> {
    let side = || prop::sample::select(vec![1, 2, 3, 7, 30, 31, 32, 33, 45, 64]);
    (side(), side(), -9..9i32, 0..12).prop_map(|(w, h, shift, kind)| match kind {
        0 => format!("P{w},{h}"),
        1 => format!("T{w},{h}"),
        2 => format!("T{w}{shift:+},{h}"),
        3 => format!("T{w},{h}{shift:+}"),
        4 => format!("K{w}*,{h}"),
        5 => format!("K{w},{h}*"),
        6 => format!("K{w}*+1,{h}"),
        7 => format!("K{w},{h}*+1"),
        8 => format!("C{w},{h}"),
        9 => format!("T0,{h}"),
        10 => format!("P{w},0"),
        _ => format!("S{w}"),
    })
}

/// Runs of cells in states up to `max_state`, near (0, 0), on a tree with any alignment.
pub fn any_pattern(max_state: u8) -> impl Strategy<Value = Pattern> {
    let runs = prop::collection::vec((-70..70i64, -70..70i64, 1..40i64, 1..=max_state), 0..30);
    (runs, -50..50i64, -50..50i64).prop_map(|(runs, dx, dy)| {
        let cells = runs.into_iter().flat_map(|(x, y, length, state)| (x..x + length).map(move |x| ((x, y), state)));
        pattern_of(&cells.collect()).translated(&crate::pattern::Point::new(dx, dy))
    })
}

/// A document from a text of any format.
pub fn document(text: &str) -> crate::document::Document {
    text.parse().unwrap()
}

/// The instruction sets that this machine has and that kernels are compiled for.
pub fn instruction_sets() -> Vec<InstructionSet> {
    let best = InstructionSet::new();
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = best.as_avx2() {
        return vec![best, InstructionSet::Avx2(avx2), InstructionSet::baseline()];
    }
    vec![best]
}
