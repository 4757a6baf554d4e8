//! Saving and coming back.

use std::fs;
use std::path::Path;

use life_host::link::View;

use super::playing::Driver;
use super::*;
use crate::autosave::{Autosave, Restored, Setup, State, TabState};

fn open_autosave(root: &Path) -> (Option<Autosave>, Restored) {
    Autosave::open(root, Arc::new(|| {}))
}

fn setup() -> Setup {
    Setup { view: Some(View { x: 7.into(), y: (-3).into(), cell_pixels: 16, shrink_exponent: 0 }), ..Setup::default() }
}

fn tab_state(id: u64, contents: Contents) -> TabState {
    TabState { id: TabId(id), snapshot: Arc::new(Snapshot::of(&Workspace::holding(contents))), setup: setup() }
}

fn state(contents: Contents) -> State {
    let preferences = Preferences { colours: Colours::Age, ..Preferences::default() };
    State { preferences, tabs: vec![tab_state(0, contents)], active: 0 }
}

fn resume(mut restored: Restored) -> Workspace {
    assert_eq!(restored.errors, [""; 0]);
    restored.tabs.remove(0).workspace
}

fn names(restored: Restored) -> Vec<String> {
    restored.tabs.into_iter().map(|mut work| work.workspace.now().document().name.unwrap()).collect()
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
fn varied_work() -> (Workspace, Vec<Contents>) {
    let mut tab = Workspace::new(preset("acorn"));
    let mut way = vec![tab.go_to(40)];
    way.extend([tab.draw(30, 30), tab.call(Call::SetRule("Star Wars:T80,60".parse().unwrap()))]);
    way.extend([tab.call(Call::Random(Default::default())), tab.call(Call::New)]);
    tab.call(Call::Open(preset("glider")));
    way.push(tab.go_to(9));
    (tab, way)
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
    let (mut expected, mut way) = varied_work();
    if writer == Writer::Release {
        way[2].present.pattern = way[1].cells().fitted_to(way[2].rule());
    }
    let saved = state(expected.now());
    assert_eq!((&restored.preferences, &restored.tabs[0].setup), (&saved.preferences, &setup()));
    let mut tab = resume(restored);
    assert!(tab.now().document() == expected.now().document());
    for stop in way {
        let shown = tab.call(Call::GoTo(stop.position.clone()));
        assert_eq!(
            (&shown.present.pattern, shown.rule(), &shown.position),
            (&stop.present.pattern, stop.rule(), &stop.position)
        );
    }
    assert_eq!(tab.now().history.entries[0].chapter.about.author, preset("acorn").author);
}

#[test]
fn the_autosave_brings_back_every_chapter_and_writes_each_once() {
    let (root, (mut tab, _)) = (tempfile::tempdir().unwrap(), varied_work());
    open_autosave(root.path()).0.unwrap().save_soon(state(tab.now()));
    assert_restores(root.path(), Writer::ThisProgram);

    let first_cells = root.path().join("workspace-1/1-0-cells.mc.gz");
    let written_at = fs::metadata(&first_cells).unwrap().modified().unwrap();
    let (autosave, restored) = open_autosave(root.path());
    autosave.unwrap().save_soon(state(resume(restored).draw(5, 5)));
    assert_eq!(fs::metadata(&first_cells).unwrap().modified().unwrap(), written_at);

    let (autosave, restored) = open_autosave(root.path());
    let cleared = resume(restored).call(Call::ClearHistory);
    autosave.unwrap().save_soon(state(cleared.clone()));
    let again = resume(open_autosave(root.path()).1).now();
    assert!(again.history.entries.len() == 1 && again.is_changed());
    assert!(again.document() == cleared.document() && !first_cells.exists());
}

#[test]
fn an_autosave_of_version_1_opens_and_is_whole_after_the_next_save() {
    let root = fixture(1);
    assert_restores(root.path(), Writer::Release);
    let (autosave, restored) = open_autosave(root.path());
    autosave.unwrap().save_soon(state(resume(restored).now()));
    assert!(root.path().join("tabs-1.json").exists());
    assert_restores(root.path(), Writer::Release);
}

/// What version 2 has added.
fn marked_work() -> (Workspace, Setup) {
    let mut tab = Workspace::new("#O Ada\nx = 5, y = 3, rule = LifeHistory\n.E2.D$2.C$3A.F!".parse().unwrap());
    tab.call(Call::LinkFile("ship.rle".into(), None));
    tab.go_to(8);
    tab.call(Call::Reload);
    tab.call(Call::Describe(preset("glider")));
    tab.call(Call::Select(rect((0, 0), (1, 1))));
    tab.call(Call::Clear("Cleared".into()));
    tab.go_to(5);
    tab.call(Call::Undo);
    (tab, Setup { speed: Some(Speed::TOP), step: Some(46.into()), ..setup() })
}

#[test]
fn an_autosave_of_version_2_opens_with_its_tabs_marks_and_notes() {
    let (mut expected, setup) = marked_work();
    let fresh = tempfile::tempdir().unwrap();
    let mut saved = state(varied_work().0.now());
    saved.tabs.push(TabState { setup: setup.clone(), ..tab_state(1, expected.now()) });
    open_autosave(fresh.path()).0.unwrap().save_soon(State { active: 1, ..saved });

    for (root, writer) in [(fixture(2), Writer::Release), (fresh, Writer::ThisProgram)] {
        assert_restores(root.path(), writer);
        let (_lock, mut restored) = open_autosave(root.path());
        assert_eq!((restored.active, &restored.tabs[1].setup), (1, &setup));
        let mut tab = restored.tabs.remove(1).workspace;
        let shown = tab.now();
        assert_eq!((shown.document(), shown.file()), (expected.now().document(), expected.now().file()));
        let notes = &shown.chapter().notes;
        assert!(notes.is_described && notes.selections.as_ref().unwrap().before == shown.selection);
        assert_eq!(shown.selection, rect((0, 0), (1, 1)));
        assert_eq!(tab.call(Call::Redo).present.pattern, evolved(&shown.document(), 5));
        assert_eq!(
            tab.call(Call::GoTo(shown.history.entries[1].chapter.opening()))
                .present
                .pattern
                .state_at(&Point::new(4, 2)),
            6
        );
    }
}

/// What version 3 has added: edits that were cleared, a position before the timeline's end, and a lifted selection.
fn lifted_work() -> Workspace {
    let mut tab = Workspace::new(preset("glider"));
    tab.draw(9, 9);
    tab.call(Call::ClearHistory);
    tab.go_to(8);
    tab.draw(20, 20);
    tab.go_to(4);
    tab.call(Call::SelectAll);
    for change in [Move::Shift(Point::new(5, -2)), Move::Transform(Transform::RotateClockwise), Move::Advance] {
        tab.call(Call::Move(change));
    }
    tab
}

#[test]
fn an_autosave_of_version_3_opens_with_its_timeline_and_its_lifted_selection() {
    let (expected, fresh) = (lifted_work().now(), tempfile::tempdir().unwrap());
    open_autosave(fresh.path()).0.unwrap().save_soon(state(expected.clone()));
    for root in [fixture(3), fresh] {
        let shown = resume(open_autosave(root.path()).1).now();
        assert_eq!((shown.document(), &shown.selection), (expected.document(), &expected.selection));
        assert!(shown.timeline_end.index() == 1 && shown.entry().is_unsaved && shown.lifted.unwrap().phase() == 1);
    }
}

#[test]
fn going_on_after_a_restart_needs_none_of_the_earlier_run() {
    let (root, mut tab) = (tempfile::tempdir().unwrap(), Workspace::new(preset("acorn")));
    tab.go_to(300);
    tab.draw(90, 90);
    let saved = tab.go_to(400);
    open_autosave(root.path()).0.unwrap().save_soon(state(saved.clone()));
    let (_lock, restored) = open_autosave(root.path());
    // Any replay from the start would now fail.
    fs::remove_file(root.path().join("workspace-1/1-0-cells.mc.gz")).unwrap();
    let mut driver = Driver::start(resume(restored), 1 << 28);
    assert_eq!(*driver.call(Call::Advance(5.into())).cells(), evolved(&saved.document(), 5));
}

#[test]
fn identify_after_a_restart_finds_the_same_generation() {
    let (root, mut tab) = (tempfile::tempdir().unwrap(), Workspace::new(preset("r-pentomino")));
    tab.go_to(300);
    tab.draw(900, 0);
    open_autosave(root.path()).0.unwrap().save_soon(state(tab.go_to(2000)));
    let mut driver = Driver::start(resume(open_autosave(root.path()).1), 1 << 28);
    driver.0.send(Command::Identify);
    assert_eq!(driver.wait_for(|shown| shown.settlement().is_some()).settlement().unwrap().1, &1103.into());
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
    let [acorn, block, pulsar] = ["acorn", "block", "pulsar"].map(|name| Workspace::new(preset(name)).now());
    let tabs = vec![tab_state(0, acorn.clone()), tab_state(1, block), tab_state(2, pulsar)];
    open_autosave(root.path()).0.unwrap().save_soon(State { tabs, active: 2, ..state(acorn.clone()) });

    let (autosave, restored) = open_autosave(root.path());
    assert_eq!(restored.active, 2);
    let mut tabs: Vec<_> = (0..).zip(restored.tabs).map(|(id, mut work)| tab_state(id, work.workspace.now())).collect();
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
        assert!(restored.tabs.is_empty() && restored.errors.iter().filter(|error| error.contains(cause)).count() == 2);
        autosave.unwrap().save_soon(state(Workspace::new(preset("glider")).now()));
        for file in ["workspace-1.set-aside-1/state.json", "settings.json.set-aside-1"] {
            assert_eq!(fs::read_to_string(root.path().join(file)).unwrap(), content);
        }
    }
}

