//! Best plans as a designer counts them: as sequences of positions, a plan run backwards being the same plan.
//!
//! Paths that differ only in counters or in the raft taken can pass through the same positions, so the graph
//! is first merged until each sequence is exactly one path (Rabin and Scott's subset construction, 1959).
//!
//! A plan's *reverse* has its positions in the opposite order, with the places mirrored. If `n` sequences are
//! best plans, `r` of them have a reverse that is one too, and `p` of those are their own reverse, then the
//! other `r - p` fall into pairs, which leaves `n - (r - p) / 2`. Missionaries and cannibals has n = 4, r = 4
//! and p = 2, so 3. Both `r` and `p` are counted by two walkers, one from the start and one backwards from
//! the end, who must always stand on mirrored positions: `r` is the ways to go the whole length, and `p` the
//! ways to meet in the middle.

use hashbrown::{HashMap, HashSet};
use num_bigint::BigUint;

use super::BestPlans;
use super::listing::{Hop, each_path};
use crate::base::order::Order;
use crate::game::Plan;
use crate::insight::binomials::bytes;
use crate::search::{Flow, Meter, NodeId, StateStore, Stop, Tree};

/// The nodes that one sequence of positions can lead to.
struct Merged {
    position: u32,
    members: Vec<NodeId>,
    next: Vec<usize>,
    previous: Vec<usize>,
}

pub struct Sequences<'a, 'game> {
    plans: &'a BestPlans<'game>,
    /// The start first, and each before all that it leads to.
    nodes: Vec<Merged>,
    /// By position: its mirror image, if a best plan has that.
    mirrors: Vec<Option<u32>>,
}

/// The ways for the walker from the start and the one from the end to stand on each pair of nodes.
#[derive(Default)]
struct Walkers {
    ways: HashMap<Pair, BigUint>,
    /// The bytes booked with the meter. There can be far more pairs than nodes.
    booked: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pair {
    ahead: usize,
    behind: usize,
}

impl Walkers {
    /// A hash table has spare slots, and while it grows it holds the old slots beside twice as many new ones.
    const PAIR_BYTES: usize = 3 * size_of::<(Pair, BigUint)>();

    fn add(&mut self, pair: Pair, more: &BigUint, meter: &mut Meter) -> Result<(), Stop> {
        let growth = match self.ways.get(&pair) {
            Some(ways) => bytes(more).saturating_sub(bytes(ways)),
            None => Self::PAIR_BYTES + bytes(more),
        };
        meter.claim(growth)?;
        self.booked += growth;
        *self.ways.entry(pair).or_default() += more;
        Ok(())
    }
}

impl<'a, 'game> Sequences<'a, 'game> {
    pub fn of(plans: &'a BestPlans<'game>, meter: &mut Meter) -> Result<Self, Stop> {
        let layout = plans.space.layout;
        let mut positions = StateStore::new(layout.words);
        let mut position_of = |node: NodeId, meter: &mut Meter| {
            positions.intern(&layout.without_memory(plans.tree.state(node)), meter)
        };
        let merged = |position, members| Merged { position, members, next: Vec::new(), previous: Vec::new() };
        let (mut nodes, mut known) =
            (vec![merged(position_of(Tree::ROOT, meter)?, vec![Tree::ROOT])], HashMap::new());
        let mut at = 0;
        while at < nodes.len() {
            let mut onward = Vec::new();
            for edge in nodes[at].members.iter().flat_map(|&member| plans.edges(member)) {
                meter.tick(30 + layout.words as u64)?;
                onward.push((position_of(edge.to, meter)?, edge.to));
            }
            onward.order();
            onward.dedup();
            for group in onward.chunk_by(|(one, _), (other, _)| one == other) {
                let members: Vec<NodeId> = group.iter().map(|&(_, member)| member).collect();
                let next = *known.entry(members.clone()).or_insert(nodes.len());
                if next == nodes.len() {
                    meter.claim(200 + 8 * members.len())?;
                    nodes.push(merged(group[0].0, members));
                }
                meter.claim(16)?;
                nodes[at].next.push(next);
                nodes[next].previous.push(at);
            }
            at += 1;
        }
        let mirrors = positions.iter().map(|position| positions.find(&layout.mirrored(position))).collect();
        Ok(Self { plans, nodes, mirrors })
    }

    fn ends(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&node| self.nodes[node].next.is_empty())
    }

    fn are_mirrored(&self, one: usize, other: usize) -> bool {
        self.mirrors[self.nodes[one].position as usize] == Some(self.nodes[other].position)
    }

    pub fn count(&self, meter: &mut Meter) -> Result<BigUint, Stop> {
        let mut walkers = Walkers::default();
        let count = self.count_with(&mut walkers, meter);
        // The meter goes on to other figures, even if this one was stopped.
        meter.release(walkers.booked);
        count
    }

