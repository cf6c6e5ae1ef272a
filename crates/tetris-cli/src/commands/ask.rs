//! `tetris ask`.

use std::io::{self, BufWriter};

use tetris_api::ask::{Reply, each_line};

use crate::output::Output;
use crate::source::Stream;
use crate::status::Status;
use crate::{report, source};

#[derive(clap::Args)]
#[command(after_help = r#"A request has the command's name, its argument and its flags as keys.

Example:
  echo '{"command": "count", "moves": "I00,I04,O08"}' | tetris ask"#)]
pub(crate) struct Args {
    /// Answer each request with exactly one line, which holds its status, results and notes
    #[arg(long)]
    wrap: bool,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    Output::open(None, None)?.keep_apart_from(&[Stream::Stdin])?;
    let reply = if args.wrap { Reply::Wrapped } else { Reply::Lines };
    let on_note = |note| report::api_note(&note, &|_| None);
    let mut out = BufWriter::new(io::stdout().lock());
    Ok(match each_line(&mut source::stdin(), reply, &mut out, &on_note) {
        Ok(ending) => ending.into(),
        Err(error) => report::api_failure(&error, None),
    })
}
