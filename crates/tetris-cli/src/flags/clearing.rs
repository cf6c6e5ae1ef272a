//! The flags that the commands which play queues share.

use std::num::NonZeroU32;

use tetris_api::request::{ClearOptions, HoldOptions, Piece};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct HoldArgs {
    /// Let each turn play either of the first two unplayed pieces
    #[arg(long)]
    hold: bool,
    /// Start with PIECE in hold (implies --hold)
    #[arg(long, value_name = "PIECE")]
    held: Option<Piece>,
}

impl HoldArgs {
    pub(crate) fn options(&self) -> HoldOptions {
        let mut options = HoldOptions::default();
        options.hold = self.hold;
        options.held = self.held;
        options
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct ClearArgs {
    /// Clear exactly N lines
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    lines: Option<u32>,
    /// Clear the lowest N rows, full ones included [default: the board's height line]
    #[arg(long, value_name = "N", conflicts_with = "lines", value_parser = clap::value_parser!(u32).range(1..))]
    height: Option<u32>,
    /// Play every piece
    #[arg(long)]
    use_all: bool,
}

impl ClearArgs {
    pub(crate) fn options(&self) -> ClearOptions {
        let mut options = ClearOptions::default();
        options.lines = self.lines.and_then(NonZeroU32::new);
        options.height = self.height.and_then(NonZeroU32::new);
        options.use_all = self.use_all;
        options
    }
}
