//! Signals, redirections and resource limits.

use std::fs;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

use super::Shell;

impl Shell {
    /// A line for `sh`, in which `$0` is the binary.
    fn script(&self, line: &str) -> Command {
        let mut sh = Command::new("sh");
        sh.current_dir(self.0.path()).args(["-c", line, env!("CARGO_BIN_EXE_life")]);
        sh
    }

    fn files(&self) -> Vec<fs::DirEntry> {
        fs::read_dir(self.0.path()).unwrap().flatten().collect()
    }

    /// Starts a write that takes long, and returns once its draft has begun to fill. `signals` is an option of `env`.
    fn writing(&self, signals: &str) -> Child {
        let line = "\"$0\" render maze-seed --size 400 --frames 10000 -o long.gif";
        let child = self.script(&format!("exec env {signals} {line}")).spawn().unwrap();
        let deadline = Instant::now() + Duration::from_secs(120);
        while !self.files().iter().any(|file| file.metadata().is_ok_and(|file| file.len() > 0)) {
            assert!(Instant::now() < deadline, "no draft appeared");
            std::thread::sleep(Duration::from_millis(1));
        }
        child
    }

    fn signal(&self, child: &Child, signal: i32) {
        assert!(self.script(&format!("kill -{signal} {}", child.id())).status().unwrap().success());
    }
}

const HANG_UP: i32 = 1;
const INTERRUPT: i32 = 2;
const TERMINATE: i32 = 15;

#[test]
fn a_signal_ends_a_write_by_that_signal_and_leaves_no_draft() {
    let shell = Shell::new();
    for signal in [HANG_UP, INTERRUPT, TERMINATE] {
        let mut child = shell.writing("--default-signal");
        shell.signal(&child, signal);
        assert_eq!((child.wait().unwrap().signal(), shell.files().len()), (Some(signal), 0));
    }
}

#[test]
fn an_interrupt_ends_an_endless_script_and_keeps_its_work() {
    let shell = Shell::new();
    shell.write("a.lua", "golly().setcell(0, 0, 1); print(); io.stdout:flush(); while true do end");
    let line = "exec env --default-signal \"$0\" script a.lua -o out.rle";
    let mut child = shell.script(line).stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    shell.signal(&child, INTERRUPT);
    assert_eq!(child.wait().unwrap().signal(), Some(INTERRUPT));
    assert_eq!(shell.json("info out.rle")["population"], "1");
}

#[test]
fn a_signal_that_is_ignored_stays_so() {
    let shell = Shell::new();
    let mut child = shell.writing("--ignore-signal=HUP");
    shell.signal(&child, HANG_UP);
    shell.signal(&child, TERMINATE);
    assert_eq!(child.wait().unwrap().signal(), Some(TERMINATE));
}

#[test]
fn output_to_a_redirected_descriptor_appends() {
    let shell = Shell::new();
    for redirection in ["/dev/stdout >> log", "/dev/fd/3 3>> log"] {
        shell.write("log", "before\n");
        let line = format!("\"$0\" convert block --to txt {redirection}");
        assert!(shell.script(&line).output().unwrap().status.success());
        assert_eq!(shell.read("log"), "before\nOO\nOO\n");
    }
}

#[test]
fn a_file_is_still_written_when_the_series_loses_its_reader() {
    let shell = Shell::new();
    shell.script("\"$0\" run blinker -g 100001 --every 1 -o f.rle | head -1").output().unwrap();
    assert_eq!(shell.json("info f.rle")["generation"], "100001");
}

#[test]
fn a_limit_on_the_size_of_files_is_an_error_and_leaves_no_draft() {
    let shell = Shell::new();
    let output = shell.script("ulimit -f 1 && \"$0\" run gosper-glider-gun -g 1e5 -o f.rle").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot save f.rle: File too large"));
    assert_eq!((output.status.code(), shell.files().len()), (Some(1), 0));
}

