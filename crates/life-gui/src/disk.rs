//! Opening and saving, from choosing a file to saying how it went.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use life_core::{Document, Format, Loaded, Picture, WriteError};
use life_explorer::files::{self, Cancellable, PictureFormat, file_name};

use super::app::App;
use super::dialogs::{Chooser, Dialog};
use super::tasks::Slot;

const PATTERN_EXTENSIONS: &[&str] = &["rle", "txt", "cells", "mc", "lif", "life", "gz"];

pub fn is_pattern_file(path: &Path) -> bool {
    Format::for_file_name(&file_name(path)).is_some()
}

/// What a file is being chosen for.
#[derive(Clone)]
pub enum Purpose {
    Open,
    /// With the format to suggest.
    Save(Box<Document>, Format),
    /// With the number of frames, if the user has given one.
    Export(Box<Picture>, PictureFormat, Option<u32>),
    OwnFolder,
}

impl Purpose {
    pub fn save(document: Document) -> Self {
        Self::Save(Box::new(document), Format::Rle)
    }

    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a pattern",
            Self::Save(..) => "Save the pattern",
            Self::Export(..) => "Save the picture",
            Self::OwnFolder => "Choose your pattern folder",
        }
    }

    /// For a file that will be written, a name to suggest.
    pub fn suggested_name(&self) -> Option<String> {
        let document = match self {
            Self::Save(document, _) => document,
            Self::Export(picture, ..) => &picture.document,
            Self::Open | Self::OwnFolder => return None,
        };
        let words = document
            .name
            .as_deref()
            .unwrap_or_default()
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty());
        let stem: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect();
        Some(format!("{}.{}", if stem.is_empty() { "pattern" } else { &stem }, self.extension()?))
    }

    fn extension(&self) -> Option<&'static str> {
        match self {
            Self::Save(_, format) => format.extension(),
            Self::Export(_, PictureFormat::Png, _) => Some("png"),
            Self::Export(_, PictureFormat::Gif, _) => Some("gif"),
            Self::Open | Self::OwnFolder => None,
        }
    }

    /// Whether a file's extension is one for this purpose.
    pub fn suits(&self, path: &Path) -> bool {
        match self {
            Self::Export(_, format, _) => PictureFormat::for_path(path) == Some(*format),
            _ => is_pattern_file(path),
        }
    }

    /// The path with an extension added, if it has none that says what to write.
    pub fn completed(&self, path: PathBuf) -> PathBuf {
        let is_complete = self.suits(&path);
        self.extension()
            .filter(|_| !is_complete)
            .map_or_else(|| path.clone(), |extension| path.with_added_extension(extension))
    }
}

/// Asks for a file with the system's dialog, or where there is none with our own.
pub fn choose(app: &mut App, purpose: Purpose) {
    let recent = app.preferences.recent_files.first().and_then(|file| file.parent()).filter(|folder| folder.is_dir());
    let folder = recent.map(Path::to_owned).or_else(|| std::env::current_dir().ok()).unwrap_or_default();
    let is_usual_save = matches!(purpose, Purpose::Save(_, Format::Rle));
    let saved_as = app.saved_as.as_ref().filter(|(framing, _)| is_usual_save && *framing == app.snapshot.framing);
    let name = saved_as.map(|(_, name)| name.clone()).or_else(|| purpose.suggested_name()).unwrap_or_default();
    if !app.has_system_dialogs {
        app.dialog = Some(Dialog::Chooser(Box::new(Chooser::new(purpose, folder, name))));
    } else if !app.tasks.is_running(Slot::SystemDialog) {
        app.tasks.start(Slot::SystemDialog, "", move |_| {
            let (chosen, has_failed) = system_dialog(&purpose, &folder, &name);
            Ok(move |app: &mut App| match chosen.map(|path| (purpose.completed(path.clone()), path)) {
                // The system's dialog has only asked about replacing the name as it was typed.
                Some((path, typed)) if path != typed && path.exists() => {
                    app.dialog = Some(Dialog::Chooser(Box::new(Chooser::new(
                        purpose,
                        path.parent().unwrap_or(&folder).into(),
                        file_name(&path),
                    ))));
                }
                Some((path, _)) => use_file(app, purpose, path),
                None if has_failed => {
                    app.has_system_dialogs = false;
                    choose(app, purpose);
                }
                None => {}
            })
        });
    }
}

