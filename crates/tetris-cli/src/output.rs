//! Where results go. A file is replaced only once the whole result is ready.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;
use tetris_api::{Ending, Format};

use crate::report;
use crate::sink::{Sink, replace};
use crate::source::Stream;

pub(crate) struct Output {
    pub(crate) sink: Sink,
    /// What the flags or the file's name ask for.
    pub(crate) format: Option<Format>,
    pub(crate) is_terminal: bool,
    pub(crate) has_colour: bool,
}

impl Output {
    /// Without a path, it is standard output.
    pub(crate) fn open(path: Option<&Path>, format: Option<Format>) -> Result<Self> {
        let Some(path) = path else {
            let is_terminal = io::stdout().is_terminal();
            let has_colour = is_terminal
                && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
            return Ok(Self { sink: Sink::Stdout(io::stdout()), format, is_terminal, has_colour });
        };
        let sink = Sink::for_path(path).with_context(|| cannot_write(path))?;
        let is_terminal = matches!(&sink, Sink::Device(file) if file.is_terminal());
        Ok(Self { sink, format, is_terminal, has_colour: false })
    }

    /// Refuses to be any of the `inputs`, by whatever name or link.
    pub(crate) fn keep_apart_from(&self, inputs: &[Stream]) -> Result<()> {
        if inputs.is_empty() {
            return Ok(());
        }
        let own = match &self.sink {
            Sink::Stdout(_) => Handle::stdout(),
            Sink::Device(file) => file.try_clone().and_then(Handle::from_file),
            Sink::Draft(_, target) => Handle::from_path(target),
        };
        // A terminal is both read and written.
        let is_regular = |own: &Handle| own.as_file().metadata().is_ok_and(|it| it.is_file());
        let Some(own) = own.ok().filter(is_regular) else { return Ok(()) };
        match inputs.iter().find(|input| input.handle().as_ref() == Some(&own)) {
            Some(input) => {
                bail!("the output is also an input, {}; write to another file", input.name())
            }
            None => Ok(()),
        }
    }

    /// Puts the result in place, but writes no file for a no without output. After an error or
    /// giving up, it also leaves an existing file as it was.
    pub(crate) fn finish(self, ending: Ending) -> Result<()> {
        let Sink::Draft(mut draft, target) = self.sink else { return Ok(()) };
        let would_lose_a_file = ending >= Ending::GaveUp && target.exists();
        if ending != Ending::Done && (draft.metadata()?.len() == 0 || would_lose_a_file) {
            let target = target.display();
            report::note(format_args!("there is no full result, so {target} was not written"));
            return Ok(());
        }
        replace(&mut draft, &target).with_context(|| cannot_write(&target))
    }
}

/// A folder with nothing in it, so that no file is replaced or mixed in with the new ones.
pub(crate) struct Folder(PathBuf);

impl Folder {
    pub(crate) fn open(path: PathBuf) -> Result<Self> {
        let mut entries = fs::create_dir_all(&path)
            .and_then(|()| fs::read_dir(&path))
            .with_context(|| cannot_write(&path))?;
        ensure!(entries.next().is_none(), "{} is not empty; name a new folder", path.display());
        Ok(Self(path))
    }

    /// Writes files, each a name and a text.
    pub(crate) fn fill(&self, files: impl Iterator<Item = (String, String)>) -> Result<()> {
        for (name, text) in files {
            let path = self.0.join(name);
            fs::write(&path, text).with_context(|| cannot_write(&path))?;
        }
        Ok(())
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
