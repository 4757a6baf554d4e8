//! What can be done with an object of a census or of a search.

use eframe::egui::{Popup, RectAlign, Response, SetOpenCommand, Ui};
use life_core::Document;
use lucide_icons::Icon;

use crate::state::{Intent, Intents};
use crate::widgets;

/// The menu opens from a button on the row, or by a right click. `object` is only called when its cells are needed.
pub fn show(
    ui: &mut Ui,
    intents: &mut Intents,
    row: &Response,
    apgcode: Option<&str>,
    select: impl FnOnce() -> Option<Intent>,
    object: impl FnOnce() -> Option<Document>,
) {
    let opens = widgets::row_button(ui, row, Icon::Ellipsis, "More for this object", false) || row.secondary_clicked();
    Popup::menu(row).open_memory(opens.then_some(SetOpenCommand::Toggle)).align(RectAlign::BOTTOM_END).show(|ui| {
        let object = object().map(Box::new);
        let choices = [
            ("Select it", select()),
            ("Pick it up as a stamp", object.clone().map(Intent::PickUp)),
            ("Open it in a new tab", object.clone().map(|object| Intent::Examine(object, None))),
            ("Copy it as RLE", object.map(Intent::CopyPattern)),
            ("Copy the apgcode", apgcode.map(|code| Intent::CopyText(code.into()))),
        ];
        for (label, intent) in choices {
            intents.extend(intent.filter(|_| ui.button(label).clicked()));
        }
    });
}
