//! Universes, files and folders.

use std::path::{MAIN_SEPARATOR, Path};

use anyhow::{Result, bail};
use life_core::{Document, Format, Pattern, Point, Scale};
use life_host::files::{self, file_name};
use life_host::{rules, saving};

use super::running::set_rule;
use super::view::fit;
use crate::cell_list::CellList;
use crate::session::{Session, command_table};
use crate::value::Value;

command_table! {
    "new" => |session, arguments| {
        let name = Some(arguments.text(0)?).filter(|name| !name.is_empty()).unwrap_or_else(|| session.layer().name.clone());
        session.open(Document::new(Pattern::empty(), session.rule().clone()), name)?;
        session.look_at(&Point::default(), Scale::pixels(32));
    },
    "open" => |session, arguments| open(session, &session.folders.script.join(arguments.text(0)?))?,
    "save" => |session, arguments| {
        let format = arguments.text(1)?.to_lowercase();
        let document = session.contents().document();
        save(&document, &session.folders.script.join(arguments.text(0)?), &format)?
    },
    "load" => |session, arguments| {
        let document = read(session, &session.folders.script.join(arguments.text(0)?))?;
        CellList::of(&document.pattern.placed_at(&Point::default()), &document.rule)?
    },
    "store" => |session, arguments| {
        let cells = CellList::from_flat(arguments.numbers(0)?).pattern(session.rule())?;
        let mut document = Document::new(cells, session.rule().clone());
        document.generation = session.contents().generation().clone();
        save(&document, &session.folders.script.join(arguments.text(1)?), "rle")?
    },
    "getpath" => |session, _| session.shared().path.to_string_lossy().into_owned(),
    "getinfo" => |session, _| {
        let Document { name, author, comments, .. } = &session.contents().present;
        let tagged = |tag: char, text: &str| format!("#{tag} {text}\n");
        let credit = [('N', name), ('O', author)].into_iter().filter_map(|(tag, text)| Some(tagged(tag, text.as_ref()?)));
        credit.chain(comments.lines().map(|line| tagged('C', line))).collect::<String>()
    },
    "getdir" => |session, arguments| session.folders.get(&arguments.text(0)?)?,
    "setdir" => |session, arguments| session.folders.set(&arguments.text(0)?, &arguments.text(1)?)?,
    "appdir" => |session, _| session.folders.get("app")?,
    "datadir" => |session, _| session.folders.get("data")?,
    "getfiles" => |session, arguments| list(&session.folders.script.join(arguments.text(0)?)),
    // The Python module builds `getpattern` and `setpattern` on `_export` and `_import`.
    "_export" => |session, _| String::from_utf8(rules::self_contained(&session.contents().document(), Format::Macrocell)?)?,
    "_import" => |session, arguments| {
        let document: Document = arguments.text(0)?.parse()?;
        let name = document.name.clone().unwrap_or("untitled".into());
        session.open(document, name)?
    },
}

fn read(session: &mut Session, path: &Path) -> Result<Document> {
    let loaded = files::read(path, None, &session.folders.rules()?, &session.cancel)?;
    loaded.warnings.iter().for_each(|warning| session.frontend.show(&format!("{}: {warning}", file_name(path)), true));
    Ok(loaded.document.with_marks_as_states())
}

/// Opens a file by its kind: loads a pattern, runs a script, or installs a rule file and switches to it. For an HTML
/// page it only shows the path.
fn open(session: &mut Session, path: &Path) -> Result<()> {
    if files::is_script(path) {
        return (session.run_script)(session, path);
    }
    if rules::is_rule_file(path) {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let rule = session.folders.rules()?.install(&name, &rules::read(path)?)?;
        return set_rule(session, rule);
    }
    if path.extension().is_some_and(|extension| extension == "html" || extension == "htm") {
        session.frontend.show(&format!("Open {} in a browser", path.display()), false);
        return Ok(());
    }
    let document = read(session, path)?;
    let bounds = document.pattern.bounds().cloned();
    session.open(document, file_name(path))?;
    session.set_file(path);
    fit(session, bounds);
    Ok(())
}

fn save(document: &Document, path: &Path, format_name: &str) -> Result<()> {
    let format = match format_name.trim_end_matches(".gz") {
        "rle" => Format::Rle,
        "mc" => Format::Macrocell,
        _ => bail!("the format must be rle, rle.gz, mc or mc.gz"),
    };
    // The format says whether to gzip, whatever the file's name.
    let write = |file: &mut std::fs::File| {
        files::write_document(document, Path::new(&format!("a.{format_name}")), format, file)
    };
    saving::save(path, write).map(drop)
}

/// The names in a folder: first the files, and then the folders with a separator after each. `Nothing` if there is no
/// such folder.
fn list(folder: &Path) -> Value {
    let Ok(entries) = std::fs::read_dir(folder) else { return Value::Nothing };
    let mut names: Vec<_> = entries.flatten().map(|entry| (entry.path().is_dir(), entry.file_name())).collect();
    names.sort();
    let ending = |is_folder: bool| String::from_iter(is_folder.then_some(MAIN_SEPARATOR));
    Value::Texts(
        names.into_iter().map(|(is_folder, name)| format!("{}{}", name.display(), ending(is_folder))).collect(),
    )
}
