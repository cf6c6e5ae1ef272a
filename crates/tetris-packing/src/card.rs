//! Puzzle cards: diagrams of pieces that are already down.

use tetris_notation::drawing::parse_diagram;

use crate::puzzle::PlacementId;
use crate::symmetry::Symmetry;
use crate::{Diagram, Flaw, InputError, Point, Puzzle, drawing};

impl Puzzle {
    /// Puts down the pieces of a diagram, which are recognised by their shapes and taken from the set.
    ///
    /// The diagram shows the whole region, with `.` for each empty cell. Beside other symbols, `#`
    /// is empty too. If its sides are the region's in another order, it is turned to fit.
    ///
    /// ```
    /// use tetris_packing::{Budget, Puzzle};
    ///
    /// let puzzle = Puzzle::new("2x6".parse()?, &"I*2,O".parse()?)?.with_placed("aa..../aa....")?;
    /// assert_eq!(puzzle.count_within(&Budget::new())?.raw, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the diagram is malformed or has another size, or a part of it is no piece that is left.
    pub fn with_placed(self, text: &str) -> Result<Self, InputError> {
        let drawn = match drawing::read(text, parse_diagram) {
            Err(InputError::Empty) if !text.trim().is_empty() => return Ok(self),
            drawn => drawn?,
        };
        let has_letters = drawn.cells.iter().any(|cell| cell.symbol != '#');
        let covered = drawn.cells.iter().filter(|cell| !has_letters || cell.symbol != '#');
        let card = Diagram::from_cells(covered.map(|cell| (cell.at, cell.symbol)));

        let size = self.region.shape().size();
        let mut turns = Symmetry::rotations(self.space());
        turns.retain(|turn| turn.apply_to_size(drawn.size) == size);
        if drawn.size == size {
            // Only the identity: a card of the right size lies as it is drawn.
            turns.truncate(1);
        }
        let readings = Vec::from_iter(
            turns
                .into_iter()
                .map(|turn| self.recognise(&card, |cell| turn.apply_in_box(cell, drawn.size))),
        );
        let best = readings.iter().find(|reading| reading.is_ok()).or(readings.first());
        let placed = best.ok_or(InputError::CardSize { card: drawn.size, region: size })?.clone();
        Ok(Self { placed: placed.map_err(InputError::Card)?, ..self })
    }

    /// The placement of each part of `card`, once `turned` has moved its cells.
    fn recognise(
        &self,
        card: &Diagram,
        turned: impl Fn(Point) -> Point,
    ) -> Result<Vec<PlacementId>, Flaw> {
        let mut left = Vec::from_iter(self.classes.iter().map(|class| class.count));
        let mut placed = Vec::new();
        for (symbol, cells) in card.pieces() {
            let covered = self.indices_of(cells.iter().copied().map(&turned));
            let covered = covered.ok_or(Flaw::Outside(symbol, cells[0]))?;
            let is_there = |&id: &PlacementId| {
                let placement = self.placement(id);
                placement.cells == covered && !self.classes[placement.class].is_gap()
            };
            let id = self.placement_ids().find(is_there).ok_or(Flaw::Stranger(symbol, cells[0]))?;
            let count = &mut left[self.placement(id).class];
            *count = count.checked_sub(1).ok_or(Flaw::Surplus(symbol, cells[0]))?;
            placed.push(id);
        }
        Ok(placed)
    }
}
