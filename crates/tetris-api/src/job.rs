//! One request in progress: what it reads, may spend, and gives out.

use std::fmt::Display;
use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use tetris_search::Budget;

use crate::answer::Answer;
use crate::context::Context;
use crate::error::{Error, Result, ensure};
use crate::host::{Clock, Host};
use crate::input::Inputs;
use crate::note::{Note, Notes, Remark};
use crate::print::{Format, Found, Look, Play, Printer, Results};
use crate::report::{Report, Status};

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
    pub(crate) context: Context<'a>,
    pub(crate) inputs: Inputs,
    pub(crate) look: Look,
    pub(crate) notes: &'a Notes<'a>,
    pub(crate) results: Results<'a>,
}

impl Job<'_> {
    /// Says in a note why there are no moves, if the format has no room for that in their place.
    pub(crate) fn explain_missing_picture(&self, verdict: &dyn Display) {
        if !self.look.format.holds_many() {
            self.notes.info(verdict);
        }
    }

    /// Names the rules of the results that follow, unless these will do that themselves.
    pub(crate) fn name_rules(&self, rules: &str) {
        if self.look.format != Format::Json {
            self.notes.add(Note::Rules(Remark::new(rules)));
        }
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
        Ok(self.context.budget.meter().check()?)
    }
}

pub(crate) fn perform(command: &dyn Command, usual: Format, host: Host<'_>) -> Result<Answer> {
    let look = Look { has_colour: host.has_colour, ..command.look(usual)? };
    let allowance = command.allowance();
    let is_time_up = timer(allowance.time_to_search, host.clock)?;
    let watcher = host.budget.watcher();
    let may_go_on = |steps| watcher(steps) && !is_time_up();
    let budget = tightened(host.budget.clone(), allowance).watch(&may_go_on);

    let notes = Notes::new(host.listener);
    let tell = |notice| notes.notice(notice);
    let mut job = Job {
        inputs: Inputs::new(host.inputs, allowance.time_to_read, budget.meter().bytes_left()),
        results: match host.output {
            Some(output) => {
                Results::Printed(Printer::new(look.clone(), &mut *output, budget.meter()))
            }
            None => Results::Kept(Vec::new()),
        },
        context: Context::new(budget).on_notice(&tell),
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
    let results = job.results.into_kept();
    Ok(Answer { status, has_errors: notes.has_errors(), notes: notes.take_kept(), results, look })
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
