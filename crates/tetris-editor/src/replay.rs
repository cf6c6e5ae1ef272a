//! The replay view's form, and the game that it shows.

use serde::{Deserialize, Serialize};
use tetris_fumen::Page;
use tetris_geometry::{Cell, Grid, Movement};
use tetris_render::{PlayerData, Style, UnknownPalette};
use tetris_search::GaveUp;

use crate::error::PageError;
use crate::fault::Fault;
use crate::game::Played;
use tetris_api::Budget;

/// What the user has typed and chosen.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Form {
    pub(crate) moves: String,
    pub(crate) board: String,
    /// Without one a list is steered by SRS, and a fumen by any table that suits it.
    pub(crate) movement: Option<Movement>,
    pub(crate) palette: Option<String>,
    /// Which of several games to show, from 1. The default is the last.
    pub(crate) game: Option<usize>,
}

/// A game for the player, up to its first fault.
#[derive(Serialize)]
pub(crate) struct Replayed {
    fault: Option<Fault>,
    notes: Vec<String>,
    game: PlayerData,
    /// The number of games in the text, and which of them this is.
    games: usize,
    number: usize,
    fumen: Option<Fumen>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Fumen {
    /// Whether `game` is these pages played. If not, it is only the first one's field.
    is_game: bool,
    pages: Vec<ShownPage>,
}

/// A page as an editor shows it.
#[derive(Serialize)]
struct ShownPage {
    number: usize,
    #[serde(serialize_with = "tetris_api::for_editor::rows")]
    rows: Grid,
    piece: Option<[Cell; 4]>,
    /// It is left out while it stays the same, since it can be far longer than the page.
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<String>,
}

impl Form {
    pub(crate) fn replay(&self, budget: &Budget<'_>) -> Result<Replayed, PageError> {
        let style = self.style()?;
        let Played { clip, fault, notes, pages, is_diagrams, games, games_before, .. } =
            self.play(budget)?;
        let is_game = !is_diagrams && fault.is_none();
        let fumen = (!pages.is_empty()).then(|| Fumen { is_game, pages: shown(&pages) });
        Ok(Replayed {
            fault,
            notes,
            game: clip.player_data(&style)?,
            games,
            number: games_before + 1,
            fumen,
        })
    }

    pub(crate) fn play(&self, budget: &Budget<'_>) -> Result<Played, GaveUp> {
        Played::new(&self.moves, &self.board, self.movement.map(Into::into), self.game, budget)
    }

    pub(crate) fn style(&self) -> Result<Style, UnknownPalette> {
        let mut style = Style::default();
        if let Some(name) = &self.palette {
            style.theme.palette = name.parse()?;
        }
        Ok(style)
    }
}

fn shown(pages: &[Page]) -> Vec<ShownPage> {
    let mut comment_before = "";
    let mut shown = Vec::new();
    for page in pages {
        shown.push(ShownPage {
            number: page.number,
            rows: page.field_with_piece(),
            piece: page.piece_cells(),
            comment: (*page.comment != *comment_before).then(|| page.comment.to_string()),
        });
        comment_before = &page.comment;
    }
    shown
}
