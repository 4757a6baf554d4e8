//! Every command, by subject. Golly's help defines them; where its program differs, they follow the program.

mod cells;
mod dialogs;
mod events;
mod files;
mod layers;
mod options;
mod running;
mod selection;
mod view;

use crate::session::Command;

pub fn commands() -> impl Iterator<Item = &'static Command> {
    [
        cells::COMMANDS,
        selection::COMMANDS,
        running::COMMANDS,
        files::COMMANDS,
        view::COMMANDS,
        layers::COMMANDS,
        options::COMMANDS,
        dialogs::COMMANDS,
        events::COMMANDS,
    ]
    .into_iter()
    .flatten()
}
