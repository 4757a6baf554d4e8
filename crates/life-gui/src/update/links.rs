//! Links that hold a pattern.

use life_host::link::Link;

use super::tabs;
use crate::state::camera::Camera;
use crate::state::done::Done;
use crate::state::tasks::Slot;
use crate::state::{Topic, Workbench};

pub fn copy(bench: &mut Workbench) {
    let Some(page) = bench.abilities.page.clone() else { return };
    bench.notices.forget(Topic::Transfer);
    let link = Link { document: bench.tab().document(), view: bench.tab().camera.view() };
    bench.tasks.start(Slot::Clipboard, "Making a link", move |_| {
        Ok(Done::ToCopy { text: format!("{page}#{}", link.fragment()?), what: "a link to these cells".into() })
    });
}

pub fn open(bench: &mut Workbench, fragment: String) {
    bench.notices.forget(Topic::Transfer);
    bench.tasks.start(Slot::LoadIntoNewTab, "Opening the link", move |_| {
        Ok(Done::LinkRead(Box::new(Link::parse(&fragment)?)))
    });
}

/// A link gets a tab of its own. Only the pattern that greets a newcomer gives way to it.
pub fn opened(bench: &mut Workbench, Link { document, view }: Link) {
    let is_untouched = bench.tab().snapshot.history.entries.len() == 1 && bench.tabs.len() == 1;
    let greeting = bench.greeting.take().filter(|&tab| tab == bench.tab().id && is_untouched);
    if tabs::open(bench, document) {
        bench.tab_mut().camera = Camera::new(view);
        if let Some(greeting) = greeting {
            tabs::discard(bench, greeting);
        }
    }
}
