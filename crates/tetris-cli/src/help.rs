//! The layout of `tetris --help`, which lists the commands by who uses them.

use std::fmt::Write;

use clap::Command;
use clap::builder::{StyledStr, Styles};

const GROUPS: &[(&str, &[&str])] = &[
    ("To play and draw games", &["count", "show", "shapes", "page"]),
    ("To set or solve the challenge", &["cases", "verify", "judge"]),
    ("To write a bot", &["placements", "referee"]),
    (
        "To study perfect clears",
        &["solve", "queues", "chance", "solutions", "score", "cover", "setups"],
    ),
    ("To teach the theory", &["construct", "reduce", "decide"]),
    ("To pack puzzles", &["forms", "pack"]),
    ("For programs and shells", &["ask", "completions"]),
];

/// A template for clap, which has only one heading for all the subcommands of `commands`.
pub(crate) fn template(commands: &Command) -> StyledStr {
    let styles = Styles::default();
    let heading = |words: &str| format!("{0}{words}:{0:#}\n", styles.get_header());
    let mut text = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (users, names) in GROUPS {
        text += &format!("\n{}", heading(users));
        for command in names.iter().filter_map(|name| commands.find_subcommand(name)) {
            let about = command.get_about().cloned().unwrap_or_default();
            // A string takes whatever is written to it.
            let _ = writeln!(
                text,
                "  {0}{1:12}{0:#} {about}",
                styles.get_literal(),
                command.get_name()
            );
        }
    }
    text += &format!("\n{}{{positionals}}\n", heading("Arguments"));
    text += &format!("\n{}{{options}}{{after-help}}", heading("Options"));
    text.into()
}
