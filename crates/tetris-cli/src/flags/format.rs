//! The flags that say what to write, and where.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::builder::TypedValueParser;
use tetris_api::Format;

use super::values::one_of;
use crate::output::Output;
use crate::source::extension;

/// The endings that promise something else than plain text.
const ENDINGS: [&str; 18] = [
    "csv", "tsv", "xls", "xlsx", "ods", "fumen", "xml", "svg", "png", "gif", "html", "jpg", "jpeg",
    "webp", "bmp", "pdf", "mp4", "docx",
];
const DATA: &[Format] = &[Format::Text, Format::Json];

/// The parser of a `--format` that offers these.
pub(crate) fn formats(offered: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
    formats_with_csv_as(None, offered)
}

/// As [`formats`], with what the help says of `csv`.
pub(crate) fn formats_with_csv_as(
    help: Option<&'static str>,
    offered: &[Format],
) -> impl TypedValueParser<Value = Format> + use<> {
    let choice = |&format: &Format| (format.name(), help.filter(|_| format == Format::Csv), format);
    one_of(&Vec::from_iter(offered.iter().filter(|format| format.is_built_in()).map(choice)))
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct OutputArgs {
    /// Write to FILE instead of standard output; its name picks the format
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputArgs {
    /// Opens the output, and settles its format: the one that was asked for, or else the one of
    /// those `offered` that the file's name ends in.
    pub(crate) fn open(&self, asked: Option<Format>, offered: &[Format]) -> Result<Output> {
        let path = self.output.as_deref().filter(|path| *path != Path::new("-"));
        let format = match (asked, path) {
            (None, Some(path)) => format_of(path, offered)?,
            _ => asked,
        };
        let output = Output::open(path, format)?;
        ensure!(
            !(format.is_some_and(Format::is_binary) && output.is_terminal),
            "an image cannot be shown in a terminal; write it to a file with -o"
        );
        Ok(output)
    }
}

fn format_of(path: &Path, offered: &[Format]) -> Result<Option<Format>> {
    let ending = extension(path);
    let ending = match ending.as_str() {
        "htm" => "html",
        "jsonl" => "json",
        other => other,
    };
    let named = offered.iter().find(|format| format.is_built_in() && format.name() == ending);
    if named.is_none() && ENDINGS.contains(&ending) {
        bail!("this command cannot write .{ending} files; see --format");
    }
    Ok(named.copied())
}

// The flags of a command that draws nothing.
#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct DataArgs {
    /// What to print [default: text]
    #[arg(long, value_parser = formats(DATA))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
}

impl DataArgs {
    pub(crate) fn open(&self) -> Result<Output> {
        self.open_table(&[])
    }

    /// For a command whose text is a table already, as a file with one of these `endings` holds.
    pub(crate) fn open_table(&self, endings: &[&str]) -> Result<Output> {
        let is_table =
            self.output.output.as_deref().is_some_and(|path| endings.contains(&&*extension(path)));
        self.output.open(self.format.or(is_table.then_some(Format::Text)), DATA)
    }
}