    fn count_with(&self, walkers: &mut Walkers, meter: &mut Meter) -> Result<BigUint, Stop> {
        let length = self.plans.best.cost.steps as usize;
        let mut ways: HashMap<usize, BigUint> = [(0, 1_u8.into())].into_iter().collect();
        for end in self.ends().filter(|&end| self.are_mirrored(0, end)) {
            walkers.add(Pair { ahead: 0, behind: end }, &1_u8.into(), meter)?;
        }
        let mut own_reverses = BigUint::ZERO;
        for step in 0..=length {
            if step == length / 2 {
                let meet = |&Pair { ahead, behind }: &Pair| {
                    if length.is_multiple_of(2) {
                        ahead == behind
                    } else {
                        self.nodes[ahead].next.contains(&behind)
                    }
                };
                own_reverses =
                    walkers.ways.iter().filter(|(pair, _)| meet(pair)).map(|(_, count)| count).sum();
            }
            if step < length {
                for (node, count) in std::mem::take(&mut ways) {
                    for &next in &self.nodes[node].next {
                        meter.tick(20 + count.bits() / 64)?;
                        *ways.entry(next).or_default() += &count;
                    }
                }
                self.step(walkers, meter)?;
            }
        }
        Ok(ways.values().sum::<BigUint>() - (walkers.ways.values().sum::<BigUint>() - own_reverses) / 2_u8)
    }

    fn step(&self, walkers: &mut Walkers, meter: &mut Meter) -> Result<(), Stop> {
        let old_bytes = walkers.booked;
        for (Pair { ahead, behind }, count) in std::mem::take(&mut walkers.ways) {
            for &ahead in &self.nodes[ahead].next {
                meter.tick(20 + self.nodes[behind].previous.len() as u64 + count.bits() / 64)?;
                for &behind in
                    self.nodes[behind].previous.iter().filter(|&&behind| self.are_mirrored(ahead, behind))
                {
                    walkers.add(Pair { ahead, behind }, &count, meter)?;
                }
            }
        }
        meter.release(old_bytes);
        walkers.booked -= old_bytes;
        Ok(())
    }

    /// One plan for each of the first sequences, leaving out the reverses of those already listed.
    pub fn list(&self, most: usize, meter: &mut Meter) -> Result<Vec<Plan>, Stop> {
        let (mut plans, mut reverses) = (Vec::new(), HashSet::<Vec<u32>>::new());
        each_path(
            0,
            |node| self.nodes[node].next.len(),
            |Hop { node, edge }| self.nodes[node].next[edge],
            |hops| {
                let positions: Vec<u32> = hops.iter().map(|hop| self.nodes[hop.node].position).collect();
                if !reverses.contains(&positions) {
                    meter.claim(4 * positions.len())?;
                    let mirrored = positions.iter().rev().map(|&position| self.mirrors[position as usize]);
                    reverses.extend(mirrored.collect::<Option<Vec<u32>>>());
                    plans.push(self.plans.space.plan(&self.plans.tree, &self.path_through(hops), meter)?);
                }
                Ok(if plans.len() < most { Flow::More } else { Flow::Enough })
            },
        )?;
        Ok(plans)
    }

    /// Each member of a merged node has a way in from the one before, so a path is found from its end.
    fn path_through(&self, hops: &[Hop<usize>]) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = Vec::new();
        for &Hop { node, .. } in hops.iter().rev() {
            let leads_on = |&member: &NodeId| {
                path.last().is_none_or(|&next| self.plans.edges(member).iter().any(|edge| edge.to == next))
            };
            path.push(
                self.nodes[node].members.iter().copied().find(leads_on).expect("merging keeps every way in"),
            );
        }
        path.reverse();
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::diagnostic::Diagnostics;
    use crate::game::{Likeness, Position};
    use crate::scenario::Overrides;
    use crate::search::Budget;
    use crate::solver::Layout;

    #[test]
    fn the_walkers_are_booked_while_they_are_counted() {
        let text = crate::library::find("missionaries".as_ref()).unwrap().text;
        let scenario = crate::scenario::read(text, &Overrides::new(), &Diagnostics::default()).unwrap();
        let (game, budget) = (&scenario.game, Budget::default());
        let (start, mut meter) = (Position::start(game), Meter::new(&budget));
        let layout = Layout::new(game, &start, Likeness::Full);
        let plans = BestPlans::of(game, &layout, &start, &mut meter).unwrap().unwrap();
        let sequences = Sequences::of(&plans, &mut meter).unwrap();
        let count_within = |room: usize| {
            let mut meter = Meter::new(&budget);
            meter.claim(budget.table_memory() - room).unwrap();
            let count = sequences.count(&mut meter);
            assert_eq!(meter.claim(room), Ok(()), "some memory was not given back");
            count
        };
        assert_eq!(count_within(300), Err(Stop::Memory));
        assert_eq!(count_within(10_000), Ok(3_u8.into()));
    }
}
