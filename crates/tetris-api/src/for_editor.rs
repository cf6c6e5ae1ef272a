//! What the page's editor shares with the requests, so that a text means the same to both.

use tetris_render::{Clip, Palette};
use tetris_search::Budget;

pub use crate::board::{BoardError, BoardText, Given, lines_under};
pub use crate::error::refused;
use crate::error::{Error, Result};
pub use crate::games::{check_drawable, drawing_options, wrong_claim};
use crate::held::Held;
pub use crate::json::{board_text, rows};
pub use crate::print::QUIZ_PIECES_SHOWN;
use crate::print::{Format, Look, Printer};
use crate::report::Status;

/// What to draw.
#[derive(Debug)]
pub enum Subject<'a> {
    /// A game.
    Game(&'a Clip),
    /// A game, with each of its moves.
    Steps(&'a Clip),
    /// The pages of a fumen, or only the one with this number.
    Pages(&'a str, Option<u64>),
}

/// The file that `show` would write.
pub fn draw(
    subject: &Subject<'_>,
    format: Format,
    palette: Palette,
    budget: &Budget<'_>,
) -> Result<Vec<u8>> {
    let mut look = Look { theme: palette.into(), ..Look::new(format, Format::GAME)? };
    look.steps = matches!(subject, Subject::Steps(_));
    if let Subject::Pages(_, Some(number)) = *subject {
        look.moves = number..=number;
    }
    let mut held = Held::new(budget);
    let mut printer = Printer::new(look, &mut held, Budget::new().meter());
    let drawn = match subject {
        Subject::Game(clip) | Subject::Steps(clip) => printer.game(clip),
        Subject::Pages(fumen, _) => printer.pages(fumen),
    };
    let drawn = drawn.and_then(|()| printer.flush());
    drop(printer);
    held.explain(drawn).map(|()| held.bytes)
}

/// One result, which is JSON, as [`ask::wrapped`](crate::ask::wrapped) gives those of a request.
pub fn wrapped(result: Result<String, Error>) -> String {
    match result {
        Ok(json) => crate::ask::in_wrapper(Status::Done, json, Vec::new(), None),
        Err(error) => {
            crate::ask::in_wrapper(error.status(), String::new(), Vec::new(), Some(error))
        }
    }
}
