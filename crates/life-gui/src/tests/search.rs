//! The search page, and what the census page says about growth.

use super::*;

#[test]
fn a_click_on_a_find_opens_its_soup_and_rings_it() {
    let mut window = Window::new();
    window.press_ctrl(Key::I);
    window.click("Search");
    window.fill("Seed of the soups", "tidepool");
    window.click("Start");
    let census = |window: &Window| window.bench().searches.shown().unwrap().census;
    window.wait_until("some finds", |window| census(window).soups() > 50);
    window.click("Stop");
    window.wait_for("Go on");
    window.settle();
    window.click("Spaceships");
    assert!(
        window.harness.query_by_label("Beacon").is_none() && window.harness.query_all_by_label("Glider").count() == 2
    );
    window.click("All");
    let title = life_host::verdict::name_for_code(
        census(&window).rarest_first().iter().find(|(code, _)| code.starts_with('x')).unwrap().0,
    );
    window.click(&title);
    window.wait_until("the ring", |window| window.tab().highlighted_tally().is_some());
    assert_eq!(window.bench().tabs.len(), 2);
    assert_eq!(life_host::verdict::name_for_code(window.tab().highlighted_tally().unwrap().apgcode().unwrap()), title);
}

#[test]
fn the_census_page_shows_what_a_rake_makes() {
    let mut window = Window::new();
    window.open_preset("Space rake");
    window.key(Key::F6);
    window.wait_for("Puffer, c/2 orthogonal, period 20");
    assert!(window.shows("5 cells in each period") && window.shows("In each period it makes"));
}

impl Window {
    fn start_search(&mut self, seed: &str) {
        self.ask(Intent::Do(crate::state::Action::SearchSoups));
        self.settle();
        self.fill("Seed of the soups", seed);
        self.click("Start");
    }

    /// The number on the search page.
    fn soups(&self) -> u64 {
        let figure = self.harness.query_by_label_contains("Soups ").and_then(|label| label.value());
        figure.map_or(0, |text| text.replace(|c: char| !c.is_ascii_digit(), "").parse().unwrap())
    }

    /// Lets the search get past some number of soups, and returns its census as the Save button writes it.
    fn stop_search_after(&mut self, soups: u64) -> life_core::Census {
        self.wait_until("more soups", |window| window.soups() > soups);
        self.click("Stop");
        self.wait_for("Go on");
        self.saved_search()
    }

    fn saved_search(&mut self) -> life_core::Census {
        self.click("Save the results…");
        self.answer(self.path("finds").to_str().unwrap());
        life_host::census_file::read(&self.path("finds.json")).unwrap()
    }
}

#[test]
fn a_search_is_kept_over_a_restart_and_goes_on_where_it_stopped() {
    let data = tempfile::tempdir().unwrap();
    let launch = || Window::launch(Launch { data_folder: Some(data.path().into()), ..Launch::default() });
    let mut window = launch();
    window.start_search("tidepool");
    let before = window.stop_search_after(0);
    drop(window);

    let mut window = launch();
    window.click("Search");
    assert_eq!(window.saved_search(), before);
    window.click("Go on");
    let after = window.stop_search_after(before.soups());
    let mut in_one_go = life_core::Search::new(before.series, 0..after.soups(), Default::default()).unwrap();
    in_one_go.work(Duration::MAX, &life_core::Cancel::new());
    assert_eq!(after, *in_one_go.census());

    window.click("Delete the results…");
    window.click("Delete the results");
    drop(window);
    let mut window = launch();
    window.click("Search");
    assert_eq!(window.soups(), 0);
}

#[test]
fn a_search_under_another_rule_leaves_the_earlier_results() {
    let mut window = Window::new();
    window.start_search("tidepool");
    let under_life = window.stop_search_after(0);
    window.drop_file("other.rle", "x = 1, y = 1, rule = B3/S238\no!");
    assert!(window.shows("Searched under B3/S23"));
    window.click("Start");
    assert!(window.shows("Searched under B3/S238"));
    window.stop_search_after(0);
    window.click("Kept searches");
    window.click("B3/S23, C1, tidepool");
    assert_eq!(window.saved_search(), under_life);
}

#[test]
fn the_finds_keep_their_order_while_the_pointer_is_on_them() {
    let mut window = Window::new();
    window.start_search("tidepool");
    window.wait_until("some finds", |window| window.soups() > 0);
    let place = Pos2::new(1100.0, 400.0);
    window.move_to(place);
    window.frame();
    let row_at_pointer = |window: &Window| {
        let row = window.harness.get_all_by_role(egui::Role::Button).find(|row| row.rect().contains(place));
        egui_kittest::kittest::NodeT::accesskit_node(&row.unwrap()).label()
    };
    let (row, soups) = (row_at_pointer(&window), window.soups());
    window.wait_until("many more finds", |window| window.soups() > 20 * soups);
    assert_eq!(row_at_pointer(&window), row);
}
