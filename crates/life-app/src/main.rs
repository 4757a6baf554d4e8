//! `life`: an explorer for Conway's Game of Life, as a window and as a command line.

mod cli;
mod signals;

fn main() -> std::process::ExitCode {
    cli::main()
}
