#![doc = include_str!("../README.md")]

#[cfg(feature = "gif")]
mod animation;
mod borders;
mod clip;
mod error;
mod figure;
#[cfg(any(feature = "gif", feature = "png"))]
mod font;
mod format;
mod html;
mod palette;
mod panel;
mod player_data;
#[cfg(feature = "png")]
mod png;
#[cfg(any(feature = "gif", feature = "png"))]
mod raster;
mod remains;
mod shapes;
mod sheet;
mod side_by_side;
mod style;
mod svg;
mod text;
mod theme;

pub use clip::Clip;
pub use error::RenderError;
pub use figure::{Figure, Plate, Tint, View};
pub use format::Format;
#[doc(hidden)]
pub use html::{PLAYER_CSS, PLAYER_JS};
pub use palette::{Palette, Rgb, UnknownColour, UnknownPalette};
#[doc(hidden)]
pub use player_data::PlayerData;
pub use shapes::{write_shapes_svg, write_shapes_text};
pub use sheet::{Diagram, Sheet};
pub use side_by_side::{Moment, write_side_by_side};
pub use style::Style;
pub use tetris_engine as engine;
pub use theme::Theme;
