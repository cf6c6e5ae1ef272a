//! The steps of the page's editing.

use serde::{Deserialize, Serialize};
use tetris_api::{Budget, Error, Format};

use crate::canvas::{Surface, queues_in_words};
use crate::controls::controls;
use crate::drill::Drill;
use crate::edit::{Aim, Change, Shown};
use crate::error::PageError;
use crate::paint::{Stroke, mirrored};
use crate::replay::Form;
use crate::rest::Built;

/// The most bytes of text in a request of the page.
pub const MAX_REQUEST_BYTES: usize = 256 << 10;

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "lowercase")]
enum Envelope {
    Editor(Task),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "task", rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum Task {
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
    /// That board's text, mirrored.
    Mirror { board: String },
    /// A pattern in words, or null if the text is none.
    Words { pattern: String },
    /// What is left of a study's pattern after a setup.
    Rest { built: Built },
    /// What a player who practises can do now, or how the round went.
    Drill { drill: Drill },
}

impl Task {
    pub(crate) fn from_json(json: &str) -> Result<Self, PageError> {
        let Envelope::Editor(task) = serde_json::from_str(json)?;
        if task.text_bytes() > MAX_REQUEST_BYTES { Err(PageError::TooLong) } else { Ok(task) }
    }

    fn text_bytes(&self) -> usize {
        match self {
            Self::Controls {} => 0,
            Self::Replay { form }
            | Self::Export { form, .. }
            | Self::Drops { form, .. }
            | Self::Edit { form, .. } => form.moves.len() + form.board.len(),
            Self::Board { surface } => surface.board.len(),
            Self::Paint { stroke } => stroke.board.len(),
            Self::Mirror { board: text } | Self::Words { pattern: text } => text.len(),
            Self::Rest { built } => built.study.patterns.pattern.iter().map(String::len).sum(),
            Self::Drill { drill } => drill.text_bytes(),
        }
    }

    /// The result, as a line of JSON.
    pub(crate) fn reply(&self, budget: &Budget<'_>) -> Result<String, Error> {
        match self {
            Self::Export { .. } => Err(PageError::Text("An export is a file.".into()).into()),
            Self::Controls {} => line(&controls()),
            Self::Replay { form } => line(&form.replay(budget)?),
            Self::Drops { form, aim } => line(&aim.drops(form, budget)?),
            Self::Edit { form, change } => line(&change.apply(form, budget)?),
            Self::Board { surface } => line(&surface.canvas()),
            Self::Paint { stroke } => line(&stroke.apply()?),
            Self::Mirror { board } => line(&mirrored(board)?),
            Self::Words { pattern } => line(&queues_in_words(pattern)),
            Self::Rest { built } => line(&built.rest(budget)?),
            Self::Drill { drill } => line(&drill.turn(budget)?),
        }
    }

    pub(crate) fn file(&self, budget: &Budget<'_>) -> Result<(Format, Vec<u8>), Error> {
        match self {
            Self::Export { form, format, step } => {
                Ok((*format, form.export(*format, *step, budget)?))
            }
            _ => Ok((Format::Json, self.reply(budget)?.into())),
        }
    }
}

fn line(result: &impl Serialize) -> Result<String, Error> {
    Ok(serde_json::to_string(result).map_err(PageError::from)? + "\n")
}
