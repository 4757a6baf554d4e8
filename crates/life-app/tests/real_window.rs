//! The real binary in a real window, driven with xdotool under Xvfb: `cargo test --test real_window -- --ignored`.

#![cfg(all(feature = "gui", target_os = "linux"))]

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use life_core::{CatalogEntry, Document, Pattern, Point};

/// The middle of the canvas in the window as it first opens, and the side of a cell there.
const MIDDLE: (i64, i64) = (772, 382);
const CELL: i64 = 12;

struct Killed(Child);

impl Drop for Killed {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Desktop {
    life: Option<Killed>,
    _server: Killed,
    display: String,
    folder: tempfile::TempDir,
}

impl Desktop {
    fn new() -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let (mut server, mut number) = (Killed(xvfb.spawn().expect("Xvfb is installed")), String::new());
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self {
            life: None,
            _server: server,
            display: format!(":{}", number.trim()),
            folder: tempfile::tempdir().unwrap(),
        }
    }

    /// With no session bus and no zenity on the path, the window uses its own file chooser.
    fn start(&mut self, arguments: &[&str]) {
        let (mut life, folder) = (Command::new(env!("CARGO_BIN_EXE_life")), self.folder.path());
        life.args(arguments).env_clear().env("HOME", folder).env("PATH", folder);
        self.launch(life);
    }

    /// Starts the program of the Windows zip, with a Wine prefix of its own.
    fn start_under_wine(&mut self, arguments: &[&str]) {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let mut wine = Command::new(root.join(".ci/wine"));
        wine.arg(root.join("target/windows/life/life.exe")).args(arguments);
        wine.env("WINEPREFIX", self.folder.path().join("wine"));
        self.launch(wine);
    }

    /// Kills any running program with signal 9, and starts `life`.
    fn launch(&mut self, mut life: Command) {
        if self.life.take().is_some() {
            sleep(Duration::from_secs(1));
        }
        life.current_dir(self.folder.path()).env("DISPLAY", &self.display);
        self.life = Some(Killed(life.spawn().unwrap()));
        self.xdotool("search --sync --onlyvisible --name life$ windowmove 0 0 windowfocus --sync");
        sleep(Duration::from_secs(2));
    }

    fn xdotool(&self, line: &str) {
        let status = Command::new("timeout")
            .args(["120", "xdotool"])
            .args(line.split(' '))
            .env("DISPLAY", &self.display)
            .status()
            .unwrap();
        assert!(status.success(), "xdotool {line}");
        sleep(Duration::from_millis(400));
    }

    fn point_at(&self, dx: i64, dy: i64) {
        self.xdotool(&format!("mousemove {} {}", MIDDLE.0 + dx, MIDDLE.1 + dy));
    }

    fn drag(&self, from: (i64, i64), to: (i64, i64)) {
        self.point_at(from.0, from.1);
        self.xdotool("mousedown 1");
        self.point_at(to.0, to.1);
        self.xdotool("mouseup 1");
    }

    fn use_chooser(&self, keys: &str, name: &str) {
        self.xdotool(&format!("key {keys}"));
        sleep(Duration::from_secs(1));
        self.xdotool(&format!("type {name}"));
        self.xdotool("key Return");
    }

    fn save(&self, name: &str) -> Document {
        self.use_chooser("ctrl+s", name);
        self.saved(name)
    }

    /// Wine's dialog is a window of its own, and starts with the focus outside the box for the name.
    fn save_under_wine(&self, name: &str) -> Document {
        self.xdotool("key ctrl+s");
        self.xdotool("search --sync --onlyvisible --name ^Save windowfocus --sync");
        self.use_chooser("alt+n Home shift+End", name);
        let document = self.saved(name);
        self.xdotool("search --sync --onlyvisible --name life$ windowfocus --sync");
        document
    }

    fn saved(&self, name: &str) -> Document {
        let path = self.folder.path().join(name);
        (0..100).take_while(|_| !path.exists()).for_each(|_| sleep(Duration::from_millis(100)));
        read(&path)
    }
}

