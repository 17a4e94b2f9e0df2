//! One best-first loop. The strategies differ only in the order of the frontier and in which
//! paths to a state they keep.
//!
//! A state normally keeps only its best path. Under a limit that is not enough: with a time limit of 10, a
//! path of 1 step and time 9 ranks before one of 2 steps and time 2, yet only the second leaves time for a
//! last step of 5. So a path is dropped only if another is as good in rank and in all that is limited.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tree::Status;
use super::{Cost, Flow, Limits, Meter, NodeId, Objective, Observer, Space, Stop, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Cheapest first: breadth-first search, or uniform-cost search when steps take time.
    Breadth,
    Depth,
    AStar,
    Greedy,
}

impl Strategy {
    pub fn is_optimal(self) -> bool {
        matches!(self, Self::Breadth | Self::AStar)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    /// Stops at a goal, or as soon as there is proved to be none.
    Verdict,
    /// Like `Verdict`, but a proof from the bounds is followed by a look at how near one can get.
    FirstGoal,
    /// Goes on until the tree holds every node of every best path.
    EveryBestPath,
    /// Goals are ignored.
    Exhausted,
}

#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub strategy: Strategy,
    /// `None` when only steps count, and time at most feeds the time limit.
    pub objective: Option<Objective>,
    pub limits: Limits,
    pub until: Until,
    /// Whether it is proved already that there is no path, so that the search only shows how near one gets.
    pub is_hopeless: bool,
}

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

/// An expansion this long is paused once it has a promising child: there may be billions more.
const PAUSE_AFTER: u64 = 64;
/// Work spent, once the bounds have proved that there is no path, to see how near one can get.
const WORK_AFTER_PROOF: u64 = 100_000_000;
/// Set in the rank of a node that the bounds rule out, so that it comes after all others.
const HOPELESS: u64 = 1 << 63;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    rank: (u64, u64),
    steps_left: u32,
    pub(super) node: NodeId,
}

impl Query {
    fn rank(&self, cost: Cost) -> (u64, u64) {
        self.objective.unwrap_or(Objective::Steps).rank(cost)
    }

    fn dominates(&self, known: Cost, new: Cost) -> bool {
        let leaves_as_much = (self.limits.time.is_none() || known.time <= new.time)
            && (self.limits.steps.is_none() || known.steps <= new.steps);
        leaves_as_much && (!self.strategy.is_optimal() || self.rank(known) <= self.rank(new))
    }

    fn wants_one_path(&self) -> bool {
        matches!(self.until, Until::Verdict | Until::FirstGoal)
    }

    /// Whether the first goal generated is as good as any.
    fn accepts_first_goal(&self) -> bool {
        let unit_costs = self.strategy == Strategy::Breadth && self.objective.is_none();
        self.wants_one_path() && (unit_costs || !self.strategy.is_optimal())
    }

    fn entry(&self, node: NodeId, cost: Cost, state: &[u64], space: &impl Space) -> Entry {
        let bound = match self.strategy {
            Strategy::AStar | Strategy::Greedy => space.bound(state),
            Strategy::Breadth | Strategy::Depth => Some(Cost::default()),
        };
        let left = bound.unwrap_or_default();
        let total = cost.plus(left);
        let (first, second) = match self.strategy {
            Strategy::Breadth | Strategy::AStar => self.rank(total),
            Strategy::Depth => ((u32::MAX - cost.steps).into(), 0),
            Strategy::Greedy => self.rank(left),
        };
        let hopeless = self.is_hopeless || bound.is_none() || !self.limits.admit(total);
        let first = first.min(HOPELESS - 1) | if hopeless { HOPELESS } else { 0 };
        Entry { rank: (first, second), steps_left: left.steps, node }
    }
}

struct Engine<'a, O> {
    observer: &'a mut O,
    query: Query,
    tree: Tree,
    frontier: BinaryHeap<Reverse<Entry>>,
    proved_no_path: bool,
}

pub fn run(space: &impl Space, query: Query, meter: &mut Meter) -> Result<(Outcome, Tree), Stop> {
    run_watched(space, query, meter, &mut ())
}

