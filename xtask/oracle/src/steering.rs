//! A falling piece as a centre cell and a facing, moved one key at a time.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use tetris_geometry::{Kick, KickTable, Move, Piece, Rotation, TSpin, Turns};

use crate::srs::{self, Point};
use crate::{Plain, Rng};

/// How far the centre moves, and whether that makes a T-spin full.
type Offset = (Point, bool);

/// Kicks as a kick file gives them: by piece, facing, and clockwise quarters turned.
#[derive(Clone, Debug)]
pub struct Kicks(FxHashMap<(Piece, usize, usize), Vec<Offset>>);

const ROTATIONS: [(usize, Rotation); 3] =
    [(1, Rotation::Clockwise), (2, Rotation::Half), (3, Rotation::Anticlockwise)];

impl Kicks {
    fn from_fn(mut offsets: impl FnMut(Piece, usize, usize) -> Vec<Offset>) -> Self {
        let mut table = FxHashMap::default();
        for piece in Piece::ALL {
            for facing in 0..4 {
                for quarters in 1..4 {
                    table.insert((piece, facing, quarters), offsets(piece, facing, quarters));
                }
            }
        }
        Self(table)
    }

    /// SRS, from its offset tables.
    pub fn srs() -> Self {
        Self::from_fn(|piece, facing, quarters| {
            let offsets = srs::kicks(piece, facing, (facing + quarters) % 4).zip(1..);
            let offsets = offsets.map(|(offset, nth)| (offset, nth == 5 && facing % 2 == 0));
            offsets.filter(|_| quarters != 2).collect()
        })
    }

    /// Up to five kicks a turn, each up to three cells away.
    pub fn random(rng: &mut Rng) -> Self {
        Self::from_fn(|_, _, _| {
            let count = rng.below(6);
            let mut offset =
                || ((rng.below(7) as i32 - 3, rng.below(7) as i32 - 3), rng.below(4) == 0);
            (0..count).map(|_| offset()).collect()
        })
    }

    /// The kicks of `table`, measured again from the centre.
    pub fn of(table: &KickTable) -> Self {
        Self::from_fn(|piece, facing, quarters| {
            let before = srs::corner(srs::cells(piece, facing, (0, 0)));
            let after = srs::corner(srs::cells(piece, (facing + quarters) % 4, (0, 0)));
            let offset = |kick: &Kick| {
                let right = i32::from(kick.right) + before.0 - after.0;
                let up = i32::from(kick.up) + before.1 - after.1;
                ((right, up), kick.makes_full_spin)
            };
            let rotation = ROTATIONS[quarters - 1].1;
            table.kicks(piece, Turns::ALL[(facing + 2) % 4], rotation).iter().map(offset).collect()
        })
    }

    /// The same kicks for the code under test. Panics if they pass its limits.
    pub fn to_table(&self) -> KickTable {
        let mut table = KickTable::EMPTY;
        for (&(piece, facing, quarters), offsets) in &self.0 {
            let from = Turns::ALL[(facing + 2) % 4];
            let rotation = ROTATIONS[quarters - 1].1;
            let kick = |&((right, up), makes_full_spin): &Offset| {
                let kick = Kick { right: right as i8, up: up as i8, makes_full_spin };
                kick.about_centre(piece, from, rotation)
            };
            let kicks = Vec::from_iter(offsets.iter().map(kick));
            table.set(piece, from, rotation, &kicks).expect("the kicks are few and short");
        }
        table
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pose {
    facing: usize,
    centre: Point,
    /// The spin of the last action, if that was a turn.
    spin: TSpin,
}

/// One piece over one board. A placement is a move with its row, in the fewest turns.
pub struct Pilot<'a> {
    /// The board.
    pub board: &'a Plain,
    /// The piece.
    pub piece: Piece,
    /// How it turns.
    pub kicks: &'a Kicks,
}

impl Pilot<'_> {
    fn fits(&self, pose: &Pose) -> bool {
        self.board.fits(srs::cells(self.piece, pose.facing, pose.centre))
    }

    fn start(&self, mv: Move) -> Pose {
        let facing = srs::facing(mv.turns);
        let (left, bottom) = srs::corner(srs::cells(self.piece, facing, (0, 0)));
        let centre = (i32::from(mv.column) - left, mv.row.unwrap_or(0) as i32 - bottom);
        Pose { facing, centre, spin: TSpin::None }
    }

    fn slid(&self, pose: Pose, (right, up): Point) -> Option<Pose> {
        let centre = (pose.centre.0 + right, pose.centre.1 + up);
        Some(Pose { centre, spin: TSpin::None, ..pose }).filter(|pose| self.fits(pose))
    }

    fn dropped(&self, pose: Pose) -> Pose {
        std::iter::successors(Some(pose), |&pose| self.slid(pose, (0, -1))).last().unwrap_or(pose)
    }

