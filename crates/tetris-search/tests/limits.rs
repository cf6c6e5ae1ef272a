//! Each limit stops a search, and is named as the cause.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};

use tetris_search::{Budget, Cancel, GaveUp, Pool};

fn fill_a_table(budget: &Budget<'_>) -> Result<(), GaveUp> {
    let mut meter = budget.meter();
    let mut table = HashMap::new();
    for key in 0..200_000_u64 {
        meter.spend(1)?;
        meter.make_room(&mut table)?;
        table.insert(key, ());
    }
    Ok(())
}

#[test]
fn each_limit_is_named() {
    assert_eq!(fill_a_table(&Budget::new()), Ok(()));
    assert_eq!(fill_a_table(&Budget::new().memory(1 << 20)), Err(GaveUp::Memory));
    assert_eq!(fill_a_table(&Budget::new().work(100_000)), Err(GaveUp::Work));
    assert_eq!(fill_a_table(&Budget::new().watch(&|_| false)), Err(GaveUp::Time));
}

#[test]
fn a_search_is_cancelled_while_it_runs() {
    let cancel = Cancel::new();
    let watcher = |_| {
        cancel.cancel();
        true
    };
    let budget = Budget::new().cancelled_by(cancel.clone()).watch(&watcher);
    assert_eq!(fill_a_table(&budget), Err(GaveUp::Cancelled));
}

#[test]
fn the_watcher_hears_of_every_step() {
    let heard = AtomicU64::new(0);
    let watcher = |steps| heard.fetch_add(steps, Ordering::Relaxed) < u64::MAX;
    let mut meter = Budget::new().watch(&watcher).meter();
    for _ in 0..1000 {
        meter.step(100).unwrap();
    }
    meter.check().unwrap();
    assert_eq!(heard.into_inner(), 1000);
}

#[test]
fn results_keep_the_order_of_their_tasks() {
    let tasks = Vec::from_iter(0..10_000_u64);
    let pool = Pool::new(None);
    let mut sums = vec![0; pool.threads()];
    let add = |sum: &mut u64, &task: &u64| {
        *sum += task;
        task
    };
    let results = pool.map_meanwhile(&mut sums, &tasks, add, || {});
    assert_eq!(results, tasks);
    assert_eq!(sums.iter().sum::<u64>(), 9_999 * 10_000 / 2);
}
