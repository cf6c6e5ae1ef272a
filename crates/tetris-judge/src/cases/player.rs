//! A player that picks its own pieces, clears well, and can be asked to lean towards a rule.

use std::array::from_fn;

use tetris_engine::BitBoard;
use tetris_geometry::{Move, Piece, Shape, Turns};
use tetris_search::Dice;

use super::rule::{Level, MOST_ROWS, Rule};
use super::skyline::{COLUMNS, Lanes, Skyline};
use super::tall;
use crate::Exercise;

/// The orientations that it looks at for each move. More would clear better, and vary less.
const CHOICES: usize = 10;

pub(super) struct Player {
    orientations: Vec<(Piece, Turns)>,
    rows: u32,
}

/// A game that is being made up.
struct Draft<'a> {
    player: &'a Player,
    dice: &'a mut Dice,
    board: BitBoard,
    skyline: Skyline,
    moves: Vec<Move>,
    lines: u32,
    /// A column that is kept open, so that rows pile up unfinished.
    well: Option<u16>,
}

impl Player {
    pub(super) fn new(exercise: Exercise) -> Self {
        let mut orientations = Vec::from_iter(
            Piece::ALL.into_iter().flat_map(|piece| Turns::ALL.map(|turns| (piece, turns))),
        );
        orientations.retain(|&(piece, turns)| {
            exercise.notation.spell(Move::new(piece, turns, 0)).is_some()
        });
        Self { orientations, rows: exercise.rows.min(MOST_ROWS) }
    }

    pub(super) fn orientations(&self) -> &[(Piece, Turns)] {
        &self.orientations
    }

    pub(super) fn long_game(&self, moves: usize, dice: &mut Dice) -> Vec<Move> {
        let mut draft = self.draft(dice);
        for _ in 0..moves {
            draft.play_well();
        }
        draft.moves
    }

    /// A game that heaps up pieces to the ceiling, digs back to the floor, and so on in turn.
    pub(super) fn climbing_game(&self, moves: usize, dice: &mut Dice) -> Vec<Move> {
        let mut draft = self.draft(dice);
        let mut is_climbing = true;
        for _ in 0..moves {
            if is_climbing {
                draft.play_carelessly()
            } else {
                draft.play_well()
            }
            let height = draft.board.height();
            is_climbing = if is_climbing { height + 3 < self.rows } else { height <= 1 };
        }
        draft.moves
    }

    /// A game that may end by clearing these `rows` just under the ceiling.
    pub(super) fn game_at_the_ceiling(&self, rows: u8, dice: &mut Dice) -> Vec<Move> {
        let mut draft = self.draft(dice);
        let room = u8::BITS - rows.leading_zeros() + draft.dice.below(3) as u32;
        for mv in tall::platform(self.rows.saturating_sub(room)) {
            draft.play_best_of(&[Drops::only(mv)]);
        }
        // The platform is the floor here.
        draft.pile_up_and_clear(rows, Level::Floor);
        draft.moves
    }

    /// A short game that may show `rule`.
    pub(super) fn game_for(&self, rule: Rule, dice: &mut Dice) -> Vec<Move> {
        let mut draft = self.draft(dice);
        match rule {
            Rule::Orientation(piece, turns, place) => {
                draft.warm_up(4);
                let heights = draft.board.heights();
                let drops = Drops::all((piece, turns));
                let suiting = drops.moves().filter(|&mv| place.suits(mv, &heights));
                draft.play_best_of(&[drops.within(suiting.map(|mv| 1 << mv.column).sum())]);
            }
            Rule::Clears(rows, level) => draft.pile_up_and_clear(rows, level),
            Rule::StopsOnOverhang | Rule::CellsFloat | Rule::HoleReopens => {
                draft.warm_up(3);
                for _ in 0..2 {
                    draft.play_carelessly();
                }
                draft.clear_more(1);
            }
            Rule::UsesAllRows => {
                // A careless move that would pass the limit is not made, so this may stop short.
                for _ in 0..4 * self.rows {
                    if draft.board.height() + 5 < self.rows
                        || draft.lines > 0 && draft.board.height() < self.rows
                    {
                        draft.play_carelessly();
                    } else if draft.lines == 0 {
                        draft.play_well();
                    }
                }
            }
        }
        let more = 1 + draft.dice.below(2) as u32;
        draft.clear_more(more);
        draft.moves
    }

    fn draft<'a>(&'a self, dice: &'a mut Dice) -> Draft<'a> {
        Draft {
            player: self,
            dice,
            board: BitBoard::EMPTY,
            skyline: Skyline::of(&BitBoard::EMPTY),
            moves: Vec::new(),
            lines: 0,
            well: None,
        }
    }
}

/// Some drops of one orientation. Unlike the engine's own lists, turns that look alike, such as
/// `S0` and `S2`, stay apart.
#[derive(Clone, Copy)]
struct Drops {
    piece: Piece,
    turns: Turns,
    /// A bit for each.
    columns: u16,
}

impl Drops {
    fn all((piece, turns): (Piece, Turns)) -> Self {
        let columns = COLUMNS as u16 + 1 - piece.shape(turns).width();
        Self { piece, turns, columns: (1 << columns) - 1 }
    }

    fn only(Move { piece, turns, column, .. }: Move) -> Self {
        Self { piece, turns, columns: 1 << column }
    }

