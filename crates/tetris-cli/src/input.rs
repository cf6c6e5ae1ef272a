//! Where text comes from: an argument, a file or standard input.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tetris_notation::ParseError;

use crate::report::{self, Diagnostic};

/// The most bytes in a file that is read whole. Move lists are streamed instead.
const MAX_TEXT_BYTES: usize = 32 << 20;

pub(crate) enum Source {
    Argument(String),
    File(PathBuf),
    Stdin,
}

impl Source {
    pub(crate) fn file(path: &Path) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::File(path.to_owned()) }
    }

    /// The words of an argument as one source, or else the files, or else standard input.
    pub(crate) fn all(words: &[String], files: &[PathBuf]) -> Vec<Self> {
        match (words, files) {
            ([], []) => vec![Self::Stdin],
            ([], _) => files.iter().map(|path| Self::file(path)).collect(),
            ([word], _) if word == "-" => vec![Self::Stdin],
            _ => vec![Self::Argument(words.join(" "))],
        }
    }

    pub(crate) fn open(&self) -> Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::Argument(text) => Box::new(text.as_bytes()),
            Self::File(path) => Box::new(File::open(path).with_context(|| self.cannot_read())?),
            Self::Stdin => {
                if io::stdin().is_terminal() {
                    report::note(
                        "reading from the keyboard; Ctrl-D ends, and --help shows the usage",
                    );
                }
                Box::new(io::stdin().lock())
            }
        })
    }

    pub(crate) fn read_text(&self) -> Result<String> {
        tetris_replay::read_text(self.open()?, MAX_TEXT_BYTES).with_context(|| self.cannot_read())
    }

    /// Reads the whole source with `parser`, for a command whose `-f` would read a file instead.
    pub(crate) fn parse<T, P: fmt::Display>(
        &self,
        parser: impl FnOnce(&str) -> Result<T, ParseError<P>>,
    ) -> Result<T> {
        let text = self.read_text()?;
        Ok(parser(&text).map_err(|error| self.diagnose(&text, &error, "-f"))?)
    }

    pub(crate) fn diagnose<P: fmt::Display>(
        &self,
        text: &str,
        error: &ParseError<P>,
        file_flag: &str,
    ) -> Diagnostic {
        Diagnostic::new(&error.problem)
            .at(&self.to_string(), error.excerpt(text))
            .help(self.file_hint(file_flag))
    }

    pub(crate) fn cannot_read(&self) -> String {
        format!("cannot read {self}")
    }

    pub(crate) fn is_spreadsheet(&self) -> bool {
        matches!(self, Self::File(path) if matches!(extension(path).as_str(), "csv" | "tsv"))
    }

    /// Advice for an argument that made no sense but names a file, which `flag` would read.
    pub(crate) fn file_hint(&self, flag: &str) -> Option<String> {
        let Self::Argument(text) = self else { return None };
        let path =
            [text, text.split(' ').next()?].into_iter().find(|it| Path::new(it).is_file())?;
        Some(format!("{path} is a file: read it with {flag} {path}"))
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Argument(_) => f.write_str("<argument>"),
            Self::File(path) => path.display().fmt(f),
            Self::Stdin => f.write_str("<stdin>"),
        }
    }
}

/// The end of a file's name, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn parse_positive(text: &str) -> Result<NonZeroUsize> {
    text.parse().ok().context("write a whole number, 1 or more")
}
