//! `placements`.

use serde::{Deserialize, Serialize};
use tetris_engine::Steering;
use tetris_notation::parse_queues;

use super::options::{BoardOptions, Limits, MovementOptions, steering_in_words};
use crate::error::{Error, Result, refused};
use crate::job::{Allowance, Command, Job};
use crate::key::Key;
use crate::print::{Data, Format, Look};
use crate::report::{Ruled, Status};
use crate::work::placements;

/// Where a piece can go. Each result has `move`, `cells`, `spin`, `cleared`, `path` and `start`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Placements {
    /// One piece, or with `count` a queue.
    pub queue: Option<String>,
    /// Gives only the number of ways to play the whole queue.
    pub count: bool,
    /// The board.
    #[serde(flatten)]
    pub board: BoardOptions,
    /// How pieces move.
    #[serde(flatten)]
    pub movement: MovementOptions,
    /// When to give up.
    #[serde(flatten)]
    pub limits: Limits,
    /// Text or JSON.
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
        let board = self.board.start(job)?;
        let steering = self.movement.steering(job)?.unwrap_or(Steering::SRS);
        let rules = steering_in_words(&steering);
        if self.count {
            let rules = format!("{rules}, no hold");
            job.name_rules(&rules);
            let count = placements::count(&board, queue, &steering, &job.context);
            return job.results.conclude(Ruled::new(count.map_err(refused)?, &rules));
        }
        let [piece] = queue[..] else {
            return Err(Error::new(
                "placements are listed for one piece; --count counts the ways to play a queue",
            ));
        };
        job.name_rules(rules);
        for arrival in placements::list(&board, piece, &steering).map_err(refused)? {
            job.results.put(Data(Ruled::new(arrival, rules)))?;
        }
        Ok(Status::Done)
    }
}
