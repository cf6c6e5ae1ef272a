//! The games behind an environment: one, or many that step together.

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use tetris_player::geometry::MoveList;
use tetris_player::{Dealer, Episode, Features, Field, Randomizer};

use crate::arrays::{NumpyArray, array, mark};
use crate::errors::refused;
use crate::trial::{Setting, read_setting};

/// With fewer games than this, letting go of the interpreter's lock takes longer than a step.
const GAMES_WORTH_DETACHING: usize = 64;
const FEATURES: usize = Features::NAMES.len();

type Steps<'py> = (NumpyArray<'py, f64>, NumpyArray<'py, bool>, NumpyArray<'py, bool>);

/// One place for a game, and the games of a seed in turn.
#[derive(Clone)]
struct Seat {
    episode: Episode,
    seed: u64,
    game: u64,
    /// Whether the last step ended or cut the game.
    has_ended: bool,
}

#[derive(Clone, Copy)]
struct Rules {
    field: Field,
    randomizer: Randomizer,
    previews: usize,
}

impl Rules {
    fn seat(self, seed: u64, game: u64) -> Seat {
        let episode =
            Episode::new(self.field, Dealer::new(self.randomizer, seed, game), self.previews);
        Seat { episode, seed, game, has_ended: false }
    }
}

#[pyclass(module = "tetris_toolkit._native")]
pub(crate) struct Episodes {
    rules: Rules,
    seats: Vec<Seat>,
    /// The first dimension of each array, which a single environment's lack.
    batch: Option<usize>,
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(setting: Setting, previews: u8, batch: Option<u16>) -> PyResult<Self> {
        let (field, randomizer) = read_setting(setting)?;
        let rules = Rules { field, randomizer, previews: previews.into() };
        let seats = (0..batch.unwrap_or(1)).map(|_| rules.seat(0, 0)).collect();
        Ok(Self { rules, seats, batch: batch.map(usize::from) })
    }

    /// Starts the first game of `seed` in one seat, or without a seed the next game of its last.
    fn reset(&mut self, index: usize, seed: Option<u64>) -> PyResult<()> {
        let Seat { seed: last_seed, game, .. } = *self.seat(index)?;
        self.seats[index] = match seed {
            Some(seed) => self.rules.seat(seed, 0),
            None => self.rules.seat(last_seed, game + 1),
        };
        Ok(())
    }

    /// The lines that an action clears in the first seat, and whether its game is then over.
    fn step(&mut self, action: i64) -> PyResult<(u32, bool)> {
        let action = self.check(action)?;
        let episode =
            &mut self.seats.first_mut().ok_or_else(|| refused("there is no game"))?.episode;
        Ok((episode.step(action), episode.is_over()))
    }

    /// For each seat: the lines, whether its game is over, and whether that has had `max_steps`.
    /// A seat whose game ended with the last step starts the next, and passes over its action.
    fn step_all<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
        max_steps: Option<usize>,
    ) -> PyResult<Steps<'py>> {
        let actions = actions.as_array();
        let count = self.seats.len();
        if actions.len() != count {
            return Err(refused(format_args!(
                "there are {} actions for {count} games",
                actions.len()
            )));
        }
        let actions =
            actions.iter().map(|&action| self.check(action)).collect::<PyResult<Vec<_>>>()?;
        let mut rewards = vec![0.0; count];
        let mut are_over = vec![false; count];
        let mut are_cut = vec![false; count];
        let rules = self.rules;
        let seats = &mut self.seats;
        detached_if_many(py, count, || {
            for (index, seat) in seats.iter_mut().enumerate() {
                if seat.has_ended {
                    *seat = rules.seat(seat.seed, seat.game + 1);
                    continue;
                }
                let steps = seat.episode.moves().len() + 1;
                rewards[index] = seat.episode.step(actions[index]).into();
                are_over[index] = seat.episode.is_over();
                are_cut[index] = max_steps.is_some_and(|most| steps >= most);
                seat.has_ended = are_over[index] || are_cut[index];
            }
        });
        Ok((
            array(py, &[count], rewards),
            array(py, &[count], are_over),
            array(py, &[count], are_cut),
        ))
    }

    fn cells<'py>(&self, py: Python<'py>) -> NumpyArray<'py, u8> {
        let field = &self.rules.field;
        let width = field.width().columns();
        self.gather(py, &[field.height() as usize, width], |episode, cells| {
            mark(cells, width, episode.field().blocks());
        })
    }

    fn features<'py>(&self, py: Python<'py>) -> NumpyArray<'py, f32> {
        self.gather(py, &[FEATURES], |episode, values| write_features(values, episode.features()))
    }

    fn afterstates<'py>(&self, py: Python<'py>) -> NumpyArray<'py, f32> {
        self.gather(py, &[self.actions(), FEATURES], |episode, values| {
            episode.each_outcome(&mut |action, after| {
                write_features(&mut values[action * FEATURES..], after)
            });
        })
    }

    fn pieces<'py>(&self, py: Python<'py>) -> NumpyArray<'py, i64> {
        self.gather(py, &[1 + self.rules.previews], |episode, numbers| {
            for (number, piece) in numbers.iter_mut().zip(episode.pieces()) {
                *number = piece.index() as i64;
            }
        })
    }

    fn mask<'py>(&self, py: Python<'py>) -> NumpyArray<'py, i8> {
        self.gather(py, &[self.actions()], |episode, mask| {
            episode.legal_actions().for_each(|action| mask[action] = 1);
        })
    }

    #[getter]
    fn actions(&self) -> usize {
        Episode::actions_on(&self.rules.field)
    }

    /// The moves of one seat's game, but for the first so many.
    fn moves(&self, index: usize, skip: usize) -> PyResult<String> {
        Ok(MoveList(self.seat(index)?.episode.moves().get(skip..).unwrap_or_default()).to_string())
    }

    /// What tells one seat's games apart, and the number of moves in this one.
    fn progress(&self, index: usize) -> PyResult<((u64, u64), usize)> {
        let seat = self.seat(index)?;
        Ok(((seat.seed, seat.game), seat.episode.moves().len()))
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        Self { seats: self.seats.clone(), ..*self }
    }
}

impl Episodes {
    fn seat(&self, index: usize) -> PyResult<&Seat> {
        self.seats.get(index).ok_or_else(|| refused(format_args!("there is no game {index}")))
    }

    fn check(&self, action: i64) -> PyResult<usize> {
        let last = self.actions() - 1;
        let within = usize::try_from(action).ok().filter(|&action| action <= last);
        within
            .ok_or_else(|| refused(format_args!("the action is {action}, and must be 0 to {last}")))
    }

    /// An array with a part of this shape for each seat, which `fill` finds as zeros.
    fn gather<'py, T: numpy::Element + Copy + Default>(
        &self,
        py: Python<'py>,
        shape: &[usize],
        fill: impl Fn(&Episode, &mut [T]) + Sync,
    ) -> NumpyArray<'py, T> {
        let each = shape.iter().product();
        let mut values = vec![T::default(); each * self.seats.len()];
        detached_if_many(py, self.seats.len(), || {
            for (seat, part) in self.seats.iter().zip(values.chunks_mut(each)) {
                fill(&seat.episode, part);
            }
        });
        array(py, &[self.batch.as_slice(), shape].concat(), values)
    }
}

fn detached_if_many(py: Python<'_>, games: usize, work: impl FnOnce() + Send) {
    if games < GAMES_WORTH_DETACHING { work() } else { py.detach(work) }
}

fn write_features(values: &mut [f32], features: Features) {
    values[..FEATURES].copy_from_slice(&features.to_array().map(|feature| feature as f32));
}
