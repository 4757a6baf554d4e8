//! David Bell's dbLife: `!` comments, then a row on each line, such as `23.O15.3O`.

use super::ReadError;
use super::draft::{Draft, built};
use crate::pattern::PatternBuilder;
use crate::text::{filled_lines, lines};

const MAX_WIDTH: i64 = 1 << 62;

/// A line such as `2k1h@!`, which moves dbLife's cursor.
fn is_command(line: &str) -> bool {
    line.contains('@') && line.bytes().all(|byte| byte.is_ascii_digit() || b"hjkl@! ".contains(&byte))
}

fn is_row(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'O')) && !line.ends_with(|c: char| c.is_ascii_digit())
}

/// Whether a text is dbLife. It must have a count or a command. Without either it is left to the cells format, which
/// gives the same pattern.
pub(super) fn is_dblife(text: &str) -> bool {
    let mut body = filled_lines(text).map(|line| line.text).filter(|line| !line.starts_with('!'));
    text.trim_start().starts_with('!')
        && body.clone().all(|line| is_row(line) || is_command(line))
        && body.clone().any(|line| line.contains('O'))
        && body.any(|line| is_command(line) || line.contains(|c: char| c.is_ascii_digit()))
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let mut builder = PatternBuilder::default();
    let mut y = 0;
    let mut has_rows = false;
    let mut moves_between_rows = false;
    for line in lines(text) {
        let row = line.text.trim();
        if let Some(comment) = row.strip_prefix('!') {
            draft.add_comment(comment.trim_start());
        } else if is_command(row) {
            moves_between_rows |= has_rows;
        } else {
            add_row(&mut builder, row, y).map_err(|cause| ReadError::at(line.number, cause))?;
            has_rows |= !row.is_empty();
            y += 1;
        }
    }
    if moves_between_rows {
        draft.warn("cursor commands stand between the rows; they were left out, so later rows may be misplaced");
    }
    draft.document.pattern = built(builder)?;
    Ok(())
}

fn add_row(builder: &mut PatternBuilder, row: &str, y: i64) -> Result<(), &'static str> {
    if !is_row(row) {
        return Err("a row of dbLife holds only . and O, each perhaps after a count");
    }
    let mut x: i64 = 0;
    for run in row.split_inclusive(['.', 'O']) {
        let (count, symbol) = run.split_at(run.len() - 1);
        let count = if count.is_empty() { Some(1) } else { count.parse::<i64>().ok() };
        let end = count.and_then(|count| x.checked_add(count)).filter(|&end| end <= MAX_WIDTH);
        let end = end.ok_or("a run reaches beyond the coordinate range")?;
        if end == x {
            return Err("a run's count is 0");
        }
        builder.add_run(x, end, y, u8::from(symbol == "O"));
        x = end;
    }
    Ok(())
}
