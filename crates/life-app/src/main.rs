//! `life`: an explorer for Conway's Game of Life, as a window and as a command line.

mod as_text;
mod cli;
#[cfg(feature = "gui")]
mod explorer;
mod files;
#[cfg(feature = "gui")]
mod gui;
mod machine;
mod recipe;
mod saving;
mod signals;
mod verdict;
mod words;

fn main() -> std::process::ExitCode {
    cli::main()
}
