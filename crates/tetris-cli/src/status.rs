//! The exit status.

use std::process::ExitCode;

use tetris_api::Ending;

#[derive(Clone, Copy)]
pub(crate) enum Status {
    Done = 0,
    No = 1,
    Failed = 2,
    GaveUp = 3,
    /// What a shell reports after Ctrl-C.
    Interrupted = 130,
}

impl From<Ending> for Status {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Done => Self::Done,
            Ending::No => Self::No,
            Ending::GaveUp => Self::GaveUp,
            Ending::Error => Self::Failed,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}
