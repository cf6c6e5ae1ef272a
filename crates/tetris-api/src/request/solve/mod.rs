//! `solve`.

mod progress;
mod solved;

use serde::{Deserialize, Serialize};
use tetris_notation::lines::every_line;
use tetris_notation::{Lead, QueueProblem, QueueReader};

use self::progress::{Progress, Question};
use self::solved::{Tilings, solving};
use super::lenient;
use super::options::{
    Asked, BOARD_HINT, BoardOptions, ClearOptions, ColourOptions, HoldOptions, Limits,
    MovementOptions, PictureOptions, at_most_one,
};
use crate::board::{BoardText, Stated};
use crate::error::{Error, Result, ensure};
use crate::input::{Document, Parts};
use crate::job::{Allowance, Command, Job};
use crate::key::Key;
use crate::print::{Format, Look};
use crate::report::Status;

/// Moves that clear a board. Each queue has a result, with `queue`, `answer`, and `moves` or `reason`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Solve {
    /// The pieces in order, such as TIOSZ [default: standard input]
    #[serde(with = "lenient::words")]
    pub queue: Vec<String>,
    /// The board.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub board: BoardOptions,
    /// What counts as clearing it.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub clear: ClearOptions,
    /// Whether there is hold.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub hold: HoldOptions,
    /// How pieces move.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub movement: MovementOptions,
    /// When to give up.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub limits: Limits,
    /// List one solution for each distinct tiling
    #[cfg_attr(feature = "clap", arg(long))]
    pub all: bool,
    /// Count the distinct tilings
    #[cfg_attr(feature = "clap", arg(long))]
    pub count: bool,
    /// Draw each solution as one coloured diagram, with its full rows kept
    #[cfg_attr(feature = "clap", arg(long))]
    pub diagram: bool,
    /// How to draw.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub picture: PictureOptions,
    /// The colours.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub colours: ColourOptions,
}

impl Command for Solve {
    fn look(&self, usual: Format) -> Result<Look> {
        let look = self.colours.on(self.picture.look_for_clears(usual)?);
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
        let mut texts = job.inputs.some(Key::Queue, &self.queue)?.into_iter();
        let mut first = texts.next().map(Parts::new).transpose()?;
        let wanted = self.clear.wanted()?;
        let goal = match first.as_mut().map(take_board).transpose()?.flatten() {
            Some(lead) => {
                let read = |board: BoardText<'_>| board.goal(wanted, job.notes);
                self.board.read_lead(&lead, self.board.is_given(job), job, read)?
            }
            None => self.board.goal(wanted, job)?,
        };
        let rules = self.clear.rules(&goal, &self.hold, &self.movement, Asked::default(), job)?;

        let tilings = match (self.all, self.count) {
            (true, _) => Tilings::List,
            (_, true) => Tilings::Count,
            _ => Tilings::Any,
        };
        let solve = solving(&goal.board, &rules, tilings, &job.budget);
        let question = Question::new(goal.board, &rules, tilings, self.diagram);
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

/// A puzzle as its board, with its rules, and its queues. The other lines and
/// any solution are left blank, so that each line keeps its number.
fn take_apart(text: &str) -> Option<(String, String)> {
    let (mut board, rest) = Lead::above_queues(text).split(text)?;
    let mut queues = String::new();
    for line in every_line(&rest).map(|line| line.text) {
        if Stated::in_text(line) != Ok(Stated::default()) {
            board += &format!("\n{line}");
        }
        let is_solution = tetris_notation::parse_moves(line).is_ok_and(|moves| !moves.is_empty());
        queues += if is_solution { "" } else { line };
        queues.push('\n');
    }
    Some((board, queues))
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
