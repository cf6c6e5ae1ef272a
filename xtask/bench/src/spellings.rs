//! The main job as people spell it, on other widths, and with a trace.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};

use anyhow::{Result, ensure};
use tetris_geometry::{Grid, Move, Width};
use tetris_notation::list::Notation;
use tetris_oracle::{Plain, Rng};

use crate::measure::{Bench, Target, report, report_cost};
use crate::replay::MOVES;
use crate::workloads::Workload;

/// What stands before a game, between its moves and after it.
type Punctuation = [&'static str; 3];

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let steady = bench.workload(Workload::Steady, MOVES)?;
    let lines = bench.yardstick("plain", &steady)?.output;
    for (name, punctuation, most) in [
        ("spaces", ["", " ", "\n"], 0.5),
        ("a comma and a space", ["", ", ", "\n"], 0.5),
        ("one a line", ["", "\n", "\n"], 0.5),
        ("a JSON list", ["[\"", "\", \"", "\"]\n"], 0.6),
    ] {
        let cost = bench.tetris(&["--one-game", "-f", &respelt(bench, &steady, punctuation)?])?;
        ensure!(cost.output == lines, "with {name} it gave {}", cost.output);
        report_cost(&format!("steady, with {name}"), &cost, most);
    }

    let batch = bench.workload(Workload::Batch, MOVES)?;
    let plain = bench.yardstick("plain", &batch)?;
    for (name, punctuation) in [("CRLF", ["", ",", "\r\n"]), ("quotes", ["\"", ",", "\"\n"])] {
        let cost = bench.tetris(&["-f", &respelt(bench, &batch, punctuation)?])?;
        ensure!(cost.output == plain.output, "a batch with {name} differs from plain");
        let name = format!("batch with {name}, wall time against plain");
        report(&name, plain.wall / cost.wall, "x", Target::AtLeast(8.0));
    }

    for (notation, name, width, most) in [
        (Notation::Fixed, "fixed", 10, 0.5),
        (Notation::Standard, "standard", 4, 1.0),
        (Notation::Standard, "standard", 16, 1.0),
    ] {
        let path = bench.path("low.txt");
        let lines = write_low_stack(&path, notation, Width::new(width)?)?;
        let cost =
            bench.tetris(&["-f", &path, "--notation", name, "--width", &width.to_string()])?;
        ensure!(cost.output == format!("{lines}\n"), "width {width} gave {}", cost.output);
        report_cost(&format!("a low stack, {name} notation, width {width}"), &cost, most);
        report("  its memory", cost.mebibytes, "MiB", Target::AtMost(16.0));
    }
    traces(bench, &steady, lines.trim())
}

fn traces(bench: &Bench, steady: &str, lines: &str) -> Result<()> {
    let path = bench.path("trace");
    let each_step = || {
        Ok::<_, std::io::Error>(BufReader::new(File::open(&path)?).lines().map_while(Result::ok))
    };
    let trace =
        |format| bench.tetris_to_file(&["-f", steady, "--trace", "--format", format], &path);

    report_cost("steady, traced as text to a file", &trace("text")?, 4.0);
    let mut traced_lines = 0;
    for step in each_step()? {
        let cleared = step.rsplit('\t').next().unwrap_or_default();
        traced_lines += cleared.split(' ').filter(|&row| row != "-").count();
    }
    ensure!(traced_lines.to_string() == lines, "the text trace has {traced_lines} lines");

    report_cost("steady, traced as JSON to a file", &trace("json")?, 8.0);
    let last = each_step()?.nth(MOVES - 1).unwrap_or_default();
    ensure!(last.contains(&format!(r#""lines":{lines},"#)), "the JSON trace ends in {last}");
    Ok(fs::remove_file(path)?)
}

/// The path of a copy of a workload with other punctuation.
fn respelt(bench: &Bench, workload: &str, [before, between, after]: Punctuation) -> Result<String> {
    let path = bench.path("respelt.txt");
    let mut out = BufWriter::new(File::create(&path)?);
    let mut is_first = true;
    for byte in std::io::Read::bytes(BufReader::new(File::open(workload)?)) {
        if std::mem::take(&mut is_first) {
            out.write_all(before.as_bytes())?;
        }
        match byte? {
            b',' => out.write_all(between.as_bytes())?,
            b'\n' => {
                out.write_all(after.as_bytes())?;
                is_first = true;
            }
            other => out.write_all(&[other])?,
        }
    }
    out.flush()?;
    Ok(path)
}

/// Writes short games that each end on an empty field, one after another in random order, as one
/// game. Returns its lines, which follow from its cells.
fn write_low_stack(path: &str, notation: Notation, width: Width) -> Result<usize> {
    let mut rng = Rng::new(0);
    let games = Vec::from_iter(
        std::iter::repeat_with(|| clearing_game(&mut rng, notation, width)).flatten().take(1000),
    );
    let mut out = BufWriter::new(File::create(path)?);
    let mut moves = 0;
    while moves < MOVES {
        for spelt in &games[rng.below(games.len())] {
            write!(out, "{}{spelt}", if moves == 0 { "" } else { "," })?;
            moves += 1;
        }
    }
    out.flush()?;
    Ok(4 * moves / width.columns())
}

/// Random drops that leave no hole and stay low, if they come to empty the field.
fn clearing_game(rng: &mut Rng, notation: Notation, width: Width) -> Option<Vec<String>> {
    let pieces = tetris_geometry::Piece::ALL.into_iter();
    let drops = Vec::from_iter(
        pieces
            .flat_map(|piece| Move::drops(piece, width))
            .filter(|&mv| notation.spell(mv).is_some()),
    );
    let mut plain = Plain::new(&Grid::new(width));
    let mut heights = vec![0; width.columns()];
    let mut game = Vec::new();
    while game.is_empty() || plain.height() > 0 {
        let lowest = heights.iter().copied().min()?;
        // A piece leaves no hole if its cells go right on top of what each column has.
        let stacked = |mv: Move| {
            let mut after = heights.clone();
            for cell in mv.cells(heights[usize::from(mv.cells(0)[0].column)]) {
                let height = &mut after[usize::from(cell.column)];
                (cell.row == *height && cell.row < lowest / 4 * 4 + 4).then(|| *height += 1)?;
            }
            Some((mv, after))
        };
        let mut options = Vec::from_iter(drops.iter().copied().filter_map(stacked));
        if options.is_empty() {
            return None;
        }
        let (mv, after) = options.swap_remove(rng.below(options.len()));
        heights = after;
        plain.play(mv)?;
        game.push(notation.spell(mv)?);
    }
    Some(game)
}
