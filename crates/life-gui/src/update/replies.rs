//! From the players of the tabs to the workbench: snapshots, and the replies to calls.

use std::sync::Arc;

use life_explorer::{Reply, Snapshot, TabId};
use life_host::viewer::labels;
use life_host::words::clipped;

use super::{clipboard, files, inspecting, stamps};
use crate::platform::Platform;
use crate::state::tasks::Slot;
use crate::state::{Intent, Topic, Workbench};

pub fn receive(bench: &mut Workbench, platform: &Arc<dyn Platform>, index: usize) {
    let tab = &bench.tabs[index];
    let (id, latest) = (tab.id, tab.player.snapshot());
    for reply in tab.player.replies() {
        match reply {
            Ok(reply) => take_reply(bench, platform, id, reply),
            Err(error) => bench.notices.error(Topic::Command, format!("{error:#}")),
        }
    }
    latest.floating.iter().for_each(|floating| stamps::remember(bench, floating));
    take_snapshot(bench, index, latest);
}

fn take_reply(bench: &mut Workbench, platform: &Arc<dyn Platform>, tab: TabId, reply: Reply) {
    match reply {
        Reply::Edited { before, loss } => {
            // Remove the notice of an earlier loss, because its Undo button would now undo this edit too.
            bench.notices.forget(Topic::Loss(tab));
            if let Some(loss) = loss {
                bench.notices.warning(Topic::Loss(tab), format!("Dropped {loss}"));
                bench.notices.offer("Undo", Intent::GoTo(before));
            }
        }
        Reply::Crossed { title, is_before, is_edit } => {
            bench.notices.forget(Topic::Loss(tab));
            bench.notices.forget(Topic::AssumedRule(tab));
            let way = match (is_before, is_edit) {
                (true, true) => "Went back to before the edit",
                (false, true) => "Went on past the edit",
                (true, false) => "Went back to what was open before",
                (false, false) => "Went on to",
            };
            bench.notices.info(format!("{way} “{}”", clipped(&title, 60)));
        }
        Reply::SelectionIsEmpty => bench.notices.info("The selection holds no cells"),
        Reply::Copied(document) => {
            let Some(index) = bench.index_of(tab) else { return };
            let snapshot = bench.tabs[index].player.snapshot();
            clipboard::copy(
                bench,
                labels::for_clipboard(document, &snapshot.present.comments, snapshot.selection.as_ref()),
            );
        }
        Reply::ToSave(document, version) => files::save_as(bench, platform, tab, document, version),
        Reply::Done | Reply::State(_) => {}
    }
}

fn take_snapshot(bench: &mut Workbench, index: usize, latest: Arc<Snapshot>) {
    let tab = &mut bench.tabs[index];
    // A stroke's preview stays until its result has come, or the cells would flicker.
    tab.is_ahead &= !tab.player.is_reflected_in(&latest);
    if tab.editor.is_drawing() || tab.is_ahead || bench.script.is_some() {
        return;
    }
    tab.editor.preview = None;
    // Fit the view to a new universe, unless it comes from a script, which has chosen its own view.
    if tab.script_title.take().is_none() && latest.framing != tab.snapshot.framing {
        tab.camera.frame_new_universe();
        bench.tasks.cancel(Slot::Fit(tab.id));
    }
    if let Some(lifted) = latest.lifted.as_ref().filter(|_| latest.serial != tab.snapshot.serial) {
        bench.notices.forget(Topic::Command);
        if let Some(loss) = lifted.loss().in_words() {
            bench.notices.warning(Topic::Command, format!("Putting the selection down here would drop {loss}"));
        }
    }
    // A user who has advanced a pattern no longer needs the beginner's hint.
    bench.preferences.hint_was_seen |= latest.generation() > latest.chapter().start();
    let has_arrived = tab.fits_at.take_if(|position| *position == latest.position).is_some();
    tab.viewer.read(&latest);
    tab.snapshot = latest;
    if index == bench.active {
        if has_arrived {
            inspecting::fit_the_action(bench);
        }
        inspecting::visit_sought(bench);
    }
}
