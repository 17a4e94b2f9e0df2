//! One best-first loop, which serves every [`Query`]: A* (Hart, Nilsson and Raphael, 1968) and its plainer relatives,
//! with a form of partial expansion (Yoshizumi, Miura and Ishida, 2000) for nodes with very many children.
//!
//! Whenever a node is taken from the frontier, some node of each path that is still wanted is that node or is in the
//! frontier. So with a strategy that ranks by cost, no such path ranks before the node that was taken. An expansion
//! that is paused or stopped keeps this true by putting its node back.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tree::Status;
use super::{
    Cost, Entry, Flow, Limits, Meter, NodeId, Objective, Observer, Pruning, Query, Rank, Space, Stop,
    Strategy, Tree, Until,
};

/// Whether a search that proved there is no path also saw every reachable state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    Complete,
    Partial,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Found(NodeId),
    NoPath(Coverage),
}

/// An expansion with this many children is paused once it has a promising one: there may be billions more.
const PAUSE_AFTER: u64 = 64;
/// So is one that has taken this much work, which in a crowd may be for a single child.
const PAUSE_AFTER_WORK: u64 = 10_000;
/// Work spent, once the bounds have proved that there is no path, to see how near one can get.
const WORK_AFTER_PROOF: u64 = 20_000_000;

/// A search that can be taken up again after [`Stop::Effort`].
#[derive(Debug)]
pub struct Search {
    query: Query,
    tree: Tree,
    frontier: BinaryHeap<Reverse<Entry>>,
    /// The first goal taken.
    best: Option<Entry>,
    /// The ending with the highest score, and among those the least cost.
    highest: Option<(i64, Reverse<(Rank, NodeId)>)>,
    to_beat: Option<Rank>,
    /// The highest rank taken from the frontier, of those that are no dead ends.
    floor: Rank,
    proved_no_path: bool,
}

pub fn run(space: &impl Space, query: Query, meter: &mut Meter) -> Result<(Outcome, Tree), Stop> {
    let mut search = Search::new(space, query, meter, &mut ())?;
    match search.resume(space, meter, &mut ()) {
        Ok(outcome) => Ok((outcome, search.into_tree(meter))),
        Err(stop) => {
            meter.discard(search, stop);
            Err(stop)
        }
    }
}

/// Every reachable state, each by its best path.
pub fn explore(
    space: &impl Space,
    objective: Objective,
    limits: Limits,
    meter: &mut Meter,
) -> Result<Tree, Stop> {
    let query = Query {
        strategy: Strategy::Breadth,
        objective: Some(objective),
        limits,
        until: Until::Exhausted,
        is_dead_end: false,
    };
    Ok(run(space, query, meter)?.1)
}

impl Search {
    pub fn new(
        space: &impl Space,
        query: Query,
        meter: &mut Meter,
        observer: &mut impl Observer,
    ) -> Result<Self, Stop> {
        let start = space.start();
        let (tree, frontier) = (Tree::new(start.len()), BinaryHeap::new());
        let mut search = Self {
            query,
            tree,
            frontier,
            best: None,
            highest: None,
            to_beat: None,
            floor: Rank::default(),
            proved_no_path: false,
        };
        search.tree.offer(&start, Cost::default(), None, |_, _| true, meter)?;
        search.reach(Tree::ROOT, &start, space, meter, observer)?;
        Ok(search)
    }

    /// From now on, A* looks only for paths that rank before this, and [`Outcome::NoPath`] says that none does.
    pub fn must_beat(&mut self, rank: Option<Rank>) {
        self.to_beat = rank;
    }

    pub fn is_optimal(&self) -> bool {
        self.query.strategy.is_optimal()
    }

    /// No path to a goal ranks before it.
    pub fn floor(&self) -> Rank {
        if self.is_optimal() { self.floor } else { Rank::default() }
    }

