//! Follows a plan, filling in what it leaves open.
//!
//! A plan may leave out which raft a crossing takes, where it goes, who stays aboard, or which members of a family
//! cross. Every way to fill that in is tried, depth first, and the one that gets furthest is judged; of several that
//! finish, the best.
//!
//! Throughout, `plan` holds the legal crossings on the path in hand, `forks` holds the positions on that path that
//! left a choice, and `furthest` is the best of the paths that have ended. A fork is opened only once for each
//! [`Visit`], so paths that meet again are followed once.
//!
//! With three couples, take "a husband and a wife cross, a husband returns". The first crossing is a fork with two
//! ways: a couple, or halves of two couples. The couple is legal, and then only one husband can return, so that path
//! goes on without a fork to the end of the text. The other way is refused at once, and so gets less far.

use hashbrown::HashSet;

use super::judgement::{Best, Refused};
use super::members;
use super::ruling::Ruling;
use super::ways::{Way, count, crossing, is_at_hand, likeliest_leg, too_few};
use crate::answer::proposal::{Proposal, Stated};
use crate::english::Fault;
use crate::game::{Crossing, EntityId, Leg, Likeness, Plan, Position, Worth, classes};
use crate::scenario::Scenario;
use crate::search::{Budget, Cost, Meter, Stop};

/// A plan of ordinary length is judged even when no time is left to look for a better one.
const FREE_CROSSINGS: usize = 1_000;
/// How many crossings are tried merely to place the fault of a rejected plan as late as can be.
const HOPELESS_CROSSINGS: usize = 20_000;

/// Which ways to stay aboard are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tries {
    /// Those that could be part of a finished plan.
    Hopeful,
    /// All, until this many crossings have been tried.
    All { until: usize },
}

pub struct Filled {
    /// The plan, or its legal beginning.
    pub plan: Plan,
    pub worth: Worth,
    pub ruling: Ruling,
    pub refused: Option<Refused>,
    /// Set if the plan is valid, but a better way to fill it in may have been missed.
    pub stopped: Option<Stop>,
}

/// A position that leaves a choice, and how many of its crossings have been tried.
struct Fork {
    position: Position,
    ways: Vec<Way>,
    tried: u64,
}

/// A position after some crossings, as far as the rest of the plan can tell it from others.
#[derive(PartialEq, Eq, Hash)]
struct Visit {
    steps: u32,
    time: u64,
    previous_load: Option<i64>,
    state: Vec<usize>,
}

struct Search<'a> {
    scenario: &'a Scenario,
    /// Up to the first crossing with an unknown name, which is `unknown`.
    proposals: Vec<&'a Proposal>,
    unknown: Option<Fault>,
    /// Whether any crew is given by counts.
    has_counts: bool,
    /// For each entity, the index of the last crossing that names it.
    last_crossings: Vec<Option<usize>>,
    forks: Vec<Fork>,
    seen: HashSet<Visit>,
    plan: Plan,
    furthest: Option<Filled>,
    /// How many steps `plan` and the plan of `furthest` begin with in common.
    shared_steps: usize,
    best: &'a dyn Fn() -> Best,
    meter: Meter,
    crossings_tried: usize,
    tries: Tries,
    /// What one crossing costs on the meter.
    work: u64,
}

/// `unknown` is what is wrong with the first crossing that has an unknown name.
pub fn fill(
    scenario: &Scenario,
    stated: &[Stated],
    unknown: Option<Fault>,
    budget: &Budget,
    best: &dyn Fn() -> Best,
) -> Result<Filled, Stop> {
    let game = &scenario.game;
    let proposals: Vec<&Proposal> = stated.iter().map_while(|stated| stated.as_ref().ok()).collect();
    let mut last_crossings = vec![None; scenario.entity_count()];
    for (index, proposal) in proposals.iter().enumerate() {
        proposal.crew.iter().for_each(|&entity| last_crossings[entity] = Some(index));
    }
    let (forks, seen, plan, furthest, shared_steps, crossings_tried) = Default::default();
    let mut search = Search {
        scenario,
        unknown,
        has_counts: proposals.iter().any(|proposal| !proposal.counted.is_empty()),
        proposals,
        last_crossings,
        forks,
        seen,
        plan,
        furthest,
        shared_steps,
        best,
        meter: Meter::new(budget),
        crossings_tried,
        tries: Tries::Hopeful,
        work: game.judging_work() * game.places() as u64 + 100,
    };
    let outcome = search.run();
    let is_illegal = search.furthest.as_ref().is_some_and(|found| matches!(found.ruling, Ruling::Illegal(_)));
    if outcome.is_ok() && is_illegal && game.allows_staying() {
        search.tries = Tries::All { until: search.crossings_tried + HOPELESS_CROSSINGS };
        (search.plan, search.seen, search.shared_steps) = Default::default();
        // The plan is rejected either way, so a stop here changes no verdict.
        _ = search.run();
    }
    match (outcome, search.furthest) {
        (Err(stop), Some(found @ Filled { ruling: Ruling::Valid, .. })) => {
            Ok(Filled { stopped: Some(stop), ..found })
        }
        (outcome, furthest) => outcome.map(|()| furthest.expect("every way ends in a judgement")),
    }
}

