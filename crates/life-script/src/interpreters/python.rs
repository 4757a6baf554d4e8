//! The user's own Python, in a process of its own. So it has the user's packages, and its crash ends only the script.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use life_core::Cancel;
use life_host::words::shown;

use super::watch::with_forced_end;
use crate::commands::commands;
use crate::session::{ABORTED, CLEAN_UP_TIME, Session};
use crate::value::Value;

/// The byte that marks the start of a command call on Python's standard error. Everything else there is the script's
/// own output.
const CALL: u8 = 1;

/// Runs a Python script. Returns a message if Python has crashed. An exception is not returned here: `runner.py`
/// reports it through the command `continue`.
pub(super) fn run(session: &mut Session, path: &Path) -> Result<Option<String>> {
    let program = session.python.clone().unwrap_or_else(|| if cfg!(windows) { "python" } else { "python3" }.into());
    let mut child = Command::new(&program)
        .args(["-c", include_str!("runner.py")])
        .arg(path)
        .arg(commands().map(|command| command.name).collect::<Vec<_>>().join(" "))
        .args(session.folders.packages("Python"))
        .current_dir(&session.folders.script)
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .with_context(|| {
            format!("{} cannot be started. Install Python 3, or say which program to use", shown(&program))
        })?;
    let (calls, replies) = child.stderr.take().zip(child.stdin.take()).context("Python has no pipes")?;
    let (child, stop) = (Mutex::new(child), session.cancel.clone());
    let kill = || _ = child.lock().unwrap_or_else(PoisonError::into_inner).kill();
    let served = with_forced_end(stop.clone(), kill, || serve(session, BufReader::new(calls), replies));
    let status = child.into_inner().unwrap_or_else(PoisonError::into_inner).wait()?;
    if stop.is_cancelled() {
        return Ok(None);
    }
    served?;
    session.exit_status = status.code().unwrap_or(0);
    Ok(status.code().is_none().then(|| format!("Python has crashed ({status})")))
}

fn serve(session: &mut Session, calls: impl BufRead, mut replies: impl Write) -> Result<()> {
    for line in calls.split(b'\n') {
        let line = line?;
        let (output, call) = line.split_at(line.iter().rposition(|&byte| byte == CALL).unwrap_or(line.len()));
        if !output.is_empty() {
            session.frontend.show(&String::from_utf8_lossy(output), false);
        }
        let Some(call) = call.get(1..) else { continue };
        // An empty error message tells the Python side to stop the script.
        let (result, error) = match answer(session, call) {
            Ok(result) => (result.for_python(), None),
            Err(error) => (Value::Nothing, Some(error.to_string().replace(ABORTED, ""))),
        };
        // As in Golly, commands work again after a stop, so that the script's `finally` blocks can run until the
        // process is killed.
        if error.as_deref() == Some("") && session.cancel.is_cancelled() {
            session.cancel = Cancel::new().or_after(CLEAN_UP_TIME);
        }
        replies
            .write_all(format!("{}\n", serde_json::to_string(&(result, error, session.gathered.limits))?).as_bytes())?;
    }
    Ok(())
}

fn answer(session: &mut Session, call: &[u8]) -> Result<Value> {
    let (name, arguments, gathered): (&str, Vec<Value>, Vec<[i64; 3]>) =
        serde_json::from_slice(call).context("an argument is no number, string or list of whole numbers")?;
    ensure!(gathered.into_iter().all(|cell| session.gather(cell)), "a gathered cell is outside its limits");
    session.call(commands().find(|command| command.name == name).context("there is no such command")?, &arguments)
}
