//! The user's own Python, in a process of its own. So it has the user's packages, and its crash ends only the script.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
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

/// The exit status of the `python.exe` with which Windows only advertises its store.
const NOT_INSTALLED: i32 = 9009;
const REMEDY: &str = "Install Python 3, or say which program to use";

/// Runs a Python script. Returns a message if Python has crashed. An exception is not returned here: `runner.py`
/// reports it through the command `continue`.
pub(super) fn run(session: &mut Session, path: &Path) -> Result<Option<String>> {
    let mut child = start(session, path)?;
    let (calls, replies) = child.stderr.take().zip(child.stdin.take()).context("Python has no pipes")?;
    let (child, stop) = (Mutex::new(child), session.cancel.clone());
    let kill = || _ = child.lock().unwrap_or_else(PoisonError::into_inner).kill();
    let served = with_forced_end(stop.clone(), kill, || serve(session, BufReader::new(calls), replies));
    let status = child.into_inner().unwrap_or_else(PoisonError::into_inner).wait()?;
    if stop.is_cancelled() {
        return Ok(None);
    }
    served?;
    // On Windows a crash gives a negative status, and elsewhere none.
    let code = status.code().filter(|&code| code >= 0);
    ensure!(code != Some(NOT_INSTALLED), "Python is not installed. {REMEDY}");
    session.exit_status = code.unwrap_or(0);
    Ok(code.is_none().then(|| format!("Python has crashed ({status})")))
}

fn start(session: &Session, path: &Path) -> Result<Child> {
    let spawn = |program: &Path| {
        let mut python = Command::new(program);
        // Started from a window, Python would open a console of its own.
        #[cfg(windows)]
        if !std::io::IsTerminal::is_terminal(&std::io::stdout()) {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut python, CREATE_NO_WINDOW);
        }
        python
            .args(["-c", include_str!("runner.py")])
            .arg(path)
            .arg(commands().map(|command| command.name).collect::<Vec<_>>().join(" "))
            .args(session.folders.packages("Python"))
            .current_dir(&session.folders.script)
            // On Windows a pipe would otherwise get a code page that lacks most letters.
            .env("PYTHONIOENCODING", "utf-8:backslashreplace")
            .stdin(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .with_context(|| format!("{} cannot be started. {REMEDY}", shown(program)))
    };
    match &session.python {
        Some(program) => spawn(program),
        // By default the installer from python.org puts only its launcher `py` on the PATH, and conda has no launcher.
        None if cfg!(windows) => spawn("py".as_ref()).or_else(|_| spawn("python".as_ref())),
        None => spawn("python3".as_ref()),
    }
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
