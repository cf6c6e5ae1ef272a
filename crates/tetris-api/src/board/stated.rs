//! The rules that a board's own text states, in the words with which answers name theirs.

use std::fmt::{self, Display};

use tetris_geometry::Movement;
use tetris_notation::lines::lines;

use crate::json::joined;

/// What starts a line of rules, after its `#`.
const HEADING: &str = "rules:";

/// Rules that hold unless a request says otherwise. They display as `hard drops, no hold`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stated {
    pub(crate) movement: Option<Movement>,
    pub(crate) hold: Option<bool>,
}

pub(crate) fn movement_in_words(movement: Movement) -> &'static str {
    match movement {
        Movement::Hard => "hard drops",
        Movement::Srs => "SRS",
        Movement::Jstris => "Jstris's turns",
        _ => "TETR.IO's turns",
    }
}

pub(crate) fn hold_in_words(hold: bool) -> &'static str {
    if hold { "hold" } else { "no hold" }
}

impl Stated {
    /// The game of the challenge, and of the proofs.
    pub(crate) const CHALLENGE: Self = Self { movement: Some(Movement::Hard), hold: Some(false) };

    /// The rules on a line such as `# rules: hard drops, no hold`.
    ///
    /// # Errors
    /// With a phrase that is no rule, if it stands beside one that is. Any other line is a comment.
    pub(crate) fn in_text(text: &str) -> Result<Self, String> {
        let mut stated = Self::default();
        for line in lines(text) {
            let comment = line.trimmed().strip_prefix('#').unwrap_or_default().trim_start();
            let Some(phrases) = comment.strip_prefix(HEADING) else { continue };
            let mut unknown = None;
            for phrase in phrases.split(',').map(str::trim) {
                let is_it = |words: &str| words.eq_ignore_ascii_case(phrase);
                let movement = Movement::ALL
                    .iter()
                    .find(|&&it| is_it(movement_in_words(it)) || is_it(it.name()));
                let hold = [true, false].into_iter().find(|&it| is_it(hold_in_words(it)));
                stated.movement = movement.copied().or(stated.movement);
                stated.hold = hold.or(stated.hold);
                if movement.is_none() && hold.is_none() {
                    unknown = Some(phrase);
                }
            }
            if let Some(phrase) = unknown.filter(|_| stated != Self::default()) {
                return Err(phrase.to_owned());
            }
        }
        Ok(stated)
    }

    /// These rules, and where they are silent the `others`.
    pub(crate) fn or(self, others: Self) -> Self {
        Self { movement: self.movement.or(others.movement), hold: self.hold.or(others.hold) }
    }

    /// The line that [`Stated::in_text`] reads, if there is anything to state.
    pub(crate) fn line(self) -> Option<String> {
        (self != Self::default()).then(|| format!("# {HEADING} {self}"))
    }
}

impl Display for Stated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phrases = [self.movement.map(movement_in_words), self.hold.map(hold_in_words)];
        f.write_str(&joined(phrases.into_iter().flatten(), ", "))
    }
}
