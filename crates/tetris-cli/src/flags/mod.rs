//! The groups of flags that several commands share. Each turns into a request's options.

pub(crate) mod board;
pub(crate) mod clearing;
pub(crate) mod exercise;
pub(crate) mod format;
pub(crate) mod games;
pub(crate) mod limits;
pub(crate) mod patterns;
pub(crate) mod picture;
pub(crate) mod plates;
pub(crate) mod program;
pub(crate) mod puzzle;
pub(crate) mod steering;
pub(crate) mod values;
