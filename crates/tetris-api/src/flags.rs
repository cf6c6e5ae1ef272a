//! Parsers for the values of flags.

use std::num::NonZeroUsize;
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use tetris_geometry::Movement;
use tetris_judge::Randomizer;

use crate::print::Format;

/// Each choice is a name, what the help says of it, and what it stands for.
fn one_of<T: Clone + Send + Sync + 'static>(
    choices: Vec<(&'static str, Option<&'static str>, T)>,
) -> impl TypedValueParser<Value = T> {
    let described = |&(name, help, _): &(_, Option<_>, T)| {
        help.into_iter().fold(PossibleValue::new(name), PossibleValue::help)
    };
    PossibleValuesParser::new(choices.iter().map(described)).try_map(move |name| {
        let chosen = choices.iter().find(|(known, ..)| known.eq_ignore_ascii_case(&name));
        chosen.map(|(.., value)| value.clone()).ok_or("there is no such choice")
    })
}

/// Those of the `offered` formats that this build has, and what the help says of `csv`.
pub(crate) fn formats(
    offered: &[Format],
    csv: Option<&'static str>,
) -> impl TypedValueParser<Value = Format> + use<> {
    let choice = |&format: &Format| (format.name(), csv.filter(|_| format == Format::Csv), format);
    one_of(offered.iter().filter(|format| format.is_built_in()).map(choice).collect())
}

pub(crate) fn movements() -> impl TypedValueParser<Value = Movement> {
    let choice = |&movement: &Movement| {
        let help = match movement {
            Movement::Hard => "Straight down",
            Movement::Srs => "With shifts, soft drops and SRS turns",
            Movement::Jstris => "As srs, with Jstris's half turns",
            _ => "As srs, with TETR.IO's half turns and kicks for I",
        };
        (movement.name(), Some(help), movement)
    };
    one_of(Movement::ALL.iter().map(choice).collect())
}

pub(crate) fn proved_movements() -> impl TypedValueParser<Value = Movement> {
    one_of(vec![
        ("hard", Some("Pieces fall straight down: our own puzzle and proof"), Movement::Hard),
        (
            "srs",
            Some("Pieces slide and turn: the puzzle of Demaine, Hohenberger and Liben-Nowell"),
            Movement::Srs,
        ),
    ])
}

pub(crate) fn randomizers() -> impl TypedValueParser<Value = Randomizer> {
    one_of(vec![
        ("bag", Some("From bags that hold each piece once"), Randomizer::Bag),
        ("uniform", Some("Each on its own, with all equally likely"), Randomizer::Uniform),
    ])
}

pub(crate) fn positive<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse::<NonZeroUsize>()
        .ok()
        .and(text.parse().ok())
        .ok_or("write a whole number, 1 or more")
}
