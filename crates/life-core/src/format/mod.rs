//! Pattern files: from bytes to a [`Document`] and back.

pub(crate) mod apgcode;
mod archive;
mod caveats;
mod dblife;
mod decode;
mod detect;
mod draft;
mod grid_text;
mod inline_rule;
mod kind;
mod life10x;
mod macrocell;
mod mcell;
mod read;
mod report;
mod rle;
#[cfg(test)]
mod rule_tests;
mod runs;
mod signature;
mod tag;
#[cfg(test)]
mod tests;
mod write;

pub use self::draft::Loaded;
pub use self::kind::Format;
pub use self::read::read_text_file;
pub use self::report::{ReadError, Warning, WriteError};
