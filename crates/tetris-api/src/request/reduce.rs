//! `reduce`.

use serde::{Deserialize, Serialize};
use tetris_engine::{Board, Steering};

use super::lenient;
use super::options::{Limits, PictureOptions};
use crate::error::{Result, refused};
use crate::job::{Allowance, Command, Job};
use crate::key::Key;
use crate::print::{Format, Look, Print, Printer};
use crate::report::{Outcome, Report, Status};
use crate::work::reductions::{PartitionPuzzle, PostLanguage};

/// A classic hard problem as a Tetris puzzle. As JSON, the key `problem` names it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "problem", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Reduce {
    /// 3-Partition.
    Partition(Partition),
    /// Post's correspondence problem.
    Pcp(Pcp),
}

/// A board, and a queue that clears it exactly if some numbers split into equal triples.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Partition {
    /// The numbers, such as `4,4,4,4,5,5`. JSON may give them as a list.
    #[serde(deserialize_with = "lenient::text", alias = "instance")]
    pub items: Option<String>,
    /// Also gives the triples and the clearing moves, or a no.
    pub solve: bool,
    /// When to give up.
    #[serde(flatten)]
    pub limits: Limits,
    /// How to draw.
    #[serde(flatten)]
    pub picture: PictureOptions,
}

impl Command for Partition {
    fn look(&self, usual: Format) -> Result<Look> {
        self.picture.look_with_outlines(usual)
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let items = job.inputs.one(Key::Items, &self.items)?.read()?;
        let instance = items.text.parse().map_err(refused)?;
        let outcome = match self.solve {
            true => PartitionPuzzle::solved(&instance, &job.context),
            false => Outcome::Found(PartitionPuzzle::new(&instance, &job.context)),
        };
        match outcome {
            Outcome::Found(puzzle) => {
                let status = puzzle.status();
                job.results.put(puzzle)?;
                Ok(status)
            }
            Outcome::Verdict(verdict) => job.conclude_with_game(verdict, None),
        }
    }
}

impl Print for PartitionPuzzle {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        let is_one_moment = printer.look.shows_one_moment();
        match (printer.look.format, self.moves()) {
            (Format::Json, _) => printer.json(self),
            (Format::Text, _) if is_one_moment => printer.line(self),
            (_, Some(moves)) if !is_one_moment => {
                let start = Board::from_grid(self.board()).map_err(refused)?;
                printer.solution(&start, &Steering::HARD, moves)
            }
            _ => printer.diagrams(&self.gallery()),
        }
    }
}

/// A language for [`Decide`](super::Decide) that stands for Post's correspondence problem.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Pcp {
    /// Pairs of words in any two symbols, such as `a:baa,ab:aa`.
    #[serde(alias = "instance")]
    pub pairs: Option<String>,
    /// Also searches for a sequence of the pairs that solves the problem.
    pub solve: bool,
    /// When to give up.
    #[serde(flatten)]
    pub limits: Limits,
    /// Text or JSON.
    pub format: Option<Format>,
}

impl Command for Pcp {
    fn look(&self, usual: Format) -> Result<Look> {
        Look::new(self.format.unwrap_or(usual), Format::DATA)
    }

    fn allowance(&self) -> Allowance {
        self.limits.patient_allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let pairs = job.inputs.one(Key::Pairs, &self.pairs)?.read()?;
        let pairs = pairs.text.parse().map_err(refused)?;
        job.results.conclude(match self.solve {
            true => PostLanguage::solved(&pairs, &job.context),
            false => Outcome::Found(PostLanguage::new(&pairs)),
        })
    }
}
