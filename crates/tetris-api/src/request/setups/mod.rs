//! `setups`.

mod shape;

use serde::{Deserialize, Serialize};
use tetris_study::{SetupOptions, Study, Target};

use super::options::{
    Asked, BoardOptions, ClearOptions, ColourOptions, HoldOptions, Limits, MovementOptions,
    OpenerOptions, PatternOptions, Require, announce, at_most_one, needs, read_keeps,
    rules_in_words, warn_of_overlap,
};
use super::values::{Colours, Spelt};
use super::{Solutions, lenient};
use crate::error::{Result, ensure};
use crate::job::{Allowance, Command, Job};
use crate::key::Key;
use crate::print::{Format, Look};
use crate::report::Status;
use crate::sheet::{SetupSheet, put_sheet};

/// The setups that fill a `shape`, or the first so many `pieces` of a clear, best first. The result
/// has `total` and `setups`, each with `rows`, `moves` and `covered`, and for a clear `solvable`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Setups {
    /// The queues.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub patterns: PatternOptions,
    /// The shape to build: rows joined by /, where # is a block, * must be filled, ? may be and . must not; or a fumen, with --fill
    #[serde(deserialize_with = "lenient::text")]
    #[cfg_attr(feature = "clap", arg(long, value_name = "ROWS|FUMEN"))]
    pub shape: Option<String>,
    /// The colours of the shape that must be filled, such as I, IO or cyan
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLOURS"))]
    pub fill: Option<Spelt<Colours>>,
    /// The colours of the shape that may be filled
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLOURS"))]
    pub margin: Option<Spelt<Colours>>,
    /// The colours of the shape that may be filled, or be holes in spite of --no-holes
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLOURS"))]
    pub free: Option<Spelt<Colours>>,
    /// Drop the setups of a shape that seal off an empty cell
    #[cfg_attr(feature = "clap", arg(long))]
    pub no_holes: bool,
    /// Count only the orders of play that do this
    #[cfg_attr(feature = "clap", arg(long, value_name = "CLEAR"))]
    pub require: Option<Require>,
    /// In place of a shape, the first pieces of a clear.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub opener: OpenerOptions,
    /// That board. Its `page` and `width` also apply to a shape.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub board: BoardOptions,
    /// What counts as clearing it.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub clear: ClearOptions,
    /// Also try the mirror image of the shape or the board
    #[cfg_attr(feature = "clap", arg(long))]
    pub mirror: bool,
    /// List only the best N. With --pieces that is much quicker
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub limit: Option<usize>,
    /// Whether there is hold.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub hold: HoldOptions,
    /// How pieces move.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub movement: MovementOptions,
    /// When to give up.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub limits: Limits,
    /// Adds `captions` to the JSON: the `summary`, and for each of the `setups` its `caption` and `fumen`.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub captions: bool,
    /// What to print [default: text]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::formats(Self::FORMATS, Some("A row for each queue, with the setups that it builds"))))]
    pub format: Option<Format>,
    /// The colours.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub colours: ColourOptions,
}

impl Setups {
    /// The forms that setups can take. CSV has a row for each queue, with the setups that it builds.
    pub const FORMATS: &[Format] = Solutions::FORMATS;

    fn check_options(&self, job: &Job<'_>) -> Result<()> {
        let shape = ("--shape", job.inputs.has(Key::Shape, self.shape.as_slice()));
        let pieces = ("--pieces", self.opener.pieces.is_some());
        let fill = ("--fill", self.fill.is_some());
        ensure(shape.1 || pieces.1, "say what to build, with --shape or --pieces")?;
        at_most_one(&[shape, pieces])?;
        at_most_one(&[shape, ("--board", self.board.is_given(job))])?;
        for (option, other) in [
            (fill, shape),
            (("--margin", self.margin.is_some()), fill),
            (("--free", self.free.is_some()), fill),
            (("--no-holes", self.no_holes), shape),
            (("--require", self.require.is_some()), shape),
            (("--keep", !self.opener.keep.is_empty()), pieces),
            (("--see", self.opener.see.is_some()), pieces),
            (("--lines", self.clear.lines.is_some()), pieces),
            (("--height", self.clear.height.is_some()), pieces),
            (("--use-all", self.clear.use_all), pieces),
        ] {
            needs(option, other)?;
        }
        Ok(())
    }
}

impl Command for Setups {
    fn look(&self, usual: Format) -> Result<Look> {
        Ok(self.colours.on(Look::new(self.format.unwrap_or(usual), Self::FORMATS)?))
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        self.check_options(job)?;
        let dealer = self.patterns.dealer(&self.hold, job)?;
        let mut options = SetupOptions::default();
        options.limit = self.limit;
        options.mirror = self.mirror;
        options.keeps_queues = job.look.format == Format::Csv;
        let (found, rules) = if self.opener.pieces.is_some() {
            let keeps = &read_keeps(&self.opener.keep, job)?;
            let asked = Asked::about(&dealer, &[("--keep", !keeps.is_empty())]);
            let study =
                self.clear.study((dealer, asked), &self.board, &self.hold, &self.movement, job)?;
            let openers = self.opener.openers(keeps, &study)?;
            let rules = announce(&study, None, openers.see, job);
            (study.openings(openers, options, &job.budget), rules)
        } else {
            let target = self.target(job)?;
            let has_cell_in_the_air = target.has_cell_in_the_air();
            let Target { board, shape, .. } = target;
            let asked = Asked { require: self.require, ..Asked::about(&dealer, &[]) };
            let study =
                Study::with_rules(dealer, board, self.hold.building(&self.movement, asked, job)?);
            let rules =
                rules_in_words(&study.rules, false, self.require.map(Require::in_words), None);
            job.name_rules(&rules);
            let obstacle = study.obstacle_to(&shape).inspect(|obstacle| job.notes.info(obstacle));
            let found = study.setups_for(&shape, options, &job.budget);
            let has_none = found
                .as_ref()
                .is_ok_and(|list| matches!((list.all, list.gave_up), (Some((0, _)), None)));
            if has_none && has_cell_in_the_air && obstacle.is_none() {
                job.notes.info("some cells to fill lie above empty ones, and every piece must cover a cell to fill; if the shape needs pieces under it, mark their cells with * too");
            }
            (found, rules)
        };
        let found = found.inspect(|list| warn_of_overlap(list.overlap, job.notes));
        let sheet = found.map(|list| SetupSheet::new(list, self.limit, job.results.cutoff()));
        put_sheet(sheet, self.captions, self.patterns.question(rules), job)
    }
}