impl Search<'_> {
    /// With counts, members whom the plan never names are interchangeable, and all others are not.
    fn start(&self) -> Position {
        let game = &self.scenario.game;
        let name = |leader: EntityId| {
            let is_named = game.cast.unit(leader).any(|entity| self.last_crossings[entity].is_some());
            is_named.then_some(leader as u32).into_iter().collect()
        };
        let start = Position::start(game);
        if self.has_counts {
            start.sorted_into(game, &classes(game, Likeness::WithinEntries, name))
        } else {
            start
        }
    }

    fn run(&mut self) -> Result<(), Stop> {
        self.follow(self.start())?;
        while !self.is_settled()
            && let Some(fork) = self.forks.last_mut()
        {
            if fork.tried == count(&fork.ways) {
                self.forks.pop();
                continue;
            }
            let (mut position, depth) = (fork.position.clone(), fork.position.cost.steps as usize);
            let crossing = crossing(&fork.ways, fork.tried, self.proposals[depth]);
            fork.tried += 1;
            self.plan.steps.drain(depth..).for_each(|step| self.meter.release(step.heap_bytes()));
            self.shared_steps = self.shared_steps.min(depth);
            if self.cross(&mut position, crossing, self.scenario.entity_count())? {
                self.follow(position)?;
            }
        }
        Ok(())
    }

    /// Whether no path that is left could change the judgement.
    fn is_settled(&self) -> bool {
        if let Tries::All { until } = self.tries {
            return self.crossings_tried > until;
        }
        let game = &self.scenario.game;
        let are_all_alike = !game.is_timed() && game.goal.score.is_none();
        self.furthest.as_ref().is_some_and(|found| {
            matches!(found.ruling, Ruling::Valid) && (are_all_alike || (self.best)() == Ok(Some(found.worth)))
        })
    }

    fn visit(&self, position: &Position) -> Visit {
        let (game, Cost { steps, time }) = (&self.scenario.game, position.cost);
        let rafts = position.whereabouts.rafts.iter().map(|place| place.unwrap_or(0));
        let mut state: Vec<usize> = rafts.collect();
        if self.has_counts {
            state.extend(position.counters()[..game.counters.len()].iter().map(|&value| value as usize));
            for leaders in position.alike_units() {
                let Some(&leader) = leaders.first() else { continue };
                state.extend([position.class_of(leader), leaders.len()]);
                state.extend(position.digits(game, leader).map(|digit| digit as usize));
            }
        } else {
            state.extend(game.cast.ids().map(|entity| position.whereabouts.location_index(entity)));
            state.extend(position.counters().iter().map(|&value| value as usize));
        }
        Visit { steps, time, previous_load: position.previous_load, state }
    }

    /// Goes on for as long as there is no choice.
    fn follow(&mut self, mut position: Position) -> Result<(), Stop> {
        while let Some(&proposal) = self.proposals.get(self.plan.steps.len()) {
            let ways = self.ways(&position, self.plan.steps.len())?;
            if ways.is_empty() {
                if self.is_furthest() {
                    self.offer(
                        &position,
                        Ruling::Illegal(too_few(self.scenario, &position.whereabouts, proposal)),
                        None,
                    );
                }
                return Ok(());
            }
            if count(&ways) > 1 {
                if self.seen.insert(self.visit(&position)) {
                    let crews: usize = ways.iter().map(|way| size_of::<Way>() + 16 * way.crew.len()).sum();
                    self.meter.claim(
                        500 + crews + 72 * self.scenario.entity_count() + 16 * position.counters().len(),
                    )?;
                    self.forks.push(Fork { position, ways, tried: 0 });
                }
                return Ok(());
            }
            if !self.cross(&mut position, crossing(&ways, 0, proposal), 0)? {
                return Ok(());
            }
        }
        let ruling = match (self.unknown.clone(), Fault::of_ending(self.scenario, &position)) {
            (Some(fault), _) => Ruling::UnknownName(fault),
            (None, Some(fault)) => Ruling::EndsShort(fault),
            (None, None) => Ruling::Valid,
        };
        self.offer(&position, ruling, None);
        Ok(())
    }

    /// Makes a crossing, and returns whether it was legal. A refusal ends the path.
    fn cross(
        &mut self,
        position: &mut Position,
        crossing: Crossing,
        extra_work: usize,
    ) -> Result<bool, Stop> {
        self.crossings_tried += 1;
        if self.crossings_tried > FREE_CROSSINGS {
            self.meter.tick(self.work + 10 * (extra_work + crossing.crew.len()) as u64)?;
        }
        match position.cross(&self.scenario.game, crossing.clone()) {
            Ok(step) => {
                // Counts let a short text stand for crews of any size.
                self.meter.claim(if self.has_counts { step.heap_bytes() } else { 0 })?;
                self.plan.steps.push(step);
                Ok(true)
            }
            Err(refusal) => {
                if self.is_furthest() {
                    let fault = Fault::of_refusal(self.scenario, position, &crossing, refusal);
                    self.offer(position, Ruling::Illegal(fault), Some(Refused { crossing, refusal }));
                }
                Ok(false)
            }
        }
    }

    fn is_furthest(&self) -> bool {
        self.furthest.as_ref().is_none_or(|found| found.plan.steps.len() < self.plan.steps.len())
    }

    /// Ends the path in hand, and keeps it if it is the best so far.
    fn offer(&mut self, position: &Position, ruling: Ruling, refused: Option<Refused>) {
        let game = &self.scenario.game;
        let worth = Worth { cost: position.cost, score: position.score(game) };
        let rank = |ruling: &Ruling, worth: Worth| {
            (worth.cost.steps, matches!(ruling, Ruling::Valid).then(|| worth.rank(game)))
        };
        if self.furthest.as_ref().is_none_or(|found| rank(&found.ruling, found.worth) < rank(&ruling, worth))
        {
            let mut plan = self.furthest.take().map(|found| found.plan).unwrap_or_default();
            plan.steps.truncate(self.shared_steps);
            if self.forks.is_empty() {
                // Nothing else will be tried, so a long plan need not be held twice.
                plan = std::mem::take(&mut self.plan);
            } else {
                plan.steps.extend_from_slice(&self.plan.steps[self.shared_steps..]);
            }
            self.shared_steps = plan.steps.len();
            self.furthest = Some(Filled { plan, worth, ruling, refused, stopped: None });
        }
    }

    /// Empty only if too few are at hand for a count.
    fn ways(&mut self, position: &Position, index: usize) -> Result<Vec<Way>, Stop> {
        let (game, proposal, whereabouts) =
            (&self.scenario.game, self.proposals[index], &position.whereabouts);
        let holds_crew =
            |leg: &Leg| proposal.crew.iter().all(|&entity| is_at_hand(whereabouts, entity, *leg));
        let mut legs: Vec<Leg> =
            whereabouts.legs(game).filter(|leg| proposal.allows(*leg) && holds_crew(leg)).collect();
        let is_open = proposal.stay.is_none() && legs.iter().any(|leg| game.rafts[leg.raft].allows_staying);
        if legs.is_empty() {
            legs.push(likeliest_leg(game, whereabouts, proposal));
        }
        let mut ways = Vec::new();
        for leg in legs {
            let crews = if proposal.counted.is_empty() {
                vec![proposal.crew.clone()]
            } else {
                members::crews(self.scenario, position, proposal, leg, &mut self.meter)?
            };
            for crew in crews {
                let may_stay =
                    crew.iter().copied().filter(|&entity| is_open && self.may_stay(entity, index)).collect();
                ways.push(Way { leg, crew, may_stay });
            }
        }
        Ok(ways)
    }

    /// Staying can come to nothing for one who must land and never crosses again.
    fn may_stay(&self, entity: EntityId, index: usize) -> bool {
        let game = &self.scenario.game;
        match self.proposals.get(index + 1) {
            None => true,
            Some(_) if self.tries != Tries::Hopeful || self.has_counts => true,
            Some(next) if game.rafts.len() == 1 => next.crew.contains(&entity),
            Some(_) => {
                self.last_crossings[entity] > Some(index)
                    || game.cast.profile(entity).goal.is_none()
                    || self.unknown.is_some()
            }
        }
    }
}
