//! Opening and saving, from choosing a file to saying how it went.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use life_core::{Document, Format, Picture, Rule, Warning};
use life_explorer::{Call, TabId, Version};
use life_host::files::{self, PictureFormat, file_name};
use life_host::sources::Opened;
use life_script::QuestionKind;

use super::{commands, links, opening};
use crate::platform::{FileChoice, FileMode, FileRequest, Platform};
use crate::state::dialog::Dialog;
use crate::state::done::Done;
use crate::state::purpose::{Draft, OTHER_EXTENSIONS, Purpose};
use crate::state::tasks::Slot;
use crate::state::{Intent, Source, Topic, Workbench};
use crate::work::{DrawPicture, FindRule, Found, Preview, ReadSource, SaveCensus, SavePattern, Saved};

/// Asks for a file with the system's dialog, or where there is none with our own.
pub fn choose(bench: &mut Workbench, platform: &Arc<dyn Platform>, purpose: Purpose) {
    let request = request_for(bench, &purpose);
    if bench.abilities.is_page() && matches!(request.mode, FileMode::Save) {
        bench.open_dialog(Dialog::Download { purpose, name: request.name });
    } else if !bench.has_system_dialogs {
        bench.open_dialog(Dialog::FileChooser { purpose, folder: request.folder, name: request.name });
    } else if !bench.tasks.is_running(Slot::SystemDialog) {
        let platform = platform.clone();
        bench.tasks.start_closure(Slot::SystemDialog, "Choosing a file", move |_| {
            Ok(match platform.choose_file(&request) {
                FileChoice::Chosen(path) => Done::FileChosen(purpose, path),
                FileChoice::Cancelled => Done::Nothing,
                FileChoice::NoDialog => Done::NoSystemDialog(purpose),
            })
        });
    }
}

fn request_for(bench: &Workbench, purpose: &Purpose) -> FileRequest {
    let recent = bench.preferences.recent_files.first().and_then(|file| file.parent()).filter(|folder| folder.is_dir());
    let mut folder = recent.map(Path::to_owned).or_else(|| std::env::current_dir().ok()).unwrap_or_default();
    let name = match (purpose, bench.tab().snapshot.file()) {
        (Purpose::Save(_, format), Some(file)) if Format::for_file_name(&file.name) == Some(*format) => {
            file.name.clone()
        }
        _ => purpose.suggested_name().unwrap_or_default(),
    };
    let kind = |format: &Format| Some((format.to_string(), vec![format.extension()?]));
    let (mode, filters) = match purpose {
        Purpose::Open | Purpose::OpenInNewTab => {
            let extensions = Format::ALL.iter().filter_map(|format| format.extension()).chain(OTHER_EXTENSIONS);
            (FileMode::Open, vec![("Patterns".into(), extensions.collect()), ("All files".into(), vec!["*"])])
        }
        Purpose::Save(_, suggested) => {
            let others = Format::ALL.iter().filter(|&format| format != suggested);
            let mut kinds: Vec<_> = [suggested].into_iter().chain(others).filter_map(kind).collect();
            kinds.push(("gzip".into(), vec!["gz"]));
            (FileMode::Save, kinds)
        }
        Purpose::Export(_, PictureFormat::Png, _) => (FileMode::Save, vec![("PNG".into(), vec!["png"])]),
        Purpose::Export(_, PictureFormat::Gif, _) => (FileMode::Save, vec![("GIF".into(), vec!["gif"])]),
        Purpose::SaveSearch(_) => (FileMode::Save, vec![("JSON".into(), vec!["json"])]),
        Purpose::OwnFolder | Purpose::RuleFolder => (FileMode::Folder, Vec::new()),
        Purpose::RunScript => (FileMode::Open, vec![("Scripts".into(), vec!["lua", "py"])]),
        Purpose::ForScript(question) => {
            let (mode, start) = match &question.kind {
                QuestionKind::FileToSave(start) => (FileMode::Save, start),
                QuestionKind::Folder(start) => (FileMode::Folder, start),
                QuestionKind::FileToOpen(start) => (FileMode::Open, start),
                QuestionKind::Text | QuestionKind::Buttons(_) => (FileMode::Open, &folder),
            };
            folder = start.clone();
            (mode, Vec::new())
        }
    };
    FileRequest {
        title: purpose.title().into(),
        mode,
        folder,
        name,
        wants_new_tab: matches!(purpose, Purpose::OpenInNewTab),
        filters,
    }
}

