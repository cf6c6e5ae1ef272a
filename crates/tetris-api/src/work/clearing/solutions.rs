//! The distinct solutions of a pattern, and the fewest of them to learn.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use tetris_engine::Board;
use tetris_geometry::Grid;
use tetris_search::GaveUp;
use tetris_solver::{ListedSolution, QueueSet, SolutionList};

use super::fewest::Fewest;
use super::keep::own_leftover_meets;
use super::scored::{ScoredMove, scored_moves};
use super::starts::Starts;
use super::{Catalogue, Clearing, Queues, Rate, Wishes};
use crate::json::{Moves, Streamed, board_text};
use crate::notice::counted;
use crate::print::Cutoff;
use crate::report::answer_for;
use crate::work::diagrams::{Gallery, pieces_of, solution_page};
use crate::{Context, Outcome, Report, Status};

/// Solutions with the queues that each covers. It displays as a summary, and draws the rest.
#[derive(Debug)]
pub(crate) struct Solutions<'q> {
    pub(super) board: Board,
    pub(super) starts: Starts<'q>,
    pub(super) listed: Vec<ListedSolution>,
    /// Those that a limit has cut from the end of the list.
    unlisted: usize,
    solvable: Rate,
    /// The number of distinct solutions, which a minimal set lists only some of.
    distinct: usize,
    minimal: Option<Fewest>,
    /// In a list of scores, the sum of each queue's best.
    pub(super) points: Option<u128>,
    pub(super) cutoff: Cutoff,
}

/// What a front end shows beside the figures of some solutions.
#[derive(Serialize)]
struct Captions {
    summary: String,
    count: usize,
    start: String,
    solutions: Vec<Caption>,
}

#[derive(Serialize)]
struct Caption {
    rate: String,
    /// In a minimal set, the rate of this solution and those before it.
    running: Option<String>,
    /// None, if a fumen cannot hold the diagram.
    fumen: Option<String>,
}

impl Clearing {
    /// A solution covers a queue only if it leaves what is wished. Of the expressions, the first counts.
    pub(crate) fn list<'q>(
        &self,
        queues: Cow<'q, Queues>,
        wishes: &Wishes<'_>,
        limit: Option<usize>,
        context: &Context<'_>,
    ) -> Outcome<Solutions<'q>> {
        let list = || -> Result<_, GaveUp> {
            let (starts, solver) = self.prepare(queues, wishes, context)?;
            let found = {
                let weigh = |queues: &QueueSet| starts.rate(queues).count;
                let keeps =
                    wishes.keeps.first().map(|keep| own_leftover_meets(vec![keep], &starts));
                let mut ranking = starts.ranking(limit, &weigh);
                ranking.keeps = keeps.as_ref().map(|keeps| keeps as _);
                solver.best_solutions(&starts, wishes.saves, ranking)?
            };
            Ok(Solutions::new(self.board.clone(), starts, found, None))
        };
        Outcome::unless_gave_up(list())
    }
}

impl<'q> Solutions<'q> {
    pub(super) fn new(
        board: Board,
        starts: Starts<'q>,
        found: SolutionList,
        points: Option<u128>,
    ) -> Self {
        Self {
            board,
            solvable: starts.rate(&found.covered),
            starts,
            distinct: found.count,
            unlisted: found.count - found.best.len(),
            listed: found.best,
            minimal: None,
            points,
            cutoff: Cutoff::default(),
        }
    }

    /// Keeps only a smallest set that covers every solvable queue, or at a limit the best so far.
    /// Each solution is then the one that adds the most queues to those before it.
    pub(crate) fn minimal(self, context: &Context<'_>) -> Self {
        let sets = Vec::from_iter(self.listed.iter().map(ListedSolution::queues));
        let fewest = Fewest::of(&sets, &self.starts, &context.budget);
        let listed = fewest.pick(self.listed);
        Self { listed, minimal: Some(fewest), ..self }
    }

    /// The rate of the queues that some solution covers.
    pub(crate) fn solvable(&self) -> Rate {
        self.solvable
    }

