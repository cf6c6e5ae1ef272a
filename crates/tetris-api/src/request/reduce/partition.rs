//! `reduce partition`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tetris_engine::Board;
use tetris_geometry::{Grid, Movement, Piece};
use tetris_theory::partition::Instance;

use super::buckets;
use crate::board::Stated;
use crate::error::{Error, Result, refused};
use crate::job::{Allowance, Command, Job};
use crate::json::{self, Moves, joined};
use crate::key::Key;
use crate::note::Notes;
use crate::print::{Format, Gallery, Look, Print, Printer};
use crate::report::{Conclusion, Status};
use crate::request::lenient;
use crate::request::options::{ColourOptions, PictureOptions, SerialLimits};

/// A board, and a queue that clears it exactly if some numbers split into equal triples.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Partition {
    /// The numbers, such as 4,4,4,4,5,5 [default: standard input]
    #[serde(with = "lenient::text_in_words")]
    pub items: Vec<String>,
    /// Also give the triples and the clearing moves, or exit 1 if there is no partition
    #[cfg_attr(feature = "clap", arg(long))]
    pub solve: bool,
    /// The game that the proof is for [default: hard]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::proved_movements(), ignore_case = true))]
    pub movement: Option<Movement>,
    /// When to give up.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub limits: SerialLimits,
    /// How to draw.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub picture: PictureOptions,
    /// The colours.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub colours: ColourOptions,
}

impl Command for Partition {
    fn look(&self, usual: Format) -> Result<Look> {
        Ok(self.colours.on(self.picture.look_with_outlines(usual)?))
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let items = job.inputs.one(Key::Items, &self.items)?.read()?;
        let instance: Instance = items.text.parse().map_err(refused)?;
        let instance = match self.movement {
            None | Some(Movement::Hard) => instance,
            Some(Movement::Srs) => instance.with_sliding_pieces().map_err(refused)?,
            Some(_) => {
                return Err(Error::new("there is a puzzle for --movement hard, and one for srs"));
            }
        };
        let mut puzzle = Puzzle::new(&instance, job.notes);
        let mut status = Status::Done;
        match self.solve.then(|| instance.solve_within(&job.budget)) {
            None => {}
            Some(Err(why)) => return job.conclude_with_game(Conclusion::from(why), None),
            Some(Ok(None)) => {
                job.notes
                    .info("the numbers have no partition, so the queue cannot clear the board");
                status = Status::No;
            }
            Some(Ok(Some(groups))) => {
                let as_given = |index: usize| puzzle.items[index] / puzzle.factor - puzzle.shift;
                let triples = Vec::from_iter(groups.iter().map(|group| group.map(as_given)));
                let sums = triples.iter().map(|triple| joined(triple, "+"));
                job.notes.info(format_args!("the triples are {}", joined(sums, ", ")));
                puzzle.moves = Some(Moves(instance.moves(&groups)));
                puzzle.triples = Some(triples);
            }
        }
        job.results.put(puzzle)?;
        Ok(status)
    }
}

#[derive(Serialize)]
struct Puzzle {
    #[serde(skip)]
    instance: Instance,
    #[serde(serialize_with = "json::rows")]
    rows: Grid,
    queue: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Moves>,
    /// Shifted and multiplied, as in `target` but not in `triples`.
    items: Vec<usize>,
    target: usize,
    shift: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    triples: Option<Vec<[usize; 3]>>,
    factor: usize,
    rules: String,
}

impl Puzzle {
    /// It tells T, and any change to the numbers.
    fn new(instance: &Instance, notes: &Notes<'_>) -> Self {
        let items = instance.items();
        let target = instance.target();
        let shift = instance.shift();
        let factor = instance.factor();
        notes.info(format_args!(
            "each triple must have the sum T = {}",
            target / factor - 3 * shift
        ));
        let margin = items.len();
        let changes = [
            (shift > 0).then(|| format!("the numbers must lie between T/4 and T/2, so {shift} was added to each")),
            (factor > 1).then(|| format!("T must be even and {margin} away from any other sum, so each number was multiplied by {factor}")),
        ];
        if changes != [None, None] {
            let changes = joined(changes.into_iter().flatten(), "; ");
            let items = joined(items, ",");
            notes.info(format_args!("{changes}: the puzzle is for {items} with T = {target}"));
        }
        Self {
            instance: instance.clone(),
            rows: instance.board(),
            queue: Piece::letters(&instance.queue()),
            moves: None,
            items: items.to_vec(),
            target,
            shift,
            factor,
            triples: None,
            rules: rules_of(instance).to_string(),
        }
    }

    /// The board, and beside it the solution with its full rows kept.
    fn gallery(&self) -> Gallery {
        let mut gallery = Gallery::new("From 3-Partition to clearing".to_owned());
        gallery.add(buckets::empty(&self.instance, &self.rows));
        let filled = |Moves(moves): &Moves| buckets::filled(&self.instance, &self.rows, moves);
        self.moves.iter().filter_map(filled).for_each(|exhibit| gallery.add(exhibit));
        gallery
    }
}

fn rules_of(instance: &Instance) -> Stated {
    Stated { movement: Some(instance.movement()), ..Stated::CHALLENGE }
}

impl Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.rows, self.queue)?;
        self.moves.iter().try_for_each(|moves| write!(f, "\n{moves}"))?;
        rules_of(&self.instance).line().iter().try_for_each(|rules| write!(f, "\n{rules}"))
    }
}

impl Print for Puzzle {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        let is_one_moment = printer.look.shows_one_moment();
        match (printer.look.format, &self.moves) {
            (Format::Json, _) => printer.json(self),
            (Format::Text, _) if is_one_moment => printer.line(self),
            (_, Some(Moves(moves))) if !is_one_moment => {
                let start = Board::from_grid(&self.rows).map_err(refused)?;
                printer.solution(&start, &self.instance.movement().into(), moves)
            }
            _ => printer.diagrams(&self.gallery()),
        }
    }
}
