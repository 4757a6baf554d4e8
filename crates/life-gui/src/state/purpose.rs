//! What a file is being chosen for, and so which names suit it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use life_core::{Census, Document, Format, Picture};
use life_explorer::{TabId, Version};
use life_host::files::{PictureFormat, file_name, is_script};
use life_script::{Question, QuestionKind};

/// The extensions of files that can be opened, other than those of the formats that can be written.
pub const OTHER_EXTENSIONS: [&str; 9] = ["life", "mcl", "gz", "zip", "rule", "table", "tree", "lua", "py"];

pub fn can_be_opened(path: &Path) -> bool {
    let is_other = |extension: &OsStr| {
        OTHER_EXTENSIONS.iter().any(|other| *other != "gz" && extension.eq_ignore_ascii_case(other))
    };
    Format::for_file_name(&file_name(path)).is_some() || path.extension().is_some_and(is_other)
}

/// A file's name without the extension that says what kind of file it is. Any other dot is a part of the name.
pub fn stem_of(name: &str) -> &str {
    let unzipped =
        name.rsplit_once('.').filter(|(_, last)| last.eq_ignore_ascii_case("gz")).map_or(name, |(rest, _)| rest);
    let known = unzipped.rsplit_once('.').filter(|(stem, _)| !stem.is_empty() && can_be_opened(Path::new(unzipped)));
    known.map_or(unzipped, |(stem, _)| stem)
}

/// The cells to save, and where they are from.
#[derive(Clone)]
pub struct Draft {
    pub document: Document,
    pub tab: TabId,
    pub version: Version,
}

#[derive(Clone)]
pub enum Purpose {
    Open,
    OpenInNewTab,
    /// Saving a pattern, with the format to suggest.
    Save(Box<Draft>, Format),
    /// Exporting a picture. The last field is the number of frames, if the user has given one.
    Export(Box<Picture>, PictureFormat, Option<u32>),
    SaveSearch(Arc<Census>),
    OwnFolder,
    RuleFolder,
    RunScript,
    /// A script has asked for a file or a folder.
    ForScript(Question),
}

impl Purpose {
    pub fn title(&self) -> &str {
        match self {
            Self::Open | Self::OpenInNewTab => "Open a pattern",
            Self::Save(..) => "Save the pattern",
            Self::Export(..) => "Save the picture",
            Self::SaveSearch(_) => "Save the results",
            Self::OwnFolder => "Choose your pattern folder",
            Self::RuleFolder => "Choose a folder of rule files",
            Self::RunScript => "Run a script",
            Self::ForScript(question) => &question.title,
        }
    }

    pub fn wants_folder(&self) -> bool {
        matches!(
            self,
            Self::OwnFolder | Self::RuleFolder | Self::ForScript(Question { kind: QuestionKind::Folder(_), .. })
        )
    }

    /// For a file that will be written, a name to suggest.
    pub fn suggested_name(&self) -> Option<String> {
        let name = match self {
            Self::Save(draft, _) => draft.document.name.as_deref(),
            Self::Export(picture, ..) => picture.document.name.as_deref(),
            Self::SaveSearch(census) => Some(census.series.seed.as_str()),
            Self::ForScript(Question { kind: QuestionKind::FileToSave(_), default, .. }) => {
                return Some(file_name(Path::new(default)));
            }
            Self::Open
            | Self::OpenInNewTab
            | Self::OwnFolder
            | Self::RuleFolder
            | Self::RunScript
            | Self::ForScript(_) => return None,
        };
        let words = name.unwrap_or_default().split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect();
        Some(format!("{}.{}", if stem.is_empty() { "pattern" } else { &stem }, self.extension()?))
    }

    fn extension(&self) -> Option<&'static str> {
        match self {
            Self::Save(_, format) => format.extension(),
            Self::Export(_, PictureFormat::Png, _) => Some("png"),
            Self::Export(_, PictureFormat::Gif, _) => Some("gif"),
            Self::SaveSearch(_) => Some("json"),
            Self::Open
            | Self::OpenInNewTab
            | Self::OwnFolder
            | Self::RuleFolder
            | Self::RunScript
            | Self::ForScript(_) => None,
        }
    }

    /// Whether a file's extension is one for this purpose.
    pub fn suits(&self, path: &Path) -> bool {
        match self {
            Self::Export(..) => PictureFormat::for_path(path).is_some(),
            Self::Save(..) => Format::for_file_name(&file_name(path)).is_some(),
            Self::SaveSearch(_) => path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")),
            Self::RunScript => is_script(path),
            Self::ForScript(_) => true,
            _ => can_be_opened(path),
        }
    }

    /// The path with an extension added, if it has none that says what to write.
    pub fn completed(&self, path: PathBuf) -> PathBuf {
        match self.extension() {
            Some(extension) if !self.suits(&path) => path.with_added_extension(extension),
            _ => path,
        }
    }
}
