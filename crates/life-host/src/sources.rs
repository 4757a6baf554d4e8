//! Where a pattern comes from. The command line, the window and Python all look a name up here.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use life_core::{Cancel, CatalogEntry, Census, Document, Format, Loaded, Warning};

use crate::link::{self, Link};
use crate::rules::RuleFolders;
use crate::store::store;
use crate::{files, words};

/// Where to read a pattern from. If a format is `None`, it is detected from the content.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub enum Source {
    File(PathBuf, Option<Format>),
    /// A zip file, and the path of one pattern in it.
    Zipped(PathBuf, String),
    StandardInput(Option<Format>),
    #[serde(skip)]
    Catalog(&'static CatalogEntry),
    /// An apgcode such as `xq4_153`, or the object's address on Catagolue.
    Apgcode(String),
    /// The fragment of a link to the site.
    Link(String),
}

/// A pattern that has been read from any source.
#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Opened {
    pub document: Document,
    /// The format that was read. `None` for the catalog and for links.
    pub format: Option<Format>,
    pub warnings: Vec<Warning>,
    /// Whether the source states no rule, so that the document has Life.
    pub lacks_rule: bool,
    pub apgcode: Option<String>,
    pub zipped_patterns: Vec<String>,
}

impl From<Loaded> for Opened {
    fn from(Loaded { document, format, warnings, names_rule, apgcode, zipped_patterns, .. }: Loaded) -> Self {
        Self { document, format: Some(format), warnings, lacks_rule: !names_rule, apgcode, zipped_patterns }
    }
}

impl Source {
    /// What a name that the user has typed stands for. An existing file comes before the catalog, codes and links.
    pub fn named(name: &Path, format: Option<Format>) -> Self {
        let text = name.to_str().unwrap_or_default();
        let is_bare = name.components().count() == 1 && name.extension().is_none();
        let is_code = is_bare && ["xs", "xp", "xq"].iter().any(|kind| text.starts_with(kind)) && text.contains('_');
        match () {
            () if text == "-" => Self::StandardInput(format),
            () if name.is_file() => Self::File(name.into(), format),
            () if is_bare && let Some(entry) = CatalogEntry::find(text) => Self::Catalog(entry),
            () if is_code || (text.contains("catagolue.") && text.contains("/object/")) => Self::Apgcode(text.into()),
            () if let Some(fragment) = link::fragment_of(text) => Self::Link(fragment.into()),
            () => Self::File(name.into(), format),
        }
    }

    /// What messages call the source.
    pub fn label(&self) -> String {
        match self {
            Self::File(path, _) => words::shown(path),
            Self::Zipped(_, path) => files::file_name(Path::new(path)),
            Self::StandardInput(_) => "standard input".into(),
            Self::Catalog(entry) => entry.name().into(),
            Self::Apgcode(text) => life_core::printable(text),
            Self::Link(_) => "the link".into(),
        }
    }

    pub fn read(&self, rules: &RuleFolders, cancel: &Cancel) -> Result<Opened> {
        Ok(match self {
            Self::File(path, _) if path.extension().is_none() && !store().has(path) => {
                bail!("{}: there is no such file, and no such name in `life list`", self.label())
            }
            Self::File(path, format) => files::read(path, *format, rules, cancel)?.into(),
            Self::Zipped(zip, path) => {
                let file = files::Cancellable(store().open(zip).with_context(|| words::shown(zip))?, cancel);
                Document::read_from_zip(file, path, &rules.beside(zip))?.into()
            }
            Self::StandardInput(format) => {
                Document::read_with(io::stdin().lock(), "", *format, rules).with_context(|| self.label())?.into()
            }
            Self::Catalog(entry) => Opened { document: entry.document(), ..Opened::default() },
            Self::Apgcode(text) => {
                let mut loaded =
                    Document::read(text.as_bytes(), "", Some(Format::Apgcode)).with_context(|| self.label())?;
                loaded.document.name =
                    loaded.apgcode.as_deref().map(|code| Census::name_of(code).unwrap_or(code).into());
                loaded.into()
            }
            Self::Link(fragment) => Opened { document: Link::parse(fragment)?.document, ..Opened::default() },
        })
    }
}

/// A warning if the cells of an apgcode do not repeat as the code says. Most likely the code is for another rule.
pub fn doubt_about_code(code: &str, document: &Document) -> Option<String> {
    let (kind, _) = code.split_once('_')?;
    let on_the_plane = Document::new(document.pattern.clone(), document.rule.without_grid());
    let is_as_said = on_the_plane.apgcode().is_some_and(|found| found.split('_').next() == Some(kind));
    (!is_as_said).then(|| format!("under {} the cells were not seen to repeat as \"{kind}\" says", document.rule))
}
