//! The reductions from 3-Partition and from Post's correspondence problem.

use std::fmt::{self, Display};

use serde::Serialize;
use tetris_geometry::{Grid, Move};
use tetris_notation::Lead;
use tetris_notation::lines::every_line;
use tetris_theory::partition::Instance;
use tetris_theory::pcp::Pairs;

use crate::json::{self, Moves, letters};
use crate::work::buckets;
use crate::work::diagrams::Gallery;
use crate::work::stated::Stated;
use crate::{Context, Notice, Outcome, Report, Status};

/// A board, and a queue that clears it exactly if some numbers split into equal triples.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct PartitionPuzzle {
    #[serde(serialize_with = "json::rows")]
    rows: Grid,
    queue: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Moves>,
    /// With the shift added, as in `target` but not in `triples`.
    items: Vec<usize>,
    target: usize,
    shift: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    triples: Option<Vec<[usize; 3]>>,
    rules: String,
    #[serde(skip)]
    status: Status,
}

impl PartitionPuzzle {
    /// The puzzle for an instance of 3-Partition. It tells T, and any shift of the numbers.
    pub(crate) fn new(instance: &Instance, context: &Context<'_>) -> Self {
        let puzzle = Self {
            rows: instance.board(),
            queue: letters(&instance.queue()),
            moves: None,
            items: instance.items().to_vec(),
            target: instance.target(),
            shift: instance.shift(),
            triples: None,
            rules: Stated::CHALLENGE.to_string(),
            status: Status::Done,
        };
        context.tell(Notice::TripleSum(puzzle.given_target()));
        if puzzle.shift > 0 {
            let Self { shift, target, items, .. } = puzzle.clone();
            context.tell(Notice::ItemsShifted { shift, items, target });
        }
        puzzle
    }

    /// The puzzle, with the moves that clear it if the numbers split. It tells the triples too.
    pub(crate) fn solved(instance: &Instance, context: &Context<'_>) -> Outcome<Self> {
        let unsolved = Self::new(instance, context);
        Outcome::unless_gave_up(instance.solve_within(&context.budget)).map(|groups| {
            let Some(groups) = groups else {
                context.tell(Notice::NoPartition);
                return Self { status: Status::No, ..unsolved };
            };
            let as_given = |index: usize| unsolved.items[index] - unsolved.shift;
            let triples = Vec::from_iter(groups.iter().map(|group| group.map(as_given)));
            context.tell(Notice::Triples(triples.clone()));
            Self { moves: Some(Moves(instance.moves(&groups))), triples: Some(triples), ..unsolved }
        })
    }

    fn given_target(&self) -> usize {
        self.target - 3 * self.shift
    }

    /// The board to clear.
    pub(crate) fn board(&self) -> &Grid {
        &self.rows
    }

    /// The moves that clear it, if they were asked for and there are some.
    pub(crate) fn moves(&self) -> Option<&[Move]> {
        self.moves.as_ref().map(|moves| &moves.0[..])
    }

    /// The board, and beside it the solution with its full rows kept.
    pub(crate) fn gallery(&self) -> Gallery {
        let mut gallery = Gallery::new("From 3-Partition to clearing".to_owned());
        gallery.add(buckets::empty(&self.rows, self.target));
        if let Some(moves) = self.moves() {
            gallery.add(buckets::filled(&self.rows, moves, &self.items));
        }
        gallery
    }
}

impl Display for PartitionPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.rows, self.queue)?;
        self.moves.iter().try_for_each(|moves| write!(f, "\n{moves}"))?;
        Stated::CHALLENGE.line().iter().try_for_each(|rules| write!(f, "\n{rules}"))
    }
}

impl Report for PartitionPuzzle {
    fn status(&self) -> Status {
        self.status
    }
}

/// The text of a [`PartitionPuzzle`] as its board, with its rules, and its queues. The other lines and
/// any solution are left blank, so that each line keeps its number.
pub(crate) fn take_apart(text: &str) -> Option<(String, String)> {
    let (mut board, rest) = Lead::above_queues(text).split(text)?;
    let mut queues = String::new();
    for line in every_line(&rest).map(|line| line.text) {
        if Stated::in_text(line) != Ok(Stated::default()) {
            board += &format!("\n{line}");
        }
        let is_solution = tetris_notation::parse_moves(line).is_ok_and(|moves| !moves.is_empty());
        queues += if is_solution { "" } else { line };
        queues.push('\n');
    }
    Some((board, queues))
}

/// A language that stands for an instance of Post's correspondence problem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct PostLanguage {
    language: String,
    #[serde(flatten)]
    solution: Option<PostSolution>,
    #[serde(skip)]
    status: Status,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct PostSolution {
    /// The pairs, counted from 1.
    sequence: Vec<usize>,
    word: String,
    moves: Moves,
}

impl PostLanguage {
    /// The language alone.
    pub(crate) fn new(pairs: &Pairs) -> Self {
        Self { language: pairs.language().to_string(), solution: None, status: Status::Done }
    }

    /// The language, with a shortest sequence of pairs that solves the problem, if there is one.
    pub(crate) fn solved(pairs: &Pairs, context: &Context<'_>) -> Outcome<Self> {
        Outcome::unless_gave_up(pairs.solve(&context.budget)).map(|sequence| {
            let Some(sequence) = sequence else {
                context.tell(Notice::NoCorrespondence);
                return Self { status: Status::No, ..Self::new(pairs) };
            };
            let solution = PostSolution {
                word: pairs.spell(&sequence),
                moves: Moves(pairs.moves(&sequence)),
                sequence: sequence.iter().map(|pair| pair + 1).collect(),
            };
            Self { solution: Some(solution), ..Self::new(pairs) }
        })
    }
}

impl Display for PostLanguage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.language.fmt(f)?;
        let Some(PostSolution { sequence, word, .. }) = &self.solution else { return Ok(()) };
        // As a comment, it leaves the whole a language that `decide` reads.
        f.write_str("\n# the pairs ")?;
        json::write_joined(f, sequence, ",")?;
        write!(f, " spell {} on both sides", tetris_notation::printable(word))
    }
}

impl Report for PostLanguage {
    fn status(&self) -> Status {
        self.status
    }
}
