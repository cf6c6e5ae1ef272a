//! `tetris cover`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use tetris_api::clearing::{CoverRequest, SetupsError, read_setups};
use tetris_api::{Outcome, Report};

use crate::Status;
use crate::clearing::PlayArgs;
use crate::input::Source;
use crate::output::DataArgs;
use crate::patterns::PatternArgs;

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
    #[arg(long, value_enum, value_name = "SPIN")]
    require: Option<Spin>,
    /// Also list the queues that build no setup
    #[arg(long)]
    failing: bool,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    data: DataArgs,
}

/// Each has the number of lines that it clears.
#[derive(Clone, Copy, ValueEnum)]
enum Spin {
    /// A T-spin single
    Tss = 1,
    /// A T-spin double
    Tsd = 2,
    /// A T-spin triple
    Tst = 3,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let watch = args.play.watch();
    let queues = args.patterns.read(args.play.held, &watch)?;
    let mut request = CoverRequest::default();
    request.building.hold = args.play.hold;
    request.building.steering = args.play.steering.or_hard_drops()?;
    request.building.spin_lines = args.require.map(|spin| spin as u32);
    request.mirror = args.mirror;
    request.lists_failing = args.failing;
    let files = args.setup_file.iter().map(|path| Source::file(path));
    for source in args.setup.iter().cloned().map(Source::Argument).chain(files) {
        let text = source.read_text()?;
        let number = request.setups.len() + 1;
        request.setups.extend(read_setups(&text).map_err(|error| match error {
            SetupsError::Rows(error) => source.diagnose(&text, &error, "--setup-file").into(),
            other if matches!(source, Source::Argument(_)) => {
                anyhow::Error::from(other).context(format!("setup {number}"))
            }
            other => anyhow::Error::from(other).context(source.to_string()),
        })?);
    }
    let (format, mut out) = args.data.open()?;
    let outcome = watch.run(|context| request.run(&queues, context));
    out.print(format, &outcome)?;
    if let Outcome::Found(_) = outcome {
        out.flush()?;
        args.play.steering.note_default();
    }
    out.finish_with(outcome.status().into())
}
