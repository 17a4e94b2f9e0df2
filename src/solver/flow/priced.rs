//! Expansions that try only the crews that the flow bound leaves open: reduced-cost fixing (Crowder, Johnson and Padberg,
//! 1983). If the bound is 39.2 and a plan of 41 is known, an expansion ends at the first crew whose reduced cost is over 0.8.
//!
//! Where a rule reads the previous load, hundreds of states may differ only in that, and a crew leads from each of them to
//! the same state. So they share the set of the crews that have not yet left, and each leaves once.

use std::cell::RefCell;

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use super::bound::FlowBound;
use super::census::Census;
use super::crews::LegColumns;
use crate::base::order::Order;
use crate::game::History;
use crate::search::{Cost, Flow, Meter, Pruning, Stop};
use crate::solver::successors::{Generator, Tried, Visit};

#[derive(Debug)]
struct PricedLeg {
    part: usize,
    columns: LegColumns,
    /// The reduced cost and the column of each crew, the least first. The sets of crews have a bit for each of these.
    crews: Vec<(i128, usize)>,
    /// By sort, the crews that have a member of it.
    holding: Vec<FixedBitSet>,
}

/// The crews that have yet to leave by one leg, at this cost or less.
#[derive(Debug)]
struct Waiting {
    crews: FixedBitSet,
    spent: Cost,
}

#[derive(Debug, Default)]
struct Memory {
    /// By the index of a leg, the crews that a history was seen to bar.
    barred: HashMap<(usize, History), FixedBitSet>,
    /// By a state without its previous load, with the index of a leg as one more word.
    waiting: HashMap<Vec<u64>, Waiting>,
    /// Working space.
    census: Census,
    key: Vec<u64>,
}

#[derive(Debug)]
pub struct PricedCrews<'a> {
    pub flow: FlowBound<'a>,
    legs: Vec<PricedLeg>,
    memory: RefCell<Memory>,
}

impl PricedLeg {
    fn set_bytes(&self) -> usize {
        self.crews.len() / 8 + 200
    }

    /// Those of the first `count` crews that hold nobody who is absent.
    fn present(&self, count: usize, census: &Census) -> FixedBitSet {
        let mut set = FixedBitSet::with_capacity(count);
        set.insert_range(..);
        for (sort, holding) in self.holding.iter().enumerate() {
            if census.heads(sort, self.columns.leg.from) == 0 {
                set.difference_with(holding);
            }
        }
        set
    }
}

impl<'a> PricedCrews<'a> {
    pub fn new(flow: FlowBound<'a>, meter: &mut Meter) -> Result<Self, Stop> {
        let (mut legs, sorts) = (Vec::new(), flow.layout.sorts.len());
        for (index, part) in flow.parts.iter().enumerate() {
            for leg in &part.trips.legs {
                meter.claim(leg.columns.len() * (size_of::<(i128, usize)>() + sorts / 8 + 1))?;
                meter.tick(40 * leg.columns.len() as u64)?;
                let priced = |column| (part.lp(flow.objective).reduced_cost(column), column);
                let mut crews: Vec<_> = leg.columns.clone().map(priced).collect();
                crews.order();
                let mut holding = vec![FixedBitSet::with_capacity(crews.len()); sorts];
                for (crew, &(_, column)) in crews.iter().enumerate() {
                    part.trips.on(leg, column).sorts().for_each(|sort| holding[sort].insert(crew));
                }
                legs.push(PricedLeg { part: index, columns: leg.clone(), crews, holding });
            }
        }
        Ok(Self { flow, legs, memory: RefCell::default() })
    }

    /// As [`crate::search::Space::expand`].
    pub fn expand(
        &self,
        generator: &mut Generator,
        state: &[u64],
        Pruning { spent, most }: Pruning,
        meter: &mut Meter,
        visit: Visit,
    ) -> Result<(), Stop> {
        let FlowBound { game, layout, objective, .. } = self.flow;
        let Memory { barred, waiting, census, key } = &mut *self.memory.borrow_mut();
        let (history, so_far) = (layout.history.get(game, state), self.flow.start.spent.plus(spent));
        let mut is_read = false;
        for (index, priced) in self.legs.iter().enumerate() {
            let (part, leg) = (&self.flow.parts[priced.part], priced.columns.leg);
            if layout.raft(state, leg.raft).is_some_and(|place| place != leg.from) {
                continue;
            }
            let (barred, mut shared) = (barred.entry((index, history)).or_default(), None);
            if layout.history.holds_load() {
                meter.tick(50 + priced.crews.len() as u64 / 64)?;
                state.clone_into(key);
                layout.history.clear_load(key);
                key.push(index as u64);
                let known =
                    waiting.entry_ref(&key[..]).or_insert(Waiting { crews: FixedBitSet::new(), spent });
                let is_new = known.crews.is_empty();
                meter.claim(if is_new { priced.set_bytes() } else { 0 })?;
                // If they are now reached more cheaply, every crew leaves again.
                if is_new || known.spent.max_each(spent) != spent {
                    known.crews =
                        priced.present(priced.crews.len(), &Census::of(game, layout, state, so_far));
                }
                known.spent = spent;
                if known.crews.is_subset(barred) {
                    continue;
                }
                shared = Some(&mut known.crews);
            }
            if !std::mem::replace(&mut is_read, true) {
                census.read(game, layout, state, so_far);
                generator.read(state, meter)?;
            }
            let most_reduced_cost = most.map_or(Some(i128::MAX), |most| {
                let most = self.flow.most_for_part(priced.part, census, most)?;
                Some(part.lp(objective).most_reduced_cost(part.demands(census), most))
            });
            let wanted = priced.crews.partition_point(|&(reduced, _)| Some(reduced) <= most_reduced_cost);
            meter.tick(((10 + wanted / 256) * layout.sorts.len()) as u64)?;
            let mut open =
                shared.as_deref().map_or_else(|| priced.present(wanted, census), FixedBitSet::clone);
            open.difference_with(barred);
            for crew in open.ones().take_while(|&crew| crew < wanted) {
                let trip = part.trips.on(&priced.columns, priced.crews[crew].1);
                match generator.each_of_crew(state, leg, trip.crew, meter, visit)? {
                    Tried::Visited(Flow::Enough) => return Ok(()),
                    Tried::Visited(Flow::More) => shared.iter_mut().for_each(|waiting| waiting.remove(crew)),
                    Tried::BarredByHistory => {
                        meter.claim(if barred.is_empty() { priced.set_bytes() } else { 0 })?;
                        barred.grow(priced.crews.len());
                        barred.insert(crew);
                    }
                }
            }
        }
        Ok(())
    }
}
