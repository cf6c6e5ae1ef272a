//! A place in a stream of move lists.

/// A piece of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// Its line, from 1.
    pub line: u64,
    /// Its column, in characters from 1.
    pub column: u64,
    /// The bytes before it.
    pub offset: u64,
    /// Its length in bytes.
    pub len: usize,
}
