//! Reads move lists token by token, from input that arrives in parts.

use tetris_geometry::{Move, Width};

use super::grammar::{Token, token};
use super::punctuation::{LineEnd, Punctuation};
use super::stride::GapWatch;
use super::whole_line::{holds_fumen, is_title};
use super::{Gap, Layout, ListProblem, Notation, Notice, Position};
use crate::board::shows_board;
use crate::characters::{chars, whole_chars_len};
use crate::line_ends::{self, Cut};

/// No token is longer, and every token is read with this much input in sight, or a line end.
const LOOKAHEAD: usize = 96;

/// What a [`Scanner`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The next move of the game.
    Move(Move),
    /// Text with a fumen in it, which stands for a whole game.
    Fumen(String),
    /// The game is bad. Nothing more of it is reported, except its end.
    Problem(ListProblem),
    /// The game is over.
    #[non_exhaustive]
    GameEnd {
        /// The number after `->`.
        expected: Option<u64>,
    },
    /// Something to tell the author.
    Notice(Notice),
}

/// Reads games from input that arrives in parts. The events do not depend on where it is cut.
///
/// ```
/// use tetris_notation::geometry::Width;
/// use tetris_notation::list::{Event, Layout, Notation, Scanner};
///
/// let mut scanner = Scanner::new(Notation::Standard, Layout::Lines, Width::STANDARD);
/// let mut input = &b"O00\nT2"[..];
/// assert!(matches!(scanner.next(&mut input, false), Some(Event::Move(_))));
/// assert!(matches!(scanner.next(&mut input, false), Some(Event::GameEnd { .. })));
/// assert_eq!(scanner.next(&mut input, false), None);
/// assert_eq!(input, b"T2");
/// ```
#[derive(Clone, Debug)]
pub struct Scanner {
    notation: Notation,
    layout: Layout,
    width: Width,
    /// The next unread byte.
    cursor: Position,
    /// Where the last event stands.
    last: Position,
    game: Punctuation,
    gaps: GapWatch,
    in_comment: bool,
    /// The last line ended in a CR, so an LF that follows belongs to it.
    cut: Cut,
    /// How much of the unread input is known to hold no line end.
    searched: usize,
    games: u64,
    one_move_games: u64,
    first_title: Option<Position>,
    noted_join: bool,
    /// Where the last comma stands.
    last_comma: Position,
}

impl Scanner {
    /// The most bytes of a title or a fumen, which are read whole. Lines of moves have no limit.
    pub const LONGEST_LINE: usize = 1 << 20;

    /// A scanner at the start of an input. The width decides how many digits a column may have.
    pub fn new(notation: Notation, layout: Layout, width: Width) -> Self {
        let start = Position { line: 1, column: 1, offset: 0, len: 0 };
        Self {
            notation,
            layout,
            width,
            cursor: start,
            last: start,
            game: Punctuation::default(),
            gaps: GapWatch::default(),
            in_comment: false,
            cut: Cut::default(),
            searched: 0,
            games: 0,
            one_move_games: 0,
            first_title: None,
            noted_join: false,
            last_comma: start,
        }
    }

    /// Where the last event stands.
    pub fn position(&self) -> Position {
        self.last
    }

    /// Reads the next event and advances `input` past it.
    ///
    /// `None` asks for a call with the rest of `input` and more after it. If `is_last` says that
    /// there is no more, it means that all is read.
    pub fn next(&mut self, input: &mut &[u8], is_last: bool) -> Option<Event> {
        loop {
            if self.cut.is_open() && !input.is_empty() {
                let rest_of_end = self.cut.close(input);
                self.skip(input, rest_of_end);
            }
            if self.in_comment {
                let line_len = line_ends::first_len(input);
                let arrived = if is_last { input.len() } else { whole_chars_len(input) };
                self.advance(input, line_len.unwrap_or(arrived));
                self.in_comment = line_len.is_none();
            }
            let sight = &input[..input.len().min(LOOKAHEAD)];
            if sight.is_empty() && is_last {
                return self.end_input();
            }
            if sight.len() < LOOKAHEAD && !is_last && line_ends::first_len(sight).is_none() {
                return None;
            }
            let (token, len) = token(sight, self.notation, self.width);
            let event = match token {
                Token::LineEnd => self.end_line(input),
                Token::Move(_) if self.notes_join() => Some(Event::Notice(Notice::LinesJoined)),
                Token::Junk(_) if self.game.moves == 0 && !self.game.is_bad => {
                    let line = self.whole_line(input, is_last)?;
                    self.read_text(input, line).or_else(|| self.read(input, &token, len))
                }
                Token::CommentStart if let Some(row) = self.row_of_board(sight) => {
                    self.read(input, &Token::Junk(ListProblem::Board), row.len())
                }
                _ => self.read(input, &token, len),
            };
            if event.is_some() {
                return event;
            }
        }
    }

