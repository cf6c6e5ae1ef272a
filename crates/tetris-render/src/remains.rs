//! What is left of each piece of a game, as rows clear.

use tetris_engine::Landing;
use tetris_geometry::Cell;

/// The cells of each piece on the board. One that has lost some has another in their place.
#[derive(Default)]
pub(crate) struct Remains(Vec<[Cell; 4]>);

impl Remains {
    pub(crate) fn pieces(&self) -> &[[Cell; 4]] {
        &self.0
    }

    /// Adds a piece, before its rows clear.
    pub(crate) fn land(&mut self, landing: &Landing) {
        self.0.push(landing.cells());
    }

    pub(crate) fn clear_rows(&mut self, landing: &Landing) {
        if landing.lines() == 0 {
            return;
        }
        let fallen = |cell: Cell| {
            let stays = landing.cleared().all(|row| row != cell.row);
            let rows_gone = landing.cleared().filter(|&row| row < cell.row).count() as u32;
            stays.then(|| Cell::new(cell.column, cell.row - rows_gone))
        };
        self.0.retain_mut(|piece| {
            let Some(kept) = piece.iter().copied().find_map(fallen) else { return false };
            *piece = piece.map(|cell| fallen(cell).unwrap_or(kept));
            true
        });
    }
}

#[test]
fn a_piece_keeps_the_cells_that_a_clear_leaves() {
    let mut board = tetris_engine::Board::default();
    let mut remains = Remains::default();
    for mv in ["I00", "I04", "O08"] {
        let landing = board.play(mv.parse().unwrap()).unwrap();
        remains.land(&landing);
        remains.clear_rows(&landing);
    }
    let [piece] = remains.pieces() else { panic!("only a half of the O is left") };
    assert!(piece.iter().all(|cell| cell.row == 0 && cell.column >= 8));
    assert!(piece.contains(&Cell::new(8, 0)) && piece.contains(&Cell::new(9, 0)));
}
