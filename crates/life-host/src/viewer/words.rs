//! Finding the words between `[[` and `]]`.

use std::ops::Range;

/// A cursor over the words of a text. A string in quotes is one word.
pub(super) struct Words<'a> {
    text: &'a str,
    /// The byte offset just after the word that was taken last.
    pub at: usize,
}

impl<'a> Words<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// Where the next word starts.
    pub fn start(&self) -> usize {
        self.text.len() - self.text[self.at..].trim_start().len()
    }

    fn peek(&self) -> &'a str {
        let rest = &self.text[self.start()..];
        let mut is_escaped = false;
        let mut is_closing_quote = |c: char| {
            !std::mem::replace(&mut is_escaped, false) && {
                is_escaped = c == '\\';
                c == '"'
            }
        };
        match rest.strip_prefix('"') {
            Some(string) => string.find(&mut is_closing_quote).map_or(rest, |end| &rest[..end + 2]),
            None => rest.split(char::is_whitespace).next().unwrap_or_default(),
        }
    }

    /// Consumes the next word if `read` returns `Some` for it, and returns that value.
    pub fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let word = Some(self.peek()).filter(|word| !word.is_empty())?;
        let value = read(word)?;
        self.at = self.start() + word.len();
        Some(value)
    }

    pub fn take_word(&mut self, wanted: &str) -> bool {
        self.take(|word| (word == wanted).then_some(())).is_some()
    }

    /// Takes the next word if it is a number, such as `-2.5` or `1/4`.
    pub fn number(&mut self) -> Option<f64> {
        self.take(|word| {
            let (numerator, denominator) = word.split_once('/').unwrap_or((word, "1"));
            Some(numerator.parse::<f64>().ok()? / denominator.parse::<f64>().ok()?).filter(|number| number.abs() < 1e19)
        })
    }

    pub fn string(&mut self) -> Option<String> {
        let string = self.take(|word| word.strip_prefix('"')?.strip_suffix('"'))?;
        let unescaped = |part: &str| part.replace('\n', " ").replace("\\n", "\n").replace("\\\"", "\"");
        Some(string.split("\\\\").map(unescaped).collect::<Vec<_>>().join("\\"))
    }

    /// Goes to just after the next `[[`, and returns where that starts.
    pub fn open_block(&mut self) -> Option<usize> {
        loop {
            let start = self.start();
            let word = self.text[start..].split_whitespace().next()?;
            self.at = start + word.len();
            if word == "[[" {
                return Some(start);
            }
        }
    }

    /// The next word, unless the block ends here.
    pub fn in_block(&mut self) -> Option<&'a str> {
        self.take(Some).filter(|word| *word != "]]")
    }
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// Returns `comments` with each byte range in `parts` replaced by its string. The ranges must be in order.
pub(super) fn replaced(comments: &str, parts: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
    let (mut result, mut kept_from) = (String::new(), 0);
    for (part, replacement) in parts {
        result.extend([&comments[kept_from..part.start], &replacement]);
        kept_from = part.end;
    }
    result + &comments[kept_from..]
}

/// The comments without their blocks of viewer commands, for display. A line that held only commands is left out.
pub fn without_commands(comments: &str) -> String {
    let mut words = Words::of(comments);
    let blocks = std::iter::from_fn(|| {
        let start = words.open_block()?;
        while words.in_block().is_some() {}
        let is_whole_line = (start == 0 || comments[..start].ends_with('\n')) && comments[words.at..].starts_with('\n');
        Some((start..words.at + usize::from(is_whole_line), String::new()))
    });
    replaced(comments, blocks).trim_end().into()
}
