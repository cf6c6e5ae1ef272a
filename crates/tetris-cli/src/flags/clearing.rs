//! The flags that the commands which play queues share.

use std::num::NonZeroU32;

use tetris_api::request::{
    ClearOptions, Height, HoldOptions, Piece, Preset, Require, Scoring, Spelt,
};

use super::values::{Choice, one_of};

const PRESETS: &[Choice<Preset>] = &[
    ("guideline", Some("Hold and SRS"), Preset::Guideline),
    ("jstris", Some("Hold, and Jstris's movement and points"), Preset::Jstris),
    (
        "tetrio",
        Some("Hold, and TETR.IO's movement and points, with spins of the T alone"),
        Preset::Tetrio,
    ),
];

pub(crate) const SCORINGS: &[Choice<Scoring>] = &[
    (
        "jstris",
        Some(
            "3000 for an empty board; a mini that clears two rows is full, and a half turn makes no spin",
        ),
        Scoring::Jstris,
    ),
    ("tetrio", Some("3500 for an empty board; only a T spins"), Scoring::Tetrio),
];

const REQUIREMENTS: &[Choice<Require>] = &[
    ("tsm", Some("A T-spin, mini or full, that clears a row"), Require::Tsm),
    ("tss", Some("A full T-spin single, or better"), Require::Tss),
    ("tsd", Some("A full T-spin double, or better"), Require::Tsd),
    ("tst", Some("A T-spin triple"), Require::Tst),
    ("tetris", Some("A clear of four rows"), Require::Tetris),
    ("tetris-end", Some("A clear of four rows, by the last piece"), Require::TetrisEnd),
    ("b2b", Some("Every clear is of four rows, or a T-spin"), Require::B2b),
];

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct RequireArgs {
    /// Count only the orders of play that do this
    #[arg(long, value_parser = one_of(REQUIREMENTS), value_name = "CLEAR")]
    pub(crate) require: Option<Require>,
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct HoldArgs {
    /// Let each turn play either of the first two unplayed pieces [default, except with --movement hard]
    #[arg(long)]
    hold: bool,
    /// Take hold away
    #[arg(long)]
    no_hold: bool,
    /// Start with PIECE in hold (implies --hold)
    #[arg(long, value_name = "PIECE")]
    held: Option<Piece>,
    /// Play by a game's rules; --movement, --kicks and --scoring go before them
    #[arg(long, value_name = "GAME", value_parser = one_of(PRESETS), ignore_case = true)]
    rules: Option<Preset>,
}

impl HoldArgs {
    pub(crate) fn options(&self) -> HoldOptions {
        let mut options = HoldOptions::default();
        options.hold = self.hold.then_some(true);
        options.no_hold = self.no_hold;
        options.held = self.held;
        options.rules = self.rules;
        options
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct ClearArgs {
    /// Clear exactly N lines
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    lines: Option<u32>,
    /// Clear the lowest N rows, full ones included [default: the board's height line; else at most 4 for a pattern, and any for solve]
    #[arg(long, value_name = "N|any")]
    height: Option<Spelt<Height>>,
    /// Play every piece
    #[arg(long)]
    use_all: bool,
}

impl ClearArgs {
    pub(crate) fn options(&self) -> ClearOptions {
        let mut options = ClearOptions::default();
        options.lines = self.lines.and_then(NonZeroU32::new);
        options.height = self.height.clone();
        options.use_all = self.use_all;
        options
    }
}
