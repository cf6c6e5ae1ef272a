//! A list of solutions, perhaps with their points.

use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::Serialize;
use tetris_engine::{Board, Steering};
use tetris_fumen::FumenError;
use tetris_geometry::Grid;
use tetris_notation::counted;
use tetris_search::GaveUp;
use tetris_solver::ListedSolution;
use tetris_study::{Rate, SolutionSet};

use super::scored::{ScoredMove, feats, scored_moves};
use super::table::PathTable;
use super::{Sheet, minimal_in_words};
use crate::json::{Moves, Streamed, board_text};
use crate::print::{Cutoff, Exhibit, Gallery, pieces_of};

pub(crate) struct SolutionSheet {
    pub(crate) board: Board,
    pub(crate) set: SolutionSet,
    pub(crate) points: Option<Points>,
    /// What a player calls each thing to keep.
    pub(crate) kept: Vec<String>,
    /// How pieces move, if each fumen is to have a piece a page.
    pub(crate) glued: Option<Steering>,
    pub(crate) cutoff: Cutoff,
}

/// What the queues of a list of scores earn.
#[derive(Clone, Copy)]
pub(crate) struct Points {
    /// The sum of each queue's best.
    pub(crate) points: u128,
    pub(crate) best: Option<u32>,
}

#[derive(Serialize)]
struct Json<'a, L> {
    solvable: u64,
    total: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<u32>,
    solutions: L,
    #[serde(flatten)]
    cutoff: &'a Cutoff,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
}

#[derive(Serialize)]
struct SolutionJson {
    rows: Grid,
    pieces: String,
    moves: Moves,
    queues: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    running: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<ScoredMove>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    keeps: Vec<String>,
}

#[derive(Serialize)]
struct Captions {
    summary: String,
    count: usize,
    start: String,
    solutions: Vec<Caption>,
}

#[derive(Serialize)]
struct Caption {
    /// What it keeps and earns.
    details: Vec<String>,
    rate: String,
    /// In a minimal set, the rate of this solution and those before it.
    running: Option<String>,
    /// None, if a fumen cannot hold the diagram.
    fumen: Option<String>,
}

impl SolutionSheet {
    /// The rate of a listed solution, and in a minimal set that of it and those before it.
    fn rates_of(&self, index: usize) -> (Rate, Option<Rate>) {
        let SolutionSet { listed, solvable, starts, fewest, .. } = &self.set;
        let running = fewest.as_ref().map(|it| Rate { count: it.running[index], ..*solvable });
        (starts.rate(listed[index].queues()), running)
    }

    /// The choices of its queues. With pieces to save there is just one name.
    fn kept_by(&self, solution: &ListedSolution) -> Vec<String> {
        let is_kept = |&(nth, _): &(usize, &String)| {
            let choosing = self.set.choosing.get(nth);
            choosing
                .is_none_or(|starts| solution.queues().iter().any(|start| starts.contains(start)))
        };
        self.kept.iter().enumerate().filter(is_kept).map(|(_, name)| name.clone()).collect()
    }

    fn details(&self, solution: &ListedSolution) -> Vec<String> {
        let kept = self.kept_by(solution);
        let mut details =
            Vec::from_iter((!kept.is_empty()).then(|| format!("keeps {}", kept.join(" or "))));
        if self.points.is_some() {
            // In a minimal set it stands for all its scores.
            let hedge = if self.set.fewest.is_some() { "up to " } else { "" };
            details.push(format!("{hedge}{} points", solution.points()));
            details.extend(feats(solution));
        }
        details
    }

    fn exhibit(&self, index: usize) -> Exhibit {
        let solution = &self.set.listed[index];
        let (rate, running) = self.rates_of(index);
        let mut caption = vec![format!("{}. {rate}", index + 1)];
        caption.extend(running.map(|running| format!("{:.2}% so far", running.percent())));
        caption.extend(self.details(solution));
        let plain = Exhibit::new(
            solution.diagram(&self.board),
            &solution.tiles(),
            Some(rate),
            caption.join(", "),
        );
        Exhibit { moves: solution.moves(), ..plain }
    }

