//! The flags that describe a packing puzzle.

use std::path::{Path, PathBuf};

use tetris_api::Key;
use tetris_api::request::{Copies, Pack, PieceSet, Region, Spelt};

use crate::call::Call;
use crate::source::{Source, extension};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct PuzzleArgs {
    /// A rectangle or box, such as 5x8 or 4x4x2
    size: Option<Spelt<Region>>,
    /// A drawing of the region, with # for a cell and . for a gap: a file, or rows joined by /
    #[arg(long, value_name = "FILE|ROWS", conflicts_with = "size")]
    region: Option<PathBuf>,
    /// Leave the cells with these labels uncovered, as in Dec,25
    ///
    /// With a range such as Jan-Dec,1-31, labels joined by /, or * for any, each choice is counted.
    #[arg(long, value_name = "LABELS", value_delimiter = ',', requires = "region")]
    open: Vec<String>,
    /// Sets and pieces, such as pentominoes, F5,2x3,T*2 or IITTZSL (repeatable)
    ///
    /// The sets are trominoes, tetrominoes, one-sided-tetrominoes, tetracubes, tetracubes-one-screw,
    /// pentominoes, hexominoes and soma. The pieces are I, O, T, L, J, S, Z, left-screw,
    /// right-screw, branch, F5 to Z5, I1, I2, I3, V3, rectangles such as 2x3, and soma-1 to soma-7.
    #[arg(long, value_name = "LIST", group = "any-pieces")]
    pieces: Vec<Spelt<PieceSet>>,
    /// Add the pieces that are drawn in FILE, side by side or with blank lines between them (repeatable)
    #[arg(long, value_name = "FILE", group = "any-pieces")]
    pieces_file: Vec<PathBuf>,
    /// How many times the set is used [default: 1]
    #[arg(long, value_name = "N|unlimited", requires = "any-pieces")]
    copies: Option<Spelt<Copies>>,
    /// Use any of the pieces, each at most as often as given
    #[arg(long, requires = "any-pieces")]
    optional: bool,
    /// Let cells stay uncovered
    #[arg(long, requires = "any-pieces")]
    gaps: bool,
    /// Start with the pieces that the diagram in FILE has down
    #[arg(long, value_name = "FILE|ROWS")]
    placed: Option<PathBuf>,
    /// Let every piece turn over in a flat region [default: those of named sets and pentominoes do]
    #[arg(long, requires = "any-pieces")]
    flip: bool,
    /// Let no piece turn over
    #[arg(long, requires = "any-pieces", conflicts_with = "flip")]
    no_flip: bool,
}

impl PuzzleArgs {
    /// A request for one packing of the puzzle.
    pub(crate) fn request(self, call: &mut Call) -> Pack {
        let mut request = Pack::default();
        request.size = self.size;
        request.region = call.text(Key::Region, self.region.as_deref().map(file_or_rows));
        request.open = self.open;
        request.pieces = self.pieces;
        request.drawings =
            call.texts(Key::Drawings, self.pieces_file.iter().map(|path| Source::file(path)));
        request.copies = self.copies;
        request.optional = self.optional;
        request.gaps = self.gaps;
        request.placed = call.text(Key::Placed, self.placed.as_deref().map(file_or_rows));
        request.flip = self.flip;
        request.no_flip = self.no_flip;
        request
    }
}

/// An argument that names no file is the drawing itself, unless it looks like the name of one.
fn file_or_rows(argument: &Path) -> Source {
    let text = argument.to_string_lossy();
    let is_one_row = text.chars().all(|c| c.is_ascii_alphanumeric() || "#.: ".contains(c));
    let has_rows = text.contains(['/', '\n']) || is_one_row && !is_like_a_name(&text);
    let is_in_a_folder =
        argument.parent().is_some_and(Path::is_dir) && !text.starts_with(['.', '\n']);
    let has_file_ending = ["txt", "md"].contains(&extension(argument).as_str());
    if has_rows && !argument.is_file() && !is_in_a_folder && !has_file_ending {
        Source::Argument(text.into_owned())
    } else {
        Source::file(argument)
    }
}

/// Whether this is a word such as `card` or `card.dat`. In a row of pieces, most letters come in runs.
fn is_like_a_name(text: &str) -> bool {
    let letters = Vec::from_iter(text.bytes().filter(u8::is_ascii_alphanumeric));
    let runs = letters.chunk_by(|a, b| a == b).count();
    2 * runs > letters.len() && !text.ends_with('.') && !text.contains('#')
}
