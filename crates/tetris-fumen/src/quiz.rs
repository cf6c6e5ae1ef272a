//! A comment of the form `#Q=[hold](current)next`, which advances as pieces are played.

use tetris_geometry::Piece;

#[derive(Clone)]
pub(crate) struct Quiz {
    hold: Option<char>,
    current: Option<char>,
    /// The next pieces, and perhaps `;` and the comment to show when they run out.
    rest: String,
}

impl Quiz {
    pub(crate) fn parse(comment: &str) -> Option<Self> {
        let packed = String::from_iter(comment.strip_prefix("#Q=")?.split_whitespace());
        let (hold, rest) = packed.strip_prefix('[')?.split_once("](")?;
        let (current, rest) = rest.split_once(')')?;
        let is_slot = |text: &str| text.is_empty() || text.parse::<Piece>().is_ok();
        (is_slot(hold) && is_slot(current)).then(|| Self {
            hold: hold.chars().next(),
            current: current.chars().next(),
            rest: rest.to_owned(),
        })
    }

    fn peek(&self) -> Option<char> {
        self.rest.chars().next().filter(|&next| next != ';')
    }

    fn draw(&mut self) -> Option<char> {
        self.peek().map(|_| self.rest.remove(0))
    }

    /// The quiz with a current piece, or the comment that takes over if it has none left.
    pub(crate) fn settled(mut self) -> Result<Self, String> {
        self.current = self.current.or_else(|| self.hold.take()).or_else(|| self.draw());
        if self.current.is_some() {
            return Ok(self);
        }
        let after = self.rest.strip_prefix(';').unwrap_or_default();
        Self::parse(after).map_or_else(|| Err(after.to_owned()), Self::settled)
    }

    /// Plays the current piece, the held one, or the next after holding. Others change nothing.
    pub(crate) fn play(&mut self, piece: Piece) {
        let letter = Some(piece.letter());
        if letter == self.current {
            // Hold stays as it is.
        } else if letter == self.hold {
            self.hold = self.current;
        } else if self.hold.is_none() && letter == self.peek() {
            self.hold = self.current;
            self.draw();
        } else {
            return;
        }
        self.current = self.draw();
    }

    /// The comment, with at most `longest` characters after the current piece.
    pub(crate) fn text(&self, longest: usize) -> String {
        let [hold, current] = [self.hold, self.current].map(String::from_iter);
        let shown = &self.rest[..self.rest.floor_char_boundary(longest)];
        let cut = if shown.len() < self.rest.len() { "..." } else { "" };
        format!("#Q=[{hold}]({current}){shown}{cut}")
    }
}
