//! `placements`.

use std::fmt::{self, Display};
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use tetris_engine::{Board, MoveError, Route, Steering};
use tetris_geometry::{Cell, Move, Piece, TSpin};
use tetris_notation::parse_queues;
use tetris_search::{Budget, GaveUp};

use super::lenient;
use super::options::{BoardOptions, Limits, MovementOptions, Preset, steering_in_words};
use crate::error::{Error, Result, ensure, refused};
use crate::job::{Allowance, Command, Job};
use crate::json::Cleared;
use crate::key::Key;
use crate::print::{Data, Format, Look};
use crate::report::{Count, Report, Ruled, Status};

/// The most pieces in a queue whose plays are counted.
const MAX_PIECES: usize = 64;

/// Where a piece can go. Each result has `move`, `cells`, `spin`, `cleared`, `path` and `start`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Placements {
    /// One piece, or with --count a queue such as IOL [default: standard input]
    #[serde(with = "lenient::words")]
    pub queue: Vec<String>,
    /// Print only the number of ways to play the whole queue
    #[cfg_attr(feature = "clap", arg(long))]
    pub count: bool,
    /// Before that number, print the one after each first move (implies --count)
    #[cfg_attr(feature = "clap", arg(long))]
    pub divide: bool,
    /// Move pieces as a game does; --movement and --kicks go before that
    #[cfg_attr(feature = "clap", arg(long, value_name = "GAME", ignore_case = true))]
    pub rules: Option<Preset>,
    /// The board.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub board: BoardOptions,
    /// How pieces move.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub movement: MovementOptions,
    /// When to give up.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub limits: Limits,
    /// What to print [default: text]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::formats(Format::DATA, None)))]
    pub format: Option<Format>,
}

impl Command for Placements {
    fn look(&self, usual: Format) -> Result<Look> {
        Look::new(self.format.unwrap_or(usual), Format::DATA)
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let queues = job.inputs.one(Key::Queue, &self.queue)?.parse(parse_queues)?.queues;
        let [queue] = &queues[..] else {
            let count = queues.len();
            return Err(Error::new(format_args!("there are {count} queues; give only one")));
        };
        let board = self.board.start(job)?.without_colours();
        let steering = self.movement.steering_under(self.rules, job)?;
        let rules = steering_in_words(&steering);
        if self.count || self.divide {
            let rules = format!("{rules}, no hold");
            job.name_rules(&rules);
            ensure(
                queue.len() <= MAX_PIECES,
                &format!("the limit for a queue to count is {MAX_PIECES} pieces"),
            )?;
            let shares =
                match count_plays(&board, queue, &steering, &job.budget).map_err(refused)? {
                    Ok(shares) => shares,
                    Err(why) => return job.conclude_without(why.into(), &rules),
                };
            let count = if queue.is_empty() { 1 } else { shares.iter().map(|it| it.count).sum() };
            for share in shares.into_iter().filter(|_| self.divide) {
                job.results.put(Data(share))?;
            }
            return job.conclude(Ruled::new(Count { count }, &rules));
        }
        let [piece] = queue[..] else {
            return Err(Error::new(
                "placements are listed for one piece; --count counts the ways to play a queue",
            ));
        };
        job.name_rules(rules);
        let routes = board.routes(piece, &steering);
        for route in routes.map_err(|why| Error::new(format_args!("the piece {why}")))? {
            let Route { placement, spin, start, keys, .. } = route;
            let mv = placement.mv();
            let cells = placement.cells();
            let cleared = Cleared(board.clone().play_with(mv, &steering).map_err(refused)?);
            let path = keys.iter().map(ToString::to_string).collect();
            let arrival = Arrival { mv, cells, spin, cleared, path, start };
            job.results.put(Data(Ruled::new(arrival, rules)))?;
        }
        Ok(Status::Done)
    }
}

/// The number of plays that begin with one move.
#[derive(Serialize)]
struct Share {
    #[serde(rename = "move")]
    mv: Move,
    count: u64,
}

impl Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\t{}", self.mv, self.count)
    }
}

impl Report for Share {}

/// Shares out the first piece's placements among the threads.
fn count_plays(
    board: &Board,
    queue: &[Piece],
    steering: &Steering,
    budget: &Budget<'_>,
) -> Result<Result<Vec<Share>, GaveUp>, MoveError> {
    let Some((&first, later)) = queue.split_first() else { return Ok(Ok(Vec::new())) };
    let counts = budget.pool().map(&board.placements_with(first, steering), |&mv| {
        let mut after = board.clone();
        after.play_with(mv, steering)?;
        let mut meter = budget.meter();
        let mut allowed = Ok(());
        let count = after.count_plays(later, steering, &mut |plays| {
            allowed = meter.spend(plays as usize).and_then(|()| meter.check());
            if allowed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(allowed.map(|()| Share { mv, count: count.unwrap_or_default() }))
    });
    counts.into_iter().collect()
}

/// A placement, a spin with which the piece can arrive, and the fewest keys to do so.
#[derive(Serialize)]
struct Arrival {
    #[serde(rename = "move")]
    mv: Move,
    cells: [Cell; 4],
    spin: TSpin,
    cleared: Cleared,
    path: Vec<String>,
    start: Move,
}

impl Display for Arrival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\t{}\t{}\t{}", self.mv, self.spin, self.cleared, self.path.join(" "))
    }
}

impl Report for Arrival {}
