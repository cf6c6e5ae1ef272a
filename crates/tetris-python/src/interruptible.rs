//! Long work that lets other Python threads run, and that Ctrl-C stops.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use tetris_api::{Budget, Cancel};

const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// That of a program's main thread, which the searches' depths are sized for.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` on a thread of its own, since only Python's main thread can look for signals.
///
/// After a signal the call returns at once, and the work ends when it next looks at its budget.
pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Budget<'static>) -> T + Send + 'static,
) -> PyResult<T> {
    let cancel = Cancel::new();
    let budget = Budget::new().cancelled_by(cancel.clone());
    let (sender, mut receiver) = mpsc::channel();
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(work(budget)).ok())?;
    loop {
        let waiting = &mut receiver;
        match py.detach(move || waiting.recv_timeout(BETWEEN_LOOKS)) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| cancel.cancel())?
            }
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err(
                    "the work stopped on a fault in tetris-toolkit",
                ));
            }
        }
    }
}
