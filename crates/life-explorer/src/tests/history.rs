//! Moving through the history, and the timeline.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

#[test]
fn back_crosses_a_load_and_an_edit_and_forward_returns() {
    let mut tab = with_budget(preset("glider"), 0);
    let mut way = vec![tab.now(), tab.call(Call::Advance(1.into()))];
    way.extend([
        tab.call(Call::Open(preset("acorn"))),
        tab.call(Call::Advance(1.into())),
        tab.draw(9, 9),
        tab.call(Call::Advance(1.into())),
    ]);
    let is_same = |a: &Contents, b: &Contents| a.position == b.position && a.document() == b.document();
    assert!(way.iter().rev().skip(1).all(|expected| is_same(&tab.call(Call::Back), expected)));
    assert!(is_same(&tab.call(Call::Back), &way[0]));
    assert!(way.iter().skip(1).all(|expected| is_same(&tab.call(Call::Forward), expected)));
    assert_eq!(*tab.call(Call::Forward).generation(), 3.into());
}

#[test]
fn an_edit_in_the_past_keeps_the_old_future() {
    let mut tab = Workspace::new(preset("r-pentomino"));
    let future = tab.go_to(100);
    tab.go_to(10);
    assert_eq!(tab.draw(50, 50).history.entries[0].furthest, 100.into());
    assert!(tab.call(Call::GoTo(future.position.clone())).present.pattern == future.present.pattern);
}

#[test]
fn back_works_after_a_jump_beyond_machine_words() {
    let (mut tab, far) = (Workspace::new(preset("gosper-glider-gun")), "2^100".parse::<Generation>().unwrap());
    let there = tab.go_to(far.clone());
    assert_eq!(there.cells().population().to_string(), "211275100038038233582783867604");
    let before = tab.call(Call::Back);
    assert!(*before.generation() == &far - 1 && evolved(&before.document(), 1) == there.present.pattern);
}

#[test]
fn opened_patterns_beyond_the_budget_come_back_from_disk() {
    let soup = |seed| {
        life_host::recipe::Recipe { width: 1400, height: 1400, seed, ..Default::default() }
            .document(&life_core::Rule::life())
            .unwrap()
    };
    let mut tab = with_budget(soup(1), 1000);
    let opened = tab.call(Call::Open(soup(2)));
    assert!(opened.history.entries.iter().all(|entry| entry.chapter.stored()[0].1.memory_bytes() == 0));
    assert!(tab.call(Call::Undo).present.pattern == soup(1).pattern);
}

/// An acorn that has run to generation 100, with edits at 30 and 60. The contents are those just after each edit.
fn edited_twice(history_bytes: usize) -> (Workspace, [Contents; 2]) {
    let mut tab = with_budget(preset("acorn"), history_bytes);
    let edits = [30, 60].map(|generation| {
        tab.go_to(generation);
        tab.stamp_at(preset("glider"), generation as i64, 40)
    });
    tab.go_to(100);
    (tab, edits)
}

#[test]
fn one_timeline_runs_through_all_edits_in_both_directions() {
    for budget in [1 << 28, 0] {
        let (mut tab, [first, second]) = edited_twice(budget);
        for generation in [10, 45, 100, 0, 60, 29, 30] {
            let from = [&second, &first].into_iter().find(|edit| *edit.generation() <= generation.into());
            let from = from.map_or(preset("acorn"), Contents::document);
            let shown = tab.go_to(generation);
            assert_eq!(*shown.cells(), evolved(&from, generation - from.generation.to_u64().unwrap()));
            assert!(shown.timeline_end == second.position.chapter && shown.is_changed());
        }
    }
}

#[test]
fn running_repeats_the_edits_on_the_timeline_but_none_that_was_undone() {
    let (mut tab, [first, second]) = edited_twice(1 << 28);
    tab.go_to(10);
    assert_eq!(*tab.call(Call::Advance(60.into())).cells(), evolved(&second.document(), 10));
    tab.call(Call::Undo);
    tab.call(Call::Undo);
    assert_eq!(*tab.go_to(80).cells(), evolved(&first.document(), 50));

    tab.go_to(30);
    tab.call(Call::Back);
    let without_edits = tab.call(Call::Advance(5.into()));
    assert!(*without_edits.cells() == evolved(&preset("acorn"), 35) && !without_edits.is_changed());
}

#[test]
fn a_generation_before_the_universe_is_refused() {
    let mut tab = Workspace::new("#CXRLE Gen=50\nx = 3, y = 1\n3o!".parse().unwrap());
    assert!(tab.ask(Call::GoToGeneration(49.into())).unwrap_err().to_string().contains("begin at generation 50"));
}

