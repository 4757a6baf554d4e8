//! Lines that start with `#` and a letter.
//!
//! A rule, a generation or a position may follow its letter without a blank. `#Gosper gun` and `#Pulsar` are comments,
//! though, so such a value counts only where it looks like one.

use crate::rule::Rule;

/// The one-letter tag at the start of what follows a `#`, and the text after it and one blank.
pub(super) fn split_tag(line: &str) -> (Option<char>, &str) {
    let mut chars = line.chars();
    match (chars.next(), chars.next()) {
        (Some(tag), next) if next.is_none_or(char::is_whitespace) => (Some(tag), chars.as_str()),
        _ => (None, line),
    }
}

/// Two whole numbers with blanks between them.
pub(super) fn number_pair(text: &str) -> Option<(i64, i64)> {
    let mut numbers = text.split_whitespace().map(str::parse);
    match (numbers.next(), numbers.next(), numbers.next()) {
        (Some(Ok(x)), Some(Ok(y)), None) => Some((x, y)),
        _ => None,
    }
}

/// The text after a tag letter from `letters`. If no blank separates the two, the text must pass `is_value`, or the
/// result is `None`.
fn value_after<'a>(line: &'a str, letters: &[char], is_value: impl Fn(&str) -> bool) -> Option<&'a str> {
    let rest = line.strip_prefix(letters)?;
    (rest.is_empty() || rest.starts_with(char::is_whitespace) || is_value(rest)).then(|| rest.trim())
}

/// The rule string after the tag `letter`. A mistyped rule is returned too, so that it gives an error and the pattern
/// does not silently run under Life.
pub(super) fn rule(line: &str, letter: char) -> Option<&str> {
    value_after(line, &[letter], looks_like_rule)
}

pub(super) fn looks_like_rule(text: &str) -> bool {
    let starts_like_counts = text.trim_start_matches(['B', 'b', 'S', 's', 'R', '/']).starts_with(char::is_numeric);
    let has_lists = starts_like_counts && text.contains(['/', ',']) && !text.contains(char::is_whitespace);
    has_lists || text.trim().parse::<Rule>().is_ok()
}

/// Whether a comment may have been meant to name a rule that is not known, as in `#RWireWorld`.
pub(super) fn may_name_rule(line: &str, letter: char) -> bool {
    let is_name = |word: &str| {
        word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase) && !word.contains(char::is_whitespace)
    };
    line.strip_prefix(letter).is_some_and(is_name)
}

pub(super) fn generation(line: &str) -> Option<&str> {
    value_after(line, &['G'], |text| text.chars().all(|c| c.is_ascii_digit() || c == ','))
}

pub(super) fn position<'a>(line: &'a str, letters: &[char]) -> Option<&'a str> {
    value_after(line, letters, |text| number_pair(text).is_some())
}
