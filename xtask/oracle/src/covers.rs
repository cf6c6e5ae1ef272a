//! Packings counted by the `dlx` crate.

use std::collections::BTreeSet;

use dlx::choose::{mrv_chooser, no_tiebreak, prefer_any};
use dlx::x::{INodes, ONodes, Problem};
use dlx::{OptOrder, Solver};

type Point = [i16; 3];

/// Each set of cells of `region` that `piece` can cover. It turns in space if `tumble`, and
/// otherwise only in the plane.
pub fn placements_of(piece: &[Point], region: &[Point], tumble: bool) -> Vec<BTreeSet<Point>> {
    let turns: [fn(Point) -> Point; 2] = [|[x, y, z]| [y, -x, z], |[x, y, z]| [x, z, -y]];
    let turns = if tumble { &turns[..] } else { &turns[..1] };
    let mut unturned = vec![piece.to_vec()];
    let mut seen = BTreeSet::new();
    let mut placements = BTreeSet::new();
    while let Some(cells) = unturned.pop() {
        let turned = turns.iter().map(|&turn| Vec::from_iter(cells.iter().copied().map(turn)));
        unturned.extend(turned.filter(|cells| seen.insert(cells.clone())));
        for anchor in region {
            let moved =
                |cell: &Point| [0, 1, 2].map(|axis| cell[axis] - cells[0][axis] + anchor[axis]);
            placements.insert(BTreeSet::from_iter(cells.iter().map(moved)));
        }
    }
    placements.into_iter().filter(|cells| cells.iter().all(|cell| region.contains(cell))).collect()
}

/// The ways to fill `region` with all of `pieces`, which are told apart even if they are alike.
pub fn exact_covers(region: &[Point], pieces: &[Vec<Point>], tumble: bool) -> u64 {
    // The items to cover are the cells, and after them the pieces.
    let mut options = Vec::new();
    for (number, piece) in pieces.iter().enumerate() {
        for cells in placements_of(piece, region, tumble) {
            let covered = (0..region.len()).filter(|&item| cells.contains(&region[item]));
            let items = covered.chain([region.len() + number]);
            options.push(Vec::from_iter(items.map(|item| item as u64)));
        }
    }
    // The crate panics on an item that no option covers.
    if BTreeSet::from_iter(options.iter().flatten()).len() < region.len() + pieces.len() {
        return 0;
    }
    let items = (region.len() + pieces.len()) as u64;
    let mut problem =
        Problem::new(INodes::new(items, 0), ONodes::new(items, items, &options, OptOrder::Seq));
    let mut solver = Solver::new(&mut problem);
    let mut chooser = mrv_chooser(prefer_any(), no_tiebreak());
    std::iter::from_fn(|| solver.next_solution(&mut chooser).then_some(())).count() as u64
}
