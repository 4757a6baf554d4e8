//! The `life` binary, as a shell would use it.

mod find;
mod json;
mod marks;
mod rules;
mod scripts;
mod search;
#[cfg(target_os = "linux")]
mod unix;
#[cfg(windows)]
mod windows;

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

/// The environment variable `LIFE` may name the program of a package, to test that instead.
fn life(folder: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("LIFE").unwrap_or(env!("CARGO_BIN_EXE_life").into()));
    command.current_dir(folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command
}

struct Shell(tempfile::TempDir);

impl Shell {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn run(&self, line: &str) -> Output {
        life(self.0.path()).args(line.split_whitespace()).output().unwrap()
    }

    fn text(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    fn fails(&self, line: &str, status: i32, cause: &str) {
        let output = self.run(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && message.contains("error:") && message.contains(cause),
            "{line}: {message}"
        );
    }

    fn write(&self, name: impl AsRef<Path>, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn run_and_info_print_their_json() {
    let shell = Shell::new();
    assert_eq!(shell.json("run acorn -g 5206")["population"], "633");
    assert_eq!(shell.json("run r-pentomino -g 1103 --engine hashlife --threads 3 --max-memory 8")["population"], "116");
    assert_eq!(shell.json("run diehard -g 1e3")["bounds"], Value::Null);
    shell.write("a.rle", "#N A\n#CXRLE Pos=-4,0 Gen=100\nx = 3, y = 1, rule = 23/36\n3o!");
    shell.text("run a.rle -g 2 -o b.mc.gz");
    assert_eq!([&shell.json("info b.mc.gz")["generation"], &shell.json("info b.mc.gz")["name"]], ["102", "A"]);
}

#[test]
fn identify_prints_its_json() {
    let shell = Shell::new();
    let found = shell.json("identify r-pentomino");
    let keys = ["kind", "settles_at", "population", "period", "dx", "dy"];
    assert_eq!(Value::from_iter(keys.map(|key| found[key].clone())), json!(["mixed", "1103", "116", 2, 0, 0]));
    assert_eq!(
        found["objects"][0],
        json!({"name": "block", "apgcode": "xs4_33", "count": 8, "kind": "still", "period": 1})
    );
    let unknown = shell.json("identify acorn --limit 100");
    assert!(unknown["kind"] == "unknown" && unknown["settles_at"].is_null() && unknown["reason"].is_string());
    assert!(shell.text("identify lwss").starts_with("Spaceship, c/2 orthogonal"));
}

#[test]
fn every_listed_pattern_runs_by_name() {
    let shell = Shell::new();
    let list = shell.json("list");
    assert!(list.as_array().unwrap().len() >= 80 && shell.text("list cordership").lines().count() == 1);
    for entry in list.as_array().unwrap() {
        assert_eq!(shell.json(&format!("run {} -g 10", entry["name"].as_str().unwrap()))["generation"], "10");
    }
}

#[test]
fn random_render_and_completions_write_their_files() {
    let shell = Shell::new();
    let soup = "random --size 20x10 --density 30 --seed 5 --symmetry D4 --rule HighLife -o -";
    assert!(shell.text(soup) == shell.text(soup) && shell.text(soup).contains("rule = B36/S23"));
    shell.text("render glider --cell 10 -o glider.png");
    assert!(fs::read(shell.0.path().join("glider.png")).unwrap().starts_with(b"\x89PNG"));
    assert!(shell.run("render pulsar --frames 2 --theme age -o -").stdout.starts_with(b"GIF89a"));
    shell.write("story.rle", "#C [[ ZOOM 8 T 30 X 20 ]]\nx = 3, y = 3\nbo$2bo$3o!");
    assert!(shell.run("render story.rle --waypoints --size 64x48 -o -").stdout.starts_with(b"GIF89a\x40\0\x30\0"));
    shell.fails("render glider --waypoints -o glider.gif", 1, "no waypoints");
    assert!(shell.text("completions bash").contains("identify") && shell.text("manual").contains("LIFE RENDER"));
}

#[test]
fn standard_input_is_read_and_warnings_name_the_remedy() {
    let shell = Shell::new();
    let piped = |arguments: &[&str]| {
        let mut child = life(shell.0.path())
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(b".O\nO.\n").unwrap();
        let output = child.wait_with_output().unwrap();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    let [cells, warning] = piped(&["convert", "-", "-", "--to", "txt"]);
    assert!(
        cells == " O\nO\n" && warning.starts_with("warning: standard input: dots") && warning.contains("--format txt")
    );
    assert_eq!(piped(&["convert", "-", "-", "--to", "txt", "--format", "txt"]), ["OO\nOO\n", ""]);
}

#[test]
fn failures_and_wrong_usage_say_why() {
    let shell = Shell::new();
    shell.write("bad.rle", "x = 1, y = 1\n\n?!");
    shell.fails("info bad.rle", 1, "bad.rle: line 3");
    shell.fails("info missing.rle", 1, "missing.rle: there is no such file");
    shell.fails("info .", 1, "folder");
    shell.fails("convert glider nowhere/out.rle", 1, "no such folder");
    // Neither would end in any time if the work came first.
    shell.fails("run maze-seed -g 2^60 --rule B2/S:T999 -o nowhere/out.rle", 1, "no such folder");
    shell.fails("render maze-seed -g 2^60 --rule B2/S:T999 -o nowhere/out.png", 1, "no such folder");
    shell.fails("run acorn -g 2^1000000000", 2, "too large");
    shell.fails("run acorn -g 1 --rule WireWorlds", 2, "WireWorlds");
    shell.fails("run acorn -g 1 -o out.doc", 2, "--to");
    shell.fails("random --density 101 -o -", 2, "density");
    shell.fails("run maze-seed -g 1e6 --max-memory 1 -o kept.rle", 1, "memory limit of 1 MiB");
    assert_ne!(shell.json("info kept.rle")["generation"], "0");
    if cfg!(target_os = "linux") {
        shell.fails("", 1, "life --help");
        shell.fails("convert glider /dev/full --to rle", 1, "No space left");
    }
}

#[test]
fn a_failed_save_leaves_the_old_file_and_the_input_may_be_the_output() {
    let shell = Shell::new();
    shell.write("apart.rle", "o1000000000bo!");
    shell.write("old.txt", "precious");
    shell.fails("convert apart.rle old.txt", 1, "save it as RLE");
    assert_eq!((shell.read("old.txt").as_str(), fs::read_dir(shell.0.path()).unwrap().count()), ("precious", 2));

    shell.write("blinker.txt", "xxx");
    shell.text("run blinker.txt -g 1 -o blinker.txt");
    assert_eq!(shell.read("blinker.txt"), "O\nO\nO\n");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for line in ["list", "random --size 2000 -o -", "render breeder -o -", "completions zsh"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = life(Path::new(".")).args(line.split(' ')).stdout(writer).output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{line}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
}

#[test]
fn any_file_name_works_and_none_reaches_the_terminal_raw() {
    let shell = Shell::new();
    let names = [
        OsStr::new("two words, café.rle"),
        #[cfg(target_os = "linux")]
        std::os::unix::ffi::OsStrExt::from_bytes(b"not \xff utf-8 \x1b[2J.rle"),
    ];
    for name in names {
        let missing = life(shell.0.path()).arg("info").arg(name).output().unwrap();
        assert!(!missing.status.success() && !missing.stderr.contains(&0x1b));
        assert!(life(shell.0.path()).args(["convert", "glider"]).arg(name).status().unwrap().success());
        assert!(life(shell.0.path()).arg("info").arg(name).output().unwrap().stdout.starts_with(b"Name        Glider"));
    }
}