#[test]
fn a_cancelled_call_changes_nothing() {
    let (mut tab, cancel) = (Workspace::new(preset("acorn")), Cancel::new());
    cancel.cancel();
    assert!(tab.apply(Call::Advance(1000.into()), &cancel).is_err());
    assert_eq!(tab.now().document(), preset("acorn"));
}

#[test]
fn a_transaction_is_one_chapter_whatever_it_does_and_none_if_it_fails() {
    let mut tab = with_budget(preset("acorn"), 0);
    let work = |tab: &mut Workspace| {
        (0..20_000)
            .try_for_each(|at| tab.ask(Call::SetCell(at % 200, 50 + at / 200, (at % 3).min(1) as u8)).map(drop))?;
        assert_eq!(tab.ask(Call::GetCell(199, 149))?, Reply::State(1));
        tab.ask(Call::Advance(7.into()))?;
        tab.ask(Call::SetRule("HighLife".parse()?)).map(drop)
    };
    let before = tab.now();
    let refusal = tab.transaction("Failed", |tab| work(tab).and_then(|()| tab.ask(Call::Undo).map(drop))).unwrap_err();
    assert!(refusal.to_string().contains("during a transaction") && tab.now().document() == preset("acorn"));
    tab.transaction("Filled", work).unwrap();
    let after = tab.now();
    assert!(
        after.history.entries.len() == 2 && *after.generation() == 7.into() && after.rule().name() == Some("HighLife")
    );
    tab.assert_leads_to(Call::Undo, &before);
    tab.assert_leads_to(Call::Redo, &after);
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() })]

    #[test]
    fn edits_and_runs_undone_and_redone_give_the_same_cells(
        steps in prop::collection::vec((0..8u8, 0..70u64, prop::array::uniform4(-20..20i64)), 1..10),
        budget in prop::sample::select(vec![0usize, 5_000, 1 << 28]),
    ) {
        let mut tab = with_budget(preset("acorn"), budget);
        let mut way = vec![tab.now()];
        for (kind, generations, [a, b, c, d]) in steps {
            let before = tab.call(Call::Advance(generations.into()));
            tab.call(Call::Select(rect((a, b), (c, d))));
            let after = match kind {
                0 => tab.draw(a, b),
                1 => tab.call(Call::Clear("Cleared".into())),
                2 => tab.call(Call::Crop),
                3 | 4 => {
                    tab.call(Call::Move(if kind == 3 { Move::Shift(Point::new(d, a)) } else { Move::Transform(Transform::RotateClockwise) }));
                    tab.call(Call::PutDown)
                }
                5 => tab.call(Call::Fill { density: 50.0, seed: generations }),
                6 => tab.call(Call::SetRule(format!("345/2/{}:T60,50", 3 + way.len()).parse().unwrap())),
                _ => tab.call(Call::Random(Default::default())),
            };
            // Two runs with no edit between them are one run.
            way.pop_if(|last| last.position.chapter == before.position.chapter && last.position != last.chapter().opening());
            way.extend([before, after]);
            way.dedup_by_key(|stop| stop.position.clone());
        }
        for stop in way.iter().rev().skip(1) {
            prop_assert_eq!(tab.call(Call::Undo).document(), stop.document());
        }
        for stop in &way[1..] {
            prop_assert_eq!(tab.call(Call::Redo).document(), stop.document());
        }
    }

    #[test]
    fn four_quarter_turns_of_a_selection_change_nothing(corners in prop::array::uniform4(-25..25i64)) {
        let (mut tab, selection) = (Workspace::new(preset("gosper-glider-gun")), rect((corners[0], corners[1]), (corners[2], corners[3])));
        tab.call(Call::Select(selection.clone()));
        (0..4).for_each(|_| _ = tab.call(Call::Move(Move::Transform(Transform::RotateClockwise))));
        let after = tab.call(Call::PutDown);
        prop_assert!(after.history.entries.len() == 1 && after.selection == selection);
    }
}

#[test]
fn a_route_that_is_given_up_leaves_the_timeline_and_the_selection_as_they_were() {
    let mut tab = Workspace::new(preset("acorn"));
    let first = tab.now().position;
    let other = tab.call(Call::Open(preset("block"))).position;
    tab.call(Call::GoTo(first));
    let before = tab.call(Call::SelectAll);
    tab.begin(Call::GoTo(other)).unwrap();
    tab.begin(Call::Undo).unwrap();
    let after = tab.now();
    assert_eq!((after.timeline_end, &after.selection), (before.timeline_end, &before.selection));
}
