//! A classic game as a search space in which everyone is told apart, and a crossing is a few operations on bits.
//!
//! The crews come from the flow bound, the least reduced cost first, which allows reduced-cost fixing (Crowder, Johnson
//! and Padberg, 1983). If the bound is 39.2 and a plan of 41 is known, an expansion ends at the first crew whose reduced
//! cost is over 0.8.
//!
//! Where a rule reads the previous load, hundreds of states may share a position, and a crew leads from each of them to
//! the same state. So a position keeps the crews that have not yet left it, and each leaves once.

mod leg_crews;
mod planes;

use std::cell::RefCell;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use self::leg_crews::{CrewSet, LegCrews};
use self::planes::Planes;
use super::flow::{Crew, FlowBound};
use super::group::{self, Group, Placement};
use super::history::HistoryFields;
use super::land_rules::LandRules;
use super::nearest::Nearest;
use super::verdict::{GameSpace, Replay};
use crate::game::crews::CrewFilter;
use crate::game::{Classic, Crossing, Game, History, Leg, Location, PlaceId, Plan, Position, Whereabouts};
use crate::search::{Allocator, Cost, Coverage, Field, Flow, Meter, NodeId, Pruning, Space, Stop, Tree};

/// What the judge has said of the crews of a leg, after one history.
struct Verdicts {
    passed: CrewSet,
    refused: CrewSet,
}

/// The crews that have yet to leave a position by one leg, at this cost or less.
struct Waiting {
    crews: CrewSet,
    spent: Cost,
}

struct Caches<'a> {
    filter: CrewFilter<'a>,
    /// By the index of the leg, and the history.
    verdicts: HashMap<(usize, History), Verdicts>,
    /// By a state without its previous load, with the index of the leg as one more word.
    waiting: HashMap<Vec<u64>, Waiting>,
    /// Working space.
    present: CrewSet,
}

pub struct MaskSpace<'a> {
    classic: Classic<'a>,
    flow: &'a FlowBound,
    start: &'a Position,
    rules: LandRules,
    legs: Vec<LegCrews>,
    planes: Planes,
    raft: Field,
    history: HistoryFields,
    words: usize,
    judging_work: u64,
    caches: RefCell<Caches<'a>>,
}

impl<'a> MaskSpace<'a> {
    /// `start` must be lawful.
    pub fn new(
        classic: Classic<'a>,
        flow: &'a FlowBound,
        start: &'a Position,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (game, mut allocator) = (classic.game, Allocator::default());
        Ok(Self {
            flow,
            start,
            rules: LandRules::new(&classic, meter)?,
            legs: flow
                .priced_crews(meter)?
                .into_iter()
                .map(|(leg, crews)| LegCrews::new(game, leg, crews, meter))
                .collect::<Result<_, _>>()?,
            planes: Planes::new(game, &mut allocator),
            raft: allocator.field(game.places() as u64 - 1),
            history: HistoryFields::new(game, &mut allocator),
            words: allocator.words(),
            judging_work: game.judging_work(),
            caches: RefCell::new(Caches {
                filter: CrewFilter::new(game),
                verdicts: HashMap::new(),
                waiting: HashMap::new(),
                present: CrewSet::default(),
            }),
            classic,
        })
    }

    fn game(&self) -> &'a Game {
        self.classic.game
    }

    #[inline]
    fn placement(&self, state: &[u64]) -> Placement {
        let mut placement = Placement::default();
        placement.rafts[0] = Some(self.raft.get(state) as PlaceId);
        (0..self.game().places()).for_each(|place| placement.groups[place] = self.planes.group(state, place));
        placement
    }

    fn away(&self, state: &[u64]) -> Group {
        self.flow.away(&self.placement(state))
    }

    /// The crews that have yet to leave a position by a leg. If it is now reached more cheaply, that is all of them.
    fn waiting_crews<'w>(
        &self,
        waiting: &'w mut HashMap<Vec<u64>, Waiting>,
        state: &[u64],
        leg: usize,
        spent: Cost,
        meter: &mut Meter,
    ) -> Result<&'w mut CrewSet, Stop> {
        let (mut key, leg_crews) = ([state, &[leg as u64]].concat(), &self.legs[leg]);
        self.history.clear_load(&mut key);
        let entry = waiting.entry(key);
        let is_new = matches!(entry, Entry::Vacant(_));
        if is_new {
            meter.claim(CrewSet::bytes(leg_crews.crews.len()) + 200)?;
        }
        let known = entry.or_insert(Waiting { crews: CrewSet::default(), spent });
        if is_new || known.spent.max_each(spent) != spent {
            leg_crews.select(
                leg_crews.crews.len(),
                self.planes.everyone ^ self.planes.group(state, leg_crews.leg.from),
                &mut known.crews,
            );
        }
        known.spent = spent;
        Ok(&mut known.crews)
    }

    fn whereabouts(&self, state: &[u64]) -> Whereabouts {
        let mut whereabouts = Whereabouts::start(self.game());
        whereabouts.rafts = vec![Some(self.raft.get(state) as PlaceId)];
        for place in 0..self.game().places() {
            group::members(self.planes.group(state, place))
                .for_each(|entity| whereabouts.put(entity, Location::Place(place)));
        }
        whereabouts
    }
}

