//! `life script`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use life_core::{Cancel, Format};
use life_host::rules::data_folder;
use life_host::sources::Source;
use life_script::{Console, Folders, Session};

use super::computing::Computing;
use super::output::Output;
use super::{Usage, tell};
use crate::signals;

#[derive(Args)]
pub struct Script {
    /// A script whose name ends in .lua or .py
    file: PathBuf,
    /// The pattern that the script starts with: a file, a name from `life list`, an apgcode, or a link
    #[arg(long, value_name = "PATTERN")]
    open: Option<PathBuf>,
    /// The answer to the script's next question; it may be repeated. Further questions take their defaults
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Vec<String>,
    /// Write the current layer at the end to this file, or with - to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[arg(help = super::help::output_format(), long, value_name = "FORMAT", requires = "output")]
    to: Option<Format>,
    /// Stop the script after so many seconds
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,
    /// The program that runs a Python script [default: python3; on Windows py, or else python]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
    /// Golly's folder, or another that holds the packages gplus or glife; it may be repeated
    #[arg(long, value_name = "DIR")]
    packages: Vec<PathBuf>,
    #[command(flatten)]
    computing: Computing,
}

/// The status other than 0 that a script has passed to `os.exit` or `sys.exit`.
#[derive(Debug)]
pub struct ExitStatus(pub u8);

impl std::fmt::Display for ExitStatus {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "the script has ended with status {}", self.0)
    }
}

impl Script {
    pub fn execute(self) -> Result<()> {
        let output = self.output.as_deref().map(|path| Output::new(path, self.to)).transpose()?;
        let time = self.time_limit.map_or(Ok(Duration::MAX), Duration::try_from_secs_f64);
        let time = time.map_err(|_| Usage("--time-limit takes a number of seconds".into()))?;
        let mut folders = Folders::new(data_folder(), self.packages);
        let source = self.open.map(|name| Source::named(&name, None));
        let opened = source
            .as_ref()
            .map(|source| source.read(&folders.rules()?, &Cancel::new()))
            .transpose()?
            .unwrap_or_default();
        opened.warnings.iter().for_each(|warning| tell("warning", warning));

        let mut session =
            Session::of(opened.document, Box::new(Console::default()), folders, self.computing.settings());
        if let Some(Source::File(path, _)) = source {
            session.set_file(&std::path::absolute(path)?);
        }
        session.answers = self.answer.into();
        // A bare name is looked for on the PATH. Any other path is made absolute, because Python starts in the script's
        // folder.
        session.python = self
            .python
            .map(|path| if path.components().count() > 1 { std::path::absolute(path) } else { Ok(path) })
            .transpose()?;
        signals::stop_first(&session.cancel);
        let limit = Cancel::new().or_after(time);
        session.cancel = session.cancel.or_after(time);
        life_script::run(&mut session, &self.file)?;
        let is_out_of_time = limit.is_cancelled();

        // What a script has done before it was stopped is written too.
        output.map(|output| output.write(&session.contents().document())).transpose()?;
        let status = session.exit_status;
        drop(session);
        signals::end_if_stopped();
        ensure!(!is_out_of_time, "the script was stopped at its time limit");
        ensure!(status == 0, ExitStatus(status as u8));
        Ok(())
    }
}