    fn shape(self) -> &'static Shape {
        self.piece.shape(self.turns)
    }

    fn within(self, columns: u16) -> Self {
        Self { columns: self.columns & columns, ..self }
    }

    /// A bit for each column from which the piece would cover this one.
    fn over(self, column: u16) -> u16 {
        let width = self.shape().width();
        ((1 << width) - 1) << (column + 1) >> width
    }

    fn moves(self) -> impl Iterator<Item = Move> {
        let mut left = self.columns;
        std::iter::from_fn(move || {
            let lowest = (left != 0)
                .then(|| Move::new(self.piece, self.turns, left.trailing_zeros() as u16));
            left &= left.wrapping_sub(1);
            lowest
        })
    }
}

impl Draft<'_> {
    fn warm_up(&mut self, most_moves: usize) {
        for _ in 0..self.dice.below(most_moves + 1) {
            self.play_well();
        }
    }

    fn clear_more(&mut self, lines: u32) {
        let wanted = self.lines + lines;
        for _ in 0..10 * lines {
            if self.lines < wanted {
                self.play_well();
            }
        }
    }

    /// Builds beside a well, with a slip where rows are to stay, and then fills it if that clears `rows`.
    fn pile_up_and_clear(&mut self, rows: u8, level: Level) {
        if level != Level::Floor {
            self.play_carelessly();
        }
        let well = self.dice.below(COLUMNS) as u16;
        self.well = Some(well);
        let has_gap = !(rows + 1).is_power_of_two();
        let slip_at = has_gap.then(|| self.dice.below(8));
        for moves in 0..16 {
            let finishing = self.drops_that_clear(rows, well);
            if !finishing.is_empty() && self.dice.below(3) > 0 {
                self.well = None;
                let last = self.dice.pick(&finishing);
                return self.play_best_of(&[Drops::only(last)]);
            }
            if slip_at == Some(moves) { self.play_carelessly() } else { self.play_well() }
        }
        self.well = None;
    }

    /// The drops into a well that clear these of their rows, as bits from the lowest that clears.
    fn drops_that_clear(&self, rows: u8, well: u16) -> Vec<Move> {
        let mut found = Vec::new();
        if !self.skyline.could_clear(rows) {
            return found;
        }
        for drops in self.player.orientations.iter().copied().map(Drops::all) {
            let clearing =
                self.skyline.clearing(drops.shape(), &self.skyline.landings(drops.shape()));
            for mv in drops.within(drops.over(well) & clearing).moves() {
                let cleared = { self.board }
                    .play(mv)
                    .map_or(0, |it| it.cleared().map(|row| 1_u64 << row).sum());
                if cleared.unbounded_shr(cleared.trailing_zeros()) == u64::from(rows) {
                    found.push(mv);
                }
            }
        }
        found
    }

    fn play_carelessly(&mut self) {
        let drops = Drops::all(self.dice.pick(&self.player.orientations));
        let column = self.dice.below(drops.columns.count_ones() as usize);
        self.play_best_of(&[drops.within(1 << column)]);
    }

    fn play_well(&mut self) {
        let options = [(); CHOICES].map(|()| Drops::all(self.dice.pick(&self.player.orientations)));
        self.play_best_of(&options);
    }

    /// Plays the first of the best, or none if all pass the rows or enter the well.
    fn play_best_of(&mut self, options: &[Drops]) {
        let best = tetris_cpu::with_bit_instructions(
            #[inline(always)]
            || {
                let mut best = None;
                let mut least = i16::MAX;
                for &drops in options {
                    let costs = self.costs(drops);
                    let cost = costs.into_iter().fold(i16::MAX, i16::min);
                    if cost < least {
                        least = cost;
                        best = Some((drops, costs));
                    }
                }
                let (drops, costs) = best?;
                drops.moves().find(|mv| costs[usize::from(mv.column)] == least)
            },
        );
        if let Some(mv) = best
            && let Ok(landing) = self.board.play(mv)
        {
            self.moves.push(mv);
            self.lines += landing.lines();
            self.skyline.look_at(&self.board);
        }
    }

    /// How bad the board is after each drop, and the most for one that is not allowed.
    #[inline(always)]
    fn costs(&self, drops: Drops) -> Lanes {
        let shape = drops.shape();
        let allowed = drops.within(self.well.map_or(u16::MAX, |well| !drops.over(well)));
        let landings = self.skyline.landings(shape);
        let tops = landings.map(|row| row + shape.height() as i16);
        let blocks = (4 * (self.moves.len() as u32 + 1) - COLUMNS as u32 * self.lines) as i16;
        let (areas, steps) = self.skyline.area_and_steps(shape, &landings);
        let mut costs: Lanes = from_fn(|lane| badness(areas[lane], steps[lane], blocks));
        for mv in allowed.within(self.skyline.clearing(shape, &landings)).moves() {
            costs[usize::from(mv.column)] = self.badness_after_clear(mv, blocks);
        }
        from_fn(|lane| {
            let is_allowed =
                (allowed.columns & 1 << lane != 0) & (tops[lane] <= self.player.rows as i16);
            if is_allowed { costs[lane] + 2 * tops[lane] } else { i16::MAX }
        })
    }

    #[inline(never)]
    fn badness_after_clear(&self, mv: Move, blocks: i16) -> i16 {
        let mut board = self.board;
        let lines = board.play(mv).map_or(0, |landing| landing.lines());
        let (area, steps) = Skyline::of(&board).area_and_steps_now();
        badness(area, steps, blocks - COLUMNS as i16 * lines as i16)
    }
}

/// Tall, with holes, and uneven. `area` is the sum of the columns' heights.
#[inline(always)]
fn badness(area: i16, steps: i16, blocks: i16) -> i16 {
    let holes = area - blocks;
    3 * area + 8 * holes + steps
}
