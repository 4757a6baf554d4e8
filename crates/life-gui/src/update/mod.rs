//! The one place where state changes: by an intent, a finished task, or news from a player.

mod actions;
mod canvas;
mod clipboard;
mod commands;
mod files;
mod finding;
mod gestures;
mod inspecting;
mod keeping;
mod links;
mod opening;
mod replies;
mod scripts;
mod stamps;
mod tabs;
mod tour;
mod viewer;

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use life_core::Rect;
use life_explorer::editing::Floating;
use life_explorer::{Call, Wake};
use life_host::words::clipped;

use self::keeping::Keeper;
use crate::platform::{Arrival, Platform};
use crate::state::dialog::Dialog;
use crate::state::done::{Destination, Done};
use crate::state::tasks::Slot;
use crate::state::{CanvasInput, Intent, Source, Topic, Workbench};

pub struct Updater {
    platform: Arc<dyn Platform>,
    keeper: Keeper,
    title: String,
}

impl Updater {
    /// Creates the workbench with the tabs saved in `data_folder`, or else with the welcome pattern.
    pub fn start(platform: Arc<dyn Platform>, data_folder: Option<&Path>, wake: Wake) -> (Self, Workbench) {
        let (keeper, mut bench) = Keeper::restore(data_folder, wake);
        bench.abilities = platform.abilities();
        if let Some(size) = bench.preferences.window_size {
            platform.set_size(size.map(|side| f32::from(side.clamp(500, 8000))));
        }
        (Self { platform, keeper, title: String::new() }, bench)
    }