#[test]
fn work_saved_while_playing_never_shows_cells_of_another_generation() {
    let (root, mut tab) = (tempfile::tempdir().unwrap(), Workspace::new(preset("acorn")));
    let mut playing = state(tab.go_to(4000));
    Arc::make_mut(&mut playing.tabs[0].snapshot).is_playing = true;
    open_autosave(root.path()).0.unwrap().save_soon(playing);
    let mut tab = resume(open_autosave(root.path()).1);
    for shown in [tab.contents().clone(), tab.now()] {
        assert!(shown.present.pattern == evolved(&preset("acorn"), shown.generation().to_u64().unwrap()));
    }
    assert_eq!(*tab.now().generation(), 4000.into());
}

#[test]
fn two_windows_keep_their_own_work_and_the_next_gets_all_of_it() {
    let root = tempfile::tempdir().unwrap();
    let windows = [open_autosave(root.path()), open_autosave(root.path())];
    for ((autosave, _), name) in windows.into_iter().zip(["acorn", "pulsar"]) {
        autosave.unwrap().save_soon(state(Workspace::new(preset(name)).now()));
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
    assert!(autosave.is_none() && restored.errors[0].contains("will not be saved automatically"));
}

#[test]
fn a_history_outlives_its_rule_file() {
    let (root, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let rules = life_host::rules::RuleFolders::of_user(Some(folder.path()));
    rules.install("Grow", "n_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0,2,0,2").unwrap();
    let mut tab = Workspace::new(
        Document::read_with(&b"x = 1, y = 1, rule = Grow:T9,9\nB!"[..], "", None, &rules).unwrap().document,
    );
    open_autosave(root.path()).0.unwrap().save_soon(state(tab.draw(0, 3)));
    drop(folder);
    let later = resume(open_autosave(root.path()).1).go_to(3);
    assert_eq!((later.document(), later.cells().population()), (tab.go_to(3).document(), 5u8.into()));
}
