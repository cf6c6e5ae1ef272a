//! The ways in which options can fail to go together.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::error::{Error, Result};

/// An option's flag, and whether the request has it.
type Given = (&'static str, bool);

pub(crate) fn at_most_one(options: &[Given]) -> Result<()> {
    let mut given = options.iter().filter(|(_, is_given)| *is_given);
    match given.next().zip(given.next()) {
        Some(((first, _), (second, _))) => {
            Err(Error::new(format_args!("{first} cannot be used with {second}")))
        }
        None => Ok(()),
    }
}

pub(crate) fn needs((option, is_given): Given, (other, has_other): Given) -> Result<()> {
    if is_given && !has_other {
        return Err(Error::new(format_args!("{option} needs {other}")));
    }
    Ok(())
}

pub(crate) fn within<T: Display + PartialOrd>(
    option: &str,
    value: T,
    allowed: RangeInclusive<T>,
) -> Result<T> {
    if allowed.contains(&value) {
        return Ok(value);
    }
    let (least, most) = allowed.into_inner();
    Err(Error::new(format_args!("{option} is {value}, and must be {least} to {most}")))
}
