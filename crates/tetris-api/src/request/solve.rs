//! `solve`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tetris_notation::{Lead, Queue, QueueProblem, QueueReader};

use super::options::{
    Asked, BOARD_HINT, BoardOptions, ClearOptions, HoldOptions, Limits, MovementOptions,
    PictureOptions, at_most_one, rules_in_words,
};
use crate::error::{Error, Result, ensure};
use crate::input::{Document, Parts};
use crate::job::{Allowance, Command, Job};
use crate::key::Key;
use crate::print::{Format, Look, Print, Printer};
use crate::report::{Report, Ruled, Status};
use crate::work::board::BoardRequest;
use crate::work::clearing::{Clearing, Solved, Tilings};
use crate::work::reductions::take_apart;

/// Queues are solved and given out at most this many at a time.
const CHUNK: usize = 256;

/// Moves that clear a board. Each queue has a result, with `queue`, `answer`, and `moves` or `reason`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Solve {
    /// Queues, one a line. Without a `board` they may follow one, as [`Partition`](super::Partition) writes them.
    pub queue: Option<String>,
    /// The board.
    #[serde(flatten)]
    pub board: BoardOptions,
    /// What counts as clearing it.
    #[serde(flatten)]
    pub clear: ClearOptions,
    /// Whether there is hold.
    #[serde(flatten)]
    pub hold: HoldOptions,
    /// How pieces move.
    #[serde(flatten)]
    pub movement: MovementOptions,
    /// When to give up.
    #[serde(flatten)]
    pub limits: Limits,
    /// Lists one solution for each distinct tiling.
    pub all: bool,
    /// Counts the distinct tilings.
    pub count: bool,
    /// Draws each solution as one coloured diagram, with its full rows kept.
    pub diagram: bool,
    /// How to draw.
    #[serde(flatten)]
    pub picture: PictureOptions,
}

impl Command for Solve {
    fn look(&self, usual: Format) -> Result<Look> {
        let look = self.picture.look_for_clears(usual)?;
        let diagram = ("--diagram", self.diagram);
        at_most_one(&[("--count", self.count), ("--all", self.all)])?;
        at_most_one(&[diagram, ("--count", self.count)])?;
        at_most_one(&[diagram, ("--steps", self.picture.steps)])?;
        at_most_one(&[diagram, ("--moves", self.picture.move_range.is_some())])?;
        ensure(!self.count || look.format.is_data(), "--count prints text or json")?;
        let is_json = look.format == Format::Json;
        ensure(!(self.diagram && is_json), "--diagram draws a picture, which json is not")?;
        Ok(look)
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let mut texts = job.inputs.some(Key::Queue, self.queue.as_slice())?.into_iter();
        let mut first = texts.next().map(Parts::new).transpose()?;
        let wanted = self.clear.wanted()?;
        let goal = match first.as_mut().map(take_board).transpose()?.flatten() {
            Some(lead) => {
                let read = |board: BoardRequest<'_>| board.goal(wanted, &job.context);
                self.board.read_lead(&lead, self.board.is_given(job), job, read)?
            }
            None => self.board.goal(wanted, job)?,
        };
        let clearing =
            self.clear.question(goal, &self.hold, &self.movement, Asked::default(), job)?;

        let tilings = match (self.all, self.count) {
            (true, _) => Tilings::List,
            (_, true) => Tilings::Count,
            _ => Tilings::Any,
        };
        let solve = clearing.solve(tilings, &job.context);
        let question = Arc::new(Question::new(clearing, tilings, self.diagram));
        let mut progress = Progress::new(question, &solve, &job.look);
        for parts in first.map(Ok).into_iter().chain(texts.map(Parts::new)) {
            self.read_queues(parts?, &mut progress, job)?;
        }
        progress.answer_waiting(job)?;
        Ok(progress.status())
    }
}

/// Takes the board from above the queues, if the text has one. `reduce partition` writes it so.
fn take_board(parts: &mut Parts<'_>) -> Result<Option<Document>> {
    let start = parts.peek_until(&|part| Lead::above_queues(part).is_whole())?;
    if !Lead::above_queues(start).has_board() {
        return Ok(None);
    }
    let Some((text, queues)) = take_apart(&parts.take_all()?) else { return Ok(None) };
    parts.put_back(queues);
    Ok(Some(Document { origin: parts.origin.clone(), text, lines_before: 0 }))
}

impl Solve {
    /// Passes on the queues of one text as they arrive.
    fn read_queues(
        &self,
        mut parts: Parts<'_>,
        progress: &mut Progress<'_>,
        job: &mut Job<'_>,
    ) -> Result<()> {
        let mut reader = QueueReader::default();
        while let Some(part) = parts.next()? {
            let mut queues = Vec::new();
            reader.read(&part.text, |queue| queues.push(queue)).map_err(|error| {
                part.diagnose(&error).with_hint(match error.problem {
                    QueueProblem::Pattern => Some("tetris chance takes patterns"),
                    QueueProblem::Board => Some(BOARD_HINT),
                    _ => None,
                })
            })?;
            for queue in &mut queues {
                self.hold.put_held_first(queue)?;
            }
            progress.add(queues, job)?;
        }
        let origin = &parts.origin;
        let incomplete = |problem| Error::new(problem).about(origin).in_text(origin);
        for notice in reader.finish().map_err(incomplete)? {
            job.notes.warning(format_args!("{origin}: {notice}"));
        }
        Ok(())
    }
}

