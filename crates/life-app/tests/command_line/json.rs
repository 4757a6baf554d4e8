//! The whole JSON of every command. A key may be added here, but none may change or go.

use serde_json::json;

use super::Shell;

#[test]
fn run_and_info() {
    let shell = Shell::new();
    shell.write("a.rle", "#CXRLE Pos=-4,0 Gen=100\n#N A\n#O B\n#C one\n#C two\nx = 3, y = 1, rule = 23/36\n3o!");
    let mut expected = json!({
        "generation": "100", "population": "3", "rule": "B36/S23",
        "bounds": {"x": "-4", "y": "0", "width": "3", "height": "1"},
        "name": "A", "author": "B", "comments": ["one", "two"], "format": "rle", "marks": null,
        "source": "a.rle",
    });
    assert_eq!(shell.json("info a.rle"), expected);
    expected.as_object_mut().unwrap().remove("source");
    expected["generation"] = "102".into();
    for engine in ["tiles", "hashlife"] {
        expected["engine"] = engine.into();
        assert_eq!(shell.json(&format!("run a.rle -g 2 --engine {engine}")), expected);
    }

    shell.write("empty.rle", "x = 0, y = 0\n!");
    let expected = json!({
        "generation": "0", "population": "0", "rule": "B3/S23", "bounds": null,
        "name": null, "author": null, "comments": [], "format": "rle", "marks": null, "engine": null,
    });
    assert_eq!(shell.json("run empty.rle -g 0"), expected);
}

#[test]
fn list() {
    let expected = json!([{
        "name": "acorn", "title": "Acorn", "kind": "methuselah", "rule": "B3/S23",
        "description": "Seven cells that grow for 5,206 generations.", "credit": "Charles Corderman",
    }]);
    assert_eq!(Shell::new().json("list 5,206"), expected);
}

#[test]
fn identify() {
    let shell = Shell::new();
    shell.write("apart.rle", "3o9$20bo$21bo$19b3o!");
    let glider = json!({"name": "glider", "apgcode": "xq4_153", "count": 1, "kind": "spaceship", "period": 4});
    let blinker = json!({"name": "blinker", "apgcode": "xp2_7", "count": 1, "kind": "oscillator", "period": 2});
    let expected = [
        (
            "apart.rle",
            json!({
                "kind": "mixed", "settles_at": "0", "population": "8", "period": 2, "dx": 0, "dy": 0, "speed": null,
                "objects": [blinker, glider], "reason": null, "obstacle": null,
                "emits": [], "growth": null, "heat": null, "volatility": null,
            }),
        ),
        (
            "glider",
            json!({
                "kind": "spaceship", "settles_at": "0", "population": "5", "period": 4, "dx": 1, "dy": 1,
                "speed": "c/4 diagonal", "objects": [glider], "reason": null, "obstacle": null,
                "emits": [], "growth": null, "heat": null, "volatility": null,
            }),
        ),
        (
            "gosper-glider-gun",
            json!({
                "kind": "gun", "settles_at": "0", "population": "36", "period": 30, "dx": 0, "dy": 0, "speed": null,
                "objects": [], "reason": null, "obstacle": null,
                "emits": [glider], "growth": 5, "heat": null, "volatility": null,
            }),
        ),
        (
            "acorn --limit 100",
            json!({
                "kind": "unknown", "settles_at": null, "population": "76", "period": null, "dx": 0, "dy": 0,
                "speed": null, "objects": [], "reason": "it was not seen to settle within 100 generations",
                "obstacle": "not-settled", "emits": [], "growth": null, "heat": null, "volatility": null,
            }),
        ),
    ];
    for (arguments, mut expected) in expected {
        expected["source"] = arguments.split(' ').next().into();
        expected["profile"] = json!((arguments == "glider").then(|| json!({
            "min_population": "5", "max_population": "5", "width": "3", "height": "3", "mod": 2,
            "active_cells": null, "rotor_cells": null, "temperature": null, "strict_volatility": null,
            "min_rule": "B3aijn/S2ae3jnr", "max_rule": "B2ikn34-r5-n678/S0234-k5678",
        })));
        assert_eq!(shell.json(&format!("identify {arguments}")), expected);
    }
}
