//! Dialogs. At most one is open, and the universe plays on behind it.

mod describe;
mod download;
mod export;
mod file_chooser;
mod help;
mod label;
mod lettering;
mod palette;
mod parts;
mod questions;
mod random;
mod rule;
mod scripts;
mod settings;

use std::rc::Rc;

use eframe::egui::{Align, Context, Frame, Id, Layout, Modal, RichText, Ui};
use lucide_icons::Icon;

use self::file_chooser::FileChooser;
use self::parts::Outcome;
use crate::state::dialog::Dialog;
use crate::state::{Intent, Intents, Workbench};
use crate::widgets;

/// What has been entered in each dialog.
#[derive(Default)]
pub struct Dialogs {
    /// The dialog that was shown last. Another one starts with fresh forms.
    shown: Option<Rc<Dialog>>,
    /// For those that have only a text box.
    text: String,
    /// The second box of Go to.
    place: String,
    describe: describe::Form,
    rule: rule::Form,
    random: random::Form,
    export: export::Form,
    palette: palette::Palette,
    file_chooser: Option<FileChooser>,
}

impl Dialogs {
    pub fn show(&mut self, context: &Context, bench: &Workbench, intents: &mut Intents) {
        let Some(dialog) = &bench.dialog else {
            self.shown = None;
            self.file_chooser = None;
            return;
        };
        if !self.shown.replace(dialog.clone()).is_some_and(|shown| Rc::ptr_eq(&shown, dialog)) {
            self.start(dialog, bench);
        }
        let (title, width) = title_and_width(dialog);
        let mut asked = Intents::new();
        let modal = Modal::new(Id::unique(title)).frame(Frame::window(&context.global_style())).show(context, |ui| {
            ui.set_width(width.min(context.content_rect().width() - 48.0).max(100.0));
            let is_dismissed = title_row(ui, title);
            let outcome = self.content(ui, bench, &mut asked, dialog);
            if is_dismissed { Outcome::Closed } else { outcome }
        });
        // Closing comes first, since what was asked for may open the next dialog.
        if modal.inner == Outcome::Closed || modal.should_close() {
            context.memory_mut(|memory| memory.stop_text_input());
            intents.push(Intent::CloseDialog);
        }
        intents.append(&mut asked);
    }

    fn start(&mut self, dialog: &Dialog, bench: &Workbench) {
        self.text.clear();
        self.place.clear();
        match dialog {
            Dialog::Rule => self.rule = rule::Form::new(bench),
            Dialog::Random => self.random = random::Form::new(bench),
            Dialog::Export => self.export.reopen(bench),
            Dialog::StepSize => self.text = bench.tab().step.to_string(),
            Dialog::Download { name, .. } => self.text.clone_from(name),
            Dialog::Question(question) => self.text.clone_from(&question.default),
            Dialog::Scripts => {
                self.text = bench.preferences.python.as_ref().map(|path| path.display().to_string()).unwrap_or_default()
            }
            Dialog::EditLabel(number) => self.text = label::text_of(bench, *number),
            Dialog::Describe => self.describe = describe::Form::new(bench),
            Dialog::Palette => self.palette = palette::Palette::new(bench),
            Dialog::FileChooser { purpose, folder, name } => {
                self.file_chooser = Some(FileChooser::new(purpose.clone(), folder.clone(), name.clone()));
            }
            _ => {}
        }
    }

    fn content(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents, dialog: &Dialog) -> Outcome {
        match dialog {
            Dialog::GoTo => questions::go_to(ui, bench, intents, &mut self.text, &mut self.place),
            Dialog::StepSize => questions::step_size(ui, intents, &mut self.text),
            Dialog::Describe => self.describe.show(ui, intents),
            Dialog::AddLabel(cell) => label::add(ui, bench, intents, &mut self.text, cell),
            Dialog::EditLabel(number) => label::edit(ui, bench, intents, &mut self.text, *number),
            Dialog::ChooseInZip(zip, patterns) => questions::choose_in_zip(ui, intents, zip, patterns),
            Dialog::Lettering => lettering::show(ui, bench, intents, &mut self.text),
            Dialog::Rule => self.rule.show(ui, intents),
            Dialog::Random => self.random.show(ui, intents),
            Dialog::Export => self.export.show(ui, bench, intents),
            Dialog::Palette => self.palette.show(ui, bench, intents),
            Dialog::FileChooser { .. } => {
                self.file_chooser.as_mut().map_or(Outcome::Closed, |chooser| chooser.show(ui, intents))
            }
            Dialog::Download { purpose, .. } => download::show(ui, intents, purpose, &mut self.text),
            Dialog::SwitchRule(document) => questions::switch_rule(ui, bench, intents, document),
            Dialog::ClearHistory => questions::clear_history(ui, intents),
            Dialog::DeleteSearch => questions::delete_search(ui, intents),
            Dialog::CloseTab(tab) => questions::close_tab(ui, intents, *tab),
            Dialog::Scripts => scripts::list(ui, bench, intents, &mut self.text),
            Dialog::RunScript(path) => scripts::ask_to_run(ui, intents, path),
            Dialog::Question(question) => scripts::question(ui, intents, question, &mut self.text),
            Dialog::Settings => settings::show(ui, bench, intents),
            Dialog::Help => help::show(ui, bench, intents),
        }
    }
}

fn title_and_width(dialog: &Dialog) -> (&str, f32) {
    match dialog {
        Dialog::GoTo => ("Go to", 340.0),
        Dialog::StepSize => ("Step size", 340.0),
        Dialog::Describe => ("Name and comments", 520.0),
        Dialog::AddLabel(_) | Dialog::EditLabel(_) => ("Label", 440.0),
        Dialog::ChooseInZip(..) => ("Patterns in the zip file", 440.0),
        Dialog::Lettering => ("Stamp text", 380.0),
        Dialog::Rule => ("Rule", 510.0),
        Dialog::Random => ("Random universe", 400.0),
        Dialog::Export => ("Export a picture", 440.0),
        Dialog::Palette => ("Find a command", 420.0),
        Dialog::FileChooser { purpose, .. } => (purpose.title(), 540.0),
        Dialog::Download { purpose, .. } => (purpose.title(), 420.0),
        Dialog::SwitchRule(_) => ("Another rule", 400.0),
        Dialog::ClearHistory => ("Clear the history", 380.0),
        Dialog::DeleteSearch => ("Delete the search", 380.0),
        Dialog::CloseTab(_) => ("Close the tab", 380.0),
        Dialog::Scripts => ("Scripts", 460.0),
        Dialog::RunScript(_) => ("Run a script", 400.0),
        Dialog::Question(question) => {
            (if question.title.is_empty() { "The script asks" } else { &question.title }, 480.0)
        }
        Dialog::Settings => ("Settings", 480.0),
        Dialog::Help => ("Life, and how to explore it", 920.0),
    }
}

/// Says whether its cross was clicked.
fn title_row(ui: &mut Ui, title: &str) -> bool {
    let mut is_dismissed = false;
    ui.horizontal(|ui| {
        ui.label(RichText::new(title).heading().strong());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            is_dismissed = widgets::small_icon_button(ui, Icon::X, "Close").clicked();
        });
    });
    ui.add_space(6.0);
    is_dismissed
}
