//! `tetris cover`.

use std::path::PathBuf;

use anyhow::Result;
use tetris_api::Key;
use tetris_api::request::{Cover, Spin};

use crate::call::Call;
use crate::flags::clearing::HoldArgs;
use crate::flags::format::DataArgs;
use crate::flags::limits::LimitArgs;
use crate::flags::patterns::PatternArgs;
use crate::flags::steering::SteeringArgs;
use crate::flags::values::{Choice, one_of};
use crate::source::Source;
use crate::status::Status;

const SPINS: &[Choice<Spin>] = &[
    ("tss", Some("A T-spin single"), Spin::Tss),
    ("tsd", Some("A T-spin double"), Spin::Tsd),
    ("tst", Some("A T-spin triple"), Spin::Tst),
];

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("any-setup").required(true).multiple(true))]
#[command(
    after_help = "Example:\n  tetris cover '*p7' --hold --movement srs --mirror --setup 'LLL......./LOO......./JOO......./JJJ.......'"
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
    /// Count only the orders with this full T-spin, or a better one
    #[arg(long, value_parser = one_of(SPINS), value_name = "SPIN")]
    require: Option<Spin>,
    /// Also list the queues that build no setup
    #[arg(long)]
    failing: bool,
    #[command(flatten)]
    hold: HoldArgs,
    #[command(flatten)]
    steering: SteeringArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let mut call = Call::default();
    let setups = args.setup.into_iter().map(Source::Argument);
    let setup_files = args.setup_file.iter().map(|path| Source::file(path));
    let mut request = Cover::default();
    request.patterns = args.patterns.options(&mut call);
    request.setup = call.texts(Key::Setup, setups.chain(setup_files));
    request.mirror = args.mirror;
    request.require = args.require;
    request.failing = args.failing;
    request.hold = args.hold.options();
    request.movement = args.steering.options(&mut call);
    request.limits = args.limits.options();
    let output = args.data.open()?;
    request.format = output.format;
    call.search(request, output)
}
