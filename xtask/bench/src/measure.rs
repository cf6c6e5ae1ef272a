//! Running a process several times, and its cost in U.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use wait4::Wait4;

use crate::against::Earlier;
use crate::workloads::{self, Workload};

const RUNS: usize = 7;
/// No more runs are started after this many seconds.
const PATIENCE: f64 = 20.0;

/// Times are in U, and each is the median of several runs.
pub(crate) struct Cost {
    pub(crate) cpu: f64,
    pub(crate) wall: f64,
    pub(crate) mebibytes: f64,
    pub(crate) output: String,
}

pub(crate) enum Target {
    AtMost(f64),
    AtLeast(f64),
    None,
}

pub(crate) struct Bench {
    folder: PathBuf,
    pub(crate) earlier: Option<Earlier>,
}

impl Bench {
    pub(crate) fn new(earlier: Option<Earlier>) -> Result<Self> {
        let folder = std::env::current_exe()?.with_file_name("bench-data");
        fs::create_dir_all(&folder)?;
        let bench = Self { folder, earlier };
        println!("1 U = {:.3} s", bench.unit()?);
        Ok(bench)
    }

    pub(crate) fn path(&self, name: &str) -> String {
        self.folder.join(name).display().to_string()
    }

    /// The path of a workload, which is generated on first use.
    pub(crate) fn workload(&self, kind: Workload, moves: usize) -> Result<String> {
        let path = self.path(&format!("{kind:?}-{moves}.txt"));
        let draft = self.path("draft");
        if !fs::exists(&path)? {
            workloads::write(kind, moves, File::create(&draft)?)?;
            fs::rename(draft, &path)?;
        }
        Ok(path)
    }

    pub(crate) fn tetris(&self, args: &[&str]) -> Result<Cost> {
        self.compare(args, &self.path("output"))?;
        self.measure_with_output(&mut tetris(args)?)
    }

    /// With only the instructions of a lesser processor: `avx2` or `portable`.
    pub(crate) fn tetris_on(&self, kernel: &str, args: &[&str]) -> Result<Cost> {
        self.measure_with_output(tetris(args)?.env("TETRIS_KERNEL", kernel))
    }

    /// `tetris ask`, on a file of requests. A shell opens that anew for each run.
    pub(crate) fn ask(&self, path: &str) -> Result<Cost> {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"exec "$0" ask < "$1""#]).arg(tetris(&[])?.get_program()).arg(path);
        self.measure_with_output(&mut shell)
    }

    /// For output that is too long to hold.
    pub(crate) fn tetris_to_file(&self, args: &[&str], path: &str) -> Result<Cost> {
        self.compare(args, path)?;
        self.measure(&mut tetris(args)?, path)
    }

    fn compare(&self, args: &[&str], output: &str) -> Result<()> {
        let Some(earlier) = &self.earlier else { return Ok(()) };
        earlier.compare(&mut tetris(args)?, |command| Ok(self.run(command, output)?.wall))
    }

    pub(crate) fn yardstick(&self, name: &str, input: &str) -> Result<Cost> {
        self.measure_with_output(&mut yardstick(name, input)?)
    }

    /// What `tetris` prints, with no timing.
    pub(crate) fn output(&self, args: &[&str]) -> Result<String> {
        self.run(&mut tetris(args)?, &self.path("output"))?;
        Ok(fs::read_to_string(self.path("output"))?)
    }

    fn measure_with_output(&self, command: &mut Command) -> Result<Cost> {
        let cost = self.measure(command, &self.path("output"))?;
        Ok(Cost { output: fs::read_to_string(self.path("output"))?, ..cost })
    }

    /// Each run is compared with the plain runs just before and after it, since a machine's speed drifts.
    fn measure(&self, command: &mut Command, output: &str) -> Result<Cost> {
        let began = Instant::now();
        // A comparison has its own runs, and needs this one only to check the answer.
        let most_runs = if self.earlier.is_some() { 1 } else { RUNS };
        let mut runs = Vec::new();
        let mut before = self.unit()?;
        while runs.len() < most_runs && began.elapsed().as_secs_f64() < PATIENCE {
            let seconds = self.run(command, output)?;
            let after = self.unit()?;
            let unit = f64::midpoint(before, after);
            runs.push(Cost { cpu: seconds.cpu / unit, wall: seconds.wall / unit, ..seconds });
            before = after;
        }
        let median = |figure: fn(&Cost) -> f64| {
            let mut figures = Vec::from_iter(runs.iter().map(figure));
            figures.sort_by(f64::total_cmp);
            figures[figures.len() / 2]
        };
        let cpu = median(|run| run.cpu);
        let wall = median(|run| run.wall);
        Ok(Cost { cpu, wall, ..runs.swap_remove(0) })
    }

    /// The CPU seconds of the plain engine on ten million `steady` moves, now.
    pub(crate) fn unit(&self) -> Result<f64> {
        let mut plain = yardstick("plain", &self.workload(Workload::Steady, 10_000_000)?)?;
        Ok(self.run(&mut plain, &self.path("unit"))?.cpu)
    }

    /// One run, in seconds, which prints to the file `output`.
    fn run(&self, command: &mut Command, output: &str) -> Result<Cost> {
        command.stdout(File::create(output)?).stderr(File::create(self.path("errors"))?);
        let start = Instant::now();
        let used = command.spawn()?.wait4()?;
        let wall = start.elapsed().as_secs_f64();
        ensure!(
            matches!(used.status.code(), Some(0 | 1)),
            "{command:?} ended with {}",
            used.status
        );
        Ok(Cost {
            cpu: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
            wall,
            mebibytes: used.rusage.maxrss as f64 / f64::from(1 << 20),
            output: String::new(),
        })
    }
}

/// Reports CPU time against a ceiling.
pub(crate) fn report_cost(name: &str, cost: &Cost, most: f64) {
    report(name, cost.cpu, "U", Target::AtMost(most));
}

fn tetris(args: &[&str]) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?.with_file_name("tetris"));
    command.args(args);
    Ok(command)
}

fn yardstick(name: &str, input: &str) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["--yardstick", name, input]);
    Ok(command)
}

pub(crate) fn report(name: &str, value: f64, unit: &str, target: Target) {
    let verdict = |met| if met { "" } else { "  MISSED" };
    let target = match target {
        Target::AtMost(most) => format!("at most {most}{}", verdict(value <= most)),
        Target::AtLeast(least) => format!("at least {least}{}", verdict(value >= least)),
        Target::None => String::new(),
    };
    println!("  {name:<52} {value:>9.3} {unit:<4} {target}");
}
