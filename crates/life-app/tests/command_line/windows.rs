//! File names, open files and machine code on Windows.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::time::Duration;

use super::{Shell, life};

/// Opens a file as most programs do, which keeps others from replacing it.
fn hold(shell: &Shell, name: &str) -> File {
    const FILE_SHARE_READ: u32 = 1;
    File::options().read(true).share_mode(FILE_SHARE_READ).open(shell.0.path().join(name)).unwrap()
}

#[test]
fn a_save_waits_for_a_reader_and_leaves_the_file_of_one_that_stays() {
    let shell = Shell::new();
    shell.write("a.txt", "old");
    let reader = hold(&shell, "a.txt");
    shell.fails("convert block a.txt", 1, "another program may have the file open");
    assert_eq!((shell.read("a.txt").as_str(), fs::read_dir(shell.0.path()).unwrap().count()), ("old", 1));

    let mut saving = life(shell.0.path()).args(["convert", "block", "a.txt"]).spawn().unwrap();
    let has_draft = || fs::read_dir(shell.0.path()).unwrap().count() > 1;
    while !has_draft() && saving.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    std::thread::sleep(Duration::from_millis(100));
    drop(reader);
    assert!(saving.wait().unwrap().success());
    assert_eq!(shell.read("a.txt"), "OO\nOO\n");
}

#[test]
fn a_long_path_in_any_alphabet_is_written_twice_and_read() {
    let shell = Shell::new();
    let folder = "жизнь-生命/".repeat(40);
    fs::create_dir_all(shell.0.path().join(&folder)).unwrap();
    for (name, population) in [("glider", "5"), ("block", "4")] {
        shell.text(&format!("convert {name} {folder}a.rle"));
        assert_eq!(shell.json(&format!("info {folder}a.rle"))["population"], population);
    }
}

#[test]
fn names_that_windows_gives_another_meaning_are_refused() {
    let shell = Shell::new();
    shell.fails("convert glider CON --to rle", 1, "reserves this name");
    shell.fails("convert glider nul --to rle", 1, "reserves this name");
    shell.fails("convert glider ab:c.rle", 1, "cannot hold");
    shell.fails("convert glider q:b.rle", 1, "cannot save q:b.rle");
    assert_eq!(fs::read_dir(shell.0.path()).unwrap().count(), 0);
    shell.fails("run glider -g 1 --rule CON", 2, "CON");
}

#[test]
fn machine_code_agrees_with_the_interpreter_and_the_deepest_pattern_runs() {
    let shell = Shell::new();
    shell.text("random --size 200 --seed 1 --rule B2-a/S12 -o soup.rle");
    let run = |switch: &str| {
        let mut life = life(shell.0.path());
        life.args("run soup.rle -g 99 -o -".split(' ')).env("LIFE_NO_MACHINE_CODE", switch).output().unwrap().stdout
    };
    assert!(run("") == run("1") && run("").ends_with(b"!\n"));
    shell.text("run gosper-glider-gun -g 2^990");
}
