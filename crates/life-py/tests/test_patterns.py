import html
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import life
import numpy as np
import pytest

GLIDER = life.Pattern.parse("bo$2bo$3o!")


def test_advancing_gives_new_patterns_and_ints_of_any_size():
    acorn = life.load("acorn")
    assert (acorn.advance(5206).population, acorn.population, acorn.name) == (633, 7, "Acorn")
    assert GLIDER.advance(4 << 200) == GLIDER.shift(1 << 200, 1 << 200)
    assert GLIDER.rotate(180).advance(2**80).bounds == (-(2**78) - 2, -(2**78) - 2, 3, 3)
    assert GLIDER.advance(np.int32(4)).generation == 4


def test_sets_transforms_and_slices():
    block = life.Pattern([(0, 0), (1, 0), (0, 1), (1, 1)])
    assert [(GLIDER | block).population, (GLIDER & block).population, (GLIDER - block).population] == [8, 1, 4]
    assert not GLIDER ^ GLIDER
    assert GLIDER.rotate(90) == GLIDER.transpose().flip_x() == GLIDER.flip_y().transpose()
    assert GLIDER[1:, :2] == life.Pattern([(1, 0), (2, 1)])
    assert (GLIDER[1, 0], GLIDER[0, 0], bool(GLIDER[2:1, :])) == (1, 0, False)
    assert len({GLIDER, GLIDER.advance(4).shift(-1, -1), GLIDER.advance(1), GLIDER.with_rule("HighLife")}) == 3
    assert GLIDER != "glider"


def test_identify_and_apgcodes():
    analysis = life.load("r-pentomino").identify()
    assert (analysis.kind, analysis.settles_at, analysis.population) == ("mixed", 1103, 116)
    assert [(kind.name, kind.count) for kind in analysis.objects[:2]] == [("block", 8), ("glider", 6)]
    assert [kind.apgcode for kind in life.load("space-rake").identify().emits] == ["xq4_153"]
    assert (life.load("xq4_6frc").apgcode, life.load("acorn").apgcode) == ("xq4_6frc", None)
    assert life.load("lidka").identify(time_limit=0).kind == "unknown"


def test_arrays():
    loop = life.load("langtons-loop")
    x, y, width, height = loop.bounds
    assert loop.to_numpy().shape == (height, width)
    assert life.Pattern.from_numpy(loop.to_numpy(), loop.rule, x, y) == loop
    assert life.Pattern.from_numpy(GLIDER.to_numpy().T.astype(bool)) == GLIDER.transpose()
    assert life.Pattern(GLIDER.cells()) == GLIDER
    assert life.Pattern().to_numpy().shape == (0, 0)
    assert life.load("r-pentomino").populations(5, every=2).tolist() == [5, 7, 8]
    for array in [[[2]], [[256]], [[0.5]], [1, 0]]:
        with pytest.raises(ValueError):
            life.Pattern.from_numpy(array)
    far = life.load("gosper-glider-gun").advance(2**40)
    for too_large in [far.to_numpy, far.cells, lambda: GLIDER.populations(10**12)]:
        with pytest.raises(MemoryError, match="limit"):
            too_large()


def test_files_pictures_and_pickles(tmp_path):
    (tmp_path / "Grow.table").write_text("n_states:2\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,1")
    (tmp_path / "a.rle").write_text("#CXRLE Pos=-7,3 Gen=9\nx = 1, y = 1, rule = Grow\no!")
    pattern = life.load(tmp_path / "a.rle")
    copy = pickle.loads(pickle.dumps(pattern))
    assert (copy, copy.generation, copy.advance(3).population) == (pattern, 9, 4)
    GLIDER.save(tmp_path / "b.mc.gz")
    assert life.load(tmp_path / "b.mc.gz") == GLIDER
    assert GLIDER._repr_png_().startswith(b"\x89PNG") and "data:image/gif" in GLIDER.animate()._repr_html_()


def test_errors_and_warnings(tmp_path):
    with pytest.raises(FileNotFoundError, match="no such file"):
        life.load("nothing")
    with pytest.raises(ValueError, match='rule "B9/S"'):
        GLIDER.with_rule("B9/S")
    with pytest.raises(ValueError, match="negative"):
        GLIDER.advance(-1)
    with pytest.raises(ValueError, match="2\\^1000"):
        GLIDER.advance(2**1001)
    with pytest.warns(UserWarning, match="!"):
        life.Pattern.parse("x = 1, y = 1\no")
    universe = life.Universe(life.random(20, 20, seed=1, rule="B35/S234"), max_memory=8)
    with pytest.raises(MemoryError, match="8 MiB"):
        universe.advance(10**6)
    assert universe.generation > 100 and universe.pattern.population == universe.population


