//! The tests of this crate, as one program: each further one would be linked on its own.

mod boards;
mod drawings;
mod kick_files;
mod languages;
mod lists;
mod patterns;
mod queues;
mod shapes;