/// What the results of all the queues share.
struct Question {
    clearing: Clearing,
    tilings: Tilings,
    is_diagram: bool,
    rules: String,
    /// A queue that starts with a piece in hold is played with hold.
    rules_with_hold: String,
}

impl Question {
    fn new(clearing: Clearing, tilings: Tilings, is_diagram: bool) -> Self {
        let with_hold = Clearing { rules: clearing.rules.with_hold(true), ..clearing.clone() };
        let [rules, rules_with_hold] =
            [&clearing, &with_hold].map(|it| rules_in_words(it, true, None));
        Self { clearing, tilings, is_diagram, rules, rules_with_hold }
    }

    fn rules_for(&self, is_first_held: bool) -> &str {
        if is_first_held { &self.rules_with_hold } else { &self.rules }
    }
}

/// The queues that have been read, and how those that are answered came out.
struct Progress<'a> {
    question: Arc<Question>,
    solve: &'a dyn Fn(&[Queue]) -> Vec<Solved>,
    /// Some formats give one queue in another way than several, so they must know which it is.
    looks_ahead: bool,
    waiting: Vec<Queue>,
    queues: usize,
    /// The rules that were named last.
    named_rules: String,
    has_no: bool,
    gave_up: bool,
}

impl<'a> Progress<'a> {
    fn new(
        question: Arc<Question>,
        solve: &'a dyn Fn(&[Queue]) -> Vec<Solved>,
        look: &Look,
    ) -> Self {
        let has_headings = question.tilings == Tilings::List && look.format != Format::Json;
        Self {
            question,
            solve,
            looks_ahead: has_headings || !look.format.holds_many(),
            waiting: Vec::new(),
            queues: 0,
            named_rules: String::new(),
            has_no: false,
            gave_up: false,
        }
    }

    fn add(&mut self, queues: Vec<Queue>, job: &mut Job<'_>) -> Result<()> {
        self.queues += queues.len();
        self.waiting.extend(queues);
        if self.looks_ahead && self.queues < 2 { Ok(()) } else { self.answer_waiting(job) }
    }

    fn answer_waiting(&mut self, job: &mut Job<'_>) -> Result<()> {
        let is_one_of_many = self.queues > 1;
        ensure(
            job.look.format.holds_many() || !is_one_of_many,
            "this format holds the answer for one queue; for more, use text, json or fumen",
        )?;
        for chunk in std::mem::take(&mut self.waiting).chunks(CHUNK) {
            for (solved, &Queue { is_first_held, .. }) in (self.solve)(chunk).into_iter().zip(chunk)
            {
                let rules = self.question.rules_for(is_first_held);
                if self.named_rules != rules {
                    job.results.flush()?;
                    job.name_rules(rules);
                    self.named_rules = rules.to_owned();
                }
                self.has_no |= solved.status() == Status::No;
                self.gave_up |= solved.status() == Status::GaveUp;
                if let Some(verdict) = solved.verdict() {
                    job.explain_missing_picture(verdict);
                }
                let question = Arc::clone(&self.question);
                job.results.put(Answered { question, solved, is_first_held, is_one_of_many })?;
            }
            job.results.flush()?;
        }
        Ok(())
    }

    fn status(&self) -> Status {
        match self.queues {
            _ if self.gave_up => Status::GaveUp,
            1 if self.has_no => Status::No,
            // Of several queues, a no is one answer among others.
            _ => Status::Done,
        }
    }
}

struct Answered {
    question: Arc<Question>,
    solved: Solved,
    is_first_held: bool,
    is_one_of_many: bool,
}

impl Print for Answered {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        let Question { clearing, tilings, is_diagram, .. } = &*self.question;
        let rules = self.question.rules_for(self.is_first_held);
        let solved = &self.solved;
        let format = printer.look.format;
        if format == Format::Json || *tilings == Tilings::Count {
            return printer.report(&Ruled::new(solved, rules));
        }
        let is_list = *tilings == Tilings::List;
        if is_list && self.is_one_of_many {
            printer.line(&format_args!("# {}", solved.queue()))?;
        }
        if let Some(verdict) = solved.verdict() {
            return printer.report_for_game(verdict);
        }
        if *is_diagram || is_list && !format.holds_many() {
            return printer.diagrams(&clearing.gallery(solved, rules).map_err(Error::caused_by)?);
        }
        for moves in solved.solutions() {
            printer.solution(&clearing.board, &clearing.steering, moves)?;
        }
        Ok(())
    }
}
