//! The calls that came before requests did. They keep working, and each names its successor.

/// What a pasted board means.
#[deprecated(note = "use `request::BoardOptions` in a request to `run`")]
pub mod board {
    use crate::work::board as work;
    pub use crate::work::board::{BoardError, PageChoice, ToClear};

    /// A board as the user gave it.
    pub type BoardRequest<'a> = work::BoardRequest<'a>;
}

/// Clearing a board with given queues or those of a pattern, and building setups.
pub mod clearing {
    use tetris_solver::Setup;

    use crate::work::clearing as work;
    pub use crate::work::clearing::{Chance, Cover, Rate, SetupsError, Solutions, Solved, Tilings};

    /// A board to clear, and the rules to do it by.
    #[deprecated(
        note = "use `run` with `request::Solve`, `request::Chance` or `request::Solutions`"
    )]
    pub type Clearing = work::Clearing;

    /// The queues to ask about.
    #[deprecated(note = "use `request::PatternOptions`")]
    pub type Queues = work::Queues;

    /// Setups, and the rules to build them by.
    #[deprecated(note = "use `run` with `request::Cover`")]
    pub type CoverRequest = work::CoverRequest;

    /// Reads a diagram in letters, or any number of fumens.
    #[deprecated(note = "use `run` with `request::Cover`")]
    pub fn read_setups(text: &str) -> Result<Vec<Setup>, SetupsError> {
        work::read_setups(text)
    }
}

/// Pictures that are no game.
#[deprecated(note = "use `run` with `request::Show` or `request::Solutions`, and a `format`")]
pub mod diagrams {
    use crate::work::diagrams as work;
    pub use crate::work::diagrams::{Diagrams, Gallery, PagePicture};

    /// Some pages of a fumen, as an editor shows them.
    pub type FumenPages<'a> = work::FumenPages<'a>;
}

/// Lists of polyominoes and polycubes.
#[deprecated(note = "use `run` with `request::Forms`")]
pub mod forms {
    use tetris_packing::{Form, Kind, Space};
    use tetris_render::{Plate, RenderError};

    use crate::work::forms as work;
    pub use crate::work::forms::ListedForm;

    /// Numbers forms from 1.
    pub fn list_forms(forms: impl Iterator<Item = Form>) -> impl Iterator<Item = ListedForm> {
        work::list_forms(forms)
    }

    /// The forms as one picture.
    pub fn plate_of_forms(
        forms: impl Iterator<Item = Form>,
        space: Space,
        kind: Kind,
    ) -> Result<Plate, RenderError> {
        work::plate_of_forms(forms, space, kind)
    }
}

/// Games that are replayed: their results, their steps and their pictures.
#[deprecated(note = "use `run` with `request::Count` or `request::Show`")]
pub mod games {
    use std::io::{self, Write};

    use tetris_engine::{Board, Steering};
    use tetris_fumen::FumenError;
    use tetris_render::Clip;
    use tetris_replay::Options;

    use crate::work::{games as work, line, steps};

    /// The result of a game.
    pub type Score = work::Score;
    /// What stands for a bad game.
    pub type Placeholder = work::Placeholder;
    /// One move of a game, and what it did.
    pub type Step = steps::Step;
    /// Numbers the moves of one game after another.
    pub type Trace = steps::Trace;
    /// The picture of a game as data.
    pub type Picture = work::Picture;

    /// Options for a replay that reads fumens too.
    pub fn replay_options(start: Board, steering: Option<Steering>) -> Options {
        work::replay_options(start, steering)
    }

    /// [`replay_options`] for drawing.
    pub fn drawing_options(start: Board, steering: Option<Steering>) -> Options {
        work::drawing_options(start, steering)
    }

    /// Writes a number without a formatter.
    #[inline]
    pub fn write_number(number: u64, out: &mut impl Write) -> io::Result<()> {
        line::write_number(number, out)
    }

    /// A clip as a fumen, with a page for each move.
    pub fn to_fumen(clip: &Clip) -> Result<String, FumenError> {
        work::to_fumen(clip)
    }
}

/// Packing pieces into a region.
#[deprecated(note = "use `run` with `request::Pack`")]
pub mod packing {
    use tetris_packing::{InputError, PieceSet, Puzzle, Region};

