//! One small file a command.

mod chance;
mod completions;
pub(crate) mod count;
#[cfg(feature = "page")]
mod page;
mod shapes;
mod show;
mod solve;

use crate::Status;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print the completed lines of each game (the default)
    Count(count::Args),
    /// Draw a game: text, JSON, fumen, SVG, PNG, GIF or HTML
    Show(show::Args),
    /// Draw the 28 orientations with their anchors
    Shapes(shapes::Args),
    /// Serve a page for trying move lists, on this machine only
    #[cfg(feature = "page")]
    Page(page::Args),
    /// Find moves that clear a board with a queue of pieces
    Solve(solve::Args),
    /// Count the queues of a pattern that clear a board
    Chance(chance::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Count(args) => count::run(&args),
            Self::Show(args) => show::run(&args),
            Self::Shapes(args) => shapes::run(&args),
            #[cfg(feature = "page")]
            Self::Page(args) => page::run(&args),
            Self::Solve(args) => solve::run(&args),
            Self::Chance(args) => chance::run(&args),
            Self::Completions(args) => completions::run(&args),
        }
    }
}
