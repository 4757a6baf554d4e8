//! What "One loop" means for an animation of a selection.

use anyhow::Result;
use life_core::{Cancel, Picture};

use crate::files::PictureFormat;

/// The picture to draw. If one loop of a region is asked for, and the region's cells repeat by themselves, the other
/// cells are left out. The loop then has the period of the selected cells, and not that of the whole universe.
pub fn prepared(picture: Picture, format: PictureFormat, frames: Option<u32>, cancel: &Cancel) -> Result<Picture> {
    let wants_one_loop = format == PictureFormat::Gif && frames.is_none();
    let Some(region) = picture.region.as_ref().filter(|_| wants_one_loop) else { return Ok(picture) };
    let mut alone = picture.clone();
    alone.document.pattern = picture.document.pattern.cropped(region);
    // Require the cells to repeat from the start. If they repeat only later, they are probably a piece cut out of a
    // larger object.
    let repeats = alone.loop_start(cancel)?.as_ref() == Some(&picture.document.generation);
    Ok(if repeats && !alone.document.pattern.is_empty() { alone } else { picture })
}
