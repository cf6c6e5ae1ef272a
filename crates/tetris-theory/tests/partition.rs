//! The reduction, against brute force and the general solver.

use proptest::prelude::*;
use rstest::rstest;
use tetris_engine::Board;
use tetris_oracle::{Rng, seeded};
use tetris_solver::{Answer, Rules, Solver};
use tetris_theory::Budget;
use tetris_theory::partition::{Instance, InstanceError};

fn has_even_groups(items: &[u32], groups: &[[usize; 3]]) -> bool {
    let mut used = groups.concat();
    used.sort_unstable();
    let sum = |group: &[usize; 3]| group.iter().map(|&index| items[index]).sum::<u32>();
    used.into_iter().eq(0..items.len()) && groups.iter().all(|group| sum(group) == sum(&groups[0]))
}

#[rstest]
#[case(&[1, 1, 1, 1, 1, 1], 28, 45)]
#[case(&[4, 4, 4, 4, 5, 5], 68, 115)]
#[case(&[4, 4, 4, 4, 4, 6], 68, 115)]
#[case(&[3, 3, 3, 3, 4, 4], 56, 94)]
#[case(&[5, 5, 5, 5, 5, 7], 80, 136)]
#[case(&[1, 1, 1, 1, 2, 2], 80, 136)]
#[case(&[1, 1, 1, 1, 1, 3], 80, 136)]
fn the_solver_agrees_with_brute_force(
    #[case] items: &[u32],
    #[case] height: u32,
    #[case] pieces: usize,
) {
    let half_sum =
        |set: u32| (0..6).filter(|at| set >> at & 1 == 1).map(|at| 2 * items[at]).sum::<u32>();
    let splits =
        (0..64_u32).any(|set| set.count_ones() == 3 && half_sum(set) == items.iter().sum::<u32>());
    let instance = Instance::new(items).unwrap();
    let board = Board::from_grid(&instance.board()).unwrap();
    let queue = instance.queue();
    assert_eq!((board.width().get(), board.height(), queue.len()), (9, height, pieces));
    assert_eq!(instance.solve_within(&Budget::new()).unwrap().is_some(), splits);
    match Solver::new(board, Rules::default()).solve(&queue) {
        Answer::Yes(moves) => {
            assert!(has_even_groups(items, &instance.partition_of(&moves).unwrap()))
        }
        answer => assert!(!splits && matches!(answer, Answer::No(_))),
    }
}

#[rstest]
#[case(&[], InstanceError::Count(0))]
#[case(&[1, 2, 3, 4], InstanceError::Count(4))]
#[case(&[1, 1, 1, 1, 1, 2], InstanceError::Sum(7, 2))]
#[case(&[1, 1, 1, 1, 1, 5], InstanceError::Range(5, 5))]
#[case(&[0, 1, 1], InstanceError::Range(0, 2))]
#[case(&[u32::MAX; 3], InstanceError::TooLarge)]
#[case(&[1; 768], InstanceError::TooLarge)]
fn bad_instances(#[case] items: &[u32], #[case] error: InstanceError) {
    assert_eq!(Instance::new(items), Err(error));
}

fn yes_instance(seed: u64, groups: usize, least: usize) -> Vec<u32> {
    let mut rng = Rng::new(seed);
    let mut items = Vec::new();
    for _ in 0..groups {
        let [first, second] = [0; 2].map(|_| least + rng.below(3));
        for item in [first, second, 3 * least + 4 - first - second] {
            items.insert(rng.below(items.len() + 1), item as u32);
        }
    }
    items
}

/// The columns, rows and pieces of the papers' puzzle for items that need no change.
fn papers_size(items: &[usize]) -> (usize, u32, usize) {
    let groups = items.len() / 3;
    let target = items.iter().sum::<usize>() / groups;
    let of_items: usize = items.iter().map(|item| 3 + 5 * item + 2).sum();
    (6 * groups + 3, 6 * target as u32 + 22, of_items + groups + 1 + 3 * target / 2 + 5)
}

/// Whether T is even, and each other sum of some items misses it by the number of items.
fn is_normal(items: &[usize]) -> bool {
    let target = items.iter().sum::<usize>() / (items.len() / 3);
    let sum = |set: u32| (0..items.len()).filter(|at| set >> at & 1 == 1).map(|at| items[at]).sum();
    let is_clear = |sum: usize| sum == target || sum.abs_diff(target) >= items.len();
    target.is_multiple_of(2) && (0..1 << items.len()).map(sum).all(is_clear)
}

#[test]
fn the_papers_puzzle_has_its_known_size() {
    assert_eq!(papers_size(&[4, 4, 4, 4, 6, 6]), (15, 106, 199));
    let puzzle = Instance::new(&[4, 4, 4, 4, 6, 6]).unwrap().with_sliding_pieces().unwrap();
    assert_eq!(puzzle.items(), [12, 12, 12, 12, 18, 18]);
    let too_wide = Instance::new(&[1; 600]).unwrap().with_sliding_pieces();
    assert_eq!(too_wide, Err(InstanceError::TooLarge));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn yes_instances_clear(seed: u64, groups in 1_usize..24, least in 1_usize..7) {
        let items = yes_instance(seed, groups, least);
        let instance = Instance::new(&items).unwrap();
        let partition = instance.solve_within(&Budget::new()).unwrap().unwrap();
        prop_assert!(has_even_groups(&items, &partition));
        // This replays the moves on the engine.
        prop_assert_eq!(instance.partition_of(&instance.moves(&partition)), Some(partition));
        prop_assert!(groups == 1 || instance.partition_of(&instance.moves(&[])).is_none());
    }

    #[test]
    fn with_sliding_pieces_they_clear_under_srs(seed: u64, groups in 1_usize..4, least in 1_usize..4) {
        let items = yes_instance(seed, groups, least);
        let instance = Instance::new(&items).unwrap().with_sliding_pieces().unwrap();
        let partition = instance.solve_within(&Budget::new()).unwrap().unwrap();
        prop_assert!(has_even_groups(&items, &partition));
        let moves = instance.moves(&partition);
        let board = instance.board();
        prop_assert_eq!((board.width().columns(), board.height(), moves.len()), papers_size(instance.items()));
        prop_assert_eq!(instance.partition_of(&moves), Some(partition));
        // Its J pieces cannot fall into their notches.
        let dropped = Vec::from_iter(moves.iter().map(|mv| mv.dropped()));
        prop_assert_eq!(instance.partition_of(&dropped), None);

        let shifted = Instance::new(&items).unwrap();
        let scaled = |factor: usize| Vec::from_iter(shifted.items().iter().map(|item| item * factor));
        prop_assert_eq!((1..).find(|&factor| is_normal(&scaled(factor))), Some(instance.factor()));
        prop_assert_eq!(instance.items(), scaled(instance.factor()));
    }
}
