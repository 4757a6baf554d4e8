//! Every command, by subject. Golly's help defines the commands. Where Golly behaves differently from its help, they
//! follow its behaviour.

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
