//! Watching a search as it runs, and a [`Recorder`] that writes down each expansion to be stepped through afterwards.
//!
//! The engine is generic over its observer, so with none it compiles to the same code as if there were no such thing.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::tree::Status;
use super::{Cost, Entry, NodeId, Stop, Tree};

pub trait Observer {
    /// A new node, with the bound that steers the search.
    fn reached(&mut self, _entry: Entry, _bound: Option<Cost>, _tree: &Tree) {}

    /// A node joined the frontier. One whose expansion was paused does so again.
    fn queued(&mut self, _entry: Entry) {}

    /// The entry left the frontier. It is expanded next, unless it is a goal or a better path has replaced it.
    fn taken(&mut self, _entry: Entry) {}

    /// A node is expanded for the first time.
    fn expanding(&mut self, _node: NodeId) {}

    /// `node` is `None` if this path to the state is no better than a known one, or passes a limit.
    fn generated(&mut self, _state: &[u64], _node: Option<NodeId>) {}

    /// An error ends the search.
    fn expanded(&mut self) -> Result<(), Stop> {
        Ok(())
    }
}

impl Observer for () {}

/// How many nodes are kept from the head of each frontier.
const HEAD: usize = 12;
/// What a successor takes besides its state, with the spare room of growing tables. A new one has a visit, a place in
/// the frontier and a list of rivals; one that was seen before has only an allocation.
const NEW_BYTES: usize = 480;
const SEEN_BYTES: usize = 48;

/// One path to a state.
#[derive(Clone, Debug)]
pub struct Visit {
    pub state: Box<[u64]>,
    pub cost: Cost,
    pub parent: Option<NodeId>,
    /// It is 0 in a search that uses none, and `None` where it proves that no path is left.
    pub bound: Option<Cost>,
    /// How many expansions had begun when it joined the frontier.
    pub seen_at: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Expansion {
    pub node: NodeId,
    /// The successors that joined the frontier.
    pub new: Vec<NodeId>,
    /// The states of the others.
    pub seen: Vec<Box<[u64]>>,
    /// The size of the frontier afterwards.
    pub frontier: usize,
    /// The first of that frontier, in the order in which they would be taken.
    pub head: Vec<NodeId>,
}

#[derive(Clone, Debug, Default)]
pub struct Recording {
    /// By node.
    pub visits: Vec<Visit>,
    pub expansions: Vec<Expansion>,
    /// Whether the search went on, or would have, after the last of them.
    pub is_cut_short: bool,
}

/// What becomes of the search once the recording is full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhenFull {
    GoOn,
    Stop,
}

pub struct Recorder {
    pub recording: Recording,
    most: usize,
    when_full: WhenFull,
    /// The recording ends when this is used up, even if it has fewer expansions than were asked for.
    spare_bytes: usize,
    open: Option<Expansion>,
    /// The engine's heap cannot be read in order, and keeps paths that were replaced.
    frontier: BTreeSet<Entry>,
    entries: HashMap<Box<[u64]>, Vec<Entry>>,
}

impl Recorder {
    pub fn new(most: usize, bytes: usize, when_full: WhenFull) -> Self {
        let (recording, open, frontier, entries) = Default::default();
        Self { recording, most, when_full, spare_bytes: bytes, open, frontier, entries }
    }
}

impl Observer for Recorder {
    fn reached(&mut self, entry: Entry, bound: Option<Cost>, tree: &Tree) {
        if self.recording.is_cut_short {
            return;
        }
        let (state, seen_at) =
            (tree.state(entry.node), self.recording.expansions.len() + usize::from(self.open.is_some()));
        let (cost, parent) = (tree.cost(entry.node), tree.parent(entry.node));
        self.recording.visits.push(Visit { state: state.into(), cost, parent, bound, seen_at });
        let rivals = self.entries.entry(state.into()).or_default();
        for rival in
            rivals.extract_if(.., |rival| tree.nodes[rival.node as usize].status == Status::Dominated)
        {
            self.frontier.remove(&rival);
        }
        rivals.push(entry);
    }

    fn queued(&mut self, entry: Entry) {
        if !self.recording.is_cut_short {
            self.frontier.insert(entry);
        }
    }

    fn taken(&mut self, entry: Entry) {
        self.frontier.remove(&entry);
    }

    fn expanding(&mut self, node: NodeId) {
        self.recording.is_cut_short |= self.recording.expansions.len() == self.most;
        self.open = (!self.recording.is_cut_short).then(|| Expansion { node, ..Expansion::default() });
    }

    fn generated(&mut self, state: &[u64], node: Option<NodeId>) {
        let bytes = size_of_val(state);
        let taken = if node.is_some() { NEW_BYTES + 2 * bytes } else { SEEN_BYTES + bytes };
        self.spare_bytes = self.spare_bytes.saturating_sub(taken);
        if self.spare_bytes == 0 {
            (self.recording.is_cut_short, self.open) = (true, None);
        }
        match (&mut self.open, node) {
            (Some(open), Some(node)) => open.new.push(node),
            (Some(open), None) => open.seen.push(state.into()),
            (None, _) => {}
        }
    }

    fn expanded(&mut self) -> Result<(), Stop> {
        if let Some(open) = self.open.take() {
            let head = self.frontier.iter().take(HEAD).map(|entry| entry.node).collect();
            self.recording.expansions.push(Expansion { frontier: self.frontier.len(), head, ..open });
        }
        if self.recording.is_cut_short && self.when_full == WhenFull::Stop {
            Err(Stop::Effort)
        } else {
            Ok(())
        }
    }
}