/// The chosen path, and whether the system turned out to have no dialog.
fn system_dialog(purpose: &Purpose, folder: &Path, name: &str) -> (Option<PathBuf>, bool) {
    /// rfd answers a missing dialog like Cancel, and tells the difference only to the log.
    struct FailureLog(AtomicBool);
    static LOG: FailureLog = FailureLog(AtomicBool::new(false));
    impl log::Log for FailureLog {
        fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
            metadata.level() == log::Level::Error && metadata.target() == "rfd::backend::xdg_desktop_portal"
        }
        fn log(&self, record: &log::Record<'_>) {
            self.0.fetch_or(self.enabled(record.metadata()), Ordering::Relaxed);
        }
        fn flush(&self) {}
    }
    if log::set_logger(&LOG).is_ok() {
        log::set_max_level(log::LevelFilter::Error);
    }

    let dialog = rfd::FileDialog::new().set_title(purpose.title()).set_directory(folder).set_file_name(name);
    let chosen = match purpose {
        Purpose::Open => dialog.add_filter("Patterns", PATTERN_EXTENSIONS).add_filter("All files", &["*"]).pick_file(),
        Purpose::OwnFolder => dialog.pick_folder(),
        Purpose::Export(..) => dialog.save_file(),
        Purpose::Save(..) => {
            let writable = Format::ALL.iter().filter_map(|format| Some((format.to_string(), format.extension()?)));
            writable.fold(dialog, |dialog, (name, extension)| dialog.add_filter(name, &[extension])).save_file()
        }
    };
    (chosen, LOG.0.swap(false, Ordering::Relaxed))
}

pub fn use_file(app: &mut App, purpose: Purpose, path: PathBuf) {
    match purpose {
        Purpose::Open => open(app, path, None),
        Purpose::Save(document, suggested) => {
            save(app, *document, Format::for_file_name(&file_name(&path)).unwrap_or(suggested), path)
        }
        Purpose::OwnFolder if path.to_str().is_none() => {
            app.notices.error("A folder whose name is not Unicode cannot be remembered")
        }
        Purpose::OwnFolder => (app.preferences.own_folder, app.preferences.library_is_open) = (Some(path), true),
        Purpose::Export(picture, format, frames) => {
            app.tasks.start(Slot::Write, format!("Drawing {}", file_name(&path)), move |cancel| {
                life_explorer::saving::save(&path, |file| {
                    format.write(&picture, frames, Cancellable(file, cancel), cancel)
                })?;
                Ok(move |app: &mut App| app.notices.info(format!("Saved {}", file_name(&path))))
            })
        }
    }
}

pub fn open(app: &mut App, path: PathBuf, format: Option<Format>) {
    app.tasks.start(Slot::Load, format!("Opening {}", file_name(&path)), move |cancel| {
        let (Loaded { mut document, warnings, .. }, name) = (files::read(&path, format, cancel)?, file_name(&path));
        document.name.get_or_insert_with(|| name.split('.').find(|stem| !stem.is_empty()).unwrap_or(&name).into());
        Ok(move |app: &mut App| {
            app.open(document);
            app.preferences.add_recent_file(&path);
            for warning in warnings {
                app.notices.warning(format!("{name}: {warning}"));
                if let Some(other) = warning.alternative() {
                    let (label, path) = (
                        if other == Format::Txt { "Read dots as live cells" } else { "Read dots as dead cells" },
                        path.clone(),
                    );
                    app.notices.offer(label, move |app| open(app, path, Some(other)));
                }
            }
        })
    });
}

fn save(app: &mut App, document: Document, format: Format, path: PathBuf) {
    app.tasks.start(Slot::Write, format!("Saving {}", file_name(&path)), move |cancel| {
        let outcome = life_explorer::saving::save(&path, |file| {
            files::write_document(&document, &path, format, Cancellable(file, cancel))
        });
        Ok(move |app: &mut App| match outcome {
            Ok(losses) => {
                app.saved_as = Some((app.snapshot.framing, file_name(&path)));
                app.preferences.add_recent_file(&path);
                app.notices.info(format!("Saved {}", file_name(&path)));
                losses.iter().for_each(|loss| app.notices.warning(loss.to_string()));
            }
            Err(error) => {
                app.notices.error(format!("{error:#}"));
                if let Some(&WriteError::TooLarge(_, Some(other))) = error.downcast_ref() {
                    app.saved_as = None;
                    app.notices.offer(format!("Save as {other}"), move |app| {
                        choose(app, Purpose::Save(Box::new(document), other))
                    });
                }
            }
        })
    });
}
