//! A list of the setups that were found.

use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::Serialize;
use tetris_geometry::Grid;
use tetris_notation::counted;
use tetris_search::GaveUp;
use tetris_study::{FoundSetup, Rate, SetupList};

use super::Sheet;
use super::table::PathTable;
use crate::json::{Moves, Streamed};
use crate::print::{Cutoff, Exhibit, Gallery};

pub(crate) struct SetupSheet {
    list: SetupList,
    /// Whether a limit may have left some out.
    is_shortened: bool,
    cutoff: Cutoff,
}

#[derive(Serialize)]
struct Json<'a, L> {
    #[serde(skip_serializing_if = "Option::is_none")]
    covered: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<usize>,
    total: u64,
    setups: L,
    #[serde(flatten)]
    cutoff: &'a Cutoff,
}

#[derive(Serialize)]
struct SetupJson<'a> {
    rows: &'a Grid,
    moves: Moves,
    covered: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    solvable: Option<u64>,
    mirrored: bool,
}

#[derive(Serialize)]
pub(super) struct Captions {
    summary: String,
    setups: Vec<Caption>,
}

#[derive(Serialize)]
struct Caption {
    caption: String,
    /// None, if a fumen cannot hold the diagram.
    fumen: Option<String>,
}

impl Captions {
    pub(super) fn new(summary: &dyn Display, setups: impl Iterator<Item = Exhibit>) -> Self {
        let caption = |it: Exhibit| Caption {
            fumen: tetris_fumen::encode([it.page()]).ok(),
            caption: it.caption,
        };
        Self { summary: summary.to_string(), setups: setups.map(caption).collect() }
    }
}

impl SetupSheet {
    pub(crate) fn new(list: SetupList, limit: Option<usize>, cutoff: Cutoff) -> Self {
        // A list that is the best so far comes after the time limit, and must still be whole.
        let cutoff = if list.gave_up.is_some() { Cutoff::default() } else { cutoff };
        Self { is_shortened: limit == Some(list.listed.len()), list, cutoff }
    }

    fn exhibit(&self, index: usize) -> Exhibit {
        let FoundSetup { diagram, moves, tiles, covered, solvable, .. } = &self.list.listed[index];
        let share = Rate { count: solvable.unwrap_or(*covered), total: self.list.total };
        Exhibit {
            moves: moves.clone(),
            ..Exhibit::new(diagram.clone(), tiles, Some(share), self.caption(index))
        }
    }

    fn caption(&self, index: usize) -> String {
        let FoundSetup { covered, solvable, mirrored, .. } = self.list.listed[index];
        let built = Rate { count: covered, total: self.list.total };
        let number = index + 1;
        let side = if mirrored { ", mirrored" } else { "" };
        let Some(count) = solvable else { return format!("{number}. {built}{side}") };
        let both = Rate { count, ..built };
        let [build, clear] = [built, Rate { count, total: covered }].map(Rate::percent);
        format!("{number}. {both}: {build:.2}% build it, then {clear:.2}% clear{side}")
    }
}

fn json_of(setup: &FoundSetup) -> SetupJson<'_> {
    let &FoundSetup { covered, solvable, mirrored, .. } = setup;
    SetupJson {
        rows: &setup.diagram,
        moves: Moves(setup.moves.clone()),
        covered,
        solvable,
        mirrored,
    }
}

impl Sheet for SetupSheet {
    fn len(&self) -> usize {
        self.list.listed.len()
    }

    fn gave_up(&self) -> Option<GaveUp> {
        self.list.gave_up
    }

    fn draw(&self, index: usize, gallery: &mut Gallery) {
        gallery.add(self.exhibit(index));
    }

    fn json(&self) -> impl Serialize {
        let SetupList { listed, total, all, .. } = &self.list;
        let setups = || listed.iter().take_while(|_| self.cutoff.allows_more()).map(json_of);
        Json {
            covered: all.map(|(_, any)| any.count),
            count: all.map(|(count, _)| count),
            total: *total,
            setups: Streamed(setups),
            cutoff: &self.cutoff,
        }
    }

    fn captions(&self) -> impl Serialize {
        Captions::new(self, (0..self.len()).map(|index| self.exhibit(index)))
    }

    fn write_table(&self, out: &mut dyn Write) -> io::Result<()> {
        let SetupList { listed, starts, .. } = &self.list;
        let describe = |index: usize| (listed[index].diagram.clone(), listed[index].moves.clone());
        let covered = listed.iter().filter_map(|setup| setup.queues.as_ref()).collect();
        PathTable {
            starts,
            covered,
            describe: &describe,
            cutoff: &self.cutoff,
            own_fumen: &|_| None,
        }
        .write(out)
    }
}

impl Display for SetupSheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed = counted(self.len(), "setup");
        let are_the_best = self.is_shortened && self.list.gave_up.is_none();
        match self.list.all {
            Some((count, any)) => write!(f, "{any}, {}", counted(count, "setup"))?,
            None if are_the_best && self.len() == 1 => f.write_str("the best setup")?,
            None if are_the_best => write!(f, "the best {listed}")?,
            None => f.write_str(&listed)?,
        }
        self.list.gave_up.map_or(Ok(()), |why| write!(f, " so far, not proved the best: {why}"))
    }
}
