//! `tetris page`.

use std::io::{self, Write};

use anyhow::{Context, Result};
use tetris_page::Server;

use crate::report;
use crate::status::Status;

const USUAL_PORT: u16 = 7415;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tetris page --port 0")]
pub(crate) struct Args {
    /// The port of 127.0.0.1; 0 picks a free one [default: 7415 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let server = match args.port {
        Some(port) => {
            Server::bind(port).with_context(|| format!("cannot listen on port {port}"))?
        }
        None => Server::bind(USUAL_PORT).or_else(|_| Server::bind(0))?,
    };
    writeln!(io::stdout(), "{}", server.url())?;
    report::note("open that address in a browser; Ctrl-C stops the server");
    server.run()?;
    Ok(Status::Done)
}