    pub fn apply(&self, bench: &mut Workbench, intent: Intent) {
        if !matches!(intent, Intent::Canvas(CanvasInput::Layout { .. } | CanvasInput::Hover(_))) {
            (bench.wake)();
        }
        let Some(intent) = scripts::restrict(bench, intent) else { return };
        match intent {
            Intent::Do(action) => actions::perform(bench, &self.platform, action),
            Intent::Canvas(input) => canvas::handle(bench, input),
            Intent::Configure(preferences) => {
                if preferences.max_memory_mib != bench.preferences.max_memory_mib {
                    bench.notices.forget(Topic::Command);
                }
                bench.preferences = *preferences;
            }
            Intent::SetSpeed(speed) => commands::set_speed(bench, speed),

            Intent::Open(source) => files::open(bench, source),
            Intent::OpenInNewTab(source) => files::open_in_new_tab(bench, source),
            Intent::Generate(recipe) => {
                bench.preferences.recipe = recipe;
                commands::replace(bench, Call::Random(recipe));
            }
            Intent::SetRule(rule) => {
                bench.notices.forget(Topic::Transfer);
                commands::call(bench, Call::SetRule(rule));
            }
            Intent::FindRule(name) => files::find_rule(bench, name),
            Intent::SetTransitions(transitions, are_on) => commands::set_transitions(bench, &transitions, are_on),
            Intent::SetStep(step) => commands::set_step(bench, step),
            Intent::Describe(about) => commands::call(bench, Call::Describe(*about)),
            Intent::EditLabel(number) => bench.open_dialog(Dialog::EditLabel(number)),
            Intent::ShowTourPage(page) => tour::show(bench, page),
            Intent::LookAt(cell) => bench.tab_mut().camera.look_at(&Rect::spanning(&cell, &cell)),
            Intent::GoTo(position) => commands::call(bench, Call::GoTo(position)),
            Intent::GoToGeneration(generation) => commands::call(bench, Call::GoToGeneration(generation)),
            Intent::GoToAndFit(position) => {
                bench.tab_mut().fits_at = Some(position.clone());
                commands::call(bench, Call::GoTo(position));
            }
            Intent::VisitObject(row) => inspecting::visit_object(bench, row, false),
            Intent::SelectObject(row) => inspecting::visit_object(bench, row, true),
            Intent::CancelProgress => commands::cancel_progress(bench),
            Intent::Search(series) => {
                bench.searches.run(series, bench.preferences.settings().engine, bench.wake.clone())
            }
            Intent::StopSearch => bench.searches.stop(),
            Intent::ShowSearch(index) => bench.searches.show(index),
            Intent::AskToDeleteSearch => bench.open_dialog(Dialog::DeleteSearch),
            Intent::DeleteSearch => {
                if let Err(error) = bench.searches.delete_shown() {
                    bench.notices.error(Topic::Transfer, format!("The search's file could not be deleted: {error:#}"));
                }
            }
            Intent::Find(query) => finding::start(bench, *query),
            Intent::StopFinding => bench.finding.iter_mut().for_each(|finding| finding.running = None),
            Intent::ShowPeriods(are_shown) => bench.shows_periods = are_shown,
            Intent::Examine(document, sought) => inspecting::examine(bench, *document, sought),
            Intent::ForgetHistory => {
                bench.notices.forget(Topic::Loss(bench.tab().id));
                commands::call(bench, Call::ClearHistory);
            }

            Intent::ShowTab(id) => tabs::show(bench, id),
            Intent::MoveTab(id, place) => tabs::move_to(bench, id, place),
            Intent::CloseTab(id) => tabs::close(bench, id),
            Intent::DiscardTab(id) => tabs::discard(bench, id),

            Intent::Paste(text) if bench.awaited_paste.take_if(|awaited| *awaited == Destination::Run).is_some() => {
                scripts::run_text(bench, &text)
            }
            Intent::Paste(text) => clipboard::read(bench, text),
            Intent::NothingPasted => clipboard::nothing_pasted(bench),
            Intent::CopyText(text) => clipboard::write(bench, &*self.platform, text.clone(), &clipped(&text, 60)),
            Intent::CopyPattern(document) => clipboard::copy(bench, *document),
            Intent::OpenAddress(address) => {
                if let Err(error) = self.platform.open_address(&address) {
                    bench.notices.error(Topic::Command, format!("No browser could be started: {error}"));
                }
            }
            Intent::PickUp(document) => stamps::offer(bench, Floating::new(*document)),
            Intent::FloatInItsRule(floating) => stamps::float(bench, Some(*floating)),
            Intent::FloatInThisRule(floating) => stamps::float(bench, floating.under_rule(bench.tab().snapshot.rule())),
            Intent::DragFromLibrary(entry) => {
                bench.dragged = Some(entry);
                stamps::float(bench, Floating::new(entry.document()));
            }
            Intent::SetStampMode(mode) => bench.stamp_mode = mode,
            Intent::SetDrawingState(state) => bench.chosen_state = state,
            Intent::Drop => commands::put_down(bench),
            Intent::Deselect => commands::call(bench, Call::Select(None)),

            Intent::RunScript(path) => commands::run_script(bench, path),
            Intent::Answer(_) | Intent::ScriptEvent(_) => {}

            Intent::ChooseFile(purpose) => files::choose(bench, &self.platform, purpose),
            Intent::UseFile(purpose, path) => files::use_file(bench, purpose, path),

            Intent::ShowPage(page) => bench.page = page,
            Intent::Preview(picture, format, frames) => files::preview(bench, picture, format, frames),
            Intent::CloseDialog => {
                bench.dialog = None;
                bench.preview = None;
                bench.tasks.cancel(Slot::Preview);
            }
            Intent::Tell(text) => bench.notices.info(text),
            Intent::Dismiss(text) => bench.notices.dismiss(&text),
        }
    }

    /// Applies the platform's events, the results of tasks, and the news from players and scripts.
    pub fn receive(&self, bench: &mut Workbench) {
        self.keeper.report(&mut bench.notices);
        for arrival in self.platform.arrivals() {
            take_in(bench, arrival);
        }
        for done in bench.tasks.finished() {
            self.conclude(bench, done);
        }
        for index in 0..bench.tabs.len() {
            replies::receive(bench, &self.platform, index);
        }
        scripts::follow(bench, &self.platform);
        bench.finding.iter_mut().for_each(finding::follow);
    }

