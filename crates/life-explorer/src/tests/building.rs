//! What a builder relies on: Undo, Reset, selections, stamps, marks and credit.

use life_core::Marking;

use super::*;

#[test]
fn undo_rewinds_the_run_first_and_redo_returns_to_its_end() {
    let mut tab = Workspace::new(preset("block"));
    let (opened, stamped, ran) = (tab.now(), tab.stamp_at(preset("glider"), 20, 20), tab.go_to(100));
    tab.assert_leads_to(Call::Undo, &stamped);
    tab.assert_leads_to(Call::Undo, &opened);
    tab.assert_leads_to(Call::Redo, &stamped);
    tab.assert_leads_to(Call::Redo, &ran);
    tab.assert_leads_to(Call::Redo, &ran);
}

#[test]
fn reset_returns_to_the_construction_and_stays_in_its_universe() {
    let mut tab = Workspace::new(preset("acorn"));
    tab.call(Call::Random(Default::default()));
    let empty = tab.call(Call::New);
    tab.assert_leads_to(Call::Reset, &empty);
    tab.stamp_at(preset("glider"), 0, 0);
    let built = tab.stamp_at(preset("glider"), 20, 0);
    let ran = tab.go_to(50);
    tab.assert_leads_to(Call::Reset, &built);
    tab.assert_leads_to(Call::Redo, &ran);
    tab.draw(-9, -9);
    let later = tab.go_to(80);
    tab.assert_leads_to(Call::Reload, &later);
    tab.assert_leads_to(Call::Reset, &built);
}

#[test]
fn a_reload_is_no_change_and_a_second_one_adds_no_chapter() {
    let mut tab = Workspace::new(preset("acorn"));
    let edited = tab.draw(9, 9);
    assert!(edited.is_changed());
    tab.call(Call::Reload);
    let reloaded = tab.call(Call::Reload);
    assert!(!reloaded.is_changed() && reloaded.history.entries.len() == 3 && reloaded.document() == preset("acorn"));
    tab.assert_leads_to(Call::Undo, &edited);
}

#[test]
fn the_envelope_is_turned_on_cleared_and_dropped_without_touching_the_live_cells() {
    let mut tab = with_budget(preset("glider"), 0);
    let marked: Rule = "LifeHistory".parse().unwrap();
    tab.call(Call::SetRule(marked.clone()));
    let (ran, alive) = (tab.go_to(40), evolved(&preset("glider"), 40));
    assert!(
        ran.cells().population_under(&marked) == 5u8.into()
            && ran.present.pattern.only_state(Marking::ENVELOPE).population() > 30u8.into()
    );
    assert_eq!(tab.call(Call::ClearEnvelope).present.pattern, alive);
    tab.assert_leads_to(Call::Undo, &ran);
    assert_eq!(tab.call(Call::SetRule("/2/3".parse().unwrap())).present.pattern, alive);
    assert_eq!(tab.now().document().author, preset("glider").author);
}

#[test]
fn a_stamped_envelope_covers_no_live_cell() {
    let mut tab = Workspace::new("x = 2, y = 1, rule = LifeHistory\nAB!".parse().unwrap());
    let stamped = tab.stamp_at("x = 3, y = 1, rule = LifeHistory\nBAD!".parse().unwrap(), 1, 0);
    assert_eq!(stamped.present.pattern, Pattern::from_states([(0, 0, 1), (1, 0, 1), (2, 0, 4)]));
}

#[test]
fn an_edit_turns_the_credit_into_a_comment_unless_the_user_has_confirmed_it() {
    let mut tab = Workspace::new(preset("acorn"));
    tab.draw(9, 9);
    let edited = tab.draw(9, 11).document();
    assert_eq!((edited.name.as_deref(), edited.author), (Some("Acorn, edited"), None));
    assert_eq!(edited.comments, format!("Edited from Acorn (Charles Corderman).\n\n{}", preset("acorn").comments));
    tab.call(Call::Describe(preset("acorn")));
    assert_eq!(tab.draw(9, 13).document().author, preset("acorn").author);
}

