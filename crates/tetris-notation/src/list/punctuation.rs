//! The punctuation of one game, which decides where it ends.

use super::grammar::Token;
use super::{Layout, ListProblem, Notation};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Brackets {
    #[default]
    None,
    Open(u64),
    Closed,
}

/// What an open quote holds so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Quote {
    Nothing,
    OneMove,
    SeveralMoves,
}

/// What has been read of the current game, apart from the moves themselves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Punctuation {
    pub(super) moves: u64,
    /// A problem has been reported. The rest is read only to find the end.
    pub(super) is_bad: bool,
    pub(super) is_fumen: bool,
    pub(super) expected: Option<u64>,
    /// A trailing comma has carried the game to this line, and no move has followed yet.
    pub(super) carried: bool,
    /// A move has followed such a comma, on this line or an earlier one.
    pub(super) is_wrapped: bool,
    /// The quote that is open.
    quote: Option<Quote>,
    /// Whether there were moves before that quote opened.
    has_moves_before_quote: bool,
    /// Quotes have closed around several moves, which makes them the whole game.
    quoted_list: bool,
    empty_quotes: bool,
    brackets: Brackets,
    trailing_commas: u64,
}

pub(super) enum LineEnd {
    /// The game goes on.
    Continues,
    /// The line held no game.
    Blank,
    Ends,
    Broken(ListProblem),
}

impl Punctuation {
    /// Whether nothing but the number of moves has changed, and that by one.
    pub(super) fn is_one_move_after(&self, earlier: &Self) -> bool {
        *self == Self { moves: earlier.moves + 1, ..earlier.clone() }
    }

    /// If the game can take no more moves, the problem that another would be.
    fn closed_by(&self) -> Option<ListProblem> {
        if self.is_fumen {
            Some(ListProblem::MisplacedFumen)
        } else if self.quoted_list || self.brackets == Brackets::Closed {
            Some(ListProblem::SeveralLists)
        } else {
            self.expected.map(|_| ListProblem::Misplaced)
        }
    }

    /// Notes a token other than a line end.
    pub(super) fn read(&mut self, token: &Token, layout: Layout) -> Result<(), ListProblem> {
        let check = |holds: bool, problem| if holds { Ok(()) } else { Err(problem) };
        match token {
            Token::Move(_) => {
                self.moves += 1;
                self.trailing_commas = 0;
                self.quote = self.quote.map(|held| match held {
                    Quote::Nothing => Quote::OneMove,
                    _ => Quote::SeveralMoves,
                });
                self.closed_by().map_or(Ok(()), Err)
            }
            Token::Junk(problem) => {
                self.trailing_commas = 0;
                Err(problem.clone())
            }
            Token::Comma => {
                self.trailing_commas += 1;
                Ok(())
            }
            Token::Quote => {
                let Some(held) = self.quote.take() else {
                    self.quote = Some(Quote::Nothing);
                    self.has_moves_before_quote = self.moves > 0;
                    return Ok(());
                };
                self.empty_quotes = held == Quote::Nothing;
                if !self.empty_quotes {
                    self.trailing_commas = 0;
                }
                let is_list = held == Quote::SeveralMoves && layout != Layout::OneGame;
                self.quoted_list |= is_list;
                check(!is_list || !self.has_moves_before_quote, ListProblem::SeveralLists)
            }
            Token::OpenBracket => {
                let first = self.brackets == Brackets::None;
                self.brackets = match self.brackets {
                    Brackets::Open(depth) => Brackets::Open(depth + 1),
                    _ => Brackets::Open(1),
                };
                let alone = first && self.moves == 0;
                check(alone || layout == Layout::OneGame, ListProblem::SeveralLists)
            }
            Token::CloseBracket => {
                self.brackets = match self.brackets {
                    Brackets::Open(1) if layout == Layout::OneGame => Brackets::None,
                    Brackets::Open(1) => Brackets::Closed,
                    Brackets::Open(depth) => Brackets::Open(depth - 1),
                    _ => return Err(ListProblem::Misplaced),
                };
                Ok(())
            }
            Token::Label => {
                check(self.moves == 0 || layout == Layout::OneGame, ListProblem::Misplaced)
            }
            Token::Expected(lines) => {
                check(self.expected.replace(*lines).is_none(), ListProblem::Misplaced)
            }
            Token::Blank | Token::CommentStart | Token::LineEnd => Ok(()),
        }
    }

    pub(super) fn end_line(
        &mut self,
        notation: Notation,
        layout: Layout,
        end_of_input: bool,
    ) -> LineEnd {
        let may_continue = !end_of_input;
        if self.quote.is_some() {
            if may_continue && (self.trailing_commas > 0 || layout == Layout::OneGame) {
                return LineEnd::Continues;
            }
            self.quote = None;
            return LineEnd::Broken(ListProblem::UnclosedQuote);
        }
        if matches!(self.brackets, Brackets::Open(_)) {
            if may_continue {
                return LineEnd::Continues;
            }
            self.brackets = Brackets::Closed;
            return LineEnd::Broken(ListProblem::UnclosedBracket);
        }
        let written_as_empty =
            self.empty_quotes && self.trailing_commas == 0 && layout == Layout::Lines;
        if self.moves == 0 && !self.is_bad && !written_as_empty && self.closed_by().is_none() {
            return LineEnd::Blank;
        }
        // The files of the exercise in fixed notation often end each line in a comma.
        let comma_joins = self.trailing_commas == 1 && notation == Notation::Standard;
        let is_open = self.closed_by().is_none();
        match layout {
            Layout::OneGame if may_continue => {
                self.expected = None;
                LineEnd::Continues
            }
            Layout::Lines if may_continue && comma_joins && is_open => {
                self.carried = true;
                LineEnd::Continues
            }
            Layout::Lines if self.is_wrapped && self.trailing_commas > 0 && is_open => {
                self.is_wrapped = false;
                LineEnd::Broken(ListProblem::EndsInComma)
            }
            _ => LineEnd::Ends,
        }
    }
}
