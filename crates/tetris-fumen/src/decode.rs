use std::sync::Arc;

use tetris_geometry::{Block, Grid, Move};

use crate::field::{COLUMNS, Field, GREY, ROWS};
use crate::quiz::Quiz;
use crate::{FumenError, MAX_PAGES, PageProblem, action, comment, digits};

/// One page of a fumen.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Page {
    /// The field before the piece is played, without the garbage row under its floor.
    pub field: Grid,
    /// The piece, always with its row.
    pub piece: Option<Move>,
    /// The comment, carried over from earlier pages if this one sets none.
    pub comment: Arc<str>,
    /// Whether the piece is added and full rows clear before the next page.
    pub lock: bool,
    /// Whether the garbage row then rises into the field. It does so only with `lock`.
    pub rise: bool,
    /// Whether the field is then mirrored. It is so only with `lock`.
    pub mirror: bool,
    /// Whether a viewer should use guideline colours. It counts on the first page only.
    pub guideline_colours: bool,
}

/// Whether `text` has the mark of a fumen of any version, such as `v115@`.
pub fn is_fumen(text: &str) -> bool {
    split_version(&comment::unescape(text)).is_some()
}

fn split_version(text: &str) -> Option<(&str, &str)> {
    text.match_indices('@').find_map(|(at, _)| {
        let version =
            text.get(at.checked_sub(4)?..at)?.strip_prefix(['v', 'm', 'd', 'V', 'M', 'D'])?;
        version.bytes().all(|byte| byte.is_ascii_digit()).then(|| (version, &text[at + 1..]))
    })
}

/// Reads the pages of the fumen in `text`, which may be a URL. There is at least one.
///
/// # Errors
/// If the fumen is missing, damaged or too long, or puts a piece over the edge.
pub fn decode(text: &str) -> Result<Vec<Page>, FumenError> {
    let text = comment::unescape(text);
    let (rows, data) = match split_version(&text) {
        Some(("115", data)) => (ROWS, data),
        Some(("110", data)) => (21, data),
        _ => return Err(FumenError::Version),
    };
    // What follows in a URL, or closes the quotes or brackets around it, is not data.
    let data = data.split(['&', '#']).next().unwrap_or(data);
    let data = data.trim_end_matches(|c: char| c.is_whitespace() || "\"'`’”)]>,;.".contains(c));
    let symbols = data.chars().filter(|&c| c != '?' && !c.is_whitespace());
    let values = symbols.map(|c| digits::value_of(c).ok_or(FumenError::Character(c)));
    let values = values.collect::<Result<Vec<u8>, _>>()?;

    let mut reader = Reader { values: &values, rows, ..Reader::default() };
    let mut pages = Vec::new();
    while pages.is_empty() || !reader.values.is_empty() {
        if pages.len() == MAX_PAGES {
            return Err(FumenError::TooManyPages);
        }
        pages.push(reader.page().map_err(|problem| FumenError::Page(pages.len() + 1, problem))?);
    }
    Ok(pages)
}

#[derive(Default)]
struct Reader<'a> {
    values: &'a [u8],
    rows: usize,
    field: Field,
    /// How many more pages have no field of their own.
    unchanged: usize,
    comment: Arc<str>,
    quiz: Option<Quiz>,
}

impl Reader<'_> {
    fn page(&mut self) -> Result<Page, PageProblem> {
        match self.unchanged.checked_sub(1) {
            Some(left) => self.unchanged = left,
            None => self.edit_field()?,
        }
        let (piece, flags) = action::unpack(digits::take(&mut self.values, 3)?, self.rows)?;
        let has = |flag| flags & flag != 0;
        self.update_comment(has(action::NEW_COMMENT))?;
        let page = Page {
            field: self.field.to_grid(),
            piece,
            comment: Arc::clone(&self.comment),
            lock: !has(action::NO_LOCK),
            rise: has(action::RISE),
            mirror: has(action::MIRROR),
            guideline_colours: has(action::GUIDELINE_COLOURS),
        };
        if page.lock {
            self.lock(&page);
        }
        Ok(page)
    }

    /// Applies runs of equal differences between this page's codes and the last one's.
    fn edit_field(&mut self) -> Result<(), PageProblem> {
        let cells = (self.rows + 1) * COLUMNS;
        let mut done = 0;
        while done < cells {
            let run = digits::take(&mut self.values, 2)?;
            let (raised_difference, len) = (run / cells, run % cells + 1);
            for index in done..done + len {
                let cell = self.field.cell_mut(self.rows, index).ok_or(PageProblem::Damaged)?;
                let code = (usize::from(*cell) + raised_difference).checked_sub(GREY);
                *cell = code.filter(|&code| code <= GREY).ok_or(PageProblem::Damaged)? as u8;
            }
            if (raised_difference, len) == (GREY, cells) {
                self.unchanged = digits::take(&mut self.values, 1)?;
            }
            done += len;
        }
        Ok(())
    }

    fn update_comment(&mut self, is_new: bool) -> Result<(), PageProblem> {
        if is_new {
            self.comment = comment::take(&mut self.values)?.into();
            self.quiz = Quiz::parse(&self.comment);
        } else if let Some(quiz) = self.quiz.take() {
            let settled = quiz.settled();
            let text = settled.as_ref().map_or_else(String::clone, Quiz::to_string);
            if *self.comment != text {
                self.comment = text.into();
            }
            self.quiz = settled.ok();
        }
        Ok(())
    }

    fn lock(&mut self, page: &Page) {
        if let Some(mv @ Move { row: Some(row), piece, .. }) = page.piece {
            mv.cells(row).into_iter().for_each(|cell| self.field.fill(cell, Block::Piece(piece)));
            self.quiz.iter_mut().for_each(|quiz| quiz.play(piece));
        }
        self.field.clear_full_rows();
        if page.rise {
            self.field.rise();
        }
        if page.mirror {
            self.field.mirror();
        }
    }
}
