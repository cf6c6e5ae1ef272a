//! The iterator that joins the scanner to the engine.

use std::collections::VecDeque;
use std::io::Read;

use tetris_engine::{Board, HardDrop, Landing, Score, Steering};
use tetris_geometry::Move;
use tetris_notation::line_ends::first_usual_line;
use tetris_notation::list::{self, Notice, Scanner, Shortcut};

use crate::batch::Batcher;
use crate::buffer::{BATCH_SIZE, Buffer, STREAM_SIZE, Source};
use crate::player::Player;
use crate::stretch::Stretch;
use crate::text::decoded;
use crate::{BadGame, Cause, Event, Game, Imported, ImportedGame, Options, ReplayError};

/// What a part of the input gives the caller, if anything.
type Reported = Option<Result<Event, ReplayError>>;

/// What has been read but not yet played or reported.
enum Pending {
    Move(Move),
    Event(Event),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    BetweenGames,
    /// In a game that started on this line.
    Playing(u64),
    /// In a game that has been reported as bad, or as diagrams.
    Skipping,
    Finished,
}

/// An iterator over what happens in the games of one input.
///
/// It reads UTF-8, or UTF-16 with a byte-order mark, and does its own buffering.
pub struct Replay<R> {
    buffer: Buffer<R>,
    scanner: Scanner,
    options: Options,
    player: Player,
    /// The player was made for a fumen's own starting board.
    on_fumen: bool,
    phase: Phase,
    wants_input: bool,
    pending: VecDeque<Pending>,
    stretch: Option<Stretch>,
    /// These two are made on first need, which keeps one short list quick.
    shortcut: Option<Box<Shortcut<HardDrop>>>,
    batcher: Option<Batcher>,
    /// Results of a batch that are not yet reported, and the line of the first.
    scores: VecDeque<Score>,
    scores_line: u64,
}

impl<R: Read> Replay<R> {
    /// Nothing is read until the first call of `next`.
    pub fn new(reader: R, options: Options) -> Self {
        Self::of(Source::Text(decoded(reader)), options)
    }

    pub(crate) fn of(source: Source<R>, options: Options) -> Self {
        Self {
            buffer: Buffer::new(source),
            scanner: Scanner::new(options.notation, options.layout, options.start.width()),
            player: Player::new(
                options.start.clone(),
                options.list_steering(),
                options.follow_moves,
            ),
            on_fumen: false,
            phase: Phase::BetweenGames,
            wants_input: false,
            pending: VecDeque::new(),
            stretch: None,
            shortcut: None,
            batcher: None,
            scores: VecDeque::new(),
            scores_line: 0,
            options,
        }
    }

    /// When following moves, the board after the last event. Otherwise the starting board.
    pub fn board(&self) -> &Board {
        match &self.player {
            Player::Following { board, .. } => board,
            Player::Counting(_) => &self.options.start,
        }
    }

    /// When following moves, how those of the current game are steered. Otherwise how a list's are.
    pub fn steering(&self) -> Steering {
        match &self.player {
            Player::Following { steering, .. } => steering.clone(),
            Player::Counting(_) => self.options.list_steering(),
        }
    }

    #[inline(never)]
    fn step(&mut self) -> Reported {
        match self.pending.pop_front() {
            Some(Pending::Event(event)) => return Some(Ok(event)),
            Some(Pending::Move(mv)) => {
                return match self.player.play(mv) {
                    Ok(landing) => landing.map(Event::Move).map(Ok),
                    Err(error) => self.fail(Cause::Move(error)),
                };
            }
            None => {}
        }
        if std::mem::take(&mut self.wants_input) {
            let threaded = self.batcher.as_ref().is_some_and(Batcher::uses_threads);
            if let Err(error) = self.buffer.refill(if threaded { BATCH_SIZE } else { STREAM_SIZE })
            {
                self.phase = Phase::Finished;
                return Some(Err(error.into()));
            }
            for (notice, line) in self.buffer.take_notices() {
                self.pending.push_back(Pending::Event(Event::Notice(notice, Some(line))));
            }
            return None;
        }
        if self.play_batch() {
            return None;
        }
        if let Some(stretch) = self.stretch.take() {
            self.buffer.consume(|input| stretch.finish(&mut self.scanner, input));
        } else if self.start_stretch() {
            return None;
        }
        let is_last = self.buffer.is_last();
        match self.buffer.consume(|input| self.scanner.next(input, is_last)) {
            Some(event) => self.handle(event),
            None if is_last => {
                self.phase = Phase::Finished;
                None
            }
            None => {
                self.wants_input = true;
                Some(Ok(Event::Waiting))
            }
        }
    }

    /// Returns whether it played any games.
    fn play_batch(&mut self) -> bool {
        if self.options.follow_moves || !self.scanner.is_between_games() {
            return false;
        }
        self.buffer.consume_and_read_ahead(|input, read_ahead| {
            if first_usual_line(input).is_none() {
                return false;
            }
            let batcher = self.batcher.get_or_insert_with(|| Batcher::new(&self.options));
            let meanwhile = || {
                if self.options.reads_ahead {
                    read_ahead();
                }
            };
            let bytes = batcher.play(input, &mut self.scores, meanwhile);
            let games = self.scores.len() as u64;
            let moves = self.scores.iter().map(|score| score.moves).sum();
            self.scores_line = self.scanner.skip_games(input, bytes, games, moves);
            games > 0
        })
    }

