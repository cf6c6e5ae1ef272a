//! `chance`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use tetris_geometry::Piece;

use super::lenient;
use super::options::{
    BoardOptions, ClearOptions, HoldOptions, Limits, MovementOptions, PatternOptions, Require,
    at_most_one, read_keeps,
};
use super::values::{Pieces, Spelt};
use crate::error::{Result, ensure};
use crate::job::{Allowance, Command, Job};
use crate::json::Captioned;
use crate::print::{Format, Look, Print, Printer};
use crate::report::{Outcome, Report, Status};
use crate::work::clearing::{self, Rate, Wishes};

/// How many queues of a pattern clear a board. The result has `solvable`, `total` and `failing`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Chance {
    /// The queues.
    #[serde(flatten)]
    pub patterns: PatternOptions,
    /// The board.
    #[serde(flatten)]
    pub board: BoardOptions,
    /// What counts as clearing it.
    #[serde(flatten)]
    pub clear: ClearOptions,
    /// Whether there is hold.
    #[serde(flatten)]
    pub hold: HoldOptions,
    /// How pieces move.
    #[serde(flatten)]
    pub movement: MovementOptions,
    /// When to give up.
    #[serde(flatten)]
    pub limits: Limits,
    /// Counts only the ways that leave one of these pieces in hold. It turns hold on.
    pub save: Option<Spelt<Pieces>>,
    /// Also counts, for each piece, the queues that can leave it in hold. It turns hold on.
    pub saves: bool,
    /// Counts only the queues whose leftover can meet one of these expressions, such as `TI||^S`.
    /// The result's `keeps` has each one's `solvable` and the `running` total. It turns hold on.
    #[serde(deserialize_with = "lenient::list")]
    pub keep: Vec<String>,
    /// Counts only the orders of play that do this.
    pub require: Option<Require>,
    /// Gives the rate of the best strategy for a player who knows only so many unplayed pieces. If
    /// all the queues start with the same ones, the result has the best `move` too.
    pub see: Option<NonZeroUsize>,
    /// Lists the queues that fail in text too.
    pub failing: bool,
    /// The most failing queues to list.
    pub limit: Option<usize>,
    /// Adds `captions` to the JSON: the `rate`, and each of the `saves` and `keeps`, in words to show.
    pub captions: bool,
    /// Text or JSON.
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
        let keeps = &read_keeps(&self.keep, job)?;
        at_most_one(&[
            ("--saves", self.saves),
            ("--save", self.save.is_some()),
            ("--keep", !keeps.is_empty()),
        ])?;
        let queues = self.patterns.queues(&self.hold, job)?;
        let (mut clearing, moving) =
            self.clear.question(&self.board, &self.hold, &self.movement, job)?;
        let each_saved = if self.saves { &Piece::ALL[..] } else { &[] };
        let wishes = Wishes { saves: Pieces::or_none(&self.save), each_saved, keeps };
        clearing.requirement = self.require.map(Into::into);
        clearing.see = self.see;
        let has_hold = queues.turns_hold_on() || clearing.rules.hold || wishes.need_hold();
        ensure(
            !has_hold || self.see != Some(NonZeroUsize::MIN),
            "with hold each turn chooses between two pieces, so --see must be at least 2",
        )?;
        let mut chance = match clearing.count(Cow::Owned(queues), &wishes, &job.context) {
            Outcome::Found(chance) => chance,
            Outcome::Verdict(verdict) => return job.results.conclude(verdict),
        };
        chance.list_at_most(self.limit, job.results.cutoff());
        let status = chance.status();
        let has_captions = self.captions;
        job.results.put(Counted { chance, lists_failing: self.failing, has_captions })?;
        moving.note_default(job)?;
        Ok(status)
    }
}

struct Counted {
    chance: clearing::Chance<'static>,
    lists_failing: bool,
    has_captions: bool,
}

#[derive(Serialize)]
struct Captions {
    rate: String,
    saves: BTreeMap<Piece, String>,
    /// Each expression, and its rate.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    keeps: Vec<(String, String)>,
}

impl Counted {
    fn captions(&self) -> Captions {
        let rate = self.chance.rate();
        let in_words = |(&piece, &count)| (piece, Rate { count, ..rate }.to_string());
        Captions {
            rate: rate.to_string(),
            saves: self.chance.saves().iter().map(in_words).collect(),
            keeps: self
                .chance
                .keeps()
                .map(|(keep, rate)| (keep.into(), rate.to_string()))
                .collect(),
        }
    }
}

impl Print for Counted {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        let result = &self.chance;
        if printer.look.format == Format::Json && self.has_captions {
            return printer.json(&Captioned { result, captions: self.captions() });
        }
        if printer.look.format == Format::Text && self.lists_failing {
            return printer.line(&result.with_failing());
        }
        printer.report(result)
    }
}
