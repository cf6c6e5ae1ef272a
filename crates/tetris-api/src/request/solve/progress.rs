//! Answering the queues of `solve` as they arrive.

use std::sync::Arc;

use tetris_engine::{Board, Steering};
use tetris_notation::Queue;
use tetris_solver::{Rules, Setup};

use super::solved::{Solved, Tilings};
use crate::error::{Error, Result, ensure};
use crate::job::Job;
use crate::print::{Exhibit, Format, Gallery, Look, Print, Printer};
use crate::report::{Report, Ruled, Status};
use crate::request::options::rules_in_words;

/// Queues are solved and given out at most this many at a time.
const CHUNK: usize = 256;

/// What the results of all the queues share.
pub(super) struct Question {
    board: Board,
    steering: Steering,
    tilings: Tilings,
    is_diagram: bool,
    rules: String,
    /// A queue that starts with a piece in hold is played with hold.
    rules_with_hold: String,
}

impl Question {
    pub(super) fn new(board: Board, rules: &Rules, tilings: Tilings, is_diagram: bool) -> Self {
        let in_words = |hold| rules_in_words(&rules.clone().with_hold(hold), true, None, None);
        let steering = rules.steering.clone();
        Self {
            board,
            steering,
            tilings,
            is_diagram,
            rules: in_words(rules.hold),
            rules_with_hold: in_words(true),
        }
    }

    fn rules_for(&self, is_first_held: bool) -> &str {
        if is_first_held { &self.rules_with_hold } else { &self.rules }
    }
}

/// The queues that have been read, and how those that are answered came out.
pub(super) struct Progress<'a> {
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
    pub(super) fn new(
        question: Question,
        solve: &'a dyn Fn(&[Queue]) -> Vec<Solved>,
        look: &Look,
    ) -> Self {
        let has_headings = question.tilings == Tilings::List && look.format != Format::Json;
        Self {
            question: Arc::new(question),
            solve,
            looks_ahead: has_headings || !look.format.holds_many(),
            waiting: Vec::new(),
            queues: 0,
            named_rules: String::new(),
            has_no: false,
            gave_up: false,
        }
    }

    pub(super) fn add(&mut self, queues: Vec<Queue>, job: &mut Job<'_>) -> Result<()> {
        self.queues += queues.len();
        self.waiting.extend(queues);
        if self.looks_ahead && self.queues < 2 { Ok(()) } else { self.answer_waiting(job) }
    }

    pub(super) fn answer_waiting(&mut self, job: &mut Job<'_>) -> Result<()> {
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
                if let Some(conclusion) = solved.conclusion() {
                    job.explain_missing_picture(conclusion);
                }
                let question = Arc::clone(&self.question);
                job.results.put(Answered { question, solved, is_first_held, is_one_of_many })?;
            }
            job.results.flush()?;
        }
        Ok(())
    }

    pub(super) fn status(&self) -> Status {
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
        let Question { board, steering, tilings, is_diagram, .. } = &*self.question;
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
        if let Some(conclusion) = solved.conclusion() {
            return printer.report_for_game(conclusion);
        }
        if *is_diagram || is_list && !format.holds_many() {
            let mut gallery =
                Gallery::new(format!("Solutions for {}. Rules: {rules}", solved.queue()));
            for (moves, number) in solved.solutions().zip(1..) {
                let setup = Setup::from_play(board, steering, moves);
                let setup = setup.ok_or_else(|| Error::new("the solution has no piece to draw"))?;
                let caption = format!("solution {number}");
                gallery.add(Exhibit {
                    moves: moves.to_vec(),
                    ..Exhibit::new(setup.diagram(), setup.tiles(), None, caption)
                });
            }
            return printer.diagrams(&gallery);
        }
        for moves in solved.solutions() {
            printer.solution(board, steering, moves)?;
        }
        Ok(())
    }
}
