//! The groups of options that several requests share. In JSON their keys stand beside the others.

mod board;
mod clearing;
mod colours;
mod exercise;
mod games;
mod limits;
mod movement;
mod openers;
mod patterns;
mod picture;
mod preset;
mod require;
mod rules;

pub(crate) use board::{BOARD_HINT, explain_board};
pub use board::{BoardOptions, Preamble};
pub(crate) use clearing::{Asked, announce, rules_in_words};
pub use clearing::{ClearOptions, HoldOptions};
pub use colours::ColourOptions;
pub use exercise::{CaseOptions, ExerciseOptions, Measure, Notation};
pub use games::GameOptions;
pub(crate) use games::{Seen, diagnose};
pub use limits::{Limits, SerialLimits};
pub use movement::MovementOptions;
pub(crate) use movement::steering_in_words;
pub use openers::OpenerOptions;
pub use patterns::PatternOptions;
pub(crate) use patterns::{name_of, names_of, read_keeps, read_pattern, warn_of_overlap, wish};
pub use picture::PictureOptions;
pub use preset::Preset;
pub use require::Require;
pub(crate) use rules::{at_most_one, needs, within};
