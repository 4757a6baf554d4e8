//! Finding patterns by their properties.

use serde_json::json;

use super::Shell;

#[test]
fn find_prints_its_json_and_writes_its_finds() {
    let shell = Shell::new();
    let glider = shell.json("find --period 4 --move -1,1 --box 4x4 --all");
    assert_eq!([&glider["found"][0]["apgcode"], &glider["found"][0]["population"]], ["xq4_153", "5"]);
    assert_eq!(glider["exhausted"], true);
    assert_eq!(
        shell.json("find --period 3 --box 4x4"),
        json!({"found": [], "exhausted": true, "garden_of_eden": false})
    );
    assert_eq!(shell.json("find --period 1 --box 6x6 --count 3")["exhausted"], false);
    assert_eq!(shell.json("find --period 19 --box 30x30 --time-limit 0.1")["exhausted"], false);
    assert_eq!(shell.text("find --period 2 --box 4x4 --all -o all.rle"), "Found 4 patterns, and there are no more.\n");
    assert_eq!(shell.json("identify all.rle")["objects"].as_array().unwrap().len(), 4);
}

#[test]
fn a_template_is_completed() {
    let shell = Shell::new();
    shell.write("hook.rle", "x = 4, y = 4, rule = LifeHistory\n2C2D$C3B$4B$4B!");
    let found = shell.json("find --period 1 --template hook.rle --all")["found"].clone();
    assert!(found.as_array().unwrap().iter().any(|find| find["apgcode"] == "xs7_178c"), "{found}");
    shell.fails("find --period 1 --template hook.rle --box 3x3", 2, "larger than the box");
}

#[test]
fn a_parent_becomes_its_child() {
    let shell = Shell::new();
    shell.text("parent r-pentomino -g 2 -o parent.rle");
    let (grown, child) = (shell.json("run parent.rle -g 2"), shell.json("info r-pentomino"));
    assert_eq!([&grown["population"], &grown["bounds"]], [&child["population"], &child["bounds"]]);
    assert!(shell.text("parent blinker --margin 0").contains("A wider margin may have one"));
    assert_eq!(shell.json("parent blinker --rule B/S")["garden_of_eden"], true);
}

#[test]
fn impossible_searches_are_refused_with_their_cause() {
    let shell = Shell::new();
    shell.fails("find --period 4000000000 --box 4000x4000", 2, "too large");
    shell.fails("parent glider --margin 4000000000", 2, "too large");
    shell.fails("find --period 2 --box 5x5 --rule B03/S23", 2, "without B0");
    shell.fails("find --period 2 --box 5x5 --move 3,0", 2, "more than one cell");
    shell.fails("find --period 2 --box 5x6 --symmetry C4", 2, "square box");
}