    /// The best ending so far, in a space with scores.
    pub fn highest(&self) -> Option<NodeId> {
        self.highest.map(|(_, Reverse((_, node)))| node)
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn into_tree(self, meter: &mut Meter) -> Tree {
        meter.release(self.frontier.capacity() * size_of::<Entry>());
        self.tree
    }

    pub fn resume(
        &mut self,
        space: &impl Space,
        meter: &mut Meter,
        observer: &mut impl Observer,
    ) -> Result<Outcome, Stop> {
        let outcome = match self.search(space, meter, observer) {
            Err(stop) if self.proved_no_path && stop != Stop::Cancelled => {
                meter.allow(u64::MAX);
                Outcome::NoPath(Coverage::Partial)
            }
            outcome => outcome?,
        };
        // With no goal to be had, every ending has been seen.
        Ok(match (outcome, self.highest()) {
            (Outcome::NoPath(_), Some(highest)) => Outcome::Found(highest),
            (outcome, _) => outcome,
        })
    }

    fn is_beaten(&self, entry: Entry) -> bool {
        self.to_beat.is_some_and(|rank| entry.rank >= rank)
    }

    fn search(
        &mut self,
        space: &impl Space,
        meter: &mut Meter,
        observer: &mut impl Observer,
    ) -> Result<Outcome, Stop> {
        let mut state = Vec::new();
        while let Some(Reverse(entry)) = self.frontier.pop() {
            observer.taken(entry);
            meter.stats.frontier = self.frontier.len() as u64;
            if self.best.is_some_and(|best| entry.rank > best.rank) || self.is_beaten(entry) {
                break;
            }
            if self.tree.nodes[entry.node as usize].status == Status::Dominated {
                continue;
            }
            if !entry.is_dead_end() {
                self.floor = self.floor.max(entry.rank);
            } else if !self.proved_no_path {
                if self.query.until != Until::FirstGoal {
                    return Ok(Outcome::NoPath(Coverage::Partial));
                }
                self.proved_no_path = true;
                meter.allow(WORK_AFTER_PROOF);
            }
            state.clear();
            state.extend_from_slice(self.tree.state(entry.node));
            if self.query.is_goal(&state, space) {
                self.best.get_or_insert(entry);
                if self.query.wants_one_path() {
                    break;
                }
                meter.tick(10)?;
                continue;
            }
            match self.expand(space, entry, &state, meter, observer) {
                Ok(None) => {}
                Ok(Some(goal)) => return Ok(Outcome::Found(goal)),
                Err(stop) => {
                    // Its children so far are kept, and it is expanded anew if the search is taken up again.
                    if stop == Stop::Effort {
                        self.enqueue(entry, meter, observer)?;
                    }
                    return Err(stop);
                }
            }
        }
        let coverage = if self.query.cutoff().is_some() { Coverage::Partial } else { Coverage::Complete };
        Ok(self.best.map_or(Outcome::NoPath(coverage), |best| Outcome::Found(best.node)))
    }

    /// Queues the children of a node, and returns one that is a goal if the query takes it.
    fn expand(
        &mut self,
        space: &impl Space,
        entry: Entry,
        state: &[u64],
        meter: &mut Meter,
        observer: &mut impl Observer,
    ) -> Result<Option<NodeId>, Stop> {
        meter.tick(10)?;
        let (query, cost, began) = (self.query, self.tree.cost(entry.node), meter.work());
        let is_fresh = self.tree.nodes[entry.node as usize].status == Status::Fresh;
        let (mut goal, mut generated, mut promising, mut paused) = (None, 0, false, false);
        if is_fresh {
            meter.stats.expanded += 1;
            observer.expanding(entry.node);
        }
        // A path with the same objective can be better only if a second part breaks the tie.
        let better = self.to_beat.map(|best| best.objective.saturating_sub((best.tie_break == 0).into()));
        let most = better.or(query.cutoff()).map(|most| most.saturating_sub(query.rank(cost).objective));
        space.expand(state, Pruning { spent: cost, most }, meter, |meter, child, time| {
            meter.tick(10 + child.len() as u64)?;
            meter.stats.generated += 1;
            generated += 1;
            let cost = cost.after_step(time)?;
            let dominates = |known, new| query.dominates(known, new);
            let node = if query.limits.admit(cost) {
                self.tree.offer(child, cost, Some(entry.node), dominates, meter)?
            } else {
                None
            };
            observer.generated(child, node);
            if let Some(node) = node {
                promising |= self.reach(node, child, space, meter, observer)? < entry;
                if query.accepts_first_goal() && query.is_goal(child, space) {
                    goal = Some(node);
                }
            }
            let is_long = generated > PAUSE_AFTER || meter.work() > began + PAUSE_AFTER_WORK;
            paused = is_fresh && query.wants_one_path() && promising && is_long;
            Ok(if paused || goal.is_some() { Flow::Enough } else { Flow::More })
        })?;
        if paused {
            self.tree.nodes[entry.node as usize].status = Status::Paused;
            self.enqueue(entry, meter, observer)?;
        }
        observer.expanded()?;
        Ok(goal)
    }

    /// Ranks a new node, and queues it unless it is beaten.
    #[inline]
    fn reach(
        &mut self,
        node: NodeId,
        state: &[u64],
        space: &impl Space,
        meter: &mut Meter,
        observer: &mut impl Observer,
    ) -> Result<Entry, Stop> {
        let cost = self.tree.cost(node);
        let bound = self.query.bound(state, cost, space);
        let entry = self.query.entry(node, cost, bound);
        observer.reached(entry, bound, &self.tree);
        if self.query.wants_one_path()
            && let Some(score) = space.score(state)
        {
            self.highest = self.highest.max(Some((score, Reverse((self.query.rank(cost), node)))));
        }
        meter.stats.seen = self.tree.states.count() as u64;
        meter.stats.depth = meter.stats.depth.max(cost.steps.into());
        if !self.is_beaten(entry) {
            self.enqueue(entry, meter, observer)?;
        }
        Ok(entry)
    }

    fn enqueue(&mut self, entry: Entry, meter: &mut Meter, observer: &mut impl Observer) -> Result<(), Stop> {
        if self.frontier.len() == self.frontier.capacity() {
            let more = meter.growth::<Entry>(self.frontier.capacity(), 1)?;
            self.frontier.try_reserve_exact(more).map_err(|_| Stop::Memory)?;
        }
        self.frontier.push(Reverse(entry));
        observer.queued(entry);
        meter.stats.frontier = self.frontier.len() as u64;
        Ok(())
    }
}
