//! Choosing the symbols in which a packing is printed.

use crate::class::Class;
use crate::point::neighbours;
use crate::puzzle::PlacementId;
use crate::{Diagram, Point, Puzzle, Region};

impl Puzzle {
    /// A first copy gets its letter and a second the same in the other case. Pieces that touch always differ.
    pub(crate) fn diagram(&self, packing: &[PlacementId]) -> Diagram {
        let Region { open, open_labels, .. } = &self.region;
        let mut diagram =
            Diagram { pieces: Vec::new(), open: open.clone(), open_labels: open_labels.clone() };
        let mut used = vec![0; self.classes.len()];
        let mut symbol_at = vec![None; self.cells.len()];
        for &id in packing {
            let class = self.placement(id).class;
            let cells = Vec::from_iter(self.cells_of(id).map(|cell| self.cells[cell]));
            if self.classes[class].is_gap() {
                diagram.open.extend(cells);
                continue;
            }
            let own = self.own_symbols(&self.classes[class], used[class]);
            let symbol = self.choose_symbol(own, &diagram, &self.touching(&cells, &symbol_at));
            used[class] += 1;
            for cell in self.cells_of(id) {
                symbol_at[cell] = Some(symbol);
            }
            diagram.pieces.push((symbol, cells));
        }
        diagram
    }

    fn letters(&self) -> impl Iterator<Item = char> {
        self.classes.iter().flat_map(|class| &class.letters).map(|&(letter, _)| letter)
    }

    /// The letter of a class's next piece, and its other case unless that is another piece's.
    fn own_symbols(&self, class: &Class, used: usize) -> [char; 2] {
        let each_copy = |&(letter, count): &(char, usize)| std::iter::repeat_n(letter, count);
        let letter = class.letters.iter().flat_map(each_copy).nth(used).unwrap_or(class.letter());
        let other = match letter {
            'A'..='Z' => letter.to_ascii_lowercase(),
            _ => letter.to_ascii_uppercase(),
        };
        [letter, if self.letters().any(|it| it == other) { letter } else { other }]
    }

    fn touching(&self, cells: &[Point], symbol_at: &[Option<char>]) -> Vec<char> {
        let around = cells.iter().flat_map(|&cell| neighbours(cell));
        around.filter_map(|cell| symbol_at[usize::from(*self.index_of.get(&cell)?)]).collect()
    }

    fn choose_symbol(&self, own: [char; 2], so_far: &Diagram, touching: &[char]) -> char {
        let is_unused = |symbol: &char| so_far.pieces.iter().all(|(used, _)| used != symbol);
        let is_spare = |symbol: &char| !self.letters().any(|it| it.eq_ignore_ascii_case(symbol));
        let any = || ('A'..='Z').chain('a'..='z').chain('0'..='9');
        let mut best_first =
            own.into_iter().filter(is_unused).chain(own).chain(any().filter(is_spare)).chain(any());
        best_first.find(|symbol| !touching.contains(symbol)).unwrap_or('#')
    }
}
