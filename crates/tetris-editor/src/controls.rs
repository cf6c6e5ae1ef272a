//! What the page needs before it can draw its controls.

use serde::{Serialize, Serializer};
use tetris_geometry::{Grid, Piece, Turns};
use tetris_render::Palette;

#[derive(Serialize)]
pub(crate) struct Controls {
    #[serde(serialize_with = "as_object")]
    shapes: [(Piece, [Grid; 4]); 7],
    /// Each one's name, and its label.
    palettes: Vec<(&'static str, &'static str)>,
    /// The default.
    palette: &'static str,
    /// For each palette, the colour of each symbol.
    #[serde(serialize_with = "as_object")]
    colours: Vec<(&'static str, Vec<(char, String)>)>,
}

pub(crate) fn controls() -> Controls {
    let pictures = |piece: Piece| (piece, Turns::ALL.map(|turns| piece.shape(turns).to_grid()));
    let palettes = Palette::ALL.iter();
    Controls {
        shapes: Piece::ALL.map(pictures),
        palettes: palettes.clone().map(|&palette| (palette.name(), label(palette))).collect(),
        palette: Palette::default().name(),
        colours: palettes.map(|palette| (palette.name(), palette.player_colours())).collect(),
    }
}

fn label(palette: Palette) -> &'static str {
    match palette {
        Palette::Ds => "Today's usual colours",
        Palette::Gerasimov => "The first Tetris",
        Palette::Microsoft => "Microsoft Tetris",
        Palette::GrandMaster => "The Grand Master",
        Palette::NewTetris => "The New Tetris",
        Palette::ColourBlind => "For colour blindness",
        other => other.name(),
    }
}

/// Pairs as a JSON object. A map type for each kind of pair would add to the page's module.
pub(crate) fn as_object<S: Serializer>(
    pairs: &[(impl Serialize, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}
