//! A quick evaluator of drafts, which steers the search and proves nothing. Compiling each draft for the judge would be
//! too slow, so this restates every kind of rule, and a test holds it to the solver.
//!
//! A group is a number with one bit for each entity, and a rule is the set of groups that it forbids, as a
//! bitset. With the sets `has[e]` of groups that hold entity `e`, "a and b, never without c" forbids
//! `has[a] & has[b] & !has[c]`, which is four words for eight entities.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use super::cast::Cast;
use super::draft::{Draft, Group, Rule};
use super::order::MOST_ENTITIES;

/// A draft is given up if its search sees this many states for each group, since its proof would be slow too.
const MOST_STATES_PER_GROUP: usize = 32;
/// No score tells a draft with no plan from one that reaches more states than this.
const ENOUGH_REACH: usize = 4 * MOST_ENTITIES;

/// What the search needs to know of a draft.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Evaluation {
    /// Of a best plan.
    pub crossings: Option<usize>,
    pub time: u64,
    pub best_plans: u64,
    /// How many states were seen.
    pub reach: usize,
    /// About how many of the best plans differ only by swapping those who are alike, if that was not allowed for.
    pub namings: u64,
    /// Of an island and trips, how many change nothing though they should.
    pub idle_kinds: usize,
}

impl Evaluation {
    /// What a rule that matters changes.
    pub fn worth(self) -> impl PartialEq {
        (self.crossings, self.time, self.best_plans)
    }
}

type Groups = Vec<u64>;

pub struct Evaluator {
    everyone: Group,
    keeper: usize,
    has: Vec<Groups>,
    outnumbered: Groups,
    jealous: Groups,
    /// Those that the seats hold.
    crews: Vec<Group>,
    /// By the group at the raft's bank, doubled, plus 1 if that is the right bank.
    seen: Vec<Seen>,
    stamp: u32,
    /// How many states the searches of wide drafts have seen.
    pub work: usize,
}

#[derive(Clone, Copy, Default)]
struct Seen {
    /// Which evaluation this is from.
    stamp: u32,
    layer: u32,
    ways: u64,
}

/// The time times 2^32, plus the crossings, so that the quicker of two plans costs less, and else the shorter.
type Cost = u64;
const NEVER: Cost = Cost::MAX / 2;

/// Where everyone is in a wide draft: on the left bank, on the island or on the right bank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct State {
    groups: [u16; 3],
    raft: u16,
    /// How many each entity has made, in four bits each, if they are limited.
    trips: u64,
}
const RIGHT: usize = 2;

fn members(group: Group) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(group), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

impl Evaluator {
    pub fn new(cast: &Cast, seats: usize) -> Self {
        let everyone: Group = (1 << cast.size()) - 1;
        let groups = |test: &dyn Fn(Group) -> bool| {
            let mut words = vec![0; (everyone as usize + 1).div_ceil(64)];
            (0..=everyone)
                .filter(|&group| test(group))
                .for_each(|group| words[group as usize / 64] |= 1 << (group % 64));
            words
        };
        let of_family = |group: Group, entry: usize| {
            let members = &cast.entries[entry].members;
            group >> members.start & ((1 << members.len()) - 1)
        };
        let outnumbered = |group| {
            cast.sides
                .map(|sides| sides.map(|side| of_family(group, side).count_ones()))
                .is_some_and(|[weak, strong]| 0 < weak && weak < strong)
        };
        let jealous = |group| {
            cast.couples
                .map(|pair| pair.map(|side| of_family(group, side)))
                .is_some_and(|[wards, protectors]| protectors != 0 && wards & !protectors != 0)
        };
        Self {
            everyone,
            keeper: cast.keeper.unwrap_or(0),
            has: (0..cast.size()).map(|entity| groups(&|group| group >> entity & 1 == 1)).collect(),
            outnumbered: groups(&outnumbered),
            jealous: groups(&jealous),
            crews: (1..=everyone).filter(|crew| crew.count_ones() as usize <= seats).collect(),
            seen: vec![Seen::default(); 2 * (everyone as usize + 1)],
            stamp: 0,
            work: 0,
        }
    }

    fn forbidden_groups(&self, draft: &Draft) -> Groups {
        let (has, mut forbidden) = (&self.has, vec![0; self.jealous.len()]);
        for rule in &draft.rules {
            for (word, bits) in forbidden.iter_mut().enumerate() {
                *bits |= match *rule {
                    Rule::Eats { eater, prey } => {
                        has[eater][word] & has[prey][word] & !has[self.keeper][word]
                    }
                    Rule::Guard { pair: [one, other], protector } => {
                        has[one][word] & has[other][word] & !has[protector][word]
                    }
                    Rule::Majority => self.outnumbered[word],
                    Rule::Couples => self.jealous[word],
                    Rule::MaxLoad(_) | Rule::TimeLimit(_) | Rule::Trips { .. } => 0,
                };
            }
        }
        forbidden
    }

