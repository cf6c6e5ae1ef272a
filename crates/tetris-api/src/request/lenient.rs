//! The keys that JSON can spell in more than one way.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::values::word;

/// A text whose reader also knows JSON, as those of moves and boards do. A list or an object means
/// what it would in a file.
pub(super) fn text<'de, D: Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    match Value::deserialize(input)? {
        Value::Null => Ok(None),
        json @ (Value::Array(_) | Value::Object(_)) => Ok(Some(json.to_string())),
        other => word(other).map(Some),
    }
}

/// A key whose flag can be repeated: a list, or its only item.
pub(super) fn list<'de, D, T>(input: D) -> Result<Vec<T>, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err: Display>,
{
    let items = match Value::deserialize(input)? {
        Value::Null => Vec::new(),
        Value::Array(items) => items,
        only => vec![only],
    };
    let mut parsed = Vec::new();
    for item in items {
        parsed.push(word::<D::Error>(item)?.parse().map_err(Error::custom)?);
    }
    Ok(parsed)
}

/// A command's argument: one text in JSON, and on a command line the words that a shell made of it.
pub(super) mod words {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        input: D,
    ) -> Result<Vec<String>, D::Error> {
        Ok(Option::<String>::deserialize(input)?.into_iter().collect())
    }

    pub(crate) fn serialize<S: Serializer>(words: &[String], out: S) -> Result<S::Ok, S::Error> {
        (!words.is_empty()).then(|| words.join(" ")).serialize(out)
    }
}

/// As [`words`], where the argument is a [`text`].
pub(super) mod text_in_words {
    use serde::Deserializer;

    pub(crate) use super::words::serialize;

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        input: D,
    ) -> Result<Vec<String>, D::Error> {
        Ok(super::text(input)?.into_iter().collect())
    }
}
