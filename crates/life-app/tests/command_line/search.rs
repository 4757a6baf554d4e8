//! Soup search, and work in batches.

use serde_json::{Value, json};

use super::{Shell, life};

#[test]
fn results_add_up_and_resume_to_the_same_as_one_search() {
    let shell = Shell::new();
    let whole = shell.json("search --seed tidepool --soups 300");
    shell.text("search --seed tidepool --soups 100 -o a.json");
    shell.text("search --seed tidepool --soups 200 --from 100 --threads 3 -o b.json");
    assert_eq!(shell.json("search --merge b.json a.json"), whole);
    shell.text("search --seed tidepool --soups 5 --from 150 -o c.json");
    let warning = String::from_utf8(shell.run("search --merge a.json c.json").stderr).unwrap();
    assert_eq!(warning, "warning: no file has the soups from 100 to 149\n");
    shell.fails("search --merge a.json a.json", 1, "overlap");
    shell.fails("search --seed other --soups 300 -o a.json", 1, "another search");
    shell.fails("search --seed tidepool --soups 300 -o b.json", 1, "another search");
    assert_eq!(shell.json("search --seed tidepool --soups 300 -o a.json"), whole);
    shell.fails("search --seed x --soups 9 --rule B2/S", 1, "explosive");
}

#[test]
fn a_result_of_version_1_goes_on_and_its_samples_hold_their_objects() {
    let shell = Shell::new();
    shell.write("old.json", include_str!("../search-v1.json"));
    let result = shell.json("search --seed tidepool --symmetry D2_+1 --soups 30 -o old.json");
    assert_eq!(result, shell.json("search --seed tidepool --symmetry D2_+1 --soups 30"));
    let rarest = result["objects"].as_array().unwrap().last().unwrap();
    shell.text(&format!("random --seed tidepool --symmetry D2_+1 --soup {} -o soup.rle", rarest["samples"][0]));
    let objects = shell.json("identify soup.rle")["objects"].clone();
    assert!(objects.as_array().unwrap().iter().any(|object| object["apgcode"] == rarest["apgcode"]));
}

#[cfg(unix)]
#[test]
fn a_stopped_search_gives_the_census_of_what_is_done() {
    use std::os::unix::process::ExitStatusExt;
    use std::time::Duration;

    let shell = Shell::new();
    let mut search = life(shell.0.path());
    search.args("search --seed x --soups 1e12 --threads 1 --json -o kept.json".split(' '));
    let child = search.stdout(std::process::Stdio::piped()).spawn().unwrap();
    while !shell.0.path().join("kept.json").exists() {
        std::thread::sleep(Duration::from_millis(50));
    }
    std::process::Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(15));
    let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(printed, shell.json("search --merge kept.json"));
    assert_eq!(printed, shell.json(&format!("search --seed x --soups {}", printed["soups"])));
}

#[test]
fn a_series_of_populations_is_csv_or_json_lines() {
    let shell = Shell::new();
    assert_eq!(shell.text("run r-pentomino -g 5 --every 2"), "generation,population\n0,5\n2,7\n4,8\n5,9\n");
    let lines = shell.text("run r-pentomino -g 1103 --every 1 --engine tiles --json");
    assert_eq!(
        lines.lines().last().unwrap().parse::<Value>().unwrap(),
        json!({"generation": "1103", "population": "116"})
    );
    shell.fails("run glider -g 5 --every 0", 2, "at least 1");
}

#[test]
fn several_patterns_get_a_line_each_and_apgcodes_go_in_and_out() {
    let shell = Shell::new();
    let output = life(shell.0.path()).args(["identify", "xq4_153", "missing.rle", "block", "--json"]).output().unwrap();
    let lines: Vec<Value> =
        String::from_utf8(output.stdout).unwrap().lines().map(|line| line.parse().unwrap()).collect();
    let summary: Vec<_> = lines.iter().map(|line| (line["source"].as_str().unwrap(), line["kind"].as_str())).collect();
    assert_eq!(summary, [("xq4_153", Some("spaceship")), ("missing.rle", None), ("block", Some("still"))]);
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(shell.text("convert lwss - --to apgcode"), "xq4_6frc\n");
    shell.fails("convert acorn - --to apgcode", 1, "only a still life");
}
