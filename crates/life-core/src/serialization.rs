//! How serde writes the library's values. Numbers are decimal strings, since they can outgrow every machine word.

use std::error::Error;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::rule::OneFile;
use crate::{
    Colouring, Document, EngineSettings, Format, Framing, Generation, Pattern, Picture, Point, Rect, Rule,
    SoupSymmetry, Symmetry, Theme, transfer,
};

/// Implements both traits for `$value` by way of a `$form` that has them.
macro_rules! by_way_of {
    ($value:ty, $form:ty, $to_form:expr, $from_form:expr) => {
        impl Serialize for $value {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let to_form: fn(&Self) -> Result<$form, Box<dyn Error>> = $to_form;
                to_form(self).map_err(ser::Error::custom)?.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $value {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let from_form: fn($form) -> Result<Self, Box<dyn Error>> = $from_form;
                from_form(<$form>::deserialize(deserializer)?).map_err(de::Error::custom)
            }
        }
    };
}

by_way_of!(Generation, String, |generation| Ok(generation.to_string()), |text| Ok(text.parse()?));

by_way_of!(Point, [String; 2], |point| Ok([point.x.to_string(), point.y.to_string()]), |[x, y]| Ok(Point {
    x: x.parse()?,
    y: y.parse()?
}));

by_way_of!(Rect, [Point; 2], |rect| Ok([rect.top_left().clone(), rect.bottom_right().clone()]), |[a, b]| Ok(
    Rect::spanning(&a, &b)
));

// A pattern is written as a macrocell file, and read from a file of any format.
// Inside `transfer::with_attachments` it is only its number among the attachments.
by_way_of!(
    Pattern,
    String,
    |pattern| transfer::attach(pattern).map_or_else(|| macrocell(pattern), |number| Ok(number.to_string())),
    |text| Ok(match text.parse().ok().and_then(transfer::attached) {
        Some(pattern) => pattern,
        None => text.parse::<Document>()?.with_marks_as_states().pattern,
    })
);

by_way_of!(Symmetry, String, |symmetry| Ok(symmetry.to_string()), |text| Ok(text.parse()?));

by_way_of!(SoupSymmetry, String, |symmetry| Ok(symmetry.to_string()), |text| Ok(text.parse()?));

// A rule is written without the colours that were chosen for it, so a picture has them beside its document.
by_way_of!(
    Picture,
    (Document, Colouring, Option<Rect>, Framing, Theme, EngineSettings, Option<u32>),
    |picture| {
        let Picture { document, region, framing, theme, settings, frame_rate } = picture.clone();
        Ok((document, picture.document.rule.looks().chosen.clone(), region, framing, theme, settings, frame_rate))
    },
    |(mut document, colouring, region, framing, theme, settings, frame_rate)| {
        document.rule = document.rule.with_colouring(colouring);
        Ok(Picture { document, region, framing, theme, settings, frame_rate })
    }
);

fn macrocell(pattern: &Pattern) -> Result<String, Box<dyn Error>> {
    let rule = if pattern.planes().len() == 1 { Rule::life() } else { "//256".parse()? };
    let mut text = Vec::new();
    Document::new(pattern.clone(), rule).write(&mut text, Format::Macrocell)?;
    Ok(String::from_utf8(text)?)
}

// A rule is its spelling. The text of its file, if it has one, follows from the second line on.
by_way_of!(
    Rule,
    String,
    |rule| Ok(rule.file_text().map_or_else(|| rule.to_string(), |file| format!("{rule}\n{file}"))),
    |text| Ok(match text.split_once('\n') {
        Some((spelling, file)) => Rule::parse_among(spelling, &OneFile(file), &())?,
        None => text.parse()?,
    })
);