def test_a_deep_pattern_needs_no_large_stack():
    def work():
        deep = life.load("gosper-glider-gun").advance(2**1000)
        results.append(pickle.loads(pickle.dumps(deep.rotate(180))).rotate(180) == deep and hash(deep) != 0)

    results = []
    usual = threading.stack_size(128 << 10)
    thread = threading.Thread(target=work)
    thread.start()
    threading.stack_size(usual)
    thread.join()
    assert results == [True]


def test_an_unpickled_pattern_with_a_rule_file_combines_with_the_original(tmp_path):
    (tmp_path / "Grow.table").write_text("n_states:2\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,1\n")
    (tmp_path / "a.rle").write_text("x = 1, y = 1, rule = Grow\no!")
    pattern = life.load(tmp_path / "a.rle")
    assert (pickle.loads(pickle.dumps(pattern)) | pattern.advance(2)).population == 3


def test_threads_share_patterns_and_universes():
    acorn = life.load("acorn")
    universe = life.Universe(acorn)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: acorn.advance(5206).population, range(8))) == {633}
        list(pool.map(universe.advance, [19] * 274))
    assert (universe.generation, universe.population) == (5206, 633)


def run(script):
    command = [sys.executable, "-c", f"import life, os, signal, threading\n{script}"]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


@pytest.mark.parametrize(
    "call",
    ["soup.advance(10**12)", "soup.identify(10**12)", "soup.populations(10**8)", "life.search(seed='', soups=10**12)"],
)
def test_ctrl_c_interrupts_a_long_call_which_lets_other_threads_run(call):
    soup = "soup = life.random(2000, 2000, seed=1, rule='B35/S234:T2000,2000')"
    # A shell starts its background jobs with SIGINT ignored, and Python then installs no handler.
    handler = "signal.signal(signal.SIGINT, signal.default_int_handler)"
    result = run(f"{handler}\n{soup}\nthreading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()\n{call}")
    assert result.stderr.endswith("KeyboardInterrupt\n")


def test_it_works_after_a_fork():
    search = "life.search(seed='', soups=200, threads=2)"
    result = run(f"before = {search}\nif os.fork() == 0: os._exit(7 * ({search} == before))\nprint(os.wait()[1] >> 8)")
    assert result.stdout == "7\n"


def test_cells_keep_their_states():
    wire = life.Pattern.parse("x = 3, y = 1, rule = WireWorld\nBAC!")
    assert life.Pattern(wire.cells(), wire.rule) == wire == life.Pattern(wire.cells(states=True).tolist(), wire.rule)
    assert wire.cells().shape == (3, 2)


def test_a_rule_object_stands_for_its_string():
    rule = life.Rule().add("B6")
    assert (rule.name, rule.states, rule.neighbourhood) == ("HighLife", 2, "Moore")
    assert str(rule.remove("B6", "S2i").add("S4q")) == "B3/S2-i34q"
    assert {"B3a", "S2c"} < set(rule.transitions)
    assert GLIDER.with_rule(rule) == GLIDER.with_rule("B36/S23")
    assert life.Rule("WireWorld").transitions is None
    with pytest.raises(ValueError, match="B9"):
        rule.add("B9")


def test_the_catalog_is_a_list():
    entry = next(entry for entry in life.catalog() if entry.name == "acorn")
    assert (entry.title, entry.pattern) == ("Acorn", life.load("acorn"))


def test_match_and_replace_find_any_orientation_and_phase():
    block = life.Pattern.parse("2o$2o!")
    other = GLIDER.advance(3).rotate(90).shift(50, 0)
    touched = (GLIDER | life.Pattern([(3, 3)])).shift(0, 50)
    whole = GLIDER | other | touched
    assert set(whole.match(GLIDER, phases=4)) == {GLIDER, other}
    assert len(whole.match(GLIDER, halo=0, turned=False)) == 2
    assert whole.replace(GLIDER, block, phases=4).population == 4 + 4 + touched.population


def test_rules_and_analyses_pickle_and_version_1_opens():
    values = life.Rule("B36/S23"), life.load("gosper-glider-gun").identify()
    stored = (Path(__file__).parent / "rule-and-analysis-1.pickle").read_bytes()
    for rule, analysis in [pickle.loads(pickle.dumps(values)), pickle.loads(stored)]:
        assert (rule.name, analysis.kind, analysis.period, analysis.emits[0].apgcode) == (
            "HighLife",
            "gun",
            30,
            "xq4_153",
        )


def test_a_viewer_holds_the_pattern_as_text_and_its_own_script(tmp_path):
    (tmp_path / "a.rle").write_text("#N </life-viewer><b>\nx = 3, y = 1\n3o!")
    frame = life.load(tmp_path / "a.rle").view(height=300)._repr_html_()
    page = html.unescape(frame.split('srcdoc="')[1].removesuffix('"></iframe>'))
    text = html.unescape(page.split('100vh">')[1].split("</life-viewer>")[0])
    assert life.Pattern.parse(text) == life.load(tmp_path / "a.rle")
    assert "height: 300px" in frame and "customElements.define" in page
    assert "<b>" not in page.split("<script>")[0] and page.count("</script>") == 1
