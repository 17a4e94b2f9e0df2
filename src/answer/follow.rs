//! Makes the crossings of an answer in turn, and fills in only what cannot matter.
//!
//! A raft and a destination are filled in if only one is at hand for the crew, and a counted member if nothing tells
//! the candidates apart. The rules are never asked which choice would be legal, since that would solve the puzzle.
//!
//! With two jealous couples, take `2 wives, 1 wife, 2 husbands, 1 husband`. The first and the third crossing take all
//! that there are. For the second, both wives are on the right bank with their husbands on the left, so either will
//! do. For the fourth, one husband has his wife beside him and the other has not, so the answer is unreadable.

use std::collections::BTreeSet;

use super::assessment::{Assessment, Outcome, Refused};
use super::names::Names;
use super::proposal::{Crew, GroupId, Proposal, Stranger, Who};
use crate::base::diagnostic::Diagnostic;
use crate::base::words::{self, quoted};
use crate::english::Fault;
use crate::game::{
    Crossing, EntityId, Game, Leg, Likeness, Location, Plan, Position, Refusal, Roles, Site, Violation,
    Worth, classes,
};
use crate::search::{Budget, Meter, Stop};

/// A plan of ordinary length is followed even when no time is left to look for a better one.
const FREE_CROSSINGS: usize = 1_000;

/// Why a count does not stand for one crew.
enum Shortfall {
    TooFew(GroupId, usize),
    Open(GroupId),
}

/// The members in one role of units that are alike and in the same state, each unit known by its leader.
struct Stock<'a> {
    leaders: &'a BTreeSet<EntityId>,
    role: usize,
    /// The member of the first unit.
    sample: EntityId,
}

/// All that tells one candidate for a crew from another.
#[derive(PartialEq, Eq)]
struct Traits {
    class: usize,
    role: usize,
    state: Vec<u32>,
    partners_in_crew: Roles,
    /// A unit that the plan names later is like no other.
    named_later: Option<EntityId>,
}

struct Follower<'a> {
    names: &'a Names<'a>,
    game: &'a Game,
    proposals: &'a [Proposal],
    /// With counts, it tells apart the entries of the file and the units that the plan names.
    position: Position,
    /// The start, whose classes are the units that the rules cannot tell apart.
    start: Position,
    /// By leader, the index of the last crossing that names a member of its unit.
    last_named: Vec<Option<usize>>,
    /// Of the crossing in hand.
    index: usize,
}

impl<'a> Follower<'a> {
    fn new(names: &'a Names, proposals: &'a [Proposal]) -> Self {
        let game = &names.scenario.game;
        let (start, mut last_named) = (Position::start(game), vec![None; game.cast.entities.len()]);
        for (index, Proposal { crew, stay, .. }) in proposals.iter().enumerate() {
            let named = crew.named().chain(stay.iter().flat_map(Crew::named));
            named.for_each(|entity| last_named[game.cast.leader(entity)] = Some(index));
        }
        let mut position = start.clone();
        if proposals.iter().any(|proposal| proposal.crew.counted().next().is_some()) {
            let own_class =
                |leader: EntityId| last_named[leader].map(|_| leader as u32).into_iter().collect();
            position = position.sorted_into(game, &classes(game, Likeness::WithinEntries, own_class));
        }
        Self { names, game, proposals, position, start, last_named, index: 0 }
    }

