//! One request in progress: what it reads, may spend, and gives out.

use std::fmt::Display;
use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use tetris_search::Budget;

use crate::answer::Answer;
use crate::error::{Error, Result, ensure};
use crate::host::{Clock, Host};
use crate::input::Inputs;
use crate::note::{Level, Note, Notes};
use crate::print::{Data, Format, Found, Look, Play, Printer, Results};
use crate::report::{Conclusion, Report, Ruled, Status};

/// Each kind of request, as [`perform`] sees it.
pub(crate) trait Command {
    /// How its results are to be laid out. `usual` is the format if the request names none.
    fn look(&self, usual: Format) -> Result<Look>;

    /// What it asks to be held to.
    fn allowance(&self) -> Allowance {
        Allowance::default()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status>;
}

/// A choice among kinds of request.
pub(crate) trait Commands {
    fn command(&self) -> &dyn Command;
}

/// A request's own limits, with their defaults filled in.
#[derive(Clone, Copy, Default)]
pub(crate) struct Allowance {
    pub(crate) bytes: Option<usize>,
    pub(crate) threads: Option<NonZeroUsize>,
    pub(crate) time_to_search: Option<Duration>,
    pub(crate) time_to_read: Option<Duration>,
}

pub(crate) struct Job<'a> {
    pub(crate) budget: Budget<'a>,
    pub(crate) inputs: Inputs,
    pub(crate) look: Look,
    pub(crate) notes: &'a Notes<'a>,
    pub(crate) results: Results<'a>,
}

impl Job<'_> {
    /// Says in a note why there are no moves, if the format has no room for that in their place.
    pub(crate) fn explain_missing_picture(&self, conclusion: &dyn Display) {
        if !self.look.format.holds_many() {
            self.notes.info(conclusion);
        }
    }

    /// Names the rules of the results that follow, unless these will do that themselves.
    pub(crate) fn name_rules(&self, rules: &str) {
        if self.look.format != Format::Json {
            self.notes.add_once(Note::new(Level::Rules, rules));
        }
    }

    /// Gives the last result, and returns its status.
    pub(crate) fn conclude(
        &mut self,
        result: impl Report + Send + Sync + 'static,
    ) -> Result<Status> {
        let status = result.status();
        self.results.put(Data(result))?;
        Ok(status)
    }

    /// Says why there is no result: in its place, or else in a note.
    pub(crate) fn conclude_without(&mut self, why: Conclusion, rules: &str) -> Result<Status> {
        if self.look.format.is_data() {
            return self.conclude(Ruled::new(why, rules));
        }
        self.notes.info(&why);
        Ok(why.status())
    }

    /// Gives the result of a search for moves, and returns its status.
    pub(crate) fn conclude_with_game(
        &mut self,
        report: impl Report + Send + Sync + 'static,
        play: Option<Play>,
    ) -> Result<Status> {
        let status = report.status();
        if play.is_none() {
            self.explain_missing_picture(&report);
        }
        self.results.put(Found { report, play })?;
        Ok(status)
    }

    /// Stops work that is no search, if the host's budget says so.
    pub(crate) fn check_budget(&self) -> Result<()> {
        Ok(self.budget.meter().check()?)
    }
}

pub(crate) fn perform(command: &dyn Command, host: Host<'_>) -> Result<Answer> {
    let look = Look { has_colour: host.has_colour, ..command.look(host.usual_format)? };
    let allowance = command.allowance();
    let is_time_up = timer(allowance.time_to_search, host.clock)?;
    let watcher = host.budget.watcher();
    let may_go_on = |steps| watcher(steps) && !is_time_up();
    let budget = tightened(host.budget.clone(), allowance).watch(&may_go_on);

    let notes = Notes::new(host.listener);
    let mut job = Job {
        inputs: Inputs::new(host.inputs, allowance.time_to_read, budget.meter().bytes_left()),
        results: match host.output {
            Some(output) => {
                Results::Printed(Printer::new(look.clone(), &mut *output, budget.meter()))
            }
            None => Results::Kept(Vec::new()),
        },
        budget,
        look: look.clone(),
        notes: &notes,
    };
    let answered = command.answer(&mut job).and_then(|status| job.results.flush().map(|()| status));
    let mut status = answered.map_err(|error| match job.results.failure() {
        Some(why) => Error::gave_up_while(why, "writing, so the output is cut short"),
        None => error,
    })?;
    job.inputs.finish()?;
    if let Some(why) = job.results.cutoff().reason() {
        notes.info(format_args!("{why}, while writing, so the list is cut short"));
        status = Status::GaveUp;
    }
    if notes.has_errors() {
        status = Status::Error;
    }
    Ok(Answer { status, notes: notes.take_kept(), results: job.results.into_kept(), look })
}

/// Reads some options, for a caller who does the work with them.
pub(crate) fn read_with<T>(
    host: Host<'_>,
    read: impl FnOnce(&mut Job<'_>) -> Result<T>,
) -> Result<T> {
    let mut job = Job {
        inputs: Inputs::new(host.inputs, None, host.budget.meter().bytes_left()),
        budget: host.budget,
        look: Look::default(),
        notes: &Notes::new(host.listener),
        results: Results::Kept(Vec::new()),
    };
    let value = read(&mut job)?;
    job.inputs.finish().map(|()| value)
}

fn tightened(mut budget: Budget<'_>, allowance: Allowance) -> Budget<'_> {
    if let Some(asked) = allowance.bytes {
        let bytes = granted(asked.min(budget.meter().bytes_left()));
        budget = budget.memory(bytes);
    }
    match allowance.threads {
        Some(threads) => budget.threads(Some(threads)),
        None => budget,
    }
}

/// The cap, lowered to what the system will grant, since a small allocation that fails aborts.
fn granted(asked: usize) -> usize {
    // WebAssembly never gives back what it has reserved.
    if cfg!(target_family = "wasm") {
        return asked;
    }
    // Untouched memory costs nothing. The extra half is for threads and the allocator.
    let is_granted = |&bytes: &usize| {
        let mut probe = Vec::<u8>::new();
        let result = probe.try_reserve_exact(bytes.saturating_add(bytes / 2));
        black_box(probe);
        result.is_ok()
    };
    std::iter::successors(Some(asked), |bytes| Some(bytes / 4 * 3)).find(is_granted).unwrap_or(0)
}

/// Starts a timer, which says whether `limit` has passed.
fn timer<'a>(
    limit: Option<Duration>,
    clock: Option<Clock<'a>>,
) -> Result<Box<dyn Fn() -> bool + Sync + 'a>> {
    let Some(limit) = limit else { return Ok(Box::new(|| false)) };
    if let Some(now) = clock {
        let started = now();
        return Ok(Box::new(move || now().saturating_sub(started) >= limit));
    }
    let has_clock = !cfg!(all(target_family = "wasm", target_os = "unknown"));
    ensure(has_clock, "a time limit needs a clock; give the host one")?;
    let started = Instant::now();
    Ok(Box::new(move || started.elapsed() >= limit))
}
