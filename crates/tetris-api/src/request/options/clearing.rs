//! The options of the requests that play queues.

use std::num::{NonZeroU32, NonZeroUsize};

use serde::{Deserialize, Serialize};
use tetris_engine::Steering;
use tetris_geometry::{Movement, Piece};
use tetris_notation::{Queue, counted};
use tetris_solver::{Lines, Rules};
use tetris_study::{Dealer, Study};

use super::board::BoardOptions;
use super::movement::{MovementOptions, steering_in_words};
use super::preset::Preset;
use super::require::Require;
use super::rules::at_most_one;
use crate::board::{Goal, Stated, ToClear, hold_in_words};
use crate::error::{Error, Result, ensure};
use crate::job::Job;
use crate::request::values::{Height, Spelt};

/// Whether a queue is played with hold. By default it is, unless pieces only drop.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[non_exhaustive]
pub struct HoldOptions {
    /// Let each turn play either of the first two unplayed pieces [default, except with --movement hard]
    #[cfg_attr(feature = "clap", arg(long, num_args = 0, default_missing_value = "true"))]
    pub hold: Option<bool>,
    /// Take hold away
    #[cfg_attr(feature = "clap", arg(long))]
    pub no_hold: bool,
    /// Start with PIECE in hold (implies --hold)
    #[cfg_attr(feature = "clap", arg(long, value_name = "PIECE"))]
    pub held: Option<Piece>,
    /// Play by a game's rules; --movement, --kicks and --scoring go before them
    #[cfg_attr(feature = "clap", arg(long, value_name = "GAME", ignore_case = true))]
    pub rules: Option<Preset>,
}

impl HoldOptions {
    /// How pieces move, and whether there is hold. The options go before what a board has `stated`.
    /// `needing` names what cannot do without hold.
    pub(crate) fn playing(
        &self,
        movement: &MovementOptions,
        stated: Stated,
        needing: Option<&str>,
        job: &mut Job<'_>,
    ) -> Result<(Steering, bool)> {
        at_most_one(&[("--hold", self.hold == Some(true)), ("--no-hold", self.no_hold)])?;
        let built_in = self.movement().or(stated.movement).unwrap_or(Movement::Srs);
        let steering = movement.steering(job)?.unwrap_or(built_in.into());
        let needing = needing.or(self.held.map(|_| "--held"));
        needing.map_or(Ok(()), |what| self.allow_hold(what))?;
        let asked = if self.no_hold { Some(false) } else { self.hold };
        let implied = (needing.is_some() || self.rules.is_some()).then_some(true);
        let hold = asked.or(implied).or(stated.hold).unwrap_or(steering != Steering::HARD);
        Ok((steering, hold))
    }

    /// Settles the rules to build on a board by.
    pub(crate) fn building(
        &self,
        movement: &MovementOptions,
        asked: Asked,
        job: &mut Job<'_>,
    ) -> Result<Rules> {
        let (steering, hold) =
            self.playing(movement, Stated::default(), asked.needing_hold, job)?;
        asked.require.map_or(Ok(()), |require| require.check(&steering, Lines::Any))?;
        let rules = Rules::default().with_hold(hold).with_movement(steering);
        Ok(rules.with_requirement(asked.require.map(Into::into)))
    }

    /// Refuses `what`, which needs hold, if that was taken away.
    fn allow_hold(&self, what: &str) -> Result<()> {
        let is_taken_away = self.no_hold || self.hold == Some(false);
        ensure(!is_taken_away, &format!("{what} needs hold, and --no-hold takes that away"))
    }

    /// The movement of the rules.
    fn movement(&self) -> Option<Movement> {
        self.rules.map(Preset::movement)
    }

    /// A piece in hold is the first of its queue, since each turn plays one of the first two.
    pub(crate) fn put_held_first(&self, queue: &mut Queue) -> Result<()> {
        if queue.is_first_held {
            self.allow_hold(Asked::QUIZ)?;
        }
        let Some(held) = self.held else { return Ok(()) };
        ensure(!queue.is_first_held, "a quiz has its own piece in hold, so --held does not apply")?;
        queue.pieces.insert(0, held);
        queue.is_first_held = true;
        Ok(())
    }
}

/// What counts as clearing the board. The default is the board's height line. Without one, a pattern
/// must clear at most four rows, or the fewest that the board allows, and one queue any number.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[non_exhaustive]
pub struct ClearOptions {
    /// Clear exactly N lines
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = crate::flags::positive::<NonZeroU32>))]
    pub lines: Option<NonZeroU32>,
    /// Clear the lowest N rows, full ones included [default: the board's height line; else at most 4 for a pattern, and any for solve]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N|any"))]
    pub height: Option<Spelt<Height>>,
    /// Play every piece
    #[cfg_attr(feature = "clap", arg(long))]
    pub use_all: bool,
}

