//! What `-o` writes to. Only a regular file is ever replaced, and only as a whole.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

/// The links that are followed before the system is left to report a loop.
const MAX_LINKS: usize = 40;

pub(crate) enum Sink {
    Stdout(io::Stdout),
    /// A device or a pipe, which cannot be replaced.
    Device(File),
    /// A file with no name, so that an interrupted run leaves nothing, and the path it is for.
    Draft(File, PathBuf),
}

impl Sink {
    pub(crate) fn for_path(path: &Path) -> io::Result<Self> {
        let open = || File::options().append(true).open(path);
        let Some(target) = follow_links(path)? else { return open().map(Self::Device) };
        if let Ok(existing) = fs::metadata(&target) {
            // Opening also finds out now, not after the work, whether writing is allowed.
            let file = open()?;
            if !existing.is_file() {
                return Ok(Self::Device(file));
            }
        }
        Ok(Self::Draft(tempfile::tempfile_in(folder_of(&target))?, target))
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
            Self::Device(file) | Self::Draft(file, _) => file,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let named = |error: io::Error| {
            io::Error::new(error.kind(), format!("cannot write the output: {error}"))
        };
        self.writer().write(bytes).map_err(named)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

pub(crate) fn replace(draft: &mut File, target: &Path) -> io::Result<()> {
    let mut named =
        tempfile::Builder::new().make_in(folder_of(target), |path| File::create_new(path))?;
    if let Ok(existing) = fs::metadata(target) {
        named.as_file().set_permissions(existing.permissions())?;
    }
    draft.rewind()?;
    io::copy(draft, named.as_file_mut())?;
    named.as_file().sync_all()?;
    named.persist(target)?;
    Ok(())
}

fn folder_of(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

/// The place that `path` leads to, which need not exist. It is `None` for a file that is already
/// open, such as `/dev/stderr`: replacing that would lose what else is written to it.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let folder = fs::canonicalize(folder_of(&path))?;
        if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")) {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(link) => path = folder.join(link),
            Err(_) => return Ok(Some(path)),
        }
    }
    Ok(None)
}
