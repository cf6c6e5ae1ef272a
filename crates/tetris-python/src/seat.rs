//! One place for a game in an environment, and the games of a seed in turn.

use pyo3::prelude::*;
use tetris_api::notation;
use tetris_player::geometry::MoveList;
use tetris_player::{Actions, Dealer, End, Episode, Field, Randomizer};

use crate::errors::refused;

#[derive(Clone)]
pub(crate) struct Rules {
    pub(crate) empty: Field,
    pub(crate) actions: Actions,
    pub(crate) randomizer: Randomizer,
    pub(crate) previews: usize,
    /// For 0 to 4 lines.
    pub(crate) rewards: [f64; 5],
    pub(crate) max_steps: Option<usize>,
}

/// A game's seed, and its number among that seed's games.
pub(crate) type Deal = (u64, u64);
/// The moves that had been played when the unseen pieces were dealt anew, and the seed for those.
type Redeal = (usize, u64);
/// What a seat is made from again: its deal, redeals and moves, and whether an illegal action ended it.
pub(crate) type Record = (Deal, Vec<Redeal>, String, bool);

#[derive(Clone)]
pub(crate) struct Seat {
    pub(crate) episode: Episode,
    pub(crate) start: Field,
    pub(crate) deal: Deal,
    redeals: Vec<Redeal>,
}

impl Seat {
    pub(crate) fn new(rules: &Rules, start: Field, deal: Deal) -> Self {
        let dealer = Dealer::new(rules.randomizer, deal.0, deal.1);
        let episode = Episode::with_actions(start, rules.actions.clone(), dealer, rules.previews);
        Self { episode, start, deal, redeals: Vec::new() }
    }

    /// After a redeal the later games are new ones too.
    pub(crate) fn next_deal(&self) -> Deal {
        let (seed, game) = self.redeals.last().map_or(self.deal, |&(_, seed)| (seed, 0));
        (seed, game + 1)
    }

    pub(crate) fn redeal(&mut self, seed: u64) {
        let now = self.episode.pieces_played();
        self.redeals.pop_if(|(then, _)| *then == now);
        self.redeals.push((now, seed));
        self.episode.redeal(seed);
    }

    /// Whether it has had the most steps. An illegal action is a step, but no move.
    pub(crate) fn is_cut(&self, rules: &Rules) -> bool {
        let was_illegal = || self.episode.end() == Some(End::Illegal);
        let steps = || self.episode.pieces_played() + usize::from(was_illegal());
        rules.max_steps.is_some_and(|most| steps() >= most)
    }

    pub(crate) fn end(&self, rules: &Rules) -> Option<&'static str> {
        match self.episode.end() {
            Some(End::ToppedOut) => Some("topped_out"),
            Some(End::Illegal) => Some("illegal"),
            None => self.is_cut(rules).then_some("truncated"),
        }
    }

    /// The moves, but for the first so many.
    pub(crate) fn moves(&self, skip: usize) -> String {
        MoveList(&Vec::from_iter(self.episode.moves().skip(skip))).to_string()
    }

    pub(crate) fn record(&self) -> Record {
        (self.deal, self.redeals.clone(), self.moves(0), self.episode.end() == Some(End::Illegal))
    }

    pub(crate) fn replayed(rules: &Rules, start: Field, record: Record) -> PyResult<Self> {
        let (deal, redeals, moves, was_illegal) = record;
        let mut seat = Self::new(rules, start, deal);
        let mut moves = notation::parse_moves(&moves).map_err(refused)?.into_iter();
        let mut play_up_to = |seat: &mut Self, count: usize| {
            for mv in moves.by_ref().take(count.saturating_sub(seat.episode.pieces_played())) {
                seat.episode.step(seat.episode.action_of(mv));
            }
        };
        for (played, seed) in redeals {
            play_up_to(&mut seat, played);
            seat.redeal(seed);
        }
        play_up_to(&mut seat, usize::MAX);
        if was_illegal {
            seat.episode.step(usize::MAX);
        }
        Ok(seat)
    }
}
