//! `chance`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use tetris_geometry::Piece;

use super::lenient;
use super::options::{
    Asked, BoardOptions, ClearOptions, HoldOptions, Limits, MovementOptions, PatternOptions,
    Require, at_most_one, read_keeps, rules_in_words,
};
use super::values::{Pieces, Spelt};
use crate::error::{Result, ensure};
use crate::job::{Allowance, Command, Job};
use crate::json::Captioned;
use crate::print::{Format, Look, Print, Printer};
use crate::report::{Outcome, Report, Ruled, Status};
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
        let queues = self.patterns.queues(&self.hold, job)?;
        let flags = [
            ("--saves", self.saves),
            ("--save", self.save.is_some()),
            ("--keep", !keeps.is_empty()),
        ];
        at_most_one(&flags)?;
        let asked = Asked { require: self.require, ..Asked::about(&queues, &flags) };
        let goal = self.board.goal(self.clear.wanted()?, job)?;
        let mut clearing = self.clear.question(goal, &self.hold, &self.movement, asked, job)?;
        clearing.see = self.see;
        ensure(
            !clearing.rules.hold || self.see != Some(NonZeroUsize::MIN),
            "with hold each turn chooses between two pieces, so --see must be at least 2; or give --no-hold",
        )?;
        let rules = rules_in_words(&clearing, true, self.require.map(Require::in_words));
        job.name_rules(&rules);
        let each_saved = if self.saves { &Piece::ALL[..] } else { &[] };
        let wishes = Wishes { saves: Pieces::or_none(&self.save), each_saved, keeps };
        let mut chance = match clearing.count(Cow::Owned(queues), &wishes, &job.context) {
            Outcome::Found(chance) => chance,
            Outcome::Verdict(verdict) => return job.results.conclude(Ruled::new(verdict, &rules)),
        };
        chance.list_at_most(self.limit, job.results.cutoff());
        let status = chance.status();
        let has_captions = self.captions;
        job.results.put(Counted { chance, rules, lists_failing: self.failing, has_captions })?;
        Ok(status)
    }
}

struct Counted {
    chance: clearing::Chance<'static>,
    rules: String,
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
        let result = &Ruled::new(&self.chance, &self.rules);
        if printer.look.format == Format::Json && self.has_captions {
            return printer.json(&Captioned { result, captions: self.captions() });
        }
        if printer.look.format == Format::Text && self.lists_failing {
            return printer.line(&self.chance.with_failing());
        }
        printer.report(result)
    }
}
