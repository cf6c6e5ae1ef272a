//! `ask`, `page` and `completions`.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use clap::{ArgMatches, Command, FromArgMatches};
use clap_complete::Shell;
use tetris_api::Format;
use tetris_api::ask::{Reply, each_line};

use crate::exit::Exit;
use crate::output::Output;
use crate::report;
use crate::source::{Stream, stdin};

#[derive(clap::Args)]
pub(crate) struct AskArgs {
    /// Answer each request with exactly one line, which holds its status, results and notes
    #[arg(long)]
    wrap: bool,
}

pub(crate) fn ask(flags: &ArgMatches) -> Result<Exit> {
    Output::open(None, Format::Json)?.keep_apart_from(&[Stream::Stdin])?;
    let reply = if AskArgs::from_arg_matches(flags)?.wrap { Reply::Wrapped } else { Reply::Lines };
    let on_note = |note| report::api_note(&note, &|_| None);
    let mut out = BufWriter::new(io::stdout().lock());
    Ok(match each_line(&mut stdin(), reply, &mut out, &on_note) {
        Ok(status) => status.into(),
        Err(error) => report::api_failure(&error, None),
    })
}

#[cfg(feature = "page")]
#[derive(clap::Args)]
pub(crate) struct PageArgs {
    /// The port of 127.0.0.1; 0 picks a free one [default: 7415 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

#[cfg(feature = "page")]
pub(crate) fn page(flags: &ArgMatches) -> Result<Exit> {
    use anyhow::Context;
    use tetris_page::Server;

    const USUAL_PORT: u16 = 7415;
    let server = match PageArgs::from_arg_matches(flags)?.port {
        Some(port) => {
            Server::bind(port).with_context(|| format!("cannot listen on port {port}"))?
        }
        None => Server::bind(USUAL_PORT).or_else(|_| Server::bind(0))?,
    };
    writeln!(io::stdout(), "{}", server.url())?;
    report::note("open that address in a browser; Ctrl-C stops the server");
    server.run()?;
    Ok(Exit::Done)
}

#[derive(clap::Args)]
pub(crate) struct CompletionArgs {
    /// The shell to complete in
    shell: Shell,
}

pub(crate) fn completions(flags: &ArgMatches, mut command: Command) -> Result<Exit> {
    let CompletionArgs { shell } = CompletionArgs::from_arg_matches(flags)?;
    // The generator panics if its writer fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "tetris", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Done)
}
