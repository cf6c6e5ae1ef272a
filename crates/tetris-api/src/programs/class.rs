//! The marks of many programs, as one table.

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use serde::Serialize;
use tetris_judge::{Case, Judge, Mark, RunError, Verdict};
use tetris_notation::printable;

use crate::error::{Error, Result};
use crate::note::Notes;
use crate::print::{Format, Print, Printer, write_row};
use crate::report::{Report, Status, answer_for};

/// What stands for each file's name in a command.
pub(super) const EACH: &str = "{program}";
/// So many programs run at once for each core, so that a few which hang hold up no others.
const PROGRAMS_A_CORE: usize = 3;
/// A longer game is left out of a table in text.
const LONGEST_GAME_SHOWN: usize = 120;

pub(super) fn is_full(mark: &Mark) -> bool {
    mark.passed == mark.total
}

/// A mark, with the key `answer`.
#[derive(Serialize)]
pub(super) struct Marked {
    answer: &'static str,
    #[serde(flatten)]
    mark: Mark,
}

impl From<Mark> for Marked {
    fn from(mark: Mark) -> Self {
        let status = if is_full(&mark) { Status::Done } else { Status::No };
        Self { answer: answer_for(status), mark }
    }
}

impl Display for Marked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.mark.fmt(f)
    }
}

impl Report for Marked {}

#[derive(Serialize)]
struct Entry {
    program: String,
    #[serde(flatten)]
    marked: Option<Marked>,
    /// Why it has no mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub(super) struct Class(Vec<Entry>);

impl Class {
    /// Marks each file, or with none the judge's own program.
    pub(super) fn mark(
        judge: &Judge,
        files: &[PathBuf],
        cases: &[Case],
        notes: &Notes<'_>,
    ) -> Result<Self> {
        if files.is_empty() {
            let words =
                Vec::from_iter(judge.program.command.iter().map(|word| word.to_string_lossy()));
            let marked = Some(judge.mark(cases)?.into());
            return Ok(Self(vec![Entry { program: words.join(" "), marked, error: None }]));
        }
        let marks = Vec::from_iter(files.iter().map(|_| OnceLock::new()));
        let next = AtomicUsize::new(0);
        let take_next =
            || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&it| it < files.len());
        let work = || {
            while let Some(index) = take_next() {
                let mark = judge_of(judge, &files[index]).mark(cases);
                if let Ok(Mark { passed, total, .. }) = mark {
                    notes.info(format_args!("{}: {passed} of {total}", files[index].display()));
                }
                marks[index].get_or_init(|| mark);
            }
        };
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        thread::scope(|scope| {
            for _ in 1..files.len().min(PROGRAMS_A_CORE * cores) {
                // With fewer threads it only takes longer.
                thread::Builder::new().spawn_scoped(scope, work).ok();
            }
            work();
        });
        let entry = |(file, mark): (&PathBuf, OnceLock<Result<Mark, RunError>>)| {
            let program = file.display().to_string();
            match mark.into_inner().unwrap_or(Err(RunError::Cancelled)) {
                Ok(mark) => Ok(Entry { program, marked: Some(mark.into()), error: None }),
                Err(RunError::Cancelled) => Err(Error::from(RunError::Cancelled)),
                Err(error) => Ok(Entry { program, marked: None, error: Some(error.to_string()) }),
            }
        };
        files.iter().zip(marks).map(entry).collect::<Result<_>>().map(Self)
    }

    pub(super) fn has_passed(&self) -> bool {
        self.0.iter().all(|entry| entry.marked.as_ref().is_some_and(|it| is_full(&it.mark)))
    }

    /// The header, and a row for each program.
    fn rows(&self, longest_game: usize) -> Vec<Vec<String>> {
        let header =
            [&["program", "passed", "total"][..], &Verdict::NAMES, &["untried", "failures"]];
        let header = header.concat().into_iter().map(str::to_owned).collect();
        [header].into_iter().chain(self.0.iter().map(|entry| entry.row(longest_game))).collect()
    }
}

/// The judge with a file's name in its command.
fn judge_of(judge: &Judge, file: &Path) -> Judge {
    // A bare name would be looked up among the commands, and one with a dash taken for a flag.
    let path = Path::new(".").join(file);
    let filled = |word: &OsString| match word.to_str() {
        Some(word) => {
            let parts = Vec::from_iter(word.split(EACH).map(OsString::from));
            parts.join(path.as_os_str())
        }
        None => word.clone(),
    };
    let mut own = judge.clone();
    own.program.command = judge.program.command.iter().map(filled).collect();
    if own.program.command.is_empty() {
        own.program.command.push(path.into());
    }
    own
}

impl Entry {
    fn row(&self, longest_game: usize) -> Vec<String> {
        let mut row = vec![printable(&self.program)];
        let Some(Marked { mark, .. }) = &self.marked else {
            row.resize(Verdict::NAMES.len() + 4, String::new());
            row.push(printable(self.error.as_deref().unwrap_or_default()));
            return row;
        };
        let count = |name| {
            mark.failures
                .iter()
                .find(|it| it.example.verdict.name() == name)
                .map_or(0, |it| it.count)
        };
        let counts = [&[mark.passed, mark.total][..], &Verdict::NAMES.map(count), &[mark.untried]];
        row.extend(counts.concat().iter().map(usize::to_string));
        let examples = mark.failures.iter().map(|fault| {
            let failure = &fault.example;
            let games = Vec::from_iter(
                failure.earlier.iter().chain([&failure.case]).map(|it| &it.text[..]),
            );
            let games = match games.join(" then ") {
                games if games.len() <= longest_game => games,
                _ if failure.earlier.is_empty() => {
                    format!("a game of {} moves", failure.case.moves.len())
                }
                _ => "several games in one run".to_owned(),
            };
            format!("{} on {games}", failure.verdict.name())
        });
        row.push(Vec::from_iter(examples).join("; "));
        row
    }
}

impl Print for Class {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        match printer.look.format {
            Format::Json => self.0.iter().try_for_each(|entry| printer.json(entry)),
            Format::Csv => {
                let mut table = csv::Writer::from_writer(&mut printer.out as _);
                // A spreadsheet's cell holds no more.
                for mut row in self.rows(30_000) {
                    // Such a name would be taken for a formula.
                    if row[0].trim_start().starts_with(['=', '+', '-', '@']) {
                        row[0].insert(0, '\'');
                    }
                    write_row(&mut table, &Vec::from_iter(row.iter().map(String::as_str)))?;
                }
                Ok(table.flush()?)
            }
            Format::Text => {
                let rows = self.rows(LONGEST_GAME_SHOWN);
                let width = |column: usize| {
                    rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max)
                };
                let widths = Vec::from_iter((0..rows[0].len()).map(width));
                for row in &rows {
                    let last = row.len() - 1;
                    let cells =
                        row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
                            match column {
                                0 => format!("{cell:width$}"),
                                _ if column == last => cell.clone(),
                                _ => format!("{cell:>width$}"),
                            }
                        });
                    printer.line(&Vec::from_iter(cells).join("  ").trim_end())?;
                }
                Ok(())
            }
            _ => Err(printer.no_such_form()),
        }
    }
}
