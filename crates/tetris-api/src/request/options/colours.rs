//! The options that colour a picture.

use serde::{Deserialize, Serialize};
use tetris_render::Palette;

use crate::print::Look;
use crate::request::values::Spelt;

/// The colours of a picture.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[non_exhaustive]
pub struct ColourOptions {
    /// The colours of the pieces [default: ds]
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", value_parser = palettes()))]
    pub palette: Option<Spelt<Palette>>,
    /// Draw on white, for a slide or for paper
    #[cfg_attr(feature = "clap", arg(long))]
    pub light: bool,
}

impl ColourOptions {
    pub(crate) fn on(&self, mut look: Look) -> Look {
        look.theme.palette = self.palette.as_ref().map(|it| *it.value()).unwrap_or_default();
        look.theme.is_light = self.light;
        look
    }
}

#[cfg(feature = "clap")]
fn palettes() -> impl clap::builder::TypedValueParser<Value = Spelt<Palette>> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    PossibleValuesParser::new(Palette::ALL.iter().map(|it| it.name())).try_map(|name| name.parse())
}
