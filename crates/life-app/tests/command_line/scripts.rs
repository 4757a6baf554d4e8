//! `life script` with Lua. The tests of the Python package run the Python scripts.

use super::Shell;

#[test]
fn the_example_takes_its_answer_and_its_result_is_written() {
    let shell = Shell::new();
    shell.write("collisions.lua", include_str!("../../../life-script/examples/collisions.lua"));
    let output = shell.run("script collisions.lua --answer 3 -o out.rle");
    let population = shell.json("info out.rle")["population"].as_str().unwrap().to_owned();
    assert_eq!(String::from_utf8_lossy(&output.stderr), format!("4 collisions leave {population} cells\n"));
    assert_ne!(population, "0");
}

#[test]
fn a_script_starts_with_the_opened_pattern_and_prints_to_standard_output() {
    let shell = Shell::new();
    shell.write("a.lua", "local g = golly(); g.run(5206); print(g.getpop())");
    assert_eq!(shell.text("script a.lua --open acorn").trim(), "633");
}

#[test]
fn an_error_a_time_limit_and_an_exit_status_fail_the_command() {
    let shell = Shell::new();
    shell.write("bad.lua", "local g = golly()\ng.select({1, 2})");
    shell.fails("script bad.lua", 1, "bad.lua:2: select: a rectangle is");
    shell.fails("script missing.lua", 1, "no such file");
    shell.write("a.py", "");
    shell.fails("script a.py --python no-such-python", 1, "no-such-python cannot be started");

    shell.write("endless.lua", "golly().setcell(0, 0, 1); while true do end");
    shell.fails("script endless.lua --time-limit 0.5 -o so-far.rle", 1, "time limit");
    assert!(shell.read("so-far.rle").contains('!'));
    shell.write("exit.lua", "os.exit(3)");
    assert_eq!(shell.run("script exit.lua").status.code(), Some(3));
}
