//! Colours.

use std::fmt;
use std::str::FromStr;

use super::PictureError;
use super::raster::Meaning;
use super::trails::{FADE_STEPS, FIRST_FADE};
use crate::text::excerpt;

/// Red, green and blue.
pub type Colour = [u8; 3];

/// A way to colour cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// Pale green on near black.
    #[default]
    Dark,
    /// Deep green on paper.
    Light,
    /// Newborn cells glow and cool with age, and dead ones leave a fading trail.
    Age,
    /// White on black.
    Contrast,
    /// Yellow and blue, which every common kind of colour blindness tells apart.
    ColourBlind,
}

struct Colours {
    background: Colour,
    alive: Colour,
    /// From the first dying state to the last.
    dying: [Colour; 2],
}

fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|channel| (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share).round() as u8)
}

impl Theme {
    /// Every theme.
    pub const ALL: &[Self] = &[Self::Dark, Self::Light, Self::Age, Self::Contrast, Self::ColourBlind];

    fn colours(self) -> Colours {
        let (background, alive, dying) = match self {
            Self::Dark => ([15, 18, 23], [132, 235, 200], [[240, 138, 93], [84, 52, 110]]),
            Self::Light => ([251, 250, 246], [13, 94, 84], [[224, 112, 60], [226, 206, 234]]),
            Self::Age => ([12, 12, 22], [255, 236, 170], [[244, 114, 94], [62, 44, 116]]),
            Self::Contrast => ([0, 0, 0], [255, 255, 255], [[255, 200, 0], [200, 40, 40]]),
            Self::ColourBlind => ([14, 18, 30], [240, 228, 66], [[86, 180, 233], [0, 72, 128]]),
        };
        Colours { background, alive, dying }
    }

    /// The colour of dead cells.
    pub fn background(self) -> Colour {
        self.colours().background
    }

    /// The colour of live cells.
    pub fn foreground(self) -> Colour {
        self.colours().alive
    }

    pub(super) fn colour(self, meaning: Meaning, sample: u8, states: u16) -> Colour {
        const OLD: Colour = [108, 128, 240];
        let Colours { background, alive, dying } = self.colours();
        match (meaning, sample) {
            (_, 0) => background,
            (Meaning::State, 1) => alive,
            (Meaning::State, state) => {
                mix(dying[0], dying[1], (f32::from(state - 2) / f32::from(states.max(4) - 3)).min(1.0))
            }
            (Meaning::Count(_), _) if self == Self::Contrast => alive,
            (Meaning::Count(most), count) => {
                // Even a lone glider must show, and few patterns are denser than a half.
                mix(background, alive, (0.42 + 0.82 * (f32::from(count) / most as f32).sqrt()).min(1.0))
            }
            (Meaning::Age, FIRST_FADE..) => {
                let left = 1.0 - (f32::from(sample - FIRST_FADE) / f32::from(FADE_STEPS)).min(1.0);
                mix(background, dying[1], left * left)
            }
            (Meaning::Age, age) => match f32::from(age).log2() / 3.0 {
                young @ ..1.0 => mix(alive, dying[0], young),
                old => mix(dying[0], OLD, (old - 1.0).min(1.0)),
            },
        }
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Dark => "dark",
            Self::Light => "light",
            Self::Age => "age",
            Self::Contrast => "contrast",
            Self::ColourBlind => "colour-blind",
        })
    }
}

impl FromStr for Theme {
    type Err = PictureError;

    fn from_str(text: &str) -> Result<Self, PictureError> {
        let name = text.to_lowercase().replace("color", "colour");
        Self::ALL
            .iter()
            .copied()
            .find(|theme| theme.to_string() == name)
            .ok_or_else(|| PictureError::Theme(excerpt(text)))
    }
}
