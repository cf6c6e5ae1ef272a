//! `reduce`.

mod buckets;
mod partition;
mod pcp;

use serde::{Deserialize, Serialize};

pub use self::partition::Partition;
pub use self::pcp::Pcp;

/// A classic hard problem as a Tetris puzzle. As JSON, the key `problem` names it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Subcommand))]
#[serde(tag = "problem", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Reduce {
    /// Print a board, and a queue that clears it exactly if the numbers split into equal triples.
    ///
    /// That makes clearing NP-hard. A clearing game is quick to check, so it is NP-complete.
    Partition(Partition),
    /// Print a language for `decide` that stands for Post's correspondence problem.
    ///
    /// Its letters are fixed moves, which fall straight down.
    Pcp(Pcp),
}

#[cfg(feature = "clap")]
impl clap::Args for Reduce {
    fn augment_args(command: clap::Command) -> clap::Command {
        let problems = <Self as clap::Subcommand>::augment_subcommands(command);
        problems.subcommand_required(true).arg_required_else_help(true)
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}
