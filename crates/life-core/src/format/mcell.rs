//! MCell files: `#MCell`, settings such as `#RULE` and `#BOARD`, and the runs on `#L` lines.

use num_bigint::BigInt;

use super::ReadError;
use super::draft::{Draft, built};
use crate::pattern::{PatternBuilder, Point};
use crate::rule::{Rule, Translation};
use crate::text::{Line, filled_lines};

const MAX_SIDE: i64 = 1 << 31;

pub(super) fn read(text: &str, draft: &mut Draft<'_>) -> Result<(), ReadError> {
    let tagged = |tag: &'static str| {
        let value = move |line: Line<'_>| {
            line.text.strip_prefix(tag).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
        };
        filled_lines(text)
            .filter(move |&line| value(line))
            .map(move |line| Line { text: line.text[tag.len()..].trim(), ..line })
    };
    let board = tagged("#BOARD").next().map(|line| {
        let size = line
            .text
            .split_once('x')
            .and_then(|(width, height)| Some([width.parse::<u32>().ok()?, height.parse().ok()?]));
        size.ok_or_else(|| ReadError::at(line.number, "expected a board like 100x80"))
    });
    let board = board.transpose()?.filter(|&size| size != [0, 0]);
    let surface = if tagged("#WRAP").any(|line| line.text == "1") { 'T' } else { 'P' };
    let grid = board.map(|[width, height]| format!(":{surface}{width},{height}")).unwrap_or_default();
    let mut runs = Runs::default();
    for line in tagged("#L") {
        runs.add(line.text).map_err(|cause| ReadError::at(line.number, cause))?;
    }
    let (name, line) =
        tagged("#GOLLY").chain(tagged("#RULE")).next().map_or(("B3/S23", 1), |line| (line.text, line.number));
    let name = name.split(' ').next().unwrap_or_default();
    match tagged("#GAME").next().filter(|_| tagged("#GOLLY").next().is_none()) {
        Some(game) if !["Life", "Generations", "Larger than Life"].contains(&game.text) => {
            // A long rule goes on over several lines.
            let rule: String = tagged("#RULE").flat_map(|line| line.text.split_whitespace()).collect();
            let translation = Translation::of(game.text, &rule, runs.highest_state + 1)
                .map_err(|cause| ReadError::at(game.number, cause))?;
            draft.document.rule = Rule::parse_among(&format!("{}{grid}", translation.name), &translation, &())
                .map_err(|cause| ReadError::at(line, cause))?;
            draft.names_rule = true;
        }
        _ => draft.set_rule(&format!("{name}{}", if name.contains(':') { "" } else { &grid }), line)?,
    }
    for line in tagged("#D") {
        draft.add_comment(line.text);
    }

    // As in MCell, a cell in a state that the rule lacks is read as state 1.
    let pattern = built(runs.builder)?;
    let pattern = pattern.in_state(1).union(&pattern.with_states_below(draft.document.rule.states()));
    draft.document.pattern = match (board, pattern.bounds()) {
        (Some([width, height]), Some(bounds)) => {
            let start =
                |board: u32, cells: BigInt| ((u64::from(board) + 1 - cells) / 2u8).max(BigInt::ZERO) - board / 2;
            pattern.translated(&Point::new(start(width, bounds.width()), start(height, bounds.height())))
        }
        _ => pattern,
    };
    Ok(())
}

#[derive(Default)]
struct Runs {
    builder: PatternBuilder,
    highest_state: u16,
    x: i64,
    y: i64,
    count: i64,
    /// What a prefix letter from `a` to `j` adds to the state of the next run.
    prefix: u16,
}

impl Runs {
    fn add(&mut self, text: &str) -> Result<(), String> {
        for c in text.chars().filter(|c| !c.is_whitespace()) {
            let count = self.count.max(1);
            match c {
                '0'..='9' => self.count = 10 * self.count + i64::from(c as u8 - b'0'),
                'a'..='j' => self.prefix = 24 * u16::from(c as u8 - b'a' + 1),
                '.' => self.x += count,
                '$' => (self.x, self.y) = (0, self.y + count),
                'A'..='X' => {
                    let state = std::mem::take(&mut self.prefix) + u16::from(c as u8 - b'A' + 1);
                    let state = u8::try_from(state).unwrap_or(1);
                    self.highest_state = self.highest_state.max(state.into());
                    self.builder.add_run(self.x, self.x + count, self.y, state);
                    self.x += count;
                }
                _ => return Err(format!("{c:?} has no meaning in MCell data")),
            }
            if matches!(c, '.' | '$' | 'A'..='X') {
                self.count = 0;
            }
            if self.count.max(self.x).max(self.y) > MAX_SIDE {
                return Err(format!("the pattern is more than {MAX_SIDE} cells across, which is the limit for MCell"));
            }
        }
        Ok(())
    }
}
