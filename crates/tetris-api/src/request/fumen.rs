//! `fumen`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tetris_fumen::{FumenError, MAX_PAGES, Page, PageProblem};
use tetris_notation::lines::fumens_by_line;
use tetris_study::{GlueError, glued, unglued};

use super::lenient;
use super::options::{SerialLimits, at_most_one};
use crate::error::{Error, Result, ensure, refused};
use crate::job::{Allowance, Command, Job};
use crate::key::Key;
use crate::print::{Data, Format, Look};
use crate::report::{Report, Status};

/// The pages of some fumens as one, or changed. Each result has `fumen`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Fumen {
    /// The fumens [default: standard input]
    #[serde(deserialize_with = "lenient::list")]
    pub fumens: Vec<String>,
    /// Give each page a fumen of its own
    #[cfg_attr(feature = "clap", arg(long))]
    pub split: bool,
    /// Mirror each page
    #[cfg_attr(feature = "clap", arg(long))]
    pub mirror: bool,
    /// Make every block grey
    #[cfg_attr(feature = "clap", arg(long))]
    pub grey: bool,
    /// Give each coloured diagram a fumen of its own, with a piece a page
    #[cfg_attr(feature = "clap", arg(long))]
    pub glue: bool,
    /// Turn each fumen with a piece a page into one coloured diagram
    #[cfg_attr(feature = "clap", arg(long))]
    pub unglue: bool,
    /// When to give up.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub limits: SerialLimits,
    /// What to print [default: text]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::formats(Format::DATA, None)))]
    pub format: Option<Format>,
}

impl Command for Fumen {
    fn look(&self, usual: Format) -> Result<Look> {
        // Its text is fumens already.
        let usual = if usual == Format::Fumen { Format::Text } else { usual };
        Look::new(self.format.unwrap_or(usual), Format::DATA)
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        at_most_one(&[("--glue", self.glue), ("--unglue", self.unglue)])?;
        let mut groups = Vec::new();
        let mut pages = 0;
        for source in job.inputs.some(Key::Fumens, &self.fumens)? {
            let document = source.read()?;
            let fumens = fumens_by_line(&document.text);
            if fumens.is_empty() {
                return Err(
                    Error::new("there is no fumen here; one starts v115@").about(&document.origin)
                );
            }
            for (line, fumen) in fumens {
                job.check_budget()?;
                let changed = self.changed(&fumen, job);
                let changed = changed
                    .map_err(|error| error.about(format_args!("{}:{line}", document.origin)))?;
                pages += changed.iter().map(Vec::len).sum::<usize>();
                ensure(pages <= MAX_PAGES, &format!("the limit is {MAX_PAGES} pages in all"))?;
                groups.extend(changed);
            }
        }
        if self.split {
            groups = groups.concat().into_iter().map(|page| vec![page]).collect();
        } else if !self.glue {
            groups = vec![groups.concat()];
        }
        for pages in groups {
            job.results
                .put(Data(Written { fumen: tetris_fumen::encode(pages).map_err(refused)? }))?;
        }
        Ok(Status::Done)
    }
}

impl Fumen {
    /// The pages of one fumen, in groups that belong together.
    fn changed(&self, fumen: &str, job: &Job<'_>) -> Result<Vec<Vec<Page>>> {
        let mut pages = tetris_fumen::decode(fumen).map_err(refused)?;
        if let Some(page) = pages.iter().find(|page| page.is_piece_off_field) {
            return Err(refused(FumenError::Page(page.number, PageProblem::OverTheEdge)));
        }
        // Only the first page of a fumen says which colours it has, and any may become the first.
        let colours = pages.first().is_none_or(|first| first.guideline_colours);
        pages.iter_mut().for_each(|page| page.guideline_colours = colours);
        if self.unglue {
            pages = unglued(pages).map_err(refused)?;
        }
        if self.mirror {
            pages = pages.iter().map(Page::mirrored).collect();
        }
        let mut groups = match self.glue {
            true => glued(pages, &job.budget).map_err(|error| match error {
                GlueError::GaveUp(why) => Error::gave_up_while(why, "gluing"),
                other => refused(other),
            })?,
            false => vec![pages],
        };
        if self.grey {
            groups.iter_mut().flatten().for_each(|page| *page = page.greyed());
        }
        Ok(groups)
    }
}

#[derive(Serialize)]
struct Written {
    fumen: String,
}

impl Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fumen)
    }
}

impl Report for Written {}
