//! Times whole processes, checks their answers, and prints each cost as a ratio.
//!
//! The yardsticks run as child processes of this same program, so all are measured alike.
#![allow(clippy::print_stdout)]

mod against;
mod measure;
mod packing;
mod plain_field;
mod python;
mod replay;
mod solver;
mod spellings;
mod steering;
mod studies;
mod theory;
mod workloads;
mod yardsticks;

use anyhow::{Result, ensure};

use crate::against::Earlier;
use crate::measure::Bench;

type Group = (&'static str, fn(&Bench) -> Result<()>);

const GROUPS: &[Group] = &[
    ("replay", replay::run),
    ("spellings", spellings::run),
    ("pictures", replay::run_pictures),
    ("steering", steering::run),
    ("solver", solver::run),
    ("studies", studies::run),
    ("theory", theory::run),
    ("packing", packing::run),
    ("python", python::run),
];

fn main() -> Result<()> {
    let mut args = Vec::from_iter(std::env::args().skip(1));
    if let [flag, name, input] = &args[..]
        && flag == "--yardstick"
    {
        return yardsticks::run(name, input);
    }
    let mut earlier = None;
    if let [flag, binary, groups @ ..] = &args[..]
        && flag == "--against"
    {
        earlier = Some(Earlier::new(binary.into()));
        args = groups.to_vec();
    }
    for name in &args {
        ensure!(GROUPS.iter().any(|(known, _)| known == name), "there is no group {name}");
    }
    let bench = Bench::new(earlier)?;
    for (name, run) in
        GROUPS.iter().filter(|(name, _)| args.is_empty() || args.iter().any(|it| it == name))
    {
        println!("\n{name}");
        run(&bench)?;
    }
    bench.earlier.as_ref().map_or(Ok(()), Earlier::conclude)
}
