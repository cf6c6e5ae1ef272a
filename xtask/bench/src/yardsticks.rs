//! The engines that ours is measured against. They read only four-byte moves.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};

use anyhow::{Result, bail};
use falling_tetromino_engine as peer;
use tetris_geometry::{Move, Piece, Turns};
use tetris_oracle::exact_covers;
use tetris_packing::{Kind, Region, Space, forms};

use crate::plain_field::PlainField;

pub(crate) fn run(name: &str, input: &str) -> Result<()> {
    match name {
        "plain" => replay::<PlainField>(input),
        "falling-tetromino-engine" => replay::<PeerField>(input),
        "dlx" => pentominoes_by_dlx(input),
        "nothing" => Ok(()),
        _ => bail!("there is no yardstick {name}"),
    }
}

fn each_chunk(path: &str, mut read: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
    let file = File::open(path)?;
    let mut chunk = Vec::with_capacity(1 << 16);
    while (&file).take(1 << 16).read_to_end(&mut chunk)? > 0 {
        read(&chunk)?;
        chunk.clear();
    }
    Ok(())
}

trait Field: Default {
    /// Returns the lines so far.
    fn drop_piece(&mut self, mv: Move) -> u64;
}

fn move_reader() -> impl Fn(&[u8; 4]) -> Move {
    let pieces: [Piece; 256] =
        std::array::from_fn(|byte| Piece::from_letter(byte as u8 as char).unwrap_or(Piece::I));
    move |&[piece, turns, column, _]| {
        Move::new(
            pieces[usize::from(piece)],
            Turns::ALL[usize::from(turns & 3)],
            (column & 15).into(),
        )
    }
}

fn replay<F: Field>(path: &str) -> Result<()> {
    let read = move_reader();
    let mut field = F::default();
    let mut out = BufWriter::new(io::stdout().lock());
    each_chunk(path, |chunk| {
        for text @ &[_, _, _, end] in chunk.as_chunks().0 {
            let lines = field.drop_piece(read(text));
            if end == b'\n' {
                writeln!(out, "{lines}")?;
                field = F::default();
            }
        }
        Ok(())
    })?;
    Ok(out.flush()?)
}

impl Field for PlainField {
    #[inline]
    fn drop_piece(&mut self, mv: Move) -> u64 {
        self.play(mv);
        self.lines
    }
}

/// The peer's own board and drop, without its clock and input handling.
#[derive(Default)]
struct PeerField {
    board: peer::Board,
    lines: u64,
}

impl Field for PeerField {
    fn drop_piece(&mut self, mv: Move) -> u64 {
        use peer::Tetromino::{I, J, L, O, S, T, Z};
        let tetromino = [I, O, T, L, J, Z, S][mv.piece.index()];
        let orientation = peer::Orientation::S.turn_right(mv.turns.index() as i8);
        let position = (mv.column as isize, self.board.len() as isize);
        for (x, y) in (peer::Piece { tetromino, orientation, position })
            .teleported(&self.board, (0, -1))
            .coords()
        {
            self.board.resize(self.board.len().max(y as usize + 1), Default::default());
            self.board[y as usize].0[x as usize] = Some(tetromino);
        }
        let before = self.board.len();
        self.board.retain(|(line, _)| line.contains(&None));
        self.lines += (before - self.board.len()) as u64;
        self.lines
    }
}

fn pentominoes_by_dlx(size: &str) -> Result<()> {
    let pieces = Vec::from_iter(
        forms(5, Space::Plane, Kind::Free, &Default::default())?
            .iter()
            .map(|form| form.shape.cells().to_vec()),
    );
    println!("{}", exact_covers(size.parse::<Region>()?.shape().cells(), &pieces, true));
    Ok(())
}
