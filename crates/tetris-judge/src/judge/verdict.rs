//! How a program did, in words and as JSON.

use std::fmt::{self, Display};
use std::process::ExitStatus;
use std::time::Duration;

use serde::{Serialize, Serializer};
use thiserror::Error;

use crate::Case;
use crate::process::last_words;

/// What a program did in place of printing the right answer.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It printed this number.
    #[error("it printed {0}")]
    Wrong(i128),
    /// It failed, and this is the end of its standard error.
    #[error("it ended with {0}{last}", last = last_words(.1))]
    Crashed(ExitStatus, String),
    /// It was still running at the time limit.
    #[error("it was still running after {0:?}")]
    Hung(Duration),
    /// It printed far more than the answers.
    #[error("it printed far more than the answer, and was stopped")]
    Flooded,
    /// It printed this in place of one number.
    #[error("it printed {0}, and not one number on a line")]
    Unreadable(String),
}

impl Verdict {
    /// The name of each kind.
    pub const NAMES: [&str; 5] = ["wrong", "crashed", "hung", "flooded", "unreadable"];

    /// The name of its kind.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Wrong(_) => "wrong",
            Self::Crashed(..) => "crashed",
            Self::Hung(_) => "hung",
            Self::Flooded => "flooded",
            Self::Unreadable(_) => "unreadable",
        }
    }
}

/// A game that a program fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The game.
    pub case: Case,
    /// What the program did.
    pub verdict: Verdict,
    /// If the game alone passes, the games that must come before it in the same run.
    pub earlier: Vec<Case>,
    /// Whether it gave no answer even to the simplest game, so that the game is not to blame.
    pub is_of_any_game: bool,
    /// Whether the search for a shorter game ran out of time.
    pub may_be_shorter: bool,
}

/// How a program did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// It answered so many games, all rightly.
    Passed(usize),
    /// It did not.
    Failed(Box<Failure>),
}

impl Failure {
    pub(super) fn new(case: Case, verdict: Verdict, earlier: &[Case]) -> Self {
        let earlier = earlier.to_vec();
        Self { case, verdict, earlier, is_of_any_game: false, may_be_shorter: false }
    }

    /// A hang would cost the whole time limit at each step, and the other verdicts are not about the game.
    pub(super) fn can_shrink(&self) -> bool {
        self.earlier.is_empty()
            && !self.is_of_any_game
            && matches!(self.verdict, Verdict::Wrong(_) | Verdict::Crashed(..))
    }
}

/// What went wrong, and under it the games.
impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { case, verdict, earlier, .. } = self;
        if self.is_of_any_game {
            return write!(f, "{}: even on the simplest game, {verdict}", verdict.name());
        }
        writeln!(f, "{}: the right answer is {}, but {verdict}", verdict.name(), case.answer)?;
        if self.may_be_shorter {
            writeln!(f, "The search for a shorter game ran out of time.")?;
        }
        if !earlier.is_empty() {
            writeln!(
                f,
                "It gets the last of these games right alone, but not after the others in one run."
            )?;
        }
        for case in earlier {
            writeln!(f, "{}", case.text)?;
        }
        f.write_str(&case.text)
    }
}

impl Serialize for Failure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            verdict: &'a str,
            moves: &'a str,
            expected: u64,
            got: Option<i128>,
            reason: String,
            earlier: Vec<&'a str>,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            may_be_shorter: bool,
        }
        let json = Json {
            verdict: self.verdict.name(),
            moves: &self.case.text,
            expected: self.case.answer,
            got: if let Verdict::Wrong(got) = self.verdict { Some(got) } else { None },
            reason: self.verdict.to_string(),
            earlier: self.earlier.iter().map(|case| &case.text[..]).collect(),
            may_be_shorter: self.may_be_shorter,
        };
        json.serialize(serializer)
    }
}

impl Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Passed(games) => write!(f, "right on all {games} games"),
            Self::Failed(failure) => failure.fmt(f),
        }
    }
}

impl Serialize for Judgement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(tag = "answer", rename_all = "lowercase")]
        enum Json<'a> {
            Yes { games: usize },
            No(&'a Failure),
        }
        let json = match self {
            Self::Passed(games) => Json::Yes { games: *games },
            Self::Failed(failure) => Json::No(failure),
        };
        json.serialize(serializer)
    }
}
