//! Diagrams that follow no rules, such as the pages of a fumen or the solutions of a puzzle.

use tetris_geometry::{Cell, Grid, Move, MoveList};

/// A picture of a field, with its full rows, and words under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    pub(crate) grid: Grid,
    pub(crate) outlined: Option<[Cell; 4]>,
    pub(crate) pieces: Vec<[Cell; 4]>,
    pub(crate) labels: Vec<(Cell, String)>,
    pub(crate) caption: String,
    pub(crate) comment: String,
    /// What text calls the comment.
    pub(crate) comment_label: &'static str,
    pub(crate) moves: String,
    pub(crate) heading: Option<String>,
}

impl Diagram {
    /// The caption is short, and like the comment is drawn as text, whatever it holds.
    pub fn new(grid: Grid, caption: &str) -> Self {
        Self {
            grid,
            outlined: None,
            pieces: Vec::new(),
            labels: Vec::new(),
            caption: as_plain_text(caption),
            comment: String::new(),
            comment_label: "comment",
            moves: String::new(),
            heading: None,
        }
    }

    /// Adds a longer text, which an image may cut short.
    pub fn with_comment(self, comment: &str) -> Self {
        Self { comment: as_plain_text(comment), ..self }
    }

    /// Adds a pattern of queues, in place of a comment.
    pub fn with_pattern(self, pattern: &str) -> Self {
        Self { comment_label: "for", ..self.with_comment(pattern) }
    }

    /// Adds the moves that build the diagram. Only text shows them, since few players read our notation.
    pub fn with_moves(self, moves: &[Move]) -> Self {
        Self { moves: MoveList(moves).to_string(), ..self }
    }

    /// Makes it the first of a part of a web page. Its comment then stands under this heading.
    pub fn with_heading(self, heading: &str) -> Self {
        Self { heading: Some(as_plain_text(heading)), ..self }
    }

    /// Draws a line around each of these pieces, so that two of one colour can be told apart.
    pub fn with_pieces(self, pieces: Vec<[Cell; 4]>) -> Self {
        Self { pieces, ..self }
    }

    /// Writes a few words in an image, centred on a cell.
    pub fn with_label(mut self, cell: Cell, words: &str) -> Self {
        self.labels.push((cell, as_plain_text(words)));
        self
    }

    /// Marks the cells of one piece.
    pub fn with_outline(self, piece: Option<[Cell; 4]>) -> Self {
        Self { outlined: piece, ..self }
    }
}

/// Diagrams side by side, or in an animation one after another.
///
/// ```
/// use tetris_render::{Diagram, Format, Sheet, Style};
///
/// let sheet = Sheet::new("Nothing yet", vec![Diagram::new(Default::default(), "the start")]);
/// let mut text = Vec::new();
/// sheet.write(Format::Text, &Style::default(), &mut text)?;
/// assert!(text.ends_with(b"the start\n"));
/// # Ok::<(), tetris_render::RenderError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub(crate) title: String,
    pub(crate) diagrams: Vec<Diagram>,
}

impl Sheet {
    /// The title heads a web page or a still image.
    pub fn new(title: &str, diagrams: Vec<Diagram>) -> Self {
        Self { title: as_plain_text(title), diagrams }
    }
}

/// `text` without the characters that could control a terminal, reorder a line or break XML.
pub(crate) fn as_plain_text(text: &str) -> String {
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace(is_unsafe, " ")
}
