//! Building boards, and the two reductions.

use std::fs;

use anyhow::{Context, Result, ensure};
use tetris_engine::Board;
use tetris_geometry::{Block, Cell, Grid};
use tetris_notation::parse_moves;
use tetris_oracle::Rng;

use crate::measure::{Bench, Target, report, report_cost};

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let mut rng = Rng::new(1);
    let mut pieces = 0;
    for _ in 0..100 {
        let target = random_rows(&mut rng, 20);
        pieces +=
            checked_moves(&bench.output(&["construct", "--board", &target.to_string()])?, &target)?;
    }
    report(
        "construct, pieces a row on 100 boards of 20 rows",
        pieces as f64 / 2000.0,
        "",
        Target::AtMost(5.5),
    );
    let tall = random_rows(&mut rng, 10_000);
    let path = bench.path("board.txt");
    fs::write(&path, tall.to_string())?;
    let cost = bench.tetris(&["construct", "--board-file", &path])?;
    checked_moves(&cost.output, &tall)?;
    report_cost("construct, 10,000 rows", &cost, 10.0);

    for (items, clears) in [("1,1,1,1,1,1", true), ("4,4,4,4,5,5", true), ("4,4,4,4,4,6", false)] {
        let puzzle = bench.output(&["reduce", "partition", items])?;
        let (board, queue) = puzzle.split_once('\n').context("no queue was printed")?;
        let cost = bench.tetris(&["solve", "--board", board, queue, "--threads=1"])?;
        ensure!(cost.output.starts_with("no:") != clears, "{items} gave {}", cost.output);
        report_cost(&format!("solve the 3-Partition board of {items}"), &cost, 60.0);
    }

    let language = bench.output(&["reduce", "pcp", "a:baa,ab:aa,bba:bb"])?;
    let cost = bench.tetris(&["decide", &language])?;
    ensure!(parse_moves(&cost.output)?.len() == 90, "the witness is {}", cost.output);
    report_cost("decide Post's problem, with no height given", &cost, 30.0);
    Ok(())
}

/// Rows that are neither empty nor full, each as likely as any other, with an even cell count in all.
fn random_rows(rng: &mut Rng, rows: u32) -> Grid {
    loop {
        let mut grid = Grid::default();
        for row in 0..rows {
            let cells = 1 + rng.below(1022);
            for column in (0..10).filter(|column| cells >> column & 1 == 1) {
                grid.set(Cell::new(column, row), Some(Block::Grey));
            }
        }
        if grid.blocks().count().is_multiple_of(2) {
            return grid;
        }
    }
}

/// The number of moves, once they are seen to build `target`.
fn checked_moves(output: &str, target: &Grid) -> Result<usize> {
    let mut board = Board::default();
    let moves = parse_moves(output)?;
    for &mv in &moves {
        board.play(mv)?;
    }
    ensure!(board.to_grid().same_cells(target), "the moves build another board");
    Ok(moves.len())
}
