//! Running a script file.

mod lua;
mod lua_raw;
mod python;
mod watch;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use life_host::files::is_script;
use life_host::words::shown;

use crate::session::{ABORTED, Session};

/// Runs a Lua or Python script to its end. A script that exits or is stopped has not failed.
///
/// As in Golly, relative paths start at the script's folder. For Lua that is the working directory of the whole process.
pub fn run(session: &mut Session, path: &Path) -> Result<()> {
    ensure!(path.is_file(), "{}: there is no such file", shown(path));
    ensure!(is_script(path), "{}: the name of a script ends in .lua or .py", shown(path));
    let path = std::path::absolute(path)?;
    let outer_folder = std::mem::replace(&mut session.folders.script, path.parent().context("no folder")?.into());
    session.run_script = run;
    let is_lua = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua"));
    let raised = if is_lua { lua::run(session, &path) } else { python::run(session, &path) };
    session.folders.script = outer_folder;

    let caught = Some(std::mem::take(&mut session.caught_error)).filter(|error| !error.is_empty());
    let Some(error) = raised?.or(caught).filter(|error| !error.contains(ABORTED)) else { return Ok(()) };
    if ["module 'gplus", "module 'oplus", "No module named 'glife"].iter().any(|missing| error.contains(missing)) {
        let place =
            session.folders.own_packages().map(|folder| format!("into {}, or ", shown(&folder))).unwrap_or_default();
        let cause = error.lines().take_while(|line| !line.starts_with("\tno ")).collect::<Vec<_>>().join("\n");
        bail!(
            "{cause}\nThat package comes with Golly. Copy it {place}beside the script, or set GOLLY_DIR to Golly's folder"
        );
    }
    bail!("{}", error.trim_end())
}
