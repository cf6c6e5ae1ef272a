//! The values of options that are more than a number or a name.

use std::fmt::{self, Display};
use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use serde::de::{Error as _, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use tetris_geometry::Piece;
use tetris_notation::lines::words;
use tetris_render::{Rgb, UnknownColour};
use thiserror::Error;

use crate::board::PageChoice;

/// A value together with the text that it was read from, which is how a request writes it.
///
/// Make one with `parse`. In JSON it is that text, or a number where the text would be one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelt<T> {
    text: String,
    value: T,
}

impl<T> Spelt<T> {
    /// What the text means.
    pub fn value(&self) -> &T {
        &self.value
    }
}

impl<T: FromStr> FromStr for Spelt<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        Ok(Self { value: text.parse()?, text: text.to_owned() })
    }
}

impl<T> Display for Spelt<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl<T> Serialize for Spelt<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Spelt<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        word(Value::deserialize(input)?)?.parse().map_err(D::Error::custom)
    }
}

/// A string, or a number as it would be typed.
pub(super) fn word<E: serde::de::Error>(value: Value) -> Result<String, E> {
    match value {
        Value::String(text) => Ok(text),
        Value::Number(number) => Ok(number.to_string()),
        other => Err(E::invalid_type(Unexpected::Other(&other.to_string()), &"a string")),
    }
}

/// Text that is no value of its option. It says what would be.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("write {0}")]
pub struct ValueError(&'static str);

/// A range of rows or moves: `0-19`, `100-` for the rest, or a single number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span(pub RangeInclusive<u64>);

impl FromStr for Span {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let ends = text.split_once("..").or_else(|| text.split_once('-'));
        let (first, last) = ends.unwrap_or((text, text));
        let bound = |text: &str, open| if text.is_empty() { Ok(open) } else { text.trim().parse() };
        match (bound(first, 0), bound(last, u64::MAX)) {
            (Ok(first), Ok(last)) if first <= last => Ok(Self(first..=last)),
            _ => Err(ValueError("FIRST-LAST with the smaller first, as in 0-19")),
        }
    }
}

/// One or more pieces, such as `TO`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pieces(pub Vec<Piece>);

impl FromStr for Pieces {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let letters = words(text).flat_map(str::chars);
        let pieces: Option<Vec<_>> = letters.map(Piece::from_letter).collect();
        let pieces = pieces.filter(|pieces| !pieces.is_empty());
        pieces.map(Self).ok_or(ValueError("piece letters, such as T or TO"))
    }
}

/// The colours of some pieces in a diagram: their letters, such as `IO`, or a name, such as `cyan`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colours(pub Vec<Piece>);

impl FromStr for Colours {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        const NAMES: [(&str, Piece); 7] = [
            ("cyan", Piece::I),
            ("blue", Piece::J),
            ("orange", Piece::L),
            ("yellow", Piece::O),
            ("green", Piece::S),
            ("purple", Piece::T),
            ("red", Piece::Z),
        ];
        let text = text.trim().to_ascii_lowercase();
        // solution-finder also takes the first two letters.
        match NAMES.into_iter().find(|(name, _)| text == *name || text == name[..2]) {
            Some((_, piece)) => Ok(Self(vec![piece])),
            None => text.parse().map(|Pieces(pieces)| Self(pieces)).or(Err(ValueError(
                "the letters of pieces, such as I or IO, or the name of a piece's colour, such as cyan",
            ))),
        }
    }
}

/// The colours of a puzzle's pieces, by their letters, such as `T=red,L=#ff8800`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnColours(pub Vec<(char, Rgb)>);

impl FromStr for OwnColours {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let own = |item: &str| {
            let (letter, colour) = item.split_once(['=', ':']).unwrap_or_default();
            let letter = letter.trim().parse().ok().filter(char::is_ascii_alphanumeric);
            let letter = letter.ok_or("write a piece's letter and its colour, as in T=red")?;
            Ok((letter, colour.parse().map_err(|error: UnknownColour| error.to_string())?))
        };
        text.split(',').map(own).collect::<Result<_, String>>().map(Self)
    }
}

/// A length of time, such as `30` or `0.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seconds(pub Duration);

impl FromStr for Seconds {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        time.map(Self).ok_or(ValueError("a number of seconds, such as 30 or 0.5"))
    }
}

/// The rows to clear: a number, or `any`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Height {
    /// So many rows from the floor, full ones included.
    Rows(NonZeroU32),
    /// As many as the pieces fill.
    Any,
}

impl FromStr for Height {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        if text.eq_ignore_ascii_case("any") {
            return Ok(Self::Any);
        }
        text.parse().map(Self::Rows).or(Err(ValueError("a number of rows, 1 or more, or any")))
    }
}

impl FromStr for PageChoice {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        if text.eq_ignore_ascii_case("end") {
            return Ok(Self::End);
        } else if text.eq_ignore_ascii_case("all") {
            return Ok(Self::All);
        }
        text.parse().map(Self::Before).or(Err(ValueError("a whole number, 1 or more, or end")))
    }
}
