//! Adding the command's own flags to a request's, and reading them.

use std::path::PathBuf;

use clap::{Arg, ArgMatches, Command, value_parser};

/// The place in the help just after a flag, if the command has that.
pub(crate) fn place_after(command: &Command, id: &str) -> Option<usize> {
    Some(command.get_arguments().find(|it| it.get_id() == id)?.get_display_order() + 1)
}

pub(crate) fn path_flag(name: &'static str) -> Arg {
    Arg::new(name).long(name).value_name("FILE").value_parser(value_parser!(PathBuf))
}

/// The values of a flag, which the command need not have.
pub(crate) fn values<'a, T: Clone + Send + Sync + 'static>(
    flags: &'a ArgMatches,
    id: &str,
) -> Vec<&'a T> {
    flags.try_get_many(id).into_iter().flatten().flatten().collect()
}
