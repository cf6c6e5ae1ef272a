//! The kinds of request as data, for a front end that makes a function of each.

use serde_json::{Map, Value, json};

use super::Request;

/// A kind of [`Request`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kind {
    /// Its `command`.
    pub command: &'static str,
    /// The keys that the command line takes without a flag, in their order.
    pub arguments: &'static [&'static str],
    /// What it answers, as a sentence.
    pub summary: &'static str,
}

const fn kind(
    command: &'static str,
    arguments: &'static [&'static str],
    summary: &'static str,
) -> Kind {
    Kind { command, arguments, summary }
}

impl Kind {
    /// Every kind but `editor`, which serves only the page.
    pub const ALL: &[Self] = &[
        kind("count", &["moves"], "The completed lines of each game."),
        kind("show", &["moves"], "A picture of each game."),
        kind("shapes", &[], "The 28 orientations, with their anchors."),
        kind("cases", &[], "Test cases that tell a right engine from a wrong one."),
        kind("verify", &["cases"], "Whether some cases have the right answers."),
        kind("placements", &["queue"], "Where a piece can go, with its T-spins and key presses."),
        kind("solve", &["queue"], "Moves that clear a board with a queue."),
        kind("chance", &["pattern"], "How many queues of a pattern clear a board."),
        kind("solutions", &["pattern"], "The solutions of a pattern, or the fewest to learn."),
        kind("score", &["pattern"], "The best scores of a pattern's queues."),
        kind("queues", &["pattern"], "The queues of a pattern."),
        kind("cover", &["pattern"], "How many queues of a pattern build a setup."),
        kind("setups", &["pattern"], "The setups that fill a shape, or that begin a clear."),
        kind("construct", &[], "Moves that build a board from the empty field."),
        kind("reduce", &["problem", "instance"], "A classic hard problem as a Tetris puzzle."),
        kind("decide", &["language"], "Whether some word of a regular language clears a board."),
        kind("forms", &["size"], "The polyominoes or polycubes of a size."),
        kind("pack", &["size"], "Packings of pieces in a rectangle, a box or a drawn region."),
    ];

    /// Each key that it can have beside `command`, with its default.
    pub fn defaults(&self) -> Map<String, Value> {
        let with_problem = |problem| json!({ "command": self.command, "problem": problem });
        let bare = match self.command {
            "reduce" => vec![with_problem("partition"), with_problem("pcp")],
            command => vec![json!({ "command": command })],
        };
        let filled = bare.iter().filter_map(|request| {
            let request = Request::from_json(&request.to_string()).ok()?;
            serde_json::from_str::<Map<_, _>>(&serde_json::to_string(&request).ok()?).ok()
        });
        filled.flatten().filter(|(key, _)| key != "command").collect()
    }
}
