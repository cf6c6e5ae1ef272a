//! The share of a pattern's queues that can build some setups.

use std::borrow::Cow;
use std::fmt::{self, Display};

use serde::Serialize;
use tetris_fumen::{FumenError, Page, PageProblem};
use tetris_geometry::Grid;
use tetris_notation::lines::fumens;
use tetris_notation::{BoardProblem, ParseError, parse_board};
use tetris_search::GaveUp;
use tetris_solver::{Building, QueueList, QueueSet, Setup, SetupError};
use thiserror::Error;

use super::queues::{Failing, Starts};
use super::{Queues, Rate};
use crate::print::Cutoff;
use crate::{Context, Outcome, Report};

/// Why text holds no setups.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupsError {
    /// The rows are malformed.
    #[error(transparent)]
    Rows(#[from] ParseError<BoardProblem>),
    /// A fumen is malformed, or changes its field between pieces.
    #[error(transparent)]
    Fumen(#[from] FumenError),
    /// The pieces make no setup.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

/// The most pages of a fumen that are read as setups.
const MAX_PAGES: usize = 10_000;

/// Reads a diagram in letters, or any number of fumens. A fumen has a piece on each page, or else
/// each of its pages is a coloured diagram.
///
/// # Errors
/// If the text is malformed, or a diagram does not split into pieces in exactly one way.
pub(crate) fn read_setups(text: &str) -> Result<Vec<Setup>, SetupsError> {
    let fumens = fumens(text);
    if fumens.is_empty() {
        return Ok(vec![Setup::from_diagram(&parse_board(text)?)?]);
    }
    let mut setups = Vec::new();
    for fumen in fumens {
        let pages = tetris_fumen::pages(&fumen)?.with_quizzes_cut_to(0).take(MAX_PAGES + 1);
        let pages = pages.collect::<Result<Vec<_>, _>>()?;
        if pages.len() > MAX_PAGES {
            return Err(SetupError::TooLarge.into());
        }
        if pages.iter().any(|page| page.lock && (page.piece.is_some() || page.is_piece_off_field)) {
            setups.push(piece_by_piece(&pages)?);
        } else {
            for page in &pages {
                setups.push(Setup::from_diagram(&page.field)?);
            }
        }
    }
    Ok(setups)
}

fn piece_by_piece(pages: &[Page]) -> Result<Setup, SetupsError> {
    for pair in pages.windows(2) {
        if !pair[0].field_after().same_cells(&pair[1].field) {
            return Err(FumenError::Page(pair[1].number, PageProblem::Edited).into());
        }
    }
    let locking = pages.iter().filter(|page| page.lock);
    if let Some(page) = locking.clone().find(|page| page.is_piece_off_field) {
        return Err(FumenError::Page(page.number, PageProblem::OverTheEdge).into());
    }
    let mut with_piece = locking.filter(|page| page.piece.is_some()).peekable();
    let board = with_piece.peek().map(|page| page.field.clone()).unwrap_or_default();
    Ok(Setup::from_moves(&board, &Vec::from_iter(with_piece.filter_map(|page| page.piece)))?)
}

/// Setups, and the rules to build them by.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CoverRequest {
    /// The setups.
    pub setups: Vec<Setup>,
    /// The rules.
    pub building: Building,
    /// Whether each setup's mirror image follows it.
    pub mirror: bool,
    /// Whether the result lists the queues that build none.
    pub lists_failing: bool,
}

/// How many queues can build each setup, any of them, and all.
#[derive(Debug, Serialize)]
pub struct Cover<'q> {
    covered: u64,
    total: u64,
    setups: Vec<Covered>,
    all: u64,
    #[serde(flatten)]
    failing: Option<Failing<'q>>,
}

#[derive(Debug, Serialize)]
struct Covered {
    covered: u64,
    setup: usize,
    mirrored: bool,
    rows: Grid,
}

impl CoverRequest {
    /// Counts the queues that can build the setups. A mirror image is checked anew, since kicks
    /// are not symmetric.
    pub fn run<'q>(&self, queues: &'q Queues, context: &Context<'_>) -> Outcome<Cover<'q>> {
        self.count(Cow::Borrowed(queues), context)
    }

    pub(crate) fn count<'q>(
        &self,
        queues: Cow<'q, Queues>,
        context: &Context<'_>,
    ) -> Outcome<Cover<'q>> {
        Outcome::unless_gave_up(self.try_to_count(queues, context))
    }

    fn try_to_count<'q>(
        &self,
        queues: Cow<'q, Queues>,
        context: &Context<'_>,
    ) -> Result<Cover<'q>, GaveUp> {
        let mut building = self.building.clone();
        building.hold = queues.needs_hold(building.hold, context);
        let pieces = self.setups.iter().map(|setup| setup.tiles().len()).fold(0, usize::max);
        let starts =
            Starts::new(queues, |len| len.min(pieces + usize::from(building.hold)), context)?;
        let budget = starts.rest_of(&context.budget);
        budget.meter().take(starts.count() / 2)?;

        let mut any = QueueSet::none_of(starts.count());
        let mut all = None::<QueueSet>;
        let mut setups = Vec::new();
        for (given, number) in self.setups.iter().zip(1..) {
            for mirrored in [false, true].into_iter().filter(|&mirrored| self.mirror || !mirrored) {
                let setup = if mirrored { given.mirrored() } else { given.clone() };
                let covered = building.covered(&setup, &starts, &budget)?;
                any.add_all(&covered);
                all.get_or_insert_with(|| covered.clone()).keep_only(&covered);
                let covered = starts.rate(&covered).count;
                setups.push(Covered { covered, setup: number, mirrored, rows: setup.diagram() });
            }
        }
        let Rate { count: covered, total } = starts.rate(&any);
        let all = all.map_or(0, |all| starts.rate(&all).count);
        let failing = self.lists_failing.then(|| Failing::new(starts, any));
        Ok(Cover { covered, total, setups, all, failing })
    }
}

impl Cover<'_> {
    /// The rate of the queues that can build some setup.
    pub fn any(&self) -> Rate {
        Rate { count: self.covered, total: self.total }
    }

    pub(crate) fn cut_by(mut self, cutoff: Cutoff) -> Self {
        if let Some(failing) = &mut self.failing {
            failing.cutoff = cutoff;
        }
        self
    }

    /// The number of queues that can build each.
    pub fn each(&self) -> impl Iterator<Item = u64> {
        self.setups.iter().map(|setup| setup.covered)
    }
}

impl Display for Cover<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rate = |count| Rate { count, total: self.total };
        for Covered { covered, setup, mirrored, .. } in &self.setups {
            writeln!(
                f,
                "setup {setup}{}: {}",
                if *mirrored { ", mirrored" } else { "" },
                rate(*covered)
            )?;
        }
        write!(f, "any: {}\nall: {}", self.any(), rate(self.all))?;
        self.failing.iter().try_for_each(|failing| failing.fmt(f))
    }
}

impl Report for Cover<'_> {}
