//! Where text comes from: an argument, a file or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::Handle;
use tetris_api::{Input, Key};

use crate::report;

pub(crate) enum Source {
    Argument(String),
    Stream(Stream),
}

#[derive(Clone)]
pub(crate) enum Stream {
    File(PathBuf),
    Stdin,
}

impl Source {
    pub(crate) const STDIN: Self = Self::Stream(Stream::Stdin);

    pub(crate) fn file(path: &Path) -> Self {
        if path == Path::new("-") { Self::STDIN } else { Self::Stream(Stream::File(path.into())) }
    }

    /// The words of an argument as one source, or else the files, or else standard input.
    pub(crate) fn all(words: &[String], files: &[PathBuf]) -> Vec<Self> {
        match (words, files) {
            ([], []) => vec![Self::STDIN],
            ([], _) => files.iter().map(|path| Self::file(path)).collect(),
            ([word], _) if word == "-" => vec![Self::STDIN],
            _ => vec![Self::Argument(words.join(" "))],
        }
    }

    pub(crate) fn is_stdin(&self) -> bool {
        matches!(self, Self::Stream(Stream::Stdin))
    }
}

impl Stream {
    /// The file behind it. A named pipe is not opened, since that could wait or take what it holds.
    pub(crate) fn handle(&self) -> Option<Handle> {
        let handle = match self {
            Self::File(path) => Handle::from_path(Some(path).filter(|path| path.is_file())?),
            Self::Stdin => Handle::stdin(),
        };
        handle.ok()
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "standard input".to_owned(),
        }
    }

    /// The stream as a request's text for `key`. It keeps `token` until it has been read.
    pub(crate) fn into_input(self, key: Key, token: Arc<()>) -> Input {
        let Self::File(path) = self else {
            let open = || Ok(Box::new(Keeping { reader: stdin(), _token: token }) as _);
            return Input::opened_by(key, "<stdin>", open);
        };
        let is_spreadsheet = matches!(extension(&path).as_str(), "csv" | "tsv");
        let is_regular = path.is_file();
        let name = path.display().to_string();
        let open = || Ok(Box::new(Keeping { reader: File::open(path)?, _token: token }) as _);
        Input::opened_by(key, name, open).spreadsheet(is_spreadsheet).complete(is_regular)
    }
}

/// Standard input. At a keyboard it says so, since silence would look like a hang.
pub(crate) fn stdin() -> io::Stdin {
    if io::stdin().is_terminal() {
        report::note("reading from the keyboard; Ctrl-D ends, and --help shows the usage");
    }
    io::stdin()
}

struct Keeping<R> {
    reader: R,
    _token: Arc<()>,
}

impl<R: Read> Read for Keeping<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer)
    }
}

/// The end of a file's name, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
