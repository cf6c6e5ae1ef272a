//! The shortest key presses to each placement, by a breadth-first search of poses.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;

use tetris_geometry::{KickTable, Move, Piece, Rotation, TSpin, Turns};

use crate::falling::{Falling, Pose};
use crate::stack::Stack;
use crate::way_out::MAX_POSITIONS;
use crate::{Board, Placement, Refusal, Steering};

/// One key press. It displays as `left`, `right`, `cw`, `ccw`, `180`, `down`, `soft` or `hard`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Key {
    /// One column to the left.
    Left,
    /// One column to the right.
    Right,
    /// A turn, with its kicks.
    Turn(Rotation),
    /// One row down.
    Down,
    /// Down until the piece rests, without locking it.
    SoftDrop,
    /// Down until the piece rests, and lock. It ends every path.
    HardDrop,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Turn(Rotation::Clockwise) => "cw",
            Self::Turn(Rotation::Anticlockwise) => "ccw",
            Self::Turn(Rotation::Half) => "180",
            Self::Down => "down",
            Self::SoftDrop => "soft",
            Self::HardDrop => "hard",
        })
    }
}

/// The rows above the stack that a path may use. Kicks can lift a piece without end.
const HEADROOM: u32 = 16;

/// The keys that leave the piece falling. The last two are not for hard-drop play.
const STEERING_KEYS: [Key; 7] = [
    Key::Turn(Rotation::Clockwise),
    Key::Turn(Rotation::Anticlockwise),
    Key::Turn(Rotation::Half),
    Key::Left,
    Key::Right,
    Key::SoftDrop,
    Key::Down,
];

/// A placement, one spin with which a piece can arrive there, and a shortest way to do so.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// Where the piece ends.
    pub placement: Placement,
    /// The spin that these keys give.
    pub spin: TSpin,
    /// Where the piece starts, with its row.
    pub start: Move,
    /// The keys, of which the last is [`Key::HardDrop`].
    pub keys: Vec<Key>,
}

impl Board {
    /// How a piece starts in most games: flat side down (turn 2), in the middle or just left of it.
    pub fn spawn(&self, piece: Piece) -> Move {
        let spare_columns = self.width().get().saturating_sub(piece.shape(Turns::Two).width());
        Move::new(piece, Turns::Two, spare_columns / 2)
    }

    /// Where a key takes a falling piece, which is a move with a row. Either drop takes it to where it
    /// rests. It is `None` if the piece does not fit there, or the key does nothing.
    ///
    /// ```
    /// use tetris_engine::geometry::{Piece, Rotation};
    /// use tetris_engine::{Board, Key, Steering};
    ///
    /// let board = Board::default();
    /// let press = |falling, key| board.steer(falling, key, &Steering::SRS);
    /// let upright = press(board.spawn(Piece::I).at_row(9), Key::Turn(Rotation::Clockwise));
    /// assert_eq!(press(upright.unwrap(), Key::HardDrop).unwrap().to_string(), "I35@0");
    /// ```
    pub fn steer(&self, falling: Move, key: Key, steering: &Steering) -> Option<Move> {
        let pose = Pose::of(falling, falling.row.filter(|&row| row <= self.max_height())?);
        let mut search = Search::new(&self.stack, falling.piece, steering);
        search.top_row = i32::MAX;
        let after = match key {
            _ if !search.falling.fits(pose) => return None,
            Key::HardDrop => search.dropped(pose),
            _ => search.press(pose, key)?.pose,
        };
        Some(after.to_move(falling.piece))
    }

    /// A route for each placement of `piece` and each spin that it can have, in the order of the moves.
    ///
    /// The piece [starts](Board::spawn) four rows above the stack. Only where no keys lead from there, as on a field too narrow
    /// to turn in, does a route start elsewhere above the stack.
    ///
    /// ```
    /// use tetris_engine::geometry::Piece;
    /// use tetris_engine::{Board, Key, Steering};
    ///
    /// let routes = Board::default().routes(Piece::O, &Steering::SRS)?;
    /// assert_eq!(routes[3].placement.mv().to_string(), "O03");
    /// assert_eq!(routes[3].keys, [Key::Left, Key::HardDrop]);
    /// # Ok::<(), tetris_engine::Refusal>(())
    /// ```
    ///
    /// # Errors
    /// If the piece can take more than 2^20 positions.
    pub fn routes(&self, piece: Piece, steering: &Steering) -> Result<Vec<Route>, Refusal> {
        let mut search = Search::new(&self.stack, piece, steering);
        search.explore([Pose::of(self.spawn(piece), self.height() + 4)])?;
        let mut elsewhere = Vec::new();
        for turns in Turns::ALL {
            let columns = 0..i32::from(self.width().get());
            elsewhere.extend(columns.map(|column| Pose { turns, column, row: search.top_row }));
        }
        search.explore(elsewhere)?;
        Ok(search.ends.iter().map(|(&end, &last)| search.route(end, last)).collect())
    }
}

/// A falling piece, and the spin that it would have if it locked now.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    pose: Pose,
    spin: TSpin,
}

