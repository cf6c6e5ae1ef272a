//! A list of the setups that were found, in each of its forms.

use std::cmp::Reverse;
use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use tetris_geometry::{Grid, Move, MoveList};
use tetris_search::GaveUp;
use tetris_solver::{QueueSet, Tile};

use super::csv::PathTable;
use super::starts::Starts;
use super::{Catalogue, Rate};
use crate::json::Streamed;
use crate::notice::counted;
use crate::print::Cutoff;
use crate::report::answer_for;
use crate::work::diagrams::{Gallery, solution_page};
use crate::{Context, Report, Status};

#[derive(Serialize)]
pub(super) struct Found {
    /// With its full rows kept.
    #[serde(rename = "rows")]
    pub(super) diagram: Grid,
    #[serde(skip)]
    pub(super) tiles: Vec<Tile>,
    #[serde(serialize_with = "move_list")]
    pub(super) moves: Vec<Move>,
    /// The queues that can build it.
    pub(super) covered: u64,
    /// Those of them that then clear.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) solvable: Option<u64>,
    /// Whether it is on the mirror image of the board.
    pub(super) mirrored: bool,
    /// The starts that can build it, for a table.
    #[serde(skip)]
    pub(super) queues: Option<QueueSet>,
}

fn move_list<S: Serializer>(moves: &[Move], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&MoveList(moves))
}

/// What the setups are for.
pub(super) enum Purpose {
    /// So many queues can build `any` of this `count` of setups.
    Shape {
        any: u64,
        count: usize,
    },
    Clear,
}

/// Setups, the best first.
pub(crate) struct FoundSetups {
    starts: Starts<'static>,
    total: u64,
    listed: Vec<Found>,
    purpose: Purpose,
    /// Whether a limit may have left some out.
    is_shortened: bool,
    gave_up: Option<GaveUp>,
    cutoff: Cutoff,
}

impl FoundSetups {
    /// Of setups that are as good, the earlier stays first.
    pub(super) fn new(
        starts: Starts<'static>,
        total: u64,
        mut listed: Vec<Found>,
        purpose: Purpose,
        limit: Option<usize>,
        gave_up: Option<GaveUp>,
    ) -> Self {
        listed.sort_by_key(|setup| Reverse((setup.solvable, setup.covered)));
        listed.truncate(limit.unwrap_or(usize::MAX));
        let is_shortened = limit == Some(listed.len());
        Self { starts, total, listed, purpose, is_shortened, gave_up, cutoff: Cutoff::default() }
    }

    /// A list that is the best so far comes after the time limit, and must still be whole.
    pub(crate) fn cut_by(self, cutoff: Cutoff) -> Self {
        if self.gave_up.is_some() { self } else { Self { cutoff, ..self } }
    }

    fn caption(&self, index: usize) -> String {
        let Found { covered, solvable, mirrored, .. } = self.listed[index];
        let built = Rate { count: covered, total: self.total };
        let mut caption = match solvable {
            None => format!("{}. {built}", index + 1),
            Some(count) => {
                let both = Rate { count, ..built };
                let from_there = Rate { count, total: covered }.percent();
                format!(
                    "{}. {both}: {:.2}% build it, then {from_there:.2}% clear",
                    index + 1,
                    built.percent()
                )
            }
        };
        if mirrored {
            caption += ", mirrored";
        }
        caption
    }
}

impl Catalogue for FoundSetups {
    fn len(&self) -> usize {
        self.listed.len()
    }

    fn draw(&self, index: usize, gallery: &mut Gallery) {
        let Found { diagram, moves, tiles, .. } = &self.listed[index];
        gallery.push(diagram.clone(), self.caption(index), moves, tiles);
    }

    fn captions(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Captions {
            summary: String,
            setups: Vec<Caption>,
        }
        #[derive(Serialize)]
        struct Caption {
            caption: String,
            /// None, if a fumen cannot hold the diagram.
            fumen: Option<String>,
        }
        let caption = |(index, setup): (usize, &Found)| Caption {
            caption: self.caption(index),
            fumen: tetris_fumen::encode([solution_page(setup.diagram.clone(), &setup.moves)]).ok(),
        };
        Captions {
            summary: self.to_string(),
            setups: self.listed.iter().enumerate().map(caption).collect(),
        }
    }

    fn write_table(&self, out: &mut dyn Write) -> io::Result<()> {
        let describe =
            |index: usize| (self.listed[index].diagram.clone(), self.listed[index].moves.clone());
        let covered = self.listed.iter().filter_map(|setup| setup.queues.as_ref()).collect();
        let table =
            PathTable { starts: &self.starts, covered, describe: &describe, cutoff: &self.cutoff };
        table.write(&Context::default(), out)
    }
}

impl Display for FoundSetups {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed = counted(self.listed.len(), "setup");
        match self.purpose {
            Purpose::Shape { any, count } => {
                write!(
                    f,
                    "{}, {}",
                    Rate { count: any, total: self.total },
                    counted(count, "setup")
                )?;
            }
            Purpose::Clear if self.is_shortened && self.gave_up.is_none() && self.len() == 1 => {
                f.write_str("the best setup")?;
            }
            Purpose::Clear if self.is_shortened && self.gave_up.is_none() => {
                write!(f, "the best {listed}")?
            }
            Purpose::Clear => f.write_str(&listed)?,
        }
        self.gave_up.map_or(Ok(()), |why| write!(f, " so far, not proved the best: {why}"))
    }
}

impl Serialize for FoundSetups {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(None)?;
        if let Purpose::Shape { any, count } = self.purpose {
            keys.serialize_entry("covered", &any)?;
            keys.serialize_entry("count", &count)?;
        }
        keys.serialize_entry("total", &self.total)?;
        let setups = || self.listed.iter().take_while(|_| self.cutoff.allows_more());
        keys.serialize_entry("setups", &Streamed(setups))?;
        if let Some(why) = self.cutoff.reason() {
            keys.serialize_entry("cut", &why.to_string())?;
        }
        if let Some(why) = self.gave_up {
            keys.serialize_entry("answer", answer_for(Status::GaveUp))?;
            keys.serialize_entry("reason", &why.to_string())?;
        }
        keys.end()
    }
}

impl Report for FoundSetups {
    fn status(&self) -> Status {
        if self.gave_up.is_some() { Status::GaveUp } else { Status::Done }
    }
}