    /// Reports no more of this game but its end, as after a problem of syntax.
    pub fn abandon_game(&mut self) {
        self.game.is_bad = true;
    }

    /// The gap that a [`Shortcut`](super::Shortcut) may repeat from here, each time with a move after it.
    #[doc(hidden)]
    #[inline]
    pub fn repeatable_gap(&self) -> Option<&Gap> {
        self.gaps.stride().filter(|_| !self.game.is_bad).map(|stride| &stride.gap)
    }

    /// Passes over `moves` such gaps and moves, which take `bytes`.
    #[doc(hidden)]
    #[inline]
    pub fn skip_moves(&mut self, input: &mut &[u8], bytes: usize, moves: u64) {
        let stride = self.gaps.stride().filter(|_| moves > 0);
        let Some((stride, (text, rest))) = stride.zip(input.split_at_checked(bytes)) else {
            return;
        };
        self.cursor = stride.after(text, moves, self.cursor);
        self.game.moves += moves;
        self.gaps.note_run(&self.game, self.cursor);
        *input = rest;
    }

    /// Whether each line from here that has a [`LineForm`](super::LineForm) is a game.
    #[doc(hidden)]
    #[inline]
    pub fn is_between_games(&self) -> bool {
        self.cursor.column == 1
            && self.layout != Layout::OneGame
            && !self.in_comment
            && !self.cut.is_open()
            && self.game == Punctuation::default()
    }

    /// Passes over such lines, which take `bytes` and hold `moves` moves in all.
    /// Returns the number of the first line.
    #[doc(hidden)]
    pub fn skip_games(&mut self, input: &mut &[u8], bytes: usize, games: u64, moves: u64) -> u64 {
        self.skip(input, bytes.min(input.len()));
        self.cursor.line += games;
        self.games += games;
        self.one_move_games += if moves == games { games } else { 0 };
        self.cursor.line - games
    }

    fn skip(&mut self, input: &mut &[u8], len: usize) {
        self.gaps.pass(&input[..len]);
        *input = &input[len..];
        self.cursor.offset += len as u64;
        self.searched = 0;
    }

    fn advance(&mut self, input: &mut &[u8], len: usize) {
        self.last = Position { len, ..self.cursor };
        self.cursor.column += chars(&input[..len]).count() as u64;
        self.skip(input, len);
    }

    /// A move is ASCII, and no part of a gap.
    fn advance_over_move(&mut self, input: &mut &[u8], len: usize) {
        self.last = Position { len, ..self.cursor };
        *input = &input[len..];
        self.cursor.column += len as u64;
        self.cursor.offset += len as u64;
        self.searched = 0;
    }

    /// Whether this is the first time that a comma carries a game to the next line.
    fn notes_join(&mut self) -> bool {
        self.last = self.cursor;
        let was_carried = std::mem::take(&mut self.game.carried);
        self.game.is_wrapped |= was_carried;
        was_carried && !std::mem::replace(&mut self.noted_join, true)
    }