#[test]
fn undo_returns_the_selection_with_the_cells() {
    let mut tab = Workspace::new(preset("glider"));
    let calls = r#"["SelectAll", {"Move": {"Shift": ["1", "0"]}}, "Undo", {"Move": {"Shift": ["0", "1"]}}, "PutDown"]"#;
    serde_json::from_str::<Vec<Call>>(calls).unwrap().into_iter().for_each(|call| _ = tab.call(call));
    assert_eq!(*tab.now().cells(), preset("glider").pattern.translated(&Point::new(0, 1)));
}

#[test]
fn an_edit_that_changes_nothing_makes_no_chapter() {
    let mut tab = Workspace::new("x = 2, y = 2, rule = LifeHistory\n2A$2A!".parse().unwrap());
    tab.call(Call::Select(rect((-5, -5), (5, 5))));
    let calls = [
        Call::Crop,
        Call::AdvanceOutside,
        Call::ClearEnvelope,
        Call::SetCell(0, 0, 1),
        Call::Describe(Document::default()),
    ];
    for call in calls.into_iter().chain([Call::Select(rect((7, 7), (9, 9))), Call::Clear("Cleared".into())]) {
        assert_eq!(tab.ask(call).unwrap(), Reply::Done);
    }
    let after = tab.stamp_at(preset("block"), 1, 1);
    assert!(after.history.entries.len() == 1 && !after.has_unsaved_edits());
}

#[test]
fn a_stamp_changes_the_rule_only_when_it_is_stamped_and_in_the_same_edit() {
    let mut tab = Workspace::new(preset("block"));
    let before = tab.now();
    let mut floating = Floating::new("x = 2, y = 1, rule = /2/3\nAB!".parse().unwrap()).unwrap();
    floating.brings_its_rule = true;
    assert_eq!(*tab.call(Call::Float(Some(Box::new(floating)))).rule(), Rule::life());
    let after =
        tab.call(Call::Stamp { pointer: Point::new(9, 9), mode: StampMode::Or, keeps_floating: false, selects: false });
    assert_eq!((after.rule().states(), after.cells().state_at(&Point::new(9, 9))), (3, 2));
    assert_eq!(tab.call(Call::Undo).document(), before.document());
}

#[test]
fn cleared_edits_stay_unsaved_until_the_present_cells_are_saved() {
    let mut tab = Workspace::new(preset("acorn"));
    tab.call(Call::LinkFile("acorn.rle".into(), None));
    let Reply::ToSave(_, unedited) = tab.ask(Call::PrepareSave).unwrap() else { panic!() };
    assert!(tab.draw(9, 9).is_changed() && !tab.call(Call::Undo).is_changed() && tab.call(Call::Redo).is_changed());
    for call in [Call::ClearHistory, Call::Undo, Call::Reload, Call::LinkFile("late.rle".into(), Some(unedited))] {
        let after = tab.call(call);
        assert!(after.is_changed() && after.file().unwrap().name == "acorn.rle");
    }
    assert!(!tab.call(Call::LinkFile("acorn.rle".into(), None)).has_unsaved_edits());
}

#[test]
fn saving_a_lifted_selection_links_the_chapter_that_holds_it() {
    let mut tab = Workspace::new(preset("glider"));
    tab.call(Call::SelectAll);
    let moved = tab.call(Call::Move(Move::Shift(Point::new(5, 0))));
    let Reply::ToSave(document, version) = tab.ask(Call::PrepareSave).unwrap() else { panic!() };
    assert!(moved.is_changed() && document.pattern == *moved.cells());
    tab.call(Call::Undo);
    assert!(tab.call(Call::LinkFile("moved.rle".into(), Some(version))).is_changed());
    assert!(!tab.call(Call::Redo).is_changed());
}
