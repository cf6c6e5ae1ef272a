//! The Python function for each kind of request, with the types and the help of its flags.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Arg, ArgAction, Command};
use tetris_api::request::Kind;

const FILE: &str = "crates/tetris-python/python/tetris_toolkit/_commands.py";
const HEAD: &str = r#"# Written by `cargo xtask generate`, from the docs of the requests.
# fmt: off
# mypy: disable-error-code="empty-body"
"""A function for each kind of request. `command` gives each its body."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

from ._request import command

if TYPE_CHECKING:
    from . import _results
"#;

pub(crate) fn write() -> Result<()> {
    Ok(fs::write(path(), module())?)
}

pub(crate) fn check() -> Result<()> {
    ensure!(fs::read_to_string(path())? == module(), "{FILE} is stale; run cargo xtask generate");
    Ok(())
}

fn path() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(FILE)
}

fn module() -> String {
    let mut names = Vec::from_iter(Kind::ALL.iter().map(|it| format!("    \"{}\",\n", it.command)));
    names.sort();
    let functions = String::from_iter(Kind::ALL.iter().map(function));
    format!("{HEAD}\n__all__ = [\n{}]\n{functions}", names.concat())
}

fn function(kind: &Kind) -> String {
    let mut command = (kind.add_flags)(Command::new(kind.command));
    command.build();
    let flags = command.get_subcommands().chain([&command]).flat_map(Command::get_arguments);
    let flags = Vec::from_iter(flags);
    let keywords = kind.keys().into_iter().filter(|key| !kind.arguments.contains(&key.as_str()));
    let keys = kind.arguments.iter().map(|&key| key.to_owned()).chain(keywords);

    let mut parameters = String::new();
    let mut docs = String::new();
    for (place, key) in keys.enumerate() {
        if place == kind.arguments.len() {
            parameters += "    *,\n";
        }
        let flag = flags.iter().find(|flag| *flag.get_id() == key);
        let kind =
            flag.and_then(|flag| type_of(flag)).map_or("Any".to_owned(), |it| it + " | None");
        parameters += &format!("    {key}: {kind} = None,\n");
        if let Some(help) = flag.and_then(|flag| flag.get_help()) {
            docs += &format!("    {key}: {}\n", with_keywords(&help.to_string()));
        }
    }
    let Kind { command: name, summary, .. } = kind;
    let class = name[..1].to_uppercase() + &name[1..];
    format!(
        "\n\n@command\ndef {name}(\n{parameters}) -> _results.{class}Answer:\n    \"\"\"{summary}.\n\n{docs}    \"\"\"\n"
    )
}

/// `None` for a key that takes text as users type it, and so also a number, a list, a board or a path.
fn type_of(flag: &Arg) -> Option<String> {
    let choices =
        Vec::from_iter(flag.get_possible_values().iter().map(|it| format!("{:?}", it.get_name())));
    let is_a_number =
        flag.get_value_names().is_some_and(|it| ["N", "K", "MIB"].contains(&it[0].as_str()));
    match flag.get_action() {
        ArgAction::SetTrue => Some("bool".to_owned()),
        ArgAction::Set if !choices.is_empty() => Some(format!("Literal[{}]", choices.join(", "))),
        ArgAction::Set if is_a_number => Some("SupportsIndex".to_owned()),
        _ => None,
    }
}

/// A flag's help, with `no_hold` in place of `--no-hold`.
fn with_keywords(help: &str) -> String {
    let word = |word: &str| match word.split_once("--") {
        Some((before, flag)) => format!("{before}{}", flag.replace('-', "_")),
        None => word.to_owned(),
    };
    let help = help.replace(" [default: standard input]", "").replace('\\', "\\\\");
    Vec::from_iter(help.split(' ').map(word)).join(" ")
}

#[test]
fn the_functions_are_fresh() {
    check().unwrap();
}
