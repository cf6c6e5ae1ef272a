//! Making a failing game shorter, and its pieces simpler.

use tetris_engine::Board;
use tetris_geometry::{Move, Piece, Turns, Width};

/// Games up to this long also have every pair of moves taken out, since rows are often built in pairs.
const PAIRS_UP_TO: usize = 24;
/// In a longer game, single moves are not worth a run each.
const SINGLE_MOVES_UP_TO: usize = 128;
/// Up to so many moves are kept at the end of a game whose start becomes a tower.
const MOVES_AFTER_A_TOWER: usize = 5;
/// The simplest orientations first. An upright I builds a tower in the fewest moves, and a flat one a row.
const SIMPLE: [(Piece, Turns); 3] =
    [(Piece::I, Turns::One), (Piece::I, Turns::Zero), (Piece::O, Turns::Zero)];

/// Changes the game for as long as `fails` holds. That may return `None` to end the search.
pub(super) fn shrink(mut game: Vec<Move>, fails: &mut dyn FnMut(&[Move]) -> Option<bool>) {
    // A fault shows at some move, and all after it is noise.
    let mut cut = game.len() / 2;
    while cut > 0 {
        match fails(&game[..game.len() - cut]) {
            Some(true) => game.truncate(game.len() - cut),
            Some(false) => cut /= 2,
            None => return,
        }
        cut = cut.min(game.len().saturating_sub(1));
    }
    // After a success the changes before it are likely to fail again, so they wait for the next round.
    let mut done = 0;
    loop {
        let tried = changes(&game).enumerate().skip(done).map(|it| (fails(&it.1), it));
        let first_success = { tried }.find(|(has_failed, _)| *has_failed != Some(false));
        match first_success {
            Some((Some(true), (index, changed))) => {
                done = index;
                game = changed;
            }
            None if done > 0 => done = 0,
            _ => return,
        }
    }
}

/// The games that are a step shorter or simpler.
fn changes(game: &[Move]) -> impl Iterator<Item = Vec<Move>> {
    let is_short = game.len() <= SINGLE_MOVES_UP_TO;
    let simpler = with_two_as_one(game).chain(with_one_simpler(game));
    let local = without_some(game).chain(simpler.take_while(move |_| is_short));
    as_a_tower(game).chain(local).chain(starting_with_a_tower(game))
}

/// The rows that a game uses, before they clear.
fn peak(game: &[Move]) -> u32 {
    let mut board = Board::default().without_colours();
    let top = |&mv: &Move| board.play(mv).map_or(0, |it| it.row() + mv.shape().height());
    game.iter().map(top).fold(0, u32::max)
}

/// The fewest pieces that make a column so many rows high. Its foot is one wide.
fn tower(column: u16, rows: u32) -> Vec<Move> {
    let mut moves = vec![Move::new(Piece::I, Turns::One, column); rows as usize / 4];
    let top = match rows % 4 {
        0 => return moves,
        1 => Move::new(Piece::I, Turns::Zero, column.min(6)),
        2 => Move::new(Piece::O, Turns::Zero, column.min(8)),
        _ if column == 0 => Move::new(Piece::T, Turns::Three, column),
        _ => Move::new(Piece::T, Turns::One, column - 1),
    };
    moves.push(top);
    moves
}

/// A tower as high as the whole game, alone or with a row that clears at its foot.
fn as_a_tower(game: &[Move]) -> impl Iterator<Item = Vec<Move>> {
    let row = [(Turns::Zero, 0), (Turns::Zero, 4), (Turns::One, 8)];
    let [left, middle, last] = row.map(|(turns, column)| Move::new(Piece::I, turns, column));
    let tower = tower(9, peak(game));
    // The top of the tower may hang over the nearer pieces, so those go first.
    let around = [&[middle, last][..], &tower, &[left]].concat();
    let after = [&tower[..], &[left, middle, last]].concat();
    [tower, after, around].into_iter().filter(|it| it.len() < game.len())
}

/// The last few moves of the game, after a tower that is as high as the others build.
fn starting_with_a_tower(game: &[Move]) -> impl Iterator<Item = Vec<Move>> {
    (1..=MOVES_AFTER_A_TOWER.min(game.len())).flat_map(move |kept| {
        let (start, end) = game.split_at(game.len() - kept);
        let rows = peak(start);
        let towers = (0..Width::STANDARD.get()).map(move |column| tower(column, rows));
        // A small gain is left to the simpler changes, which are fewer to try.
        towers.filter(move |it| it.len() + 2 < start.len()).map(move |it| [&it[..], end].concat())
    })
}

/// The simple pieces that could stand for a move, with their left edges in its columns.
fn stand_ins(mv: Move, simple: &[(Piece, Turns)]) -> impl Iterator<Item = Move> {
    let columns = mv.column..mv.column + mv.shape().width();
    simple
        .iter()
        .flat_map(move |&(piece, turns)| columns.clone().map(move |it| Move::new(piece, turns, it)))
}

/// The game with a simple piece in place of one move and the next that lies on it or beside it.
fn with_two_as_one(game: &[Move]) -> impl Iterator<Item = Vec<Move>> {
    let right_edge = |mv: Move| mv.column + mv.shape().width();
    let pairs = (0..game.len()).flat_map(move |first| {
        let mv = game[first];
        let next_where =
            move |is_it: &dyn Fn(Move) -> bool| (first + 1..game.len()).find(|&it| is_it(game[it]));
        let on_it =
            next_where(&|other| other.column < right_edge(mv) && mv.column < right_edge(other));
        let beside_it =
            next_where(&|other| other.column == right_edge(mv) || mv.column == right_edge(other));
        on_it.into_iter().chain(beside_it).map(move |second| (first, second))
    });
    pairs.flat_map(move |(first, second)| {
        let leftmost = if game[second].column < game[first].column { second } else { first };
        stand_ins(game[leftmost], &SIMPLE[..2]).map(move |simple| {
            [&game[..first], &[simple], &game[first + 1..second], &game[second + 1..]].concat()
        })
    })
}

/// The game with a simpler piece in place of one move.
fn with_one_simpler(game: &[Move]) -> impl Iterator<Item = Vec<Move>> {
    game.iter().enumerate().flat_map(move |(at, &mv)| {
        let rank = SIMPLE.iter().position(|&it| it == (mv.piece, mv.turns)).unwrap_or(SIMPLE.len());
        stand_ins(mv, &SIMPLE[..rank])
            .map(move |simple| [&game[..at], &[simple], &game[at + 1..]].concat())
    })
}

/// The game without a run of moves, the longest runs first, and then without any two.
fn without_some(game: &[Move]) -> impl Iterator<Item = Vec<Move>> {
    let len = game.len();
    let lengths = std::iter::successors(Some(len / 2), |&run| {
        Some(if run > 5 { run / 2 } else { run.checked_sub(1)? })
    });
    let shortest = if len > SINGLE_MOVES_UP_TO { len / 16 } else { 1 };
    let runs = lengths.take_while(move |&run| run >= shortest).flat_map(move |run| {
        let step = if run > 5 { run } else { 1 };
        (0..=len - run)
            .step_by(step)
            .map(move |start| [&game[..start], &game[start + run..]].concat())
    });
    let seconds = (2..len).filter(move |_| len <= PAIRS_UP_TO);
    let pairs = seconds.flat_map(move |second| {
        (0..second - 1).map(move |first| {
            [&game[..first], &game[first + 1..second], &game[second + 1..]].concat()
        })
    });
    runs.chain(pairs)
}
