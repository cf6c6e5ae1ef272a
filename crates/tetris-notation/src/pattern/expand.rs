//! From a pattern's syntax to its places. Only a part with a condition or an unusual set is listed.

use std::collections::BTreeSet;

use tetris_geometry::Piece;

use super::PatternProblem;
use super::condition::Condition;
use super::grammar::{Draw, Item, Kind};
use super::places::{LastDraw, MAX_PIECES, Place, Sequence, Table};
use super::terms::Fault;

/// It hears of each queue that is looked at, with the bytes that it adds, and may say to stop.
pub(super) type Watcher<'a> = dyn FnMut(usize) -> bool + 'a;

/// The most queues in a part that is listed.
pub(super) const MAX_LISTED: usize = 5_000_000;
/// The most choices that the inner sets of one set may have together.
const MOST_BAGS: usize = 1024;

/// How many there are of each piece.
type Bag = [u8; 7];

/// What a [`Sequence`] borrows.
pub(super) struct Draws {
    pub(super) places: Vec<Place>,
    pub(super) tables: Vec<Table>,
}

impl Draws {
    pub(super) fn as_ref(&self) -> Sequence<'_> {
        Sequence::new(&self.places, &self.tables)
    }
}

pub(super) struct Expander<'a, 'w> {
    pub(super) watcher: &'a mut Watcher<'w>,
}

impl Expander<'_, '_> {
    /// It stops just past the limit on pieces.
    pub(super) fn pattern<'t>(&mut self, items: &[Item<'t>]) -> Result<Draws, Fault<'t>> {
        let mut whole = Draws { places: Vec::new(), tables: Vec::new() };
        for Item { written, kind } in items {
            let part = match kind {
                Kind::Draw(draw) => self.draw(draw),
                Kind::Group(inner, conditions) if conditions.is_empty() => Ok(self.pattern(inner)?),
                Kind::Group(inner, conditions) => {
                    let all = self.pattern(inner)?;
                    self.filtered(&all, conditions)
                }
            };
            let mut part = part.map_err(|problem| (*written, problem))?;
            whole.places.append(&mut part.places);
            whole.tables.append(&mut part.tables);
            if whole.places.len() > MAX_PIECES {
                break;
            }
        }
        Ok(whole)
    }

    fn filtered(&mut self, all: &Draws, conditions: &[Condition]) -> Result<Draws, PatternProblem> {
        let all = all.as_ref();
        if all.total() > MAX_LISTED as u64 || all.queue_len() > MAX_PIECES {
            return Err(PatternProblem::LargePart);
        }
        let mut pieces = Vec::new();
        for number in 0..all.total() {
            let start = pieces.len();
            all.push_queue(number, &mut pieces);
            if !conditions.iter().all(|condition| condition.holds_for(&pieces[start..])) {
                pieces.truncate(start);
            }
            self.watch(pieces.len() - start)?;
        }
        if pieces.is_empty() {
            return Err(PatternProblem::NoQueue);
        }
        Ok(listed(Table { pieces, len: all.queue_len(), last_draw: all.last_draw() }))
    }

    fn draw(&mut self, draw: &Draw) -> Result<Draws, PatternProblem> {
        let bags = bags_of(draw)?;
        let size_of = |bag: &Bag| bag.iter().map(|&count| usize::from(count)).sum::<usize>();
        let sizes = || bags.iter().map(size_of);
        let size = sizes().min().filter(|&size| size > 0).ok_or(PatternProblem::EmptySet)?;
        let len = match draw.count {
            None if sizes().all(|other| other == size) => size,
            Some(count) if (1..=size).contains(&count) => count,
            _ => return Err(PatternProblem::BadDraw(size)),
        };
        if let [bag] = bags[..]
            && bag.iter().all(|&count| count <= 1)
        {
            return Ok(Draws { places: Place::draw(bag, len).collect(), tables: Vec::new() });
        }
        let mut pieces = Vec::new();
        self.add_orders(&bags, len, &mut Vec::new(), &mut pieces)?;
        // What an inner set did not give was never in the bag.
        let bag = std::array::from_fn(|kind| bags.iter().map(|bag| bag[kind]).min().unwrap_or(0));
        Ok(listed(Table { pieces, len, last_draw: LastDraw { bag, len } }))
    }

    /// Adds each distinct way to go on from `start` to `len` pieces, from one of the `bags`.
    fn add_orders(
        &mut self,
        bags: &[Bag],
        len: usize,
        start: &mut Vec<Piece>,
        pieces: &mut Vec<Piece>,
    ) -> Result<(), PatternProblem> {
        if start.len() == len {
            pieces.extend_from_slice(start);
            let is_too_many = pieces.len() > len * MAX_LISTED;
            return if is_too_many { Err(PatternProblem::LargePart) } else { self.watch(len) };
        }
        for piece in Piece::ALL {
            let without_it = |bag: &Bag| {
                let mut left = *bag;
                left[piece.index()] = bag[piece.index()].checked_sub(1)?;
                Some(left)
            };
            let left = Vec::from_iter(bags.iter().filter_map(without_it));
            if !left.is_empty() {
                start.push(piece);
                self.add_orders(&left, len, start, pieces)?;
                start.pop();
            }
        }
        Ok(())
    }

    fn watch(&mut self, bytes: usize) -> Result<(), PatternProblem> {
        if (self.watcher)(bytes) { Ok(()) } else { Err(PatternProblem::Stopped) }
    }
}

fn listed(table: Table) -> Draws {
    Draws { places: Place::listed(table.len).collect(), tables: vec![table] }
}

/// A bag for each choice from the inner sets.
fn bags_of(draw: &Draw) -> Result<Vec<Bag>, PatternProblem> {
    if draw.members.len() > MAX_PIECES {
        return Err(PatternProblem::TooLarge);
    }
    let mut bags = BTreeSet::from([[0; 7]]);
    for member in &draw.members {
        let with = |mut bag: Bag, piece: &Piece| {
            bag[piece.index()] += 1;
            bag
        };
        bags = bags.iter().flat_map(|&bag| member.iter().map(move |it| with(bag, it))).collect();
        if bags.len() > MOST_BAGS {
            return Err(PatternProblem::LargePart);
        }
    }
    if draw.is_inverted {
        bags = bags.iter().map(|bag| bag.map(|count| u8::from(count == 0))).collect();
    }
    Ok(bags.into_iter().collect())
}
