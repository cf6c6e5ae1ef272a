//! The result of `cover`, as text, JSON and solution-finder's table.

use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};
use tetris_geometry::{Grid, Piece};
use tetris_notation::{counted, printable};
use tetris_study::{Coverage, Covered, Rate};

use crate::error::Result;
use crate::json::joined;
use crate::print::{Cutoff, Exhibit, Format, Gallery, Print, Printer, write_row};
use crate::report::Conclusion;
use crate::request::failing::Failing;
use crate::sheet::{Question, minimal_in_words};

pub(super) struct Counted {
    pub(super) coverage: Coverage,
    /// For a table: the fumen of each given setup, and each queue with the number of its start.
    pub(super) labels: Vec<String>,
    pub(super) rows: Vec<(Vec<Piece>, usize)>,
    /// Where each given setup stands.
    pub(super) places: Vec<Place>,
    pub(super) question: Question,
    pub(super) lists_failing: bool,
    pub(super) has_captions: bool,
    pub(super) cutoff: Cutoff,
}

/// Where a setup stands in the user's text, as far as there is more than one place.
#[derive(Serialize)]
pub(super) struct Place {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) page: Option<usize>,
}

#[derive(Serialize)]
struct Json<'a> {
    covered: u64,
    total: u64,
    setups: Vec<SetupJson<'a>>,
    all: u64,
    #[serde(flatten)]
    failing: Option<Failing<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
    #[serde(flatten)]
    unproved: Option<Conclusion>,
    rules: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    captions: Option<Value>,
}

#[derive(Serialize)]
struct SetupJson<'a> {
    covered: u64,
    setup: usize,
    mirrored: bool,
    rows: &'a Grid,
    adds: u64,
    #[serde(flatten)]
    place: &'a Place,
}

impl Counted {
    fn failing(&self) -> Option<Failing<'_>> {
        let Coverage { starts, succeeding, .. } = &self.coverage;
        let failing = Failing { starts, succeeding, limit: None, cutoff: &self.cutoff };
        self.lists_failing.then_some(failing)
    }

    /// For each listed setup, its name and its figures.
    fn captions(&self) -> impl Iterator<Item = String> {
        let Coverage { listed, any, fewest, .. } = &self.coverage;
        let mut running = Rate { count: 0, ..*any };
        listed.iter().map(move |Covered { index, mirrored, rate, adds, .. }| {
            let Place { file, line, page } = &self.places[*index];
            let name = [
                Some(format!("setup {}", index + 1)),
                file.as_deref().map(|file| printable(file).to_string()),
                line.map(|line| format!("line {line}")),
                page.map(|page| format!("page {page}")),
                mirrored.then(|| "mirrored".to_owned()),
            ];
            running.count += adds;
            let gain =
                fewest.as_ref().map(|_| format!(", adds {adds}, {:.2}% so far", running.percent()));
            format!(
                "{}: {rate}{}",
                joined(name.into_iter().flatten(), ", "),
                gain.unwrap_or_default()
            )
        })
    }

    fn gallery(&self) -> Gallery {
        let Coverage { listed, count, any, fewest, .. } = &self.coverage;
        let mut summary = vec![any.to_string(), counted(*count, "setup")];
        summary.extend(fewest.as_ref().map(minimal_in_words));
        let mut gallery = Gallery::new(self.question.title(&summary.join(", ")));
        for (Covered { diagram, tiles, rate, .. }, caption) in listed.iter().zip(self.captions()) {
            gallery.add(Exhibit::new(diagram.clone(), tiles, Some(*rate), caption));
        }
        gallery
    }

    fn json(&self) -> Json<'_> {
        let Coverage { listed, any, all, fewest, .. } = &self.coverage;
        let setups = listed.iter().map(|it| SetupJson {
            covered: it.rate.count,
            setup: it.index + 1,
            mirrored: it.mirrored,
            rows: &it.diagram,
            adds: it.adds,
            place: &self.places[it.index],
        });
        Json {
            covered: any.count,
            total: any.total,
            setups: setups.collect(),
            all: all.count,
            failing: self.failing(),
            lower_bound: fewest.as_ref().map(|fewest| fewest.lower_bound),
            unproved: fewest.as_ref().and_then(|fewest| fewest.gave_up).map(Conclusion::from),
            rules: &self.question.rules,
            captions: self.has_captions.then(|| json!({ "rate": any.to_string() })),
        }
    }

    /// A column for each setup, and a row for each distinct queue, with `O` if it builds that and `X` if not.
    fn write_table(&self, out: &mut dyn Write) -> io::Result<()> {
        let setups = &self.coverage.listed;
        let mut table = csv::Writer::from_writer(out);
        let mut header = vec!["sequence".to_owned()];
        for setup in setups {
            let mark = if setup.mirrored { "#mirror" } else { "" };
            header.push(format!("{}{mark}", self.labels[setup.index]));
        }
        write_row(&mut table, &Vec::from_iter(header.iter().map(String::as_str)))?;
        for (queue, start) in self.rows.iter().take_while(|_| self.cutoff.allows_more()) {
            let sets = setups.iter().filter_map(|setup| setup.queues.as_ref());
            let marks = sets.map(|queues| if queues.contains(*start) { "O" } else { "X" });
            let queue = Piece::letters(queue);
            write_row(&mut table, &Vec::from_iter([queue.as_str()].into_iter().chain(marks)))?;
        }
        table.flush()
    }
}

impl Display for Counted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Coverage { count, any, all, fewest, .. } = &self.coverage;
        if let Some(fewest) = fewest {
            writeln!(f, "{}, {}", counted(*count, "setup"), minimal_in_words(fewest))?;
        }
        self.captions().try_for_each(|caption| writeln!(f, "{caption}"))?;
        write!(f, "any: {any}\nall: {all}")?;
        self.failing().map_or(Ok(()), |failing| failing.fmt(f))
    }
}

impl Print for Counted {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        match printer.look.format {
            Format::Text => printer.line(self),
            Format::Json => printer.json(&self.json()),
            Format::Csv if !self.labels.is_empty() => Ok(self.write_table(&mut printer.out)?),
            Format::Csv => Err(printer.no_such_form()),
            _ => printer.diagrams(&self.gallery()),
        }
    }
}
