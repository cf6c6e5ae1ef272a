//! Lists of polyominoes and polycubes.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};
use tetris_packing::{Form, Kind, Point, Space};
use tetris_render::{Plate, RenderError};

use crate::report::Report;

/// One form of a list.
#[derive(Clone, Debug)]
pub(super) struct ListedForm {
    number: usize,
    form: Form,
}

/// Numbers forms from 1.
pub(super) fn list_forms(forms: impl Iterator<Item = Form>) -> impl Iterator<Item = ListedForm> {
    forms.zip(1..).map(|(form, number)| ListedForm { number, form })
}

impl Display for ListedForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Blank lines part the drawings, so that the list reads back as a set of pieces.
        if self.number > 1 {
            writeln!(f)?;
        }
        write!(f, "# form {}", self.number)?;
        if !self.form.names.is_empty() {
            write!(f, ": {}", self.form.names.join(", "))?;
        }
        if self.form.is_chiral {
            write!(f, " (chiral)")?;
        }
        write!(f, "\n{}", self.form.shape)
    }
}

impl Serialize for ListedForm {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            names: &'a [&'a str],
            chiral: bool,
            cells: &'a [Point],
        }
        let Form { names, is_chiral, shape, .. } = &self.form;
        Json { names, chiral: *is_chiral, cells: shape.cells() }.serialize(serializer)
    }
}

impl Report for ListedForm {}

/// The forms as one picture, each with its number and first name.
///
/// # Errors
/// If they are too many to draw.
pub(super) fn plate_of_forms(
    forms: impl Iterator<Item = Form>,
    space: Space,
    kind: Kind,
) -> Result<Plate, RenderError> {
    let mut plate = Plate::new(if space == Space::Plane { "Polyominoes" } else { "Polycubes" });
    for (ListedForm { number, form }, symbol) in list_forms(forms).zip("IOTLJZS".chars().cycle()) {
        let name = form.names.first().copied();
        let caption = name.map_or(number.to_string(), |name| format!("{number}. {name}"));
        let symbol = form.letter().unwrap_or(symbol);
        // Fixed forms differ in how they lie, so they must not be turned.
        let may_turn = space == Space::Solid && kind != Kind::Fixed;
        let form = if may_turn { form.facing_viewer() } else { form };
        plate.add(form.figure(space, symbol, &caption))?;
    }
    Ok(plate)
}
