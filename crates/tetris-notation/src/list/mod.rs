//! Move lists as people type, paste and save them.
//!
//! A [`Scanner`] turns input of any length into [`Event`]s. It holds no text and does no I/O.

mod grammar;
mod line_form;
mod position;
mod problem;
mod punctuation;
mod scanner;
mod shortcut;
mod stride;
mod whole_line;

pub(crate) use grammar::standard_move;
#[doc(hidden)]
pub use line_form::LineForm;
pub use position::Position;
pub use problem::{ListProblem, Notice};
pub use scanner::{Event, Scanner};
#[doc(hidden)]
pub use shortcut::{Gap, Known, Run, Shortcut};
use tetris_geometry::{Move, Width};
#[doc(hidden)]
pub use whole_line::is_title;

use crate::ParseError;

/// How a move is spelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// A piece, its turns and a column: `T24`.
    #[default]
    Standard,
    /// A letter and a column, with one orientation for each letter: `Q0,I2,L6`.
    Fixed,
}

impl Notation {
    /// The move as this notation writes it, if it can.
    ///
    /// ```
    /// use tetris_notation::list::Notation;
    ///
    /// assert_eq!(Notation::Fixed.spell("O04".parse()?).as_deref(), Some("Q4"));
    /// assert_eq!(Notation::Fixed.spell("T24".parse()?), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn spell(self, mv: Move) -> Option<String> {
        if self == Self::Standard {
            return Some(mv.to_string());
        }
        let is_its_letter =
            |&letter: &char| grammar::fixed_orientation(letter) == Some((mv.piece, mv.turns));
        let letter = "QITLJZS".chars().find(is_its_letter).filter(|_| mv.row.is_none())?;
        Some(format!("{letter}{}", mv.column))
    }
}

/// What ends a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// The end of a line, unless it is in standard notation and ends in a single comma.
    #[default]
    Lines,
    /// The end of a spreadsheet row, which may be padded with commas.
    Rows,
    /// Only the end of the input.
    OneGame,
}

/// Reads one game in standard notation, on any number of lines.
///
/// # Errors
/// At the first text that is not a move.
pub fn parse_moves(text: &str) -> Result<Vec<Move>, ParseError<ListProblem>> {
    parse_game(text, Notation::Standard)
}

/// Reads one game in fixed notation, on any number of lines.
///
/// ```
/// use tetris_notation::{parse_fixed_moves, parse_moves};
///
/// assert_eq!(parse_fixed_moves("Q0,L6"), parse_moves("O00,L36"));
/// ```
///
/// # Errors
/// At the first text that is not a move.
pub fn parse_fixed_moves(text: &str) -> Result<Vec<Move>, ParseError<ListProblem>> {
    parse_game(text, Notation::Fixed)
}

fn parse_game(text: &str, notation: Notation) -> Result<Vec<Move>, ParseError<ListProblem>> {
    let mut scanner = Scanner::new(notation, Layout::OneGame, Width::MAX);
    let mut rest = text.as_bytes();
    let mut moves = Vec::new();
    while let Some(event) = scanner.next(&mut rest, true) {
        let problem = match event {
            Event::Move(mv) => {
                moves.push(mv);
                continue;
            }
            Event::Problem(problem) => problem,
            Event::Fumen(_) => ListProblem::MisplacedFumen,
            Event::Notice(_) | Event::GameEnd { .. } => continue,
        };
        let Position { offset, len, .. } = scanner.position();
        return Err(ParseError { problem, span: offset as usize..offset as usize + len });
    }
    Ok(moves)
}
