//! Packings, forms and the parity argument as figures, which tetris-render draws.

use std::io::{self, Write};

use tetris_render::{Figure, Plate, RenderError, Theme, Tint, View};

use crate::catalogue::piece;
use crate::obstacle::colours_of;
use crate::point::is_dark;
use crate::symmetry::Symmetry;
use crate::{Diagram, Form, Obstacle, Point, Polyform, Puzzle, Space};

impl Diagram {
    /// The pieces in their colours, with their symbols.
    pub fn figure(&self, view: View, caption: &str) -> Figure {
        self.faded_figure(0, view, caption)
    }

    /// One of the [steps](Diagram::steps), in which only the last piece is bright.
    pub fn figure_of_step(&self, caption: &str) -> Figure {
        self.faded_figure(self.pieces.len().saturating_sub(1), View::Assembled, caption)
    }

    fn faded_figure(&self, faded: usize, view: View, caption: &str) -> Figure {
        let mut figure = Figure::new(view, caption);
        for (index, (symbol, cells)) in self.pieces().enumerate() {
            let tint = if index < faded { Tint::Faded(symbol) } else { Tint::Marked(symbol) };
            figure.add(tint, cells);
        }
        for (&cell, label) in self.open.iter().zip(&self.open_labels) {
            figure.add_labelled(cell, label);
        }
        for &cell in &self.open[self.open_labels.len()..] {
            figure.add(Tint::Open, &[cell]);
        }
        figure
    }

    /// Writes an SVG image: the layers, and for a box an exploded view under them.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut plate = Plate::new("A packing");
        plate.add(self.figure(View::Exploded, "")).map_err(io::Error::other)?;
        plate.write_svg(&Theme::default(), out)
    }
}

impl Form {
    /// The letter that it has in a packing, if it is a named piece.
    pub fn letter(&self) -> Option<char> {
        Some(piece(self.names.first()?)?.letter)
    }

    /// The form as it lies, in the colour of `symbol`. In space it is drawn in perspective.
    pub fn figure(&self, space: Space, symbol: char, caption: &str) -> Figure {
        let view = if space == Space::Solid { View::Solid } else { View::Layers };
        let mut figure = Figure::new(view, caption);
        for &cell in self.shape.cells() {
            figure.add(Tint::Like(symbol), &[cell]);
        }
        figure
    }

    /// The same form, rotated so that in perspective its cubes hide the least of each other.
    pub fn facing_viewer(&self) -> Self {
        // Roughly how much of a cube another hides from a step to the right, forwards and up.
        let hidden_by = |step: Point| match step {
            [1, 1, 1] | [0, 1, 1] => 3,
            [0, 1, 0] | [1, 1, 0] | [1, 2, 1] => 2,
            [0, 0, 1] => 1,
            _ => 0,
        };
        let hidden = |shape: &Polyform| {
            let cells = shape.cells();
            let pairs = cells.iter().flat_map(|back| cells.iter().map(move |front| (back, front)));
            let steps = pairs.map(|(back, front)| [0, 1, 2].map(|axis| front[axis] - back[axis]));
            steps.map(hidden_by).sum::<u32>()
        };
        let orientations = self.shape.orientations(&Symmetry::rotations(Space::Solid));
        let shape = orientations.into_iter().min_by_key(hidden).unwrap_or(self.shape.clone());
        Self { shape, ..self.clone() }
    }
}

impl Puzzle {
    /// The region and each piece on a checkerboard, if that shows that there is no packing.
    ///
    /// # Errors
    /// If the picture passes its limit.
    pub fn parity_plate(&self) -> Result<Option<Plate>, RenderError> {
        let Some(obstacle @ Obstacle::Checkerboard { .. }) = self.obstacle() else {
            return Ok(None);
        };
        let caption = format!("No packing: {obstacle}; {}.", self.parity_cause());
        let mut plate = Plate::new("The parity argument").with_caption(&caption);
        plate.add(checkered("all", &self.cells))?;
        for class in self.classes.iter().filter(|class| !class.is_gap()) {
            let name = match class.count {
                1 => class.letter().to_string(),
                count => format!("{count} x {}", class.letter()),
            };
            // Turning in space may lay a piece on its other face, where a J is an L.
            let stays_face_up = class.given.size()[2] == 1;
            let turns = if stays_face_up { Space::Plane } else { Space::Solid };
            let shape = class.given.laid_flat(&Symmetry::rotations(turns));
            plate.add(checkered(&name, shape.cells()))?;
        }
        Ok(Some(plate))
    }
}

fn checkered(name: &str, cells: &[Point]) -> Figure {
    let [dark, light] = colours_of(cells);
    let mut figure = Figure::new(View::Layers, &format!("{name}: {dark} dark, {light} light"));
    for cell in cells {
        figure.add(if is_dark(cell) { Tint::Dark } else { Tint::Light }, &[*cell]);
    }
    figure
}
