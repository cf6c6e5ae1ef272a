//! The moves of a solution, each with its points.

use std::fmt::{self, Display};

use serde::Serialize;
use tetris_geometry::{Move, TSpin};
use tetris_notation::counted;
use tetris_solver::{Earned, ListedSolution};

/// A move, and what it earns.
#[derive(Serialize)]
pub(super) struct ScoredMove {
    #[serde(rename = "move")]
    mv: Move,
    points: u32,
    lines: u32,
    spin: TSpin,
}

pub(super) fn scored_moves(solution: &ListedSolution) -> Vec<ScoredMove> {
    let scored = |(mv, &Earned { points, lines, spin, .. })| ScoredMove { mv, points, lines, spin };
    solution.moves().into_iter().zip(solution.earned()).map(scored).collect()
}

impl Display for ScoredMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.mv, self.points)?;
        if self.lines > 0 {
            write!(f, ", {}", counted(self.lines as usize, "line"))?;
        }
        match self.spin {
            TSpin::None => Ok(()),
            TSpin::Mini => f.write_str(", mini T-spin"),
            _ => f.write_str(", T-spin"),
        }
    }
}

/// The spins and clears of four rows in a solution, as players name them.
pub(super) fn feats(solution: &ListedSolution) -> impl Iterator<Item = String> {
    solution.earned().iter().filter_map(|&Earned { lines, spin, .. }| {
        let rows = [" with no line", " single", " double", " triple"].get(lines as usize);
        match (spin, rows) {
            (_, None) => Some("tetris".to_owned()),
            (TSpin::None, _) => None,
            (TSpin::Mini, Some(rows)) => Some(format!("mini T-spin{rows}")),
            (_, Some(rows)) => Some(format!("T-spin{rows}")),
        }
    })
}
