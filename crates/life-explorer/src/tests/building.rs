//! What a builder relies on: Undo, Reset, marks, step sizes and credit.

use life_core::{Marking, Rule};

use super::*;
use crate::editing::{Floating, StampMode};

impl Driver {
    fn stamp(&mut self, document: Document, x: i64, y: i64) -> Arc<Snapshot> {
        let shown = self.at_rest();
        self.edit(Floating::new(document).unwrap().stamp(
            &shown.pattern,
            shown.rule(),
            &Point::new(x, y),
            StampMode::Or,
        ))
    }

    #[track_caller]
    fn assert_leads_to(&mut self, command: Command, expected: &Snapshot) {
        assert_eq!(self.send(command).position, expected.position);
        assert_eq!(self.at_rest().pattern, expected.pattern);
    }
}

#[test]
fn undo_rewinds_the_run_first_and_redo_returns_to_its_end() {
    let mut driver = Driver::new(preset("block"));
    let (opened, stamped, ran) = (driver.at_rest(), driver.stamp(preset("glider"), 20, 20), driver.go_to(100));
    driver.assert_leads_to(Command::Undo, &stamped);
    driver.assert_leads_to(Command::Undo, &opened);
    driver.assert_leads_to(Command::Redo, &stamped);
    driver.assert_leads_to(Command::Redo, &ran);
    driver.assert_leads_to(Command::Redo, &ran);
}

#[test]
fn reset_returns_to_the_construction_and_stays_in_its_universe() {
    let mut driver = Driver::new(preset("acorn"));
    driver.send(Command::Random(Default::default()));
    let empty = driver.send(Command::New);
    driver.assert_leads_to(Command::Reset, &empty);
    driver.stamp(preset("glider"), 0, 0);
    let built = driver.stamp(preset("glider"), 20, 0);
    let ran = driver.go_to(50);
    driver.assert_leads_to(Command::Reset, &built);
    driver.assert_leads_to(Command::Redo, &ran);
    driver.draw(-9, -9);
    let later = driver.go_to(80);
    driver.assert_leads_to(Command::Reload, &later);
    driver.assert_leads_to(Command::Reset, &built);
}

#[test]
fn a_reload_is_no_change_and_a_second_one_adds_no_chapter() {
    let mut driver = Driver::new(preset("acorn"));
    let edited = driver.draw(9, 9);
    assert!(edited.is_changed());
    driver.send(Command::Reload);
    let reloaded = driver.send(Command::Reload);
    assert!(!reloaded.is_changed() && reloaded.chapters.len() == 3 && reloaded.document() == preset("acorn"));
    driver.assert_leads_to(Command::Undo, &edited);
}

#[test]
fn the_envelope_is_turned_on_cleared_and_dropped_without_touching_the_live_cells() {
    let mut driver = Driver::start(History::of(preset("glider")), 0);
    let marked: Rule = "LifeHistory".parse().unwrap();
    driver.send(Command::SetRule(marked.clone()));
    let (ran, alive) = (driver.go_to(40), evolved(&preset("glider"), 40));
    assert!(ran.population == 5u8.into() && ran.pattern.only_state(Marking::ENVELOPE).population() > 30u8.into());
    assert_eq!(driver.send(Command::ClearEnvelope).pattern, alive);
    driver.assert_leads_to(Command::Undo, &ran);
    assert_eq!(driver.send(Command::SetRule("/2/3".parse().unwrap())).pattern, alive);
    assert_eq!(driver.at_rest().document().author, preset("glider").author);
}

#[test]
fn a_stamped_envelope_covers_no_live_cell() {
    let mut driver = Driver::new("x = 2, y = 1, rule = LifeHistory\nAB!".parse().unwrap());
    let stamped = driver.stamp("x = 3, y = 1, rule = LifeHistory\nBAD!".parse().unwrap(), 1, 0);
    assert_eq!(stamped.pattern, Pattern::from_states([(0, 0, 1), (1, 0, 1), (2, 0, 4)]));
}

#[test]
fn an_edit_turns_the_credit_into_a_comment_unless_the_user_has_confirmed_it() {
    let mut driver = Driver::new(preset("acorn"));
    driver.draw(9, 9);
    let edited = driver.draw(9, 11).document();
    assert_eq!((edited.name.as_deref(), edited.author), (Some("Acorn, edited"), None));
    assert_eq!(edited.comments, format!("Edited from Acorn (Charles Corderman).\n\n{}", preset("acorn").comments));
    driver.send(Command::Describe(preset("acorn")));
    assert_eq!(driver.draw(9, 13).document().author, preset("acorn").author);
}

#[test]
fn playing_shows_only_whole_steps_at_any_speed() {
    for speed in [Speed::from(6), Speed::from(12), Speed::TOP] {
        let mut driver = Driver::new(preset("new-gun"));
        driver.0.configure(Settings { speed, ..driver.0.settings });
        driver.0.send(Command::SetStep(46.into()));
        driver.0.send(Command::PlayOrPause);
        driver.wait_for(|shown| {
            assert_eq!(shown.generation().as_big() % 46u8, 0u8.into());
            *shown.generation() > 400.into()
        });
        assert_eq!(driver.send(Command::Pause).generation().as_big() % 46u8, 0u8.into());
    }
}

#[test]
fn pausing_stays_at_what_was_seen() {
    let mut driver = Driver::new(preset("gosper-glider-gun"));
    driver.0.send(Command::PlayOrPause);
    let seen = driver.wait_for(|shown| *shown.generation() > 0.into());
    driver.wait_for(|shown| shown.generation() > seen.generation());
    assert!(!driver.0.pause_at(&seen).is_playing);
    assert_eq!(driver.at_rest().position, seen.position);
    assert_eq!(driver.send(Command::Advance(30.into())).pattern, evolved(&seen.document(), 30));
}

#[test]
fn a_gun_and_its_eater_play_for_a_period_after_they_have_settled() {
    let eater = "x = 4, y = 4\n2o$obo$2bo$2b2o!".parse::<Document>().unwrap().pattern;
    let cells = preset("gosper-glider-gun").pattern.union(&eater.translated(&Point::new(10, 10)));
    let stopped = Driver::new(Document::new(cells, Rule::life())).send(Command::PlayOrPause);
    let (analysis, settles_at) = stopped.settlement().unwrap();
    assert_eq!(analysis.motion.as_ref().unwrap().period(), &30.into());
    assert_eq!(*stopped.generation(), settles_at + 30);
}
