//! Finding setups: those that fill a shape, and those that begin a clear.

use std::borrow::Cow;
use std::num::NonZeroUsize;

use tetris_search::GaveUp;
use tetris_solver::{Building, Leftovers, OpeningSearch, QueueList, QueueSet, Setup};

use super::found::{Found, FoundSetups, Purpose};
use super::keep::leftovers_meet;
use super::starts::Starts;
use super::{Clearing, Queues, Wishes};
use crate::work::target::{Target, mirrored};
use crate::{Context, Notice, Outcome};

/// Which setups to list.
#[derive(Clone, Copy)]
pub(crate) struct Listing {
    pub(crate) limit: Option<usize>,
    /// Whether the mirror image of the question is asked too, if it is another one.
    pub(crate) mirror: bool,
    /// Whether each setup's queues are kept, for a table.
    pub(crate) is_table: bool,
}

impl Clearing {
    /// The setups of a shape. Of this question, only how the queues are played counts.
    pub(crate) fn setups_for(
        &self,
        target: Target,
        queues: Queues,
        listing: Listing,
        context: &Context<'_>,
    ) -> Outcome<FoundSetups> {
        Outcome::unless_gave_up(self.try_setups_for(target, queues, listing, context))
    }

    fn try_setups_for(
        &self,
        target: Target,
        queues: Queues,
        listing: Listing,
        context: &Context<'_>,
    ) -> Result<FoundSetups, GaveUp> {
        let hold = self.rules.hold;
        let sizes = target.shape.pieces();
        if queues.longest() < *sizes.start() {
            context.tell(Notice::TooShortForShape(*sizes.start()));
        }
        let matter = sizes.end() + usize::from(hold);
        let starts = Starts::new(Cow::Owned(queues), |len| len.min(matter), context)?;
        let image = listing.mirror.then(|| target.mirrored()).flatten();

        let mut found = Vec::new();
        let mut any = QueueSet::none_of(starts.count());
        let mut count = 0;
        let mut gave_up = None;
        for (Target { board, shape }, mirrored) in
            [target].into_iter().chain(image).zip([false, true])
        {
            let question = Self { board, ..self.clone() };
            let solver = question.solver(hold, starts.rest_of(&context.budget));
            let weigh = |queues: &QueueSet| starts.rate(queues).count;
            let best = solver.setups_for(&shape, &starts, starts.ranking(listing.limit, &weigh))?;
            any.add_all(&best.found.covered);
            count += best.found.count;
            gave_up = best.gave_up;
            found.extend(best.found.best.into_iter().map(|setup| Found {
                diagram: setup.diagram(&question.board),
                tiles: setup.tiles(),
                moves: setup.moves(),
                covered: weigh(setup.queues()),
                solvable: None,
                mirrored,
                queues: listing.is_table.then(|| setup.queues().clone()),
            }));
            if gave_up.is_some() {
                break;
            }
        }
        let any = starts.rate(&any);
        let purpose = Purpose::Shape { any: any.count, count };
        Ok(FoundSetups::new(starts, any.total, found, purpose, listing.limit, gave_up))
    }

    /// The first so many pieces of a clear. Of the expressions to keep, a queue must meet one.
    pub(crate) fn openings(
        &self,
        queues: Queues,
        pieces: NonZeroUsize,
        wishes: &Wishes<'_>,
        listing: Listing,
        context: &Context<'_>,
    ) -> Outcome<FoundSetups> {
        Outcome::unless_gave_up(self.try_openings(queues, pieces, wishes, listing, context))
    }

    fn try_openings(
        &self,
        queues: Queues,
        pieces: NonZeroUsize,
        wishes: &Wishes<'_>,
        listing: Listing,
        context: &Context<'_>,
    ) -> Result<FoundSetups, GaveUp> {
        let (starts, solver) = self.prepare(Cow::Borrowed(&queues), wishes, context)?;
        let hold = solver.rules().hold;
        let budget = starts.rest_of(&context.budget);
        let supply = |number| starts.supply(number);
        let are_wanted = leftovers_meet(wishes.keeps.iter().collect());
        let mut search = OpeningSearch::new(pieces);
        search.limit = listing.limit;
        search.leftovers = (!wishes.keeps.is_empty())
            .then_some(Leftovers { supply: &supply, are_wanted: &are_wanted });

        // A table says what to build, which depends only on the first pieces.
        let seen = pieces.get().saturating_add(hold.into());
        let heads = Starts::new(
            Cow::Owned(queues.clone()),
            |len| len.min(seen),
            &Context::new(budget.clone()),
        )?;
        let mut building = Building::default();
        building.hold = hold;
        building.steering = self.steering.clone();

        let image = listing.mirror.then(|| mirrored(&self.board)).flatten();
        let mut found = Vec::new();
        let mut gave_up = None;
        for (board, mirrored) in [self.board.clone()].into_iter().chain(image).zip([false, true]) {
            let question = Self { board, ..self.clone() };
            let best = question.solver(hold, budget.clone()).openings(&starts, search)?;
            gave_up = best.gave_up;
            let grid = question.board.to_grid();
            for opening in best.found {
                let covered =
                    || building.covered(&Setup::from_opening(&grid, &opening), &heads, &budget);
                found.push(Found {
                    queues: listing.is_table.then(covered).transpose()?,
                    diagram: opening.diagram(&question.board),
                    tiles: opening.tiles,
                    moves: opening.moves,
                    covered: opening.covered,
                    solvable: Some(opening.solvable),
                    mirrored,
                });
            }
            if gave_up.is_some() {
                break;
            }
        }
        let total = starts.rate(&QueueSet::none_of(starts.count())).total;
        Ok(FoundSetups::new(heads, total, found, Purpose::Clear, listing.limit, gave_up))
    }
}
