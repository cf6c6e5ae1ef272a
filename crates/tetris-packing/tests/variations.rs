//! Optional pieces, gaps, placed pieces and distinct lists, against a plain search and `dlx`.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use crate::common::{Parts, classes, draw, packings, parts, piece_set, random_puzzle};
use proptest::prelude::*;
use rstest::rstest;
use tetris_oracle::{Rng, exact_covers, placements_of, seeded};
use tetris_packing::{Budget, Diagram, Flaw, InputError, PieceSet, Point, Puzzle, Region};

/// Gives each piece in turn every place that is free, or with `is_optional` none.
fn plain_packings(places: &[Vec<BTreeSet<Point>>], is_optional: bool) -> BTreeSet<Parts> {
    let Some((own, others)) = places.split_first() else { return [Parts::new()].into() };
    let mut all = BTreeSet::new();
    for rest in plain_packings(others, is_optional) {
        for place in own.iter().filter(|place| rest.iter().all(|part| part.is_disjoint(place))) {
            all.insert(rest.iter().chain([place]).cloned().collect());
        }
        all.extend(is_optional.then_some(rest));
    }
    all
}

fn distinct(puzzle: &Puzzle) -> Vec<Parts> {
    let mut all = Vec::new();
    let visit = |packing: Diagram| {
        all.push(parts(&packing));
        ControlFlow::Continue(())
    };
    puzzle.each_distinct_packing(&Budget::new(), visit).unwrap();
    all
}

/// The whole box, with one piece down.
fn card(piece: &BTreeSet<Point>, region: &[Point]) -> String {
    let symbol = |cell| if piece.contains(&cell) { 'a' } else { '.' };
    let [columns, rows, layers] = *region.last().unwrap();
    let row = |y, z| String::from_iter((0..=columns).map(|x| symbol([x, y, z])));
    let line = |y| Vec::from_iter((0..=layers).map(|z| row(y, z))).join(":");
    Vec::from_iter((0..=rows).map(line)).join("/")
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn every_variation_agrees_with_a_plain_search(
        seed: u64, flips: bool, is_optional: bool, leaves_gaps: bool, has_card: bool, threads in 1..=2_usize,
    ) {
        let mut rng = Rng::new(seed);
        let (size, most) = rng.pick(&[([3, 3, 1], 4), ([4, 3, 1], 5), ([2, 2, 2], 4), ([3, 2, 2], 5)]);
        let mut pieces = random_puzzle(&mut rng, size, most, 0);
        let region = Region::from_drawing(&draw(&pieces.concat())).unwrap();
        if is_optional {
            pieces.push(random_puzzle(&mut rng, size, most, 0).remove(0));
        }
        if leaves_gaps {
            pieces.remove(rng.below(pieces.len()));
        }
        prop_assume!((1..=4).contains(&pieces.len()));

        let cells = region.shape().cells();
        let tumble = flips || size[2] > 1;
        let places = Vec::from_iter(pieces.iter().map(|piece| placements_of(piece, cells, tumble)));
        let mut expected = Vec::from_iter(plain_packings(&places, is_optional));
        expected.retain(|packing| leaves_gaps || packing.iter().flatten().count() == cells.len());
        let set = piece_set(&pieces).flips(flips).optional(is_optional).gaps(leaves_gaps);
        let mut puzzle = Puzzle::new(region.clone(), &set).unwrap();
        if has_card {
            let placed = &places[0][rng.below(places[0].len())];
            expected.retain(|packing| packing.contains(placed));
            puzzle = puzzle.with_placed(&card(placed, cells)).unwrap();
        }

        let listed = packings(&puzzle);
        let mut found = Vec::from_iter(listed.iter().map(parts));
        found.sort();
        prop_assert_eq!(&found, &expected);
        let counts = puzzle.count_within(&Budget::new().threads(NonZeroUsize::new(threads))).unwrap();
        let unlike = classes(&expected, cells, true);
        prop_assert_eq!(counts.raw, expected.len() as u128);
        prop_assert_eq!(counts.up_to_rotation, Some(classes(&expected, cells, false)));
        prop_assert_eq!(counts.up_to_reflection, Some(unlike));
        let one_of_each = distinct(&puzzle);
        prop_assert_eq!([one_of_each.len() as u128, classes(&one_of_each, cells, true)], [unlike; 2]);
        for packing in listed.iter().filter(|packing| packing.pieces().count() > 0).take(5) {
            let read: Diagram = packing.to_string().parse().unwrap();
            prop_assert!(read.check(Some(&region), Some(&set)).is_ok(), "{}", packing);
        }
    }
}

