#![doc = include_str!("../README.md")]

mod api;
mod game;
mod server;

pub use server::Server;