struct Visit {
    state: State,
    /// The earlier visit and the key from it, or `None` at a start.
    came_from: Option<(usize, Key)>,
}

struct Search<'a> {
    falling: Falling<'a, Stack>,
    may_soft_drop: bool,
    /// The search stays at or below this row. No turn from there can reach the stack.
    top_row: i32,
    /// In the order found, which is also the queue.
    visits: Vec<Visit>,
    seen: HashSet<State>,
    /// The row on which each pose comes to rest, so that no shaft is walked twice.
    resting_rows: HashMap<Pose, i32>,
    /// For each placement and spin, the first visit from which a hard drop gives it.
    ends: BTreeMap<(Placement, TSpin), usize>,
}

impl<'a> Search<'a> {
    fn new(terrain: &'a Stack, piece: Piece, steering: &'a Steering) -> Self {
        // A piece that is only dropped still has to be turned, which it is as in SRS.
        let kicks = steering.kicks().unwrap_or(&KickTable::SRS);
        Self {
            top_row: (terrain.height() + HEADROOM) as i32,
            falling: Falling { terrain, piece, kicks },
            may_soft_drop: steering.kicks().is_some(),
            visits: Vec::new(),
            seen: HashSet::new(),
            resting_rows: HashMap::new(),
            ends: BTreeMap::new(),
        }
    }

    fn explore(&mut self, starts: impl IntoIterator<Item = Pose>) -> Result<(), Refusal> {
        let mut next = self.visits.len();
        for pose in starts {
            if self.falling.fits(pose) {
                self.visit(State { pose, spin: TSpin::None }, None);
            }
        }
        while let Some(&Visit { state, .. }) = self.visits.get(next) {
            if self.visits.len().max(self.resting_rows.len()) > MAX_POSITIONS {
                return Err(Refusal::PathTooLong(MAX_POSITIONS));
            }
            let locked = self.dropped(state.pose);
            let placement = self.placement(locked);
            self.ends.entry((placement, state.spin)).or_insert(next);
            for key in STEERING_KEYS {
                if let Some(after) = self.press(state.pose, key) {
                    self.visit(after, Some((next, key)));
                }
            }
            next += 1;
        }
        Ok(())
    }

    fn visit(&mut self, state: State, came_from: Option<(usize, Key)>) {
        if self.seen.insert(state) {
            self.visits.push(Visit { state, came_from });
        }
    }

    /// The state after a key, unless the key does nothing or is not allowed.
    fn press(&mut self, pose: Pose, key: Key) -> Option<State> {
        let mut spin = TSpin::None;
        let after = match key {
            Key::Left => pose.moved(-1, 0),
            Key::Right => pose.moved(1, 0),
            Key::Down if self.may_soft_drop => pose.moved(0, -1),
            Key::SoftDrop if self.may_soft_drop => self.dropped(pose),
            Key::Turn(rotation) => {
                let (turned, kick) = self.falling.turned(pose, rotation)?;
                // A piece that falls after its turn has not ended on a turn.
                if self.falling.rests(turned) {
                    spin = self.falling.spin_after(turned, kick);
                }
                turned
            }
            _ => return None,
        };
        let lowest_row = if self.may_soft_drop { 0 } else { self.falling.terrain.height() as i32 };
        let is_allowed = (lowest_row..=self.top_row).contains(&after.row);
        (after != pose && is_allowed && self.falling.fits(after))
            .then_some(State { pose: after, spin })
    }

    fn dropped(&mut self, start: Pose) -> Pose {
        let drop_row = self.drop_row(start);
        if start.row >= drop_row {
            return Pose { row: drop_row, ..start };
        }
        let mut pose = start;
        while !self.resting_rows.contains_key(&pose) && !self.falling.rests(pose) {
            pose = pose.moved(0, -1);
        }
        let resting_row = self.resting_rows.get(&pose).copied().unwrap_or(pose.row);
        for row in pose.row..=start.row {
            self.resting_rows.insert(Pose { row, ..start }, resting_row);
        }
        Pose { row: resting_row, ..start }
    }

    /// Where a hard drop from the sky would land.
    fn drop_row(&self, pose: Pose) -> i32 {
        let mv = Move::new(self.falling.piece, pose.turns, pose.column as u16);
        self.falling.terrain.drop_row(mv).unwrap_or(0) as i32
    }

    fn placement(&self, pose: Pose) -> Placement {
        let piece = self.falling.piece;
        Placement {
            piece,
            turns: piece.least_turns(pose.turns),
            column: pose.column as u16,
            is_steered: pose.row != self.drop_row(pose),
            row: pose.row as u32,
        }
    }

    fn route(&self, (placement, spin): (Placement, TSpin), last: usize) -> Route {
        let mut keys = vec![Key::HardDrop];
        let mut visit = &self.visits[last];
        while let Some((earlier, key)) = visit.came_from {
            keys.push(key);
            visit = &self.visits[earlier];
        }
        keys.reverse();
        Route { placement, spin, start: visit.state.pose.to_move(self.falling.piece), keys }
    }
}
