//! Links that hold a pattern.

use life_explorer::Command;
use life_host::link::Link;

use super::{commands, tabs};
use crate::state::camera::Camera;
use crate::state::done::Done;
use crate::state::tasks::Slot;
use crate::state::{Topic, Workbench};
use crate::work::{MakeLink, ReadLink};

pub fn copy(bench: &mut Workbench) {
    let Some(page) = bench.abilities.page.clone() else { return };
    bench.notices.forget(Topic::Transfer);
    let (tab, pixels_per_point) = (bench.tab(), f64::from(bench.tab().camera.pixels_per_point));
    let view = tab.camera.view().map(|view| view.magnified(1.0 / pixels_per_point));
    let link = Link { document: tab.document(), view, plays: tab.snapshot.is_playing };
    bench.tasks.start(Slot::Clipboard, "Making a link", MakeLink(link), move |fragment| Done::ToCopy {
        text: format!("{page}#{fragment}"),
        what: "a link to these cells".into(),
    });
}

pub fn open(bench: &mut Workbench, fragment: String) {
    bench.notices.forget(Topic::Transfer);
    bench
        .tasks
        .start(Slot::LoadIntoNewTab, "Opening the link", ReadLink(fragment), |link| Done::LinkRead(Box::new(link)));
}

/// Opens a link's pattern in a new tab. If the only other tab holds the untouched welcome pattern, that tab is closed.
pub fn opened(bench: &mut Workbench, Link { document, view, plays }: Link) {
    let view = view.map(|view| view.magnified(bench.tab().camera.pixels_per_point.into()));
    let is_untouched = bench.tab().snapshot.history.entries.len() == 1 && bench.tabs.len() == 1;
    let greeting = bench.greeting.take().filter(|&tab| tab == bench.tab().id && is_untouched);
    if tabs::open(bench, document) {
        bench.tab_mut().camera = Camera::new(view);
        if let Some(greeting) = greeting {
            tabs::discard(bench, greeting);
        }
        if plays {
            commands::send(bench, Command::Play);
        }
    }
}
