//! The flags that give the queues of a pattern.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use tetris_api::Key;
use tetris_api::notation::lines::fumens;
use tetris_api::notation::{PatternList, parse_board};
use tetris_api::request::{PatternOptions, Pieces, Spelt};

use crate::call::Call;
use crate::source::Source;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct PatternText {
    /// The queues: T, *, [SZ], [^T], *p4 or *! in sequence, with conditions such as {T<I}. Quote it for the shell [default: standard input]
    pattern: Vec<String>,
    /// Read patterns from FILE, one a line (repeatable; - is standard input)
    #[arg(short, long = "file", value_name = "FILE", conflicts_with = "pattern")]
    files: Vec<PathBuf>,
}

impl PatternText {
    /// `--setup` takes every word after it, so a pattern among them is taken back.
    pub(crate) fn reclaim_from(&mut self, setups: &mut Vec<String>) {
        let is_setup = |word: &str| {
            let is_board = parse_board(word).is_ok() && word.parse::<PatternList>().is_err();
            is_board || !fumens(word).is_empty()
        };
        if self.pattern.is_empty() && self.files.is_empty() && !setups.is_empty() {
            self.pattern.extend(setups.extract_if(1.., |word| !is_setup(word)));
        }
    }

    pub(crate) fn text(&self, call: &mut Call) -> Result<Option<String>> {
        for pair in self.pattern.windows(2) {
            let [before, after] = [&pair[0], &pair[1]].map(|word| word.trim());
            let is_joined = before.ends_with([',', ';']) || after.starts_with([',', ';', '{']);
            ensure!(
                is_joined || before.len() == 1 || after.len() == 1,
                "{before} and {after} may be one pattern or two; put a comma between them for one, or a quoted ; for two"
            );
        }
        Ok(call.text(Key::Pattern, Source::all(&self.pattern, &self.files)))
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct PatternArgs {
    #[command(flatten)]
    pub(crate) patterns: PatternText,
    /// Cut each queue to the pieces that can matter, and count it once
    #[arg(long)]
    distinct: bool,
}

impl PatternArgs {
    pub(crate) fn options(&self, call: &mut Call) -> Result<PatternOptions> {
        let mut options = PatternOptions::default();
        options.pattern = self.patterns.text(call)?;
        options.distinct = self.distinct;
        Ok(options)
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct SaveArgs {
    /// Count only the ways that leave one of PIECES in hold, such as T or TO (implies --hold)
    #[arg(long, value_name = "PIECES")]
    pub(crate) save: Option<Spelt<Pieces>>,
}
