//! Labels: texts at places among the cells.

use std::ops::Range;

use life_core::{Colour, Document, Point, Rect, Viewport, printable};

use super::words::{quoted, replaced};
use super::{Commands, pixels_of};

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    /// The cell under the label's middle, before any movement.
    pub place: [f64; 2],
    pub colour: Option<Colour>,
    pub degrees: f64,
    /// The zoom at which the label is drawn at `size` points.
    pub(super) zoom: f64,
    pub(super) size: f64,
    pub(super) has_fixed_size: bool,
    pub(super) opacity: f64,
    /// The least and the greatest zoom, and the first and the last generation, at which it shows.
    pub(super) zooms: Option<[f64; 2]>,
    pub(super) generations: Option<[f64; 2]>,
    /// How fast the label moves, in cells per generation.
    pub(super) velocity: [f64; 2],
    /// If false, the label moves along with the camera's tracking.
    pub(super) is_fixed: bool,
    /// The byte ranges in the comments of the label's two coordinates, and of its whole command.
    pub(super) place_text: Range<usize>,
    pub(super) command_text: Range<usize>,
}

impl Default for Label {
    fn default() -> Self {
        Self {
            text: String::new(),
            place: [0.0; 2],
            colour: None,
            degrees: 0.0,
            zoom: 1.0,
            size: 18.0,
            has_fixed_size: false,
            opacity: 1.0,
            zooms: None,
            generations: None,
            velocity: [0.0; 2],
            is_fixed: false,
            place_text: 0..0,
            command_text: 0..0,
        }
    }
}

/// A label at one zoom and generation.
pub struct Appearance {
    pub place: [f64; 2],
    pub size: f64,
    pub opacity: f64,
}

impl Appearance {
    /// The pixel of the label's middle. A whole coordinate is the middle of a cell.
    pub fn pixel_in(&self, viewport: &Viewport) -> [f64; 2] {
        let [x, y] = self.place.map(|along| along.floor() as i128);
        let corner = viewport.pixel_at(&Point::new(x, y));
        [0, 1].map(|axis| corner[axis] as f64 + (self.place[axis].rem_euclid(1.0) + 0.5) * pixels_of(viewport.scale()))
    }
}

impl Label {
    /// How the label looks at a zoom and generation, or `None` if it is hidden. It fades towards both ends of its range
    /// of zooms.
    pub fn appearance(&self, zoom: f64, generation: f64, tracking: [f64; 2]) -> Option<Appearance> {
        let [least, most] = self.zooms.unwrap_or([self.zoom / 4.0, self.zoom * 4.0]);
        let [first, last] = self.generations.unwrap_or([0.0, f64::INFINITY]);
        let along_range = (zoom / least).ln() / (most / least).ln();
        let opacity = self.opacity * (4.0 * along_range.min(1.0 - along_range)).min(1.0);
        let tracked = if self.is_fixed { 0.0 } else { generation };
        let place =
            [0, 1].map(|axis| self.place[axis] + self.velocity[axis] * (generation - first) + tracking[axis] * tracked);
        let size = if self.has_fixed_size { self.size } else { self.size * zoom / self.zoom };
        (opacity > 0.0 && (first..=last).contains(&generation)).then_some(Appearance { place, size, opacity })
    }

    /// Returns `comments` with this label moved `by` cells. The label must have been read from these comments.
    pub fn moved(&self, comments: &str, by: [f64; 2]) -> String {
        replaced(comments, [self.move_by(by)])
    }

    fn move_by(&self, [dx, dy]: [f64; 2]) -> (Range<usize>, String) {
        (self.place_text.clone(), coordinates([self.place[0] + dx, self.place[1] + dy]))
    }

    /// Returns `comments` with this label's text replaced. An empty text removes the label. The label must have been
    /// read from these comments.
    pub fn reworded(&self, comments: &str, text: &str) -> String {
        let new = command(self.place, self.zoom, self.is_fixed, text);
        let comments = replaced(comments, [(self.command_text.clone(), new)]);
        comments.lines().filter(|line| !line.split_whitespace().eq(["[[", "]]"])).collect::<Vec<_>>().join("\n")
    }
}

fn coordinates(place: [f64; 2]) -> String {
    place.map(|along| ((along * 100.0).round() / 100.0 + 0.0).to_string()).join(" ")
}

/// The `LABEL` command for a label, or an empty string if its text is empty.
fn command(place: [f64; 2], zoom: f64, is_fixed: bool, text: &str) -> String {
    let text = text.trim().lines().map(printable).collect::<Vec<_>>().join("\n");
    let zoom = (if zoom < 1.0 { -100.0 / zoom } else { 100.0 * zoom }).round() / 100.0;
    let fixed = if is_fixed { " FIXED" } else { "" };
    if text.is_empty() { text } else { format!("LABEL {} {zoom}{fixed} {}", coordinates(place), quoted(&text)) }
}

/// Returns `comments` with a new label. The label is put before the other commands, so that their settings do not apply
/// to it.
pub fn added(comments: &str, place: [f64; 2], zoom: f64, text: &str) -> String {
    let line = format!("[[ {} ]]", command(place, zoom, true, text));
    let mut lines: Vec<&str> = comments.lines().collect();
    let first_with_commands = lines.iter().position(|line| line.split_whitespace().any(|word| word == "[["));
    lines.insert(first_with_commands.unwrap_or(lines.len()), &line);
    lines.join("\n")
}

/// Prepares a copy for the clipboard. Clipboard text has no position, so the labels are shifted to count from the
/// cells' corner. A copy of a `selection` gets those labels of `comments` that lie in the selection.
pub fn for_clipboard(mut copy: Document, comments: &str, selection: Option<&Rect>) -> Document {
    let Some(corner) = copy.corner_in_shared_text().to_i64() else { return copy };
    let shift = [-corner.0 as f64, -corner.1 as f64];
    let labels = Commands::of(comments).labels;
    let Some(selection) = selection else {
        copy.comments = replaced(comments, labels.iter().map(|label| label.move_by(shift)));
        return copy;
    };
    let is_selected =
        |label: &&Label| selection.contains(&Point::new(label.place[0].round() as i64, label.place[1].round() as i64));
    let line = |label: &Label| {
        format!("[[ {} ]]", command([0, 1].map(|axis| label.place[axis] + shift[axis]), label.zoom, true, &label.text))
    };
    copy.comments = labels.iter().filter(is_selected).map(line).collect::<Vec<_>>().join("\n");
    copy
}
