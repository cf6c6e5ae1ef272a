//! The pictures in docs/.

use std::fs;

use anyhow::{Context, Result, ensure};
use tetris_api::forms::plate_of_forms;
use tetris_api::packing::Packing;
use tetris_engine::Board;
use tetris_geometry::Move;
use tetris_notation::{parse_board, parse_moves};
use tetris_packing::{Kind, Puzzle, Space, forms};
use tetris_render::{Clip, Format, Palette, Plate, Style, write_shapes_svg};
use tetris_theory::Budget;
use tetris_theory::construct::construct_within;

const HEART: &str = "..##..##../.########./.########./..######../...####.../....##....";

pub(crate) fn run(check: bool) -> Result<()> {
    let mut shapes = Vec::new();
    write_shapes_svg(Palette::default(), &mut shapes)?;
    let example = parse_moves("O00,T24,S02,T01,L00,Z03,O07,L06,I05,I19")?;
    let heart = construct_within(&parse_board(HEART)?, &Budget::new())?;
    let in_a_box = Puzzle::new("4x4x2".parse()?, &"tetracubes".parse()?)?;
    let packing =
        Packing(in_a_box.find_within(&Budget::new())?.context("the tetracubes fill the box")?);
    let one_set = Puzzle::new("4x5".parse()?, &"tetrominoes".parse()?)?;
    let parity = one_set.parity_plate()?.context("the parity is wrong")?;
    let tetracubes = forms(4, Space::Solid, Kind::OneSided)?;
    for (name, bytes) in [
        ("packing.svg", svg(&packing.plate()?)?),
        ("parity.svg", svg(&parity)?),
        ("tetracubes.svg", svg(&plate_of_forms(tetracubes, Space::Solid, Kind::OneSided)?)?),
        ("shapes.svg", shapes),
        ("example.gif", animation(&example)?),
        ("heart.gif", animation(&heart)?),
    ] {
        let path = crate::root().join("docs/images").join(name);
        if check {
            let is_fresh = fs::read(&path).is_ok_and(|stored| stored == bytes);
            ensure!(is_fresh, "docs/images/{name} is stale; run cargo xtask generate");
        } else {
            fs::write(path, bytes)?;
        }
    }
    Ok(())
}

fn svg(plate: &Plate) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    plate.write_svg(Palette::default(), &mut bytes)?;
    Ok(bytes)
}

fn animation(moves: &[Move]) -> Result<Vec<u8>> {
    let mut clip = Clip::new(Board::default());
    let mut bytes = Vec::new();
    for &mv in moves.iter() {
        clip.play(mv)?;
    }
    clip.write(Format::Gif, &Style::default(), &mut bytes)?;
    Ok(bytes)
}

#[test]
fn the_pictures_are_fresh() {
    run(true).unwrap();
}
