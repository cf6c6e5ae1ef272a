//! `reduce pcp`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tetris_engine::{Board, Steering};
use tetris_geometry::{Cell, Grid, Movement};
use tetris_notation::printable;
use tetris_theory::pcp::{Pairs, Place};

use crate::error::{Result, refused};
use crate::job::{Allowance, Command, Job};
use crate::json::{Moves, joined};
use crate::key::Key;
use crate::print::{Exhibit, Format, Gallery, Look, Print, Printer};
use crate::report::{Conclusion, Report, Status};
use crate::request::lenient;
use crate::request::options::{ColourOptions, PictureOptions, SerialLimits, needs};

/// A language for `decide` that stands for Post's correspondence problem.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Pcp {
    /// Pairs of words in any two symbols, such as a:baa,ab:aa [default: standard input]
    #[serde(with = "lenient::words")]
    pub pairs: Vec<String>,
    /// Also search for a sequence of the pairs that solves the problem, by default for 60 seconds
    #[cfg_attr(feature = "clap", arg(long))]
    pub solve: bool,
    /// When to give up.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub limits: SerialLimits,
    /// How to draw a solution.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub picture: PictureOptions,
    /// The colours.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub colours: ColourOptions,
}

impl Command for Pcp {
    fn look(&self, usual: Format) -> Result<Look> {
        let look = self.colours.on(self.picture.look_with_outlines(usual)?);
        let is_picture = !look.format.is_data() || look.steps;
        needs(("a picture", is_picture), ("--solve", self.solve))?;
        Ok(look)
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
            Some(Err(why)) => return job.conclude_with_game(Conclusion::from(why), None),
            Some(Ok(None)) => {
                job.notes.info("no sequence of the pairs spells the same on both sides");
                status = Status::No;
            }
            Some(Ok(Some(sequence))) => {
                puzzle.solution = Some(Solution {
                    word: pairs.spell(&sequence),
                    moves: Moves(pairs.moves(&sequence)),
                    labels: pairs.places(&sequence).into_iter().map(label).collect(),
                    sequence: sequence.iter().map(|pair| pair + 1).collect(),
                });
            }
        }
        job.results.put(puzzle)?;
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
    #[serde(skip)]
    labels: Vec<(Cell, String)>,
}

fn label(Place { middle, symbol, pair }: Place) -> (Cell, String) {
    (middle, format!("{symbol}, pair {}", pair + 1))
}

impl Solution {
    /// The two stacks of letters, and beside them the same with the pieces that check them.
    fn gallery(&self) -> Gallery {
        let Moves(moves) = &self.moves;
        let flat = moves.partition_point(|mv| mv.shape().height() == 1);
        let stacked = format!(
            "the pairs {}: first words left, second words right",
            joined(&self.sequence, ",")
        );
        let checked = format!("both spell {}, so every row fills", self.word);
        let mut gallery = Gallery::new("From Post's problem to clearing".to_owned());
        // In the second diagram the stacks are grey, so that the upright pieces stand out.
        let mut board = Grid::default();
        for (moves, caption) in [(&moves[..flat], stacked), (&moves[flat..], checked)] {
            if let Some(exhibit) = Exhibit::of_play(&board, Movement::Hard, moves) {
                board = exhibit.diagram.clone();
                gallery.add(Exhibit { caption, labels: self.labels.clone(), ..exhibit });
            }
        }
        gallery
    }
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

impl Print for Puzzle {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        let is_one_moment = printer.look.shows_one_moment();
        match &self.solution {
            Some(Solution { moves: Moves(moves), .. }) if !is_one_moment => {
                printer.solution(&Board::default(), &Steering::HARD, moves)
            }
            Some(solution) if !printer.look.format.is_data() => {
                printer.diagrams(&solution.gallery())
            }
            None if !printer.look.format.is_data() => Ok(()),
            _ => printer.report(self),
        }
    }
}
