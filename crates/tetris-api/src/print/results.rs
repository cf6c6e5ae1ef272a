//! Where results go, and the kinds of result that several requests share.

use tetris_render::Plate;
use tetris_search::GaveUp;

use super::cutoff::Cutoff;
use super::format::Format;
use super::play::Play;
use super::printer::Printer;
use crate::error::Result;
use crate::report::Report;

/// A result, which lays itself out in the printer's format.
pub(crate) trait Print: Send + Sync {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()>;

    /// Its form as several files, each a name and a text, if it has one.
    fn files(&self) -> Vec<(String, String)> {
        Vec::new()
    }
}

pub(crate) enum Results<'w> {
    /// Each is written to the host as it comes.
    Printed(Printer<'w>),
    /// They are kept for the answer.
    Kept(Vec<Box<dyn Print>>),
}

impl Results<'_> {
    #[inline]
    pub(crate) fn put(&mut self, result: impl Print + 'static) -> Result<()> {
        match self {
            Self::Printed(printer) => result.print(printer),
            Self::Kept(results) => {
                results.push(Box::new(result));
                Ok(())
            }
        }
    }

    /// Lets the results so far be seen: before a wait, or before a note that is about them.
    pub(crate) fn flush(&mut self) -> Result<()> {
        match self {
            Self::Printed(printer) => printer.flush(),
            Self::Kept(_) => Ok(()),
        }
    }

    /// What ends a long list at the time limit. A kept one is made only when it is asked for.
    pub(crate) fn cutoff(&self) -> Cutoff {
        match self {
            Self::Printed(printer) => printer.out.get_ref().cutoff.clone(),
            Self::Kept(_) => Cutoff::default(),
        }
    }

    /// Why the output ends early, if a limit has made a write fail.
    pub(crate) fn failure(&self) -> Option<GaveUp> {
        match self {
            Self::Printed(printer) => printer.out.get_ref().failure(),
            Self::Kept(_) => None,
        }
    }

    pub(crate) fn into_kept(self) -> Vec<Box<dyn Print>> {
        match self {
            Self::Printed(_) => Vec::new(),
            Self::Kept(results) => results,
        }
    }
}

/// A result that is text or JSON, and has no picture.
pub(crate) struct Data<T>(pub(crate) T);

impl<T: Report + Send + Sync> Print for Data<T> {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        printer.report(&self.0)
    }
}

/// The result of a search for moves. If it has some, they stand for it in every format but JSON.
pub(crate) struct Found<T> {
    pub(crate) report: T,
    pub(crate) play: Option<Play>,
}

impl<T: Report + Send + Sync> Print for Found<T> {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        match &self.play {
            Some(play) if printer.look.format != Format::Json => {
                printer.solution(&play.start, &play.steering, &play.moves)
            }
            _ => printer.report_for_game(&self.report),
        }
    }
}

impl Print for Plate {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        printer.plate(self)
    }
}