    pub fn evaluate(&mut self, draft: &Draft) -> Evaluation {
        let (forbidden, most_load) = (self.forbidden_groups(draft), draft.most_load());
        let is_lawful = |group: Group| forbidden[group as usize / 64] >> (group % 64) & 1 == 0;
        let load = |crew: Group| members(crew).map(|entity| draft.weights[entity]).sum::<u32>();
        let may_cross = |&crew: &Group| {
            crew & draft.rowers != 0 && is_lawful(crew) && most_load.is_none_or(|most| load(crew) <= most)
        };
        let crews: Vec<Group> = self.crews.iter().copied().filter(may_cross).collect();
        let evaluation = if draft.is_plain() {
            self.search_plain(&crews, is_lawful)
        } else {
            self.search_wide(draft, &crews, is_lawful)
        };
        Evaluation {
            namings: evaluation.crossings.map_or(0, |_| draft.namings(self.has.len())),
            ..evaluation
        }
    }

    /// A breadth-first search that counts the shortest ways to each state.
    fn search_plain(&mut self, crews: &[Group], is_lawful: impl Fn(Group) -> bool) -> Evaluation {
        let everyone = self.everyone;
        self.stamp += 1;
        let (stamp, start, goal) = (self.stamp, 2 * everyone as usize, 2 * everyone as usize + 1);
        self.seen[start] = Seen { stamp, layer: 0, ways: 1 };
        let (mut queue, mut next) = (if is_lawful(everyone) { vec![start] } else { Vec::new() }, 0);
        while let Some(&state) = queue.get(next) {
            let (Seen { layer, ways, .. }, here) = (self.seen[state], (state / 2) as Group);
            if state == goal {
                return Evaluation {
                    crossings: Some(layer as usize),
                    best_plans: ways,

                    reach: queue.len(),
                    ..Evaluation::default()
                };
            }
            for left in crews.iter().filter(|&&crew| crew & !here == 0).map(|crew| here ^ crew) {
                // All but those who are left are now with the raft, on the other bank.
                let arrival = 2 * (everyone ^ left) as usize + 1 - state % 2;
                let known = &mut self.seen[arrival];
                if known.stamp == stamp {
                    known.ways = known.ways.saturating_add(if known.layer == layer + 1 { ways } else { 0 });
                } else if is_lawful(left) && is_lawful(everyone ^ left) {
                    *known = Seen { stamp, layer: layer + 1, ways };
                    queue.push(arrival);
                }
            }
            next += 1;
        }
        Evaluation { reach: queue.len(), ..Evaluation::default() }
    }

    /// The least cost of finishing if trips are not counted, and the island is a part of the left bank, which then has
    /// no rules. It is indexed by the group on the right bank, doubled, plus 1 if the raft is there. Every crossing can
    /// be made backwards, so this is Dijkstra's algorithm from the goal.
    fn bounds(&self, draft: &Draft, crews: &[(Group, Cost)], is_lawful: impl Fn(Group) -> bool) -> Vec<Cost> {
        let (everyone, goal) = (self.everyone, self.seen.len() - 1);
        let (mut bounds, mut open) = (vec![NEVER; goal + 1], BinaryHeap::from([Reverse((0, goal))]));
        bounds[goal] = 0;
        while let Some(Reverse((cost, index))) = open.pop() {
            let right = (index / 2) as Group;
            let away = if index % 2 == 1 { everyone ^ right } else { right };
            for &(crew, step) in crews.iter().filter(|&&(crew, _)| crew & away == 0) {
                let (right, next) = (right ^ crew, index ^ (2 * crew as usize + 1));
                let may_be = || is_lawful(right) && (draft.island.is_some() || is_lawful(everyone ^ right));
                if cost + step < bounds[next] && may_be() {
                    bounds[next] = cost + step;
                    open.push(Reverse((cost + step, next)));
                }
            }
        }
        bounds
    }

