//! The distinct solutions of a pattern, and the fewest of them to learn.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::OnceLock;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use tetris_engine::Board;
use tetris_geometry::{Grid, Piece};
use tetris_search::GaveUp;
use tetris_solver::{ListedSolution, QueueList, QueueSet, Ranking, Solution, minimal_set};

use super::queues::Starts;
use super::{Clearing, Queues, Rate};
use crate::json::{Moves, Streamed, board_text};
use crate::notice::counted;
use crate::print::Cutoff;
use crate::report::answer_for;
use crate::work::diagrams::{Gallery, pieces_of, solution_page};
use crate::{Context, Outcome, Report, Status};

/// The words of sets of queues that take a few milliseconds to count.
const EFFORT_TO_ORDER_ANYWAY: usize = 1 << 22;
/// Drawing one solution takes as long as writing so many bytes.
const BYTES_A_DIAGRAM: usize = 256;

/// Solutions with the queues that each covers. It displays as a summary, and [draws](Solutions::gallery) the rest.
#[derive(Debug)]
pub struct Solutions<'q> {
    pub(super) board: Board,
    pub(super) starts: Starts<'q>,
    pub(super) listed: Vec<ListedSolution>,
    /// In a minimal set, the queues that each and those before it cover.
    running: Vec<u64>,
    /// The listed ones in their larger form, if someone has asked for that.
    in_full: OnceLock<Vec<Solution>>,
    /// Those that a limit has cut from the end of the list.
    unlisted: usize,
    solvable: Rate,
    /// The number of distinct solutions, which a minimal set lists only some of.
    distinct: usize,
    minimal: Option<Minimal>,
    pub(super) cutoff: Cutoff,
}

#[derive(Clone, Copy, Debug)]
struct Minimal {
    lower_bound: usize,
    gave_up: Option<GaveUp>,
}

/// What a front end shows beside the figures of some solutions.
#[derive(Serialize)]
pub(crate) struct Captions {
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
    /// Lists each solution that some queue allows, those with the most queues first. If `saves` has
    /// any piece, a solution covers a queue only if it leaves one of them in hold.
    pub fn solutions<'q>(
        &self,
        queues: &'q Queues,
        saves: &[Piece],
        context: &Context<'_>,
    ) -> Outcome<Solutions<'q>> {
        self.list(Cow::Borrowed(queues), saves, None, context)
    }

    pub(crate) fn list<'q>(
        &self,
        queues: Cow<'q, Queues>,
        saves: &[Piece],
        limit: Option<usize>,
        context: &Context<'_>,
    ) -> Outcome<Solutions<'q>> {
        Outcome::unless_gave_up(self.try_to_list(queues, saves, limit, context))
    }

    fn try_to_list<'q>(
        &self,
        queues: Cow<'q, Queues>,
        saves: &[Piece],
        limit: Option<usize>,
        context: &Context<'_>,
    ) -> Result<Solutions<'q>, GaveUp> {
        let (starts, solver) = self.prepare(queues, saves, context)?;
        let weigh = |queues: &QueueSet| starts.rate(queues).count;
        let mut ranking = Ranking::default();
        ranking.limit = limit;
        ranking.weigh = (!starts.are_alike()).then_some(&weigh);
        let found = solver.best_solutions(&starts, saves, ranking)?;
        Ok(Solutions {
            board: self.board.clone(),
            solvable: starts.rate(&found.covered),
            starts,
            distinct: found.count,
            unlisted: found.count - found.best.len(),
            listed: found.best,
            running: Vec::new(),
            in_full: OnceLock::new(),
            minimal: None,
            cutoff: Cutoff::default(),
        })
    }
}

