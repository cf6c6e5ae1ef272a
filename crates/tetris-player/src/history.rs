//! The moves of a game, kept so that a copy of a long game is as quick as that of a short one.

use std::sync::Arc;

use tetris_geometry::Move;

const MOVES_A_CHAPTER: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// Copies share these. A short game has none, and so allocates nothing for them.
    chapters: Option<Arc<Vec<Arc<[Move]>>>>,
    latest: Vec<Move>,
}

impl History {
    #[inline]
    pub(crate) fn push(&mut self, mv: Move) {
        self.latest.push(mv);
        if self.latest.len() == MOVES_A_CHAPTER {
            let chapters = Arc::make_mut(self.chapters.get_or_insert_default());
            chapters.push(self.latest.drain(..).collect());
        }
    }

    fn chapters(&self) -> &[Arc<[Move]>] {
        self.chapters.as_deref().map_or(&[], Vec::as_slice)
    }

    pub(crate) fn len(&self) -> usize {
        self.chapters().len() * MOVES_A_CHAPTER + self.latest.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Move> {
        self.chapters().iter().flat_map(|chapter| chapter.iter()).chain(&self.latest).copied()
    }
}
