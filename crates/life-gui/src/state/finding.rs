//! The search of the Find page.

use life_core::{Findings, Query};
use life_explorer::task::Running;

pub struct Finding {
    pub query: Query,
    /// The smallest find is first.
    pub findings: Findings,
    /// Why the search was refused, or has failed.
    pub error: Option<String>,
    /// `None` once the search has ended or was stopped.
    pub running: Option<Running<(Findings, bool)>>,
}
