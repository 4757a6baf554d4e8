//! From bytes to lines of text.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, WINDOWS_1252};
use flate2::bufread::GzDecoder;

use super::kind::MAX_BYTES;
use super::{ReadError, Warning};
use crate::text::lines;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const CTRL_Z: char = '\u{1a}';

pub(super) fn text(mut source: impl Read, warnings: &mut Vec<Warning>) -> Result<String, ReadError> {
    let bytes = unpacked(&mut BufReader::with_capacity(1 << 16, &mut source as &mut dyn Read), warnings)?;
    let text = match Encoding::for_bom(&bytes) {
        Some((encoding, bom)) if encoding != encoding_rs::UTF_8 => {
            encoding.decode_without_bom_handling(&bytes[bom..]).0.into_owned()
        }
        bom => {
            let mut bytes = bytes;
            bytes.drain(..bom.map_or(0, |(_, length)| length));
            String::from_utf8(bytes)
                .unwrap_or_else(|error| WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned())
        }
    };
    cleaned(text)
}

/// Refuses what is not text, and removes what is no part of the pattern.
pub(super) fn cleaned(mut text: String) -> Result<String, ReadError> {
    text.truncate(text.trim_end_matches(CTRL_Z).len());
    if let Some(at) = first_control_character(text.as_bytes()) {
        let cause = format!("not a text file: it holds the control character {:#04x}", text.as_bytes()[at]);
        return Err(ReadError::at(line_and_column(&text, at).0, cause));
    }
    Ok(without_forum_tags(text))
}

/// The bytes of `source`, decompressed if they start with gzip data. Consecutive gzip members are joined.
fn unpacked(source: &mut dyn BufRead, warnings: &mut Vec<Warning>) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    let mut next = start_of(source)?;
    if next != GZIP_MAGIC {
        append(next.as_slice().chain(source), &mut bytes, |error| error.to_string())?;
    } else {
        while next == GZIP_MAGIC {
            let member = GzDecoder::new(GZIP_MAGIC.as_slice().chain(&mut *source));
            append(member, &mut bytes, |error| format!("the gzip data is damaged or cut short ({error})"))?;
            next = start_of(source)?;
        }
        // Do not warn about trailing zeros or white space: tape archives pad with zeros, and editors add a line break.
        if next.iter().any(|&byte| byte != 0 && !byte.is_ascii_whitespace()) {
            warnings.push(Warning::new("other bytes follow the gzip data; they were left out"));
        }
    }
    bytes.shrink_to_fit();
    Ok(bytes)
}

/// Reads the next two bytes, which are enough to recognise gzip.
fn start_of(source: &mut dyn BufRead) -> Result<Vec<u8>, ReadError> {
    let mut start = Vec::new();
    source.take(GZIP_MAGIC.len() as u64).read_to_end(&mut start).map_err(ReadError::new)?;
    Ok(start)
}

pub(super) fn too_large() -> ReadError {
    ReadError::new(format!("it holds more than {} MiB of text, which is the limit", MAX_BYTES >> 20))
}

pub(super) fn append(
    source: impl Read,
    bytes: &mut Vec<u8>,
    describe: fn(io::Error) -> String,
) -> Result<(), ReadError> {
    let room = MAX_BYTES + 1 - bytes.len() as u64;
    source.take(room).read_to_end(bytes).map_err(|error| ReadError::new(describe(error)))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(too_large());
    }
    Ok(())
}

fn first_control_character(bytes: &[u8]) -> Option<usize> {
    const BLOCK: usize = 4096;
    let is_control =
        |&byte: &u8| (byte < b' ') & (byte != b'\t') & (byte != b'\n') & (byte != b'\x0c') & (byte != b'\r');
    // Without an early exit inside a block, the test is vectorised.
    let block =
        bytes.chunks(BLOCK).position(|block| block.iter().fold(false, |found, byte| found | is_control(byte)))?;
    bytes[block * BLOCK..].iter().position(is_control).map(|at| block * BLOCK + at)
}

fn without_forum_tags(text: String) -> String {
    let (mut kept, mut copied) = (String::new(), 0);
    for at in memchr::memchr_iter(b'[', text.as_bytes()) {
        let starts_here =
            |tag: &&str| text.get(at..at + tag.len()).is_some_and(|found| found.eq_ignore_ascii_case(tag));
        if let Some(tag) = ["[code]", "[/code]"].into_iter().find(starts_here) {
            kept.push_str(&text[copied..at]);
            copied = at + tag.len();
        }
    }
    if copied == 0 { text } else { kept + &text[copied..] }
}

/// The line and column of the byte at `at`, both counted from 1.
pub(super) fn line_and_column(text: &str, at: usize) -> (usize, usize) {
    let line = lines(text).take_while(|line| line.start <= at).last();
    line.map_or((1, 1), |line| {
        (line.number, line.text.char_indices().take_while(|&(byte, _)| line.start + byte < at).count() + 1)
    })
}
