//! A pattern in a link's fragment. `docs/browser.md` describes the format, which is promised.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use life_core::{BigInt, CatalogEntry, Document, Format, Loaded, Scale};
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

use crate::rules;
use crate::viewer::{nearest_scale, pixels_of};
use crate::words::{clipped, grouped};

const VERSION: u32 = 1;

/// The longest link, in characters. Every browser accepts an address of this length.
const MAX_LENGTH: usize = 500_000;
const MAX_UNPACKED: u64 = 32 << 20;

const CUT_SHORT: &str = "it is cut short or damaged. Copy all of it again";

/// Where the camera is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    #[serde(with = "crate::as_text")]
    pub x: BigInt,
    #[serde(with = "crate::as_text")]
    pub y: BigInt,
    pub cell_pixels: u32,
    pub shrink_exponent: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Link {
    pub document: Document,
    /// The camera. Its cell size is in points and not in pixels, so that every screen shows the same cells.
    pub view: Option<View>,
    /// Whether the pattern opens playing.
    pub plays: bool,
}

/// If the text is a link to a pattern, the part after its `#`.
pub fn fragment_of(text: &str) -> Option<&str> {
    let (address, fragment) = text.trim().trim_start_matches(is_punctuation).split_once('#')?;
    let is_ours = ["v=", "pattern=", "v%3D", "pattern%3D"].iter().any(|start| fragment.starts_with(start));
    (is_ours && address.starts_with("http") && !address.contains(char::is_whitespace)).then_some(fragment)
}

/// Whether a character is punctuation that may surround a link in a sentence. No link begins or ends with such a
/// character.
fn is_punctuation(c: char) -> bool {
    ".,;:!?()[]<>\"'".contains(c)
}

impl Link {
    /// Encodes the link, and returns the part that follows the `#`.
    pub fn fragment(self) -> Result<String> {
        let is_small = self.document.pattern.population() < 100_000u32.into();
        let formats = if is_small { &[Format::Rle, Format::Macrocell][..] } else { &[Format::Macrocell] };
        let packed = |&format: &Format| {
            let (text, mut packed) = (rules::self_contained(&self.document, format).ok()?, Vec::new());
            GzEncoder::new(&text[..], Compression::default()).read_to_end(&mut packed).ok()?;
            Some(BASE64.encode(packed)).filter(|_| text.len() as u64 <= MAX_UNPACKED)
        };
        let cells = formats.iter().filter_map(packed).min_by_key(String::len).filter(|cells| cells.len() < MAX_LENGTH);
        let cells = cells.with_context(|| {
            format!("This pattern is too large for a link of {} characters. Save it as a file", grouped(MAX_LENGTH))
        })?;
        let view = self.view.map(|View { x, y, cell_pixels, shrink_exponent }| {
            format!("&view={x},{y},{cell_pixels},{shrink_exponent}")
        });
        // The cells come last, so that a link that is cut short fails gzip's checksum.
        Ok(format!("v={VERSION}{}{}&cells={cells}", view.unwrap_or_default(), if self.plays { "&play=1" } else { "" }))
    }

    pub fn parse(fragment: &str) -> Result<Self> {
        Self::read(fragment).context("The link cannot be opened")
    }

    fn read(fragment: &str) -> Result<Self> {
        ensure!(fragment.len() <= 2 * MAX_LENGTH, "it is far too long");
        // Mail and chat programs escape some characters, and may include a sentence's final punctuation in the link.
        let fragment = percent_decode_str(fragment).decode_utf8_lossy();
        let fragment = fragment.trim_end_matches(is_punctuation);
        let field = |name: &str| fragment.split('&').find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
        let view = field("view").map(|text| parse_view(text).context(CUT_SHORT)).transpose()?;
        let plays = field("play") == Some("1");
        if let Some(name) = field("pattern") {
            let entry = CatalogEntry::find(name);
            let entry = entry.with_context(|| format!("the library has no pattern called “{}”", clipped(name, 60)))?;
            return Ok(Self { document: entry.document(), view, plays });
        }
        match field("v").and_then(|version| version.parse::<u32>().ok()) {
            Some(VERSION) => {}
            Some(version) if version > VERSION => bail!("it is from a newer version of life"),
            _ => bail!("it holds no pattern"),
        }
        let packed = BASE64.decode(field("cells").context(CUT_SHORT)?).ok().context(CUT_SHORT)?;
        let mut text = Vec::new();
        GzDecoder::new(&packed[..]).take(MAX_UNPACKED + 1).read_to_end(&mut text).ok().context(CUT_SHORT)?;
        ensure!(
            text.len() as u64 <= MAX_UNPACKED,
            "it unpacks to more than {} MiB, which is the limit",
            MAX_UNPACKED >> 20
        );
        ensure!(!text.is_empty(), CUT_SHORT);
        let Loaded { document, .. } = Document::read(&text[..], "", None)?;
        Ok(Self { document, view, plays })
    }
}

