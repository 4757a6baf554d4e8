//! Finding patterns by their properties: the search of the Find page, and a parent of the cells on show.

use life_core::{Pattern, Query};
use life_explorer::task::Running;
use life_explorer::{Call, Snapshot};

use super::commands::{self, call};
use crate::state::done::Done;
use crate::state::finding::Finding;
use crate::state::tasks::Slot;
use crate::state::{Action, Intent, Workbench};
use crate::work::{FindParent, FindPatterns};

pub fn start(bench: &mut Workbench, query: Query) {
    let task = FindPatterns(query.clone(), bench.settings_of(bench.active).for_lookahead());
    let running = Some(Running::reporting(task, bench.wake.clone()));
    bench.finding = Some(Finding { query, findings: Default::default(), error: None, running });
}

/// Takes in what the search has reported.
pub fn follow(finding: &mut Finding) {
    while let Some(report) = finding.running.as_mut().and_then(Running::poll) {
        finding.running.take_if(|_| !matches!(report, Ok((_, false))));
        match report {
            Ok((findings, _)) => finding.findings = findings,
            Err(error) => finding.error = Some(error.to_string()),
        }
        finding.findings.found.sort_by_cached_key(|find| find.pattern.population());
    }
}

/// Goes back. At generation 0 it first offers to find a parent, and only a second Back leaves the chapter.
pub fn back(bench: &mut Workbench) {
    const OFFER: &str = "This is generation 0. What could have come before?";
    let is_offered = bench.notices.all().iter().any(|notice| notice.text == OFFER);
    if !is_offered && commands::is_up_to_date(bench) && bench.can(Action::FindParent) {
        bench.notices.info(OFFER);
        bench.notices.offer(Action::FindParent.label(), Intent::Do(Action::FindParent));
    } else {
        call(bench, Call::Back);
    }
}

pub fn find_parent(bench: &mut Workbench) {
    if !bench.can(Action::FindParent) {
        return bench
            .notices
            .info("Finding a parent needs cells at generation 0, under a rule like Life on the infinite plane");
    }
    let snapshot = bench.tab().snapshot.clone();
    let child = snapshot.cells().without_marks(snapshot.rule());
    let task = FindParent(child, snapshot.rule().clone(), bench.settings_of(bench.active).for_lookahead());
    bench.tasks.start(Slot::Parent, "Looking for a parent", task, move |parent| Done::ParentFound(snapshot, parent));
}

/// Makes the parent generation 0, so that its child becomes generation 1.
pub fn parent_found(bench: &mut Workbench, child: &Snapshot, parent: Result<Pattern, String>) {
    // The cells are compared, since a new snapshot of the same cells may have another serial number.
    let now = &bench.tab().snapshot;
    let is_unchanged = now.generation().is_zero() && now.rule() == child.rule() && now.cells() == child.cells();
    match parent {
        _ if !is_unchanged || bench.script.is_some() => {
            bench.notices.info("The cells have changed while their parent was sought")
        }
        Ok(parent) => {
            let mut document = bench.tab().document();
            document.pattern = parent;
            call(
                bench,
                Call::Replace {
                    title: "Went back to a parent".into(),
                    document,
                    selection: None,
                    is_new_universe: false,
                },
            );
            bench.notices.answer("Found a parent, which is now generation 0".into());
            bench.notices.offer("Find its parent", Intent::Do(Action::FindParent));
        }
        Err(cause) => bench.notices.answer(cause),
    }
}
