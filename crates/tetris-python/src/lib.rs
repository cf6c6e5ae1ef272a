//! The native half of the Python package `tetris_toolkit`: Python values in, one call, Python values
//! out. The documented classes and functions are in `python/`, and wrap these.
#![cfg(feature = "python")]

mod answer;
mod arrays;
mod board;
mod episodes;
mod errors;
mod interruptible;
mod seat;
mod trial;

#[pyo3::pymodule(name = "_native")]
mod native {
    use tetris_player::{Basics, Features, Player};

    #[pymodule_export]
    use crate::answer::{Answered, ask};
    #[pymodule_export]
    use crate::board::{Board, colours};
    #[pymodule_export]
    use crate::episodes::Episodes;
    #[pymodule_export]
    use crate::trial::evaluate;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const FEATURES: [&str; 8] = Features::NAMES;
    #[pymodule_export]
    const BASICS: [&str; 4] = Basics::NAMES;
    #[pymodule_export]
    const DELLACHERIE: [f64; 8] = Player::DELLACHERIE.weights();
    #[pymodule_export]
    const BCTS: [f64; 8] = Player::BCTS.weights();
}
