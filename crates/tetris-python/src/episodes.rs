//! The games behind an environment: one, or many that step together.

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use tetris_player::geometry::Movement;
use tetris_player::{Actions, Basics, Episode, Features, Field, Landed};

use crate::arrays::{NumpyArray, array};
use crate::board::Board;
use crate::errors::refused;
use crate::seat::{Deal, Record, Rules, Seat};
use crate::trial::{Setting, read_setting};

/// With fewer games than this, letting go of the interpreter's lock takes longer than a step.
const GAMES_WORTH_DETACHING: usize = 64;
const FEATURES: usize = Features::NAMES.len();
const BASICS: usize = Basics::NAMES.len();

type Steps<'py> = (NumpyArray<'py, f64>, NumpyArray<'py, bool>, NumpyArray<'py, bool>);
/// The previews, the name of the movement, whether there is hold, and the rewards.
type Play = (u8, String, bool, [f64; 5]);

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
    fn new(setting: Setting, play: Play, batch: Option<u16>) -> PyResult<Self> {
        let (empty, randomizer) = read_setting(setting)?;
        let (previews, movement, has_hold, rewards) = play;
        let steering = movement.parse::<Movement>().map_err(refused)?.into();
        let actions = Actions::new(&empty, steering, has_hold);
        let previews = previews.into();
        let rules = Rules { empty, actions, randomizer, previews, rewards, max_steps: None };
        let seats = vec![Seat::new(&rules, empty, (0, 0)); batch.unwrap_or(1).into()];
        Ok(Self { rules, seats, batch: batch.map(usize::from) })
    }

    #[getter]
    fn max_steps(&self) -> Option<usize> {
        self.rules.max_steps
    }

    #[setter]
    fn set_max_steps(&mut self, most: Option<usize>) {
        self.rules.max_steps = most;
    }

    #[getter]
    fn actions(&self) -> usize {
        self.rules.actions.count()
    }

    /// Starts the first game of `seed` in one seat, or without a seed the next game of its last.
    fn reset(&mut self, index: usize, seed: Option<u64>, board: Option<&Board>) -> PyResult<()> {
        let next = self.seat(index)?.next_deal();
        let deal = seed.map_or(next, |seed| (seed, 0));
        self.seats[index] = Seat::new(&self.rules, self.field_of(board)?, deal);
        Ok(())
    }

    /// Deals one seat's unseen pieces anew.
    fn redeal(&mut self, index: usize, seed: u64) -> PyResult<()> {
        self.seat(index)?;
        self.seats[index].redeal(seed);
        Ok(())
    }

    /// A copy of one seat, as the game of a single environment.
    fn single(&self, index: usize) -> PyResult<Self> {
        let rules = Rules { max_steps: None, ..self.rules.clone() };
        Ok(Self { rules, seats: vec![self.seat(index)?.clone()], batch: None })
    }

    /// The reward of an action in the first seat, and how its episode ends with that, if it does.
    fn step(&mut self, action: i64) -> PyResult<(f64, Option<&'static str>)> {
        let action = self.check(action)?;
        let seat = self.seats.first_mut().ok_or_else(|| refused("there is no game"))?;
        let lines = seat.episode.step(action);
        Ok((self.rules.rewards[lines as usize], seat.end(&self.rules)))
    }

    /// For each seat: the reward, whether its game is over, and whether that has had the most steps.
    /// A seat that `restarts` marks starts its next game instead, and passes over its action.
    fn step_all<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
        restarts: PyReadonlyArray1<'py, bool>,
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
        let restarts = restarts.as_array().to_vec();
        let mut rewards = vec![0.0; count];
        let mut are_over = vec![false; count];
        let mut are_cut = vec![false; count];
        let Self { rules, seats, .. } = self;
        detached_if_many(py, count, || {
            for (index, (seat, restarts)) in seats.iter_mut().zip(restarts).enumerate() {
                if restarts {
                    *seat = Seat::new(rules, rules.empty, seat.next_deal());
                    continue;
                }
                rewards[index] = rules.rewards[seat.episode.step(actions[index]) as usize];
                are_over[index] = seat.episode.end().is_some();
                are_cut[index] = seat.is_cut(rules);
            }
        });
        Ok((
            array(py, &[count], rewards),
            array(py, &[count], are_over),
            array(py, &[count], are_cut),
        ))
    }

    fn cells<'py>(&self, py: Python<'py>) -> NumpyArray<'py, u8> {
        self.gather(py, &self.size(), |episode, cells| episode.field().mark(cells))
    }

    fn features<'py>(&self, py: Python<'py>) -> NumpyArray<'py, f32> {
        self.gather(py, &[FEATURES], |episode, values| {
            write(values, Features::of(episode.field(), episode.last_move()).to_array());
        })
    }

    fn afterstates<'py>(&self, py: Python<'py>) -> NumpyArray<'py, f32> {
        self.gather(py, &[self.actions(), FEATURES], |episode, values| {
            episode.each_outcome(&mut |action, after| {
                write(&mut values[action * FEATURES..], after.to_array());
            });
        })
    }

    fn afterstate_basics<'py>(&self, py: Python<'py>) -> NumpyArray<'py, f32> {
        self.gather(py, &[self.actions(), BASICS], |episode, values| {
            episode.each_afterstate(&mut |action, after, landed| {
                write(&mut values[action * BASICS..], Basics::of(after, landed).to_array());
            });
        })
    }

    fn afterstate_cells<'py>(&self, py: Python<'py>) -> NumpyArray<'py, u8> {
        let [height, width] = self.size();
        let area = height * width;
        self.gather(py, &[self.actions(), height, width], |episode, cells| {
            episode.each_afterstate(&mut |action, after, _| {
                after.mark(&mut cells[action * area..][..area]);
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

    fn held<'py>(&self, py: Python<'py>) -> NumpyArray<'py, i64> {
        self.gather(py, &[1], |episode, number| {
            number[0] = episode.held().map_or(0, |piece| piece.index() as i64);
        })
    }

    fn mask<'py>(&self, py: Python<'py>) -> NumpyArray<'py, i8> {
        self.gather(py, &[self.actions()], |episode, mask| {
            episode.legal_actions().for_each(|action| mask[action] = 1);
        })
    }

    /// The moves of one seat's game, but for the first so many.
    fn moves(&self, index: usize, skip: usize) -> PyResult<String> {
        Ok(self.seat(index)?.moves(skip))
    }

    /// How one seat's episode has ended, and its moves.
    fn ending(&self, index: usize) -> PyResult<(Option<&'static str>, String)> {
        let seat = self.seat(index)?;
        Ok((seat.end(&self.rules), seat.moves(0)))
    }

    fn board(&self, index: usize) -> PyResult<Option<Board>> {
        let episode = &self.seat(index)?.episode;
        Ok(Board::in_play(&episode.field().to_grid(), episode.lines(), episode.last_move()))
    }

    /// The board that one seat's game started on.
    fn start(&self, index: usize) -> PyResult<Option<Board>> {
        Ok(Board::in_play(&self.seat(index)?.start.to_grid(), 0, Landed::default()))
    }

    /// What tells one seat's games apart, and the number of moves in this one.
    fn progress(&self, index: usize) -> PyResult<(Deal, usize)> {
        let seat = self.seat(index)?;
        Ok((seat.deal, seat.episode.pieces_played()))
    }

    fn record(&self, index: usize) -> PyResult<Record> {
        Ok(self.seat(index)?.record())
    }

    /// Puts a recorded game in one seat.
    fn replay(&mut self, index: usize, start: &Board, record: Record) -> PyResult<()> {
        self.seat(index)?;
        self.seats[index] = Seat::replayed(&self.rules, self.field_of(Some(start))?, record)?;
        Ok(())
    }

    fn copy(&self) -> Self {
        Self { rules: self.rules.clone(), seats: self.seats.clone(), batch: self.batch }
    }
}

impl Episodes {
    fn seat(&self, index: usize) -> PyResult<&Seat> {
        self.seats.get(index).ok_or_else(|| refused(format_args!("there is no game {index}")))
    }

    fn size(&self) -> [usize; 2] {
        [self.rules.empty.height() as usize, self.rules.empty.width().columns()]
    }

    /// The board must have the field's width.
    fn field_of(&self, board: Option<&Board>) -> PyResult<Field> {
        let empty = self.rules.empty;
        board.map_or(Ok(empty), |board| board.field(empty.height()))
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

fn write<const N: usize>(values: &mut [f32], features: [f64; N]) {
    values[..N].copy_from_slice(&features.map(|feature| feature as f32));
}
