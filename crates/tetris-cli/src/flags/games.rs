//! The flags that give move lists.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use tetris_api::request::{Column, GameOptions, Notation, Spelt};
use tetris_api::{Input, Key};

use super::board::BoardArgs;
use super::exercise::NOTATIONS;
use super::steering::SteeringArgs;
use super::values::{one_of, parse_positive};
use crate::call::Call;
use crate::source::Source;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct GameArgs {
    /// A move list such as O00,T24, or a fumen [default: standard input]
    #[arg(id = "list", value_name = "MOVES")]
    moves: Vec<String>,
    /// Read games from FILE, one a line (repeatable; - is standard input)
    #[arg(short, long = "file", value_name = "FILE", conflicts_with = "list")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) board: BoardArgs,
    #[command(flatten)]
    pub(crate) steering: SteeringArgs,
    /// How moves are spelled
    #[arg(long, value_parser = one_of(NOTATIONS), default_value = "standard")]
    notation: Notation,
    /// The column of a table that holds the games: its heading, or its number [default: moves]
    #[arg(long, value_name = "NAME|N")]
    column: Option<Spelt<Column>>,
    /// Read all the lines of each input as one game
    #[arg(long)]
    one_game: bool,
    /// Print "error" for a bad game and go on; exit 2 at the end
    #[arg(long)]
    keep_going: bool,
    /// The most threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    threads: Option<NonZeroUsize>,
}

impl GameArgs {
    pub(crate) fn options(&self, call: &mut Call) -> Result<GameOptions> {
        let board = self.board.source();
        let is_board_piped = board.as_ref().is_some_and(Source::is_stdin);
        let names_no_moves = self.moves.is_empty() && self.files.is_empty();
        // If a board is all that was asked for, waiting for typed moves would surprise.
        let wants_only_the_board =
            names_no_moves && board.is_some() && (is_board_piped || io::stdin().is_terminal());
        let sources =
            if wants_only_the_board { Vec::new() } else { Source::all(&self.moves, &self.files) };
        ensure!(
            !(is_board_piped && sources.iter().any(Source::is_stdin)),
            "the board and the moves cannot both come from standard input"
        );
        // Standard input then only stands in for the argument.
        let may_be_blank = !self.moves.is_empty() || names_no_moves && board.is_some();
        let describe = |input: Input| input.blank_is_a_game(may_be_blank);

        let mut options = GameOptions::default();
        options.moves = call.texts_with(Key::Moves, sources, &describe).pop();
        options.notation = self.notation;
        options.column = self.column.clone();
        options.one_game = self.one_game;
        options.keep_going = self.keep_going;
        options.threads = self.threads;
        Ok(options)
    }
}
