//! The flags that give the queues of a pattern.

use std::path::PathBuf;

use tetris_api::Key;
use tetris_api::request::{PatternOptions, Pieces, Spelt};

use crate::call::Call;
use crate::report;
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
    pub(crate) fn text(&self, call: &mut Call) -> Option<String> {
        if self.pattern.len() > 1 && !self.pattern.iter().any(|word| word.contains(';')) {
            let joined = self.pattern.join(",");
            report::note(format_args!(
                "the arguments are one pattern, {joined}; a ; would part them"
            ));
        }
        call.text(Key::Pattern, Source::all(&self.pattern, &self.files))
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct PatternArgs {
    #[command(flatten)]
    patterns: PatternText,
    /// Cut each queue to the pieces that can matter, and count it once
    #[arg(long)]
    distinct: bool,
}

impl PatternArgs {
    pub(crate) fn options(&self, call: &mut Call) -> PatternOptions {
        let mut options = PatternOptions::default();
        options.pattern = self.patterns.text(call);
        options.distinct = self.distinct;
        options
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct SaveArgs {
    /// Count only the ways that leave one of PIECES in hold, such as T or TO (implies --hold)
    #[arg(long, value_name = "PIECES")]
    pub(crate) save: Option<Spelt<Pieces>>,
}
