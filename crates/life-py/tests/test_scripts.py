import ast
import os
import subprocess
import sys
from pathlib import Path

import golly as g
import life
import numpy as np
import pytest

CRATES = Path(__file__).parents[2]
PEAK = CRATES / "life-script/examples/peak.py"
# `cargo test` builds it.
LIFE = os.environ.get("LIFE", CRATES.parent / "target/debug/life")


def life_script(path, *options):
    command = [LIFE, "script", path, "--python", sys.executable, *options]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_patterns_pass_between_golly_and_life():
    g.setpattern(life.load("acorn"))
    g.run(5206)
    assert (g.getpop(), g.empty(), g.getpattern()) == ("633", 0, life.load("acorn").advance(5206))
    g.new("")
    g.putcells(np.array([1, 2, 3, 4]))
    g.select(g.getrect())
    g.copy()
    assert g.getclip() == [3, 3, 0, 0, 2, 2]


def test_dialogs_errors_and_exit():
    g.answer("first")
    assert [g.getstring("?", "default"), g.getstring("?", "default")] == ["first", "default"]
    with pytest.raises(RuntimeError, match="setrule"):
        g.setrule("nonsense")
    with pytest.raises(SystemExit):
        g.exit()


def test_the_stubs_have_every_command():
    stubs = ast.parse(Path(g.__file__).with_suffix(".pyi").read_text())
    declared = {node.name for node in stubs.body if isinstance(node, ast.FunctionDef)}
    left_out = {"overlay", "ovtable", "sound", "geturl", "continue"}
    assert declared == {name for name in vars(g) if not name.startswith("_")} - left_out


def test_the_example_gives_the_same_under_life_script_and_with_the_wheel(capfd):
    populations = life.load("r-pentomino").populations(1000)
    expected = f"Generation {populations.argmax()} has {populations.max()} cells\n"
    assert life_script(PEAK, "--open", "r-pentomino").stderr == expected
    g.setpattern(life.load("r-pentomino"))
    exec(PEAK.read_text(), {})
    assert capfd.readouterr().err == expected


@pytest.mark.parametrize(
    ("script", "status", "message"),
    [
        ("import golly as g\ng.select([1])", 1, 'a.py", line 2'),
        ("print 'Python 2'", 1, 'a.py", line 1'),
        ("import os; os.abort()", 1, "Python has crashed"),
        ("import golly as g; g.select([0, 0, 5 / 2, 1]); g.show(str(g.getselrect()))", 0, "[0, 0, 2, 1]"),
        ("import sys; sys.exit(3)", 3, ""),
        ("import golly as g; g.exit('bye'); 1 / 0", 0, "bye"),
        ("import golly as g, life; g.setpattern(life.load('acorn')); g.show(str(g.getpattern().population))", 0, "7"),
    ],
)
def test_how_a_script_ends(tmp_path, script, status, message):
    (tmp_path / "a.py").write_text(script)
    ran = life_script(tmp_path / "a.py")
    assert (ran.returncode, message in ran.stderr) == (status, True), ran.stderr


def test_the_last_cells_that_a_script_sets_are_kept(tmp_path):
    (tmp_path / "a.py").write_text("import golly as g\nfor x in range(70_000): g.setcell(x, 0, 1)")
    life_script(tmp_path / "a.py", "-o", tmp_path / "out.rle")
    assert life.load(tmp_path / "out.rle").population == 70_000


def test_a_script_that_is_stopped_can_clean_up(tmp_path):
    (tmp_path / "a.py").write_text("import golly as g\ntry: g.sleep(10**9)\nfinally: g.show('cleaned up')")
    assert "cleaned up" in life_script(tmp_path / "a.py", "--time-limit", "5").stderr


def test_a_time_limit_ends_an_endless_script(tmp_path):
    (tmp_path / "a.py").write_text("while True: pass")
    assert "time limit" in life_script(tmp_path / "a.py", "--time-limit", "0.2").stderr
