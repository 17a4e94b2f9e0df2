//! Rows that make an LP respect small land rules and private counters: flow constraints on a projection, as Bonet and van
//! den Briel merge variables in "Flow-based heuristics for optimal planning: landmarks and merges", 2014.
//!
//! Projected onto a few entities and the raft, a plan is a path through the lawful states of those. Each step of that path
//! is a column that costs nothing. The steps must flow from the present state to an ending. Those that carry just some of
//! the entities along a leg must be as many as the crossings that do.
//!
//! Say that A is the best rower, but tires after two crossings in a row. The plain LP has A row every crossing. No path
//! does that: each time that A rows back, somebody else must row back too before A can again.

use std::rc::Rc;

use super::census::Census;
use super::crews::Trip;
use super::program::Entry;
use super::region::{Region, Set};
use super::rows::Builder;
use crate::base::order::Order;
use crate::game::{
    Additive, Bounds, CounterId, EntityId, Flows, Game, GroundRule, GroundTerm, Leg, Private, Profile, crews,
};
use crate::solver::layout::{Layout, SortId};

/// A projection onto more entities, or with more states, would have too many rows.
const MOST_MEMBERS: usize = 5;
const MOST_STATES: usize = 64;
/// The same, counting those that cannot be reached.
const MOST_TABLE: usize = 10_000;

/// A land rule about a few entities, of whom no two are alike.
struct SmallRule {
    rule: GroundRule<Rc<[(EntityId, i64)]>>,
    reads: Vec<SortId>,
}

/// Makes the projections of one region. There must be one raft, which floats.
pub struct Projector<'a> {
    flows: &'a Flows<'a>,
    layout: &'a Layout,
    region: &'a Region,
    seats: usize,
    rules: Vec<SmallRule>,
    /// Those that have no balance.
    counters: Vec<Private<'a>>,
}

/// What a projection keeps of a state.
#[derive(Clone, Copy, Debug)]
enum Digit {
    RaftSite,
    Site(SortId),
    Counter(SortId, CounterId),
}

#[derive(Clone, Debug)]
pub struct Projection {
    members: Vec<SortId>,
    /// Each with how many values it has.
    digits: Vec<(Digit, usize)>,
    /// By place.
    sites: Vec<u32>,
    /// The row of each state that can be reached, by its digits in mixed radix.
    states: Vec<usize>,
    /// By the places of a leg, and a bit for each member aboard.
    steps: Vec<usize>,
}

impl<'a> Projector<'a> {
    pub fn new(flows: &'a Flows<'a>, layout: &'a Layout, region: &'a Region) -> Option<Self> {
        let (game, [Some(_)]) = (flows.game, &flows.raft_ends[..]) else { return None };
        let sorts = layout.sorts_of_entities(game);
        let small = |rule: GroundRule<Rc<[(EntityId, i64)]>>| {
            let mut reads = Vec::new();
            rule.forbidden.each_leaf(&mut |term| {
                if let GroundTerm::Sum(addends) = term {
                    reads.extend(addends.iter().take(MOST_MEMBERS + 1).map(|&(entity, _)| sorts[entity]));
                }
            });
            reads.sort_unstable();
            reads.dedup();
            let is_small =
                reads.len() <= MOST_MEMBERS && reads.iter().all(|&sort| layout.sorts[sort].count == 1);
            is_small.then_some(SmallRule { rule, reads })
        };
        let rules = flows.ground_rules(|addends| addends.into()).filter_map(small).collect();
        let unbalanced = (0..game.counters.len()).filter(|&id| Additive::of(game, id).is_none());
        Some(Self {
            flows,
            layout,
            region,
            seats: crews::most_aboard(game, 0),
            rules,
            counters: unbalanced.filter_map(|id| Private::of(game, id)).collect(),
        })
    }

