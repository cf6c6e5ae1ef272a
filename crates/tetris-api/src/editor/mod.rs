//! What the page needs while a game or a board is edited, for which there is no command.

mod canvas;
mod controls;
mod drill;
mod edit;
mod error;
mod export;
mod fault;
mod game;
mod paint;
mod replay;
mod written;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use self::canvas::Surface;
use self::drill::Drill;
use self::edit::{Aim, Change, Shown};
use self::error::PageError;
use self::paint::Stroke;
use self::replay::Form;
use crate::error::Result;
use crate::job::{Command, Job};
use crate::print::{Format, Look, Print, Printer};
use crate::report::Status;

/// The most bytes of text in a request of the page.
pub const MAX_REQUEST_BYTES: usize = 256 << 10;

/// A step of the page's editing, such as replaying the text so far or placing a move in it.
///
/// Its keys serve the page's own script, and may change with it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Editor(Task);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "task", rename_all = "lowercase", deny_unknown_fields)]
enum Task {
    /// What the page needs before it can draw its controls.
    Controls {},
    /// The game for the player, up to its first fault.
    Replay {
        #[serde(flatten)]
        form: Form,
    },
    /// That game as a file.
    Export {
        #[serde(flatten)]
        form: Form,
        format: Format,
        /// The step on the screen, which a still image shows.
        #[serde(default)]
        step: Option<Shown>,
    },
    /// Where a piece would land in each column.
    Drops {
        #[serde(flatten)]
        form: Form,
        #[serde(flatten)]
        aim: Aim,
    },
    /// The texts after a button has changed the game.
    Edit {
        #[serde(flatten)]
        form: Form,
        #[serde(flatten)]
        change: Change,
    },
    /// A board to draw on.
    Board {
        #[serde(flatten)]
        surface: Surface,
    },
    /// That board's text after a drag of the pointer.
    Paint {
        #[serde(flatten)]
        stroke: Stroke,
    },
    /// What a player who practises can do now, or how the round went.
    Drill { drill: Drill },
}

impl Task {
    fn text_bytes(&self) -> usize {
        match self {
            Self::Controls {} => 0,
            Self::Replay { form }
            | Self::Export { form, .. }
            | Self::Drops { form, .. }
            | Self::Edit { form, .. } => form.moves.len() + form.board.len(),
            Self::Board { surface } => surface.board.len(),
            Self::Paint { stroke } => stroke.board.len(),
            Self::Drill { drill } => drill.text_bytes(),
        }
    }
}

impl Command for Editor {
    fn look(&self, _: Format) -> Result<Look> {
        match &self.0 {
            Task::Export { form, format, .. } => Ok(form.look_of_export(*format)?),
            _ => Look::new(Format::Json, Format::DATA),
        }
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        if self.0.text_bytes() > MAX_REQUEST_BYTES {
            return Err(PageError::TooLong.into());
        }
        let context = &job.context;
        let json = match &self.0 {
            Task::Export { form, step, .. } => {
                return form.export(*step, job).map(|()| Status::Done);
            }
            Task::Controls {} => to_raw_value(&controls::controls()),
            Task::Replay { form } => to_raw_value(&form.replay(context)?),
            Task::Drops { form, aim } => to_raw_value(&aim.drops(form, context)?),
            Task::Edit { form, change } => to_raw_value(&change.apply(form, context)?),
            Task::Board { surface } => to_raw_value(&surface.canvas()),
            Task::Paint { stroke } => to_raw_value(&stroke.apply()?),
            Task::Drill { drill } => to_raw_value(&drill.turn(job)?),
        };
        job.results.put(json.map_err(PageError::from)?)?;
        Ok(Status::Done)
    }
}

impl Print for Box<RawValue> {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        if printer.look.format.is_data() { printer.line(self) } else { Err(printer.no_such_form()) }
    }
}
