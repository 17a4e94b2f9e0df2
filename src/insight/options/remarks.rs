//! Which crossings of a plan are forced, and which go against the obvious choice.

use crate::game::{Crossing, Game, Likeness, Location, Plan, Position, Refusal, Step};
use crate::search::{Budget, Flow, Meter, Stop};
use crate::solver::{CountSpace, Layout};

/// What is worth saying about one crossing of a plan.
#[derive(Clone, Debug, Default)]
pub struct Remarks {
    /// Every other legal crossing only undoes the one before.
    pub is_forced: bool,
    pub surprise: Option<Surprise>,
}

/// A crossing takes somebody away from their goal who is not needed to row.
#[derive(Clone, Debug)]
pub struct Surprise {
    /// The same crossing without them.
    pub obvious: Crossing,
    /// What is wrong with that, where it is illegal.
    pub refusal: Option<Refusal>,
}

/// One for each crossing. No search is needed: only the next crossing is looked at.
pub fn remarks(game: &Game, plan: &Plan, budget: &Budget) -> Result<Vec<Remarks>, Stop> {
    let (mut position, mut meter) = (Position::start(game), Meter::new(budget));
    let (start, mut before) = (position.clone(), None);
    let layout = Layout::new(game, &start, Likeness::Full);
    let (space, mut all) = (CountSpace::new(game, &layout, &start), Vec::new());
    for Step { crossing, .. } in &plan.steps {
        meter.tick(50 * game.cast.entities.len() as u64)?;
        let (here, mut after) = (layout.encode(game, &position), position.clone());
        after.cross(game, crossing.clone()).expect("the steps of a plan are legal");
        let (next, mut is_forced) = (layout.encode(game, &after), true);
        space.each_successor(&here, &mut meter, |_, successor| {
            let is_in_time = game.plan_limits().admit(position.cost.after_step(successor.time)?);
            is_forced = !is_in_time
                || successor.state == next
                || Some(layout.without_memory(successor.state)) == before;
            Ok(if is_forced { Flow::More } else { Flow::Enough })
        })?;
        all.push(Remarks { is_forced, surprise: surprise(game, &position, crossing) });
        (before, position) = (Some(layout.without_memory(&here)), after);
    }
    Ok(all)
}

fn surprise(game: &Game, position: &Position, crossing: &Crossing) -> Option<Surprise> {
    let (leg, history) = (crossing.leg, position.history(game));
    let [from, to] = [leg.from, leg.to].map(|place| game.distances(place));
    let goes_away = |entity: &usize| {
        game.cast
            .profile(*entity)
            .goal
            .is_some_and(|goal| to[goal].is_none_or(|after| from[goal].is_some_and(|before| after > before)))
    };
    let must_go = |entity: &usize| position.whereabouts.location(*entity) == Location::Aboard(leg.raft);
    let rows = |entity: &usize| game.rows(game.cast.profile(*entity), history);
    let mut crew: Vec<usize> =
        crossing.crew.iter().copied().filter(|entity| !goes_away(entity) || must_go(entity)).collect();
    if game.rafts[leg.raft].needs_rower && !crew.iter().any(rows) {
        crew.extend(crossing.crew.iter().copied().find(rows));
        crew.sort_unstable();
    }
    (crew.len() < crossing.crew.len()).then(|| {
        let stay = crossing.stay.iter().copied().filter(|entity| crew.contains(entity)).collect();
        let obvious = Crossing { leg, crew, stay };
        Surprise { refusal: position.clone().cross(game, obvious.clone()).err(), obvious }
    })
}
