//! What can be wrong with a move list, and what would be right.

use thiserror::Error;

/// Why text is not a move list.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum ListProblem {
    /// A control character.
    #[error("this is binary data, not text")]
    Binary,
    /// A move starts with this character.
    #[error("{0:?} is not a piece")]
    NotAPiece(char),
    /// A move starts with a 0 or a 1, probably typed for this letter.
    #[error("a move starts with a letter, not a digit")]
    DigitForLetter(char),
    /// No number of turns follows the piece.
    #[error("the number of turns must be 0, 1, 2 or 3")]
    BadTurns,
    /// No column follows.
    #[error("the column is missing")]
    NoColumn,
    /// A letter and one digit, which would be a move in fixed notation.
    #[error("this move has one digit, and needs two")]
    LooksFixed,
    /// Not a move in fixed notation, which was asked for.
    #[error("this is not a move in fixed notation")]
    NotFixed,
    /// The column has more digits than the field needs.
    #[error("the column has too many digits")]
    LongColumn,
    /// No row number follows an `@`.
    #[error("a row number must follow the @")]
    BadRow,
    /// The line ends inside quotes.
    #[error("the closing quote is missing")]
    UnclosedQuote,
    /// The input ends inside brackets.
    #[error("the closing ] is missing")]
    UnclosedBracket,
    /// Brackets or quotes hold several lists, which may be one game or many.
    #[error("this game holds more than one list")]
    SeveralLists,
    /// A bracket, label, result or move where none can stand.
    #[error("this does not belong here")]
    Misplaced,
    /// A fumen, where only moves can stand.
    #[error("a fumen cannot be joined to other moves")]
    MisplacedFumen,
    /// A fumen longer than [`super::Scanner::LONGEST_LINE`].
    #[error("the fumen is longer than the limit of 1 MiB")]
    LongFumen,
    /// There is text, but no game.
    #[error("the input holds text but no moves")]
    OnlyText,
    /// What follows an arrow, or stands in a table's column of answers, is no whole number.
    #[error("the answer is not a whole number")]
    BadAnswer,
    /// A line is a row of a board, and could otherwise pass for a comment or a title.
    #[error("this is a row of a board, and no move list")]
    Board,
    /// Commas have joined some lines, and the last ends in one too.
    #[error(
        "these lines all end in a comma, so they may be one game that is wrapped, or a game each"
    )]
    EndsInComma,
}

impl ListProblem {
    /// What would be right.
    pub fn help(&self) -> String {
        match self {
            Self::Binary => "save the moves as plain text: UTF-8, or UTF-16 with a byte-order mark",
            Self::DigitForLetter(letter) => return format!("did you mean the letter {letter}?"),
            Self::NotAPiece(_)
            | Self::BadTurns
            | Self::NoColumn
            | Self::LooksFixed
            | Self::OnlyText => {
                "a move is a piece (I, O, T, L, J, Z or S), its turns (0 to 3) and a column, as in T24"
            }
            Self::NotFixed => "a fixed move is a letter (Q or O, I, T, L, J, Z or S) and a column, as in Q0",
            Self::LongColumn => "a column is one digit, or up to four on a field wider than 10",
            Self::BadRow => "T24@1 puts the bottom of the piece on row 1",
            Self::UnclosedQuote => "close the quotes, or end the line with a comma to go on",
            Self::UnclosedBracket | Self::SeveralLists | Self::Misplaced => {
                r#"write one game a line: O00,T24 or ["O00","T24"] or 1) "O00,T24" -> 0"#
            }
            Self::MisplacedFumen => "a fumen is a whole game: give it a line of its own",
            Self::BadAnswer => "write it as 4 or 4.0, and a thousand as 1000",
            Self::Board => "give one board, above all the games; a comment needs a word after its #",
            Self::EndsInComma => "for one game, take out the last comma; for a game a line, take out the comma at the end of each",
            Self::LongFumen => "write a game this long as a move list",
        }
        .to_owned()
    }
}

/// Something that was read in one way but may have been meant in another.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// A line above the first game holds nothing shaped like a move.
    #[error("skipped this line as a title, since it holds no moves")]
    TitleSkipped,
    /// A line continues the game of the one before. Given once.
    #[error("this line continues a game, because the one before it ends in a comma")]
    LinesJoined,
    /// Every game had a single move. Given at the end.
    #[error("every line holds one move, and each was read as a game of its own")]
    OneMoveGames,
    /// A table's row has nothing in its column of games.
    #[error("this row has no moves, so it is the empty game")]
    EmptyCell,
    /// A table's row is a comment or a footer, and has no moves in its column of games.
    #[error("skipped this row as a comment")]
    RowSkipped,
}
