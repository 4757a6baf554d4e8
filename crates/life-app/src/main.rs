//! `life`: an explorer for Conway's Game of Life, as a window and as a command line.

mod cli;
mod files;
mod machine;
mod recipe;
mod verdict;
mod words;

fn main() -> std::process::ExitCode {
    cli::main()
}
