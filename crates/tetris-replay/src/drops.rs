//! Hard drops that the shortcut reads, played on a tally.

use tetris_engine::{MoveError, Tally};
use tetris_geometry::{Move, Piece, Turns, Width};
use tetris_notation::list::{Gap, Known, Notation, Run, Shortcut};

/// A move without a row, in a third of the space.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub(crate) struct HardDrop {
    piece: Piece,
    turns: Turns,
    column: u16,
}

impl HardDrop {
    fn new(Move { piece, turns, column, row }: Move) -> Option<Self> {
        row.is_none().then_some(Self { piece, turns, column })
    }

    pub(crate) fn shortcut(notation: Notation, width: Width) -> Box<Shortcut<Self>> {
        Shortcut::new(notation, width, Self::new)
    }
}

impl Default for HardDrop {
    fn default() -> Self {
        Self { piece: Piece::I, turns: Turns::Zero, column: 0 }
    }
}

impl From<HardDrop> for Move {
    #[inline(always)]
    fn from(HardDrop { piece, turns, column }: HardDrop) -> Self {
        Self::new(piece, turns, column)
    }
}

/// Every move of a run. `Iterator::map` would do, but the compiler would not inline it into the
/// tally's loops.
struct Moves<'a, 't>(Run<'a, 't, HardDrop>);

impl Iterator for Moves<'_, '_> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        Some(self.0.next()?.into())
    }
}

/// The moves of a run up to the first that is new to the shortcut.
struct KnownMoves<'k, 'a, 't>(&'k mut Known<'a, 't, HardDrop>);

impl Iterator for KnownMoves<'_, '_, '_> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let drop = self.0.next()?;
        Some(Move::new(drop.piece, drop.turns, drop.column))
    }
}

/// Plays the moves at the start of `text` that have `gap` after them, and returns the rest.
/// It stops before a refused move, so that the scanner meets that and knows its place.
pub(crate) fn play_run<'a>(
    tally: &mut Tally,
    shortcut: &mut Shortcut<HardDrop>,
    text: &'a [u8],
    gap: &Gap,
) -> &'a [u8] {
    let moves_before = tally.score().moves;
    if let Ok(rest) = play_to_end(tally, shortcut.run(text, gap)) {
        return rest;
    }
    let mut run = shortcut.run(text, gap);
    for _ in moves_before..tally.score().moves {
        run.next();
    }
    run.rest()
}

fn play_to_end<'t>(
    tally: &mut Tally,
    mut run: Run<'_, 't, HardDrop>,
) -> Result<&'t [u8], MoveError> {
    if !run.has_usual_moves() {
        let mut moves = Moves(run);
        tally.play_all(&mut moves)?;
        return Ok(moves.0.rest());
    }
    loop {
        run.known(|known| tally.play_all(&mut KnownMoves(known)))?;
        let Some(new) = run.next() else { return Ok(run.rest()) };
        tally.play_all(&mut [new.into()].into_iter())?;
    }
}
