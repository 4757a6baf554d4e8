//! Help texts that are built from the library's own lists, so that they cannot become outdated.

use life_core::{Format, Symmetry, Theme, listed};

pub fn input_format() -> String {
    format!("Read the file as this format: {}", listed(Format::ALL.iter().map(|format| format.id())))
}

pub fn output_format() -> String {
    let written = Format::ALL
        .iter()
        .filter(|format| format.extension().is_some())
        .chain([&Format::Apgcode])
        .map(|format| format.id());
    format!("Write this format, whatever the file's name: {}", listed(written))
}

pub fn theme() -> String {
    format!("The colours: {}", listed(Theme::ALL))
}

pub fn symmetry() -> String {
    format!("{}, where C1 is none; with --soup, those of `life search`", listed(Symmetry::ALL))
}

pub fn soup_symmetry() -> String {
    format!("As on Catagolue: {}", listed(life_core::SoupSymmetry::ALL))
}
