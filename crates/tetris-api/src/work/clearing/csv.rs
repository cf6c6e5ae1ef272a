//! The tables that solution-finder writes: that of `path -f csv -k pattern`, and that of `cover`.

use std::cell::OnceCell;
use std::io::{self, Write};

use tetris_geometry::{Grid, Move, Piece};
use tetris_solver::{ListedSolution, QueueSet};

use super::keep::in_players_order;
use super::starts::Starts;
use super::{Cover, Solutions};
use crate::Context;
use crate::json::letters;
use crate::print::{Cutoff, write_row};
use crate::work::diagrams::solution_page;

/// The queue, its number of solutions, the pieces used, the pieces left, and the fumens.
const HEADER: [&str; 5] = ["ツモ", "対応地形数", "使用ミノ", "未使用ミノ", "テト譜"];

impl Solutions<'_> {
    /// Writes a row for each distinct queue, cut to the pieces that can matter.
    ///
    /// # Errors
    /// If a fumen cannot hold the board, the budget runs out, or writing fails.
    pub(crate) fn write_csv(&self, context: &Context<'_>, out: &mut dyn Write) -> io::Result<()> {
        let describe = |index: usize| {
            let solution = &self.listed[index];
            (solution.diagram(&self.board), solution.moves())
        };
        let covered = Vec::from_iter(self.listed.iter().map(ListedSolution::queues));
        PathTable { starts: &self.starts, covered, describe: &describe, cutoff: &self.cutoff }
            .write(context, out)
    }
}

/// For each queue, the diagrams that cover it.
pub(super) struct PathTable<'a> {
    pub(super) starts: &'a Starts<'a>,
    /// For each diagram, the starts that it covers.
    pub(super) covered: Vec<&'a QueueSet>,
    /// The diagram with this index, and its moves.
    pub(super) describe: &'a dyn Fn(usize) -> (Grid, Vec<Move>),
    pub(super) cutoff: &'a Cutoff,
}

impl PathTable<'_> {
    pub(super) fn write(&self, context: &Context<'_>, out: &mut dyn Write) -> io::Result<()> {
        let mut meter = context.budget.meter();
        let rows = self.starts.first_of_each(&mut meter).map_err(io::Error::other)?;
        let mut table = ::csv::Writer::from_writer(out);
        write_row(&mut table, &HEADER)?;
        // Each is made when a row first needs it, so that the rows start to come at once.
        let described = Vec::from_iter(self.covered.iter().map(|_| OnceCell::new()));
        let describe = |index| {
            let (diagram, moves) = (self.describe)(index);
            (tetris_fumen::encode([solution_page(diagram, &moves)]), moves)
        };
        let queues = |number| self.starts.rows_of(number).map(move |queue| (number, queue));
        for (number, queue) in rows.iter().flat_map(queues) {
            meter.spend(described.len()).map_err(io::Error::other)?;
            if !self.cutoff.allows_more() {
                break;
            }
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
                letters(&queue),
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

impl Cover<'_> {
    /// Writes a column for each setup, and a row for each distinct queue, with `O` if it builds that
    /// and `X` if not. `labels` has the fumen of each given setup. The setups' queues must have been kept.
    pub(crate) fn write_csv(&self, labels: &[String], out: &mut dyn Write) -> io::Result<()> {
        let mut table = ::csv::Writer::from_writer(out);
        let mut header = vec!["sequence".to_owned()];
        for covered in &self.setups {
            let mark = if covered.mirrored { "#mirror" } else { "" };
            header.push(format!("{}{mark}", labels[covered.setup - 1]));
        }
        write_row(&mut table, &Vec::from_iter(header.iter().map(String::as_str)))?;
        for (queue, start) in
            self.table_rows.iter().take_while(|_| self.failing.cutoff.allows_more())
        {
            let sets = self.setups.iter().filter_map(|setup| setup.queues.as_ref());
            let marks = sets.map(|queues| if queues.contains(*start) { "O" } else { "X" });
            let queue = letters(queue);
            write_row(&mut table, &Vec::from_iter([queue.as_str()].into_iter().chain(marks)))?;
        }
        table.flush()
    }
}

/// For each solution the pieces that `count` gives it, with no set twice.
fn distinct_sets(solutions: &[&[Move]], count: impl Fn(&[Move], Piece) -> usize) -> String {
    let mut sets = Vec::new();
    for solution in solutions {
        let set = letters(&in_players_order(|piece| count(solution, piece)));
        if !sets.contains(&set) {
            sets.push(set);
        }
    }
    sets.join(";")
}
