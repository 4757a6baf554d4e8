//! Showing a pattern that has been read from a file or the clipboard, with the warnings from reading it.

use life_core::{Format, Rule};
use life_explorer::{Call, TabId};
use life_host::files::file_name;
use life_host::sources::{Opened, Source};
use life_host::unstated_rule;
use life_host::words::clipped;

use super::{commands, tabs};
use crate::state::{Intent, Topic, Workbench};

/// Shows the pattern in `tab`, or in a new tab if that is `None`. Returns false if no further tab can be opened. If
/// `source` is `None`, the pattern is from the clipboard.
pub fn show(bench: &mut Workbench, tab: Option<TabId>, source: Option<&Source>, mut opened: Opened) -> bool {
    if let Some(tab) = tab {
        tabs::show(bench, tab);
    }
    let path = if let Some(Source::File(path, _)) = source { Some(path) } else { None };
    let other_rule = choose_rule(&mut opened, bench.tab().snapshot.rule(), source.is_some());
    let Opened { document, warnings, .. } = opened;
    let rule = document.rule.clone();
    if tab.is_some() {
        commands::replace(bench, Call::Open(document));
    } else if !tabs::open(bench, document) {
        return false;
    }

    let source =
        path.map(|path| file_name(path)).or_else(|| source.map(Source::label)).unwrap_or("The clipboard".into());
    let topic = Topic::File(bench.tab().id);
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

/// If the pattern names no rule, chooses either Life or the tab's rule for it. Returns the rule that was not chosen, if
/// the two differ.
fn choose_rule(opened: &mut Opened, of_tab: &Rule, is_file: bool) -> Option<Rule> {
    if !unstated_rule::is_open_to_any_rule(opened) {
        return None;
    }
    let inherited = unstated_rule::inherited(opened, of_tab);
    let is_life = inherited.without_grid().without_marking() == Rule::life();
    if is_file && opened.format.is_some_and(unstated_rule::implies_life) {
        return (!is_life).then_some(inherited);
    }
    opened.document.rule = inherited;
    (!is_life).then(Rule::life)
}

fn name_of(rule: &Rule) -> String {
    if *rule == Rule::life() { "Life".into() } else { clipped(&rule.to_string(), 20) }
}
