//! Parsers for the values of flags.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, RangedI64ValueParser, TypedValueParser};

/// A name, what the help says of it, and what it stands for.
pub(crate) type Choice<T> = (&'static str, Option<&'static str>, T);

pub(crate) fn one_of<T>(choices: &[Choice<T>]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + Send + Sync + 'static,
{
    let described = |&(name, help, _): &Choice<T>| match help {
        Some(help) => PossibleValue::new(name).help(help),
        None => PossibleValue::new(name),
    };
    let choices = choices.to_vec();
    PossibleValuesParser::new(choices.iter().map(described)).try_map(move |name| {
        let chosen = choices.iter().find(|(known, ..)| known.eq_ignore_ascii_case(&name));
        chosen.map(|&(.., value)| value).ok_or("there is no such choice")
    })
}

pub(crate) fn within<T>(allowed: RangeInclusive<T>) -> RangedI64ValueParser<T>
where
    T: Into<i64> + TryFrom<i64> + Copy + Send + Sync,
{
    RangedI64ValueParser::new().range((*allowed.start()).into()..=(*allowed.end()).into())
}

pub(crate) fn parse_positive(text: &str) -> Result<NonZeroUsize> {
    text.parse().ok().context("write a whole number, 1 or more")
}
