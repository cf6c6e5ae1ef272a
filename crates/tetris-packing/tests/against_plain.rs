//! Counts against the `dlx` crate, and against sorting whole packings into classes.

use std::num::NonZeroUsize;

use crate::common::{classes, draw, packings, parts, piece_set, random_puzzle};
use proptest::prelude::*;
use tetris_oracle::{Rng, exact_covers, seeded};
use tetris_packing::{Budget, Copies, Diagram, Point, Puzzle, Region};

/// In how many ways pieces of the same shape can swap places.
fn swaps(pieces: &[Vec<Point>], tumble: bool) -> u64 {
    let alike = |a: &Vec<Point>, b: &Vec<Point>| {
        a.len() == b.len() && exact_covers(a, std::slice::from_ref(b), tumble) > 0
    };
    let up_to = |last: usize| pieces[..=last].iter().filter(|it| alike(it, &pieces[last])).count();
    (0..pieces.len()).map(|last| up_to(last) as u64).product()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn counts_agree_on_random_regions(seed: u64, flips: bool, threads in 1..=2_usize) {
        let mut rng = Rng::new(seed);
        let (size, most) =
            [([4, 4, 1], 4), ([6, 4, 1], 5), ([3, 2, 2], 4), ([3, 3, 2], 5), ([19, 4, 1], 18)][rng.below(5)];
        // So many holes often part the region.
        let holes = rng.below(2) * rng.below(7);
        let pieces = random_puzzle(&mut rng, size, most, holes);
        let region = Region::from_drawing(&draw(&pieces.concat())).unwrap();
        prop_assume!(pieces.len() <= 7);
        let set = piece_set(&pieces).flips(flips);
        let is_flat = size[2] == 1;
        let tumble = flips || !is_flat;
        let puzzle = Puzzle::new(region.clone(), &set).unwrap();

        let counts = puzzle.count_within(&Budget::new().threads(NonZeroUsize::new(threads))).unwrap();
        let all = packings(&puzzle);
        let covers = exact_covers(region.shape().cells(), &pieces, tumble);
        prop_assert_eq!(counts.raw, u128::from(covers / swaps(&pieces, tumble)));
        prop_assert_eq!(counts.raw, all.len() as u128);
        let cut = Vec::from_iter(all.iter().map(parts));
        prop_assert_eq!(counts.up_to_rotation, Some(classes(&cut, region.shape().cells(), false)));
        prop_assert_eq!(counts.up_to_reflection, Some(classes(&cut, region.shape().cells(), true)));

        for packing in all.iter().take(20) {
            let read: Diagram = packing.to_string().parse().unwrap();
            prop_assert_eq!(parts(&read), parts(packing));
            prop_assert!(!read.check(Some(&region), Some(&set)).unwrap().is_mirrored);
        }
    }

    #[test]
    fn no_packing_is_claimed_only_when_there_is_none(seed: u64) {
        let mut rng = Rng::new(seed);
        let [pieces, other] = [0; 2].map(|_| random_puzzle(&mut rng, [5, 4, 1], 5, 2));
        let region = Region::from_drawing(&draw(&other.concat()));
        let covers = exact_covers(region.as_ref().unwrap().shape().cells(), &pieces, false);
        let puzzle = Puzzle::new(region.unwrap(), &piece_set(&pieces)).unwrap();
        prop_assert_eq!(puzzle.find_within(&Budget::new()).unwrap().is_some(), covers > 0);
    }

    #[test]
    fn the_unlimited_count_is_the_length_of_the_list(seed: u64, flips: bool) {
        let mut rng = Rng::new(seed);
        let size = [[5, 4, 1], [3, 2, 2], [7, 3, 1]][rng.below(3)];
        let holes = rng.below(3);
        let pieces = random_puzzle(&mut rng, size, 4, holes);
        let region = Region::from_drawing(&draw(&pieces.concat()));
        let set = piece_set(&pieces[..2]).flips(flips).copies(Copies::Unlimited);
        let puzzle = Puzzle::new(region.unwrap(), &set).unwrap();
        prop_assert_eq!(puzzle.count_within(&Budget::new()).unwrap().raw, packings(&puzzle).len() as u128);
    }
}
