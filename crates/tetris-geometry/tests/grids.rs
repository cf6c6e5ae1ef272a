//! Pictures of a field.

use tetris_geometry::{Block, Cell, Grid, Piece, Width};

/// `rows` go from the floor up.
fn grid(rows: &[&str]) -> Grid {
    let mut grid = Grid::new(Width::new(rows[0].len()).unwrap());
    for (symbols, row) in rows.iter().zip(0..) {
        for (symbol, column) in symbols.chars().zip(0..) {
            let grey = (symbol == '#').then_some(Block::Grey);
            grid.set(Cell::new(column, row), Piece::from_letter(symbol).map(Block::Piece).or(grey));
        }
    }
    grid
}

#[test]
fn emptying_the_top_cell_lowers_a_grid() {
    let mut tall = grid(&["#..", "...", ".#."]);
    assert_eq!(tall.height(), 3);
    tall.set(Cell::new(1, 2), None);
    assert_eq!(tall, grid(&["#.."]));
    tall.set(Cell::new(0, 0), None);
    assert_eq!(tall, grid(&["..."]));
}

#[test]
fn a_cell_beyond_the_wall_is_not_one_of_the_next_row() {
    let mut walled = grid(&["..", "T."]);
    assert_eq!(walled.get(Cell::new(0, 1)), Some(Block::Piece(Piece::T)));
    assert_eq!(walled.get(Cell::new(2, 0)), None);
    walled.set(Cell::new(2, 0), Some(Block::Grey));
    assert_eq!(walled.to_string(), "T./..");
}

#[test]
fn blocks_and_full_rows_come_from_the_floor_up() {
    let picture = grid(&[".#", "I#"]);
    let cells = picture.blocks().map(|(cell, _)| (cell.column, cell.row));
    assert!(cells.eq([(1, 0), (0, 1), (1, 1)]));
    assert_eq!(Vec::from_iter(grid(&["##", ".#", "I#"]).full_rows()), [0, 2]);
}

#[test]
fn the_same_cells_need_the_same_width_but_not_the_same_colours() {
    assert!(grid(&["#.", "T."]).same_cells(&grid(&["I.", "#."])));
    assert!(!grid(&["#."]).same_cells(&grid(&[".#"])));
    assert!(!grid(&["#.", "#."]).same_cells(&grid(&["#.#."])));
}
