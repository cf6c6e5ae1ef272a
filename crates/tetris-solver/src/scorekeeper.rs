//! What an order of play must do besides placing its pieces, or what it earns.

use tetris_geometry::TSpin;

use crate::{ScoreTable, Scoring};

/// What an order of play must do. These are the modes of solution-finder's `cover`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Requirement {
    /// Some T-spin, mini or full, clears a row.
    AnySpin,
    /// Some full T-spin clears at least so many rows.
    FullSpin(u32),
    /// Some piece clears four rows.
    Tetris,
    /// The last piece clears four rows.
    TetrisAtEnd,
    /// Every clear is of four rows, or a T-spin.
    BackToBack,
}

/// What one move earned, and by what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Earned {
    /// The points.
    pub points: u32,
    /// The rows that it cleared.
    pub lines: u32,
    /// The spin with which the piece must arrive.
    pub spin: TSpin,
}

/// Watches an order of play.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scorekeeper {
    pub(crate) requirement: Option<Requirement>,
    pub(crate) scoring: Option<Scoring>,
}

/// All that matters of the moves so far, besides where their pieces lie.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Record {
    pub(crate) points: u32,
    combo: u16,
    back_to_back: bool,
    /// Whether play may end here.
    pub(crate) is_met: bool,
}

/// What a move does.
pub(crate) struct Effect {
    pub(crate) lines: u32,
    pub(crate) spin: TSpin,
    pub(crate) empties_board: bool,
}

impl Record {
    /// Whether [`Record::is_met`] is all that it says.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn is_plain(self) -> bool {
        self.points == 0 && self.combo == 0 && !self.back_to_back
    }
}

impl Scorekeeper {
    /// Whose points are given, if any are.
    pub(crate) fn table(self) -> Option<ScoreTable> {
        self.scoring.map(|scoring| scoring.table)
    }

    pub(crate) fn start(self) -> Record {
        let Scoring { combo, back_to_back, .. } = self.scoring.unwrap_or_default();
        let is_met = matches!(self.requirement, None | Some(Requirement::BackToBack));
        Record { points: 0, combo, back_to_back, is_met }
    }

    /// Whether any later move can change the record.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn is_watching(self, record: Record) -> bool {
        let can_be_lost =
            matches!(self.requirement, Some(Requirement::BackToBack | Requirement::TetrisAtEnd));
        !record.is_met || can_be_lost || self.scoring.is_some()
    }

    /// The record after a move, unless that rules the order out.
    pub(crate) fn after(self, mut record: Record, effect: &Effect) -> Option<Record> {
        let &Effect { lines, spin, empties_board } = effect;
        match self.requirement {
            None => {}
            Some(Requirement::AnySpin) => record.is_met |= spin != TSpin::None && lines > 0,
            Some(Requirement::FullSpin(least)) => {
                record.is_met |= spin == TSpin::Full && lines >= least;
            }
            Some(Requirement::Tetris) => record.is_met |= lines == 4,
            Some(Requirement::TetrisAtEnd) => record.is_met = lines == 4,
            Some(Requirement::BackToBack) if lines == 0 || Scoring::is_difficult(lines, spin) => {}
            Some(Requirement::BackToBack) => return None,
        }
        if let Some(scoring) = self.scoring {
            let mut now = scoring;
            now.combo = record.combo;
            now.back_to_back = record.back_to_back;
            record.points += now.play(lines, spin, empties_board);
            (record.combo, record.back_to_back) = (now.combo, now.back_to_back);
        }
        Some(record)
    }
}
