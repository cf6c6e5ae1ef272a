//! The flags that `solve` and `chance` share.

use clap::ValueEnum;
use tetris_engine::Board;
use tetris_solver::{Movement, Rules, Solver};

use crate::board::BoardArgs;
use crate::watch::{MemoryArgs, WatchArgs};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct ClearingArgs {
    #[command(flatten)]
    pub(crate) board: BoardArgs,
    /// Let each turn play either of the first two unplayed pieces
    #[arg(long)]
    hold: bool,
    /// Clear exactly N lines
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    lines: Option<u32>,
    /// Play every piece
    #[arg(long)]
    use_all: bool,
    /// How pieces move
    #[arg(long, value_enum, default_value_t)]
    movement: Moving,

    #[command(flatten)]
    pub(crate) watch: WatchArgs,
    #[command(flatten)]
    memory: MemoryArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Moving {
    /// Straight down
    #[default]
    Hard,
    /// With shifts, soft drops and SRS turns
    Srs,
}

impl ClearingArgs {
    pub(crate) fn solver<'a>(
        &self,
        board: Board,
        tick: &'a (dyn Fn(u64) -> bool + Sync),
    ) -> Solver<'a> {
        let mut rules = Rules::default();
        (rules.hold, rules.lines, rules.use_all) = (self.hold, self.lines, self.use_all);
        if self.movement == Moving::Srs {
            rules.movement = Movement::Srs;
        }
        Solver::new(board, rules)
            .memory(self.memory.bytes())
            .threads(self.watch.threads)
            .watch(tick)
    }
}
