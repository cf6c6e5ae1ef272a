//! The letters of an image: Noto Sans Mono, drawn beforehand in one size.
//!
//! An outline font and its rasteriser would add a fifth to the module that a browser downloads.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

pub(crate) const WIDTH: usize = get_raster_width(FontWeight::Regular, RasterHeight::Size24);
pub(crate) const HEIGHT: usize = RasterHeight::Size24.val();

/// How far right and down each pixel of some words lies, and how much of it is ink, out of 255.
/// The font has the letters of western Europe, and any other character is drawn as `?`.
pub(crate) fn pixels(words: &str) -> impl Iterator<Item = (usize, usize, u8)> {
    let raster = |symbol| get_raster(symbol, FontWeight::Regular, RasterHeight::Size24);
    words.chars().enumerate().flat_map(move |(place, symbol)| {
        let glyph = raster(if symbol == '…' { '~' } else { symbol }).or(raster('?'));
        let inks = glyph.map_or(&[][..], |glyph| glyph.pixels()).iter().enumerate();
        inks.filter(|(_, ink)| **ink > 0)
            .map(move |(at, &ink)| (place * WIDTH + at % WIDTH, at / WIDTH, ink))
    })
}