    fn json_of(&self, index: usize) -> SolutionJson {
        let solution = &self.set.listed[index];
        let moves = solution.moves();
        let (rate, running) = self.rates_of(index);
        SolutionJson {
            rows: solution.diagram(&self.board),
            pieces: pieces_of(&moves),
            moves: Moves(moves),
            queues: rate.count,
            running: running.map(|rate| rate.count),
            points: self.points.map(|_| solution.points()),
            steps: self.points.map(|_| scored_moves(solution)),
            keeps: self.kept_by(solution),
        }
    }
}

impl Sheet for SolutionSheet {
    fn len(&self) -> usize {
        self.set.listed.len()
    }

    fn gave_up(&self) -> Option<GaveUp> {
        self.set.fewest.as_ref()?.gave_up
    }

    fn draw(&self, index: usize, gallery: &mut Gallery) {
        gallery.add(self.exhibit(index));
    }

    fn own_fumen(&self, index: usize) -> Option<Result<String, FumenError>> {
        let steering = self.glued.as_ref()?;
        Some(tetris_fumen::encode_game_with(
            &self.board.to_grid(),
            &self.set.listed[index].moves(),
            steering,
        ))
    }

    fn json(&self) -> impl Serialize {
        let in_time = || (0..self.len()).take_while(|_| self.cutoff.allows_more());
        Json {
            solvable: self.set.solvable.count,
            total: self.set.solvable.total,
            points: self.points.map(|it| it.points),
            best: self.points.and_then(|it| it.best),
            solutions: Streamed(move || in_time().map(|index| self.json_of(index))),
            cutoff: &self.cutoff,
            lower_bound: self.set.fewest.as_ref().map(|fewest| fewest.lower_bound),
        }
    }

    fn captions(&self) -> impl Serialize {
        let caption = |(index, solution): (usize, &ListedSolution)| {
            let fumen = tetris_fumen::encode([self.exhibit(index).page()]).ok();
            let (rate, running) = self.rates_of(index);
            Caption {
                details: self.details(solution),
                rate: rate.to_string(),
                running: running.map(|it| it.to_string()),
                fumen,
            }
        };
        Captions {
            summary: self.to_string(),
            count: self.set.fewest.as_ref().map_or(self.set.count, |fewest| fewest.running.len()),
            start: board_text(&self.board.to_grid()),
            solutions: self.set.listed.iter().enumerate().map(caption).collect(),
        }
    }

    fn write_table(&self, out: &mut dyn Write) -> io::Result<()> {
        let SolutionSet { listed, starts, .. } = &self.set;
        let describe = |index: usize| (listed[index].diagram(&self.board), listed[index].moves());
        let covered = listed.iter().map(ListedSolution::queues).collect();
        PathTable {
            starts,
            covered,
            describe: &describe,
            cutoff: &self.cutoff,
            own_fumen: &|index| self.own_fumen(index),
        }
        .write(out)
    }

    /// For a single queue that clears: its score, and its best moves with the points of each.
    fn first_alone(&self) -> Option<String> {
        let is_one_score = self.points.is_some() && self.set.solvable.total == 1;
        let best = self.set.listed.first().filter(|_| is_one_score)?;
        let moves = String::from_iter(scored_moves(best).iter().map(|it| format!("\n{it}")));
        Some(format!("{} points{moves}", best.points()))
    }
}

impl Display for SolutionSheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let SolutionSet { solvable, count, fewest, .. } = &self.set;
        write!(f, "{solvable}, {}", counted(*count, "solution"))?;
        if let Some(fewest) = fewest {
            write!(f, ", {}", minimal_in_words(fewest))?;
        }
        if let Some(Points { points, best: Some(best) }) =
            self.points.filter(|_| solvable.count > 0)
        {
            let [a_clear, a_queue] =
                [solvable.count, solvable.total].map(|it| points as f64 / it as f64);
            write!(
                f,
                ", a mean of {a_clear:.2} points a clear and {a_queue:.2} a queue, and at best {best}"
            )?;
        }
        Ok(())
    }
}
