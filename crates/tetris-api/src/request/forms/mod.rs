//! `forms`.

mod listed;

use serde::{Deserialize, Serialize};
use tetris_packing::{FormsError, Kind, Space, forms};

use self::listed::{list_forms, plate_of_forms};
use super::options::{ColourOptions, Limits, within};
use crate::error::{Result, ensure, refused};
use crate::job::{Allowance, Command, Job};
use crate::print::{Cutoff, Format, Look, Print, Printer};
use crate::report::{Conclusion, Count, Status};

/// The polyominoes or polycubes of a size. Each result has `names`, `chiral` and `cells`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Forms {
    /// The number of cells: up to 13 in the plane, and 9 in space
    #[cfg_attr(feature = "clap", arg(value_name = "N"))]
    pub size: usize,
    /// 2 for polyominoes, 3 for polycubes
    #[cfg_attr(feature = "clap", arg(long, value_name = "2|3", default_value_t = Forms::default().dimensions))]
    pub dimensions: u8,
    /// Which forms count as the same
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub kind: Sameness,
    /// Print only how many there are
    #[cfg_attr(feature = "clap", arg(long))]
    pub count: bool,
    /// When to give up.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub limits: Limits,
    /// What to print [default: text]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::formats(Self::FORMATS, None)))]
    pub format: Option<Format>,
    /// The colours.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub colours: ColourOptions,
}

/// Which forms count as the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Sameness {
    /// Those that rotate or reflect into each other.
    #[default]
    Free,
    /// Those that rotate into each other.
    OneSided,
    /// Only those that slide onto each other.
    Fixed,
}

impl Forms {
    /// The ways in which forms can be written.
    pub const FORMATS: &[Format] = Format::PLATE;
}

impl Default for Forms {
    fn default() -> Self {
        Self {
            size: 0,
            dimensions: 2,
            kind: Sameness::Free,
            count: false,
            limits: Limits::default(),
            format: None,
            colours: ColourOptions::default(),
        }
    }
}

impl Command for Forms {
    fn look(&self, usual: Format) -> Result<Look> {
        let look = Look::new(self.format.unwrap_or(usual), Self::FORMATS)?;
        ensure(!self.count || look.format.is_data(), "--count prints text or json")?;
        Ok(self.colours.on(look))
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let dimensions = within("--dimensions", self.dimensions, 2..=3)?;
        let space = if dimensions == 2 { Space::Plane } else { Space::Solid };
        let kind = match self.kind {
            Sameness::Free => Kind::Free,
            Sameness::OneSided => Kind::OneSided,
            Sameness::Fixed => Kind::Fixed,
        };
        let found = match forms(self.size, space, kind, &job.budget) {
            Ok(found) => found,
            Err(FormsError::GaveUp(why)) => {
                return job.conclude_with_game(Conclusion::gave_up(why), None);
            }
            Err(error) => return Err(refused(error)),
        };
        if self.count {
            let mut meter = job.budget.meter();
            let count = found.iter().try_fold(0, |count, _| meter.spend(16).map(|()| count + 1));
            return match count {
                Ok(count) => job.conclude(Count { count }),
                Err(why) => job.conclude(Conclusion::from(why)),
            };
        }
        if job.look.format.is_data() {
            job.results.put(Listed { found, cutoff: job.results.cutoff() })?;
        } else {
            job.results.put(plate_of_forms(found.iter(), space, kind).map_err(refused)?)?;
        }
        Ok(Status::Done)
    }
}

/// A list that is made while it is written, since it may have millions of forms.
struct Listed {
    found: tetris_packing::Forms,
    cutoff: Cutoff,
}

impl Print for Listed {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        let forms = list_forms(self.found.iter()).take_while(|_| self.cutoff.allows_more());
        forms.into_iter().try_for_each(|form| printer.report(&form))?;
        printer.cut_short(&self.cutoff)
    }
}