/// Asks where to save. Suggests macrocell if the universe's file is in that format, and otherwise RLE, because the
/// other formats could lose something.
pub fn save_as(bench: &mut Workbench, platform: &Arc<dyn Platform>, tab: TabId, document: Document, version: Version) {
    let draft = Draft { document, tab, version };
    let is_macrocell =
        bench.tab().snapshot.file().is_some_and(|file| Format::for_file_name(&file.name) == Some(Format::Macrocell));
    choose(bench, platform, Purpose::Save(Box::new(draft), if is_macrocell { Format::Macrocell } else { Format::Rle }));
}

/// Looks a rule file up in a task, since the folders may be slow.
pub fn find_rule(bench: &mut Workbench, name: String) {
    bench.notices.forget(Topic::Transfer);
    let tab = bench.tab().id;
    bench.tasks.start(Slot::Load(tab), "Reading the rule", FindRule(name, bench.rules()), move |rule| {
        Done::RuleFound(tab, rule)
    });
}

pub fn preview(bench: &mut Workbench, picture: Box<Picture>, format: PictureFormat, frames: Option<u32>) {
    bench.tasks.start(Slot::Preview, "Drawing the preview", Preview(picture, format, frames), Done::Previewed);
}

pub fn chosen(bench: &mut Workbench, purpose: Purpose, typed: PathBuf) {
    let path = purpose.completed(typed.clone());
    // An extension was added, and that file exists. The system's dialog has only checked the name as typed, so ask
    // again.
    if path != typed && path.exists() {
        let folder = path.parent().map(Path::to_owned).unwrap_or_default();
        bench.open_dialog(Dialog::FileChooser { purpose, folder, name: file_name(&path) });
    } else {
        use_file(bench, purpose, path);
    }
}

pub fn use_file(bench: &mut Workbench, purpose: Purpose, path: PathBuf) {
    bench.notices.forget(Topic::Transfer);
    match purpose {
        Purpose::Open => open(bench, Source::File(path, None)),
        Purpose::OpenInNewTab => open_in_new_tab(bench, Source::File(path, None)),
        Purpose::Save(draft, suggested) => {
            save(bench, draft, Format::for_file_name(&file_name(&path)).unwrap_or(suggested), path);
        }
        Purpose::RunScript => commands::run_script(bench, path),
        Purpose::ForScript(_) => {
            bench.script.iter_mut().for_each(|script| script.answer(Some(path.to_string_lossy().into())))
        }
        Purpose::SaveSearch(census) => {
            let label = format!("Saving {}", file_name(&path));
            bench.tasks.start(Slot::Write, label, SaveCensus(census, path.clone()), |()| Done::Exported(path));
        }
        Purpose::OwnFolder | Purpose::RuleFolder if path.to_str().is_none() => {
            bench.notices.error(Topic::Transfer, "A folder whose name is not Unicode cannot be remembered");
        }
        Purpose::OwnFolder => {
            bench.preferences.own_folder = Some(path);
            bench.preferences.library_is_open = true;
        }
        Purpose::RuleFolder => {
            bench.preferences.rule_folders.retain(|folder| *folder != path);
            bench.preferences.rule_folders.push(path);
            bench.open_dialog(Dialog::Settings);
        }
        Purpose::Export(picture, format, frames) => {
            let format = PictureFormat::for_path(&path).unwrap_or(format);
            let (label, task) =
                (format!("Drawing {}", file_name(&path)), DrawPicture(picture, format, frames, path.clone()));
            bench.tasks.start(Slot::Write, label, task, |()| Done::Exported(path));
        }
    }
}

