//! What each command does.

use anyhow::{Result, bail};
use life_core::{Document, Marking, Pattern, Rule};

use super::playback::Playback;
use super::{Purpose, Worker};
use crate::chapter::{Notes, Origin};
use crate::editing::Loss;
use crate::lookahead::{LOOK_AHEAD, Lookahead};
use crate::recipe::{LARGEST_SQUARE_IN_A_PAGE, check_area};
use crate::route::Replayer;
use crate::stored::Stored;
use crate::words::shortened;
use crate::{Command, Edit, FileLink, History, Position, Settings};

impl Worker {
    pub(super) fn obey(&mut self, command: Command) -> Result<()> {
        let chapter = self.history[self.shown.position.chapter].chapter.clone();
        match command {
            Command::Open(document) => {
                self.halt();
                let opened = self.history.add_opened(document, Some(self.shown.position.clone()));
                self.enter(&opened.opening())?;
            }
            Command::Random(recipe) => {
                if cfg!(target_family = "wasm") {
                    check_area(&recipe.width.into(), &recipe.height.into(), LARGEST_SQUARE_IN_A_PAGE)?;
                }
                let document = recipe.document(&chapter.about.rule)?;
                self.begin_universe(recipe.name(), Origin::Random(recipe), document);
            }
            Command::New => {
                self.begin_universe(
                    "Empty universe".into(),
                    Origin::Blank,
                    Document::new(Pattern::empty(), chapter.about.rule.clone()),
                );
            }
            Command::Edit(seen, edit, selections) => {
                // Playing may have gone on since the user looked.
                let is_current = seen.position.chapter == chapter.id && seen.framing == self.shown.framing;
                let (position, cells) = if is_current {
                    (&seen.position, &seen.pattern)
                } else {
                    (&self.shown.position, &self.shown.cells)
                };
                let about =
                    if chapter.notes.is_described { chapter.about.clone() } else { without_credit(&chapter.about) };
                let notes = Notes { selections: Some(selections), ..chapter.notes.clone() };
                self.edit(position.clone(), cells.clone(), edit, about, notes)?;
            }
            Command::SetRule(rule) if rule == chapter.about.rule => {}
            Command::SetRule(rule) => {
                let title = rule_change(&chapter.about.rule, &rule);
                let edit = Edit::for_rule_change(&title, &self.shown.cells, &chapter.about.rule, &rule);
                let mut about = chapter.about.clone();
                about.rule = rule;
                self.edit_shown(edit, about, chapter.notes.is_described)?;
            }
            Command::ClearEnvelope if chapter.about.rule.marking().is_none() => {}
            Command::ClearEnvelope => {
                let edit =
                    Edit::new("Cleared the envelope", self.shown.cells.only_state(Marking::ENVELOPE), Pattern::empty());
                self.edit_shown(edit, chapter.about.clone(), chapter.notes.is_described)?;
            }
            Command::Describe(mut about) => {
                about.rule = chapter.about.rule.clone();
                self.edit_shown(Edit::nothing("Changed the details"), about, true)?;
            }
            Command::Reload => self.reload()?,
            Command::Reset => {
                let construction = self.history.reset_from(&self.intended());
                self.go(Some(construction), Purpose::Step);
            }
            Command::PlayOrPause if self.playback.is_some() => self.halt(),
            Command::PlayOrPause => {
                self.playback =
                    Some(Playback::new(&self.intended().generation, &self.history[self.intended().chapter].furthest))
            }
            Command::Pause => self.halt(),
            Command::PauseAt(seen) => {
                self.journey = None;
                self.playback = None;
                if seen.position.chapter == chapter.id {
                    self.show_again(&seen);
                }
            }
            Command::Hold(is_held) => self.is_held = is_held,
            Command::Advance(count) => {
                let here = self.intended();
                self.go(Some(Position { generation: &here.generation + &count, ..here }), Purpose::Step);
            }
            Command::SetStep(step) => {
                self.step = step.max(1.into());
                self.change_pace();
            }
            Command::Back => self.go(self.history.back_from(&self.intended()), Purpose::Step),
            Command::Forward => self.go(Some(self.history.forward_from(&self.intended())), Purpose::Step),
            Command::Undo => {
                let before = self.history.undo_from(&self.intended());
                self.go(before, Purpose::Step);
            }
            Command::Redo => {
                let here = self.intended();
                self.go(self.history[here.chapter].redo_from(&here.generation, &self.history.entries), Purpose::Step);
            }
            Command::GoTo(goal) => {
                let Some(entry) = self.history.entries.get(goal.chapter.index()) else { return Ok(()) };
                if goal.generation < *entry.chapter.start() {
                    bail!(
                        "these cells begin at generation {}; earlier ones are in the History panel",
                        shortened(entry.chapter.start())
                    );
                }
                self.go(Some(goal), Purpose::Jump);
            }
            Command::Identify => {
                // A new tab has not shown its first cells yet.
                if self.lookahead.is_none()
                    && self.replayer.opening.is_none()
                    && self.shown.position == chapter.opening()
                {
                    self.replayer.place(&self.shown.position, self.shown.cells.clone(), &self.history);
                    self.look_ahead();
                }
                let age = &self.shown.position.generation - chapter.start();
                let is_known =
                    self.history[chapter.id].analysis.as_ref().is_some_and(|analysis| analysis.settles_at.is_some());
                if !is_known && let Some(lookahead) = &mut self.lookahead {
                    lookahead.identify(&age + LOOK_AHEAD);
                }
            }
            Command::CancelIdentify => self.lookahead.iter_mut().for_each(Lookahead::stop_identifying),
            Command::ClearHistory => {
                self.halt();
                let cleared = self.snapshot();
                let position;
                (self.history, position) = History::of(cleared.document());
                if let Some(file) = cleared.file() {
                    self.history.link_file(FileLink { name: file.name.clone(), chapter: position.chapter });
                }
                self.replayer = Replayer::new(self.settings.for_player());
                self.lookahead = None;
                self.graphed = None;
                self.shown.position = position.clone();
                self.enter(&position)?;
                if cleared.is_changed() {
                    let about = self.history[position.chapter].chapter.about.clone();
                    self.edit_shown(Edit::nothing("Unsaved edits"), about, chapter.notes.is_described)?;
                }
            }
            Command::LinkFile(saved, name) => {
                self.history.link_file(FileLink { name, chapter: saved.unwrap_or(chapter.id) });
            }
            Command::Configure(settings) => self.configure(settings),
        }
        Ok(())
    }

