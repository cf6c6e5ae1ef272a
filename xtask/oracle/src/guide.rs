//! What each setup is worth to each start, by playing every queue in every way.

use std::collections::BTreeMap;

use tetris_geometry::Piece;

use crate::{Plain, Previewer, Reached, Tiling, positions};

impl Previewer<'_> {
    /// For each start of so many pieces, and each setup of so many `pieces` that it builds, the queues
    /// that then clear. The player has the preview only once the setup is built.
    pub fn worths(
        &self,
        board: &Plain,
        queues: &[Vec<Piece>],
        pieces: usize,
        start_length: usize,
    ) -> BTreeMap<Vec<Piece>, BTreeMap<Tiling, usize>> {
        let mut rests = BTreeMap::<(Vec<Piece>, Tiling), (Plain, Vec<Vec<Piece>>)>::new();
        for queue in queues {
            let start = &queue[..start_length.min(queue.len())];
            let goes_on = |it: &Reached| it.tiling.len() < pieces;
            let reached = positions(board, queue, self.hold, self.kicks, &goes_on);
            for Reached { board, queue, tiling, .. } in
                reached.into_iter().filter(|it| !goes_on(it))
            {
                rests.entry((start.to_vec(), tiling)).or_insert((board, Vec::new())).1.push(queue);
            }
        }
        let mut worths = BTreeMap::<_, BTreeMap<_, _>>::new();
        for ((start, setup), (board, rests)) in rests {
            let worth =
                if board.height() == 0 { rests.len() } else { self.most_cleared(&board, &rests) };
            worths.entry(start).or_default().insert(setup, worth);
        }
        worths
    }
}
