//! Running each program once. A time is in seconds, and `None` if the program is missing or is not run for that row.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::rows::{Row, Source};

pub const LIFE: &str = env!("CARGO_BIN_EXE_life");

/// Runs a process, and returns the seconds that it took and its standard output. `None` if it fails.
fn run(command: &mut Command) -> Option<(f64, String)> {
    let began = Instant::now();
    let output = command.stderr(Stdio::null()).output().ok().filter(|output| output.status.success())?;
    Some((began.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stdout).into()))
}

fn generations(power: u32) -> String {
    (1u64 << power).to_string()
}

pub fn life(file: &Path, power: u32, rules: &Path, options: &[&str]) -> Option<f64> {
    let mut command = Command::new(LIFE);
    command.arg("run").arg(file).args(["-g", &generations(power)]).arg("--rules").arg(rules);
    Some(run(command.args(options))?.0)
}

pub struct Golly {
    pub program: PathBuf,
    /// Golly's folder of rule files. The path must end with a slash.
    pub rules: PathBuf,
}

impl Golly {
    /// A command that runs `bgolly` and kills it after `seconds`.
    fn command(&self, algorithm: &str, seconds: f64) -> Command {
        let mut command = Command::new("timeout");
        command.arg(seconds.to_string()).arg(&self.program).arg("-s").arg(&self.rules);
        command.args(["-a", algorithm, "-M", "4000"]);
        command
    }

    pub fn time(&self, file: &Path, algorithm: &str, power: u32) -> Option<f64> {
        let count = generations(power);
        Some(run(self.command(algorithm, 120.0).args(["-m", &count, "-i", &count]).arg(file))?.0)
    }

    /// The algorithm that gets furthest in 0.4 s, and the power of two that it gets to. `None` if none runs the file from
    /// generation 0.
    pub fn best_reach(&self, file: &Path) -> Option<(&'static str, u32)> {
        const FOR_EACH_FAMILY: [&[&str]; 6] = [
            &["QuickLife", "HashLife"],
            &["Generations"],
            &["Larger than Life"],
            &["JvN"],
            &["Super"],
            &["RuleLoader"],
        ];
        FOR_EACH_FAMILY.iter().find_map(|algorithms| {
            let reaches = algorithms.iter().filter_map(|&algorithm| Some((algorithm, self.reach(file, algorithm)?)));
            let best = reaches.max_by(|(_, a), (_, b)| a.power.cmp(&b.power).then(b.seconds.total_cmp(&a.seconds)));
            best.map(|(algorithm, reach)| (algorithm, reach.power))
        })
    }

    fn reach(&self, file: &Path, algorithm: &str) -> Option<Reach> {
        const FURTHEST: u32 = 40;
        let doubling_for = |seconds: f64| {
            let output =
                self.command(algorithm, seconds).args(["-2", "-b", "-m", &generations(FURTHEST)]).arg(file).output();
            let printed = String::from_utf8_lossy(&output.ok()?.stdout).replace(',', "");
            let time_and_generation = |line: &str| {
                let (seconds, generation) = line.split_once(' ')?;
                Some((seconds.parse::<f64>().ok()?, generation.parse::<u64>().ok()?))
            };
            match printed.lines().filter_map(time_and_generation).collect::<Vec<_>>()[..] {
                [(_, 0), _, _, _, .., (seconds, generation)] => {
                    Some(Reach { power: generation.checked_ilog2()?, seconds })
                }
                _ => None,
            }
        };
        // Some files take longer than 0.4 s to read, so try again with more time.
        doubling_for(0.4).or_else(|| doubling_for(5.0))
    }
}

/// Golly reached generation 2^`power` after `seconds`.
struct Reach {
    power: u32,
    seconds: f64,
}

/// Times lifelib's HashLife, the only engine that its Python package offers. Loading the file is not counted.
pub fn lifelib(row: &Row, file: &Path) -> Option<f64> {
    const SCRIPT: &str = "import sys, time, lifelib
pattern = lifelib.load_rules('b3s23').lifetree(n_layers=1, memory=4000).load(sys.argv[1])
began = time.perf_counter()
pattern[int(sys.argv[2])]
print(time.perf_counter() - began)";
    (row.algorithm == "HashLife").then_some(())?;
    let (_, printed) = run(Command::new("python3").args(["-c", SCRIPT]).arg(file).arg(generations(row.power)))?;
    printed.lines().last()?.parse().ok()
}

/// The time of the faster of gol_engines' HashLife and StreamLife, without loading the file. It is the time that the
/// program prints, which is rounded to a tenth of a second.
pub fn gol_engines(row: &Row, file: &Path) -> Option<f64> {
    (row.algorithm == "HashLife" && !matches!(row.source, Source::Fleet(_))).then_some(())?;
    let workers = std::thread::available_parallelism().ok()?.to_string();
    let time = |engine: &str| {
        // gol_engines sometimes never finishes, so it runs with a timeout.
        let mut command = Command::new("timeout");
        command.args(["30", "gol_engines_cli", "update"]).arg(file).arg("-o").arg(file.with_file_name("out.mc"));
        let (_, printed) = run(command.args(["-m", "2", "-w", &workers, "-g", &row.power.to_string(), "-e", engine]))?;
        printed.rsplit_once("generations in ")?.1.split(' ').next()?.parse::<f64>().ok()
    };
    ["hashlife", "streamlife"].into_iter().filter_map(time).reduce(f64::min)
}
