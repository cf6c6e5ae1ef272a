//! The flags that the commands which clear a board share.

use anyhow::Result;
use tetris_api::clearing::Clearing;
use tetris_engine::Steering;
use tetris_solver::Rules;

use crate::board::BoardArgs;
use crate::steering::SteeringArgs;
use crate::watch::{MemoryArgs, Watch, WatchArgs};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct ClearingArgs {
    #[command(flatten)]
    board: BoardArgs,
    /// Let each turn play either of the first two unplayed pieces
    #[arg(long)]
    hold: bool,
    /// Clear exactly N lines
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    lines: Option<u32>,
    /// Play every piece
    #[arg(long)]
    use_all: bool,
    #[command(flatten)]
    steering: SteeringArgs,
    #[command(flatten)]
    watch: WatchArgs,
    #[command(flatten)]
    memory: MemoryArgs,
}

impl ClearingArgs {
    pub(crate) fn clearing(&self) -> Result<Clearing> {
        let rules =
            Rules::default().with_hold(self.hold).with_lines(self.lines).with_use_all(self.use_all);
        let mut clearing = Clearing::new(self.board.board()?, rules);
        clearing.steering = self.steering.steering()?.unwrap_or(Steering::HARD);
        Ok(clearing)
    }

    /// Starts the clock.
    pub(crate) fn watch(&self) -> Watch {
        self.watch.start().with_memory(&self.memory)
    }
}
