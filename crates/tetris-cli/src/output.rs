//! Where results go. A file is replaced only once the whole result is ready.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use serde::Serialize;
use tetris_api::Report;

use crate::input::extension;
use crate::sink::{Sink, replace};
use crate::{Status, report};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct OutputArgs {
    /// Write to FILE instead of standard output; its name picks the format
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// The formats of a command that draws nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum DataFormat {
    #[default]
    Text,
    Json,
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct DataArgs {
    /// What to print [default: text]
    #[arg(long, value_enum)]
    format: Option<DataFormat>,
    #[command(flatten)]
    output: OutputArgs,
}

impl DataArgs {
    pub(crate) fn open(&self) -> Result<(DataFormat, Output)> {
        Ok((self.output.format(self.format)?, self.output.open()?))
    }
}

impl OutputArgs {
    fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// The format that was asked for, or else the one that the file's name ends in.
    pub(crate) fn format<F: ValueEnum + Default>(&self, asked: Option<F>) -> Result<F> {
        let (None, Some(path)) = (&asked, self.path()) else {
            return Ok(asked.unwrap_or_default());
        };
        let ending = match extension(path).as_str() {
            "htm" => "html".to_owned(),
            "jsonl" => "json".to_owned(),
            other => other.to_owned(),
        };
        let is_picture =
            ["svg", "png", "gif", "html", "jpg", "jpeg", "webp", "pdf"].contains(&&*ending);
        match F::from_str(&ending, true) {
            Ok(format) => Ok(format),
            Err(_) if is_picture => {
                bail!("this command cannot write .{ending} files; see --format")
            }
            Err(_) => Ok(F::default()),
        }
    }

    pub(crate) fn open(&self) -> Result<Output> {
        let Some(path) = self.path() else {
            let is_terminal = io::stdout().is_terminal();
            let colour =
                anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
            let sink = BufWriter::with_capacity(1 << 16, Sink::Stdout(io::stdout()));
            return Ok(Output { sink, is_terminal, colour: colour && is_terminal });
        };
        let sink = Sink::for_path(path).with_context(|| cannot_write(path))?;
        let is_terminal = matches!(&sink, Sink::Device(file) if file.is_terminal());
        Ok(Output { sink: BufWriter::with_capacity(1 << 16, sink), is_terminal, colour: false })
    }
}

pub(crate) struct Output {
    sink: BufWriter<Sink>,
    pub(crate) is_terminal: bool,
    pub(crate) colour: bool,
}

impl Output {
    /// Finishes, but writes no file for a no without output. After an error or giving up, it also
    /// leaves an existing file as it was.
    pub(crate) fn finish_with(mut self, status: Status) -> Result<Status> {
        self.sink.flush()?;
        if let Sink::Draft(draft, target) = self.sink.get_ref()
            && status != Status::Done
            && (draft.metadata()?.len() == 0 || status >= Status::GaveUp && target.exists())
        {
            report::note(format_args!(
                "there is no full result, so {} was not written",
                target.display()
            ));
            return Ok(status);
        }
        self.finish()?;
        Ok(status)
    }

    /// Writes one line of JSON.
    pub(crate) fn print_json(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut *self, value)?;
        self.write_all(b"\n")
    }

    /// Writes a result, which may be one of many.
    pub(crate) fn print(&mut self, format: DataFormat, result: &impl Report) -> io::Result<()> {
        match format {
            DataFormat::Text => writeln!(self, "{result}"),
            DataFormat::Json => self.print_json(result),
        }
    }

    /// Writes the last result, and finishes with its status.
    pub(crate) fn conclude(mut self, format: DataFormat, result: &impl Report) -> Result<Status> {
        self.print(format, result)?;
        self.finish_with(result.status().into())
    }

    /// Puts the result in place. Without this call an existing file stays as it was.
    pub(crate) fn finish(mut self) -> Result<()> {
        self.sink.flush()?;
        match self.sink.get_mut() {
            Sink::Draft(draft, target) => {
                replace(draft, target).with_context(|| cannot_write(target))
            }
            _ => Ok(()),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.sink.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
