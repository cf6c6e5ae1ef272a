#![doc = include_str!("../README.md")]

mod api;
mod server;

pub use server::Server;
