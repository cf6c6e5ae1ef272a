//! `reduce pcp`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tetris_notation::printable;
use tetris_theory::pcp::Pairs;

use crate::error::{Result, refused};
use crate::job::{Allowance, Command, Job};
use crate::json::{Moves, joined};
use crate::key::Key;
use crate::print::{Data, Format, Look};
use crate::report::{Conclusion, Report, Status};
use crate::request::lenient;
use crate::request::options::SerialLimits;

/// A language for `decide` that stands for Post's correspondence problem.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Pcp {
    /// Pairs of words in any two symbols, such as a:baa,ab:aa [default: standard input]
    #[serde(with = "lenient::words", alias = "instance")]
    pub pairs: Vec<String>,
    /// Also search for a sequence of the pairs that solves the problem, by default for 60 seconds
    #[cfg_attr(feature = "clap", arg(long))]
    pub solve: bool,
    /// When to give up.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub limits: SerialLimits,
    /// What to print [default: text]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::formats(Format::DATA, None)))]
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
        let pairs: Pairs = pairs.text.parse().map_err(refused)?;
        let mut puzzle = Puzzle { language: pairs.language().to_string(), solution: None };
        let mut status = Status::Done;
        match self.solve.then(|| pairs.solve(&job.budget)) {
            None => {}
            Some(Err(why)) => return job.conclude(Conclusion::from(why)),
            Some(Ok(None)) => {
                job.notes.info("no sequence of the pairs spells the same on both sides");
                status = Status::No;
            }
            Some(Ok(Some(sequence))) => {
                puzzle.solution = Some(Solution {
                    word: pairs.spell(&sequence),
                    moves: Moves(pairs.moves(&sequence)),
                    sequence: sequence.iter().map(|pair| pair + 1).collect(),
                });
            }
        }
        job.results.put(Data(puzzle))?;
        Ok(status)
    }
}

#[derive(Serialize)]
struct Puzzle {
    language: String,
    #[serde(flatten)]
    solution: Option<Solution>,
}

#[derive(Serialize)]
struct Solution {
    /// A shortest one, of pairs that are counted from 1.
    sequence: Vec<usize>,
    word: String,
    moves: Moves,
}

impl Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.language.fmt(f)?;
        let Some(Solution { sequence, word, .. }) = &self.solution else { return Ok(()) };
        // As a comment, it leaves the whole a language that `decide` reads.
        write!(f, "\n# the pairs {} spell {} on both sides", joined(sequence, ","), printable(word))
    }
}

impl Report for Puzzle {}
