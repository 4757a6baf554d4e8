//! Running each program once. A time is in seconds, and `None` if the program is missing or sits the row out.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::GOLLY;
use crate::rows::{Row, Source};

pub const LIFE: &str = env!("CARGO_BIN_EXE_life");

/// How long a whole process takes, and what it prints.
fn run(command: &mut Command) -> Option<(f64, String)> {
    let began = Instant::now();
    let output = command.stderr(Stdio::null()).output().ok().filter(|output| output.status.success())?;
    Some((began.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stdout).into()))
}

fn generations(row: &Row) -> String {
    (1u64 << row.power).to_string()
}

pub fn life(row: &Row, file: &Path, options: &[&str]) -> Option<f64> {
    Some(run(Command::new(LIFE).arg("run").arg(file).args(["-g", &generations(row)]).args(options))?.0)
}

pub fn golly(row: &Row, file: &Path) -> Option<f64> {
    let (count, rules) = (generations(row), format!("{GOLLY}/Rules/"));
    let options = ["-s", &rules, "-a", row.algorithm, "-M", "4000", "-m", &count, "-i", &count];
    Some(run(Command::new("bgolly").args(options).arg(file))?.0)
}

/// The evolution alone. Python offers only lifelib's HashLife.
pub fn lifelib(row: &Row, file: &Path) -> Option<f64> {
    const SCRIPT: &str = "import sys, time, lifelib
pattern = lifelib.load_rules('b3s23').lifetree(n_layers=1, memory=4000).load(sys.argv[1])
began = time.perf_counter()
pattern[int(sys.argv[2])]
print(time.perf_counter() - began)";
    (row.algorithm == "HashLife").then_some(())?;
    let (_, printed) = run(Command::new("python3").args(["-c", SCRIPT]).arg(file).arg(generations(row)))?;
    printed.lines().last()?.parse().ok()
}

/// The evolution alone, on the faster of its HashLife and its StreamLife, and as it prints it: to a tenth of a second.
pub fn gol_engines(row: &Row, file: &Path) -> Option<f64> {
    (row.algorithm == "HashLife" && !matches!(row.source, Source::Fleet(_))).then_some(())?;
    let workers = std::thread::available_parallelism().ok()?.to_string();
    let time = |engine: &str| {
        // It has been seen to spin for ever.
        let mut command = Command::new("timeout");
        command.args(["30", "gol_engines_cli", "update"]).arg(file).arg("-o").arg(file.with_file_name("out.mc"));
        let (_, printed) = run(command.args(["-m", "2", "-w", &workers, "-g", &row.power.to_string(), "-e", engine]))?;
        printed.rsplit_once("generations in ")?.1.split(' ').next()?.parse::<f64>().ok()
    };
    ["hashlife", "streamlife"].into_iter().filter_map(time).reduce(f64::min)
}
