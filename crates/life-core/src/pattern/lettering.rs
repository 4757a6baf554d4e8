//! Text as cells.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{MonoFont, iso_8859_1, iso_8859_2, iso_8859_5, iso_8859_7};
use embedded_graphics::prelude::{OriginDimensions, Point};

use super::Pattern;

/// Western and central European, Cyrillic and Greek letters of one size.
const FONTS: [MonoFont<'static>; 4] =
    [iso_8859_1::FONT_6X10, iso_8859_2::FONT_6X10, iso_8859_5::FONT_6X10, iso_8859_7::FONT_6X10];

impl Pattern {
    /// A text in letters that take 6 by 10 cells each, from (0, 0). The error is the first character that the font lacks.
    pub fn lettering(text: &str) -> Result<Self, char> {
        let mut cells = Vec::new();
        for (row, line) in (0..).zip(text.lines()) {
            for (column, letter) in (0..).zip(line.chars()) {
                let has_letter = |font: &&MonoFont| {
                    letter == '?' || font.glyph_mapping.index(letter) != font.glyph_mapping.index('?')
                };
                let font = FONTS.iter().find(has_letter).ok_or(letter)?;
                let (width, height) = (font.character_size.width as i32, font.character_size.height as i32);
                // A font's image has its letters in rows.
                let (number, per_row) =
                    (font.glyph_mapping.index(letter) as i32, font.image.size().width as i32 / width);
                let corner = Point::new(number % per_row * width, number / per_row * height);
                for (x, y) in (0..width * height).map(|place| (place % width, place / width)) {
                    if font.image.pixel(corner + Point::new(x, y)).is_some_and(|pixel| pixel.is_on()) {
                        cells.push((column * i64::from(width) + i64::from(x), row * i64::from(height) + i64::from(y)));
                    }
                }
            }
        }
        Ok(Self::from_cells(cells))
    }
}

#[cfg(test)]
#[test]
fn letters_stand_in_rows_and_a_missing_one_is_named() {
    let l = |x: i64, y: i64| (1..8).map(move |down| (x, y + down)).chain((1..5).map(move |right| (x + right, y + 7)));
    assert_eq!(Pattern::lettering(" L\nL"), Ok(Pattern::from_cells(l(6, 0).chain(l(0, 10)))));
    assert!(Pattern::lettering("Zoë? Łódź Жизнь ζωή").is_ok());
    assert_eq!(Pattern::lettering("a命"), Err('命'));
}