    fn proposal(&self) -> &'a Proposal {
        &self.proposals[self.index]
    }

    fn lacks(&self, what: &str) -> Outcome {
        let message = format!("crossing {} does not say {what}", self.index + 1);
        Diagnostic::error(self.proposal().span, message).into()
    }

    fn lacks_member(&self, group: GroupId, does: &str) -> Outcome {
        self.lacks(&format!("which {} {does}, and they are not alike there", self.names.groups[group].name))
    }

    fn is_at_hand(&self, entity: EntityId, leg: Leg) -> bool {
        [Location::Place(leg.from), Location::Aboard(leg.raft)]
            .contains(&self.position.whereabouts.location(entity))
    }

    fn traits(&self, entity: EntityId, crew: &[EntityId]) -> Traits {
        let (cast, leader) = (&self.game.cast, self.game.cast.leader(entity));
        Traits {
            class: self.start.class_of(leader),
            role: cast.role_index(entity),
            state: self.position.digits(self.game, leader).collect(),
            partners_in_crew: cast.roles_among(leader, crew),
            named_later: (self.last_named[leader] > Some(self.index)).then_some(leader),
        }
    }

    fn stocks(&self, group: GroupId, leg: Leg) -> Vec<Stock<'_>> {
        let of_units = |leaders: &'_ BTreeSet<EntityId>| {
            leaders.first().map(|&first| self.game.cast.unit(first).enumerate())
        };
        let stocks = self.position.alike_units().flat_map(|leaders| {
            of_units(leaders).into_iter().flatten().map(move |(role, sample)| Stock { leaders, role, sample })
        });
        let is_free =
            |entity| self.is_at_hand(entity, leg) && self.proposal().crew.count(Who::One(entity)) == 0;
        stocks.filter(|stock| self.names.is_in(stock.sample, group) && is_free(stock.sample)).collect()
    }

    /// The whole crew for a leg, in ascending order.
    fn crew(&self, leg: Leg) -> Result<Vec<EntityId>, Shortfall> {
        let members = |stock: &Stock, most: usize| -> Vec<EntityId> {
            let units = stock.leaders.iter().take(most).map(|&leader| self.game.cast.unit(leader));
            units.filter_map(|mut unit| unit.nth(stock.role)).collect()
        };
        let (mut crew, mut choices) = (Vec::from_iter(self.proposal().crew.named()), Vec::new());
        for (group, count) in self.proposal().crew.counted() {
            let stocks = self.stocks(group, leg);
            match stocks.iter().map(|stock| stock.leaders.len()).sum::<usize>() {
                supply if supply < count => return Err(Shortfall::TooFew(group, count)),
                supply if supply == count => {
                    crew.extend(stocks.iter().flat_map(|stock| members(stock, count)))
                }
                _ => choices.push((group, count, stocks)),
            }
        }
        crew.sort_unstable();
        // Two choices among the same units differ in how they pair up: a husband and a wife may be a couple or not.
        let (mut chosen, mut drawn_on) = (Vec::new(), BTreeSet::new());
        for (group, count, stocks) in choices {
            let first = self.traits(stocks[0].sample, &crew);
            let is_alike = |stock: &Stock| {
                crew.binary_search(&stock.sample).is_err() && self.traits(stock.sample, &crew) == first
            };
            if !stocks.iter().all(|stock| {
                is_alike(stock) && stock.leaders.first().is_some_and(|&first| drawn_on.insert(first))
            }) {
                return Err(Shortfall::Open(group));
            }
            chosen.extend(stocks.iter().flat_map(|stock| members(stock, count)).take(count));
        }
        crew.extend(chosen);
        crew.sort_unstable();
        Ok(crew)
    }

    /// Those who stay must be in the raft's next crew, so where that is named, a count is among them.
    fn stayers(&self, stay: &Crew, leg: Leg, crew: &[EntityId]) -> Result<Vec<EntityId>, Outcome> {
        let mut stayers: Vec<EntityId> = stay.named().collect();
        for (group, count) in stay.counted() {
            let next = self.proposals[self.index + 1..]
                .iter()
                .find(|next| next.raft.is_none_or(|raft| raft == leg.raft));
            let is_free = |&entity: &EntityId| self.names.is_in(entity, group) && !stayers.contains(&entity);
            let mut candidates: Vec<EntityId> = crew.iter().copied().filter(is_free).collect();
            let goes_on = |&entity: &EntityId| next.is_some_and(|next| next.crew.count(Who::One(entity)) > 0);
            if candidates.iter().filter(|entity| goes_on(entity)).count() >= count {
                candidates.retain(goes_on);
            }
            let traits = |entity| Traits { named_later: None, ..self.traits(entity, crew) };
            let is_alike = |&entity: &EntityId| {
                self.game.cast.party(entity).is_none() && traits(entity) == traits(candidates[0])
            };
            if candidates.len() < count || (candidates.len() > count && !candidates.iter().all(is_alike)) {
                return Err(self.lacks_member(group, "stays aboard"));
            }
            stayers.extend(&candidates[..count]);
        }
        Ok(stayers)
    }

    /// For a crossing that no leg fits, the one whose refusal says best what is wrong.
    fn likeliest_leg(&self) -> Leg {
        let (game, whereabouts, proposal) = (self.game, &self.position.whereabouts, self.proposal());
        let first = proposal.crew.named().next().map(|entity| whereabouts.location(entity));
        let is_by_crew = |&raft: &usize| {
            first == Some(Location::Aboard(raft))
                || whereabouts.rafts[raft].is_none_or(|place| first == Some(Location::Place(place)))
        };
        let raft = proposal.raft.or((0..game.rafts.len()).find(is_by_crew)).unwrap_or(0);
        let ashore =
            first.and_then(|first| if let Location::Place(place) = first { Some(place) } else { None });
        let from = proposal.from.or(whereabouts.rafts[raft]).or(ashore).unwrap_or(0);
        let to = proposal.to.or(game.routes[from].first().map(|route| route.to));
        Leg { raft, from, to: to.unwrap_or((from + 1) % game.places()) }
    }

    fn leg(&self) -> Result<Leg, Outcome> {
        let proposal = self.proposal();
        let fits = |leg: &Leg| {
            let stated = [(proposal.raft, leg.raft), (proposal.from, leg.from), (proposal.to, leg.to)];
            stated.iter().all(|&(stated, is)| stated.is_none_or(|stated| stated == is))
                && proposal.crew.named().all(|entity| self.is_at_hand(entity, *leg))
        };
        let mut legs: Vec<Leg> = self.position.whereabouts.legs(self.game).filter(fits).collect();
        if legs.len() > 1 {
            legs.retain(|&leg| !matches!(self.crew(leg), Err(Shortfall::TooFew(..))));
        }
        if let (Some(hint), false) = (proposal.hint, legs.is_empty()) {
            legs.retain(|leg| leg.to == hint);
            if legs.is_empty() {
                let (number, place) = (self.index + 1, &self.names.scenario.places[hint]);
                let message = format!(
                    "crossing {number} seems to go to {place}, where its crew cannot go from where it is"
                );
                return Err(Diagnostic::error(proposal.span, message).into());
            }
        }
        match legs[..] {
            [] => Ok(self.likeliest_leg()),
            [only] => Ok(only),
            [first, ..] if legs.iter().any(|leg| leg.raft != first.raft) => {
                Err(self.lacks("which raft it takes"))
            }
            [first, ..] if legs.iter().any(|leg| leg.to != first.to) => Err(self.lacks("where it goes")),
            _ => Err(self.lacks("where it starts")),
        }
    }

    fn crossing(&self) -> Result<Crossing, Outcome> {
        let (scenario, proposal) = (self.names.scenario, self.proposal());
        if let Some(stranger) = proposal.strangers.first() {
            return Err(Outcome::UnknownName(Fault::from(match stranger {
                Stranger::Entity(name) => format!("nobody is called {}", quoted(name)),
                Stranger::Place(name) => format!("there is no place {}", quoted(name)),
                Stranger::Raft(name) => format!("there is no raft {}", quoted(name)),
            })));
        }
        let leg = self.leg()?;
        let crew = self.crew(leg).map_err(|shortfall| match shortfall {
            Shortfall::Open(group) => self.lacks_member(group, "crosses"),
            Shortfall::TooFew(group, count) => {
                let (count, name, there) =
                    (words::grouped(count), &self.names.groups[group].name, scenario.at_place(leg.from));
                Outcome::Illegal(
                    format!("the crew needs {count} × {name}, and there are not so many {there}").into(),
                )
            }
        })?;
        let stay = proposal.stay.as_ref().map_or(Ok(Vec::new()), |stay| self.stayers(stay, leg, &crew))?;
        Ok(Crossing { leg, crew, stay })
    }

    /// A plan that says nothing of staying is taken to have everybody land, as `solve` writes it. If a rule about who
    /// is with whom then fails, its writer may have meant somebody to stay.
    fn may_mean_staying(&self, plan: &Plan, Refused { crossing, refusal }: &Refused) -> bool {
        let mut crossings = plan.steps.iter().map(|step| &step.crossing).chain([crossing]);
        // Whoever stayed in a single raft has left with it, so the place that it leaves is the same either way.
        let may_differ = |place| place != crossing.leg.from || self.game.rafts.len() > 1;
        matches!(*refusal, Refusal::Broken(Violation::Group { site: Site::Place(place), .. }) if may_differ(place))
            && crossings.any(|crossing| self.game.rafts[crossing.leg.raft].allows_staying)
            && self.proposals.iter().all(|proposal| proposal.stay.is_none())
    }
}

