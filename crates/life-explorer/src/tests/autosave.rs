//! Saving and coming back.

use std::fs;
use std::path::Path;

use super::*;
use crate::autosave::{Autosave, Restored, Setup, State, TabState, View, Work};

fn open_autosave(root: &Path) -> (Option<Autosave>, Restored) {
    Autosave::open(root, Arc::new(|| {}))
}

fn setup() -> Setup {
    Setup { view: Some(View { x: 7.into(), y: (-3).into(), cell_pixels: 16, shrink_exponent: 0 }), ..Setup::default() }
}

fn tab(id: u64, snapshot: Arc<Snapshot>) -> TabState {
    TabState { id: TabId(id), snapshot, setup: setup() }
}

fn state(snapshot: Arc<Snapshot>) -> State {
    let preferences = Preferences { colours: Colours::Age, ..Preferences::default() };
    State { preferences, tabs: vec![tab(0, snapshot)], active: 0 }
}

fn drive(work: Work) -> Driver {
    Driver::start((work.history, work.position), 1 << 28)
}

fn resume(mut restored: Restored) -> Driver {
    assert_eq!(restored.complaints, [""; 0]);
    drive(restored.tabs.remove(0))
}

fn names(restored: Restored) -> Vec<String> {
    restored.tabs.into_iter().map(|work| drive(work).at_rest().document().name.unwrap()).collect()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().flatten() {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target)
        } else {
            _ = fs::copy(entry.path(), target).unwrap()
        }
    }
}

/// The files in these folders must open for ever, so they are never written again.
fn fixture(version: u32) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    copy_folder(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../life-app/tests/autosave-v{version}")),
        root.path(),
    );
    root
}

/// A chapter of every kind.
fn varied_work() -> (Driver, Vec<Arc<Snapshot>>) {
    let mut driver = Driver::new(preset("acorn"));
    let mut way = vec![driver.go_to(40)];
    way.extend([driver.draw(30, 30), driver.send(Command::SetRule("Star Wars:T80,60".parse().unwrap()))]);
    way.extend([driver.send(Command::Random(Default::default())), driver.send(Command::New)]);
    driver.send(Command::Open(preset("glider")));
    way.push(driver.go_to(9));
    (driver, way)
}

/// Who wrote an autosave of [`varied_work`].
#[derive(Clone, Copy, PartialEq)]
enum Writer {
    ThisProgram,
    /// Its change of grid cut a cell off and moved none. The history must come back as it was then.
    Release,
}

fn assert_restores(root: &Path, writer: Writer) {
    let (_lock, restored) = open_autosave(root);
    let (expected, mut way) = varied_work();
    if writer == Writer::Release {
        Arc::make_mut(&mut way[2]).pattern = way[1].pattern.fitted_to(way[2].rule());
    }
    let saved = state(expected.at_rest());
    assert_eq!((&restored.preferences, &restored.tabs[0].setup), (&saved.preferences, &setup()));
    let mut driver = resume(restored);
    assert!(driver.at_rest().document() == expected.at_rest().document());
    for stop in way {
        let shown = driver.send(Command::GoTo(stop.position.clone()));
        assert_eq!((&shown.pattern, shown.rule(), &shown.position), (&stop.pattern, stop.rule(), &stop.position));
    }
    assert_eq!(driver.at_rest().chapters[0].chapter.about.author, preset("acorn").author);
}

#[test]
fn the_autosave_brings_back_every_chapter_and_writes_each_once() {
    let (root, (driver, _)) = (tempfile::tempdir().unwrap(), varied_work());
    open_autosave(root.path()).0.unwrap().save_soon(state(driver.at_rest()));
    assert_restores(root.path(), Writer::ThisProgram);

    let first_cells = root.path().join("workspace-1/1-0-cells.mc.gz");
    let written_at = fs::metadata(&first_cells).unwrap().modified().unwrap();
    let (autosave, restored) = open_autosave(root.path());
    autosave.unwrap().save_soon(state(resume(restored).draw(5, 5)));
    assert_eq!(fs::metadata(&first_cells).unwrap().modified().unwrap(), written_at);

    let (autosave, restored) = open_autosave(root.path());
    let cleared = resume(restored).send(Command::ClearHistory);
    autosave.unwrap().save_soon(state(cleared.clone()));
    let again = resume(open_autosave(root.path()).1).at_rest();
    // The second chapter stands for the edits that are in no file.
    assert!(again.chapters.len() == 2 && again.is_changed());
    assert!(again.document() == cleared.document() && !first_cells.exists());
}

