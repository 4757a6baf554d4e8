//! Editing a pattern's name, author and comments.

use eframe::egui::{Key, Margin, Modifiers, ScrollArea, TextEdit, Ui};
use life_core::{Document, printable};

use super::parts::{Outcome, confirm, labelled_box, list_height, text_box};
use crate::state::{Intent, Intents, Workbench};

#[derive(Default)]
pub struct Form {
    name: String,
    author: String,
    comments: String,
}

impl Form {
    pub fn new(bench: &Workbench) -> Self {
        let Document { name, author, comments, .. } = bench.tab().snapshot.chapter().about.clone();
        Self { name: name.unwrap_or_default(), author: author.unwrap_or_default(), comments }
    }

    pub fn show(&mut self, ui: &mut Ui, intents: &mut Intents) -> Outcome {
        ui.label("Name");
        text_box(ui, "Name", &mut self.name, "");
        labelled_box(ui, "Author", &mut self.author, "Who found or built it, and when");
        ui.label("Comments");
        let comments = ScrollArea::vertical().max_height(list_height(ui, 200.0, 220.0)).show(ui, |ui| {
            let field = TextEdit::multiline(&mut self.comments).desired_width(f32::INFINITY).desired_rows(6);
            ui.add(field.margin(Margin::symmetric(8, 6))).accessible_name("Comments")
        });
        if comments.inner.has_focus() {
            // There it starts a new line.
            ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        }
        if !confirm(ui, "Keep these", true, |_| {}) {
            return Outcome::Open;
        }
        let line = |text: &str| Some(printable(text).trim().to_owned()).filter(|line| !line.is_empty());
        let mut about = Document::default();
        about.name = line(&self.name);
        about.author = line(&self.author);
        about.comments = self.comments.trim_end().lines().map(printable).collect::<Vec<_>>().join("\n");
        intents.push(Intent::Describe(Box::new(about)));
        Outcome::Closed
    }
}