    /// A* with those bounds, for a draft with times, an island or trips. Of states with the same total it takes the one
    /// nearest to the start first, so all the best ways to a state are counted before it is expanded.
    fn search_wide(
        &mut self,
        draft: &Draft,
        crews: &[Group],
        is_lawful: impl Fn(Group) -> bool,
    ) -> Evaluation {
        let time = |crew| draft.times.and_then(|times| members(crew).map(|entity| times[entity]).max());
        let crews: Vec<_> =
            crews.iter().map(|&crew| (crew, Cost::from(time(crew).unwrap_or(0)) << 32 | 1)).collect();
        let bounds = self.bounds(draft, &crews, &is_lawful);
        let bound = |state: State| bounds[2 * state.groups[RIGHT] as usize + state.raft as usize / RIGHT];
        let limits: Vec<(usize, u32)> = draft.trip_limits().collect();
        let limited: Group = limits.iter().map(|(who, _)| 1 << who).sum();
        let castaways = draft.island.unwrap_or(0);
        let start =
            State { groups: [(self.everyone ^ castaways) as u16, castaways as u16, 0], raft: 0, trips: 0 };
        // The least cost of each state, and in how many ways it is reached at that cost.
        let mut seen: HashMap<State, (Cost, u64)> = [(start, (0, 1))].into_iter().collect();
        let may_start = start.groups.iter().all(|&group| is_lawful(group.into()));
        let mut open = BinaryHeap::from_iter(may_start.then_some(Reverse((bound(start), 0, start))));
        let (mut best, most_states): (Option<(Cost, u64)>, _) =
            (None, MOST_STATES_PER_GROUP << self.has.len());
        while let Some(Reverse((total, cost, state))) = open.pop() {
            let (least, ways) = seen[&state];
            if best.is_some_and(|(best, _)| total > best) || (total >= NEVER && seen.len() > ENOUGH_REACH) {
                break;
            } else if seen.len() > most_states {
                self.work += seen.len();
                return Evaluation::default();
            } else if cost > least {
                continue;
            } else if Group::from(state.groups[RIGHT]) == self.everyone {
                // Goals differ in the trips that were made.
                best = Some((cost, best.map_or(0, |(_, ways)| ways).saturating_add(ways)));
                continue;
            }
            let is_tired = |&&(who, most): &&(usize, u32)| state.trips >> (4 * who) & 15 == u64::from(most);
            let tired: Group = limits.iter().filter(is_tired).map(|(who, _)| 1 << who).sum();
            let (from, here) = (state.raft as usize, Group::from(state.groups[state.raft as usize]));
            for &(crew, step) in
                crews.iter().filter(|(crew, _)| crew & (!here | tired) == 0 && is_lawful(here ^ crew))
            {
                let trips = state.trips + members(crew & limited).map(|who| 1 << (4 * who)).sum::<u64>();
                for to in (0..=RIGHT).filter(|&to| to != from && (to != 1 || draft.island.is_some())) {
                    let mut next = State { raft: to as u16, trips, ..state };
                    next.groups[from] ^= crew as u16;
                    next.groups[to] ^= crew as u16;
                    if is_lawful(next.groups[to].into()) {
                        let known = seen.entry(next).or_insert((NEVER, 0));
                        if cost + step < known.0 {
                            *known = (cost + step, ways);
                            open.push(Reverse((cost + step + bound(next), cost + step, next)));
                        } else if cost + step == known.0 {
                            known.1 = known.1.saturating_add(ways);
                        }
                    }
                }
            }
        }
        self.work += bounds.len() + seen.len();
        let best =
            best.filter(|(cost, _)| draft.time_limit().is_none_or(|most| cost >> 32 <= u64::from(most)));
        let (cost, best_plans) = best.unwrap_or_default();
        let crossings = best.map(|_| cost as u32 as usize);
        Evaluation { crossings, time: cost >> 32, best_plans, reach: seen.len(), ..Evaluation::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::super::order::Kind::{Couples, Eats, Guard, Island, Majority, Times, Trips, Weights};
    use super::super::{Dice, writing};
    use super::*;
    use crate::insight::analyze::{Part, analyze};

    #[test]
    fn it_finds_the_cost_and_the_number_of_best_plans_that_the_solver_does() {
        let mut solvable = 0;
        for seed in 0..400 {
            let dice = &mut Dice::new(seed, 0);
            let mut kinds = vec![Guard];
            kinds.extend(
                [Eats, Majority, Couples, Weights, Times, Island, Trips]
                    .into_iter()
                    .filter(|_| dice.below(2) == 0),
            );
            let (cast, seats) = (Cast::draw(dice.between(4, 6), &kinds, dice), dice.between(2, 3));
            let mut first = Draft::first(&cast, seats, &kinds, dice);
            if cast.entries.len() == cast.size() {
                first.island = first.island.map(|_| dice.below(2) as Group * 2);
            }
            let draft = (0..dice.below(16)).fold(first, |draft, _| draft.changed(&cast, &kinds, false, dice));
            let (text, quick) = (
                writing::text(&cast, &draft, Default::default()),
                Evaluator::new(&cast, seats).evaluate(&draft),
            );
            let real = crate::scenario::read(&text, &Default::default(), &Default::default())
                .map(|scenario| {
                    analyze(&scenario, &[Part::Plans], &Default::default()).plans.unwrap().unwrap()
                })
                .unwrap_or_default();
            let (crossings, time) = real.best.map(|best| (best.cost.steps as usize, best.cost.time)).unzip();
            // A search that was given up has reached nothing.
            if quick.reach > 0 {
                assert_eq!(
                    (quick.crossings, quick.time, quick.best_plans.into()),
                    (crossings, time.unwrap_or(0), real.told_apart),
                    "{text}"
                );
            }
            solvable += usize::from(quick.crossings.is_some());
        }
        assert!((100..350).contains(&solvable), "the drafts have gone dull: {solvable}");
    }
}
