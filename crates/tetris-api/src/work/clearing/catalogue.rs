//! What lists of solutions and of setups have in common.

use std::io::{self, Write};
use std::ops::Range;

use serde::Serialize;
use tetris_search::GaveUp;

use crate::Report;
use crate::work::diagrams::Gallery;

/// Drawing one diagram takes as long as writing so many bytes.
const BYTES_A_DIAGRAM: usize = 256;

/// A list of diagrams. It displays as a summary.
pub(crate) trait Catalogue: Report + Send + Sync {
    /// The number that are listed.
    fn len(&self) -> usize;

    fn draw(&self, index: usize, gallery: &mut Gallery);

    /// What a front end shows beside the figures.
    fn captions(&self) -> impl Serialize;

    /// Writes a row for each distinct queue.
    fn write_table(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Words to print with only the first diagram, in place of the whole list.
    fn first_alone(&self) -> Option<String> {
        None
    }

    /// Some of the diagrams, where `spend` hears of the work for each and may stop it.
    fn gallery_of(
        &self,
        rules: &str,
        indices: Range<usize>,
        spend: &mut dyn FnMut(usize) -> Result<(), GaveUp>,
    ) -> Result<Gallery, GaveUp> {
        let mut gallery = Gallery::new(format!("{self}. Rules: {rules}"));
        for index in indices {
            spend(BYTES_A_DIAGRAM)?;
            self.draw(index, &mut gallery);
        }
        Ok(gallery)
    }
}
