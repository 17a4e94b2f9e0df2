//! The paths that a search has found, as the labels of a multicriteria shortest-path search (Martins, 1984).
//!
//! A node is one way to reach a state, in 32 bytes. A state keeps every node that no other
//! dominates: one as a rule, several when fewer steps and less time pull apart under a time limit.

use super::{Cost, Meter, StateStore, Stop};

pub type NodeId = u32;
const NONE: NodeId = NodeId::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Fresh,
    /// Its expansion was cut short once, and must run to the end next time.
    Paused,
    Dominated,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    time: u64,
    steps: u32,
    state: u32,
    parent: NodeId,
    /// The next node of the same state.
    sibling: NodeId,
    pub status: Status,
}

#[derive(Debug)]
pub struct Tree {
    pub states: StateStore,
    first_nodes: Vec<NodeId>,
    pub(super) nodes: Vec<Node>,
}

impl Tree {
    pub const ROOT: NodeId = 0;

    pub(super) fn new(width: usize) -> Self {
        Self { states: StateStore::new(width), first_nodes: Vec::new(), nodes: Vec::new() }
    }

    /// Adds a way to reach `state`, unless a known one dominates it.
    pub(super) fn offer(
        &mut self,
        state: &[u64],
        cost: Cost,
        parent: Option<NodeId>,
        dominates: impl Fn(Cost, Cost) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Stop> {
        let state = self.states.intern(state, meter)?;
        if state as usize == self.first_nodes.len() {
            meter.push(&mut self.first_nodes, NONE)?;
        }
        if self.nodes_of(state).any(|known| dominates(self.cost(known), cost)) {
            return Ok(None);
        }
        let id = NodeId::try_from(self.nodes.len()).ok().filter(|&id| id != NONE).ok_or(Stop::Overflow)?;
        let (Cost { steps, time }, parent) = (cost, parent.unwrap_or(NONE));
        meter.push(
            &mut self.nodes,
            Node { time, steps, state, parent, sibling: NONE, status: Status::Fresh },
        )?;
        let (mut last, mut next) = (id, std::mem::replace(&mut self.first_nodes[state as usize], id));
        while next != NONE {
            if dominates(cost, self.cost(next)) {
                self.nodes[next as usize].status = Status::Dominated;
            } else {
                self.nodes[last as usize].sibling = next;
                last = next;
            }
            next = self.nodes[next as usize].sibling;
        }
        self.nodes[last as usize].sibling = NONE;
        Ok(Some(id))
    }

    fn nodes_of(&self, state: u32) -> impl Iterator<Item = NodeId> {
        let real = |node: NodeId| (node != NONE).then_some(node);
        std::iter::successors(real(self.first_nodes[state as usize]), move |&node| {
            real(self.nodes[node as usize].sibling)
        })
    }

    pub fn cost(&self, node: NodeId) -> Cost {
        let Node { steps, time, .. } = self.nodes[node as usize];
        Cost { steps, time }
    }

    pub fn state(&self, node: NodeId) -> &[u64] {
        self.states.get(self.nodes[node as usize].state)
    }

    /// The undominated node that reaches `state` at exactly this cost.
    pub fn find(&self, state: &[u64], cost: Cost) -> Option<NodeId> {
        self.nodes_of(self.states.find(state)?).find(|&node| self.cost(node) == cost)
    }

    /// Every undominated node, oldest first.
    pub fn undominated(&self) -> impl Iterator<Item = NodeId> {
        (0..).zip(&self.nodes).filter(|(_, node)| node.status != Status::Dominated).map(|(id, _)| id)
    }

    pub(super) fn parent(&self, node: NodeId) -> Option<NodeId> {
        Some(self.nodes[node as usize].parent).filter(|&parent| parent != NONE)
    }

    /// The nodes from the root to `last`.
    pub fn path(&self, last: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = std::iter::successors(Some(last), |&node| self.parent(node)).collect();
        path.reverse();
        path
    }
}