impl View {
    pub fn scale(&self) -> Scale {
        if self.shrink_exponent > 0 { Scale::shrunk(self.shrink_exponent) } else { Scale::pixels(self.cell_pixels) }
    }

    /// The same view, with cells about `factor` times as large.
    pub fn magnified(self, factor: f64) -> Self {
        let scale = nearest_scale(pixels_of(self.scale()) * factor);
        Self { cell_pixels: scale.cell_pixels(), shrink_exponent: scale.shrink_exponent(), ..self }
    }
}

fn parse_view(text: &str) -> Option<View> {
    const MAX_DIGITS: usize = 1000;
    let [x, y, pixels, shrink] = text.split(',').collect::<Vec<_>>()[..] else { return None };
    let whole = |digits: &str| Some(digits).filter(|digits| digits.len() < MAX_DIGITS)?.parse().ok();
    Some(View { x: whole(x)?, y: whole(y)?, cell_pixels: pixels.parse().ok()?, shrink_exponent: shrink.parse().ok()? })
}

#[cfg(test)]
mod tests {
    use life_core::{Pattern, Point, Rect, Rule};

    use super::*;

    fn refusal(fragment: &str) -> String {
        format!("{:#}", Link::parse(fragment).err().unwrap())
    }

    #[test]
    fn a_link_of_version_1_opens() {
        let Link { document, view, .. } = Link::parse(include_str!("link-v1.txt").trim()).unwrap();
        assert_eq!((document.rule.to_string(), document.generation), ("B36/S23".into(), 7.into()));
        assert_eq!(document.pattern.cells(9).unwrap(), [(-2, 5, 1), (-1, 6, 1), (-3, 7, 1), (-2, 7, 1), (-1, 7, 1)]);
        assert_eq!(view, Some(View { x: (-2).into(), y: 6.into(), cell_pixels: 16, shrink_exponent: 0 }));
    }

    #[test]
    fn a_link_opens_with_escapes_or_at_the_end_of_a_sentence() {
        let whole = include_str!("link-v1.txt").trim();
        let expected = Link::parse(whole).unwrap();
        for fragment in
            [whole.replace(',', "%2C"), whole.replace('=', "%3D"), format!("{whole}."), format!("{whole}).")]
        {
            let link = Link::parse(fragment_of(&format!("(https://example.org/#{fragment}")).unwrap()).unwrap();
            assert_eq!((&link.document, &link.view), (&expected.document, &expected.view));
        }
        for entry in CatalogEntry::all() {
            let link = Link::parse(&format!("pattern={}", entry.name().replace(' ', "%20"))).unwrap();
            assert_eq!(link.document, entry.document());
        }
    }

    #[test]
    fn every_catalog_entry_comes_back_from_its_link() {
        for document in CatalogEntry::all().iter().map(CatalogEntry::document) {
            let fragment = Link { document: document.clone(), view: None, plays: false }.fragment().unwrap();
            let back = Link::parse(&fragment).unwrap().document;
            assert_eq!((back.pattern, back.rule, back.name), (document.pattern, document.rule, document.name));
        }
    }

    #[test]
    fn a_link_brings_its_rule_file_in_either_format() {
        let table = "n_states:2\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,1";
        for side in [1, 1000] {
            let square = Pattern::filled(&Rect::spanning(&Point::default(), &Point::new(side, side)));
            let document = Document::new(square.clone(), Rule::from_file("Grow", table).unwrap());
            let back = Link::parse(&Link { document, view: None, plays: false }.fragment().unwrap()).unwrap().document;
            assert!(back.pattern == square && back.rule.file_text().unwrap().contains(table));
        }
    }

    #[test]
    fn a_link_that_is_cut_anywhere_or_absurd_is_refused() {
        let whole = include_str!("link-v1.txt").trim();
        for length in 3..whole.len() {
            assert!(refusal(&whole[..length]).contains("cut short"), "{length}");
        }
        assert!(refusal("v=2&cells=x").contains("newer version"));
        assert!(refusal("pattern=nothing").contains("no pattern called"));
        let mut bomb = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        std::io::copy(&mut std::io::repeat(b'o').take(MAX_UNPACKED + 1), &mut bomb).unwrap();
        assert!(refusal(&format!("v=1&cells={}", BASE64.encode(bomb.finish().unwrap()))).contains("limit"));
    }
}
