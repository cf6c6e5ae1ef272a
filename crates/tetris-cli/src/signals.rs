//! The signals that would end this process and leave a judged program running.

use anyhow::Result;

/// From now on, calls `handler` on Ctrl-C, Ctrl-\, a hang-up or a request to terminate.
#[cfg(unix)]
pub(crate) fn on_interrupt(handler: impl Fn() + Send + 'static) -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| handler()))?;
    Ok(())
}

/// From now on, calls `handler` on Ctrl-C.
#[cfg(not(unix))]
pub(crate) fn on_interrupt(handler: impl Fn() + Send + 'static) -> Result<()> {
    Ok(ctrlc::set_handler(handler)?)
}
