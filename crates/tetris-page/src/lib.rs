#![doc = include_str!("../README.md")]

mod api;
mod assets;
mod lane;
mod server;

#[doc(hidden)]
pub use assets::ASSETS;
pub use server::Server;
