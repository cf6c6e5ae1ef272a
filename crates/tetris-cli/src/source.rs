//! Where text comes from: a file or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::Handle;
use tetris_api::{Input, Key};

use crate::report;

#[derive(Clone)]
pub(crate) enum Stream {
    File(PathBuf),
    Stdin,
}

impl Stream {
    pub(crate) fn named(path: &Path) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::File(path.into()) }
    }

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
        let is_regular = path.is_file();
        let name = path.display().to_string();
        let open = || Ok(Box::new(Keeping { reader: File::open(path)?, _token: token }) as _);
        Input::opened_by(key, name, open).complete(is_regular)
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

/// An argument that names no file is a drawing itself, unless it looks like the name of one.
pub(crate) fn are_rows(argument: &Path) -> bool {
    let text = argument.to_string_lossy();
    let is_one_row = text.chars().all(|c| c.is_ascii_alphanumeric() || "#.: ".contains(c));
    let has_rows = text.contains(['/', '\n']) || is_one_row && !is_like_a_name(&text);
    let is_in_a_folder =
        argument.parent().is_some_and(Path::is_dir) && !text.starts_with(['.', '\n']);
    let has_file_ending = ["txt", "md"].contains(&extension(argument).as_str());
    has_rows && !argument.is_file() && !is_in_a_folder && !has_file_ending
}

/// Whether this is a word such as `card` or `card.dat`. In a row of pieces, most letters come in runs.
fn is_like_a_name(text: &str) -> bool {
    let letters = Vec::from_iter(text.bytes().filter(u8::is_ascii_alphanumeric));
    let runs = letters.chunk_by(|a, b| a == b).count();
    2 * runs > letters.len() && !text.ends_with('.') && !text.contains('#')
}
