//! Which of 512 rests clear a board, in one walk through the atlas.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use tetris_engine::movegen::Bits;
use tetris_geometry::Piece;
use tetris_search::{GaveUp, Meter};

use super::deal::Lot;
use crate::Leftovers;
use crate::atlas::{Link, Trails};
use crate::leftovers::left_after;
use crate::matcher::{Block, Matcher, Offer};
use crate::multiset::Multiset;

/// With at most so many pieces to go, walking again is as quick as looking up.
const FEW_PIECES: usize = 2;

/// What a walk keeps, so that the next need not allocate it.
#[derive(Default)]
pub(super) struct Marks {
    /// For a board and the pieces that were played, its place among the `tried`.
    places: FxHashMap<(u32, Offer), u32>,
    /// The rests that have come there.
    tried: Vec<Block>,
    /// Where leftovers count together: for the pieces of each way to clear, the rests that can play it.
    ends: BTreeMap<Multiset, Block>,
}

/// For the pieces of a clear, the rests of a lot that may end with them.
pub(super) type Finishers = FxHashMap<Offer, Block>;

/// What the rests of a lot must do, besides clearing the board.
pub(super) struct Wish<'a> {
    pub(super) rests: &'a [Vec<Piece>],
    pub(super) lot: &'a Lot,
    pub(super) use_all: bool,
    pub(super) leftovers: Option<Leftovers<'a>>,
}

pub(super) struct Walk<'w, 't, 'm> {
    pub(super) trails: &'w mut Trails<'t>,
    pub(super) matcher: &'w mut Matcher,
    pub(super) finishers: &'w mut Finishers,
    pub(super) marks: &'w mut Marks,
    pub(super) meter: &'w mut Meter<'m>,
    pub(super) wish: Wish<'w>,
    /// The rests for which more ways to clear are sought.
    pub(super) open: Block,
}

impl Walk<'_, '_, '_> {
    /// The open rests that clear `board` as wished, with at most so many pieces.
    pub(super) fn run(mut self, board: Link, pieces: usize) -> Result<Block, GaveUp> {
        self.marks.places.clear();
        self.marks.tried.clear();
        self.marks.ends.clear();
        let asked = self.open;
        self.visit(board, Offer::START, &asked, pieces)?;
        Ok(match self.wish.together() {
            Some(leftovers) => self.wish.keeping(&self.marks.ends, leftovers),
            None => asked.without(&self.open),
        })
    }

    #[inline(never)]
    fn visit(
        &mut self,
        board: Link,
        offer: Offer,
        come: &Block,
        pieces_left: usize,
    ) -> Result<(), GaveUp> {
        u64::at_full_speed(
            #[cfg_attr(optimised, inline(always))]
            || self.try_moves(board, offer, come, pieces_left),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn try_moves(
        &mut self,
        board: Link,
        offer: Offer,
        come: &Block,
        pieces_left: usize,
    ) -> Result<(), GaveUp> {
        self.meter.spend(4)?;
        if board.is_end {
            self.arrive(offer, come);
        }
        let offers = self.matcher.next_offers(offer, self.meter)?;
        for piece in Piece::ALL {
            let Some(offer) = offers[piece.index()].filter(|_| board.leads_on(piece)) else {
                continue;
            };
            let mut able = come.and(self.matcher.mask(offer, 0)).and(&self.open);
            if able.is_empty() {
                continue;
            }
            let offered = self.offered(offer, &able)?;
            for link in self.trails.links(board, piece)? {
                let next = self.trails.link(link);
                if !next.is_end && next.onward & offered == 0 {
                    continue;
                }
                let new = if pieces_left > FEW_PIECES + 1 {
                    self.untried(next, offer, able)?
                } else {
                    able
                };
                if !new.is_empty() {
                    self.visit(next, offer, &new, pieces_left.saturating_sub(1))?;
                    able = able.and(&self.open);
                    if able.is_empty() {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// A bit for each piece that one of `rests` can play next.
    #[cfg_attr(optimised, inline(always))]
    fn offered(&mut self, offer: Offer, rests: &Block) -> Result<u8, GaveUp> {
        let offers = self.matcher.next_offers(offer, self.meter)?;
        let is_made = |offer: Offer| !rests.and(self.matcher.mask(offer, 0)).is_empty();
        Ok(offers
            .iter()
            .rev()
            .fold(0, |bits, offer| bits << 1 | u8::from(offer.is_some_and(is_made))))
    }

    /// Those of `rests` that have not come this way before.
    #[cfg_attr(optimised, inline(always))]
    fn untried(&mut self, board: Link, offer: Offer, rests: Block) -> Result<Block, GaveUp> {
        let Marks { places, tried, .. } = self.marks;
        self.meter.make_room(places)?;
        let place = *places.entry((board.node, offer)).or_insert(tried.len() as u32) as usize;
        let Some(before) = tried.get_mut(place) else {
            return self.meter.push(tried, rests).map(|()| rests);
        };
        let new = rests.without(before);
        *before = before.or(&rests);
        Ok(new)
    }

    fn arrive(&mut self, offer: Offer, come: &Block) {
        let played = self.matcher.played(offer);
        let rests =
            come.and(self.finishers.entry(offer).or_insert_with(|| self.wish.finishers(played)));
        if self.wish.together().is_none() {
            self.open = self.open.without(&rests);
        } else {
            let able = self.marks.ends.entry(played).or_default();
            *able = able.or(&rests);
        }
    }
}

impl<'a> Wish<'a> {
    /// The leftovers, if a rest is judged by all of its own together.
    fn together(&self) -> Option<Leftovers<'a>> {
        self.leftovers.filter(|it| !it.each_counts_alone)
    }

    fn finishers(&self, played: Multiset) -> Block {
        let mut finishers = Block::default();
        for (index, rest) in self.rests.iter().enumerate() {
            if !self.use_all || rest.len() == played.len() {
                finishers.insert(index);
            }
        }
        if let Some(Leftovers { are_wanted, each_counts_alone: true, .. }) = self.leftovers {
            for (&supply, rests) in &self.lot.by_supply {
                if !are_wanted(&[left_after(supply, played.counts())]) {
                    finishers = finishers.without(rests);
                }
            }
        }
        finishers
    }

    /// The rests whose leftovers are wanted. Those that have the same ones are asked about once.
    fn keeping(
        &self,
        ends: &BTreeMap<Multiset, Block>,
        Leftovers { are_wanted, .. }: Leftovers<'_>,
    ) -> Block {
        let clearing = ends.values().fold(Block::default(), |all, rests| all.or(rests));
        let mut wanted = Block::default();
        for (&supply, rests) in &self.lot.by_supply {
            let mut classes = vec![(rests.and(&clearing), Vec::new())];
            for (played, able) in ends {
                for index in 0..classes.len() {
                    let (rests, leftovers) = &mut classes[index];
                    let [with, without] = [rests.and(able), rests.without(able)];
                    if with.is_empty() {
                        continue;
                    }
                    let others = (!without.is_empty()).then(|| (without, leftovers.clone()));
                    *rests = with;
                    leftovers.push(left_after(supply, played.counts()));
                    classes.extend(others);
                }
            }
            classes.retain(|(rests, leftovers)| !rests.is_empty() && are_wanted(leftovers));
            wanted = classes.iter().fold(wanted, |wanted, (rests, _)| wanted.or(rests));
        }
        wanted
    }
}