#[test]
fn an_autosave_of_version_1_opens_and_is_whole_after_the_next_save() {
    let root = fixture(1);
    assert_restores(root.path(), Writer::Release);
    let (autosave, restored) = open_autosave(root.path());
    autosave.unwrap().save_soon(state(resume(restored).at_rest()));
    assert!(root.path().join("tabs-1.json").exists());
    assert_restores(root.path(), Writer::Release);
}

/// What version 2 has added.
fn marked_work() -> (Driver, Setup) {
    let mut driver = Driver::new("#O Ada\nx = 5, y = 3, rule = LifeHistory\n.E2.D$2.C$3A.F!".parse().unwrap());
    driver.send(Command::LinkFile(None, "ship.rle".into()));
    driver.go_to(8);
    driver.send(Command::Reload);
    driver.send(Command::Describe(preset("glider")));
    let selection = Some(Rect::spanning(&Point::new(0, 0), &Point::new(1, 1)));
    let selections = Selections { before: selection.clone(), after: None };
    driver.send(Command::Edit(driver.at_rest(), Edit::clear("Cleared", selection.as_ref().unwrap()), selections));
    driver.go_to(5);
    driver.send(Command::Undo);
    (driver, Setup { speed: Some(Speed::TOP), step: Some(46.into()), selection, ..setup() })
}

#[test]
fn an_autosave_of_version_2_opens_with_its_tabs_marks_and_notes() {
    let (expected, setup) = marked_work();
    let fresh = tempfile::tempdir().unwrap();
    let mut saved = state(varied_work().0.at_rest());
    saved.tabs.push(TabState { id: TabId(1), snapshot: expected.at_rest(), setup: setup.clone() });
    open_autosave(fresh.path()).0.unwrap().save_soon(State { active: 1, ..saved });

    for (root, writer) in [(fixture(2), Writer::Release), (fresh, Writer::ThisProgram)] {
        assert_restores(root.path(), writer);
        let (_lock, mut restored) = open_autosave(root.path());
        assert_eq!((restored.active, &restored.tabs[1].setup), (1, &setup));
        let mut driver = drive(restored.tabs.remove(1));
        let shown = driver.at_rest();
        assert_eq!((shown.document(), shown.file()), (expected.at_rest().document(), expected.at_rest().file()));
        let notes = &shown.chapter().notes;
        assert!(notes.is_described && notes.selections.as_ref().unwrap().before == setup.selection);
        assert_eq!(driver.send(Command::Redo).pattern, evolved(&shown.document(), 5));
        assert_eq!(
            driver.send(Command::GoTo(shown.chapters[1].chapter.opening())).pattern.state_at(&Point::new(4, 2)),
            6
        );
    }
}

#[test]
fn the_windows_of_version_1_become_tabs() {
    let root = fixture(1);
    copy_folder(&root.path().join("workspace-1"), &root.path().join("workspace-2"));
    assert_eq!(names(open_autosave(root.path()).1), ["Glider", "Glider"]);
}

