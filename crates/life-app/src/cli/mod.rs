//! The command line. Each subcommand has a file with its arguments and its work.

mod computing;
mod convert;
mod find;
mod help;
mod identify;
mod info;
mod input;
mod list;
mod manual;
mod output;
mod random;
mod render;
mod run;
mod script;
mod search;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use life_core::{Format, PictureError, STACK_BYTES, WriteError};
#[cfg(feature = "gui")]
use life_gui::open_window;

/// Explore Conway's Game of Life. Without a command, it opens the window.
#[derive(Parser)]
#[command(name = "life", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// What to open in the window: a file, - for standard input, a name from `life list`, an apgcode, or a link
    pattern: Option<PathBuf>,
    #[arg(help = help::input_format(), long, requires = "pattern")]
    format: Option<Format>,
}

#[derive(Subcommand)]
enum Command {
    /// Advance a pattern by a number of generations
    Run(run::Run),
    /// Show a pattern's name, comments, format, rule, size and population
    Info(info::Info),
    /// Write a pattern in another format
    Convert(convert::Convert),
    /// Make a random universe
    Random(random::Random),
    /// List the built-in patterns
    List(list::List),
    /// Say what a pattern is or becomes, with a census of its objects
    Identify(identify::Identify),
    /// Run random soups by the million, and count the objects that they leave
    Search(search::Search),
    /// Find still lifes, oscillators or spaceships by their period, speed and box
    Find(find::Find),
    /// Find a pattern that becomes this one
    Parent(find::Parent),
    /// Draw a pattern as a PNG picture or a looping GIF
    Render(render::Render),
    /// Run a Golly script in Lua or Python, without a window
    Script(script::Script),
    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
    /// Print the manual page, for packagers
    #[command(hide = true)]
    Manual,
}

/// A mistake in the arguments that only shows once they are put together.
#[derive(Debug)]
struct Usage(String);

impl std::fmt::Display for Usage {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

pub fn main() -> ExitCode {
    match execute() {
        Ok(()) => ExitCode::SUCCESS,
        Err(ref error) if let Some(script::ExitStatus(status)) = error.downcast_ref() => ExitCode::from(*status),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            tell("error", format_args!("{error:#}"));
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
    }
}

fn execute() -> Result<()> {
    // The main thread's stack is the system's choice, and may be too small for the deepest patterns.
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| match parse_arguments() {
        Arguments { command: Some(command), .. } => command.execute().map(|()| None),
        Arguments { pattern, format, .. } => Ok(Some((pattern, format))),
    })?;
    let for_window = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    // Only the main thread may open a window.
    for_window.map_or(Ok(()), |(pattern, format)| {
        crate::signals::remove_drafts_first();
        open_window(pattern, format)
    })
}

fn parse_arguments() -> Arguments {
    let arguments = Arguments::try_parse();
    // The `life.exe` of the Windows zip starts with no console. A command prints to the console that it was typed in.
    #[cfg(windows)]
    if !matches!(arguments, Ok(Arguments { command: None, .. })) {
        winsafe::AttachConsole(winsafe::PidParent::Parent).ok();
    }
    arguments.unwrap_or_else(|error| error.exit())
}

impl Command {
    fn execute(self) -> Result<()> {
        match self {
            Self::Run(run) => run.execute(),
            Self::Info(info) => info.execute(),
            Self::Convert(convert) => convert.execute(),
            Self::Random(random) => random.execute(),
            Self::List(list) => list.execute(),
            Self::Identify(identify) => identify.execute(),
            Self::Search(search) => search.execute(),
            Self::Find(find) => find.execute(),
            Self::Parent(parent) => parent.execute(),
            Self::Render(render) => render.execute(),
            Self::Script(script) => script.execute(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Arguments::command(), "life", &mut script);
                Ok(io::stdout().write_all(&script)?)
            }
            Self::Manual => manual::write(Arguments::command(), &mut io::stdout().lock()),
        }
    }
}

#[cfg(not(feature = "gui"))]
fn open_window(_pattern: Option<PathBuf>, _format: Option<Format>) -> Result<()> {
    anyhow::bail!("this build has no window; `life --help` lists the commands")
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let io_error = match (error.downcast_ref(), error.downcast_ref()) {
        (Some(WriteError::Io(error)), _) | (_, Some(PictureError::Io(error))) => Some(error),
        _ => error.downcast_ref::<io::Error>(),
    };
    io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Prints a line to standard error. A failure is ignored, because there is nowhere left to report it.
fn tell(kind: &str, message: impl std::fmt::Display) {
    writeln!(io::stderr(), "{kind}: {message}").ok();
}

fn print(text: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}
