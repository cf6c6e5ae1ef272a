use tetris_geometry::{Move, Piece, Turns};

static PIECES: [Option<Piece>; 256] = {
    let mut pieces = [None; 256];
    let mut byte = 0;
    while byte < pieces.len() {
        pieces[byte] = Piece::from_letter(byte as u8 as char);
        byte += 1;
    }
    pieces
};

/// A shortcut through moves written as exactly four bytes, like `T24,`.
///
/// It stops before anything else, which is left to the [`Scanner`](super::Scanner).
#[derive(Clone, Debug)]
pub struct CleanRun<'a> {
    rest: &'a [u8],
}

impl<'a> CleanRun<'a> {
    /// The bytes that each move takes.
    pub const STRIDE: usize = 4;

    /// The run at the start of `input`.
    pub fn new(input: &'a [u8]) -> Self {
        Self { rest: input }
    }

    /// The input that is left.
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// Takes a last move that is followed by LF or CRLF.
    #[inline]
    pub fn finish_line(&mut self) -> Option<Move> {
        if let Some(mv) = self.take(b'\n') {
            return Some(mv);
        }
        self.rest.get(Self::STRIDE).filter(|&&byte| byte == b'\n')?;
        let mv = self.take(b'\r')?;
        self.rest = &self.rest[1..];
        Some(mv)
    }

    #[inline(always)]
    fn take(&mut self, end: u8) -> Option<Move> {
        let (&[piece, turns, column, found], rest) = self.rest.split_first_chunk()?;
        let (piece, turns) = (PIECES[usize::from(piece)]?, Turns::from_digit(turns.into())?);
        let column = column.wrapping_sub(b'0');
        if column > 9 || found != end {
            return None;
        }
        self.rest = rest;
        Some(Move::new(piece, turns, column.into()))
    }
}

impl Iterator for CleanRun<'_> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        self.take(b',')
    }
}
