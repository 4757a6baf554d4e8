//! Tasks that examine cells.

use std::sync::Arc;

use anyhow::Result;
use life_core::{Analysis, Cancel, Document, EngineSettings, Investigation, Profile, Rect};
use life_explorer::LOOK_AHEAD;
use life_explorer::task::Task;
use life_host::verdict::headline;
use serde::{Deserialize, Serialize};

/// Finds the bounds of all cells except the spaceships that have escaped.
#[derive(Serialize, Deserialize)]
pub struct FindAction(pub Document);

impl Task for FindAction {
    type Output = Option<Rect>;

    fn run(self, _: &Cancel) -> Result<Self::Output> {
        Ok(self.0.bounds_without_spaceships())
    }
}

/// Analyses the cells in a rectangle on their own. The output is a description, and their apgcode if they are one
/// object.
#[derive(Serialize, Deserialize)]
pub struct IdentifyCells(pub Document, pub Rect, pub EngineSettings);

impl Task for IdentifyCells {
    type Output = (String, Option<String>);

    fn run(self, cancel: &Cancel) -> Result<Self::Output> {
        let Self(mut document, selection, settings) = self;
        document.pattern = document.pattern.cropped(&selection);
        let analysis = Investigation::new(&document, settings).conclude(&LOOK_AHEAD.into(), cancel);
        let verdict = headline(&analysis, &document.generation);
        Ok(match &analysis.census[..] {
            [only] if only.count() == 1 => {
                let named = only.name().map_or(verdict.clone(), |name| format!("{name}. {verdict}"));
                (named, only.apgcode().map(Into::into))
            }
            _ => (verdict, None),
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct TakeProfile(pub Arc<Analysis>);

impl Task for TakeProfile {
    type Output = Option<Profile>;

    fn run(self, cancel: &Cancel) -> Result<Self::Output> {
        Ok(self.0.profile(cancel))
    }
}
