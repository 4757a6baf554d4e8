//! Lua scripts that check their own results. `life-app` tests the command line, and `life-py` tests Python.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use life_core::{Cancel, Document, EngineSettings};

use crate::{Folders, Frontend, Question, Session};

/// Keeps the messages, and cancels every question.
struct Messages(Arc<Mutex<Vec<String>>>);

impl Frontend for Messages {
    fn show(&mut self, text: &str, _is_error: bool) {
        self.0.lock().unwrap().push(text.into());
    }

    fn ask(&mut self, _question: Question) -> Option<String> {
        None
    }
}

const START: &str = r#"local g = golly(); local glider = g.parse("bo$2bo$3o!")
local function is(list, text) assert(table.concat(list, " ") == text, table.concat(list, " ")) end
local function fails(cause, ...) local ok, why = pcall(...); assert(not ok and why:find(cause, 1, true), why) end
"#;

/// Returns the script's error and its messages.
fn try_lua(script: &str, prepare: impl FnOnce(&mut Session)) -> (Option<String>, Vec<String>) {
    // A Lua script changes the working directory of the process.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    let (folder, messages) = (tempfile::tempdir().unwrap(), Arc::default());
    let path = folder.path().join("test.lua");
    std::fs::write(&path, format!("{START}{script}")).unwrap();
    let folders = Folders::new(Some(folder.path().into()), Vec::new());
    let frontend = Box::new(Messages(Arc::clone(&messages)));
    let mut session = Session::of(Document::default(), frontend, folders, EngineSettings::default());
    prepare(&mut session);
    let error = crate::run(&mut session, &path).err().map(|error| format!("{error:#}"));
    (error, messages.lock().unwrap().clone())
}

fn passes(script: &str) {
    assert_eq!(try_lua(&format!("{script}\ng.show('end')"), |_| {}), (None, vec!["end".into()]));
}

#[test]
fn cell_lists_have_states_and_padding_where_golly_has_them() {
    passes(
        r#"is(glider, "1 0 2 1 0 2 1 2 2 2")
        is(g.parse("AB!", 5, 6), "5 6 1 6 6 2 0")
        is(g.parse(".*\n*"), "1 0 0 1")
        is(g.transform({1, 2}, 10, 20, 0, -1, 1, 0), "8 21")
        is(g.join({1, 2}, {3, 4, 2}), "1 2 1 3 4 2 0")
        is(g.evolve(glider, 4), "2 1 3 2 1 3 2 3 3 3")
        g.setrule("/2/4"); g.putcells({0, 0, 3, 1, 0, 2, 0}); g.putcells({1, 0, 1}, 0, 0, 1, 0, 0, 1, "xor")
        is(g.getcells(g.getrect()), "0 0 3 1 0 3 0")
        fails("has no state 4", g.setcell, 0, 0, 4)
        fails("whole number", g.getcell, 0.5, 0)
        fails("beyond 2^63", g.transform, {math.maxinteger, 0}, 1, 0)"#,
    );
}

#[test]
fn in_a_run_of_single_cells_the_last_state_counts_and_limits_hold() {
    passes(
        r#"g.setrule("/2/4:P401,400")
        for pass = 1, 3 do for y = -200, 199 do for x = -200, 200 do g.setcell(x, y, (x + pass) % 4) end end end
        fails("outside the grid", g.setcell, 0, 200, 1); g.setcell(0, 0, 1); fails("outside", g.setcell, -201, 0, 1)
        for at = 1, 1000 do g.setcell(5, 5, at % 3) end
        is({g.getcell(-200, -200), g.getcell(1, 199), g.getcell(5, 5), g.getpop()}, "3 0 1 120401")"#,
    );
}

#[test]
fn running_counts_generations_and_reset_returns_to_the_start() {
    passes(
        r#"g.putcells(g.parse("bo$3bo$2o2b3o!")); local hash = g.hash(g.getrect())
        g.run(5206); is({g.getgen(","), g.getpop()}, "5,206 633")
        g.setbase(2); g.setstep(70); g.step(); is({g.getgen()}, "1180591620717411308630")
        g.reset(); is({g.getgen(), g.getpop(), g.hash(g.getrect()) - hash}, "0 7 0")
        g.setgen("+1,000"); is({g.getgen()}, "1000")
        g.setrule("LifeHistory"); g.run(1); is({g.getpop(), g.numstates()}, "13 7")
        g.setrule("b3/s23:t30,20"); is({g.getrule(), g.getwidth(), g.getheight()}, "B3/S23:T30,20 30 20")
        fails("outside the grid", g.setcell, 15, 0, 1)"#,
    );
}

