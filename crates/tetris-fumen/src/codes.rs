//! The size of a field, and the numbers that fumen gives to what fills its cells.

use tetris_geometry::{Block, Piece};

pub(crate) const COLUMNS: usize = 10;
/// The rows of a v115 field, without the garbage row under its floor.
pub(crate) const ROWS: usize = 23;

/// The pieces with codes 1 to 7. Code 0 is empty and 8 is grey.
const PIECES: [Piece; 7] = [Piece::I, Piece::L, Piece::O, Piece::Z, Piece::T, Piece::J, Piece::S];
pub(crate) const GREY: usize = 8;

pub(crate) fn piece_of(code: usize) -> Option<Piece> {
    PIECES.get(code.checked_sub(1)?).copied()
}

pub(crate) fn block_of(code: u8) -> Option<Block> {
    (code != 0).then(|| piece_of(code.into()).map_or(Block::Grey, Block::Piece))
}

pub(crate) fn code_of(block: Option<Block>) -> usize {
    let known = PIECES.iter().position(|&piece| Some(Block::Piece(piece)) == block);
    block.map_or(0, |_| known.map_or(GREY, |index| index + 1))
}
