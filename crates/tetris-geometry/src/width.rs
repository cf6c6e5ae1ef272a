//! The width of a field.

use core::{error::Error, fmt, str::FromStr};

/// The number of columns in a field, from 1 to 1024.
///
/// ```
/// use tetris_geometry::Width;
///
/// assert_eq!(Width::new(10)?, Width::STANDARD);
/// assert!(Width::new(0).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Width(pub(crate) u16);

impl Width {
    /// Ten columns, the default.
    pub const STANDARD: Self = Self(10);
    /// The widest field.
    pub const MAX: Self = Self(1024);

    /// Checks that `columns` is from 1 to 1024.
    pub const fn new(columns: usize) -> Result<Self, WidthError> {
        if columns >= 1 && columns <= Self::MAX.columns() {
            Ok(Self(columns as u16))
        } else {
            Err(WidthError)
        }
    }

    /// The width, in the type of a column number.
    pub const fn get(self) -> u16 {
        self.0
    }

    /// The width, as a length.
    pub const fn columns(self) -> usize {
        self.0 as usize
    }
}

impl Default for Width {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl fmt::Display for Width {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Width {
    type Err = WidthError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::new(text.parse().map_err(|_| WidthError)?)
    }
}

/// The width is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WidthError;

impl fmt::Display for WidthError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a field is 1 to {} columns wide", Width::MAX)
    }
}

impl Error for WidthError {}