pub fn open(bench: &mut Workbench, source: Source) {
    load(bench, Some(bench.tab().id), source);
}

pub fn open_in_new_tab(bench: &mut Workbench, source: Source) {
    load(bench, None, source);
}

/// Loads a source into `tab`, or into a new tab if that is `None`.
fn load(bench: &mut Workbench, tab: Option<TabId>, source: Source) {
    bench.notices.forget(Topic::Transfer);
    let name = match &source {
        Source::Catalog(entry) => {
            return loaded(bench, tab, None, Opened { document: entry.document(), ..Opened::default() });
        }
        Source::Link(fragment) => return links::open(bench, fragment.clone()),
        Source::File(path, _) if files::is_script(path) && bench.abilities.is_page() => {
            return bench.notices.error(
                Topic::Transfer,
                format!("{} is a script, and scripts need the desktop program", file_name(path)),
            );
        }
        Source::File(path, _) if files::is_script(path) => return bench.open_dialog(Dialog::RunScript(path.clone())),
        Source::File(path, _) => file_name(path),
        Source::Zipped(..) | Source::StandardInput(_) | Source::Apgcode(_) => source.label(),
    };
    let (slot, label) = (tab.map_or(Slot::LoadIntoNewTab, Slot::Load), format!("Opening {name}"));
    bench.tasks.start(slot, label, ReadSource(source.clone(), name, bench.rules()), move |found| match found {
        Found::Rule(rule) => Done::RuleInstalled { rule, tab },
        Found::Pattern(opened) => Done::Loaded { tab, source: Some(source), opened },
    });
}

pub fn loaded(bench: &mut Workbench, tab: Option<TabId>, source: Option<&Source>, mut opened: Opened) {
    let zipped = std::mem::take(&mut opened.zipped_patterns);
    if opening::show(bench, tab, source, opened)
        && let Some(Source::File(path, _)) = source
    {
        commands::call(bench, Call::LinkFile(file_name(path), None));
        remember(bench, path);
        if zipped.len() > 1 {
            bench.open_dialog(Dialog::ChooseInZip(path.clone(), zipped));
        }
    }
}

fn save(bench: &mut Workbench, draft: Box<Draft>, format: Format, path: PathBuf) {
    let task = SavePattern(draft.document.clone(), format, path.clone());
    bench.tasks.start(Slot::Write, format!("Saving {}", file_name(&path)), task, move |saved| match saved {
        Saved::Done(caveats) => Done::Saved { draft, format, path, caveats },
        Saved::TooLarge(message, other) => Done::TooLargeToSave { draft, message, other },
    });
}

pub fn saved(bench: &mut Workbench, draft: &Draft, format: Format, path: &Path, caveats: &[Warning]) {
    // Formats other than RLE and macrocell keep only live cells, so they count as a full save only under Life.
    let is_whole = matches!(format, Format::Rle | Format::Macrocell) || draft.document.rule == Rule::life();
    if is_whole {
        commands::call_in(bench, draft.tab, Call::LinkFile(file_name(path), Some(draft.version)));
    }
    remember(bench, path);
    exported(bench, path);
    for caveat in caveats {
        bench.notices.warning(Topic::Transfer, caveat.to_string());
    }
}

pub fn exported(bench: &mut Workbench, path: &Path) {
    bench.notices.info(format!("Saved {}", file_name(path)));
}

pub fn too_large(bench: &mut Workbench, draft: Box<Draft>, message: String, other: Format) {
    bench.notices.error(Topic::Transfer, message);
    bench.notices.offer(format!("Save as {other}"), Intent::ChooseFile(Purpose::Save(draft, other)));
}

/// Adds a path to the recent files, except in a browser, where a page cannot reopen a file by its path.
fn remember(bench: &mut Workbench, path: &Path) {
    if !bench.abilities.is_page() {
        bench.preferences.add_recent_file(path);
    }
}
