//! Polyominoes and polycubes: layers side by side, solids in perspective, and exploded views.

mod layers;
#[cfg(feature = "png")]
mod pixels;
mod scene;
mod solid;

use std::io::Write;

use self::scene::{CELL, Scene, Spot};
use crate::palette::GREY_BLOCK;
use crate::sheet::as_plain_text;
use crate::{RenderError, Rgb, Theme};

/// The pixels across that a plate fills before it starts another row of figures.
const ROW_WIDTH: f64 = 40.0 * CELL;

/// A cell's column (to the right), row (down the page) and layer (towards the viewer).
type Point = [i16; 3];

/// How some cells are coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tint {
    /// The palette's colour for this symbol, which is also written on the cells.
    Marked(char),
    /// The same colour, with nothing written.
    Like(char),
    /// A faint shade of it, for a piece that was put down before.
    Faded(char),
    /// The dark squares of a checkerboard.
    Dark,
    /// Its light squares.
    Light,
    /// Cells that nothing covers.
    Open,
}

impl Tint {
    fn colour(self, theme: &Theme) -> Rgb {
        match self {
            Self::Marked(symbol) | Self::Like(symbol) => theme.colour_of_symbol(symbol),
            Self::Faded(symbol) => theme.colour_of_symbol(symbol).mixed(theme.empty(), 70),
            Self::Dark => GREY_BLOCK,
            Self::Light => Rgb::hex(0xc9cfdb),
            Self::Open => theme.empty(),
        }
    }
}

/// How a figure with several layers is seen. One layer is always drawn flat, unless it is `Solid`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// The layers side by side, the bottom one first.
    Layers,
    /// The layers, and under them the parts pulled apart in perspective.
    Exploded,
    /// The layers, and under them the whole in perspective.
    Assembled,
    /// The whole in perspective.
    Solid,
}

/// Cells of one tint, which are drawn joined where they touch.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Part {
    tint: Tint,
    cells: Vec<Point>,
    /// What is written on each cell of a layer.
    label: String,
}

/// One shape or packing, with a caption.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    view: View,
    caption: String,
    parts: Vec<Part>,
}

impl Figure {
    /// A figure with no cells yet.
    pub fn new(view: View, caption: &str) -> Self {
        Self { view, caption: as_plain_text(caption), parts: Vec::new() }
    }

    /// Adds cells, each as its column, its row down the page, and its layer.
    pub fn add(&mut self, tint: Tint, cells: &[[i16; 3]]) {
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        let label =
            if let Tint::Marked(symbol) = tint { symbol.to_string() } else { String::new() };
        self.parts.push(Part { tint, cells, label: as_plain_text(&label) });
    }

    /// Adds an open cell with a short word on it, such as a date.
    pub fn add_labelled(&mut self, cell: [i16; 3], label: &str) {
        self.parts.push(Part { tint: Tint::Open, cells: vec![cell], label: as_plain_text(label) });
    }

    fn cells(&self) -> impl Iterator<Item = &Point> {
        self.parts.iter().flat_map(|part| &part.cells)
    }

    fn scene(&self, theme: &Theme) -> Scene {
        let has_layers = self.cells().any(|&[_, _, layer]| layer != 0);
        let layers = || layers::draw(&self.parts, theme);
        let scenes = match self.view {
            View::Solid => vec![solid::whole(&self.parts, theme)],
            View::Exploded if has_layers => vec![layers(), solid::exploded(&self.parts, theme)],
            View::Assembled if has_layers => vec![layers(), solid::whole(&self.parts, theme)],
            _ => vec![layers()],
        };
        Scene::column(scenes, CELL).with_caption(&self.caption, theme.ink())
    }
}

/// Figures in rows, above a caption.
///
/// ```
/// use tetris_render::{Figure, Plate, Theme, Tint, View};
///
/// let mut domino = Figure::new(View::Solid, "a domino");
/// domino.add(Tint::Like('I'), &[[0, 0, 0], [1, 0, 0]]);
/// let mut plate = Plate::new("Two cubes");
/// plate.add(domino)?;
/// let mut svg = Vec::new();
/// plate.write_svg(&Theme::default(), &mut svg)?;
/// assert!(String::from_utf8(svg)?.contains("a domino"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plate {
    title: String,
    caption: String,
    figures: Vec<Figure>,
    cells: u64,
}

impl Plate {
    /// The most cells in all its figures.
    pub const MAX_CELLS: u64 = 50_000;

    /// The title names an SVG, and is not drawn.
    pub fn new(title: &str) -> Self {
        Self { title: as_plain_text(title), caption: String::new(), figures: Vec::new(), cells: 0 }
    }

    /// Sets the words under all the figures.
    pub fn with_caption(self, caption: &str) -> Self {
        Self { caption: as_plain_text(caption), ..self }
    }

    /// Adds a figure.
    ///
    /// # Errors
    /// If that passes [`Plate::MAX_CELLS`].
    pub fn add(&mut self, figure: Figure) -> Result<(), RenderError> {
        let cells = self.cells + figure.cells().count() as u64;
        if cells > Self::MAX_CELLS {
            return Err(RenderError::TooManyCells(Self::MAX_CELLS));
        }
        self.cells = cells;
        self.figures.push(figure);
        Ok(())
    }

    /// Writes an SVG image.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_svg(&self, theme: &Theme, out: &mut dyn Write) -> std::io::Result<()> {
        self.scene(theme).write_svg(&self.title, theme, out)
    }

    /// Writes a PNG image.
    ///
    /// # Errors
    /// If it would have too many pixels, or writing fails.
    #[cfg(feature = "png")]
    pub fn write_png(&self, theme: &Theme, out: &mut dyn Write) -> Result<(), RenderError> {
        pixels::write_png(&self.scene(theme), theme.ground(), out)
    }

    fn scene(&self, theme: &Theme) -> Scene {
        let scenes = Vec::from_iter(self.figures.iter().map(|figure| figure.scene(theme)));
        // A large plate grows both ways, so that it is no endless strip.
        let area: f64 = scenes.iter().map(|scene| scene.size.x * scene.size.y).sum();
        let rows = Scene::rows(scenes, ROW_WIDTH.max(area.sqrt()), CELL);
        let whole = Scene::column(rows, CELL).with_caption(&self.caption, theme.ink());
        let mut framed = Scene::default();
        framed.add(whole, Spot { x: CELL, y: CELL });
        framed.size = framed.size + Spot { x: CELL, y: CELL };
        framed
    }
}
