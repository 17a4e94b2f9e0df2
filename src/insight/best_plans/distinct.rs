//! Best plans as a designer counts them: as sequences of positions, a plan run backwards being the same plan.
//!
//! Paths that differ only in counters or in the raft taken can pass through the same positions, so the graph
//! is first merged until each sequence is exactly one path (the subset construction for automata).
//!
//! A plan's *reverse* has its positions in the opposite order, with the places mirrored. If `n` sequences are
//! best plans, `r` of them have a reverse that is one too, and `p` of those are their own reverse, then the
//! other `r - p` fall into pairs, which leaves `n - (r - p) / 2`. Missionaries and cannibals has n = 4, r = 4
//! and p = 2, so 3. Both `r` and `p` are counted by two walkers, one from the start and one backwards from
//! the end, who must always stand on mirrored positions: `r` is the ways to go the whole length, and `p` the
//! ways to meet in the middle.

use hashbrown::{HashMap, HashSet};
use num_bigint::BigUint;

use super::graph::BestPlans;
use super::paths::{Hop, each_path};
use crate::game::Plan;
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
type Walkers = HashMap<(usize, usize), BigUint>;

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
            onward.sort_unstable();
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
        let length = self.plans.best.cost.steps as usize;
        let mut ways: HashMap<usize, BigUint> = [(0, 1_u8.into())].into_iter().collect();
        let mut walkers: Walkers =
            self.ends().filter(|&end| self.are_mirrored(0, end)).map(|end| ((0, end), 1_u8.into())).collect();
        let mut own_reverses = BigUint::ZERO;
        for step in 0..=length {
            if step == length / 2 {
                let meet = |&(ahead, behind): &(usize, usize)| {
                    if length.is_multiple_of(2) {
                        ahead == behind
                    } else {
                        self.nodes[ahead].next.contains(&behind)
                    }
                };
                own_reverses = walkers.iter().filter(|(pair, _)| meet(pair)).map(|(_, count)| count).sum();
            }
            if step < length {
                for (node, count) in std::mem::take(&mut ways) {
                    for &next in &self.nodes[node].next {
                        meter.tick(20 + count.bits() / 64)?;
                        *ways.entry(next).or_default() += &count;
                    }
                }
                walkers = self.step(walkers, meter)?;
            }
        }
        Ok(ways.values().sum::<BigUint>() - (walkers.values().sum::<BigUint>() - own_reverses) / 2_u8)
    }

    fn step(&self, walkers: Walkers, meter: &mut Meter) -> Result<Walkers, Stop> {
        let mut moved = Walkers::new();
        for ((ahead, behind), count) in walkers {
            for &ahead in &self.nodes[ahead].next {
                meter.tick(20 + self.nodes[behind].previous.len() as u64 + count.bits() / 64)?;
                for &behind in
                    self.nodes[behind].previous.iter().filter(|&&behind| self.are_mirrored(ahead, behind))
                {
                    *moved.entry((ahead, behind)).or_default() += &count;
                }
            }
        }
        Ok(moved)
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
