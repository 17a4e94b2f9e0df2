//! Judges somebody's plan.
//!
//! A plan may leave out which raft a crossing takes, where it goes, or who stays aboard. Every way to fill
//! that in is tried, depth first, and the one that gets furthest is judged; of several that finish, the best.

use hashbrown::HashSet;

use super::Proposal;
use super::directory::{Directory, Wish};
use crate::game::{Crossing, EntityId, Game, Leg, Location, Plan, Position, Whereabouts, Worth};
use crate::puzzle::Fault;
use crate::scenario::Scenario;
use crate::search::{Budget, Meter, Stop};
use crate::solver;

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

#[derive(Clone, Debug)]
pub struct Judgement {
    /// The plan, or its legal beginning.
    pub plan: Plan,
    pub worth: Worth,
    pub ruling: Ruling,
}

#[derive(Clone, Debug)]
pub enum Ruling {
    /// With the worth of a best plan, unless the search for one was stopped.
    Valid(Result<Worth, Stop>),
    /// The crossing after the legal beginning is bad.
    Illegal(Fault),
    EndsShort(Fault),
}

impl Judgement {
    pub fn is_optimal(&self) -> Option<bool> {
        match self.ruling {
            Ruling::Valid(Ok(best)) => Some(best == self.worth),
            Ruling::Valid(Err(_)) => None,
            Ruling::Illegal(_) | Ruling::EndsShort(_) => Some(false),
        }
    }
}

/// The ways to fill in one crossing: each leg, with each subset of those who may stay.
struct Options {
    legs: Vec<Leg>,
    may_stay: Vec<EntityId>,
}

struct Fork {
    position: Position,
    options: Options,
    tried: u64,
}

struct Search<'a> {
    scenario: &'a Scenario,
    /// Up to the first crossing that cannot be read, which is `unread`.
    wishes: Vec<Wish>,
    unread: Option<Fault>,
    /// For each entity, the index of the last crossing that it is in.
    last_crossings: Vec<usize>,
    forks: Vec<Fork>,
    seen: HashSet<(u32, u64, Whereabouts, Vec<u32>)>,
    plan: Plan,
    furthest: Option<Judgement>,
    best: Option<Result<Worth, Stop>>,
    meter: Meter,
    crossings_tried: usize,
    tries: Tries,
    work: u64,
}

pub fn verify(scenario: &Scenario, proposals: &[Proposal], budget: &Budget) -> Result<Judgement, Stop> {
    let (game, directory) = (&scenario.game, Directory::new(scenario));
    let (mut wishes, mut unread, mut last_crossings) = (Vec::new(), None, vec![0; scenario.entity_count()]);
    for proposal in proposals {
        match directory.wish(proposal) {
            Ok(wish) => {
                wish.crew.iter().for_each(|&entity| last_crossings[entity] = wishes.len());
                wishes.push(wish);
            }
            Err(reason) => {
                unread = Some(reason.into());
                break;
            }
        }
    }
    let (forks, seen, plan, furthest, best, crossings_tried) = Default::default();
    let (meter, work) = (Meter::new(budget), game.judging_work() * game.places() as u64 + 100);
    let mut search = Search {
        scenario,
        wishes,
        unread,
        last_crossings,
        forks,
        seen,
        plan,
        furthest,
        best,
        meter,
        crossings_tried,
        tries: Tries::Hopeful,
        work,
    };
    let outcome = search.run();
    let is_illegal = search.furthest.as_ref().is_some_and(|found| matches!(found.ruling, Ruling::Illegal(_)));
    if outcome.is_ok() && is_illegal && game.allows_staying() {
        search.tries = Tries::All { until: search.crossings_tried + HOPELESS_CROSSINGS };
        (search.plan, search.seen) = Default::default();
        // The plan is rejected either way, so a stop here changes no verdict.
        _ = search.run();
    }
    match (outcome, search.furthest) {
        // A better way to fill it in may have been missed.
        (Err(stop), Some(found @ Judgement { ruling: Ruling::Valid(_), .. })) => {
            Ok(Judgement { ruling: Ruling::Valid(Err(stop)), ..found })
        }
        (outcome, furthest) => outcome.map(|()| furthest.expect("every way ends in a judgement")),
    }
}

impl Options {
    fn count(&self) -> u64 {
        (self.legs.len() as u64).saturating_mul(2_u64.saturating_pow(self.may_stay.len() as u32))
    }

    /// Those in which nobody stays come first.
    fn crossing(&self, index: u64, wish: &Wish) -> Crossing {
        let (leg, subset) =
            (self.legs[(index % self.legs.len() as u64) as usize], index / self.legs.len() as u64);
        let stayers = self
            .may_stay
            .iter()
            .zip(0..u64::BITS)
            .filter(|(_, bit)| subset >> bit & 1 == 1)
            .map(|(&entity, _)| entity);
        Crossing {
            leg,
            crew: wish.crew.clone(),
            stay: wish.stay.clone().unwrap_or_else(|| stayers.collect()),
        }
    }
}