    use crate::work::packing as work;
    pub use crate::work::packing::{Packing, PackingCounts};
    use crate::{Context, Outcome, Verdict};

    /// Which packings to list.
    pub type Listing = work::Listing;

    /// Reads drawn pieces.
    pub fn read_pieces(text: &str, context: &Context<'_>) -> Result<PieceSet, InputError> {
        work::read_pieces(text, context)
    }

    /// Finds one packing.
    pub fn find(puzzle: &Puzzle, context: &Context<'_>) -> Outcome<Packing> {
        work::find(puzzle, context)
    }

    /// Counts the packings.
    pub fn count(puzzle: &Puzzle, context: &Context<'_>) -> Outcome<PackingCounts> {
        work::count(puzzle, context)
    }

    /// Checks a diagram by its shapes.
    pub fn check(
        text: &str,
        region: Option<&Region>,
        pieces: Option<&PieceSet>,
        context: &Context<'_>,
    ) -> Result<(Verdict, Option<Packing>), InputError> {
        work::check(text, region, pieces, context)
    }
}

/// Where a piece can go, and in how many ways a queue can be played.
#[deprecated(note = "use `run` with `request::Placements`")]
pub mod placements {
    use tetris_engine::{Board, Steering};
    use tetris_geometry::Piece;

    use crate::work::placements as work;
    pub use crate::work::placements::{Arrival, MAX_PIECES, PlacementError};
    use crate::{Context, Count, Outcome};

    /// Each placement of `piece`, once for each spin that it can have.
    pub fn list(
        board: &Board,
        piece: Piece,
        steering: &Steering,
    ) -> Result<Vec<Arrival>, PlacementError> {
        work::list(board, piece, steering)
    }

    /// The number of ways to play `queue` in its order.
    pub fn count(
        board: &Board,
        queue: &[Piece],
        steering: &Steering,
        context: &Context<'_>,
    ) -> Result<Outcome<Count>, PlacementError> {
        work::count(board, queue, steering, context)
    }
}

/// The reductions from 3-Partition and from Post's correspondence problem.
#[deprecated(note = "use `run` with `request::Reduce`, whose text `request::Solve` reads")]
pub mod reductions {
    use crate::work::reductions as work;

    /// A board, and a queue that clears it exactly if some numbers split into equal triples.
    pub type PartitionPuzzle = work::PartitionPuzzle;
    /// The text of a [`PartitionPuzzle`], taken apart.
    pub type PuzzleText = work::PuzzleText;
    /// A language that stands for an instance of Post's correspondence problem.
    pub type PostLanguage = work::PostLanguage;

    /// Whether `text` starts as a [`PartitionPuzzle`] does.
    pub fn starts_with_board(text: &str) -> bool {
        let first = tetris_notation::lines::every_line(text).next().map_or("", |it| it.text);
        tetris_notation::Lead::of(&format!("{first}\nI")) == tetris_notation::Lead::Board(1)
    }
}

/// The 28 orientations, as data.
#[deprecated(note = "use `run` with `request::Shapes`")]
pub mod shapes {
    pub use crate::work::shapes::Orientation;

    /// Each piece in each of its four turns.
    pub fn orientations() -> impl Iterator<Item = Orientation> {
        crate::work::shapes::orientations()
    }
}

/// Building a board, and whether a language clears one.
#[deprecated(note = "use `run` with `request::Construct` or `request::Decide`")]
pub mod theory {
    use tetris_engine::Board;
    use tetris_geometry::Grid;
    use tetris_notation::Language;
    use tetris_theory::construct::ConstructError;
    use tetris_theory::decide::LanguageError;

    use crate::work::theory as work;
    pub use crate::work::theory::{Construction, Decision};
    use crate::{Context, Outcome};

    /// Finds hard drops that build `target`.
    pub fn construct(
        target: &Grid,
        context: &Context<'_>,
    ) -> Result<Outcome<Construction>, ConstructError> {
        work::construct(target, context)
    }

    /// Searches for a shortest word that clears `board`.
    pub fn decide(
        language: &Language,
        board: &Board,
        height: Option<u32>,
        context: &Context<'_>,
    ) -> Result<Outcome<Decision>, LanguageError> {
        work::decide(language, board, height, context)
    }
}
