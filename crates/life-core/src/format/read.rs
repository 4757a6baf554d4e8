//! Reading a document: unpacking, detecting the format, and calling that format's reader.

use std::io::Read;
use std::str::FromStr;

use super::draft::{Draft, Loaded};
use super::kind::MAX_BYTES;
use super::{
    Format, ReadError, Warning, apgcode, archive, dblife, decode, detect, grid_text, inline_rule, life10x, macrocell,
    mcell, rle,
};
use crate::document::Document;
use crate::rule::RuleSource;
use crate::text::{excerpt, listed};

impl Document {
    /// Reads a file of any format, plain, gzipped or in a zip, in UTF-8, UTF-16 or Windows-1252.
    ///
    /// Unless `format` is given, it is detected from the content. The file's name, which may be empty, is used only
    /// where the content is ambiguous.
    pub fn read(source: impl Read, file_name: &str, format: Option<Format>) -> Result<Loaded, ReadError> {
        Self::read_with(source, file_name, format, &())
    }

    /// Like [`read`](Self::read), and looks in `rules` for a rule file that does not come with the pattern.
    pub fn read_with(
        mut source: impl Read,
        file_name: &str,
        format: Option<Format>,
        rules: &dyn RuleSource,
    ) -> Result<Loaded, ReadError> {
        let mut start = Vec::new();
        source.by_ref().take(archive::MAGIC.len() as u64).read_to_end(&mut start).map_err(ReadError::new)?;
        let source = start.as_slice().chain(source);
        if start == archive::MAGIC {
            return archive::read(source, None, |text, path, warnings, zipped_rules| {
                read_text(text, path, format, warnings, zipped_rules, rules)
            });
        }
        let mut warnings = Vec::new();
        let text = decode::text(source, &mut warnings)?;
        read_text(&text, file_name, format, warnings, &(), rules)
    }

    /// Reads the pattern at one path in a zip file.
    pub fn read_from_zip(source: impl Read, path: &str, rules: &dyn RuleSource) -> Result<Loaded, ReadError> {
        archive::read(source, Some(path), |text, path, warnings, zipped_rules| {
            read_text(text, path, None, warnings, zipped_rules, rules)
        })
    }
}

/// The text of a file, gzipped or not, in UTF-8, UTF-16 or Windows-1252. A [`RuleSource`] can use this to read a rule
/// file.
pub fn read_text_file(source: impl Read) -> Result<String, ReadError> {
    decode::text(source, &mut Vec::new())
}

fn read_text(
    text: &str,
    file_name: &str,
    format: Option<Format>,
    warnings: Vec<Warning>,
    inline_rules: &dyn RuleSource,
    rules: &dyn RuleSource,
) -> Result<Loaded, ReadError> {
    let split = inline_rule::split(text);
    let (text, inline_rules) =
        split.as_ref().map_or((text, inline_rules), |(pattern, rule)| (*pattern, rule as &dyn RuleSource));
    let mut draft =
        Draft { document: Document::default(), warnings, names_rule: false, apgcode: None, inline_rules, rules };
    if text.trim_start().is_empty() {
        draft.warn("the file holds no cells");
        return Ok(draft.finish(format.unwrap_or(Format::Txt)));
    }
    let is_guess = format.is_none();
    let format = format.map_or_else(|| detect::format(text, file_name, &mut draft), Ok)?;
    match format {
        Format::Rle => rle::read(text, &mut draft),
        Format::Txt => grid_text::read_txt(text, is_guess, &mut draft),
        Format::Cells => grid_text::read_cells(text, &mut draft),
        Format::Macrocell => macrocell::read(text, &mut draft),
        Format::Life105 | Format::Life106 => life10x::read(text, format, &mut draft),
        Format::Apgcode => apgcode::read(text, &mut draft),
        Format::DbLife => dblife::read(text, &mut draft),
        Format::MCell => mcell::read(text, &mut draft),
    }?;
    Ok(draft.finish(format))
}

impl FromStr for Document {
    type Err = ReadError;

    /// Reads a text of any format, and leaves out the warnings.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        // This does not go through `read`, so a program that only has text needs no code for zips and encodings.
        if text.len() as u64 > MAX_BYTES {
            return Err(decode::too_large());
        }
        let text = decode::cleaned(text.strip_prefix('\u{feff}').unwrap_or(text).into())?;
        Ok(read_text(&text, "", None, Vec::new(), &(), &())?.document)
    }
}

impl FromStr for Format {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let is_named =
            |format: &Self| [format.id(), &format.to_string()].iter().any(|name| name.eq_ignore_ascii_case(text));
        Self::ALL.iter().copied().find(is_named).or_else(|| Self::for_file_name(&format!(".{text}"))).ok_or_else(|| {
            let known = listed(Self::ALL.iter().map(|format| format.id()));
            ReadError::new(format!("\"{}\" is not a format; use {known}", excerpt(text)))
        })
    }
}
