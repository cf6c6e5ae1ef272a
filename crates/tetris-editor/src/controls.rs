//! What the page needs before it can draw its controls.

use std::collections::BTreeMap;

use serde::Serialize;
use tetris_geometry::{Grid, Piece, Turns};
use tetris_render::Palette;

#[derive(Serialize)]
pub(crate) struct Controls {
    shapes: BTreeMap<Piece, [Grid; 4]>,
    palettes: Vec<&'static str>,
    /// The default.
    palette: &'static str,
    /// For each palette, the colour of each symbol.
    colours: BTreeMap<&'static str, Vec<(char, String)>>,
}

pub(crate) fn controls() -> Controls {
    let pictures = |piece: Piece| (piece, Turns::ALL.map(|turns| piece.shape(turns).to_grid()));
    let palettes = Palette::ALL.iter();
    Controls {
        shapes: BTreeMap::from(Piece::ALL.map(pictures)),
        palettes: palettes.clone().map(|palette| palette.name()).collect(),
        palette: Palette::default().name(),
        colours: palettes.map(|palette| (palette.name(), palette.player_colours())).collect(),
    }
}
