//! Takes the shortcut through a stretch of moves that have the same gap between them.

use tetris_engine::{HardDrop, Landing};
use tetris_notation::list::{Gap, Scanner, Shortcut};

use crate::drops::play_run;
use crate::player::Player;

/// Moves that have been played, but of which the scanner has not yet been told.
///
/// The shortcut reads each move with the gap after it, and the scanner with the one before. So the
/// text of a stretch starts one gap into the scanner's input.
pub(crate) struct Stretch {
    gap: Gap,
    bytes: usize,
    moves: u64,
}

impl Stretch {
    /// The stretch that can start where the scanner stands, at the start of `input`.
    #[inline]
    pub(crate) fn start(scanner: &Scanner, input: &[u8]) -> Option<Self> {
        let gap = *scanner.repeatable_gap()?;
        input.starts_with(gap.as_bytes()).then_some(Self { gap, bytes: 0, moves: 0 })
    }

    /// Plays on. When following moves it plays only one, and returns that unless the stretch is over.
    #[inline(always)]
    pub(crate) fn play(
        &mut self,
        input: &[u8],
        shortcut: &mut Shortcut<HardDrop>,
        player: &mut Player,
    ) -> Option<Landing> {
        let text = &input[self.gap.as_bytes().len() + self.bytes..];
        if let Player::Counting(tally) = player {
            let moves_before = tally.score().moves;
            self.bytes += text.len() - play_run(tally, shortcut, text, &self.gap).len();
            self.moves += tally.score().moves - moves_before;
            return None;
        }
        let mut run = shortcut.run(text, &self.gap);
        // A refused move is left to the scanner, which knows its place.
        let landing = player.play(run.next()?.into()).ok()?;
        self.bytes += text.len() - run.rest().len();
        self.moves += 1;
        landing
    }

    pub(crate) fn finish(self, scanner: &mut Scanner, input: &mut &[u8]) {
        scanner.skip_moves(input, self.bytes, self.moves);
    }
}
