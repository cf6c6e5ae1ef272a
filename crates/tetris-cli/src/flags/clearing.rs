//! The flags that the commands which clear a board share.

use anyhow::Result;
use tetris_api::board::ToClear;
use tetris_api::clearing::Clearing;
use tetris_geometry::Piece;
use tetris_solver::Rules;

use crate::board::BoardArgs;
use crate::steering::SteeringArgs;
use crate::watch::{MemoryArgs, Watch, WatchArgs};

/// How a queue is played, and within what limits.
#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct PlayArgs {
    /// Let each turn play either of the first two unplayed pieces
    #[arg(long)]
    pub(crate) hold: bool,
    /// Start with PIECE in hold (implies --hold)
    #[arg(long, value_name = "PIECE")]
    pub(crate) held: Option<Piece>,
    #[command(flatten)]
    pub(crate) steering: SteeringArgs,
    #[command(flatten)]
    watch: WatchArgs,
    #[command(flatten)]
    memory: MemoryArgs,
}

impl PlayArgs {
    /// Starts the clock.
    pub(crate) fn watch(&self) -> Watch {
        self.watch.start().with_memory(&self.memory)
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct ClearingArgs {
    #[command(flatten)]
    pub(crate) board: BoardArgs,
    /// Clear exactly N lines
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    lines: Option<u32>,
    /// Clear the lowest N rows, full ones included [default: the board's height line]
    #[arg(long, value_name = "N", conflicts_with = "lines", value_parser = clap::value_parser!(u32).range(1..))]
    height: Option<u32>,
    /// Play every piece
    #[arg(long)]
    use_all: bool,
    #[command(flatten)]
    pub(crate) play: PlayArgs,
}

impl ClearingArgs {
    pub(crate) fn clearing(&self) -> Result<Clearing> {
        self.clearing_of(&self.board)
    }

    pub(crate) fn clearing_of(&self, board: &BoardArgs) -> Result<Clearing> {
        let wanted = self.lines.map(ToClear::Lines).or(self.height.map(ToClear::Height));
        let (board, lines) = board.to_clear(wanted.unwrap_or_default())?;
        let rules =
            Rules::default().with_hold(self.play.hold).with_lines(lines).with_use_all(self.use_all);
        let mut clearing = Clearing::new(board, rules);
        clearing.steering = self.play.steering.or_hard_drops()?;
        Ok(clearing)
    }
}
