//! The exit status.

use std::process::ExitCode;

use tetris_api::Status;

#[derive(Clone, Copy)]
pub(crate) enum Exit {
    Done = 0,
    No = 1,
    Failed = 2,
    GaveUp = 3,
    /// What a shell reports after Ctrl-C.
    Interrupted = 130,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Done => Self::Done,
            Status::No => Self::No,
            Status::GaveUp => Self::GaveUp,
            Status::Error => Self::Failed,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(status: Exit) -> Self {
        Self::from(status as u8)
    }
}