pub fn run_watched(
    space: &impl Space,
    query: Query,
    meter: &mut Meter,
    observer: &mut impl Observer,
) -> Result<(Outcome, Tree), Stop> {
    let start = space.start();
    let mut engine = Engine {
        observer,
        query,
        tree: Tree::new(start.len()),
        frontier: BinaryHeap::new(),
        proved_no_path: false,
    };
    let outcome = engine.search(space, &start, meter);
    meter.release(engine.frontier.capacity() * size_of::<Entry>());
    match outcome {
        Ok(outcome) => Ok((outcome, engine.tree)),
        Err(stop) if engine.proved_no_path && stop != Stop::Cancelled => {
            meter.allow(u64::MAX);
            Ok((Outcome::NoPath(Coverage::Partial), engine.tree))
        }
        Err(stop) => {
            meter.discard((engine.tree, engine.frontier), stop);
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
        is_hopeless: false,
    };
    Ok(run(space, query, meter)?.1)
}

impl<O: Observer> Engine<'_, O> {
    fn search(&mut self, space: &impl Space, start: &[u64], meter: &mut Meter) -> Result<Outcome, Stop> {
        self.tree.offer(start, Cost::default(), None, |_, _| true, meter)?;
        self.enqueue(self.query.entry(Tree::ROOT, Cost::default(), start, space), meter)?;
        let mut best: Option<Entry> = None;
        let mut state = Vec::new();
        while let Some(Reverse(entry)) = self.frontier.pop() {
            self.observer.taken(entry);
            meter.stats.frontier = self.frontier.len() as u64;
            if best.is_some_and(|best| entry.rank > best.rank) {
                break;
            }
            if self.tree.nodes[entry.node as usize].status == Status::Dominated {
                continue;
            }
            if entry.rank.0 >= HOPELESS && !self.proved_no_path {
                if self.query.until != Until::FirstGoal {
                    return Ok(Outcome::NoPath(Coverage::Partial));
                }
                self.proved_no_path = true;
                meter.allow(WORK_AFTER_PROOF);
            }
            meter.tick(10)?;
            state.clear();
            state.extend_from_slice(self.tree.state(entry.node));
            if self.query.until != Until::Exhausted && space.is_goal(&state) {
                best.get_or_insert(entry);
                if self.query.wants_one_path() {
                    break;
                }
            } else if let Some(goal) = self.expand(space, entry, &state, meter)? {
                return Ok(Outcome::Found(goal));
            }
        }
        Ok(best.map_or(Outcome::NoPath(Coverage::Complete), |best| Outcome::Found(best.node)))
    }

    /// Queues the children of a node, and returns one that is a goal if the query takes it.
    fn expand(
        &mut self,
        space: &impl Space,
        entry: Entry,
        state: &[u64],
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Stop> {
        let (query, cost) = (self.query, self.tree.cost(entry.node));
        let may_pause =
            query.wants_one_path() && self.tree.nodes[entry.node as usize].status == Status::Fresh;
        let (mut goal, mut generated, mut promising, mut paused) = (None, 0, false, false);
        if self.tree.nodes[entry.node as usize].status == Status::Fresh {
            meter.stats.expanded += 1;
            self.observer.expanding(entry.node);
        }
        space.expand(state, meter, |meter, child, time| {
            meter.tick(10 + child.len() as u64)?;
            meter.stats.generated += 1;
            generated += 1;
            let cost = cost.after_step(time)?;
            let node = match query.limits.admit(cost) {
                true => self.tree.offer(
                    child,
                    cost,
                    Some(entry.node),
                    |known, new| query.dominates(known, new),
                    meter,
                )?,
                false => None,
            };
            self.observer.generated(child, node);
            if let Some(node) = node {
                let child_entry = query.entry(node, cost, child, space);
                self.enqueue(child_entry, meter)?;
                promising |= child_entry < entry;
                if query.accepts_first_goal() && space.is_goal(child) {
                    goal = Some(node);
                }
            }
            paused = may_pause && promising && generated > PAUSE_AFTER;
            Ok(if paused || goal.is_some() { Flow::Enough } else { Flow::More })
        })?;
        if paused {
            self.tree.nodes[entry.node as usize].status = Status::Paused;
            self.enqueue(entry, meter)?;
        }
        self.observer.expanded()?;
        Ok(goal)
    }

    fn enqueue(&mut self, entry: Entry, meter: &mut Meter) -> Result<(), Stop> {
        if self.frontier.len() == self.frontier.capacity() {
            let more = meter.growth::<Entry>(self.frontier.capacity(), 1)?;
            self.frontier.try_reserve_exact(more).map_err(|_| Stop::Memory)?;
        }
        self.frontier.push(Reverse(entry));
        self.observer.queued(entry, &self.tree);
        meter.stats.frontier = self.frontier.len() as u64;
        meter.stats.seen = self.tree.states.count() as u64;
        meter.stats.depth = meter.stats.depth.max(self.tree.cost(entry.node).steps.into());
        Ok(())
    }
}
