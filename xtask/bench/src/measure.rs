use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use wait4::Wait4;

use crate::workloads::{self, Workload};

const RUNS: usize = 7;
/// No more runs are started after this many seconds.
const PATIENCE: f64 = 10.0;

/// The best of several runs, since noise only ever adds time.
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
    /// The CPU seconds of the plain engine on ten million `steady` moves.
    pub(crate) unit: f64,
}

impl Bench {
    pub(crate) fn new() -> Result<Self> {
        let folder = std::env::current_exe()?.with_file_name("bench-data");
        fs::create_dir_all(&folder)?;
        let mut bench = Self { folder, unit: 0.0 };
        bench.unit = bench.yardstick("plain", &bench.workload(Workload::Steady, 10_000_000)?)?.cpu;
        println!("1 U = {:.3} s", bench.unit);
        Ok(bench)
    }

    pub(crate) fn path(&self, name: &str) -> String {
        self.folder.join(name).display().to_string()
    }

    /// The path of a workload, which is generated on first use.
    pub(crate) fn workload(&self, kind: Workload, moves: usize) -> Result<String> {
        let (path, draft) = (self.path(&format!("{kind:?}-{moves}.txt")), self.path("draft"));
        if !fs::exists(&path)? {
            workloads::write(kind, moves, File::create(&draft)?)?;
            fs::rename(draft, &path)?;
        }
        Ok(path)
    }

    pub(crate) fn tetris(&self, args: &[&str]) -> Result<Cost> {
        self.measure(Command::new(std::env::current_exe()?.with_file_name("tetris")).args(args))
    }

    pub(crate) fn yardstick(&self, name: &str, input: &str) -> Result<Cost> {
        self.measure(Command::new(std::env::current_exe()?).args(["--yardstick", name, input]))
    }

    fn measure(&self, command: &mut Command) -> Result<Cost> {
        let mut best =
            Cost { cpu: f64::MAX, wall: f64::MAX, mebibytes: 0.0, output: String::new() };
        let began = Instant::now();
        for _ in (0..RUNS).take_while(|_| began.elapsed().as_secs_f64() < PATIENCE) {
            command
                .stdout(File::create(self.path("output"))?)
                .stderr(File::create(self.path("errors"))?);
            let start = Instant::now();
            let used = command.spawn()?.wait4()?;
            best.wall = best.wall.min(start.elapsed().as_secs_f64());
            ensure!(
                matches!(used.status.code(), Some(0 | 1)),
                "{command:?} ended with {}",
                used.status
            );
            best.cpu = best.cpu.min((used.rusage.utime + used.rusage.stime).as_secs_f64());
            best.mebibytes = best.mebibytes.max(used.rusage.maxrss as f64 / f64::from(1 << 20));
        }
        best.output = fs::read_to_string(self.path("output"))?;
        Ok(best)
    }

    /// Reports CPU time in U against a ceiling.
    pub(crate) fn report_cost(&self, name: &str, cost: &Cost, most: f64) {
        report(name, cost.cpu / self.unit, "U", Target::AtMost(most));
    }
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
