//! `tetris cover`.

use std::path::PathBuf;

use anyhow::Result;
use tetris_api::request::Cover;
use tetris_api::{Format, Key};

use crate::call::Call;
use crate::flags::clearing::{HoldArgs, RequireArgs};
use crate::flags::format::{OutputArgs, formats_with_csv_as};
use crate::flags::limits::LimitArgs;
use crate::flags::patterns::PatternArgs;
use crate::flags::steering::SteeringArgs;
use crate::source::Source;
use crate::status::Status;

const CSV: &str = "The table of solution-finder's cover";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("any-setup").required(true).multiple(true))]
#[command(
    after_help = "Example:\n  tetris cover '*p7' --mirror --setup 'LLL......./LOO......./JOO......./JJJ.......'"
)]
pub(crate) struct Args {
    #[command(flatten)]
    patterns: PatternArgs,
    /// A fumen with a piece a page, or a coloured diagram as a fumen or in letters (repeatable)
    #[arg(long, value_name = "FUMEN|ROWS", num_args = 1.., group = "any-setup")]
    setup: Vec<String>,
    /// Read a diagram, or fumens one a line, from FILE (repeatable)
    #[arg(long, value_name = "FILE", group = "any-setup")]
    setup_file: Vec<PathBuf>,
    /// Also try each setup's mirror image
    #[arg(long)]
    mirror: bool,
    #[command(flatten)]
    require: RequireArgs,
    /// List only the fewest setups that cover as many queues, each with what it adds
    #[arg(long)]
    minimal: bool,
    /// Also list the queues that build no setup
    #[arg(long)]
    failing: bool,
    #[command(flatten)]
    hold: HoldArgs,
    #[command(flatten)]
    steering: SteeringArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// What to print [default: text]
    #[arg(long, value_parser = formats_with_csv_as(Some(CSV), Cover::FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(mut args: Args) -> Result<Status> {
    args.patterns.patterns.reclaim_from(&mut args.setup);
    let mut call = Call::default();
    let setups = args.setup.into_iter().map(Source::Argument);
    let setup_files = args.setup_file.iter().map(|path| Source::file(path));
    let mut request = Cover::default();
    request.patterns = args.patterns.options(&mut call)?;
    request.setup = call.texts(Key::Setup, setups.chain(setup_files));
    request.mirror = args.mirror;
    request.require = args.require.require;
    request.minimal = args.minimal;
    request.failing = args.failing;
    request.hold = args.hold.options();
    request.movement = args.steering.options(&mut call);
    request.limits = args.limits.options();
    let output = args.output.open(args.format, Cover::FORMATS)?;
    request.format = output.format;
    call.search(request, output)
}
