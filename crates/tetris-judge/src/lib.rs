#![doc = include_str!("../README.md")]

mod cases;
mod exercise;
mod judge;
mod process;
mod referee;
mod verify;

pub use exercise::{Case, Exercise, Measure};
pub use judge::{Failure, Fault, Judge, Judgement, Mark, Verdict};
pub use process::{Listener, Pipe, Program, RunError};
pub use referee::{BotGame, Clears, Duel, Forfeit, Referee, Rise, StartError, Totals};
pub use tetris_engine as engine;
pub use tetris_player::Randomizer;
pub use tetris_search::Cancel;
pub use verify::{Finding, ReadError, Verifier, WrongCase};
