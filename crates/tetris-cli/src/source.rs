//! Where text comes from: an argument, a file or standard input.

use std::fmt;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tetris_notation::ParseError;
use tetris_notation::lines::every_line;
use tetris_replay::{TextError, WholeLines, read_text};
use tetris_search::GaveUp;

use crate::limits;
use crate::report::{self, Diagnostic};

/// The most bytes in a file that is read whole, or in a line of one that is streamed.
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
            Self::File(path) => {
                limits::timed(File::open(path).with_context(|| self.cannot_read())?)
            }
            Self::Stdin => {
                if io::stdin().is_terminal() {
                    report::note(
                        "reading from the keyboard; Ctrl-D ends, and --help shows the usage",
                    );
                }
                limits::timed(io::stdin())
            }
        })
    }

    pub(crate) fn read_text(&self) -> Result<String> {
        read_text(self.open()?, longest_text()).map_err(|error| self.explain(error))
    }

    /// Reads the source some whole lines at a time.
    pub(crate) fn parts(&self) -> Result<Parts<'_>> {
        let lines = WholeLines::new(self.open()?, longest_text());
        Ok(Parts { source: self, lines, peeked: None })
    }

    fn explain(&self, error: TextError) -> anyhow::Error {
        match error {
            TextError::Io(error) if error.kind() == ErrorKind::TimedOut => GaveUp::Time.into(),
            // A limit below the usual one comes from `--memory`.
            TextError::TooLong(..MAX_TEXT_BYTES) | TextError::LongLine(..MAX_TEXT_BYTES) => {
                GaveUp::Memory.into()
            }
            error => anyhow::Error::from(error).context(self.cannot_read()),
        }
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

/// The lines of a source that are still to come.
pub(crate) struct Parts<'a> {
    pub(crate) source: &'a Source,
    lines: WholeLines<Box<dyn Read + 'a>>,
    peeked: Option<String>,
}

impl Parts<'_> {
    fn next(&mut self) -> Result<Option<String>> {
        match self.peeked.take() {
            Some(text) => Ok(Some(text)),
            None => self.lines.next_part().map_err(|error| self.source.explain(error)),
        }
    }

    /// The lines that come next, which stay to be read.
    pub(crate) fn peek(&mut self) -> Result<&str> {
        self.peeked = self.next()?;
        Ok(self.peeked.as_deref().unwrap_or_default())
    }

    /// Reads to the end.
    pub(crate) fn take_all(&mut self) -> Result<String> {
        let mut all = String::new();
        while let Some(text) = self.next()? {
            all += &text;
            if all.len() > longest_text() {
                return Err(self.source.explain(TextError::TooLong(longest_text())));
            }
        }
        Ok(all)
    }

    /// Makes `text` the lines that come next.
    pub(crate) fn put_back(&mut self, text: String) {
        self.peeked = Some(text);
    }

    /// Calls `visit` with the lines that have arrived, until there are no more.
    pub(crate) fn each(mut self, mut visit: impl FnMut(Part<'_>) -> Result<()>) -> Result<()> {
        let mut lines_before = 0;
        while let Some(text) = self.next()? {
            visit(Part { source: self.source, text: &text, lines_before })?;
            lines_before += every_line(&text).count() as u64;
        }
        Ok(())
    }
}

/// Some whole lines of a source.
pub(crate) struct Part<'a> {
    source: &'a Source,
    pub(crate) text: &'a str,
    lines_before: u64,
}

impl Part<'_> {
    pub(crate) fn diagnose<P: fmt::Display>(&self, error: &ParseError<P>) -> Diagnostic {
        let mut excerpt = error.excerpt(self.text);
        excerpt.line += self.lines_before;
        Diagnostic::new(&error.problem)
            .at(&self.source.to_string(), excerpt)
            .help(self.source.file_hint("-f"))
    }
}

fn longest_text() -> usize {
    limits::affordable_text().min(MAX_TEXT_BYTES)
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
