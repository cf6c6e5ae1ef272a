//! The forms that results can take.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

/// A form for results. Each request's `FORMATS` lists those that it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// Lines for people.
    #[default]
    Text,
    /// One object a line.
    Json,
    /// A table.
    Csv,
    /// The diagram format of Tetris players, one a line.
    Fumen,
    /// A vector image.
    Svg,
    /// An image. It needs the `images` feature.
    Png,
    /// An animation. It needs the `images` feature.
    Gif,
    /// One page that needs no network.
    Html,
}

impl Format {
    /// The formats of a request that draws nothing.
    pub(crate) const DATA: &[Self] = &[Self::Text, Self::Json];
    /// Those of a request that has a game to show.
    pub(crate) const GAME: &[Self] =
        &[Self::Text, Self::Json, Self::Fumen, Self::Svg, Self::Png, Self::Gif, Self::Html];
    /// Those of a request that has polyforms to show.
    pub(crate) const PLATE: &[Self] = &[Self::Text, Self::Json, Self::Svg, Self::Png];

    /// Its name in a request.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Fumen => "fumen",
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Html => "html",
        }
    }

    /// Its media type.
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Text | Self::Fumen => "text/plain",
            Self::Json => "application/json",
            Self::Csv => "text/csv",
            Self::Svg => "image/svg+xml",
            Self::Png => "image/png",
            Self::Gif => "image/gif",
            Self::Html => "text/html; charset=utf-8",
        }
    }

    /// Whether its bytes are no text.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Png | Self::Gif)
    }

    /// Whether this build can write it.
    pub(crate) fn is_built_in(self) -> bool {
        cfg!(feature = "images") || !self.is_binary()
    }

    /// Whether it gives a result as it is, and draws nothing.
    pub(crate) fn is_data(self) -> bool {
        Self::DATA.contains(&self)
    }

    /// Whether one output can hold more than one game.
    pub(crate) fn holds_many(self) -> bool {
        matches!(self, Self::Text | Self::Json | Self::Fumen)
    }
}

impl Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
