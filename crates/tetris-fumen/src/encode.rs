//! Writing pages as a v115 fumen.

use std::borrow::Borrow;

use tetris_engine::{Board, Steering};
use tetris_geometry::{Grid, Move, Width};

use crate::action::{self, Placed};
use crate::codes::{COLUMNS, GREY, ROWS};
use crate::field::Field;
use crate::flow::Flow;
use crate::{FumenError, MAX_PAGES, Page, PageProblem, comment, digits};

const CELLS: usize = (ROWS + 1) * COLUMNS;
/// One digit counts the pages that follow an unchanged field with no field of their own.
const MOST_REPEATS: usize = 63;

/// Writes any pages. With none it writes one that is empty.
///
/// ```
/// use tetris_fumen::{Page, decode, encode};
///
/// let mut page = Page::new(Default::default());
/// page.comment = "100%".into();
/// assert_eq!(decode(&encode([&page])?)?, [page]);
/// # Ok::<(), tetris_fumen::FumenError>(())
/// ```
///
/// # Errors
/// If a field is not 10 wide, a field or piece passes the 23 rows, or a comment or the list is too long.
pub fn encode(pages: impl IntoIterator<Item = impl Borrow<Page>>) -> Result<String, FumenError> {
    let mut writer = Writer::default();
    for page in pages {
        writer.push(page.borrow())?;
    }
    writer.finish(Grid::default())
}

/// Writes a v115 fumen with one page a move, or one page of `start` if there are no moves.
///
/// # Errors
/// If a move is refused, the width is not 10, or the game is too tall or too long.
pub fn encode_game(start: &Grid, moves: &[Move]) -> Result<String, FumenError> {
    encode_game_with(start, moves, &Steering::SRS)
}

/// [`encode_game`], for moves that are steered in another way than by SRS.
///
/// # Errors
/// As there.
pub fn encode_game_with(
    start: &Grid,
    moves: &[Move],
    steering: &Steering,
) -> Result<String, FumenError> {
    if start.width() != Width::STANDARD {
        return Err(FumenError::Width(start.width()));
    }
    let mut board = Board::from_grid(start).or(Err(FumenError::Page(1, PageProblem::TooTall)))?;
    let mut writer = Writer::default();
    for (&mv, number) in moves.iter().zip(1..) {
        let mut page = Page::new(board.to_grid());
        let landing = board.play_with(mv, steering);
        let landing =
            landing.map_err(|error| FumenError::Page(number, PageProblem::Refused(error)))?;
        page.piece = Some(mv.at_row(landing.row()));
        page.guideline_colours = number == 1;
        writer.push(&page)?;
    }
    writer.finish(board.to_grid())
}

#[derive(Default)]
struct Writer {
    data: Vec<u8>,
    pages: usize,
    flow: Flow,
    /// While the field stays unchanged, the place in `data` of the count of repeats, and its value.
    repeats: Option<(usize, usize)>,
}

impl Writer {
    fn push(&mut self, page: &Page) -> Result<(), FumenError> {
        if page.field.width() != Width::STANDARD {
            return Err(FumenError::Width(page.field.width()));
        }
        if self.pages == MAX_PAGES {
            return Err(FumenError::TooManyPages);
        }
        self.pages += 1;
        self.push_page(page).map_err(|problem| FumenError::Page(self.pages, problem))
    }

    fn push_page(&mut self, page: &Page) -> Result<(), PageProblem> {
        let is_too_high =
            |mv: Move| mv.row.is_some_and(|row| row > ROWS as u32 - mv.shape().height());
        if page.field.height() as usize > ROWS || page.piece.is_some_and(is_too_high) {
            return Err(PageProblem::TooTall);
        }
        let on_field = |mv| Placed::of(mv).filter(|placed| placed.to_move().is_some());
        let placed =
            page.piece.map(|mv| on_field(mv).ok_or(PageProblem::OverTheEdge)).transpose()?;
        self.push_field(Field::of(page));

        self.flow.carry_comment(usize::MAX);
        let has_new_comment = self.flow.comment != page.comment;
        let flags = [
            (action::RISE, page.rise),
            (action::MIRROR, page.mirror),
            (action::GUIDELINE_COLOURS, page.guideline_colours),
            (action::NEW_COMMENT, has_new_comment),
            (action::NO_LOCK, !page.lock),
        ];
        let flags = flags.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).sum();
        digits::push(&mut self.data, action::pack(placed, flags), 3);
        if has_new_comment {
            comment::push(&mut self.data, &page.comment)?;
            self.flow.set_comment(page.comment.clone());
        }
        self.flow.turn_page(page, placed);
        Ok(())
    }

    /// Writes runs of equal differences from the field that the last page left.
    fn push_field(&mut self, field: Field) {
        let before = std::mem::replace(&mut self.flow.field, field);
        let codes = self.flow.field.codes().zip(before.codes());
        let raised_differences = Vec::from_iter(codes.map(|(new, old)| new + GREY - old));
        let is_unchanged = raised_differences.iter().all(|&raised| raised == GREY);
        match &mut self.repeats {
            Some((at, count)) if is_unchanged && *count < MOST_REPEATS => {
                *count += 1;
                self.data[*at] = digits::symbol_of(*count);
            }
            _ => {
                for run in raised_differences.chunk_by(usize::eq) {
                    digits::push(&mut self.data, run[0] * CELLS + run.len() - 1, 2);
                }
                self.repeats = is_unchanged.then_some((self.data.len(), 0));
                self.data.extend(is_unchanged.then(|| digits::symbol_of(0)));
            }
        }
    }

    /// A fumen has at least one page, so with none so far it gets one of `field`.
    fn finish(mut self, field: Grid) -> Result<String, FumenError> {
        if self.pages == 0 {
            self.push(&Page::new(field))?;
        }
        let mut text = String::from("v115@");
        for (index, &symbol) in self.data.iter().enumerate() {
            // The editor breaks its strings every 47 characters, counting the version.
            text.extend((index % 47 == 42).then_some('?'));
            text.push(symbol.into());
        }
        Ok(text)
    }
}
