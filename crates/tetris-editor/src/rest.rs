//! The queues that go on from a setup.

use serde::Deserialize;
use tetris_api::for_editor::refused;
use tetris_api::request::Chance;
use tetris_api::{Budget, Error, Host};
use tetris_notation::parse_moves;

/// A study, and the moves that build one of its setups.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Built {
    pub(crate) study: Box<Chance>,
    moves: String,
}

impl Built {
    /// The pattern of the pieces that are left, unless that has too many queues to work out.
    pub(crate) fn rest(&self, budget: &Budget<'_>) -> Result<Option<String>, Error> {
        let study = self.study.to_study(Host::new().within(budget.clone()))?;
        let moves = parse_moves(&self.moves).map_err(refused)?;
        let played = Vec::from_iter(moves.iter().map(|mv| mv.piece));
        let reach = played.len() + usize::from(study.rules.hold);
        Ok(study.dealer.pattern.after(study.dealer.held, &played, reach))
    }
}