    /// The rest of the line, if that is a row of a board and no game has begun.
    fn row_of_board<'a>(&self, input: &'a [u8]) -> Option<&'a [u8]> {
        let line = &input[..line_ends::first_len(input).unwrap_or(input.len())];
        let is_outside_games = self.game.moves == 0 && !self.game.is_bad;
        (is_outside_games && str::from_utf8(line).is_ok_and(shows_board)).then_some(line)
    }

    fn read(&mut self, input: &mut &[u8], token: &Token, len: usize) -> Option<Event> {
        self.in_comment = *token == Token::CommentStart;
        if *token == Token::Comma {
            self.last_comma = Position { len, ..self.cursor };
        }
        let accepted = self.game.read(token, self.layout);
        if let Token::Move(_) = token {
            self.advance_over_move(input, len);
            self.gaps.note_move(&self.game, self.last, self.cursor);
        } else {
            self.advance(input, len);
        }
        match (accepted, token) {
            (Err(problem), _) => self.report(problem),
            (Ok(()), Token::Move(mv)) if !self.game.is_bad => Some(Event::Move(*mv)),
            _ => None,
        }
    }

    /// Only the first problem of a game is an event.
    fn report(&mut self, problem: ListProblem) -> Option<Event> {
        (!std::mem::replace(&mut self.game.is_bad, true)).then_some(Event::Problem(problem))
    }

    /// The rest of the line, cut just past the limit, or `None` if more input is needed.
    fn whole_line<'a>(&mut self, input: &'a [u8], is_last: bool) -> Option<&'a [u8]> {
        let input = &input[..input.len().min(Self::LONGEST_LINE + 1)];
        while let Some(len) = input.get(self.searched..).and_then(line_ends::first_len) {
            let line = &input[..self.searched + len];
            // Editors wrap a fumen at the `?` that it has every 47 characters.
            let start = &line[..line.len().min(1024)];
            if !line.trim_ascii_end().ends_with(b"?") || !holds_fumen(start) {
                return Some(line);
            }
            self.searched = line.len() + 1;
        }
        self.searched = input.len();
        (is_last || input.len() > Self::LONGEST_LINE).then_some(input)
    }

    /// Takes `line` if it is a fumen or a title.
    fn read_text(&mut self, input: &mut &[u8], line: &[u8]) -> Option<Event> {
        let too_long = line.len() > Self::LONGEST_LINE;
        if holds_fumen(line) {
            self.advance(input, line.len());
            self.cursor.line += line_ends::count(line) as u64;
            self.in_comment = too_long;
            let is_second = self.game.is_fumen;
            self.game = Punctuation::default();
            self.game.is_fumen = true;
            return match (too_long, is_second) {
                (true, _) => self.report(ListProblem::LongFumen),
                (_, true) => self.report(ListProblem::MisplacedFumen),
                _ => Some(Event::Fumen(String::from_utf8_lossy(line).into_owned())),
            };
        }
        if let Some(row) = self.row_of_board(line) {
            return self.read(input, &Token::Junk(ListProblem::Board), row.len());
        }
        if self.games > 0 || self.game.is_fumen || too_long || !is_title(line) {
            return None;
        }
        self.advance(input, line.len());
        self.game = Punctuation::default();
        self.first_title.get_or_insert(self.last);
        Some(Event::Notice(Notice::TitleSkipped))
    }

    fn end_line(&mut self, input: &mut &[u8]) -> Option<Event> {
        let event = self.end_game(false);
        // After a problem the same line end is read again, to end the game.
        if !matches!(event, Some(Event::Problem(_))) {
            let len = line_ends::len_at_start(input);
            self.cut = Cut::after(&input[..len]);
            self.skip(input, len);
            self.cursor.line += 1;
            self.cursor.column = 1;
        }
        event
    }

    fn end_game(&mut self, end_of_input: bool) -> Option<Event> {
        self.last = self.cursor;
        match self.game.end_line(self.notation, self.layout, end_of_input) {
            LineEnd::Continues => None,
            LineEnd::Broken(problem) => {
                if problem == ListProblem::EndsInComma {
                    self.last = self.last_comma;
                }
                self.report(problem).or_else(|| self.end_game(end_of_input))
            }
            LineEnd::Blank => {
                self.game = Punctuation::default();
                None
            }
            LineEnd::Ends => {
                let game = std::mem::take(&mut self.game);
                self.gaps.end_game();
                self.games += 1;
                self.one_move_games += u64::from(game.moves == 1);
                Some(Event::GameEnd { expected: game.expected })
            }
        }
    }

    fn end_input(&mut self) -> Option<Event> {
        if let Some(event) = self.end_game(true) {
            return Some(event);
        }
        if let Some(title) = self.first_title.take().filter(|_| self.games == 0) {
            self.last = title;
            return self.report(ListProblem::OnlyText);
        }
        let all_single = self.games > 1 && std::mem::take(&mut self.one_move_games) == self.games;
        all_single.then_some(Event::Notice(Notice::OneMoveGames))
    }
}
