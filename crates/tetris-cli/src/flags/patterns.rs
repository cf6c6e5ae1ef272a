//! The flags that give the queues of a pattern.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tetris_api::clearing::Queues;
use tetris_geometry::Piece;
use tetris_notation::PatternProblem;
use tetris_notation::lines::words;
use tetris_search::GaveUp;

use crate::input::Source;
use crate::report;
use crate::watch::Watch;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct PatternArgs {
    /// The queues: T, *, [SZ], [^T], *p4 or *! in sequence. Quote it for the shell [default: standard input]
    pattern: Vec<String>,
    /// Read patterns from FILE, one a line (repeatable; - is standard input)
    #[arg(short, long = "file", value_name = "FILE", conflicts_with = "pattern")]
    files: Vec<PathBuf>,
    /// Cut each queue to the pieces that can matter, and count it once
    #[arg(long)]
    distinct: bool,
}

impl PatternArgs {
    pub(crate) fn read(&self, held: Option<Piece>, watch: &Watch) -> Result<Queues> {
        if self.pattern.len() > 1 && !self.pattern.iter().any(|word| word.contains(';')) {
            let joined = self.pattern.join(",");
            report::note(format_args!(
                "the arguments are one pattern, {joined}; a ; would part them"
            ));
        }
        let mut queues = Queues::default();
        queues.held = held;
        queues.distinct = self.distinct;
        for source in Source::all(&self.pattern, &self.files) {
            let before = queues.patterns.len();
            source.parts()?.each(|part| {
                queues.patterns.read(part.text).map_err(|error| part.diagnose(&error))?;
                // The list's next growth must fit too.
                ensure!(2 * queues.patterns.bytes() <= watch.memory(), GaveUp::Memory);
                Ok(())
            })?;
            ensure!(queues.patterns.len() > before, "{source}: {}", PatternProblem::Unexpected);
        }
        Ok(queues)
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct SaveArgs {
    /// Count only the ways that leave one of PIECES in hold, such as T or TO (implies --hold)
    #[arg(long, value_name = "PIECES", value_parser = parse_pieces)]
    save: Option<Saved>,
}

#[derive(Clone)]
struct Saved(Vec<Piece>);

fn parse_pieces(text: &str) -> Result<Saved> {
    let pieces: Option<Vec<_>> = words(text).flat_map(str::chars).map(Piece::from_letter).collect();
    pieces
        .filter(|pieces| !pieces.is_empty())
        .map(Saved)
        .context("write piece letters, such as T or TO")
}

impl SaveArgs {
    pub(crate) fn pieces(&self) -> &[Piece] {
        self.save.as_ref().map_or(&[], |saved| &saved.0)
    }
}
