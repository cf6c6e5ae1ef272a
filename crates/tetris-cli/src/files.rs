//! The flags that name a file for one of a request's texts.

use std::io::{self, Cursor, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Arg, ArgAction, ArgMatches, Command};
use tetris_api::{Input, Key};

use crate::call::Call;
use crate::flags::{path_flag, place_after, values};
use crate::source::{Stream, are_rows};

struct FileFlag {
    id: &'static str,
    key: Key,
    /// The request's flag or argument that it stands beside. Only a command with that one has it.
    beside: &'static str,
    /// The one command that has it, where others have a flag of that name too.
    only_in: Option<&'static str>,
    define: fn(Arg) -> Arg,
}

const fn flag(
    id: &'static str,
    key: Key,
    beside: &'static str,
    define: fn(Arg) -> Arg,
) -> FileFlag {
    FileFlag { id, key, beside, only_in: None, define }
}

impl FileFlag {
    const fn only_in(self, command: &'static str) -> Self {
        Self { only_in: Some(command), ..self }
    }
}

/// `-f`, which stands for a command's argument.
fn dash_f(flag: Arg, help: &'static str) -> Arg {
    flag.short('f').long("file").help(help)
}

#[rustfmt::skip]
const FILE_FLAGS: &[FileFlag] = &[
    flag("moves-file", Key::Moves, "moves", |it| dash_f(it, "Read games from FILE, one a line (repeatable; - is standard input)")
        .action(ArgAction::Append).conflicts_with("moves")),
    flag("queue-file", Key::Queue, "queue", |it| dash_f(it, "Read queues from FILE, one a line (repeatable; - is standard input)")
        .action(ArgAction::Append).conflicts_with("queue")),
    flag("pattern-file", Key::Pattern, "pattern", |it| dash_f(it, "Read patterns from FILE, one a line (repeatable; - is standard input)")
        .action(ArgAction::Append).conflicts_with("pattern")),
    flag("fumens-file", Key::Fumens, "fumens", |it| dash_f(it, "Read fumens from FILE, one a line (repeatable; - is standard input)")
        .action(ArgAction::Append).conflicts_with("fumens")),
    flag("language-file", Key::Language, "language", |it| dash_f(it, "Read the language from FILE").conflicts_with("language")),
    flag("items-file", Key::Items, "items", |it| dash_f(it, "Read them from FILE").conflicts_with("items")),
    flag("pairs-file", Key::Pairs, "pairs", |it| dash_f(it, "Read them from FILE").conflicts_with("pairs")),
    flag("games-file", Key::Cases, "batch", |it| dash_f(it, "Use the games of FILE instead of new cases (repeatable; - is standard input)")
        .action(ArgAction::Append).conflicts_with_all(["seed", "count"])),
    flag("cases-file", Key::Cases, "column", |it| it.long(None).action(ArgAction::Append)
        .help("Files of cases such as \"O00,T24\" -> 0, or tables with a column of answers [default: standard input]")).only_in("verify"),
    flag("board-file", Key::Board, "board", |it| it.help("Read the board from FILE").conflicts_with("board")),
    flag("kicks", Key::Kicks, "movement", |it| it.help("Steer pieces with the kick table in FILE, in solution-finder's format")),
    flag("setup-file", Key::Setup, "setup", |it| it.action(ArgAction::Append)
        .help("Read a diagram, or fumens one a line, from FILE (repeatable)")),
    flag("shape-file", Key::Shape, "shape", |it| it.conflicts_with("shape")
        .help("Read the shape from FILE, which may be a setup file of solution-finder")),
    flag("region", Key::Region, "size", |it| it.value_name("FILE|ROWS")
        .help("A drawing of the region, with # for a cell and . for a gap: a file, or rows joined by /")).only_in("pack"),
    flag("pieces-file", Key::Drawings, "pieces", |it| it.action(ArgAction::Append)
        .help("Add the pieces in FILE: drawings, or lists of 0 and 1 or of coordinates (repeatable)")).only_in("pack"),
    flag("placed", Key::Placed, "gaps", |it| it.value_name("FILE|ROWS").help("Start with the pieces that the diagram in FILE has down")),
    flag("check", Key::Check, "count", |it| it.help("Check the diagram in FILE by its shapes")).only_in("pack"),
];

/// Gives a command the file flags for those of its request, each after the one that it stands beside.
pub(crate) fn add_flags(command: Command) -> Command {
    // This leaves a place in the help before the first flag, and after each.
    let mut command = command.mut_args(|it| {
        let place = if it.is_positional() { 0 } else { 2 * it.get_display_order() + 2 };
        it.display_order(place)
    });
    for flag in FILE_FLAGS {
        if flag.only_in.is_none_or(|name| name == command.get_name())
            && let Some(place) = place_after(&command, flag.beside)
        {
            command = command.arg((flag.define)(path_flag(flag.id).display_order(place)));
        }
    }
    command
}

/// Lends the call each file that the flags name.
pub(crate) fn lend(flags: &ArgMatches, call: &mut Call) {
    for &FileFlag { id, key, .. } in FILE_FLAGS {
        for path in values::<PathBuf>(flags, id) {
            let input = match key {
                Key::Region | Key::Placed if are_rows(path) => {
                    Input::new(key, "<argument>", Cursor::new(path.to_string_lossy().into_owned()))
                }
                _ => call.input(key, Stream::named(path)),
            };
            call.lend(input);
        }
    }
}

/// Lends the call standard input, for whichever argument its request needs and lacks.
pub(crate) fn lend_standard_input(flags: &ArgMatches, call: &mut Call) -> Result<()> {
    for key in
        [Key::Queue, Key::Pattern, Key::Language, Key::Items, Key::Pairs, Key::Cases, Key::Fumens]
    {
        let input = call.input(key, Stream::Stdin);
        call.lend(input.fallback());
    }
    let is_piped = |id| values::<PathBuf>(flags, id).iter().any(|path| *path == Path::new("-"));
    let words = values::<String>(flags, "moves");
    ensure!(
        !(is_piped("board-file") && (is_piped("moves-file") || words == ["-"])),
        "the board and the moves cannot both come from standard input"
    );
    let has_board =
        ["board", "board-file"].iter().any(|id| flags.try_contains_id(id).is_ok_and(|it| it));
    // If a board is all that was asked for, waiting for typed moves would surprise.
    let wants_only_the_board =
        words.is_empty() && has_board && (is_piped("board-file") || io::stdin().is_terminal());
    if !wants_only_the_board {
        // Standard input then only stands in for the argument.
        let may_be_blank = has_board || !words.is_empty();
        let input = call.input(Key::Moves, Stream::Stdin);
        call.lend(input.fallback().blank_is_a_game(may_be_blank));
    }
    Ok(())
}
