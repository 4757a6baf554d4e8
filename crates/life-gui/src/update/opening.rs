//! Showing a pattern that has been read from a file or the clipboard, with what its reader had to say.

use std::path::Path;

use life_core::{Format, Loaded, Rule};
use life_explorer::files::file_name;
use life_explorer::words::clipped;
use life_explorer::{Command, TabId, unstated_rule};

use super::{tabs, universe};
use crate::state::{Intent, Source, Topic, Workbench};

/// Shows the pattern in a tab, or without one in a new tab, and says whether there was room for that. Without a path
/// the pattern is from the clipboard.
pub fn show(bench: &mut Workbench, tab: Option<TabId>, path: Option<&Path>, mut loaded: Loaded) -> bool {
    if let Some(tab) = tab {
        tabs::show(bench, tab);
    }
    let other_rule = choose_rule(&mut loaded, bench.tab().snapshot.rule(), path.is_some());
    let Loaded { document, warnings, .. } = loaded;
    let rule = document.rule.clone();
    if tab.is_some() {
        universe::replace(bench, Command::Open(document));
    } else if !tabs::open(bench, document) {
        return false;
    }

    let (source, topic) = (path.map_or("The clipboard".into(), file_name), Topic::File(bench.tab().id));
    if let Some(other) = other_rule {
        bench.notices.warning(
            Topic::AssumedRule(bench.tab().id),
            format!("{source} names no rule, so it runs under {}", name_of(&rule)),
        );
        bench.notices.offer(format!("Use {}", name_of(&other)), Intent::SetRule(other));
    }
    for warning in warnings {
        bench.notices.warning(topic, format!("{source}: {warning}"));
        if let (Some(other), Some(path)) = (warning.alternative(), path) {
            let label = if other == Format::Txt { "Read dots as live cells" } else { "Read dots as dead cells" };
            bench.notices.offer(label, Intent::Open(Source::File(path.into(), Some(other))));
        }
    }
    true
}

/// Gives a pattern that names no rule either Life or the tab's rule. Returns the other of the two, if they differ.
fn choose_rule(loaded: &mut Loaded, of_tab: &Rule, is_file: bool) -> Option<Rule> {
    if !unstated_rule::is_open_to_any_rule(loaded) {
        return None;
    }
    let inherited = unstated_rule::inherited(loaded, of_tab);
    let is_life = inherited.without_grid().without_marking() == Rule::life();
    if is_file && unstated_rule::implies_life(loaded.format) {
        return (!is_life).then_some(inherited);
    }
    loaded.document.rule = inherited;
    (!is_life).then(Rule::life)
}

fn name_of(rule: &Rule) -> String {
    if *rule == Rule::life() { "Life".into() } else { clipped(&rule.to_string(), 20) }
}
