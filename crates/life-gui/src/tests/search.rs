//! The search page, and what the census page says about growth.

use super::*;

#[test]
fn a_click_on_a_find_opens_its_soup_and_rings_it() {
    let mut window = Window::new();
    window.press_ctrl(Key::I);
    window.click("Search");
    window.fill("Seed of the soups", "tidepool");
    window.click("Start");
    let census = |window: &Window| window.bench().searcher.as_ref().unwrap().report().unwrap();
    window.wait_until("some finds", |window| census(window).soups() > 50);
    window.click("Stop");
    window.wait_for("Go on");
    // The last report comes a moment after the stop.
    std::thread::sleep(Duration::from_secs(1));
    window.settle();
    let title = life_explorer::verdict::name_for_code(
        census(&window).rarest_first().iter().find(|(code, _)| code.starts_with('x')).unwrap().0,
    );
    window.click(&title);
    window.wait_until("the ring", |window| window.tab().highlighted_tally().is_some());
    assert_eq!(window.bench().tabs.len(), 2);
    assert_eq!(
        life_explorer::verdict::name_for_code(window.tab().highlighted_tally().unwrap().apgcode().unwrap()),
        title
    );
}

#[test]
fn the_census_page_shows_what_a_rake_makes() {
    let mut window = Window::new();
    window.open_preset("Space rake");
    window.key(Key::F6);
    window.wait_for("Puffer, c/2 orthogonal, period 20");
    assert!(window.shows("5 cells in each period") && window.shows("In each period it makes"));
}
