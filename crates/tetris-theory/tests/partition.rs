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

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn yes_instances_clear(seed: u64, groups in 1_usize..24, least in 1_usize..7) {
        let mut rng = Rng::new(seed);
        let mut items = Vec::new();
        for _ in 0..groups {
            let [first, second] = [0; 2].map(|_| least + rng.below(3));
            for item in [first, second, 3 * least + 4 - first - second] {
                items.insert(rng.below(items.len() + 1), item as u32);
            }
        }
        let instance = Instance::new(&items).unwrap();
        let partition = instance.solve_within(&Budget::new()).unwrap().unwrap();
        prop_assert!(has_even_groups(&items, &partition));
        // This replays the moves on the engine.
        prop_assert_eq!(instance.partition_of(&instance.moves(&partition)), Some(partition));
        prop_assert!(groups == 1 || instance.partition_of(&instance.moves(&[])).is_none());
    }
}
