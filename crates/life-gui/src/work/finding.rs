//! Tasks that find patterns by their properties.

use std::time::Duration;

use anyhow::Result;
use life_core::{Cancel, EngineSettings, Findings, ParentQuery, Pattern, Query, Rule, Wanted};
use life_explorer::task::Task;
use life_host::finds::conclusion;
use serde::{Deserialize, Serialize};

/// Runs a query. Each output has the findings so far, and whether the search has ended.
#[derive(Serialize, Deserialize)]
pub struct FindPatterns(pub Query, pub EngineSettings);

impl Task for FindPatterns {
    type Output = (Findings, bool);

    fn run(self, cancel: &Cancel) -> Result<Self::Output> {
        self.run_reporting(cancel, &mut |_| {})
    }

    fn run_reporting(self, cancel: &Cancel, report: &mut dyn FnMut(Self::Output)) -> Result<Self::Output> {
        Ok((self.0.run(self.1, cancel, &mut |findings| report((findings.clone(), false)))?, true))
    }
}

/// Finds a small parent of some cells. The output is that parent, or a sentence on why there is none.
#[derive(Serialize, Deserialize)]
pub struct FindParent(pub Pattern, pub Rule, pub EngineSettings);

impl Task for FindParent {
    type Output = Result<Pattern, String>;

    fn run(self, cancel: &Cancel) -> Result<Self::Output> {
        /// The second margin is tried only if the first has no parent.
        const MARGINS: [u32; 2] = [2, 4];
        /// A parent with fewer cells is more likely to have a parent itself.
        const SHRINKING_TIME: Duration = Duration::from_secs(2);

        let Self(child, rule, settings) = self;
        let (mut wanted, mut cause) = (ParentQuery::new(child), String::new());
        for margin in MARGINS {
            wanted.margin = margin;
            let mut query = Query::new(Wanted::Parent(wanted.clone()), rule.clone());
            let mut findings = query.run(settings, cancel, &mut |_| {})?;
            if let Some(first) = findings.found.pop() {
                wanted.is_smallest = true;
                (query.wanted, query.max_population) =
                    (Wanted::Parent(wanted), first.pattern.population().try_into().ok());
                // Counting cells takes more memory, so this search may be refused.
                let smaller = query.run(settings, &cancel.or_after(SHRINKING_TIME), &mut |_| {});
                return Ok(Ok(smaller.ok().and_then(|mut findings| findings.found.pop()).unwrap_or(first).pattern));
            }
            cause = conclusion(&query, &findings);
            if findings.is_garden_of_eden {
                break;
            }
        }
        Ok(Err(cause))
    }
}
