//! Messages, questions, and the end of a script.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use life_core::Cancel;

use crate::folders::with_separator;
use crate::frontend::{Question, QuestionKind};
use crate::session::{ABORTED, CLEAN_UP_TIME, Session, command_table};
use crate::value::Arguments;

command_table! {
    "show" => |session, arguments| session.frontend.show(&arguments.text(0)?, false),
    "error" => |session, arguments| session.frontend.show(&arguments.text(0)?, true),
    "help" => |session, arguments| session.frontend.show(&format!("Open {} in a browser", arguments.text(0)?), false),
    "note" => |session, arguments| note(session, "Note", arguments)?,
    "warn" => |session, arguments| note(session, "Warning", arguments)?,
    "getstring" => |session, arguments| {
        let (text, default, title) = (arguments.text(0)?, arguments.text_or(1, "")?, arguments.text_or(2, "")?);
        ask(session, Question { title, text, kind: QuestionKind::Text, default }).context(ABORTED)?
    },
    "query" => |session, arguments| {
        let labels = [arguments.text_or(2, "Yes")?, arguments.text_or(3, "No")?, arguments.text_or(4, "Cancel")?];
        choose(session, arguments, labels.into_iter().filter(|label| !label.is_empty()).collect())?
    },
    "savechanges" => |session, arguments| choose(session, arguments, ["Yes", "No", "Cancel"].map(String::from).into())?.to_lowercase(),
    "opendialog" => |session, arguments| match &*arguments.text_or(1, "")? {
        "dir" => Some(choose_file(session, arguments, QuestionKind::Folder)?).filter(|path| !path.is_empty()).map(|path| with_separator(Path::new(&path))).unwrap_or_default(),
        _ => choose_file(session, arguments, QuestionKind::FileToOpen)?,
    },
    "savedialog" => |session, arguments| choose_file(session, arguments, QuestionKind::FileToSave)?,

    "exit" => |session, arguments| {
        let message = arguments.text_or(0, "")?;
        if !message.is_empty() {
            session.frontend.show(&message, true);
        }
        None::<()>.context(ABORTED)?
    },
    "continue" => |session, arguments| {
        session.caught_error = arguments.text_or(0, "")?;
        if session.cancel.is_cancelled() {
            session.cancel = Cancel::new().or_after(CLEAN_UP_TIME);
        }
    },
    // In Golly, `check` turns the polling for keys at every command on or off. Here it does nothing, because the window
    // has a thread of its own.
    "check" => |_, arguments| _ = arguments.flag_or(0, true)?,
    "sleep" => |session, arguments| sleep(session, Duration::from_millis(arguments.whole(0)?.max(0).unsigned_abs()))?,
    "millisecs" => |session, _| 1000.0 * session.began.elapsed().as_secs_f64(),
    "os" => |_, _| if cfg!(windows) { "Windows" } else if cfg!(target_os = "macos") { "Mac" } else { "Linux" },

    "overlay" => |_, _| left_out("the overlay")?,
    "ovtable" => |_, _| left_out("the overlay")?,
    "sound" => |_, _| left_out("sound")?,
    "geturl" => |_, _| left_out("downloading")?,
}

fn left_out(what: &str) -> Result<()> {
    Err(anyhow!("{what} is not supported"))
}

/// Shows the present cells, and then takes the next prepared answer or asks the user. `None` if the user has cancelled.
fn ask(session: &mut Session, question: Question) -> Option<String> {
    session.update();
    session.answers.pop_front().or_else(|| session.frontend.ask(question))
}

/// Shows a message with an OK button, without using up a prepared answer. Cancelling it stops the script, if the script
/// allows that.
fn note(session: &mut Session, title: &str, arguments: Arguments<'_>) -> Result<()> {
    let can_stop = arguments.flag_or(1, true)?;
    let labels = ["OK", "Stop the script"].into_iter().take(1 + usize::from(can_stop)).map(String::from);
    let question = Question {
        title: title.into(),
        text: arguments.text(0)?,
        kind: QuestionKind::Buttons(labels.collect()),
        default: "OK".into(),
    };
    session.update();
    let answer = session.frontend.ask(question);
    ensure!(!can_stop || answer.as_deref() == Some("OK"), ABORTED);
    Ok(())
}

/// Asks with a button for each label, and returns the chosen label. The first is the default, and closing the dialog
/// chooses the last.
fn choose(session: &mut Session, arguments: Arguments<'_>, labels: Vec<String>) -> Result<String> {
    let (default, last) = (labels.first().cloned().unwrap_or_default(), labels.last().cloned().unwrap_or_default());
    Ok(ask(
        session,
        Question { title: arguments.text(0)?, text: arguments.text(1)?, kind: QuestionKind::Buttons(labels), default },
    )
    .unwrap_or(last))
}

/// Asks for a file or folder, and returns its path, or an empty string if the user has cancelled.
fn choose_file(session: &mut Session, arguments: Arguments<'_>, kind: fn(PathBuf) -> QuestionKind) -> Result<String> {
    let (folder, name) = (session.folders.script.join(arguments.text_or(2, "")?), arguments.text_or(3, "")?);
    let default = if name.is_empty() { name } else { folder.join(name).to_string_lossy().into() };
    let question =
        Question { title: arguments.text_or(0, "Choose a file")?, text: String::new(), kind: kind(folder), default };
    Ok(ask(session, question).unwrap_or_default())
}

fn sleep(session: &Session, time: Duration) -> Result<()> {
    let end = session.cancel.or_after(time);
    while !end.is_cancelled() {
        std::thread::sleep(time.min(Duration::from_millis(1)));
    }
    ensure!(!session.cancel.is_cancelled(), ABORTED);
    Ok(())
}
