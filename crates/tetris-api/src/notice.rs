//! What a request tells the user beside its result.

use std::collections::BTreeMap;

use tetris_solver::Reason;
use thiserror::Error;

/// Something to tell the user that is not the result.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub(crate) enum Notice {
    /// So many rows of the starting board were full.
    #[error("removed {} from the starting board, not counted as lines", counted(*.0, "full row"))]
    FullRowsRemoved(usize),
    /// The same, where a number of lines to clear was given.
    #[error("{}", Self::FullRowsRemoved(*.0))]
    FullRowsNotInLines(usize),
    /// The board has blocks above this height.
    #[error("ignored the blocks above the height of {0}, as solution-finder does")]
    BlocksAboveHeight(u32),
    /// A fumen's comment has these options of solution-finder, each with the way to ask for it here.
    #[error("left out the options in the fumen's comment: {}", .0.join(", "))]
    OptionsLeftOut(Vec<String>),
    /// Every row under the height is full.
    #[error("the rows to clear are full, so the board is cleared already")]
    ClearedAlready,
    /// The rows to clear have so many empty cells, which is no multiple of four.
    #[error("{} cannot be filled with pieces of four", counted(*.0, "empty cell"))]
    CellsDoNotDivide(usize),
    /// The same holds for the board's own rows, and with any number of rows more.
    #[error("{} cannot be filled with pieces of four, and neither can more rows", counted(*.0, "empty cell"))]
    CellsNeverDivide(usize),
    /// The board has blocks in so many rows, which is more than the lines to clear.
    #[error("the board has blocks in {}, and each must clear", counted(*.0, "row"))]
    TooFewLines(usize),
    /// So many queues start as one of an earlier pattern does.
    #[error("the patterns overlap: {} the same as earlier ones in the pieces that can matter", queues_are(*.0))]
    PatternsOverlap(usize),
    /// No queue has the number of pieces that the rules need.
    #[error("the queues are too short to clear this board, which takes {}", counted(*.0, "piece"))]
    TooShort(usize),
    /// Why a rate is 0, though the cells can come out right.
    #[error("no queue succeeds: {0}")]
    NoneSucceeds(Reason),
    /// No queue has the number of pieces that a shape needs.
    #[error("the queues are too short to fill this shape, which takes at least {}", counted(*.0, "piece"))]
    TooShortForShape(usize),
    /// A word that clears was found, but not shown to be the shortest.
    #[error("a shorter word may clear with a taller stack; the search for one reached a limit")]
    MayBeShorter,
    /// An instance of 3-Partition has no solution.
    #[error("the numbers have no partition, so the queue cannot clear the board")]
    NoPartition,
    /// The sum that each triple of an instance of 3-Partition must have.
    #[error("each triple must have the sum T = {0}")]
    TripleSum(usize),
    /// The numbers of such an instance were changed.
    #[error("the numbers must lie between T/4 and T/2, so {shift} was added to each: the puzzle is for {} with T = {target}", joined(.items, ","))]
    ItemsShifted {
        /// What was added to each.
        shift: usize,
        /// The new numbers.
        items: Vec<usize>,
        /// The new sum of a triple.
        target: usize,
    },
    /// How the numbers split.
    #[error("the triples are {}", joined(.0.iter().map(|triple| joined(triple, "+")), ", "))]
    Triples(Vec<[usize; 3]>),
    /// An instance of Post's correspondence problem has no solution.
    #[error("no sequence of the pairs spells the same on both sides")]
    NoCorrespondence,
    /// For each number of cells, how many drawn pieces have it.
    #[error("read {}", list_sizes(.0))]
    PiecesRead(BTreeMap<usize, usize>),
    /// Some piece would take a new shape if it could turn over.
    #[error("the pieces do not turn over")]
    PiecesDoNotTurnOver,
    /// The same of these pieces, each a letter and its cells, where others do turn over.
    #[error("of the pieces, only these do not turn over: {}", joined(.0.iter().map(|(letter, cells)| format!("the {letter} of {cells} cells")), ", "))]
    SomeDoNotTurnOver(Vec<(char, usize)>),
    /// A diagram failed a check for which no pieces were given.
    #[error("it was compared with the named sets")]
    ComparedWithNamedSets,
    /// Why a count of packings is 0.
    #[error("{0}")]
    NoPacking(String),
}

impl Notice {
    /// Whether the input may have been read in another way than was meant.
    pub(crate) fn is_warning(&self) -> bool {
        matches!(
            self,
            Self::FullRowsRemoved(_)
                | Self::FullRowsNotInLines(_)
                | Self::BlocksAboveHeight(_)
                | Self::PatternsOverlap(_)
        )
    }
}

/// As in `1 piece` and `2 pieces`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn joined(items: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(between)
}

fn queues_are(count: usize) -> String {
    counted(count, "queue") + if count == 1 { " is" } else { " are" }
}

fn list_sizes(sizes: &BTreeMap<usize, usize>) -> String {
    let pieces = counted(sizes.values().sum(), "piece");
    let parts = Vec::from_iter(sizes.iter().map(|(&cells, count)| (count, counted(cells, "cell"))));
    match &parts[..] {
        [(_, cells)] => format!("{pieces} of {cells}"),
        _ => {
            let each =
                Vec::from_iter(parts.iter().map(|(count, cells)| format!("{count} of {cells}")));
            format!("{pieces}: {}", each.join(", "))
        }
    }
}
