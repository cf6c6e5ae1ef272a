//! One small file a command.

mod ask;
mod cases;
mod chance;
mod completions;
mod construct;
mod count;
mod cover;
mod decide;
mod forms;
mod judge;
mod pack;
#[cfg(feature = "page")]
mod page;
mod placements;
mod queues;
mod reduce;
mod referee;
mod score;
mod setups;
mod shapes;
mod show;
mod solutions;
mod solve;
mod verify;

use clap::{CommandFactory, Parser, Subcommand};

use crate::help;
use crate::status::Status;

/// Plays Tetris move lists, draws them, and solves clearing and packing puzzles.
///
/// With no command, it counts the completed lines of MOVES.
#[derive(Parser)]
#[command(name = "tetris", version, args_conflicts_with_subcommands = true)]
#[command(help_template = help::template(&Command::augment_subcommands(clap::Command::new("tetris"))))]
#[command(after_help = "Example:
  tetris O00,T24,S02,T01,L00,Z03,O07,L06,I05,I19

A fumen is a board or a game as a short code, which starts v115@. COMMAND --help explains a command.
Exit status: 0 done or yes, 1 a proved no, 2 an error, 3 gave up.")]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    count: count::Args,
}

impl Cli {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        self.command.unwrap_or(Command::Count(self.count)).run()
    }
}

// Defining every command's flags would take longer than a short game does.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Print the completed lines of each game (the default)
    Count(count::Args),
    /// Draw a game: text, JSON, fumen, SVG, PNG, GIF or HTML
    Show(show::Args),
    /// Draw the 28 orientations with their anchors
    Shapes(shapes::Args),
    /// Serve a page to replay, study and practise, on this machine only
    #[cfg(feature = "page")]
    Page(page::Args),
    /// Write test cases that tell a right engine from a wrong one
    Cases(cases::Args),
    /// Check the answers in files of cases
    Verify(verify::Args),
    /// Run your program on test cases, and show a short game that it gets wrong
    Judge(judge::Args),
    /// Have a bot that speaks the Tetris Bot Protocol play a game
    Referee(referee::Args),
    /// List where a piece can go, with its T-spins and key presses
    Placements(placements::Args),
    /// Find moves that clear a board with a queue of pieces
    Solve(solve::Args),
    /// List or count the queues of a pattern
    Queues(queues::Args),
    /// Count the queues of a pattern that clear a board
    Chance(chance::Args),
    /// List the solutions of a pattern, or the fewest to learn
    Solutions(solutions::Args),
    /// Find the mean best score of a pattern, and the solutions that earn it
    Score(score::Args),
    /// Count the queues of a pattern that can build a setup
    Cover(cover::Args),
    /// Find the setups that fill a shape, or the best first pieces of a clear
    Setups(setups::Args),
    /// Find moves that build a board from the empty field
    Construct(construct::Args),
    /// Turn a classic hard problem into a Tetris puzzle
    #[command(subcommand)]
    Reduce(reduce::Problem),
    /// Ask whether some word of a regular language clears a board
    Decide(decide::Args),
    /// List the polyominoes or polycubes of N cells
    Forms(forms::Args),
    /// Pack pieces into a rectangle, a box or a drawn region
    Pack(pack::Args),
    /// Answer requests in JSON, one a line, for a program in any language
    Ask(ask::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Command {
    fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Count(args) => count::run(args),
            Self::Show(args) => show::run(args),
            Self::Shapes(args) => shapes::run(args),
            #[cfg(feature = "page")]
            Self::Page(args) => page::run(&args),
            Self::Cases(args) => cases::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Judge(args) => judge::run(args),
            Self::Referee(args) => referee::run(args),
            Self::Placements(args) => placements::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Queues(args) => queues::run(args),
            Self::Chance(args) => chance::run(args),
            Self::Solutions(args) => solutions::run(args),
            Self::Score(args) => score::run(args),
            Self::Cover(args) => cover::run(args),
            Self::Setups(args) => setups::run(args),
            Self::Construct(args) => construct::run(args),
            Self::Reduce(problem) => reduce::run(problem),
            Self::Decide(args) => decide::run(args),
            Self::Forms(args) => forms::run(args),
            Self::Pack(args) => pack::run(args),
            Self::Ask(args) => ask::run(&args),
            Self::Completions(args) => completions::run(&args, Cli::command()),
        }
    }
}
