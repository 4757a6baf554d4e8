//! Numbers and names as people read them.

use std::fmt::Display;
use std::path::Path;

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

/// `1 cell` or `1,200 cells`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// The start of a text that may be of any length.
pub fn clipped(text: &str, max_chars: usize) -> String {
    text.char_indices().nth(max_chars).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// A path that cannot steer a terminal.
pub fn shown(path: &Path) -> String {
    life_core::printable(&path.to_string_lossy())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_shortened() {
        assert_eq!(
            [grouped(0), grouped(-999), grouped(1103), grouped(-1_000_000)],
            ["0", "-999", "1,103", "-1,000,000"]
        );
        assert_eq!([shortened(999_999_999_999i64), shortened(-(1i128 << 100))], ["999,999,999,999", "-1.267e30"]);
    }
}
