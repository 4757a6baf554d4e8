//! Text for people: untrusted text made safe to show, names compared loosely, and lists in words.

use std::fmt::Display;

/// The text as one line, with blanks in place of control characters, so that it can neither send commands to a terminal
/// nor end a file's comment early.
pub fn printable(text: &str) -> String {
    let is_unsafe = |c: char| {
        c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().map(|c| if is_unsafe(c) { ' ' } else { c }).collect()
}

/// The start of a text, for quoting in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 60;
    let text = text.trim();
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text),
    }
}

/// What is left of a name without its case, blanks and punctuation.
pub(crate) fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase()
}

/// Alternatives in words: `a, b or c`.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
    /// Where the line starts in the whole text, in bytes.
    pub start: usize,
}

/// LF, CRLF and a lone CR each end a line.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let (mut next, mut number) = (0, 0);
    std::iter::from_fn(move || {
        let (start, rest) = (next, text.get(next..).filter(|rest| !rest.is_empty())?);
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        next += length + if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        number += 1;
        Some(Line { number, text: &rest[..length], start })
    })
}

/// The lines that are not blank, without the blanks around them.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    lines(text).map(|line| Line { text: line.text.trim(), ..line }).filter(|line| !line.text.is_empty())
}
