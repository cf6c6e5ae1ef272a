//! Packings counted by the `dlx` crate.

use std::collections::BTreeSet;

use dlx::choose::{mrv_chooser, no_tiebreak, prefer_any};
use dlx::x::{INodes, ONodes, Problem};
use dlx::{OptOrder, Solver};

type Point = [i16; 3];

/// The ways to fill `region` with all of `pieces`, which are told apart even if they are alike.
///
/// Pieces turn in space if `tumble`, and otherwise only in the plane.
pub fn exact_covers(region: &[Point], pieces: &[Vec<Point>], tumble: bool) -> u64 {
    let turns: [fn(Point) -> Point; 2] = [|[x, y, z]| [y, -x, z], |[x, y, z]| [x, z, -y]];
    let mut options = BTreeSet::new();
    for (number, piece) in pieces.iter().enumerate() {
        let (mut open, mut seen) = (vec![piece.clone()], BTreeSet::new());
        while let Some(cells) = open.pop() {
            let turned = turns[..1 + usize::from(tumble)]
                .iter()
                .map(|&turn| Vec::from_iter(cells.iter().copied().map(turn)));
            open.extend(turned.filter(|cells| seen.insert(cells.clone())));
            for anchor in region {
                let moved = cells
                    .iter()
                    .map(|cell| [0, 1, 2].map(|axis| cell[axis] - cells[0][axis] + anchor[axis]));
                let items = moved
                    .map(|cell| region.iter().position(|other| *other == cell))
                    .chain([Some(region.len() + number)]);
                options.extend(
                    items.map(|item| Some(item? as u64)).collect::<Option<BTreeSet<u64>>>(),
                );
            }
        }
    }
    // The crate panics on an item that no option covers.
    if BTreeSet::from_iter(options.iter().flatten()).len() < region.len() + pieces.len() {
        return 0;
    }
    let (options, items) = (
        Vec::from_iter(options.into_iter().map(Vec::from_iter)),
        (region.len() + pieces.len()) as u64,
    );
    let mut problem =
        Problem::new(INodes::new(items, 0), ONodes::new(items, items, &options, OptOrder::Seq));
    let (mut solver, mut chooser) =
        (Solver::new(&mut problem), mrv_chooser(prefer_any(), no_tiebreak()));
    std::iter::from_fn(|| solver.next_solution(&mut chooser).then_some(())).count() as u64
}
