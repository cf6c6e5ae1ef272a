//! Seeded games by a feature player.

use std::num::NonZeroUsize;

use pyo3::prelude::*;
use tetris_player::{Field, Played, Player, Randomizer, Trial};

use crate::arrays::{NumpyArray, array};
use crate::errors::{GaveUp, refused};
use crate::interruptible;

type Results<'py> = (NumpyArray<'py, i64>, NumpyArray<'py, i64>, NumpyArray<'py, bool>);

/// The width, the height and the name of the randomizer.
pub(crate) type Setting = (usize, u32, String);

pub(crate) fn read_setting((width, height, randomizer): Setting) -> PyResult<(Field, Randomizer)> {
    Ok((Field::new(width, height).map_err(refused)?, randomizer.parse().map_err(refused)?))
}

/// For each game, its lines, its pieces, and whether it topped out.
#[pyfunction]
pub(crate) fn evaluate(
    py: Python<'_>,
    weights: [f64; 8],
    setting: Setting,
    games: usize,
    seed: u64,
    max_pieces: Option<u64>,
    threads: Option<NonZeroUsize>,
) -> PyResult<Results<'_>> {
    let player = Player::new(weights).map_err(refused)?;
    let (field, randomizer) = read_setting(setting)?;
    let mut trial = Trial::new(field);
    trial.randomizer = randomizer;
    trial.games = games;
    trial.seed = seed;
    trial.max_pieces = max_pieces.unwrap_or(u64::MAX);
    let played =
        interruptible::run(py, move |budget| trial.run(&player, &budget.threads(threads)))?
            .map_err(|why| GaveUp::new_err(why.to_string()))?;
    let counts = |count: fn(&Played) -> u64| played.iter().map(|game| count(game) as i64).collect();
    Ok((
        array(py, &[games], counts(|game| game.lines)),
        array(py, &[games], counts(|game| game.pieces)),
        array(py, &[games], played.iter().map(|game| game.topped_out).collect()),
    ))
}