    fn profile(&self, sort: SortId) -> &'a Profile {
        self.flows.game.cast.profile(self.layout.sorts[sort].entity)
    }

    fn counters_of(&self, sort: SortId) -> impl Iterator<Item = (Private<'a>, Bounds)> {
        self.counters
            .iter()
            .filter_map(move |&counter| Some((counter, self.profile(sort).bounds(counter.id)?)))
    }

    /// The groups that are worth projecting onto: those that a rule reads, and each lone holder of a counter.
    pub fn groups(&self) -> Vec<Vec<SortId>> {
        let holders = (0..self.layout.sorts.len())
            .filter(|&sort| self.layout.sorts[sort].count == 1 && self.counters_of(sort).next().is_some());
        let mut groups: Vec<_> =
            self.rules.iter().map(|rule| rule.reads.clone()).chain(holders.map(|sort| vec![sort])).collect();
        groups.order();
        groups.dedup();
        groups
    }

    /// `None` if it has too many states.
    pub fn project(&self, members: &[SortId], start: &Census, builder: &mut Builder) -> Option<Projection> {
        let Self { flows, region, .. } = *self;
        let travellers = [Digit::RaftSite].into_iter().chain(members.iter().copied().map(Digit::Site));
        let mut digits: Vec<_> = travellers.map(|digit| (digit, region.sites)).collect();
        // With the counters of several members, the states would be too many.
        let counters: Vec<_> =
            if let [sort] = *members { self.counters_of(sort).collect() } else { Vec::new() };
        digits.extend(
            counters
                .iter()
                .map(|(counter, bounds)| (Digit::Counter(members[0], counter.id), bounds.max as usize + 1)),
        );
        let size = digits
            .iter()
            .try_fold(1_usize, |size, (_, radix)| size.checked_mul(*radix))
            .filter(|&size| size <= MOST_TABLE)?;
        let rules: Vec<_> =
            self.rules.iter().filter(|rule| rule.reads.iter().all(|sort| members.contains(sort))).collect();
        let sites = (0..flows.game.places()).map(|place| region.site(place) as u32).collect();
        let (members, crews) = (members.to_vec(), 1_usize << members.len());
        let mut projection = Projection { members, digits, sites, states: vec![0; size], steps: Vec::new() };
        let members = &projection.members;
        let after = |state: &[u32], leg: &Leg, crew: usize| {
            let (mut next, [from, to]) =
                (state.to_vec(), [leg.from, leg.to].map(|place| projection.sites[place]));
            for moved in (0..=members.len()).filter(|digit| (2 * crew + 1) >> digit & 1 == 1) {
                next[moved] = (state[moved] == from).then_some(to)?;
            }
            for (value, (counter, bounds)) in next[1 + members.len()..].iter_mut().zip(&counters) {
                *value = counter.after(self.profile(members[0]), *bounds, *value, crew == 1)?;
            }
            rules.iter().all(|rule| self.allows(rule, members, &next)).then_some(next)
        };
        let fits = |crew: &usize| crew.count_ones() as usize <= self.seats;
        let moves: Vec<_> =
            region.legs.iter().flat_map(|leg| (0..crews).filter(fits).map(move |crew| (leg, crew))).collect();
        let (mut states, mut steps) =
            (vec![projection.state(flows.game, self.layout, start).collect::<Vec<u32>>()], Vec::new());
        for from in 0.. {
            let Some(state) = states.get(from).cloned() else { break };
            for (leg, crew) in moves.iter().copied() {
                let Some(next) = after(&state, leg, crew) else { continue };
                let to = states.iter().position(|known| *known == next).unwrap_or(states.len());
                states.extend((to == states.len()).then_some(next));
                steps.push((projection.step_index(*leg, crew), from, to));
            }
            if states.len() > MOST_STATES {
                return None;
            }
        }
        let first = builder.rows;
        projection.steps = vec![0; projection.sites.len().pow(2) * crews];
        for state in &states {
            let index = projection.state_index(state.iter().copied());
            projection.states[index] = builder.row();
        }
        for (leg, crew) in moves.iter().copied() {
            let index = projection.step_index(*leg, crew);
            projection.steps[index] = builder.row();
        }
        for (index, from, to) in steps {
            let column = [(projection.steps[index], -1), (first + from, 1), (first + to, -1)];
            builder.slack_columns.push(column.map(|(row, amount)| Entry::new(row, amount)).into());
        }
        let goals = projection.members.iter().map(|&sort| self.profile(sort).goal.map(|goal| 1 << goal));
        let ends: Vec<Set> = flows
            .raft_ends
            .iter()
            .copied()
            .chain(goals)
            .map(|ends| region.sites_of(ends.unwrap_or(Set::MAX)))
            .collect();
        for (row, state) in (first..).zip(&states) {
            if ends.iter().zip(state).all(|(ends, site)| ends >> site & 1 == 1) {
                builder.allow_ending(row);
            }
        }
        Some(projection)
    }

    /// Whether a rule holds at each site that is a single place.
    fn allows(&self, SmallRule { rule, .. }: &SmallRule, members: &[SortId], state: &[u32]) -> bool {
        let is_broken_at = |site: u32| {
            let is_there = |entity| {
                members
                    .iter()
                    .zip(&state[1..])
                    .any(|(&sort, &at)| at == site && self.layout.sorts[sort].entity == entity)
            };
            rule.forbidden.holds(&|term| match term {
                GroundTerm::Sum(addends) => {
                    addends.iter().map(|&(entity, amount)| amount * i64::from(is_there(entity))).sum()
                }
                GroundTerm::Raft => (state[0] == site).into(),
            })
        };
        let mut judged = (0..self.region.sites)
            .filter(|&site| self.region.only_place(site).is_some_and(|place| rule.scope.covers(place)));
        !judged.any(|site| is_broken_at(site as u32))
    }
}

impl Projection {
    #[inline]
    fn state(&self, game: &Game, layout: &Layout, census: &Census) -> impl Iterator<Item = u32> {
        self.digits.iter().map(move |&(digit, _)| match digit {
            Digit::RaftSite => self.sites[census.rafts[0].unwrap_or_default()],
            Digit::Site(sort) => self.sites[census.place(sort)],
            Digit::Counter(sort, id) => layout.counter(game, &census.state, id, Some(sort)) as u32,
        })
    }

    #[inline]
    fn state_index(&self, state: impl Iterator<Item = u32>) -> usize {
        let mut index = 0;
        for (digit, (_, radix)) in state.zip(&self.digits) {
            index = index * radix + digit as usize;
        }
        index
    }

    fn step_index(&self, leg: Leg, crew: usize) -> usize {
        (leg.from * self.sites.len() + leg.to) << self.members.len() | crew
    }

    /// For a position that can be reached from the start.
    pub fn state_row(&self, game: &Game, layout: &Layout, census: &Census) -> usize {
        self.states[self.state_index(self.state(game, layout, census))]
    }

    pub fn step_row(&self, trip: Trip) -> usize {
        let bit = |sort| self.members.iter().position(|&member| member == sort).map_or(0, |index| 1 << index);
        self.steps[self.step_index(trip.leg, trip.sorts().map(bit).sum())]
    }
}
