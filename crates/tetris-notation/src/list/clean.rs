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

/// Values for the moves of a [`CleanRun`], found from their text in one step.
#[derive(Clone, Debug)]
pub struct CleanTable<T>(Box<[(u32, T); SLOTS]>);

const SLOTS: usize = 512;
const LOWER_CASE: u32 = 0x20;

fn key_of(text: [u8; 4]) -> u32 {
    u32::from_le_bytes(text) & !LOWER_CASE
}

/// The multiplier gives each of the 280 moves a slot of its own.
fn slot_of(key: u32) -> usize {
    (key.wrapping_mul(0xbcbf_ff00) >> (u32::BITS - SLOTS.ilog2())) as usize
}

impl<T: Copy + Default> CleanTable<T> {
    /// A table of the moves for which `value_of` gives a value.
    pub fn new(value_of: impl Fn(Move) -> Option<T>) -> Self {
        // No key has this bit, so nothing matches a free slot.
        let mut slots = Box::new([(LOWER_CASE, T::default()); SLOTS]);
        for (piece, turns) in
            Piece::ALL.into_iter().flat_map(|it| Turns::ALL.map(|turns| (it, turns)))
        {
            for column in 0..10 {
                let key =
                    key_of([piece.letter() as u8, b'0' + turns.index() as u8, b'0' + column, b',']);
                if let Some(value) = value_of(Move::new(piece, turns, column.into())) {
                    slots[slot_of(key)] = (key, value);
                }
            }
        }
        Self(slots)
    }

    /// The values of the run at the start of `input`, up to the first move that has none.
    #[inline(always)]
    pub fn values(&self, input: &[u8]) -> impl Iterator<Item = T> {
        input.as_chunks().0.iter().map_while(|&text| {
            let (key, value) = self.0[slot_of(key_of(text))];
            (key == key_of(text)).then_some(value)
        })
    }
}

#[test]
fn the_table_reads_what_the_run_reads() {
    let table = CleanTable::new(|mv| Some(Some(mv)));
    for start in 0..1_u32 << 24 {
        let [piece, turns, column, _] = start.to_le_bytes();
        for text in [b',', b'\n'].map(|end| [piece, turns, column, end]) {
            assert_eq!(table.values(&text).next().flatten(), CleanRun::new(&text).next());
        }
    }
}
