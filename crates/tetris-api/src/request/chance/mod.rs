//! `chance`.

mod counted;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use tetris_geometry::Piece;
use tetris_notation::Keep;
use tetris_search::GaveUp;
use tetris_study::{Clears, Rate, Study};

use self::counted::Counted;
use super::lenient;
use super::options::{
    Asked, BoardOptions, ClearOptions, HoldOptions, Limits, MovementOptions, PatternOptions,
    Require, announce, at_most_one, read_keeps, warn_of_overlap, wish,
};
use super::values::{Pieces, Spelt};
use crate::error::{Result, ensure};
use crate::host::Host;
use crate::job::{Allowance, Command, Job, read_with};
use crate::print::{Format, Look};
use crate::report::{Status, status_unless};

/// How many queues of a pattern clear a board. The result has `solvable`, `total` and `failing`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Chance {
    /// The queues.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub patterns: PatternOptions,
    /// The board.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub board: BoardOptions,
    /// What counts as clearing it.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub clear: ClearOptions,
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
    /// Count only the ways that leave one of PIECES in hold, such as T or TO (implies --hold)
    #[cfg_attr(feature = "clap", arg(long, value_name = "PIECES"))]
    pub save: Option<Spelt<Pieces>>,
    /// Also count, for each piece, the queues that can leave it in hold (implies --hold)
    #[cfg_attr(feature = "clap", arg(long))]
    pub saves: bool,
    /// Count only the queues that can keep such a leftover, such as T, TI or 'S||Z'. Repeat it to rank several (implies --hold)
    #[serde(deserialize_with = "lenient::list")]
    #[cfg_attr(feature = "clap", arg(long, value_name = "EXPRESSION"))]
    pub keep: Vec<String>,
    /// Count only the orders of play that do this
    #[cfg_attr(feature = "clap", arg(long, value_name = "CLEAR"))]
    pub require: Option<Require>,
    /// Know only the first N unplayed pieces, and play the best strategy. With hold, five previews are 7
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = crate::flags::positive::<NonZeroUsize>))]
    pub see: Option<NonZeroUsize>,
    /// Also list the queues that fail
    #[cfg_attr(feature = "clap", arg(long))]
    pub failing: bool,
    /// The most failing queues to list.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub limit: Option<usize>,
    /// Adds `captions` to the JSON: the `rate`, and each of the `saves` and `keeps`, in words to show.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub captions: bool,
    /// What to print [default: text]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::formats(Format::DATA, None)))]
    pub format: Option<Format>,
}

impl Command for Chance {
    fn look(&self, usual: Format) -> Result<Look> {
        Look::new(self.format.unwrap_or(usual), Format::DATA)
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let keeps = read_keeps(&self.keep, job)?;
        let dealer = self.patterns.dealer(&self.hold, job)?;
        let flags = [
            ("--saves", self.saves),
            ("--save", self.save.is_some()),
            ("--keep", !keeps.is_empty()),
        ];
        at_most_one(&flags)?;
        let asked = Asked { require: self.require, ..Asked::about(&dealer, &flags) };
        let goals = self.board.goals(self.clear.wanted()?, job)?;
        let movement = self.movement.read(job)?;
        let mut status = Status::Done;
        for (page, goal) in goals {
            let rules = self.clear.rules(&goal, &self.hold, &movement, asked, job)?;
            let study = Study::with_rules(dealer.clone(), goal.board, rules);
            status = status.max(self.rate(&study, page, &keeps, job)?);
            if status == Status::GaveUp {
                break;
            }
        }
        Ok(status)
    }
}

impl Chance {
    fn rate(
        &self,
        study: &Study,
        page: Option<usize>,
        keeps: &[Keep],
        job: &mut Job<'_>,
    ) -> Result<Status> {
        ensure(
            !study.rules.hold || self.see != Some(NonZeroUsize::MIN),
            "with hold each turn chooses between two pieces, so --see must be at least 2; or give --no-hold",
        )?;
        let rules = announce(study, self.require.map(Require::in_words), self.see, job);
        let (clears, saves) = match self.count(study, keeps, job) {
            Ok(figures) => figures,
            Err(why) => return job.conclude_without(why.into(), &rules),
        };
        let status = status_unless(clears.gave_up);
        job.results.put(Counted {
            clears,
            saves,
            keeps: keeps.to_vec(),
            page,
            rules,
            lists_failing: self.failing,
            limit: self.limit,
            has_captions: self.captions,
            cutoff: job.results.cutoff(),
        })?;
        Ok(status)
    }

    /// The question that it asks, for a caller who plays on it directly.
    ///
    /// # Errors
    /// As [`run`](crate::run).
    pub fn to_study(&self, host: Host<'_>) -> Result<Study> {
        read_with(host, |job| {
            let dealer = self.patterns.dealer(&self.hold, job)?;
            let asked = Asked { require: self.require, ..Asked::about(&dealer, &[]) };
            self.clear.study((dealer, asked), &self.board, &self.hold, &self.movement, job)
        })
    }

    fn count(
        &self,
        study: &Study,
        keeps: &[Keep],
        job: &Job<'_>,
    ) -> Result<(Clears, BTreeMap<Piece, Rate>), GaveUp> {
        let mut clears = study.chance(&wish(&self.save, keeps), self.see, &job.budget)?;
        warn_of_overlap(clears.starts.overlap(), job.notes);
        if let Some(reason) = clears.why_none {
            job.notes.info(format_args!("no queue succeeds: {reason}"));
        }
        if !self.saves {
            return Ok((clears, BTreeMap::new()));
        }
        let saves = study.saves(self.see, &job.budget)?;
        clears.gave_up = clears.gave_up.or(saves.gave_up);
        Ok((clears, saves.found))
    }
}
