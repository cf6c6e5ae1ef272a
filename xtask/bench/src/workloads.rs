//! Long move lists that stress different parts of an engine.

use std::io::{self, BufWriter, Write};

use tetris_geometry::{Move, Piece, Turns, Width};
use tetris_oracle::Rng;

use crate::plain_field::{FULL_ROW, PlainField};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Workload {
    /// One game by a greedy player, whose stack stays low.
    Steady,
    /// Games of 100 moves by that player.
    Batch,
    /// Random moves, so the stack grows without bound.
    Tower,
    /// A tall stack with its last column open, then cleared from the bottom.
    Well,
    /// Such a stack, with that column covered and uncovered again and again.
    Lid,
}

impl Workload {
    /// The completed lines, where they follow from the construction.
    pub(crate) fn lines(self, moves: usize) -> Option<usize> {
        match self {
            Self::Well => Some(moves / 10 * 4),
            Self::Lid => Some(moves / 10 * 2),
            _ => None,
        }
    }
}

pub(crate) fn write(kind: Workload, moves: usize, out: impl Write) -> io::Result<()> {
    const FOUR_ROWS: &str = "I00,I04,I00,I04,I00,I04,I00,I04,I18,";
    let mut out = BufWriter::new(out);
    let mut rng = Rng::new(0);
    let repeats = match kind {
        Workload::Well => Some([(FOUR_ROWS, moves / 10), ("I19,", moves / 10), ("O00\n", 1)]),
        Workload::Lid => {
            Some([(FOUR_ROWS, moves / 18), ("I00,I06,O04,I00,I06,", moves / 10), ("O00\n", 1)])
        }
        _ => None,
    };
    if let Some(repeats) = repeats {
        for (text, times) in repeats {
            for _ in 0..times {
                out.write_all(text.as_bytes())?;
            }
        }
        return out.flush();
    }
    let mut field = PlainField::default();
    let mut trial = PlainField::default();
    let game_length = if kind == Workload::Batch { 100 } else { moves };
    for number in 1..=moves {
        let piece = rng.pick(&Piece::ALL);
        let mv = if kind == Workload::Tower {
            let turns = rng.pick(&Turns::ALL);
            Move::new(piece, turns, rng.below(11 - piece.shape(turns).columns().len()) as u16)
        } else {
            let drops = Move::drops(piece, Width::STANDARD);
            let best =
                drops.min_by_key(|&mv| cost(&field, &mut trial, mv)).expect("every piece fits");
            field.play(best);
            best
        };
        write!(out, "{mv}{}", if number % game_length == 0 { '\n' } else { ',' })?;
        if number % game_length == 0 {
            field = PlainField::default();
        }
    }
    out.flush()
}

/// The El-Tetris weights, in hundredths, on Dellacherie's features.
fn cost(field: &PlainField, trial: &mut PlainField, mv: Move) -> i64 {
    trial.rows.clone_from(&field.rows);
    trial.lines = 0;
    let landed = trial.play(mv) as i64;
    let mut cost = 225 * (2 * landed + i64::from(mv.shape().height())) - 342 * trial.lines as i64;
    let mut above = 0;
    let mut roofed = 0;
    for (index, &row) in trial.rows.iter().enumerate().rev() {
        let left = row << 1 & FULL_ROW | 1;
        let right = row >> 1 | 1 << 9;
        let edges = (row ^ left).count_ones() + u32::from(row >> 9 == 0);
        let mut shaft = left & right & !row;
        let depths = trial.rows[..=index].iter().rev().map(|lower| {
            shaft &= !lower;
            shaft.count_ones()
        });
        let wells: u32 = depths.take_while(|&open| open > 0).sum();
        let steps = (row ^ above).count_ones();
        let holes = (roofed & !row).count_ones();
        cost += i64::from(322 * edges + 935 * steps + 790 * holes + 339 * wells) - 2 * 322;
        above = row;
        roofed |= row;
    }
    cost + 935 * i64::from((above ^ FULL_ROW).count_ones())
}
