//! The flags that describe a packing puzzle.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tetris_api::{Notice, packing};
use tetris_packing::{Copies, InputError, PieceSet, Puzzle, Region};

use crate::input::Source;
use crate::report;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct PuzzleArgs {
    /// A rectangle or box, such as 5x8 or 4x4x2
    size: Option<Region>,
    /// A drawing of the region, with # for a cell and . for a gap: a file, or rows joined by /
    #[arg(long, short_alias = 'f', value_name = "FILE|ROWS", conflicts_with = "size")]
    region: Option<PathBuf>,
    /// Leave the cells with these labels uncovered, as in Dec,25
    #[arg(long, value_name = "LABELS", value_delimiter = ',', requires = "region")]
    open: Vec<String>,
    /// Sets and pieces, such as pentominoes or F5,O,T*2 (repeatable)
    ///
    /// The sets are tetrominoes, one-sided-tetrominoes, tetracubes, tetracubes-one-screw,
    /// pentominoes, hexominoes and soma. The pieces are I, O, T, L, J, S, Z, left-screw,
    /// right-screw, branch, F5 to Z5, and soma-1 to soma-7.
    #[arg(long, value_name = "LIST", group = "any-pieces")]
    pieces: Vec<PieceSet>,
    /// Add the pieces that are drawn in FILE, with blank lines between them (repeatable)
    #[arg(long, value_name = "FILE", group = "any-pieces")]
    pieces_file: Vec<PathBuf>,
    /// How many times the set is used [default: 1]
    #[arg(long, value_name = "N|unlimited", requires = "any-pieces")]
    copies: Option<Copies>,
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
    pub(crate) fn region(&self) -> Result<Option<Region>> {
        let Some(drawing) = &self.region else { return Ok(self.size.clone()) };
        let open = Vec::from_iter(self.open.iter().flat_map(|labels| labels.split_whitespace()));
        let region = read(&file_or_rows(drawing), |text| match open[..] {
            [] => Region::from_drawing(text),
            _ => Region::with_open(text, &open),
        });
        region.map(Some)
    }

    pub(crate) fn pieces(&self) -> Result<Option<PieceSet>> {
        let mut sets = self.pieces.clone();
        for path in &self.pieces_file {
            sets.push(read(&Source::file(path), |text| {
                packing::read_pieces(text, &report::context())
            })?);
        }
        let mut sets = sets.into_iter();
        let Some(first) = sets.next() else { return Ok(None) };
        let mut set = sets.try_fold(first, PieceSet::and)?;
        if self.flip || self.no_flip {
            set = set.flips(self.flip);
        }
        let copies = self.copies.unwrap_or(Copies::Exactly(1));
        Ok(Some(set.copies(copies).optional(self.optional).gaps(self.gaps)))
    }

    pub(crate) fn puzzle(&self) -> Result<Puzzle> {
        let region = self.region()?.context("give a size such as 5x8, or --region FILE")?;
        let pieces = self.pieces()?.context("give the pieces with --pieces or --pieces-file")?;
        let puzzle = Puzzle::new(region, &pieces)?;
        if !self.no_flip && puzzle.lacks_mirror_images() {
            report::notice(Notice::PiecesDoNotTurnOver);
        }
        match &self.placed {
            Some(card) => read(&file_or_rows(card), |text| puzzle.with_placed(text)),
            None => Ok(puzzle),
        }
    }
}

/// An argument that names no file is the drawing itself, unless it looks like the name of one.
fn file_or_rows(argument: &Path) -> Source {
    let text = argument.to_string_lossy();
    let has_rows = text.contains(['/', '\n']) || text.chars().all(|c| "#.: ".contains(c));
    let is_in_a_folder =
        argument.parent().is_some_and(Path::is_dir) && !text.starts_with(['.', '\n']);
    let has_file_ending = ["txt", "md"].contains(&crate::input::extension(argument).as_str());
    if has_rows && !argument.is_file() && !is_in_a_folder && !has_file_ending {
        Source::Argument(text.into_owned())
    } else {
        Source::file(argument)
    }
}

pub(crate) fn read<T>(
    source: &Source,
    parse: impl FnOnce(&str) -> Result<T, InputError>,
) -> Result<T> {
    parse(&source.read_text()?).with_context(|| source.to_string())
}
