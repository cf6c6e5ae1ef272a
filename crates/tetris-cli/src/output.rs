//! Where results go. A file is replaced only once the whole result is ready.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{ArgMatches, Command, ValueEnum};
use same_file::Handle;
use tetris_api::{Format, Status};

use crate::flags::{path_flag, place_after, values};
use crate::report;
use crate::sink::{Sink, replace};
use crate::source::{Stream, extension};

/// The endings that promise something else than plain text, and name no format of ours.
const OTHER_ENDINGS: [&str; 12] =
    ["tsv", "xls", "xlsx", "ods", "xml", "jpg", "jpeg", "webp", "bmp", "pdf", "mp4", "docx"];

/// Gives `-o` to a command that has `--format`, and `--folder` to `cases`.
pub(crate) fn add_flags(command: Command) -> Command {
    let Some(place) = place_after(&command, "format") else { return command };
    let help = "Write to FILE instead of standard output; its name picks the format";
    let command = command.arg(path_flag("output").short('o').help(help).display_order(place));
    if command.get_name() != "cases" {
        return command;
    }
    let help = "Write 001.in, 001.ans and so on into a new or empty FOLDER, for a contest's judge";
    let folder = path_flag("folder").value_name("FOLDER").help(help).display_order(place + 1);
    command.arg(folder.conflicts_with_all(["format", "output"]))
}

/// The folder that the flags name, if any.
pub(crate) fn folder(flags: &ArgMatches) -> Result<Option<Folder>> {
    values::<PathBuf>(flags, "folder").pop().map(|path| Folder::open(path.clone())).transpose()
}

/// The format that a file's name ends in.
fn format_of(path: &Path, command: &str, is_trace: bool) -> Result<Format> {
    Ok(match (extension(path).as_str(), command) {
        // The text of these is such a table already.
        ("tsv", "count" | "queues" | "placements") => Format::Text,
        ("csv", "count" | "queues") if !is_trace => Format::Text,
        ("htm", _) => Format::Html,
        ("jsonl", _) => Format::Json,
        (ending, _) if OTHER_ENDINGS.contains(&ending) => {
            bail!("this command cannot write {ending}; see --format")
        }
        (ending, _) => Format::from_str(ending, false).unwrap_or(Format::Text),
    })
}

pub(crate) struct Output {
    pub(crate) sink: Sink,
    /// What the flags or the file's name ask for.
    pub(crate) format: Format,
    pub(crate) is_terminal: bool,
    pub(crate) has_colour: bool,
}

impl Output {
    pub(crate) fn for_flags(command: &str, flags: &ArgMatches) -> Result<Self> {
        let path = values::<PathBuf>(flags, "output").pop().filter(|it| *it != Path::new("-"));
        let format = match (values::<Format>(flags, "format").pop(), path) {
            (Some(&format), _) => format,
            (None, Some(path)) => {
                format_of(path, command, values::<bool>(flags, "trace") == [&true])?
            }
            (None, None) => Format::Text,
        };
        let output = Self::open(path.map(PathBuf::as_path), format)?;
        ensure!(
            !(format.is_binary() && output.is_terminal),
            "an image cannot be shown in a terminal; write it to a file with -o"
        );
        Ok(output)
    }

    /// Without a path, it is standard output.
    pub(crate) fn open(path: Option<&Path>, format: Format) -> Result<Self> {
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

    /// Whether both will replace one file, which need not exist yet.
    pub(crate) fn is_for_the_same_file(&self, other: &Self) -> bool {
        let place = |sink: &Sink| {
            let Sink::Draft(_, target) = sink else { return None };
            let target = std::path::absolute(target).ok()?;
            Some(target.parent()?.canonicalize().ok()?.join(target.file_name()?))
        };
        place(&self.sink).is_some_and(|own| Some(own) == place(&other.sink))
    }

    /// Puts the result in place, but writes no file for a no without output. After an error or
    /// giving up, it also leaves an existing file as it was.
    pub(crate) fn finish(self, status: Status) -> Result<()> {
        let Sink::Draft(mut draft, target) = self.sink else { return Ok(()) };
        let would_lose_a_file = status >= Status::GaveUp && target.exists();
        if status != Status::Done && (draft.metadata()?.len() == 0 || would_lose_a_file) {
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
    fn open(path: PathBuf) -> Result<Self> {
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
