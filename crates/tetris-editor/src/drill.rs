//! Practice: one queue of a study, the moves played on it so far, and what the player can do now.

use serde::{Deserialize, Serialize};
use tetris_api::for_editor::refused;
use tetris_api::request::Chance;
use tetris_api::{Budget, Error, Host};
use tetris_geometry::{Grid, Piece};
use tetris_notation::{Keep, Pattern, PatternForm, parse_moves};
use tetris_search::{Dice, Meter};

use crate::hand::{Hand, hands};
use crate::position::Position;
use crate::verdict::{Locked, Verdict};

/// The most rows to clear that the page draws.
const MAX_ROWS: u32 = 40;
/// A piece starts so far above them, which lets it turn freely.
const SPAWN_GAP: u32 = 2;
/// With these on top, a piece that turns there stays in sight.
const SKY: u32 = SPAWN_GAP + 3;
/// The steps in which to see, after a move, that the clear is lost. That is a tenth of a second or so.
const STEPS_TO_JUDGE: u64 = 20_000_000;
/// What it costs to list one queue of a pattern.
const STEPS_A_QUEUE: usize = 16;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Drill {
    /// Its `keep` has the aims, the best first.
    study: Box<Chance>,
    /// With `round`, it picks the queue. A link holds both, so they must pick the same in every release.
    seed: u64,
    round: u64,
    played: String,
    /// Whether hold has been used. The moves do not show that, if it swapped two pieces of a kind.
    holding: bool,
    resigned: bool,
    /// The pattern of each setup of a guide.
    guide: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Turn {
    width: u16,
    /// The rows to draw, which stay the same through a round.
    height: u32,
    /// No piece of a clear reaches this row.
    ceiling: u32,
    #[serde(serialize_with = "tetris_api::for_editor::rows")]
    rows: Grid,
    hands: Vec<Hand>,
    last: Option<Locked>,
    /// What this queue must keep.
    aim: Option<String>,
    /// The index of the guide's setup for this queue.
    advice: Option<usize>,
    ending: Option<Verdict>,
}

impl Drill {
    pub(crate) fn text_bytes(&self) -> usize {
        let Chance { patterns, board, keep, .. } = &*self.study;
        let texts = patterns.pattern.iter().chain(&board.board).chain(keep).chain(&self.guide);
        self.played.len() + texts.map(String::len).sum::<usize>()
    }

    pub(crate) fn turn(&self, budget: &Budget<'_>) -> Result<Turn, Error> {
        let played = parse_moves(&self.played).map_err(refused)?;
        let study = self.study.to_study(Host::new().within(budget.clone()))?;
        let held = study.dealer.held.iter().len();
        let dealt = Position::dealt(study, &mut Dice::in_series(self.seed, self.round));
        let start = dealt.aiming(self.aims()?, budget)?;
        let mut now = start.clone();
        let mut history = vec![now.clone()];
        for &mv in &played {
            let no_such_move = || refused(format!("{mv} cannot be played in this drill"));
            now = now.after(mv).ok_or_else(no_such_move)?;
            history.push(now.clone());
        }
        now.is_holding |= self.holding;

        // A search that gives up has not shown that the clear is lost, so the round goes on.
        let has_no_way =
            || matches!(now.way_to_win(&budget.clone().work(STEPS_TO_JUDGE)), Ok(None));
        let is_over = self.resigned || now.is_cleared() || (!played.is_empty() && has_no_way());
        let rows_in_play = start.ceiling().max(start.board.height()).clamp(4, MAX_ROWS);
        let in_sight = self.study.see.map_or(usize::MAX, Into::into);
        Ok(Turn {
            width: now.board.width().get(),
            height: rows_in_play + SKY,
            ceiling: now.ceiling(),
            rows: now.board.rows_to_grid(0..rows_in_play + SKY),
            hands: hands(&now, in_sight, rows_in_play.max(now.board.height()) + SPAWN_GAP),
            last: Locked::before(&now),
            aim: start.aim.as_ref().map(|aim| aim.text().to_owned()),
            advice: self.advice(&start.unplayed[held..], &mut budget.meter())?,
            ending: is_over.then(|| Verdict::of(&history, &played, budget)).transpose()?,
        })
    }

    fn aims(&self) -> Result<Vec<Keep>, Error> {
        let mut aims = Vec::new();
        for text in &self.study.keep {
            aims.extend(Keep::list(text).map_err(refused)?);
        }
        Ok(aims)
    }

    /// The first of the guide's patterns that `queue` starts with.
    fn advice(&self, queue: &[Piece], meter: &mut Meter<'_>) -> Result<Option<usize>, Error> {
        for (index, text) in self.guide.iter().enumerate() {
            let mut starts = Pattern::default();
            let mut allowed = Ok(());
            let read = starts.read_as(text, PatternForm::of(text), &mut |bytes| {
                allowed = meter.spend(STEPS_A_QUEUE).and_then(|()| meter.take(bytes));
                allowed.is_ok()
            });
            allowed?;
            read.map_err(refused)?;
            for start in starts.queues() {
                meter.spend(STEPS_A_QUEUE)?;
                if queue.starts_with(&start) {
                    return Ok(Some(index));
                }
            }
        }
        Ok(None)
    }
}
