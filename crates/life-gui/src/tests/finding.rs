//! The Find page, parents, text stamps, and the figures of an oscillator.

use super::*;
use crate::state::Action;

impl Window {
    fn set_number(&mut self, label: &str, number: &str) {
        self.fill(label, number);
        self.key(Key::Enter);
    }
}

#[test]
fn the_find_page_takes_its_box_from_the_selection_and_opens_a_find_in_a_tab() {
    let mut window = Window::showing("16o4$o!");
    window.press_ctrl(Key::A);
    window.ask(Intent::Do(Action::FindPatterns));
    window.settle();
    window.set_number("Period to find", "3");
    window.set_number("Cells down in a period", "1");
    window.click("Start");
    window.wait_for("and there are no more");
    window.harness.get_all_by_label("Spaceship of period 3").next().unwrap().click();
    window.settle();
    assert_eq!((window.bench().tabs.len(), window.cells().population()), (2, 25u8.into()));

    window.set_number("Period to find", "19");
    window.set_number("Height of the box", "30");
    window.click("Start");
    window.wait_until("a report", |window| window.bench().finding.as_ref().unwrap().findings.guesses > 0);
    window.click("Stop");
    assert!(window.shows("before the search was stopped"));
    window.click("C4");
    window.click("Start");
    window.wait_for("cannot move that way");
}

#[test]
fn a_stamped_word_gets_a_parent_that_steps_to_it() {
    let mut window = Window::empty();
    window.press(Modifiers::SHIFT, Key::T);
    window.answer("Hi");
    window.key(Key::T);
    let word = window.cells();
    assert_eq!(word.population(), Pattern::lettering("Hi").unwrap().population());
    window.key(Key::B);
    assert_eq!(window.cells(), word);
    window.click("Find a parent");
    assert!(window.cells() != word && window.generation() == 0);
    window.key(Key::N);
    assert_eq!((window.cells(), window.generation()), (word.clone(), 1));
    (0..2).for_each(|_| window.press_ctrl(Key::Z));
    assert_eq!((window.cells(), window.generation()), (word, 0));
}

#[test]
fn the_census_page_has_an_oscillators_figures_and_copies_its_least_rule() {
    let mut window = Window::showing("3o!");
    window.key(Key::F6);
    window.wait_for("5, with 4 in the rotor");
    window.click("Colour each cell by its period");
    assert!(window.bench().shows_periods && window.bench().profile().unwrap().periods == [1, 2]);
    window.click("Least rule B3i/S2i");
    assert_eq!(window.clipboard, "B3i/S2i");
}