    fn turned(&self, pose: Pose, quarters: usize) -> Option<Pose> {
        let unkicked = Pose { facing: (pose.facing + quarters) % 4, ..pose };
        let offsets = &self.kicks.0[&(self.piece, pose.facing, quarters)];
        let (pose, is_marked) = offsets
            .iter()
            .find_map(|&(offset, is_marked)| Some((self.slid(unkicked, offset)?, is_marked)))?;

        let (x, y) = pose.centre;
        let stem = [(0, 1), (1, 0), (0, -1), (-1, 0)][pose.facing];
        let diagonals = [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter();
        let filled = diagonals.filter(|(dx, dy)| !self.board.fits([(x + dx, y + dy); 4]));
        let beside_stem = filled.clone().filter(|(dx, dy)| dx * stem.0 + dy * stem.1 > 0);
        let spin = if self.piece != Piece::T || filled.count() < 3 {
            TSpin::None
        } else if beside_stem.count() == 2 || is_marked {
            TSpin::Full
        } else {
            TSpin::Mini
        };
        Some(Pose { spin, ..pose })
    }

    fn press(&self, pose: Pose, key: &str) -> Option<Pose> {
        match key {
            "left" => self.slid(pose, (-1, 0)),
            "right" => self.slid(pose, (1, 0)),
            "down" => self.slid(pose, (0, -1)),
            "soft" | "hard" => Some(self.dropped(pose)),
            "cw" => self.turned(pose, 1),
            "180" => self.turned(pose, 2),
            "ccw" => self.turned(pose, 3),
            _ => None,
        }
    }

    fn locked(&self, pose: Pose) -> (Move, TSpin) {
        let (left, bottom) = srs::corner(srs::cells(self.piece, pose.facing, pose.centre));
        let turns = Turns::ALL[(pose.facing + 2) % self.piece.distinct_turns().len()];
        (Move::new(self.piece, turns, left as u16).at_row(bottom as u32), pose.spin)
    }

    /// Where the keys, by name, take the piece from `start`, if each can be pressed.
    pub fn replay<'k>(
        &self,
        start: Move,
        keys: impl IntoIterator<Item = &'k str>,
    ) -> Option<(Move, TSpin)> {
        let start = Some(self.start(start)).filter(|pose| self.fits(pose))?;
        let end = keys.into_iter().try_fold(start, |pose, key| self.press(pose, key))?;
        self.slid(end, (0, -1)).is_none().then(|| self.locked(end))
    }

    /// The fewest keys from `start`, the last hard drop included, to each placement and spin.
    pub fn fewest_keys(&self, start: Move) -> BTreeMap<(Move, TSpin), usize> {
        self.search(vec![self.start(start)], &["left", "right", "down", "soft", "cw", "180", "ccw"])
    }

    /// Each placement with each spin that it can have, from anywhere above the stack.
    pub fn arrivals(&self) -> BTreeSet<(Move, TSpin)> {
        let sky = self.board.height() as i32 + 12;
        let mut starts = Vec::new();
        for x in 0..self.board.width() {
            starts.extend((0..4).map(|facing| Pose {
                facing,
                centre: (x, sky),
                spin: TSpin::None,
            }));
        }
        self.search(starts, &["left", "right", "down", "cw", "180", "ccw"]).into_keys().collect()
    }

    /// Each placement.
    pub fn placements(&self) -> BTreeSet<Move> {
        self.arrivals().into_iter().map(|(mv, _)| mv).collect()
    }

    fn search(&self, starts: Vec<Pose>, keys: &[&str]) -> BTreeMap<(Move, TSpin), usize> {
        let sky = self.board.height() as i32 + 12;
        let starts = starts.into_iter().filter(|pose| self.fits(pose));
        let mut seen = FxHashSet::<Pose>::from_iter(starts.clone());
        let mut open = VecDeque::from_iter(starts.map(|pose| (pose, 0)));
        let mut found = BTreeMap::new();
        while let Some((pose, presses)) = open.pop_front() {
            if keys.contains(&"soft") || self.slid(pose, (0, -1)).is_none() {
                found.entry(self.locked(self.dropped(pose))).or_insert(presses + 1);
            }
            for next in keys.iter().filter_map(|key| self.press(pose, key)) {
                if next.centre.1 <= sky && seen.insert(next) {
                    open.push_back((next, presses + 1));
                }
            }
        }
        found
    }
}

impl Plain {
    /// Every resting place that SRS play can reach, with its row.
    pub fn placements(&self, piece: Piece) -> BTreeSet<Move> {
        static SRS: LazyLock<Kicks> = LazyLock::new(Kicks::srs);
        Pilot { board: self, piece, kicks: &SRS }.placements()
    }

    /// Every placement with these kicks, or without any every hard drop.
    pub fn moves(&self, piece: Piece, kicks: Option<&Kicks>) -> BTreeSet<Move> {
        match kicks {
            Some(kicks) => Pilot { board: self, piece, kicks }.placements(),
            None => self.drops(piece),
        }
    }

    /// Plays a move if it is legal, and returns its row and the rows that it cleared.
    pub fn play(&mut self, mv: Move) -> Option<(u32, Vec<u32>)> {
        let distinct = mv.piece.distinct_turns();
        let turns = distinct[mv.turns.index() % distinct.len()];
        let row = match mv.row {
            None => self.drop_row(mv)?,
            Some(row) => self.placements(mv.piece).get(&Move { turns, ..mv }).map(|_| row)?,
        };
        Some((row, self.put(mv, row)))
    }
}
