//! Reading a fumen, a page at a time.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::codes::{COLUMNS, GREY};
use crate::flow::Flow;
use crate::link::Link;
use crate::{FumenError, MAX_PAGES, Page, PageProblem, action, comment, digits};

/// Reads the pages of the fumen in `text`, which may be a URL. There is at least one.
///
/// A suffix chooses some: `#2:5` is pages 2 to 5, and `#2` is page 2 and all after it.
///
/// # Errors
/// If the fumen is missing, damaged or too long, or lacks a chosen page.
pub fn decode(text: &str) -> Result<Vec<Page>, FumenError> {
    pages(text)?.collect()
}

/// As [`decode`], but holds only one page at a time.
///
/// ```
/// let mut pages = tetris_fumen::pages("v115@vhChOJhwBDtB#2")?;
/// assert_eq!(pages.next().unwrap()?.field.to_string(), "IIII......");
/// # Ok::<(), tetris_fumen::FumenError>(())
/// ```
///
/// # Errors
/// If there is no fumen, or it has a character that it cannot have.
pub fn pages(text: &str) -> Result<Pages, FumenError> {
    let Link { rows, digits, chosen } = Link::read(text)?;
    Ok(Pages {
        digits: digits.into(),
        digits_read: 0,
        pages_read: 0,
        rows,
        chosen,
        longest_quiz: usize::MAX,
        flow: Flow::default(),
        unchanged: 0,
        is_over: false,
    })
}

/// The pages of a fumen. It ends after an error.
#[derive(Clone)]
pub struct Pages {
    digits: Arc<[u8]>,
    digits_read: usize,
    pages_read: usize,
    rows: usize,
    chosen: Option<RangeInclusive<usize>>,
    longest_quiz: usize,
    flow: Flow,
    /// How many more pages have no field of their own.
    unchanged: usize,
    is_over: bool,
}

impl Iterator for Pages {
    type Item = Result<Page, FumenError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_over {
            return None;
        }
        let page = self.next_chosen().transpose();
        self.is_over = !matches!(page, Some(Ok(_)));
        page
    }
}

impl Pages {
    /// Whether a suffix chooses the pages.
    pub fn are_chosen(&self) -> bool {
        self.chosen.is_some()
    }

    /// Whether that suffix names only the first of them, as `#2` does.
    pub fn are_chosen_by_the_first(&self) -> bool {
        self.chosen.as_ref().is_some_and(|pages| *pages.end() == usize::MAX)
    }

    /// Lets a quiz that moves on show only so many of its next pieces. Each page of a quiz has a
    /// comment of its own, so this bounds the memory that it takes to keep them.
    pub fn with_quizzes_cut_to(self, pieces: usize) -> Self {
        Self { longest_quiz: pieces, ..self }
    }

    fn next_chosen(&mut self) -> Result<Option<Page>, FumenError> {
        let (first, last) = self.chosen.clone().unwrap_or(1..=usize::MAX).into_inner();
        while self.pages_read < last {
            if self.pages_read > 0 && self.digits_read == self.digits.len() {
                let asked = if last == usize::MAX { first } else { last };
                let missing = FumenError::NoSuchPage { asked, last: self.pages_read };
                return if asked > self.pages_read { Err(missing) } else { Ok(None) };
            }
            if self.pages_read == MAX_PAGES {
                return Err(FumenError::TooManyPages);
            }
            self.pages_read += 1;
            let digits = Arc::clone(&self.digits);
            let mut unread = &digits[self.digits_read..];
            let page = self
                .read_page(&mut unread)
                .map_err(|why| FumenError::Page(self.pages_read, why))?;
            self.digits_read = digits.len() - unread.len();
            if page.number >= first {
                return Ok(Some(page));
            }
        }
        Ok(None)
    }

    fn read_page(&mut self, unread: &mut &[u8]) -> Result<Page, PageProblem> {
        match self.unchanged.checked_sub(1) {
            Some(left) => self.unchanged = left,
            None => self.edit_field(unread)?,
        }
        let (placed, flags) = action::unpack(digits::take(unread, 3)?, self.rows);
        let has = |flag| flags & flag != 0;
        if has(action::NEW_COMMENT) {
            self.flow.set_comment(comment::take(unread)?.into());
        } else {
            self.flow.carry_comment(self.longest_quiz);
        }
        let piece = placed.and_then(action::Placed::to_move);
        let page = Page {
            field: self.flow.field.to_grid(),
            piece,
            comment: Arc::clone(&self.flow.comment),
            lock: !has(action::NO_LOCK),
            rise: has(action::RISE),
            mirror: has(action::MIRROR),
            guideline_colours: has(action::GUIDELINE_COLOURS),
            garbage: self.flow.field.garbage(),
            number: self.pages_read,
            is_piece_off_field: placed.is_some() && piece.is_none(),
        };
        self.flow.turn_page(&page, placed);
        Ok(page)
    }

    /// Applies runs of equal differences between this page's codes and the last one's.
    fn edit_field(&mut self, unread: &mut &[u8]) -> Result<(), PageProblem> {
        let cells = (self.rows + 1) * COLUMNS;
        let mut is_unchanged = false;
        let mut done = 0;
        while done < cells {
            let run = digits::take(unread, 2)?;
            let raised_difference = run / cells;
            let len = run % cells + 1;
            // Some tools let the last run pass the end of the field.
            for index in done..cells.min(done + len) {
                let cell = self.flow.field.cell_mut(self.rows, index);
                let code = (usize::from(*cell) + raised_difference).checked_sub(GREY);
                *cell = code.filter(|&code| code <= GREY).ok_or(PageProblem::Damaged)? as u8;
            }
            is_unchanged |= raised_difference == GREY && len == cells;
            done += len;
        }
        if is_unchanged {
            self.unchanged = digits::take(unread, 1)?;
        }
        Ok(())
    }
}
