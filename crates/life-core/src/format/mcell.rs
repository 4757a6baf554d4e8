//! MCell files: `#MCell`, settings such as `#RULE` and `#BOARD`, and the runs on `#L` lines.

use num_bigint::BigInt;

use super::ReadError;
use super::draft::{Draft, built};
use crate::pattern::{PatternBuilder, Point};
use crate::text::{Line, excerpt, filled_lines};

const VOTE: &str = "Vote for Life";
const GAMES: [&str; 5] = ["Life", "Generations", "Larger than Life", VOTE, "Vote"];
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
    let rule = match (tagged("#GOLLY").next(), tagged("#GAME").next()) {
        (Some(rule), _) => Some(rule),
        (None, Some(game)) if !GAMES.contains(&game.text) => {
            return Err(ReadError::at(
                game.number,
                format!("the MCell game \"{}\" is not supported", excerpt(game.text)),
            ));
        }
        _ => tagged("#RULE").next(),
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
    let (name, line) =
        rule.map_or(("B3/S23", 1), |line| (line.text.split(' ').next().unwrap_or_default(), line.number));
    let grid = if name.contains(':') { "" } else { &grid };
    let is_vote = tagged("#GOLLY").next().is_none() && tagged("#GAME").any(|game| VOTE.starts_with(game.text));
    let name = if is_vote && rule.is_some() { vote_rule(name, line)? } else { name.into() };
    draft.set_rule(&format!("{name}{grid}"), line)?;
    for line in tagged("#D") {
        draft.add_comment(line.text);
    }

    let mut runs = Runs { states: draft.document.rule.states(), ..Runs::default() };
    for line in tagged("#L") {
        runs.add(line.text).map_err(|cause| ReadError::at(line.number, cause))?;
    }
    let pattern = built(runs.builder)?;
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

/// A Vote rule lists the counts at which a cell lives, and the cell counts itself.
fn vote_rule(counts: &str, line: usize) -> Result<String, ReadError> {
    if !counts.bytes().all(|count| count.is_ascii_digit()) {
        return Err(ReadError::at(line, "expected a Vote rule like 56789"));
    }
    let survivals: String = counts.bytes().filter(|&count| count != b'0').map(|count| char::from(count - 1)).collect();
    Ok(format!("B{}/S{survivals}", counts.replace('9', "")))
}

#[derive(Default)]
struct Runs {
    builder: PatternBuilder,
    states: u16,
    x: i64,
    y: i64,
    count: i64,
    /// What a letter from `a` to `j` adds to the next state.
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
                    // As in MCell, a state that the rule lacks is alive.
                    self.builder.add_run(
                        self.x,
                        self.x + count,
                        self.y,
                        if state < self.states { state as u8 } else { 1 },
                    );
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