pub fn follow(names: &Names, proposals: &[Proposal], budget: &Budget) -> Result<Assessment, Stop> {
    let (scenario, game) = (names.scenario, &names.scenario.game);
    let (mut follower, mut meter) = (Follower::new(names, proposals), Meter::new(budget));
    let (mut plan, mut refused, work) =
        (Plan::default(), None, game.judging_work() * game.places() as u64 + 100);
    let outcome = loop {
        follower.index = plan.steps.len();
        if follower.index == proposals.len() {
            break Fault::of_ending(scenario, &follower.position).map_or(Outcome::Valid, Outcome::EndsShort);
        }
        let crossing = match follower.crossing() {
            Ok(crossing) => crossing,
            Err(outcome) => break outcome,
        };
        if follower.index > FREE_CROSSINGS {
            meter.tick(work + 10 * crossing.crew.len() as u64)?;
        }
        match follower.position.cross(game, crossing.clone()) {
            Ok(step) => {
                // Counts let a short text stand for crews of any size.
                meter.claim(step.heap_bytes())?;
                plan.steps.push(step);
            }
            Err(refusal) => {
                let fault = Fault::of_refusal(scenario, &follower.position, &crossing, refusal);
                if follower.may_mean_staying(&plan, refused.insert(Refused { crossing, refusal })) {
                    break follower
                        .lacks(&format!("who stays aboard, and if nobody ever does, {}", fault.reason));
                }
                break Outcome::Illegal(fault);
            }
        }
    };
    let worth = Worth { cost: follower.position.cost, score: follower.position.score(game) };
    Ok(Assessment { plan, worth, refused, ..Assessment::without_plan(outcome) })
}