impl Solutions<'_> {
    /// Keeps only a smallest set that covers every solvable queue, or at a limit the best so far.
    /// Each solution is then the one that adds the most queues to those before it.
    pub fn minimal(mut self, context: &Context<'_>) -> Self {
        let sets = Vec::from_iter(self.listed.iter().map(ListedSolution::queues));
        let found = minimal_set(&sets, &context.budget);
        let is_chosen = |(index, _): &(usize, _)| found.chosen.binary_search(index).is_ok();
        let mut left =
            Vec::from_iter(self.listed.drain(..).enumerate().filter(is_chosen).map(|(_, it)| it));
        self.running.clear();
        self.in_full.take();

        let mut covered = QueueSet::none_of(self.starts.count());
        let mut meter = context.budget.meter();
        let mut effort = 0;
        let mut gave_up = found.gave_up;
        while !left.is_empty() {
            // With no time left, a large set keeps the order that it has.
            effort += left.len() * self.starts.count().div_ceil(64);
            let stopped = meter.check().err().filter(|_| effort > EFFORT_TO_ORDER_ANYWAY);
            gave_up = gave_up.or(stopped);
            let candidates = if stopped.is_some() { &left[..1] } else { &left[..] };
            let with = |next: &ListedSolution| {
                let mut more = covered.clone();
                more.add_all(next.queues());
                self.starts.rate(&more).count
            };
            let gains = candidates.iter().map(with).enumerate();
            let (best, running) =
                gains.min_by_key(|&(_, running)| Reverse(running)).unwrap_or_default();
            let next = left.remove(best);
            covered.add_all(next.queues());
            self.listed.push(next);
            self.running.push(running);
        }
        Self { minimal: Some(Minimal { lower_bound: found.lower_bound, gave_up }), ..self }
    }

    /// The rate of the queues that some solution covers.
    pub fn solvable(&self) -> Rate {
        self.solvable
    }

    /// The solutions that are listed, each with its number of queues.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Solution, u64)> {
        let in_full = self.in_full.get_or_init(|| self.listed.iter().map(Solution::from).collect());
        in_full.iter().map(|solution| (solution, self.starts.rate(&solution.queues).count))
    }

    /// The number that are listed.
    pub(crate) fn len(&self) -> usize {
        self.listed.len()
    }

    /// The rate of a listed solution, and in a minimal set that of it and those before it.
    fn rates_of(&self, index: usize) -> (Rate, Option<Rate>) {
        let running = self.running.get(index).map(|&count| Rate { count, ..self.solvable });
        (self.starts.rate(self.listed[index].queues()), running)
    }

    /// The diagrams.
    pub fn gallery(&self) -> Gallery {
        self.gallery_of(0..self.len(), &mut |_| Ok(())).unwrap_or_default()
    }

    /// Some of the diagrams, where `spend` hears of the work for each and may stop it.
    pub(crate) fn gallery_of(
        &self,
        indices: Range<usize>,
        spend: &mut dyn FnMut(usize) -> Result<(), GaveUp>,
    ) -> Result<Gallery, GaveUp> {
        let mut gallery = Gallery::new(self.to_string());
        for index in indices {
            spend(BYTES_A_DIAGRAM)?;
            let (rate, running) = self.rates_of(index);
            let mut caption = format!("{}. {rate}", index + 1);
            if let Some(Rate { count, total }) = running {
                caption += &format!(", {:.2}% so far", 100.0 * count as f64 / total as f64);
            }
            let solution = &self.listed[index];
            gallery.push(solution.diagram(&self.board), caption, &solution.moves());
        }
        Ok(gallery)
    }

    pub(crate) fn list_at_most(&mut self, solutions: Option<usize>, cutoff: Cutoff) {
        self.cutoff = cutoff;
        let kept = solutions.unwrap_or(usize::MAX).min(self.listed.len());
        self.unlisted += self.listed.len() - kept;
        self.listed.truncate(kept);
    }

    pub(crate) fn captions(&self) -> Captions {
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

    fn gave_up(&self) -> Option<GaveUp> {
        self.minimal.and_then(|minimal| minimal.gave_up)
    }
}

impl Display for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.solvable, counted(self.distinct, "solution"))?;
        let chosen = self.listed.len() + self.unlisted;
        match self.minimal {
            None => Ok(()),
            Some(Minimal { gave_up: None, .. }) => write!(f, ", a minimal set of {chosen}"),
            Some(Minimal { gave_up: Some(why), lower_bound }) => {
                write!(
                    f,
                    ", a set of {chosen}; {why}, and a minimal set has at least {lower_bound}"
                )
            }
        }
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
            }
        };
        let solutions = || (0..self.len()).take_while(|_| self.cutoff.allows_more()).map(one);
        let mut keys = serializer.serialize_map(None)?;
        keys.serialize_entry("solvable", &self.solvable.count)?;
        keys.serialize_entry("total", &self.solvable.total)?;
        keys.serialize_entry("solutions", &Streamed(solutions))?;
        if let Some(why) = self.cutoff.reason() {
            keys.serialize_entry("cut", &why.to_string())?;
        }
        if let Some(minimal) = self.minimal {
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