#[test]
fn tabs_come_back_in_their_order_and_a_closed_one_is_removed() {
    let root = tempfile::tempdir().unwrap();
    let [acorn, block, pulsar] = ["acorn", "block", "pulsar"].map(|name| Driver::new(preset(name)).at_rest());
    let tabs = vec![tab(0, acorn.clone()), tab(1, block), tab(2, pulsar)];
    open_autosave(root.path()).0.unwrap().save_soon(State { tabs, active: 2, ..state(acorn.clone()) });

    let (autosave, restored) = open_autosave(root.path());
    assert_eq!(restored.active, 2);
    let mut tabs: Vec<_> = (0..).zip(restored.tabs).map(|(id, work)| tab(id, drive(work).at_rest())).collect();
    tabs.swap_remove(0);
    autosave.unwrap().save_soon(State { tabs, ..state(acorn) });
    assert_eq!(names(open_autosave(root.path()).1), ["Pulsar", "Block"]);
    assert!(!root.path().join("workspace-1").exists());

    fs::write(root.path().join("tabs-1.json"), "{").unwrap();
    assert_eq!(open_autosave(root.path()).1.tabs.len(), 2);
}

#[test]
fn a_damaged_or_newer_autosave_is_set_aside_whole() {
    for (content, cause) in [("{\"version\":1,\"ser", "damaged"), ("{\"version\":99}", "newer version")] {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("workspace-1")).unwrap();
        for file in ["workspace-1/state.json", "settings.json"] {
            fs::write(root.path().join(file), content).unwrap();
        }
        let (autosave, restored) = open_autosave(root.path());
        assert!(
            restored.tabs.is_empty()
                && restored.complaints.iter().filter(|complaint| complaint.contains(cause)).count() == 2
        );
        autosave.unwrap().save_soon(state(Driver::new(preset("glider")).at_rest()));
        for file in ["workspace-1.set-aside-1/state.json", "settings.json.set-aside-1"] {
            assert_eq!(fs::read_to_string(root.path().join(file)).unwrap(), content);
        }
    }
}

#[test]
fn work_saved_while_playing_never_shows_cells_of_another_generation() {
    let (root, mut driver) = (tempfile::tempdir().unwrap(), Driver::new(preset("acorn")));
    let playing = Snapshot { is_playing: true, ..(*driver.go_to(4000)).clone() };
    open_autosave(root.path()).0.unwrap().save_soon(state(Arc::new(playing)));
    let driver = resume(open_autosave(root.path()).1);
    for shown in [driver.0.snapshot(), driver.at_rest()] {
        assert!(shown.pattern == evolved(&preset("acorn"), shown.generation().to_u64().unwrap()));
    }
    assert_eq!(*driver.at_rest().generation(), 4000.into());
}

#[test]
fn two_windows_keep_their_own_work_and_the_next_gets_all_of_it() {
    let root = tempfile::tempdir().unwrap();
    let windows = [open_autosave(root.path()), open_autosave(root.path())];
    for ((autosave, _), name) in windows.into_iter().zip(["acorn", "pulsar"]) {
        autosave.unwrap().save_soon(state(Driver::new(preset(name)).at_rest()));
    }
    let [(_first, all), (_second, rest)] = [open_autosave(root.path()), open_autosave(root.path())];
    let mut names = names(all);
    names.sort();
    assert_eq!((names, rest.tabs.len()), (vec!["Acorn".into(), "Pulsar".into()], 0));
}

#[test]
fn a_folder_that_cannot_be_written_is_reported() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let (autosave, restored) = open_autosave(not_a_folder.path());
    assert!(autosave.is_none() && restored.complaints[0].contains("will not be saved automatically"));
}

#[test]
fn a_history_outlives_its_rule_file() {
    let (root, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let rules = crate::rules::RuleFolders::of_user(Some(folder.path()));
    rules.install("Grow", "n_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0,2,0,2").unwrap();
    let mut driver = Driver::new(
        Document::read_with(&b"x = 1, y = 1, rule = Grow:T9,9\nB!"[..], "", None, &rules).unwrap().document,
    );
    open_autosave(root.path()).0.unwrap().save_soon(state(driver.draw(0, 3)));
    drop(folder);
    let later = resume(open_autosave(root.path()).1).go_to(3);
    assert_eq!((later.document(), &later.population), (driver.go_to(3).document(), &5u8.into()));
}