/// What a request asks beside its board and its options.
#[derive(Clone, Copy, Default)]
pub(crate) struct Asked {
    pub(crate) is_about_a_pattern: bool,
    /// What cannot do without hold.
    pub(crate) needing_hold: Option<&'static str>,
    pub(crate) require: Option<Require>,
}

impl Asked {
    pub(crate) const QUIZ: &str = "a quiz with a piece in hold";

    /// A question about a pattern, with the flags that need hold and whether each is given.
    pub(crate) fn about(dealer: &Dealer, flags: &[(&'static str, bool)]) -> Self {
        let quiz = (Self::QUIZ, dealer.pattern.has_held_piece());
        let needing_hold = flags.iter().chain([&quiz]).find(|(_, is_given)| *is_given);
        Self { is_about_a_pattern: true, needing_hold: needing_hold.map(|it| it.0), require: None }
    }
}

impl ClearOptions {
    pub(crate) fn wanted(&self) -> Result<ToClear> {
        at_most_one(&[("--lines", self.lines.is_some()), ("--height", self.height.is_some())])?;
        Ok(match (self.lines, self.height.as_ref().map(Spelt::value)) {
            (Some(lines), _) => ToClear::Lines(lines.get()),
            (_, Some(Height::Rows(rows))) => ToClear::Height(rows.get()),
            (_, Some(Height::Any)) => ToClear::Any,
            (None, None) => ToClear::AsWritten,
        })
    }

    /// Reads the board, and settles the rules by which a pattern is to clear it.
    pub(crate) fn study(
        &self,
        (dealer, asked): (Dealer, Asked),
        board: &BoardOptions,
        hold: &HoldOptions,
        movement: &MovementOptions,
        job: &mut Job<'_>,
    ) -> Result<Study> {
        let goal = board.goal(self.wanted()?, job)?;
        let rules = self.rules(&goal, hold, movement, asked, job)?;
        Ok(Study::with_rules(dealer, goal.board, rules))
    }

    /// Settles the rules to clear a board by.
    pub(crate) fn rules(
        &self,
        goal: &Goal,
        hold: &HoldOptions,
        movement: &MovementOptions,
        asked: Asked,
        job: &mut Job<'_>,
    ) -> Result<Rules> {
        let names_movement = hold.rules.is_some()
            || movement.movement.is_some()
            || job.inputs.has(crate::Key::Kicks, movement.kicks.as_slice());
        if let Some(option) = goal.other_movement.as_ref().filter(|_| !names_movement) {
            return Err(Error::new(format_args!(
                "the fumen's comment has {option}; say how pieces move with --movement or --kicks"
            )));
        }
        let (steering, has_hold) = hold.playing(movement, goal.stated, asked.needing_hold, job)?;
        let lines = match goal.lines {
            Some(lines) => Lines::Exactly(lines),
            // Playing every piece settles the number of lines.
            None if !asked.is_about_a_pattern || self.height.is_some() || self.use_all => {
                Lines::Any
            }
            None => Study::usual_lines(&goal.board, goal.full_rows),
        };
        asked.require.map_or(Ok(()), |require| require.check(&steering, lines))?;
        let rules =
            Rules::default().with_hold(has_hold).with_lines(lines).with_use_all(self.use_all);
        Ok(rules.with_movement(steering).with_requirement(asked.require.map(Into::into)))
    }
}

/// Names the rules of a study of clears, says if it has no hope, and returns those rules in words.
pub(crate) fn announce(
    study: &Study,
    more: Option<&str>,
    see: Option<NonZeroUsize>,
    job: &Job<'_>,
) -> String {
    let rules = rules_in_words(&study.rules, true, more, see);
    job.name_rules(&rules);
    study.obstacle().inspect(|obstacle| job.notes.info(obstacle));
    rules
}

/// The rules of an answer, such as `SRS, hold, at most 4 lines, whole queue known`.
/// `more` stands before the last phrase.
pub(crate) fn rules_in_words(
    rules: &Rules,
    is_clear: bool,
    more: Option<&str>,
    see: Option<NonZeroUsize>,
) -> String {
    let &Rules { hold, use_all, lines, .. } = rules;
    let lines = match lines {
        Lines::Any => "any number of lines".to_owned(),
        Lines::AtMost(most) => format!("at most {}", counted(most as usize, "line")),
        Lines::Exactly(lines) => format!("exactly {}", counted(lines as usize, "line")),
    };
    let sight = match see {
        Some(see) => format!("{} in sight", counted(see.get(), "piece")),
        None => "whole queue known".to_owned(),
    };
    let phrases = [
        Some(steering_in_words(&rules.steering)),
        Some(hold_in_words(hold)),
        is_clear.then_some(&lines[..]),
        use_all.then_some("every piece played"),
        more,
        Some(&sight),
    ];
    Vec::from_iter(phrases.into_iter().flatten()).join(", ")
}
