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

/// `120, -45`, `(2^40 -3)`, or `x 1,200 y -45` as the window shows it.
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

/// `1 cell` or `1,200 cells`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = shortened(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The start of a text that may be of any length.
pub fn clipped(text: &str, max_chars: usize) -> String {
    text.char_indices().nth(max_chars).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// Joins the lines of a text that was wrapped for a wider page. Short lines, lists and tables stay as they are.
pub fn reflowed(text: &str) -> String {
    const SHORTEST_WRAPPED: usize = 48;

    let is_prose = |line: &str| !line.contains("   ") && !line.contains("://");
    let starts_with_word = |line: &str| {
        let first = line.split_whitespace().next().unwrap_or_default();
        let is_item = first.ends_with(['.', ')', ':']) && !first.starts_with(char::is_lowercase);
        first.starts_with(|c: char| c.is_alphanumeric() || "(\"".contains(c)) && !is_item
    };
    let mut reflowed = String::new();
    let mut runs_on = false;
    for line in text.lines() {
        if runs_on && is_prose(line) && starts_with_word(line) {
            reflowed.push(' ');
            reflowed.push_str(line.trim_start());
        } else {
            reflowed.push_str(if reflowed.is_empty() { "" } else { "\n" });
            reflowed.push_str(line);
        }
        runs_on = is_prose(line) && line.len() >= SHORTEST_WRAPPED && !line.ends_with(':');
    }
    reflowed
}

/// A path as messages name it. The text cannot steer a terminal.
pub fn shown(path: &Path) -> String {
    life_core::printable(&store().name_for_user(path).unwrap_or_else(|| path.to_string_lossy().into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapped_prose_is_joined_and_nothing_else_is() {
        let long = "A line that some editor has broken after fifty or so";
        assert_eq!(
            reflowed(&format!("{long}\ncharacters.\nShort\nlines")),
            format!("{long} characters.\nShort\nlines")
        );
        for next in ["", "- an item", "1. an item", "a   table", "https://example.org"] {
            assert_eq!(reflowed(&format!("{long}\n{next}\nend")), format!("{long}\n{next}\nend"));
        }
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