#[test]
fn the_deepest_pattern_needs_no_large_main_stack() {
    let output = Shell::new().script("ulimit -s 256 && \"$0\" run gosper-glider-gun -g 2^990").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn a_small_job_maps_little_whatever_the_limit() {
    let shell = Shell::new();
    for engine in ["tiles", "hashlife"] {
        // The result is more than a pipe holds, so the program waits with its engine alive until that is read.
        let line =
            format!("exec \"$0\" run gosper-glider-gun -g 2^16 --engine {engine} --threads 1 --max-memory 9999 -o -");
        let mut child = shell.script(&format!("{line} --to life106")).stdout(Stdio::piped()).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmPeak:")?.strip_suffix("kB")).unwrap();
        assert!(peak.trim().parse::<u64>().unwrap() < 300 << 10, "{engine}: {peak} kB");
        assert!(child.wait_with_output().unwrap().status.success());
    }
}

#[test]
fn identify_and_a_long_range_stay_within_the_memory_limit() {
    let shell = Shell::new();
    let peak = |line: &str| {
        let child = shell.script(&format!("exec \"$0\" {line} --json > out")).spawn().unwrap();
        let usage = child.wait4().unwrap();
        assert!(usage.status.success());
        usage.rusage.maxrss >> 20
    };
    let idle = peak("identify block");
    assert!(peak("identify r-pentomino --rule B35/S234 --max-memory 64") <= idle + 64);
    assert!(shell.read("out").contains("\"obstacle\":\"out-of-memory\""));
    assert!(peak("run block --rule R500,C2,S,B4 -g 2 --max-memory 64 --threads 2") <= idle + 64);
}

/// The kernel is not asked to limit anything: in a mount namespace of its own, the program finds a cgroup of plain files.
#[test]
#[ignore = "needs the right to make a mount namespace"]
fn the_default_limit_follows_the_cgroup_of_the_process() {
    let shell = Shell::new();
    fs::create_dir_all(shell.0.path().join("groups/job")).unwrap();
    shell.write("groups/cgroup.controllers", "memory\n");
    shell.write("cgroup", "0::/job\n");
    shell.write("mountinfo", &format!("1 1 0:1 / {}/groups rw - cgroup2 cgroup2 rw\n", shell.0.path().display()));
    for (file, text) in [("max", "134217728"), ("current", "0"), ("stat", "anon 0")] {
        shell.write(format!("groups/job/memory.{file}"), text);
    }
    let inside = "mount --bind cgroup /proc/$$/cgroup && mount --bind mountinfo /proc/$$/mountinfo \
        && exec \"$0\" run maze-seed -g 1e6 --engine tiles";
    // Should the cgroup be overlooked, the other limit ends the run.
    let output = shell.script(&format!("ulimit -v 800000 && unshare -rm sh -c '{inside}' \"$0\"")).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(message.contains("memory limit of 64 MiB"), "{message}");
}

#[cfg(target_arch = "x86_64")]
#[test]
fn only_a_rule_other_than_life_maps_machine_code_and_the_switch_turns_that_off() {
    let shell = Shell::new();
    shell.text("random --size 900 --seed 1 -o soup.rle");
    // The output is larger than a pipe holds, so the process is still there after its first byte.
    let run = |rule: &str, switch: &str| {
        let mut life = super::life(shell.0.path());
        life.args(["run", "soup.rle", "-g", "9", "--rule", rule, "-o", "-"]).env("LIFE_NO_MACHINE_CODE", switch);
        let mut child = life.stdout(Stdio::piped()).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        let maps = fs::read_to_string(format!("/proc/{}/maps", child.id())).unwrap();
        let has_code = maps.lines().any(|line| line.contains(" r-xp ") && line.split_whitespace().count() == 5);
        (has_code, child.wait_with_output().unwrap().stdout)
    };
    let (compiled, interpreted) = (run("B2-a/S12", ""), run("B2-a/S12", "1"));
    assert_eq!((run("Life", "").0, compiled.0, interpreted.0), (false, is_x86_feature_detected!("avx2"), false));
    assert!(compiled.1 == interpreted.1);
}
