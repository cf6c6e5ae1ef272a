//! Solutions as the table that solution-finder's `path -f csv -k pattern` writes.

use std::io::{self, Write};

use tetris_geometry::Piece;
use tetris_solver::{QueueList, Solution};

use super::Solutions;
use crate::Context;
use crate::json::letters;
use crate::work::diagrams::solution_page;

/// The queue, its number of solutions, the pieces used, the pieces left, and the fumens.
const HEADER: [&str; 5] = ["ツモ", "対応地形数", "使用ミノ", "未使用ミノ", "テト譜"];
/// The order in which that program lists a set of pieces.
const ORDER: [Piece; 7] = [Piece::T, Piece::I, Piece::L, Piece::J, Piece::S, Piece::Z, Piece::O];

impl Solutions<'_> {
    /// Writes a row for each distinct queue, cut to the pieces that can matter.
    ///
    /// # Errors
    /// If a fumen cannot hold the board, the budget runs out, or writing fails.
    pub fn write_csv(&self, context: &Context<'_>, out: &mut dyn Write) -> io::Result<()> {
        let mut fumens = Vec::new();
        for (solution, _) in self.iter() {
            let page = solution_page(solution.diagram(&self.board), &solution.moves);
            fumens.push(tetris_fumen::encode([page]).map_err(io::Error::other)?);
        }
        let rows =
            self.starts.first_of_each(&mut context.budget.meter()).map_err(io::Error::other)?;
        let mut table = ::csv::Writer::from_writer(out);
        write_row(&mut table, HEADER)?;
        let mut queue = Vec::new();
        for number in rows.iter() {
            queue.clear();
            self.starts.push_queue(number, &mut queue);
            let covers =
                |((solution, _), _): &((&Solution, u64), &String)| solution.queues.contains(number);
            let (solutions, links): (Vec<_>, Vec<_>) = self
                .iter()
                .zip(&fumens)
                .filter(covers)
                .map(|((solution, _), link)| (solution, &link[..]))
                .unzip();
            let used = |solution: &Solution, piece| {
                solution.tiles.iter().filter(|tile| tile.piece == piece).count()
            };
            let offered = |piece| queue.iter().filter(|&&own| own == piece).count();
            let row = [
                letters(&queue),
                solutions.len().to_string(),
                distinct_sets(&solutions, used),
                distinct_sets(&solutions, |solution, piece| offered(piece) - used(solution, piece)),
                links.join(";"),
            ];
            write_row(&mut table, row.each_ref().map(String::as_str))?;
        }
        table.flush()
    }
}

/// Keeps the kind of an error, so that a closed pipe is still known as one.
fn write_row(table: &mut ::csv::Writer<&mut dyn Write>, row: [&str; 5]) -> io::Result<()> {
    table.write_record(row).map_err(|error| match error.into_kind() {
        ::csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    })
}

/// For each solution the pieces that `count` gives it, with no set twice.
fn distinct_sets(solutions: &[&Solution], count: impl Fn(&Solution, Piece) -> usize) -> String {
    let mut sets = Vec::new();
    for solution in solutions {
        let pieces =
            ORDER.into_iter().flat_map(|piece| std::iter::repeat_n(piece, count(solution, piece)));
        let set = letters(&Vec::from_iter(pieces));
        if !sets.contains(&set) {
            sets.push(set);
        }
    }
    sets.join(";")
}