impl Search<'_> {
    fn run(&mut self) -> Result<(), Stop> {
        self.follow(Position::start(&self.scenario.game))?;
        while !self.is_settled()
            && let Some(fork) = self.forks.last_mut()
        {
            if fork.tried == fork.options.count() {
                self.forks.pop();
                continue;
            }
            let (mut position, depth) = (fork.position.clone(), fork.position.cost.steps as usize);
            let crossing = fork.options.crossing(fork.tried, &self.wishes[depth]);
            fork.tried += 1;
            self.plan.steps.truncate(depth);
            if self.cross(&mut position, crossing, self.scenario.entity_count())? {
                self.follow(position)?;
            }
        }
        Ok(())
    }

    fn is_settled(&self) -> bool {
        if let Tries::All { until } = self.tries {
            return self.crossings_tried > until;
        }
        let game = &self.scenario.game;
        let are_all_alike = !game.is_timed() && game.goal.score.is_none();
        self.furthest.as_ref().is_some_and(|found| {
            matches!(found.ruling, Ruling::Valid(_)) && (are_all_alike || found.is_optimal() == Some(true))
        })
    }

    /// Goes on for as long as there is no choice.
    fn follow(&mut self, mut position: Position) -> Result<(), Stop> {
        while let Some(wish) = self.wishes.get(self.plan.steps.len()) {
            let options = self.options(&position.whereabouts, self.plan.steps.len());
            if options.count() > 1 {
                let key = (
                    position.cost.steps,
                    position.cost.time,
                    position.whereabouts.clone(),
                    position.counters().to_vec(),
                );
                if self.seen.insert(key) {
                    self.meter
                        .claim(500 + 64 * self.scenario.entity_count() + 8 * position.counters().len())?;
                    self.forks.push(Fork { position, options, tried: 0 });
                }
                return Ok(());
            }
            if !self.cross(&mut position, options.crossing(0, wish), 0)? {
                return Ok(());
            }
        }
        let (game, budget) = (&self.scenario.game, &self.meter.budget);
        let ruling = match (self.unread.clone(), Fault::of_ending(self.scenario, &position)) {
            (Some(fault), _) => Ruling::Illegal(fault),
            (None, Some(fault)) => Ruling::EndsShort(fault),
            (None, None) => Ruling::Valid(*self.best.get_or_insert_with(|| {
                solver::best_plan(game, &Position::start(game), budget)
                    .map(|best| best.expect("this plan is one").worth(game))
            })),
        };
        self.offer(&position, ruling);
        Ok(())
    }

    fn cross(
        &mut self,
        position: &mut Position,
        crossing: Crossing,
        extra_work: usize,
    ) -> Result<bool, Stop> {
        self.crossings_tried += 1;
        if self.crossings_tried > FREE_CROSSINGS {
            self.meter.tick(self.work + 10 * extra_work as u64)?;
        }
        match position.cross(&self.scenario.game, crossing.clone()) {
            Ok(step) => self.plan.steps.push(step),
            Err(refusal) => {
                if self.furthest.as_ref().is_none_or(|found| found.plan.steps.len() < self.plan.steps.len()) {
                    self.offer(
                        position,
                        Ruling::Illegal(Fault::of_refusal(self.scenario, position, &crossing, refusal)),
                    );
                }
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn offer(&mut self, position: &Position, ruling: Ruling) {
        let game = &self.scenario.game;
        let worth = Worth { cost: position.cost, score: position.score(game) };
        let rank = |ruling: &Ruling, worth: Worth| {
            (worth.cost.steps, matches!(ruling, Ruling::Valid(_)).then(|| worth.rank(game)))
        };
        if self.furthest.as_ref().is_none_or(|found| rank(&found.ruling, found.worth) < rank(&ruling, worth))
        {
            self.furthest = Some(Judgement { plan: self.plan.clone(), worth, ruling });
        }
    }

    fn options(&self, whereabouts: &Whereabouts, index: usize) -> Options {
        let (game, wish) = (&self.scenario.game, &self.wishes[index]);
        let holds_crew = |leg: &Leg| {
            wish.crew.iter().all(|&entity| {
                [Location::Place(leg.from), Location::Aboard(leg.raft)]
                    .contains(&whereabouts.location(entity))
            })
        };
        let mut legs: Vec<Leg> =
            whereabouts.legs(game).filter(|leg| wish.allows(*leg) && holds_crew(leg)).collect();
        let is_open = wish.stay.is_none() && legs.iter().any(|leg| game.rafts[leg.raft].allows_staying);
        if legs.is_empty() {
            legs.push(likeliest_leg(game, whereabouts, wish));
        }
        // Staying can come to nothing for one who must land and never crosses again.
        let may_stay = |&entity: &EntityId| match self.wishes.get(index + 1) {
            None => true,
            Some(_) if self.tries != Tries::Hopeful => true,
            Some(next) if game.rafts.len() == 1 => next.crew.contains(&entity),
            Some(_) => {
                self.last_crossings[entity] > index
                    || game.cast.profile(entity).goal.is_none()
                    || self.unread.is_some()
            }
        };
        Options {
            legs,
            may_stay: wish.crew.iter().copied().filter(|entity| is_open && may_stay(entity)).collect(),
        }
    }
}

/// For a crossing that no leg fits, the one whose refusal says best what is wrong.
fn likeliest_leg(game: &Game, whereabouts: &Whereabouts, wish: &Wish) -> Leg {
    let first = wish.crew.first().map(|&entity| whereabouts.location(entity));
    let is_at_hand = |&raft: &usize| {
        first == Some(Location::Aboard(raft))
            || whereabouts.rafts[raft].is_none_or(|place| first == Some(Location::Place(place)))
    };
    let raft = wish.raft.or((0..game.rafts.len()).find(is_at_hand)).unwrap_or(0);
    let ashore = first.and_then(|first| if let Location::Place(place) = first { Some(place) } else { None });
    let from = wish.from.or(whereabouts.rafts[raft]).or(ashore).unwrap_or(0);
    Leg {
        raft,
        from,
        to: wish.to.or(game.routes[from].first().map(|route| route.to)).unwrap_or((from + 1) % game.places()),
    }
}
