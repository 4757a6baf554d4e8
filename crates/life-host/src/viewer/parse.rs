//! Reading the commands. A command that is unknown, or has a wrong argument, is skipped.

use super::labels::Label;
use super::words::Words;
use super::{Commands, Waypoint, colours};

struct Reader<'a> {
    words: Words<'a>,
    commands: Commands,
    /// Whether the camera's commands are for the last point of interest, and not for the last waypoint.
    is_in_place: bool,
    /// The settings for the next label.
    label: Label,
}

impl Commands {
    pub fn of(comments: &str) -> Self {
        let mut reader = Reader {
            words: Words::of(comments),
            commands: Self::default(),
            is_in_place: false,
            label: Label::default(),
        };
        while reader.words.open_block().is_some() {
            loop {
                if let Some(caption) = reader.words.string() {
                    reader.waypoint().caption = caption;
                    continue;
                }
                let start = reader.words.start();
                let Some(word) = reader.words.in_block() else { break };
                if word.starts_with("LABEL") {
                    reader.label_command(word, start)
                } else {
                    reader.command(word)
                };
            }
        }
        reader.commands
    }
}

impl Reader<'_> {
    fn waypoint(&mut self) -> &mut Waypoint {
        let list = if self.is_in_place { &mut self.commands.places } else { &mut self.commands.waypoints };
        let last = list.len() - 1;
        &mut list[last]
    }

    /// A waypoint keeps the camera and the speed of the waypoint before it.
    fn add_waypoint(&mut self, generation: u64, pause: Option<f64>) {
        self.is_in_place = false;
        let before = self.waypoint().clone();
        let generation = generation.max(before.generation);
        self.commands.waypoints.push(Waypoint { generation, pause, caption: String::new(), ..before });
    }

    fn count(&mut self) -> Option<u64> {
        self.words.number().map(|number| number as u64).filter(|&count| count > 0)
    }

    /// Reads a zoom, in points per cell. A zoom written as `-n` means `n` cells per point.
    fn zoom(&mut self) -> Option<f64> {
        let zoom = self.words.number().filter(|zoom| zoom.abs() > 1e-6)?;
        Some(if zoom < 0.0 { -1.0 / zoom } else { zoom }.min(64.0))
    }

    fn pair(&mut self) -> Option<[f64; 2]> {
        Some([self.words.number()?, self.words.number()?])
    }

    fn is_on(&mut self) -> bool {
        !self.words.take_word("OFF")
    }

    fn command(&mut self, word: &str) -> Option<()> {
        match word {
            "X" | "Y" => {
                let along = self.words.number()?;
                self.waypoint().camera.offset[usize::from(word == "Y")] = along;
                self.waypoint().fits = false;
            }
            "ZOOM" | "Z" => (self.waypoint().camera.zoom, self.waypoint().fits) = (Some(self.zoom()?), false),
            "AUTOFIT" => self.waypoint().fits = self.is_on(),
            "LINEAR" | "BEZIER" => {
                self.words.take(|axis| ["ALL", "X", "Y", "ZOOM", "Z"].contains(&axis).then_some(()))?;
                self.waypoint().is_linear = word == "LINEAR";
            }
            "GPS" => {
                self.waypoint().steps_per_second = Some(self.count()? as f64);
                // After the first waypoint, a rate without a step means single generations.
                let inherited = self.commands.waypoints.iter().rev().nth(1).map(|before| before.step);
                self.waypoint().step.take_if(|step| inherited == Some(Some(*step)));
            }
            "STEP" => {
                self.waypoint().step = Some(self.count()?);
                if self.commands.waypoints.len() > 1 {
                    self.waypoint().steps_per_second = None;
                }
            }
            "T" => self.count().map(|generation| self.add_waypoint(generation, None))?,
            "PAUSE" => self.words.number().map(|seconds| self.add_waypoint(0, Some(seconds.clamp(0.0, 3600.0))))?,
            "POI" => {
                let camera = self.commands.waypoints[0].camera;
                self.commands.places.push(Waypoint { camera, ..Waypoint::default() });
                self.is_in_place = true;
            }
            "POIT" if self.is_in_place => self.waypoint().generation = self.count()?,

            "TRACK" => self.commands.tracking = self.pair()?,
            "TRACKLOOP" => (self.commands.loop_length, self.commands.tracking) = (self.count(), self.pair()?),
            "TRACKBOX" => {
                let ([east, south], [west, north]) = (self.pair()?, self.pair()?);
                self.commands.tracking = [east.midpoint(west), north.midpoint(south)];
            }
            "AUTOSTART" => self.commands.starts_playing = self.is_on(),
            "STARTFROM" => self.commands.starts_from = self.count(),
            "STOP" if !self.is_in_place => self.commands.stop = self.count(),
            "LOOP" if !self.is_in_place => self.commands.loop_length = self.count(),
            "GRID" => self.commands.has_grid = Some(self.is_on()),
            "THEME" if !self.is_in_place && self.commands.waypoints.len() == 1 => {
                self.commands.colours[0] = self.words.take(colours::theme)?
            }
            "COLOR" | "COLOUR" => {
                let (subject, colour) = (self.words.in_block()?, colours::colour(&mut self.words)?);
                if subject == "LABEL" {
                    self.label.colour = Some(colour);
                }
                colours::set(&mut self.commands.colours[1], subject, colour);
            }
            // These commands are ignored, but their argument is skipped so that it is not taken for a caption or a
            // command.
            "TITLE" => _ = self.words.string(),
            "PASTEMODE" | "RLE" | "RECIPE" | "RANDSEED" => _ = self.words.take(|name| (name != "]]").then_some(())),
            _ => {}
        }
        Some(())
    }

    /// Reads a command that starts with `LABEL`. `start` is the byte offset of `word` in the comments.
    fn label_command(&mut self, word: &str, start: usize) -> Option<()> {
        match word {
            "LABEL" => {
                let (place_start, place) = (self.words.start(), self.pair()?);
                let (place_text, zoom) = (place_start..self.words.at, self.zoom()?);
                let (is_fixed, text) = (self.words.take_word("FIXED"), self.words.string()?);
                let command_text = start..self.words.at;
                self.commands.labels.push(Label {
                    place,
                    zoom,
                    is_fixed,
                    text,
                    place_text,
                    command_text,
                    ..self.label.clone()
                });
            }
            "LABELSIZE" => {
                (self.label.size, self.label.has_fixed_size) = (self.words.number()?, self.words.take_word("FIXED"))
            }
            "LABELALPHA" => self.label.opacity = self.words.number()?.clamp(0.0, 1.0),
            "LABELANGLE" => self.label.degrees = self.words.number()?,
            "LABELT" => self.label.generations = self.pair(),
            "LABELTRACK" => self.label.velocity = self.pair().unwrap_or_default(),
            "LABELZOOMRANGE" => self.label.zooms = self.zoom().zip(self.zoom()).map(Into::into),
            _ => {}
        }
        Some(())
    }
}