impl Space for MaskSpace<'_> {
    fn start(&self) -> Vec<u64> {
        let (game, mut state) = (self.game(), vec![0; self.words]);
        let placement = Placement::of(game, &self.start.whereabouts);
        (0..game.places()).for_each(|place| self.planes.carry(&mut state, placement.groups[place], 0, place));
        self.raft.set(&mut state, placement.rafts[0].unwrap_or(0) as u64);
        self.history.encode(game, self.start, &mut state);
        state
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        self.classic.raft_end.is_none_or(|end| end as u64 == self.raft.get(state)) && self.away(state) == 0
    }

    fn bound(&self, state: &[u64]) -> Option<Cost> {
        self.flow.of(&self.placement(state))
    }

    fn expand(
        &self,
        state: &[u64],
        Pruning { spent, most }: Pruning,
        meter: &mut Meter,
        mut visit: impl FnMut(&mut Meter, &[u64], u64) -> Result<Flow, Stop>,
    ) -> Result<(), Stop> {
        let (game, placement) = (self.game(), self.placement(state));
        let history = self.history.get(game, state);
        let (Caches { filter, verdicts, waiting, present }, mut next) =
            (&mut *self.caches.borrow_mut(), state.to_vec());
        for (id, leg_crews) in self
            .legs
            .iter()
            .enumerate()
            .filter(|(_, leg_crews)| Some(leg_crews.leg.from) == placement.rafts[0])
        {
            let (Leg { from, to, .. }, count) = (leg_crews.leg, leg_crews.crews.len());
            let (here, there) = (placement.groups[from], placement.groups[to]);
            let most_reduced_cost = most
                .map_or(Some(i64::MAX), |most| self.flow.most_reduced_cost(&placement, leg_crews.leg, most));
            let wanted =
                leg_crews.crews.partition_point(|priced| Some(priced.reduced_cost) <= most_reduced_cost);
            meter.tick(50 + (wanted * game.cast.entities.len() / 256) as u64)?;
            let crews = if self.history.holds_load() {
                self.waiting_crews(waiting, state, id, spent, meter)?
            } else {
                leg_crews.select(wanted, self.planes.everyone ^ here, present);
                &mut *present
            };
            let Verdicts { passed, refused } = match verdicts.entry((id, history)) {
                Entry::Occupied(verdicts) => verdicts.into_mut(),
                Entry::Vacant(vacancy) => {
                    meter.claim(2 * CrewSet::bytes(count))?;
                    vacancy.insert(Verdicts { passed: CrewSet::empty(count), refused: CrewSet::empty(count) })
                }
            };
            let mut first = 0;
            while let Some(index) = crews.next_outside(refused, first).filter(|&index| index < wanted) {
                let crew @ Crew { members, .. } = leg_crews.crews[index].crew;
                first = index + 1;
                meter.tick(5 + self.judging_work / 8)?;
                if !self.rules.allow(from, here ^ members, false, members)
                    || !self.rules.allow(to, there ^ members, true, members)
                {
                    crews.remove(index);
                    continue;
                }
                if !passed.has(index) {
                    meter.tick(self.judging_work + 50)?;
                    if filter.check(0, &group::members(members).collect::<Vec<_>>(), Some(history)).is_err() {
                        refused.insert(index);
                        continue;
                    }
                    passed.insert(index);
                }
                next.copy_from_slice(state);
                self.planes.carry(&mut next, members, from, to);
                self.raft.set(&mut next, to as u64);
                self.history.set(game, &mut next, history.index + 1, Some(crew.load));
                let flow = visit(meter, &next, crew.time.saturating_add(leg_crews.time))?;
                crews.remove(index);
                if flow == Flow::Enough {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

impl GameSpace for MaskSpace<'_> {
    fn plan_to(&self, goal: NodeId, tree: &Tree, meter: &mut Meter) -> Result<Plan, Stop> {
        let crossing = |pair: &[NodeId]| {
            let [before, after] = [pair[0], pair[1]].map(|node| tree.state(node));
            let [from, to] = [before, after].map(|state| self.raft.get(state) as PlaceId);
            let crew = self.planes.group(before, from) & self.planes.group(after, to);
            Crossing {
                leg: Leg { raft: 0, from, to },
                crew: group::members(crew).collect(),
                stay: Vec::new(),
            }
        };
        Replay::all(self.game(), self.start.clone(), tree.path(goal).windows(2).map(crossing), meter)
    }

    fn nearest(&self, tree: &Tree, coverage: Coverage, meter: &mut Meter) -> Result<Nearest, Stop> {
        let mut nearest = Nearest { coverage, ..Nearest::none() };
        for state in tree.states.iter() {
            nearest.offer(self.away(state).count_ones() as usize, || self.whereabouts(state));
            if !nearest.may_look_on(4 * self.game().places() as u64, meter)? {
                break;
            }
        }
        Ok(nearest)
    }
}
