//! The kinds of request as data, for a front end that makes a command or a function of each.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::{
    Cases, Chance, Construct, Count, Cover, Decide, Forms, Fumen, Guide, Pack, Placements, Queues,
    Reduce, Request, Score, Setups, Shapes, Show, Solutions, Solve, Verify,
};

/// A kind of [`Request`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Kind {
    /// Its `command`.
    pub command: &'static str,
    /// The keys that the command line takes without a flag, in their order.
    pub arguments: &'static [&'static str],
    /// What it does, in a line.
    pub summary: &'static str,
    /// Gives a command the request's flags.
    #[cfg(feature = "clap")]
    pub add_flags: fn(clap::Command) -> clap::Command,
    /// Reads the request from those flags.
    #[cfg(feature = "clap")]
    pub from_flags: fn(&clap::ArgMatches) -> Result<Request, clap::Error>,
}

#[cfg(feature = "clap")]
use clap::Args as Flags;
#[cfg(not(feature = "clap"))]
use std::any::Any as Flags;

#[allow(clippy::extra_unused_type_parameters, reason = "only the flags need it")]
const fn kind<R: Flags + Into<Request>>(
    command: &'static str,
    arguments: &'static [&'static str],
    summary: &'static str,
) -> Kind {
    Kind {
        command,
        arguments,
        summary,
        #[cfg(feature = "clap")]
        add_flags: R::augment_args,
        #[cfg(feature = "clap")]
        from_flags: |flags| R::from_arg_matches(flags).map(Into::into),
    }
}

impl Kind {
    /// Every kind.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        kind::<Count>("count", &["moves"], "Count the completed lines of each game"),
        kind::<Show>("show", &["moves"], "Draw a game: text, JSON, fumen, SVG, PNG, GIF or HTML"),
        kind::<Shapes>("shapes", &[], "Draw the 28 orientations with their anchors"),
        kind::<Cases>("cases", &[], "Write test cases that tell a right engine from a wrong one"),
        kind::<Verify>("verify", &["cases"], "Check the answers in files of cases"),
        kind::<Placements>("placements", &["queue"], "List where a piece can go, with its T-spins and key presses"),
        kind::<Solve>("solve", &["queue"], "Find moves that clear a board with a queue of pieces"),
        kind::<Chance>("chance", &["pattern"], "Count the queues of a pattern that clear a board"),
        kind::<Solutions>("solutions", &["pattern"], "List the solutions of a pattern, or the fewest to learn"),
        kind::<Score>("score", &["pattern"], "Find the mean best score of a pattern, and the solutions that earn it"),
        kind::<Queues>("queues", &["pattern"], "List or count the queues of a pattern"),
        kind::<Cover>("cover", &["pattern"], "Count the queues of a pattern that can build a setup"),
        kind::<Setups>("setups", &["pattern"], "Find the setups that fill a shape, or the best first pieces of a clear"),
        kind::<Guide>("guide", &["pattern"], "Say which setup to build from which first pieces, and what to learn"),
        kind::<Fumen>("fumen", &["fumens"], "Join, split, mirror, grey, glue or unglue fumens"),
        kind::<Construct>("construct", &[], "Find moves that build a board from the empty field"),
        kind::<Reduce>("reduce", &["problem", "items"], "Turn a classic hard problem into a Tetris puzzle"),
        kind::<Decide>("decide", &["language"], "Ask whether some word of a regular language clears a board"),
        kind::<Forms>("forms", &["size"], "List the polyominoes or polycubes of N cells"),
        kind::<Pack>("pack", &["size"], "Pack pieces into a rectangle, a box or a drawn region"),
    ];

    /// Each key that it can have beside `command`, sorted.
    pub fn keys(&self) -> BTreeSet<String> {
        let with_problem = |problem| json!({ "command": self.command, "problem": problem });
        let bare = match self.command {
            "reduce" => vec![with_problem("partition"), with_problem("pcp")],
            command => vec![json!({ "command": command })],
        };
        let filled = bare.iter().filter_map(|request| {
            let request = Request::from_json(&request.to_string()).ok()?;
            serde_json::from_str::<Map<_, Value>>(&serde_json::to_string(&request).ok()?).ok()
        });
        filled.flatten().map(|(key, _)| key).filter(|key| key != "command").collect()
    }
}
