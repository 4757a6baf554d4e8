//! Numbers and names as people read them.

use std::fmt::Display;
use std::path::Path;

use life_core::{BigInt, Generation, Point};

use crate::store::store;

/// A whole number with thousands separators.
pub fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    let mut grouped = text[..text.len() - digits.len()].to_owned();
    for (at, digit) in digits.char_indices() {
        if at > 0 && (digits.len() - at).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// Like [`grouped`], but a number of more than twelve digits becomes `1.268e30`.
pub fn shortened(number: impl Display) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    match digits.len() {
        ..=12 => grouped(text),
        length => format!("{}{}.{}e{}", &text[..text.len() - length], &digits[..1], &digits[1..4], length - 1),
    }
}

/// Parses a cell's coordinates, such as `120, -45`, `(2^40 -3)`, or `x 1,200 y -45` as the window shows them.
pub fn parse_place(text: &str) -> Option<Point> {
    let coordinate = |word: &str| {
        let word = word.trim_matches(',');
        let size = BigInt::from(word.strip_prefix('-').unwrap_or(word).parse::<Generation>().ok()?.as_big().clone());
        Some(if word.starts_with('-') { -size } else { size })
    };
    let words: Vec<_> = text
        .split(|c: char| c.is_whitespace() || "xy=()".contains(c))
        .filter(|word| !matches!(*word, "" | ","))
        .collect();
    let (x, y) = match words[..] {
        [x, y] => (x, y),
        [both] => both.split_once(',').filter(|(_, y)| !y.contains(','))?,
        _ => return None,
    };
    Some(Point { x: coordinate(x)?, y: coordinate(y)? })
}

/// A count with its noun, such as `1 cell` or `1,200 cells`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = shortened(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Cuts a text after `max_chars` characters, and adds an ellipsis if anything was cut.
pub fn clipped(text: &str, max_chars: usize) -> String {
    text.char_indices().nth(max_chars).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// A time in its largest unit, such as `3 minutes`.
pub fn roughly(time: std::time::Duration) -> String {
    const UNITS: [(u64, &str); 4] = [(31_557_600, "year"), (86_400, "day"), (3600, "hour"), (60, "minute")];
    let (length, unit) = UNITS.into_iter().find(|(length, _)| time.as_secs() >= 2 * length).unwrap_or((1, "second"));
    counted((time.as_secs() / length).max(1), unit)
}

/// A path as messages name it. It has no control characters, so it is safe to print to a terminal.
pub fn shown(path: &Path) -> String {
    life_core::printable(&store().name_for_user(path).unwrap_or_else(|| path.to_string_lossy().into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_given_in_its_largest_unit() {
        let times = [0, 119, 120, 7300, 100_000_000].map(|seconds| roughly(std::time::Duration::from_secs(seconds)));
        assert_eq!(times, ["1 second", "119 seconds", "2 minutes", "2 hours", "3 years"]);
    }

    #[test]
    fn a_place_is_read_as_people_write_it() {
        for text in ["1200,-8", "1200, -8", "(1.2e3 , -2^3)", "x 1,200   y -8", "x=1200 y=-8"] {
            assert_eq!(parse_place(text), Some(Point::new(1200, -8)), "{text}");
        }
        assert_eq!(["", "5", "1,200,8", "1 2 3", "a b"].map(parse_place), [const { None }; 5]);
    }

    #[test]
    fn numbers_are_grouped_and_shortened() {
        assert_eq!(
            [grouped(0), grouped(-999), grouped(1103), grouped(-1_000_000)],
            ["0", "-999", "1,103", "-1,000,000"]
        );
        assert_eq!([shortened(999_999_999_999i64), shortened(-(1i128 << 100))], ["999,999,999,999", "-1.267e30"]);
    }
}
