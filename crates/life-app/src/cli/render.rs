//! `life render`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use life_core::{Cancel, Document, Framing, Generation, Picture, Scale, Theme};
use life_host::files::PictureFormat;
use life_host::recipe::parse_size;
use life_host::viewer::Commands;
use life_host::words::shown;

use super::Usage;
use super::computing::{Computing, advance};
use super::input::Input;
use super::output::{check, is_standard_output, write_to};

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    input: Input,
    /// The .png or .gif file to write, or - for standard output (a GIF if --frames is given)
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Advance by this many generations first
    #[arg(short, long, value_name = "N", default_value = "0")]
    generations: Generation,
    /// The number of frames in a GIF [default: one period, or else 100]
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// The frames of a GIF for each second [default: by their number]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=50))]
    fps: Option<u32>,
    /// The side of a cell in pixels
    #[arg(long, value_name = "PX", conflicts_with = "size", value_parser = clap::value_parser!(u32).range(1..=1024))]
    cell: Option<u32>,
    /// The picture's width and height in pixels
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(u32, u32)>,
    /// Make a GIF that follows the waypoints or the tracking in the pattern's [[ ]] commands
    #[arg(long, conflicts_with_all = ["generations", "frames", "cell"])]
    waypoints: bool,
    #[arg(help = super::help::theme(), long, value_name = "T", default_value = "dark", value_parser = |name: &str| name.parse::<Theme>())]
    theme: Theme,
    #[command(flatten)]
    computing: Computing,
}

impl Render {
    pub fn execute(self) -> Result<()> {
        let animating_flag = self.frames.map(|_| "--frames").or(self.waypoints.then_some("--waypoints"));
        let format = match (PictureFormat::for_path(&self.output), animating_flag) {
            (None, _) if !is_standard_output(&self.output) => {
                Err(format!("{}: a picture's name must end in .png or .gif", shown(&self.output)))
            }
            (Some(PictureFormat::Png), Some(flag)) => Err(format!("{flag} needs a .gif file")),
            (format, flag) => {
                Ok(format.unwrap_or(if flag.is_some() { PictureFormat::Gif } else { PictureFormat::Png }))
            }
        }
        .map_err(Usage)?;
        check(&self.output)?;
        let (mut document, _) = self.input.load()?;
        if !self.generations.is_zero() {
            let mut universe = document.universe().with_settings(self.computing.settings());
            advance(&mut universe, &self.generations)?;
            document.pattern = universe.pattern();
            document.generation = universe.generation().clone();
        }

        let mut picture = if self.waypoints {
            Commands::of(&document.comments).film(document, self.theme, self.size.map(Into::into), self.fps)?
        } else {
            self.framed(document)
        };
        picture.settings = self.computing.settings();
        write_to(&self.output, |sink| format.write(&picture, self.frames, sink, &Cancel::new()))
    }

    fn framed(&self, document: Document) -> Picture {
        let mut picture = Picture::new(document);
        picture.theme = self.theme;
        picture.frame_rate = self.fps;
        picture.framing = match (self.cell, self.size) {
            (Some(pixels), _) => Framing::Scale(Scale::pixels(pixels)),
            (_, Some((width, height))) => Framing::Size(width, height),
            _ => Framing::Automatic,
        };
        picture
    }
}
