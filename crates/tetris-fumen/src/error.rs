//! Why a fumen cannot be read or written.

use tetris_engine::MoveError;
use tetris_geometry::Width;
use thiserror::Error;

use crate::MAX_PAGES;

/// Why a fumen could not be read or written.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum FumenError {
    /// There is no mark of a version that can be read.
    #[error("a fumen starts with v115@ or v110@")]
    Version,
    /// A character that fumen does not use.
    #[error("{0:?} cannot be part of a fumen")]
    Character(char),
    /// There are more than [`MAX_PAGES`].
    #[error("the limit for a fumen is {MAX_PAGES} pages")]
    TooManyPages,
    /// The field to write has this width.
    #[error("a fumen is 10 columns wide, and this field is {0}")]
    Width(Width),
    /// A page, counted from 1, has a problem.
    #[error("page {0} of the fumen: {1}")]
    Page(usize, PageProblem),
    /// What follows `#` starts as a choice of pages does, but is none.
    #[error("pages are chosen as in #2 or #2:5, counting from 1")]
    Suffix,
    /// The fumen ends before a page that was chosen.
    #[error("there is no page {asked}: the fumen ends at page {last}")]
    NoSuchPage {
        /// The page that was chosen.
        asked: usize,
        /// The number of pages.
        last: usize,
    },
}

/// What is wrong with one page.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum PageProblem {
    /// The text ends within the page.
    #[error("it is cut short; copy the whole string")]
    Truncated,
    /// The page holds a value that has no meaning.
    #[error("it is damaged; copy the string again")]
    Damaged,
    /// The piece crosses a wall, the floor or the top.
    #[error("the piece lies over the edge of the field")]
    OverTheEdge,
    /// The field or piece to write is too high.
    #[error("it needs more than the 23 rows that a fumen holds")]
    TooTall,
    /// The engine refuses the page's piece.
    #[error("{0}")]
    Refused(MoveError),
    /// The field is not what the page before left.
    #[error("the field was edited, which no move does")]
    Edited,
    /// The page raises or mirrors the field.
    #[error("the field rises or is mirrored, which no move does")]
    Transformed,
    /// The comment to write is too long.
    #[error("the limit for a comment is 4095 characters, of which a sign takes three or more")]
    LongComment,
}
