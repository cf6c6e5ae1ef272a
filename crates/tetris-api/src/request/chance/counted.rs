//! The result of `chance`, as text and as JSON.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Serialize, Serializer};
use tetris_geometry::{Move, Piece};
use tetris_notation::{Keep, printable};
use tetris_study::{Clears, Rate};

use crate::error::Result;
use crate::print::{Cutoff, Format, Print, Printer};
use crate::report::Conclusion;
use crate::request::failing::Failing;
use crate::request::options::name_of;

pub(super) struct Counted {
    pub(super) clears: Clears,
    pub(super) saves: BTreeMap<Piece, Rate>,
    pub(super) keeps: Vec<Keep>,
    /// Of a fumen whose pages are all rated.
    pub(super) page: Option<usize>,
    pub(super) rules: String,
    pub(super) lists_failing: bool,
    pub(super) limit: Option<usize>,
    pub(super) has_captions: bool,
    pub(super) cutoff: Cutoff,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    page: Option<usize>,
    solvable: u64,
    total: u64,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    next_move: Option<Move>,
    #[serde(flatten)]
    failing: Failing<'a>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty", serialize_with = "counts")]
    saves: &'a BTreeMap<Piece, Rate>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    keeps: Vec<KeptJson<'a>>,
    #[serde(flatten)]
    unproved: Option<Conclusion>,
    rules: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    captions: Option<Captions<'a>>,
}

#[derive(Serialize)]
struct KeptJson<'a> {
    keep: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    solvable: u64,
    running: u64,
}

#[derive(Serialize)]
struct Captions<'a> {
    rate: String,
    percent: String,
    #[serde(serialize_with = "texts")]
    saves: &'a BTreeMap<Piece, Rate>,
    /// Each expression, and its rate.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    keeps: Vec<(&'a str, String)>,
}

fn counts<S: Serializer>(saves: &BTreeMap<Piece, Rate>, out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(saves.iter().map(|(piece, rate)| (piece, rate.count)))
}

fn texts<S: Serializer>(saves: &BTreeMap<Piece, Rate>, out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(saves.iter().map(|(piece, rate)| (piece, rate.to_string())))
}

impl Counted {
    fn failing(&self) -> Failing<'_> {
        let Clears { starts, succeeding, .. } = &self.clears;
        Failing { starts, succeeding, limit: self.limit, cutoff: &self.cutoff }
    }

    fn json(&self) -> Json<'_> {
        let Self { clears, saves, .. } = self;
        let keeps = || self.keeps.iter().zip(&clears.keeps);
        let figures = keeps().map(|(keep, kept)| KeptJson {
            keep: keep.text(),
            label: keep.label(),
            solvable: kept.rate.count,
            running: kept.running.count,
        });
        Json {
            page: self.page,
            solvable: clears.rate.count,
            total: clears.rate.total,
            next_move: clears.next_move,
            failing: self.failing(),
            saves,
            keeps: figures.collect(),
            unproved: clears.gave_up.map(Conclusion::from),
            rules: &self.rules,
            captions: self.has_captions.then(|| Captions {
                rate: clears.rate.to_string(),
                percent: format!("{:.2}%", clears.rate.percent()),
                saves,
                keeps: keeps().map(|(keep, kept)| (name_of(keep), kept.rate.to_string())).collect(),
            }),
        }
    }
}

impl Display for Counted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.page.map_or(Ok(()), |page| write!(f, "page {page}: "))?;
        self.clears.rate.fmt(f)?;
        if let Some(why) = self.clears.gave_up {
            write!(f, " so far, not proved the best: {why}")?;
        }
        if let Some(mv) = self.clears.next_move {
            write!(f, "\nnext move: {mv}")?;
        }
        for (piece, rate) in &self.saves {
            write!(f, "\nsave {piece}: {rate}")?;
        }
        // The rate of a single expression is the one above.
        if self.keeps.len() > 1 {
            for (keep, kept) in self.keeps.iter().zip(&self.clears.keeps) {
                let name = printable(name_of(keep));
                write!(f, "\nkeep {name}: {}, {} so far", kept.rate, kept.running)?;
            }
        }
        if self.lists_failing { self.failing().fmt(f) } else { Ok(()) }
    }
}

impl Print for Counted {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        match printer.look.format {
            Format::Text => printer.line(self),
            Format::Json => printer.json(&self.json()),
            _ => Err(printer.no_such_form()),
        }
    }
}