    /// The rate of a listed solution, and in a minimal set that of it and those before it.
    fn rates_of(&self, index: usize) -> (Rate, Option<Rate>) {
        let running =
            self.minimal.as_ref().map(|it| Rate { count: it.running[index], ..self.solvable });
        (self.starts.rate(self.listed[index].queues()), running)
    }

    pub(crate) fn at_most(mut self, solutions: Option<usize>, cutoff: Cutoff) -> Self {
        self.cutoff = cutoff;
        let kept = solutions.unwrap_or(usize::MAX).min(self.listed.len());
        self.unlisted += self.listed.len() - kept;
        self.listed.truncate(kept);
        self
    }

    fn gave_up(&self) -> Option<GaveUp> {
        self.minimal.as_ref()?.gave_up
    }
}

impl Catalogue for Solutions<'_> {
    fn len(&self) -> usize {
        self.listed.len()
    }

    fn draw(&self, index: usize, gallery: &mut Gallery) {
        let (rate, running) = self.rates_of(index);
        let mut caption = format!("{}. {rate}", index + 1);
        if let Some(running) = running {
            caption += &format!(", {:.2}% so far", running.percent());
        }
        let solution = &self.listed[index];
        if self.points.is_some() {
            caption += &format!(", {} points", solution.points());
        }
        gallery.push(solution.diagram(&self.board), caption, &solution.moves(), &solution.tiles());
    }

    fn captions(&self) -> impl Serialize {
        let caption = |(index, solution): (usize, &ListedSolution)| {
            let page = solution_page(solution.diagram(&self.board), &solution.moves());
            let fumen = tetris_fumen::encode([page]).ok();
            let (rate, running) = self.rates_of(index);
            Caption { rate: rate.to_string(), running: running.map(|it| it.to_string()), fumen }
        };
        Captions {
            summary: self.to_string(),
            count: self.listed.len() + self.unlisted,
            start: board_text(&self.board.to_grid()),
            solutions: self.listed.iter().enumerate().map(caption).collect(),
        }
    }

    fn write_table(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_csv(&Context::default(), out)
    }

    fn first_alone(&self) -> Option<String> {
        self.best_play().map(|play| play.to_string())
    }
}

impl Display for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.solvable, counted(self.distinct, "solution"))?;
        if let Some(minimal) = &self.minimal {
            write!(f, ", {minimal}")?;
        }
        if let Some(points) = self.points.filter(|_| self.solvable.count > 0) {
            let mean = |queues: u64| points as f64 / queues as f64;
            let Rate { count, total } = self.solvable;
            write!(
                f,
                ", a mean of {:.2} points a clear and {:.2} a queue",
                mean(count),
                mean(total)
            )?;
        }
        Ok(())
    }
}

impl Serialize for Solutions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct One {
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
        }
        let one = |index: usize| {
            let solution = &self.listed[index];
            let moves = solution.moves();
            let (rate, running) = self.rates_of(index);
            One {
                rows: solution.diagram(&self.board),
                pieces: pieces_of(&moves),
                moves: Moves(moves),
                queues: rate.count,
                running: running.map(|rate| rate.count),
                points: self.points.map(|_| solution.points()),
                steps: self.points.map(|_| scored_moves(solution)),
            }
        };
        let solutions = || (0..self.len()).take_while(|_| self.cutoff.allows_more()).map(one);
        let mut keys = serializer.serialize_map(None)?;
        keys.serialize_entry("solvable", &self.solvable.count)?;
        keys.serialize_entry("total", &self.solvable.total)?;
        if let Some(points) = self.points {
            keys.serialize_entry("points", &points)?;
        }
        keys.serialize_entry("solutions", &Streamed(solutions))?;
        if let Some(why) = self.cutoff.reason() {
            keys.serialize_entry("cut", &why.to_string())?;
        }
        if let Some(minimal) = &self.minimal {
            keys.serialize_entry("lower_bound", &minimal.lower_bound)?;
        }
        if let Some(why) = self.gave_up() {
            keys.serialize_entry("answer", answer_for(Status::GaveUp))?;
            keys.serialize_entry("reason", &why.to_string())?;
        }
        keys.end()
    }
}

impl Report for Solutions<'_> {
    fn status(&self) -> Status {
        if self.gave_up().is_some() { Status::GaveUp } else { Status::Done }
    }
}
