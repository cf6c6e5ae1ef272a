//! The work behind the requests, on values that are already parsed, and the results that it gives.

pub(crate) mod board;
mod buckets;
pub(crate) mod clearing;
pub(crate) mod diagrams;
pub(crate) mod finder_options;
pub(crate) mod forms;
pub(crate) mod games;
pub(crate) mod line;
pub(crate) mod open_cells;
pub(crate) mod packing;
pub(crate) mod placements;
pub(crate) mod reductions;
pub(crate) mod shapes;
pub(crate) mod stated;
pub(crate) mod steps;
pub(crate) mod target;
pub(crate) mod theory;
