//! A player that picks its own pieces, clears well, and can be asked to lean towards a rule.

use tetris_engine::{BitBoard, Placement, Steering};
use tetris_geometry::{Cell, Move, Piece, Turns, Width};
use tetris_search::Dice;

use super::rule::{Level, MOST_ROWS, Rule};
use crate::Exercise;

/// The orientations that it looks at for each move. More would clear better, and vary less.
const CHOICES: usize = 10;
const COLUMNS: usize = Width::STANDARD.columns();

pub(super) struct Player {
    orientations: Vec<(Piece, Turns)>,
    rows: u32,
}

/// A game that is being made up.
struct Draft<'a> {
    player: &'a Player,
    dice: &'a mut Dice,
    board: BitBoard,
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

    /// A short game that may show `rule`.
    pub(super) fn game_for(&self, rule: Rule, dice: &mut Dice) -> Vec<Move> {
        let mut draft = self.draft(dice);
        match rule {
            Rule::Orientation(piece, turns, place) => {
                draft.warm_up(4);
                let heights = draft.board.heights();
                let mut drops = Vec::from_iter(drops_of(piece, turns));
                drops.retain(|&mv| place.suits(mv, &heights));
                draft.play_best_of(drops);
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
            moves: Vec::new(),
            lines: 0,
            well: None,
        }
    }
}

/// Unlike the engine's own list, this keeps turns that look alike, such as `S0` and `S2`.
fn drops_of(piece: Piece, turns: Turns) -> impl Iterator<Item = Move> {
    let columns = 0..=Width::STANDARD.get() - piece.shape(turns).width();
    columns.map(move |column| Move::new(piece, turns, column))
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
        let every_drop =
            self.player.orientations.iter().flat_map(|&(piece, turns)| drops_of(piece, turns));
        let rows_spanned = u8::BITS - rows.leading_zeros();
        let into_well = Vec::from_iter(every_drop.filter(|mv| {
            let columns = mv.column..mv.column + mv.shape().width();
            columns.contains(&well) && mv.shape().height() >= rows_spanned
        }));
        for moves in 0..16 {
            let mut drops = Drops::on(self.board);
            let clears_them = |&mv: &Move| {
                let cleared = { self.board }
                    .play(mv)
                    .map_or(0, |it| it.cleared().map(|row| 1_u64 << row).sum());
                cleared.unbounded_shr(cleared.trailing_zeros()) == u64::from(rows)
            };
            // Few drops clear anything, and that is quicker to find than which rows they clear.
            let clears = |&mv: &Move| drops.of(mv).is_some_and(|at| { self.board }.place(at) > 0);
            let clearing = into_well.iter().copied().filter(clears);
            let finishing = Vec::from_iter(clearing.filter(clears_them));
            if !finishing.is_empty() && self.dice.below(3) > 0 {
                self.well = None;
                let last = self.dice.pick(&finishing);
                return self.play_best_of(vec![last]);
            }
            if slip_at == Some(moves) { self.play_carelessly() } else { self.play_well() }
        }
        self.well = None;
    }

    fn play_carelessly(&mut self) {
        let (piece, turns) = self.dice.pick(&self.player.orientations);
        let mv = self.dice.pick(&Vec::from_iter(drops_of(piece, turns)));
        self.play_best_of(vec![mv]);
    }

    fn play_well(&mut self) {
        let mut options = Vec::with_capacity(CHOICES * COLUMNS);
        for _ in 0..CHOICES {
            let (piece, turns) = self.dice.pick(&self.player.orientations);
            options.extend(drops_of(piece, turns));
        }
        self.play_best_of(options);
    }

    /// Plays none if all pass the rows or enter the well.
    fn play_best_of(&mut self, options: Vec<Move>) {
        let mut drops = Drops::on(self.board);
        let heights_before = self.board.heights();
        let mut best = None;
        for mv in options {
            let Some(placement) = drops.of(mv) else { continue };
            let cells = placement.cells();
            let top = placement.row() + mv.shape().height();
            if top > self.player.rows || cells.iter().any(|cell| Some(cell.column) == self.well) {
                continue;
            }
            let mut board = self.board;
            let lines = board.place(placement);
            let heights = if lines == 0 { raised(heights_before, cells) } else { board.heights() };
            let blocks = 4 * (self.moves.len() as u32 + 1) - COLUMNS as u32 * (self.lines + lines);
            let cost = badness(heights, blocks) + 2 * top;
            if best.is_none_or(|(least, _, _)| cost < least) {
                best = Some((cost, mv, placement));
            }
        }
        if let Some((_, mv, placement)) = best {
            self.moves.push(mv);
            self.lines += self.board.place(placement);
        }
    }
}

/// The hard drops on one board. The engine finds all of a piece's at once, far faster than one by one.
struct Drops {
    board: BitBoard,
    /// By piece, shape and column.
    found: [Option<[[Option<Placement>; COLUMNS]; 4]>; 7],
}

impl Drops {
    fn on(board: BitBoard) -> Self {
        Self { board, found: [None; 7] }
    }

    /// `None` if the piece would pass the board's rows.
    fn of(&mut self, mv: Move) -> Option<Placement> {
        let by_shape = self.found[mv.piece.index()].get_or_insert_with(|| {
            let mut by_shape = [[None; COLUMNS]; 4];
            for placement in self.board.placements(mv.piece, &Steering::HARD) {
                let Move { turns, column, .. } = placement.mv();
                by_shape[turns.index()][usize::from(column)] = Some(placement);
            }
            by_shape
        });
        by_shape[mv.piece.least_turns(mv.turns).index()][usize::from(mv.column)]
    }
}

/// The heights of the columns once `cells` are filled.
fn raised(mut heights: [u32; COLUMNS], cells: [Cell; 4]) -> [u32; COLUMNS] {
    for cell in cells {
        let height = &mut heights[usize::from(cell.column)];
        *height = (cell.row + 1).max(*height);
    }
    heights
}

/// Tall, with holes, and uneven.
fn badness(heights: [u32; COLUMNS], blocks: u32) -> u32 {
    let under_the_surface: u32 = heights.iter().sum();
    let holes = under_the_surface - blocks;
    let steps: u32 = heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
    3 * under_the_surface + 8 * holes + steps
}
