//! History and Super.

use serde_json::json;

use super::Shell;

const LABELLED: &str = "x = 7, y = 1, rule = LifeHistory\nCEAB2.D!\n";

#[test]
fn figures_are_those_of_the_live_cells_and_files_keep_the_marks() {
    let shell = Shell::new();
    shell.write("a.rle", LABELLED);
    let info = shell.json("info a.rle");
    assert_eq!(json!([info["population"], info["rule"], info["bounds"]["width"]]), json!(["3", "B3/S23", "3"]));
    assert_eq!(info["marks"], json!({"kind": "History", "cells": "4"}));
    shell.text("convert a.rle a.mc");
    shell.text("convert a.mc a.rle");
    assert!(shell.read("a.rle").ends_with(LABELLED));
    assert!(shell.text("run a.rle -g 1 -o -").ends_with("\n.A$DE2B2.D$.A!\n"));
    assert!(shell.text("convert a.rle - --rule HighLife").ends_with("B36/S23History\nCEAB2.D!\n"));
}

#[test]
fn the_envelope_is_turned_on_cleared_and_dropped() {
    let shell = Shell::new();
    assert!(shell.text("run blinker -g 1 --marks on -o -").ends_with("LifeHistory\n.A$BAB$.A!\n"));
    shell.write("a.rle", LABELLED);
    assert!(shell.text("convert a.rle - --marks clear").ends_with("LifeHistory\nCEA3.D!\n"));
    assert!(shell.text("convert a.rle - --marks drop").ends_with("B3/S23\n3o!\n"));
    shell.fails("info brians-brain-ship --marks on", 1, "only a two-state rule");
}
