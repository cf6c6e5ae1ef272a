//! Whether a language's moves can ever fill a row that starts empty.
//!
//! A piece has one run of cells in each of its rows, and no clear moves a cell sideways. So a row
//! that fills from nothing is runs of the language's moves, laid end to end from wall to wall.

use tetris_geometry::Width;

use super::automaton::Automaton;

pub(super) fn can_fill_an_empty_row(automaton: &Automaton, width: Width) -> bool {
    // For each column, the columns after the runs that start in it.
    let mut run_ends = vec![Vec::new(); width.columns()];
    for mv in automaton.letters.iter().flat_map(|(_, moves)| moves) {
        for cells in mv.shape().rows() {
            let start = usize::from(mv.column) + cells.trailing_zeros() as usize;
            run_ends[start].push(start + cells.count_ones() as usize);
        }
    }
    let mut can_fill_up_to = vec![false; width.columns() + 1];
    can_fill_up_to[0] = true;
    for (start, ends) in run_ends.iter().enumerate() {
        for &end in ends {
            can_fill_up_to[end] |= can_fill_up_to[start];
        }
    }
    can_fill_up_to[width.columns()]
}
