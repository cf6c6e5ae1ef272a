//! `setups`.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use tetris_render::Palette;

use super::options::{
    Asked, BoardOptions, ClearOptions, HoldOptions, Limits, MovementOptions, PatternOptions,
    Require, at_most_one, explain_board, needs, read_keeps, rules_in_words, with_palette,
};
use super::sheet::put_sheet;
use super::values::{Colours, Spelt};
use super::{Solutions, lenient};
use crate::error::{Result, ensure, refused};
use crate::input::Document;
use crate::job::{Allowance, Command, Job};
use crate::key::Key;
use crate::print::{Format, Look};
use crate::report::Status;
use crate::work::clearing::{Listing, Wishes};
use crate::work::target::{Marks, Target, TargetError};

/// The setups that fill a `shape`, or the first so many `pieces` of a clear, best first. The result
/// has `total` and `setups`, each with `rows`, `moves` and `covered`, and for a clear `solvable`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Setups {
    /// The queues.
    #[serde(flatten)]
    pub patterns: PatternOptions,
    /// Rows in which `#` is a block, `*` must be filled, `?` may be and `.` must not. It may also be
    /// a setup file of solution-finder, or with `fill` a coloured diagram, such as a fumen.
    #[serde(deserialize_with = "lenient::text")]
    pub shape: Option<String>,
    /// The colours of the shape that must be filled.
    pub fill: Option<Spelt<Colours>>,
    /// Those that may be.
    pub margin: Option<Spelt<Colours>>,
    /// Those that may be filled, or even sealed off.
    pub free: Option<Spelt<Colours>>,
    /// Drops the setups of a shape that seal off an empty cell.
    pub no_holes: bool,
    /// Counts only the orders of building a shape that do this.
    pub require: Option<Require>,
    /// In place of a shape, the number of pieces with which a clear of the board begins.
    pub pieces: Option<NonZeroUsize>,
    /// That board. Its `page` and `width` also apply to a shape.
    #[serde(flatten)]
    pub board: BoardOptions,
    /// What counts as clearing it.
    #[serde(flatten)]
    pub clear: ClearOptions,
    /// Counts only the queues whose leftover can meet this expression. It turns hold on.
    pub keep: Option<String>,
    /// Also tries the mirror image of the shape or the board.
    pub mirror: bool,
    /// The most setups to list.
    pub limit: Option<usize>,
    /// Whether there is hold.
    #[serde(flatten)]
    pub hold: HoldOptions,
    /// How pieces move.
    #[serde(flatten)]
    pub movement: MovementOptions,
    /// When to give up.
    #[serde(flatten)]
    pub limits: Limits,
    /// Adds `captions` to the JSON: the `summary`, and for each of the `setups` its `caption` and `fumen`.
    pub captions: bool,
    /// One of [`Setups::FORMATS`].
    pub format: Option<Format>,
    /// The colours of the pieces.
    pub palette: Option<Spelt<Palette>>,
}

impl Setups {
    /// The forms that setups can take. CSV has a row for each queue, with the setups that it builds.
    pub const FORMATS: &[Format] = Solutions::FORMATS;

    fn check_options(&self, job: &Job<'_>) -> Result<()> {
        let shape = ("--shape", job.inputs.has(Key::Shape, &self.shape));
        let pieces = ("--pieces", self.pieces.is_some());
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
            (("--keep", self.keep.is_some()), pieces),
            (("--lines", self.clear.lines.is_some()), pieces),
            (("--height", self.clear.height.is_some()), pieces),
            (("--use-all", self.clear.use_all), pieces),
        ] {
            needs(option, other)?;
        }
        Ok(())
    }

    fn target(&self, document: &Document, job: &Job<'_>) -> Result<Target> {
        let [fill, margin, free] = [&self.fill, &self.margin, &self.free]
            .map(|colours| colours.as_ref().map_or(&[][..], |colours| &colours.value().0));
        let picture = self.board.applied_to(Some(document));
        let target =
            Target::read(picture, Marks { fill, margin, free }, self.no_holes, &job.context);
        target.map_err(|error| match error {
            TargetError::Board(error) => explain_board(error, Some(document)),
            other => refused(other).in_text(&document.origin),
        })
    }
}

impl Command for Setups {
    fn look(&self, usual: Format) -> Result<Look> {
        Ok(with_palette(Look::new(self.format.unwrap_or(usual), Self::FORMATS)?, &self.palette))
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        self.check_options(job)?;
        let queues = self.patterns.queues(&self.hold, job)?;
        let is_table = job.look.format == Format::Csv;
        let listing = Listing { limit: self.limit, mirror: self.mirror, is_table };
        let (found, rules) = if let Some(pieces) = self.pieces {
            let keeps = &read_keeps(self.keep.as_slice(), job)?;
            let asked = Asked::about(&queues, &[("--keep", !keeps.is_empty())]);
            let goal = self.board.goal(self.clear.wanted()?, job)?;
            let clearing = self.clear.question(goal, &self.hold, &self.movement, asked, job)?;
            let rules = rules_in_words(&clearing, true, None);
            job.name_rules(&rules);
            let wishes = Wishes { keeps, ..Wishes::default() };
            (clearing.openings(queues, pieces, &wishes, listing, &job.context), rules)
        } else {
            let document = job.inputs.one(Key::Shape, &self.shape)?.read()?;
            let target = self.target(&document, job)?;
            let asked = Asked { require: self.require, ..Asked::about(&queues, &[]) };
            let building = self.hold.building(target.board.clone(), &self.movement, asked, job)?;
            let rules = rules_in_words(&building, false, self.require.map(Require::in_words));
            job.name_rules(&rules);
            (building.setups_for(target, queues, listing, &job.context), rules)
        };
        put_sheet(
            found.map(|setups| setups.cut_by(job.results.cutoff())),
            self.captions,
            rules,
            job,
        )
    }
}