fn read(path: &Path) -> Document {
    std::fs::read_to_string(path).unwrap().parse().unwrap()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn open_play_drag_edit_go_back_and_save() {
    let mut desktop = Desktop::new();
    std::fs::write(desktop.folder.path().join("glider.txt"), " x\n  x\nxxx\n").unwrap();
    desktop.start(&[]);
    desktop.use_chooser("ctrl+o", "glider.txt");
    desktop.xdotool("key Return");
    desktop.xdotool("key Return");

    // The glider's middle cell was centred. After the drag, the cell there is 20 to the left and 10 below.
    desktop.drag((0, 0), (20 * CELL, -10 * CELL));
    desktop.point_at(0, 0);
    desktop.xdotool("keydown shift click 1 keyup shift");
    desktop.xdotool("key space space BackSpace BackSpace");
    let edited = desktop.save("edited.rle");
    desktop.xdotool("key BackSpace BackSpace");
    let earlier = desktop.save("earlier.rle");

    let mut glider = read(&desktop.folder.path().join("glider.txt")).universe();
    glider.advance(earlier.generation.clone()).unwrap();
    assert!(!earlier.generation.is_zero() && earlier.pattern == glider.pattern());
    glider.advance(1).unwrap();
    assert!(
        edited.generation == *glider.generation()
            && edited.pattern == glider.pattern().union(&Pattern::from_cells([(-19, 11)]))
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn tabs_survive_a_crash_in_their_order() {
    let mut desktop = Desktop::new();
    std::fs::write(desktop.folder.path().join("row.txt"), "xxx\n").unwrap();
    desktop.start(&[]);
    desktop.use_chooser("ctrl+shift+t", "row.txt");
    desktop.xdotool("key space ctrl+t");
    desktop.point_at(0, 0);
    desktop.xdotool("key t ctrl+shift+Prior");
    sleep(Duration::from_secs(5));
    desktop.start(&[]);

    assert_eq!(desktop.save("drawn.rle").pattern.population(), 1u8.into());
    desktop.xdotool("key ctrl+Tab");
    assert_eq!(desktop.save("column.rle").pattern, Pattern::from_cells([(1, -1), (1, 0), (1, 1)]));
    desktop.xdotool("key ctrl+Tab");
    assert_eq!(desktop.save("gun.rle").pattern, CatalogEntry::find("gosper-glider-gun").unwrap().document().pattern);
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_paste_and_a_drawing_survive_a_crash_with_their_history() {
    let mut desktop = Desktop::new();
    desktop.start(&[]);
    let mut xclip = Command::new("xclip");
    xclip
        .args(["-quiet", "-selection", "clipboard"])
        .env("DISPLAY", &desktop.display)
        .stdin(Stdio::piped())
        .stderr(Stdio::null());
    let mut owner = Killed(xclip.spawn().expect("xclip is installed"));
    owner.0.stdin.take().unwrap().write_all(b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n").unwrap();

    desktop.xdotool("key ctrl+n");
    desktop.point_at(0, 0);
    desktop.xdotool("key ctrl+v");
    desktop.xdotool("click 1");
    desktop.xdotool("key F2");
    desktop.drag((0, 5 * CELL), (4 * CELL, 5 * CELL));
    sleep(Duration::from_secs(5));
    desktop.start(&[]);

    let glider = "bo$2bo$3o!".parse::<Document>().unwrap().pattern.translated(&Point::new(-1, -1));
    assert!(desktop.save("restored.rle").pattern == glider.union(&Pattern::from_cells((0..=4).map(|x| (x, 5)))));
    desktop.xdotool("key ctrl+z");
    assert!(desktop.save("pasted.rle").pattern == glider);
    desktop.xdotool("key ctrl+z ctrl+z");
    assert!(desktop.save("first.rle").pattern == CatalogEntry::find("gosper-glider-gun").unwrap().document().pattern);
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn shortcuts_work_under_a_russian_layout() {
    let mut desktop = Desktop::new();
    std::fs::write(desktop.folder.path().join("row.txt"), "xxx\n").unwrap();
    let set_layout = |display: &str, layout| Command::new("setxkbmap").args(["-display", display, layout]).status();
    desktop.start(&["row.txt"]);
    desktop.point_at(0, 0);
    // The keys are given by their codes. On a US keyboard they are A, C, the full stop and V.
    desktop.xdotool("key shift");
    assert!(set_layout(&desktop.display, "ru").unwrap().success());
    for keys in ["ctrl+38", "ctrl+54", "shift+60", "ctrl+55"] {
        desktop.xdotool(&format!("key {keys}"));
    }
    desktop.point_at(10 * CELL, 0);
    desktop.xdotool("click 1");
    assert!(set_layout(&desktop.display, "us").unwrap().success());
    desktop.xdotool("key Escape Escape");
    let column_and_row = [(1, -1), (1, 0), (1, 1), (10, 0), (11, 0), (12, 0)];
    assert_eq!(desktop.save("both.rle").pattern, Pattern::from_cells(column_and_row));
}

#[test]
#[ignore = "needs Xvfb, xdotool, Wine and a run of `packaging/build-windows`"]
fn the_windows_program_opens_plays_saves_and_has_its_tabs_after_a_crash() {
    let mut desktop = Desktop::new();
    let glider = desktop.folder.path().join("глайдер.txt");
    std::fs::write(&glider, " x\r\n  x\r\nxxx\r\n").unwrap();
    desktop.start_under_wine(&["глайдер.txt"]);
    desktop.point_at(0, 0);
    desktop.xdotool("key Return");
    sleep(Duration::from_secs(1));
    desktop.xdotool("key Return ctrl+t");
    desktop.xdotool("key t");
    sleep(Duration::from_secs(5));
    desktop.start_under_wine(&[]);

    assert_eq!(desktop.save_under_wine("drawn.rle").pattern.population(), 1u8.into());
    desktop.xdotool("key ctrl+Tab");
    let (played, mut glider) = (desktop.save_under_wine("played.rle"), read(&glider).universe());
    glider.advance(played.generation.clone()).unwrap();
    assert!(!played.generation.is_zero() && played.pattern == glider.pattern());
}
