//! The table of solution-finder's `path -f csv -k pattern`.

use std::cell::OnceCell;
use std::io::{self, Write};

use tetris_fumen::FumenError;
use tetris_geometry::{Grid, Move, Piece};
use tetris_search::Budget;
use tetris_solver::QueueSet;
use tetris_study::{Starts, in_players_order};

use crate::print::{Cutoff, solution_page, write_row};

/// The queue, its number of solutions, the pieces used, the pieces left, and the fumens.
const HEADER: [&str; 5] = ["ツモ", "対応地形数", "使用ミノ", "未使用ミノ", "テト譜"];

/// For each queue, the diagrams that cover it.
pub(super) struct PathTable<'a> {
    pub(super) starts: &'a Starts,
    /// For each diagram, the starts that it covers.
    pub(super) covered: Vec<&'a QueueSet>,
    /// The diagram with this index, and its moves.
    pub(super) describe: &'a dyn Fn(usize) -> (Grid, Vec<Move>),
    pub(super) cutoff: &'a Cutoff,
    /// The fumen of the diagram with this index, if that is not its one page.
    pub(super) own_fumen: &'a dyn Fn(usize) -> Option<Result<String, FumenError>>,
}

impl PathTable<'_> {
    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut meter = Budget::new().meter();
        let rows = self.starts.cut_queues(&mut meter).map_err(io::Error::other)?;
        let mut table = csv::Writer::from_writer(out);
        write_row(&mut table, &HEADER)?;
        // Each is made when a row first needs it, so that the rows start to come at once.
        let described = Vec::from_iter(self.covered.iter().map(|_| OnceCell::new()));
        let describe = |index| {
            let (diagram, moves) = (self.describe)(index);
            let as_page = || tetris_fumen::encode([solution_page(diagram, &moves)]);
            ((self.own_fumen)(index).unwrap_or_else(as_page), moves)
        };
        for (queue, number) in rows.take_while(|_| self.cutoff.allows_more()) {
            let mut solutions = Vec::new();
            let mut links = Vec::new();
            for index in (0..described.len()).filter(|&index| self.covered[index].contains(number))
            {
                let (link, moves) = described[index].get_or_init(|| describe(index));
                links.push(link.as_deref().map_err(|error| io::Error::other(error.clone()))?);
                solutions.push(&moves[..]);
            }
            let used = |moves: &[Move], piece| moves.iter().filter(|mv| mv.piece == piece).count();
            let offered = |piece| queue.iter().filter(|&&own| own == piece).count();
            let row = [
                Piece::letters(&queue),
                solutions.len().to_string(),
                distinct_sets(&solutions, used),
                distinct_sets(&solutions, |solution, piece| offered(piece) - used(solution, piece)),
                links.join(";"),
            ];
            write_row(&mut table, &row.each_ref().map(String::as_str))?;
        }
        table.flush()
    }
}

/// For each solution the pieces that `count` gives it, with no set twice.
fn distinct_sets(solutions: &[&[Move]], count: impl Fn(&[Move], Piece) -> usize) -> String {
    let mut sets = Vec::new();
    for solution in solutions {
        let set = Piece::letters(&in_players_order(|piece| count(solution, piece)));
        if !sets.contains(&set) {
            sets.push(set);
        }
    }
    sets.join(";")
}