    /// Returns whether there is one.
    fn start_stretch(&mut self) -> bool {
        self.stretch = Stretch::start(&self.scanner, self.buffer.unread());
        if self.stretch.is_some() && self.shortcut.is_none() {
            self.shortcut = Some(Shortcut::new(
                self.options.notation,
                self.options.start.width(),
                HardDrop::new,
            ));
        }
        self.stretch.is_some()
    }

    #[inline(always)]
    fn play_stretch(&mut self) -> Option<Landing> {
        self.stretch.as_mut()?.play(self.buffer.unread(), self.shortcut.as_mut()?, &mut self.player)
    }

    fn handle(&mut self, event: list::Event) -> Reported {
        match event {
            list::Event::Move(mv) => {
                self.pending.push_back(Pending::Move(mv));
                self.start_game(None)
            }
            list::Event::Fumen(text) => self.start_fumen(text),
            list::Event::Problem(problem) => self.fail(Cause::Syntax(problem)),
            list::Event::GameEnd { expected, .. } => {
                let start = self.start_game(None);
                if let Phase::Playing(line) = self.phase {
                    let game = Game { expected, ..Game::new(line, self.player.score()) };
                    self.pending.push_back(Pending::Event(Event::Game(game)));
                }
                self.phase = Phase::BetweenGames;
                start
            }
            list::Event::Notice(notice) => {
                let line = (notice != Notice::OneMoveGames).then(|| self.scanner.position().line);
                Some(Ok(Event::Notice(notice, line)))
            }
            _ => None,
        }
    }

    fn start_fumen(&mut self, fumen: String) -> Reported {
        let player = match self.options.import(&fumen) {
            Ok(Imported::Game(game, steering)) => self.queue_game(game, steering),
            Ok(Imported::Diagrams(reason)) => {
                self.phase = Phase::Skipping;
                return Some(Ok(Event::Diagrams { fumen, reason }));
            }
            Err(error) => Err(Cause::Fumen(error)),
        };
        match player {
            Ok(player) => self.start_game(Some(player)),
            Err(cause) => self.fail(cause),
        }
    }

    /// Queues a fumen's game, and returns a player on its starting board.
    fn queue_game(&mut self, game: ImportedGame, steering: Steering) -> Result<Player, Cause> {
        let (grid, moves, comments) = game;
        let board = Board::from_grid(&grid).map_err(|error| Cause::Fumen(error.into()))?;
        if !self.options.fumens_ignore_start {
            self.options.check_start_of_fumen(&board).map_err(|why| Cause::Fumen(why.into()))?;
        }
        if let full @ 1.. = grid.full_rows().count() {
            self.pending.push_back(Pending::Event(Event::FullRowsRemoved(full)));
        }
        let mut comments = comments.into_iter().filter(|_| self.options.follow_moves).peekable();
        for index in 0..=moves.len() {
            while let Some((_, text)) = comments.next_if(|(before, _)| *before <= index) {
                self.pending.push_back(Pending::Event(Event::Comment(text)));
            }
            self.pending.extend(moves.get(index).copied().map(Pending::Move));
        }
        Ok(Player::new(board, steering, self.options.follow_moves))
    }

    fn start_game(&mut self, fumen_player: Option<Player>) -> Reported {
        if self.phase != Phase::BetweenGames {
            return None;
        }
        self.phase = Phase::Playing(self.scanner.position().line);
        let Options { start, follow_moves, .. } = &self.options;
        let was_on_fumen = std::mem::replace(&mut self.on_fumen, fumen_player.is_some());
        match fumen_player {
            Some(player) => self.player = player,
            None if was_on_fumen => {
                self.player =
                    Player::new(start.clone(), self.options.list_steering(), *follow_moves);
            }
            None => self.player.restart(start),
        }
        follow_moves.then_some(Ok(Event::Start))
    }

    fn fail(&mut self, cause: Cause) -> Reported {
        self.start_game(None);
        self.phase = Phase::Skipping;
        self.pending.clear();
        self.scanner.abandon_game();
        let excerpt = self.buffer.excerpt(self.scanner.position());
        let move_number = self.player.score().moves + 1;
        Some(Err(ReplayError::Game(Box::new(BadGame { move_number, excerpt, cause }))))
    }
}

impl<R: Read> Iterator for Replay<R> {
    type Item = Result<Event, ReplayError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        while self.phase != Phase::Finished {
            if let Some(score) = self.scores.pop_front() {
                self.scores_line += 1;
                return Some(Ok(Event::Game(Game::new(self.scores_line - 1, score))));
            }
            if let Some(landing) = self.play_stretch() {
                return Some(Ok(Event::Move(landing)));
            }
            if let Some(item) = self.step() {
                return Some(item);
            }
        }
        None
    }
}