#[test]
fn the_selection_and_the_clipboard_keep_empty_borders() {
    passes(
        r#"fails("no selection", g.copy)
        g.putcells(glider); g.select({-1, -2, 5, 6}); g.cut(); assert(g.empty())
        local width, height, cells = g.getclip(); is({width, height, cells[1], cells[2]}, "5 6 2 2")
        g.paste(9, 18, "or"); is(g.getrect(), "10 20 3 3")
        g.select({8, 18, 9, 9}); g.shrink(); is(g.getselrect(), "10 20 3 3")
        g.rotate(0); g.flip(0); is(g.getcells(g.getrect()), "12 20 10 21 12 21 11 22 12 22")
        g.randfill(100); g.advance(0, 1); is({g.getpop(), g.getgen()}, "4 0")"#,
    );
}

#[test]
fn a_clone_shares_its_cells_and_a_duplicate_does_not() {
    passes(
        r#"g.putcells(glider); g.clone(); g.setcell(9, 9, 1); g.duplicate(); g.setcell(8, 8, 1); g.addlayer()
        local populations = {}
        for at = 0, g.numlayers() - 1 do g.setlayer(at); populations[at + 1] = g.getpop() end
        is(populations, "6 6 7 0")
        g.setlayer(0); g.dellayer(); g.setname("last"); g.movelayer(0, 2); is({g.getname(2), g.getpop()}, "last 6")
        g.setpos("100", "-7"); g.setmag(-3); assert(g.visrect({0, 0, 1000, 1000}) and g.getmag() == -3)"#,
    );
}

#[test]
fn files_and_rules_that_a_script_writes_can_be_used_at_once() {
    passes(
        r#"g.putcells(glider, 5, 5); g.save("a.mc.gz", "mc.gz"); g.store(glider, "b.rle")
        g.open("a.mc.gz"); is(g.getrect(), "5 5 3 3"); is(g.load("b.rle"), "1 0 2 1 0 2 1 2 2 2")
        local file = io.open(g.getdir("rules") .. "Fade.rule", "w")
        file:write("@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"); file:close()
        g.setrule("Fade"); g.run(1); is({g.getcell(6, 5), g.getalgo()}, "2 RuleLoader")
        file = io.open("part.lua", "w"); file:write("return 7"); file:close()
        assert(require("part") == 7 and dofile("part.lua") == 7)"#,
    );
}

#[test]
fn an_error_names_the_file_the_line_and_the_command() {
    for (script, expected) in [
        ("g.setrule('nonsense')", "test.lua:4: setrule: "),
        ("\ng.overlay('create 1 1')", "test.lua:5: overlay: the overlay is not supported"),
        ("g.setcell(0, 0, 1); g.setcell(0, 0, 2)", "test.lua:4: setcell: "),
        ("if then", "test.lua:4: "),
        ("local ok, why = pcall(error, 'caught'); g.continue(why)", "caught"),
    ] {
        let error = try_lua(script, |_| {}).0.unwrap();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_cancelled_question_or_an_exit_ends_the_script_without_an_error() {
    let script = "g.show(g.getstring('First')); g.show(g.getstring('Second'))";
    assert_eq!(try_lua(script, |session| session.answers.push_back("one".into())), (None, vec!["one".into()]));
    assert_eq!(try_lua("g.exit('bye'); g.show('after')", |_| {}), (None, vec!["bye".into()]));
}

#[test]
fn no_loop_outlasts_being_stopped() {
    for endless in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "coroutine.wrap(function() while true do end end)()",
        "while true do pcall(g.getpop); g.continue('') end",
        "g.sleep(1 << 40)",
    ] {
        let stop_soon = |session: &mut Session| session.cancel = Cancel::new().or_after(Duration::from_millis(30));
        assert_eq!(try_lua(&format!("{endless}; g.show('after')"), stop_soon), (None, Vec::new()), "{endless}");
    }
}