#[test]
fn gaps_agree_with_dlx_on_pieces_of_one_cell() {
    let region: Region = "3x4".parse().unwrap();
    let [hook, bar] = [
        vec![[0, 0, 0], [0, 1, 0], [1, 0, 0], [2, 0, 0], [3, 0, 0]],
        vec![[0, 0, 0], [1, 0, 0], [2, 0, 0], [3, 0, 0]],
    ];
    let set = piece_set(&[hook.clone(), bar.clone()]).flips(true).gaps(true);
    let with_fillers = [vec![hook, bar], vec![vec![[0; 3]]; 3]].concat();
    // `dlx` tells the three fillers apart.
    let expected = exact_covers(region.shape().cells(), &with_fillers, true) / 6;
    let counts = Puzzle::new(region, &set).unwrap().count_within(&Budget::new()).unwrap();
    assert_eq!(counts.raw, expected.into());
}

fn puzzle(size: &str, pieces: &PieceSet) -> Puzzle {
    Puzzle::new(size.parse().unwrap(), pieces).unwrap()
}

fn set(list: &str) -> PieceSet {
    list.parse().unwrap()
}

#[rstest]
#[case("3x5", set("pentominoes").optional(true), 28)]
#[case("4x5", set("pentominoes").optional(true), 200)]
#[case("5x5", set("pentominoes").optional(true), 856)]
#[case("3x7", set("tetrominoes").gaps(true), 52)]
#[case("3x20", set("F5,I5,L5,N5,P5,T5,U5,V5,W5,X5,Y5,Z5"), 8)]
#[case("3x3x3", set("V,L,T,Z,A,B,P"), 11520)]
#[case("3x3x3", set("soma-1 soma-2 soma-3 soma-4 soma-5 soma-6 soma-7"), 11520)]
fn known_counts(#[case] size: &str, #[case] pieces: PieceSet, #[case] raw: u128) {
    assert_eq!(puzzle(size, &pieces).count_within(&Budget::new()).unwrap().raw, raw);
}

#[rstest]
#[case("3x20", "pentominoes", 2)]
#[case("3x3x3", "soma", 240)]
#[case("2x3x10", "pentominoes", 12)]
#[case("4x10", "tetrominoes*2", 449)]
fn a_distinct_list_has_the_published_length(
    #[case] size: &str,
    #[case] pieces: &str,
    #[case] length: usize,
) {
    assert_eq!(distinct(&puzzle(size, &set(pieces))).len(), length);
}

#[test]
fn there_are_35_hexominoes() {
    assert_eq!(set("hexominoes").sizes(), [(6, 35)].into());
}

#[rstest]
#[case("aa../aa../....", InputError::CardSize { card: [4, 3, 1], region: [4, 2, 1] })]
#[case("aaa./....", InputError::Card(Flaw::Stranger('a', [0, 0, 0])))]
#[case("aabb/aabb", InputError::Card(Flaw::Surplus('b', [2, 0, 0])))]
fn bad_cards(#[case] card: &str, #[case] expected: InputError) {
    assert_eq!(puzzle("2x4", &set("O,I")).with_placed(card).unwrap_err(), expected);
}

#[rstest]
fn a_card_may_be_turned_or_show_its_empty_cells(#[values("aa/aa/../..", "aa##\naa##")] card: &str) {
    let puzzle = puzzle("2x4", &set("O*2")).with_placed(card).unwrap();
    assert_eq!(puzzle.count_within(&Budget::new()).unwrap().raw, 1);
}
