//! Editing and history are tested as recorded calls on a workspace, and playing through a player.

mod autosave;
mod building;
mod history;
mod playing;
mod remote;
mod session;

use std::sync::Arc;

use life_core::{Cancel, CatalogEntry, Document, Generation, Pattern, Point, Rect, Rule, Transform};

use super::editing::{Floating, Move, StampMode, Stroke};
use super::preferences::{Colours, Preferences};
use super::*;

fn evolved(document: &Document, generations: u64) -> Pattern {
    let mut universe = document.universe();
    universe.advance(generations).unwrap();
    universe.pattern()
}

fn preset(name: &str) -> Document {
    CatalogEntry::find(name).unwrap().document()
}

fn rect(from: (i64, i64), to: (i64, i64)) -> Option<Rect> {
    Some(Rect::spanning(&Point::new(from.0, from.1), &Point::new(to.0, to.1)))
}

fn with_budget(document: Document, history_bytes: usize) -> Workspace {
    let mut workspace = Workspace::new(document);
    workspace.set_limits(Default::default(), history_bytes);
    workspace
}

impl Workspace {
    /// The call and its reply go through JSON, as they would in a recording.
    fn ask(&mut self, call: Call) -> anyhow::Result<Reply> {
        let reply = self.apply(serde_json::from_str(&serde_json::to_string(&call)?)?, &Cancel::new())?;
        Ok(serde_json::from_str(&serde_json::to_string(&reply)?)?)
    }

    fn now(&mut self) -> Contents {
        self.apply(Call::GetCell(0, 0), &Cancel::new()).unwrap();
        self.contents().clone()
    }

    #[track_caller]
    fn call(&mut self, call: Call) -> Contents {
        self.ask(call).unwrap();
        self.now()
    }

    fn go_to(&mut self, generation: impl Into<Generation>) -> Contents {
        self.call(Call::GoToGeneration(generation.into()))
    }

    fn draw(&mut self, x: i64, y: i64) -> Contents {
        let stroke = Stroke::begin(self.now().cells(), &Point::new(x, y), 1, false).unwrap();
        self.call(Call::Edit(stroke.edit()))
    }

    fn stamp_at(&mut self, document: Document, x: i64, y: i64) -> Contents {
        self.call(Call::Float(Floating::new(document).map(Box::new)));
        self.call(Call::Stamp { pointer: Point::new(x, y), mode: StampMode::Or, keeps_floating: false, selects: false })
    }

    #[track_caller]
    fn assert_leads_to(&mut self, call: Call, expected: &Contents) {
        let reached = self.call(call);
        assert_eq!((&reached.position, reached.cells()), (&expected.position, expected.cells()));
    }
}