    fn configure(&mut self, settings: Settings) {
        let before = std::mem::replace(&mut self.settings, settings);
        if settings.speed != before.speed || settings.is_hidden {
            self.change_pace();
        }
        self.replayer.set_settings(settings.for_player());
        if settings.is_hidden && !before.is_hidden {
            self.playback = None;
            self.replayer.drop_engines();
        }
        if settings.is_hidden || settings.for_lookahead() != before.for_lookahead() {
            self.lookahead = None;
            self.graphed = None;
        }
        self.look_ahead();
    }

    /// The position on show, or the one that a step under way will show.
    pub(super) fn intended(&self) -> Position {
        let step = self.journey.as_ref().filter(|journey| journey.purpose == Purpose::Step);
        step.map_or(&self.shown.position, |journey| journey.route.goal()).clone()
    }

    fn go(&mut self, goal: Option<Position>, purpose: Purpose) {
        self.playback = None;
        match goal {
            Some(goal) => self.set_out(goal, purpose),
            None => _ = self.journey.take_if(|journey| journey.purpose != Purpose::Step),
        }
    }

    fn enter(&mut self, opening: &Position) -> Result<()> {
        self.replayer.open(opening.chapter, &mut self.history)?;
        self.show();
        Ok(())
    }

    fn begin_universe(&mut self, title: String, origin: Origin, document: Document) {
        self.halt();
        let cells = document.pattern.clone();
        let opening = self.history.add(title, origin, document, Some(self.shown.position.clone())).opening();
        self.history.checkpoints.insert(opening.clone(), cells.clone());
        self.replayer.place(&opening, cells, &self.history);
        self.show();
    }

    /// It is a chapter of its own, so that it can be undone.
    fn reload(&mut self) -> Result<()> {
        self.halt();
        let here = self.shown.position.clone();
        let chapter = self.history[here.chapter].chapter.clone();
        let source = self.history[chapter.universe].chapter.clone();
        if !source.can_be_reloaded() {
            return Ok(());
        }
        let mut opening = chapter.opening();
        if chapter.source() != source.id || here != opening {
            opening = self
                .history
                .add("Reloaded".into(), Origin::Reloaded(source.clone()), source.about.clone(), Some(here))
                .opening();
            self.history[opening.chapter].analysis = self.history[source.id].analysis.clone();
        }
        self.wants_framing = true;
        self.enter(&opening)
    }

    /// A change that has nothing to do with the selection.
    fn edit_shown(&mut self, edit: Edit, about: Document, is_described: bool) -> Result<()> {
        let notes = Notes { is_described, ..Notes::default() };
        self.edit(self.shown.position.clone(), self.shown.cells.clone(), edit, about, notes)
    }

    /// A playing universe plays on in the new chapter.
    fn edit(
        &mut self,
        position: Position,
        cells: Pattern,
        edit: Edit,
        mut about: Document,
        mut notes: Notes,
    ) -> Result<()> {
        let was_playing = self.playback.take().is_some();
        self.journey = None;
        self.history.checkpoints.insert(position.clone(), cells.clone());
        self.replayer.place(&position, cells, &self.history);
        about.generation = position.generation.clone();
        notes.loss = edit.loss.plus(Loss::outside_grid_of(&edit.added, &about.rule));
        let origin = Origin::Edit {
            erased: Stored::new(edit.erased.in_state(1)),
            added: Stored::new(edit.added.fitted_to(&about.rule)),
        };
        let opening = self.history.add_with(notes, edit.title, origin, about, Some(position)).opening();
        self.enter(&opening)?;
        self.playback = was_playing.then(|| Playback::new(&opening.generation, &opening.generation));
        Ok(())
    }
}

fn rule_change(from: &Rule, to: &Rule) -> String {
    let is_same_life = from.without_marking() == to.without_marking();
    match (to.name(), to.marking()) {
        (_, None) if is_same_life => "Dropped the marks".into(),
        (_, Some(Marking::History)) if is_same_life && from.marking().is_none() => "Turned the envelope on".into(),
        (Some(name), None) if to.grid().is_none() => format!("Rule {name}"),
        _ => format!("Rule {to}"),
    }
}

/// An edited pattern is no longer its author's work, so the credit becomes a comment.
fn without_credit(about: &Document) -> Document {
    let mut edited = about.clone();
    if let Some(author) = edited.author.take() {
        let source = about.name.as_deref().unwrap_or("a pattern");
        edited.comments = format!("Edited from {source} ({author}).\n\n{}", about.comments).trim_end().into();
        edited.name = about.name.as_ref().map(|name| format!("{name}, edited"));
    }
    edited
}
