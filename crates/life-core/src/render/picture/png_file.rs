//! PNG files, with only the colours that are used and as few bits for a pixel as those need.

use std::io::{self, Write};

use png::BitDepth;

use crate::render::Colour;

/// `pixels` are indices into `palette`, in reading order.
pub(super) fn write(sink: impl Write, size: [u32; 2], pixels: &[u8], palette: &[Colour; 256]) -> io::Result<()> {
    let mut is_used = [false; 256];
    for &pixel in pixels {
        is_used[usize::from(pixel)] = true;
    }
    let mut colours: Vec<Colour> = Vec::new();
    let mut numbers = [0u8; 256];
    for index in (0..palette.len()).filter(|&index| is_used[index]) {
        numbers[index] = colours.len() as u8;
        colours.push(palette[index]);
    }
    let depth = match colours.len() {
        ..=2 => BitDepth::One,
        3..=4 => BitDepth::Two,
        5..=16 => BitDepth::Four,
        _ => BitDepth::Eight,
    };

    let bits = depth as usize;
    let pack = |pixels: &[u8]| {
        let byte = pixels.iter().fold(0u16, |byte, &pixel| byte << bits | u16::from(numbers[usize::from(pixel)]));
        (byte << (8 - bits * pixels.len())) as u8
    };
    let packed: Vec<u8> = pixels.chunks(size[0] as usize).flat_map(|row| row.chunks(8 / bits).map(pack)).collect();

    let mut encoder = png::Encoder::new(sink, size[0], size[1]);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(colours.into_flattened());
    encoder.set_compression(png::Compression::Balanced);
    // PNG's filters store differences between pixels. For palette indices those are meaningless, and only hide repeats
    // from the compressor.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(io_error)?;
    writer.write_image_data(&packed).and_then(|()| writer.finish()).map_err(io_error)
}

fn io_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        error => io::Error::other(error),
    }
}