    fn conclude(&self, bench: &mut Workbench, done: Done) {
        match done {
            Done::Loaded { tab, source, opened } => files::loaded(bench, tab, source.as_ref(), *opened),
            Done::Saved { draft, format, path, caveats } => files::saved(bench, &draft, format, &path, &caveats),
            Done::TooLargeToSave { draft, message, other } => files::too_large(bench, draft, message, other),
            Done::RuleInstalled { rule, tab: None } => bench.notices.info(format!("Installed the rule {rule}")),
            Done::RuleInstalled { rule, tab: Some(tab) } => {
                bench.notices.info(format!("Installed the rule {rule}, and switched to it"));
                commands::call_in(bench, tab, Call::SetRule(rule));
            }
            Done::LinkRead(link) => links::opened(bench, *link),
            Done::RuleFound(tab, rule) => commands::call_in(bench, tab, Call::SetRule(rule)),
            Done::Exported(path) => files::exported(bench, &path),
            Done::FileChosen(purpose, path) => files::chosen(bench, purpose, path),
            Done::NoSystemDialog(purpose) => {
                bench.has_system_dialogs = false;
                files::choose(bench, &self.platform, purpose);
            }
            Done::ToCopy { text, what } => clipboard::write(bench, &*self.platform, text, &what),
            Done::Pasted(opened) => clipboard::pasted(bench, *opened),
            Done::ActionFound(tab, bounds) => {
                if let Some(index) = bench.index_of(tab) {
                    bench.tabs[index].camera.fit(bounds.as_ref(), true);
                }
            }
            Done::Identified(verdict, apgcode) => inspecting::identified(bench, &verdict, apgcode),
            Done::Profiled(profile) => bench.profiled = bench.profiled.take().map(|(analysis, _)| (analysis, profile)),
            Done::ParentFound(child, parent) => finding::parent_found(bench, &child, parent),
            Done::Previewed(preview) => bench.preview = Some(Rc::new(preview)),
            Done::Failed(message) => bench.notices.error(Topic::Transfer, message),
            Done::Nothing => {}
        }
    }

    /// Tells the players, the autosave and the title bar what has changed.
    pub fn pass_on(&mut self, bench: &mut Workbench) {
        commands::configure(bench);
        inspecting::keep_profile(bench);
        self.keeper.save_changes(bench);
        self.platform.announce(&|| bench.status());
        let tab = bench.tab();
        let title = format!("{}{} – life", if tab.snapshot.is_changed() { "• " } else { "" }, tab.title());
        if title != self.title {
            self.platform.set_title(title.clone());
            self.title = title;
        }
    }

    /// Stops any script and saves the final state. Call it before the window closes.
    pub fn finish(&mut self, bench: &mut Workbench) {
        scripts::finish(bench, &self.platform);
        commands::put_down(bench);
        for tab in &mut bench.tabs {
            tab.snapshot = tab.player.final_snapshot();
        }
        self.keeper.save_changes(bench);
    }
}

fn take_in(bench: &mut Workbench, arrival: Arrival) {
    match arrival {
        Arrival::File { path, wants_new_tab: true } => files::open_in_new_tab(bench, Source::File(path, None)),
        Arrival::File { path, .. } => files::open(bench, Source::File(path, None)),
        Arrival::Link(fragment) => links::open(bench, fragment),
        Arrival::Text(Some(text)) if text.is_empty() => clipboard::nothing_pasted(bench),
        Arrival::Text(Some(text)) => clipboard::read(bench, text),
        Arrival::Text(None) => {
            bench.awaited_paste = None;
            bench.notices.info("The browser did not hand over the clipboard. The paste key always works");
        }
        Arrival::Copied => clipboard::confirm_copy(bench),
        Arrival::Error(text) => bench.notices.error(Topic::Transfer, text),
        Arrival::AutosaveFailure(failure) => bench.notices.set_autosave_failure(failure),
    }
}
