//! A model as a search space. The first step of a path picks a starting board.

use super::Stages;
use super::formula::{UNKNOWN, Value, each_filling};
use super::model::{Model, Run};
use super::syntax::Firing;
use crate::search::{
    self, Allocator, Field, Flow, Meter, Outcome, Pruning, Query, Space, Stop, Strategy, Until,
};

pub struct BoardSpace<'a> {
    model: &'a Model,
    cells: Vec<Field>,
    /// The stage plus one; 0 before a board is picked.
    stage: Field,
    words: usize,
    /// Later stages are all treated as this one.
    last_stage: usize,
    first_goal_stage: usize,
    /// Whether a run must end at `last_stage`.
    is_exact: bool,
    condition_work: u64,
}

type Visit<'v> = dyn FnMut(&mut Meter, &[u64], &[usize]) -> Result<Flow, Stop> + 'v;

/// A shortest run, padded with idle steps if the stages are fixed; `None` if there is none.
pub fn search(model: &Model, stages: Stages, meter: &mut Meter) -> Result<Option<Run>, Stop> {
    let space = BoardSpace::new(model, stages);
    let query = Query {
        is_dead_end: false,
        strategy: Strategy::Breadth,
        objective: None,
        limits: search::Limits { steps: None, time: stages.fixed().map(|count| count as u64) },
        until: Until::FirstGoal,
    };
    let (Outcome::Found(goal), tree) = search::run(&space, query, meter)? else { return Ok(None) };
    meter.allow(u64::MAX);
    let path = tree.path(goal);
    let mut run = Run {
        boards: path[1..].iter().map(|&node| space.unpack(tree.state(node))).collect(),
        steps: Vec::new(),
    };
    for pair in path[1..].windows(2) {
        space.each_step(tree.state(pair[0]), meter, &mut |_, next, fired| {
            if next != tree.state(pair[1]) {
                return Ok(Flow::More);
            }
            run.steps.push(fired.to_vec());
            Ok(Flow::Enough)
        })?;
    }
    let count = stages.fixed().unwrap_or(run.boards.len());
    meter.claim(count.saturating_mul(model.cells.len() * size_of::<Value>() + 64))?;
    run.boards.resize(count, space.unpack(tree.state(goal)));
    run.steps.resize(count - 1, Vec::new());
    Ok(Some(run))
}

impl<'a> BoardSpace<'a> {
    fn new(model: &'a Model, stages: Stages) -> Self {
        let horizon = model.horizon();
        let (last_stage, first_goal_stage, is_exact) = match stages {
            Stages::Least => (model.settled_stage(), model.fewest_stages() - 1, false),
            // Past the horizon, and with no lock, a run can idle for as long as it must.
            Stages::Exactly(count) if horizon < count && !model.is_locked(horizon) => {
                (horizon, horizon, false)
            }
            Stages::Exactly(count) => (count - 1, count - 1, true),
        };
        let mut allocator = Allocator::default();
        let stage = allocator.field(last_stage as u64 + 1);
        let cells =
            (0..model.cells.len()).map(|cell| allocator.field(model.choices(cell) as u64 - 1)).collect();
        let condition_work = model.conditions.iter().map(|condition| condition.size() as u64).sum();
        Self {
            model,
            cells,
            stage,
            words: allocator.words(),
            last_stage,
            first_goal_stage,
            is_exact,
            condition_work,
        }
    }

    fn unpack(&self, state: &[u64]) -> Vec<Value> {
        self.cells.iter().map(|field| field.get(state) as Value).collect()
    }

    fn pack(&self, board: &[Value], stage: usize) -> Vec<u64> {
        let mut state = vec![0; self.words];
        self.stage.set(&mut state, stage.min(self.last_stage) as u64 + 1);
        self.cells.iter().zip(board).for_each(|(field, &value)| field.set(&mut state, value.into()));
        state
    }

    /// The spots from `first` on that are unknown, with how many values each can take.
    fn unknown(&self, values: &[Value], first: usize) -> Vec<(usize, usize)> {
        (first..values.len())
            .filter(|&spot| values[spot] == UNKNOWN)
            .map(|spot| (spot, self.model.choices(spot - first)))
            .collect()
    }

    fn each_start(&self, meter: &mut Meter, visit: &mut Visit) -> Result<(), Stop> {
        let (model, mut board) = (self.model, self.model.known_start());
        let work = self.condition_work + model.start.size() as u64;
        let may_hold = |board: &[Value], meter: &mut Meter| {
            meter.tick(work).map(|()| model.start.may_hold(board) && model.may_be_lawful(board, 0))
        };
        let spots = self.unknown(&board, 0);
        each_filling(&mut board, &spots, meter, may_hold, |board, meter| {
            visit(meter, &self.pack(board, 0), &[])
        })
        .map(drop)
    }

    fn each_step(&self, state: &[u64], meter: &mut Meter, visit: &mut Visit) -> Result<(), Stop> {
        let Some(step) = (self.stage.get(state) as usize).checked_sub(1) else {
            return self.each_start(meter, visit);
        };
        if self.is_exact && step == self.last_stage {
            return Ok(());
        }
        let (model, mut values) = (self.model, self.unpack(state));
        values.resize(2 * self.cells.len(), UNKNOWN);
        let (is_locked, mut leaders, mut sims) = (model.is_locked(step), Vec::new(), Vec::new());
        for (index, instance) in model.instances.iter().enumerate() {
            meter.tick(2 + instance.cells.len() as u64)?;
            match instance.firing {
                _ if !instance.steps.contains(&step) || !instance.formula.may_hold(&values) => {}
                Firing::Simultaneous => sims.push(index),
                firing if !is_locked || firing == Firing::Lock => leaders.push(Some(index)),
                Firing::Alone | Firing::Lock => {}
            }
        }
        // Unless a lock is in range, a step may also fire simultaneous instances alone, or nothing.
        for leader in (!is_locked).then_some(None).into_iter().chain(leaders) {
            let mut chosen = Vec::new();
            loop {
                let fired: Vec<usize> =
                    leader.into_iter().chain(chosen.iter().map(|&sim| sims[sim])).collect();
                if self.fire(&fired, &mut values, step, meter, visit)? == Flow::Enough {
                    return Ok(());
                }
                if !self.advance(&mut chosen, &sims, meter)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Moves `chosen`, which holds ascending indices into `sims`, on to the next set of instances that share no
    /// cell; false after the last. Of three where 0 and 1 share a cell, the sets are {}, {0}, {0, 2}, {1}, {1, 2}, {2}.
    fn advance(&self, chosen: &mut Vec<usize>, sims: &[usize], meter: &mut Meter) -> Result<bool, Stop> {
        let mut first = chosen.last().map_or(0, |last| last + 1);
        loop {
            meter.tick(((sims.len() - first) * (chosen.len() + 1)) as u64)?;
            let fits = |&sim: &usize| chosen.iter().all(|&other| self.are_apart(sims[sim], sims[other]));
            if let Some(sim) = (first..sims.len()).find(fits) {
                chosen.push(sim);
                return Ok(true);
            }
            let Some(last) = chosen.pop() else { return Ok(false) };
            first = last + 1;
        }
    }

    fn are_apart(&self, one: usize, other: usize) -> bool {
        let cells = &self.model.instances[other].cells;
        self.model.instances[one].cells.iter().all(|cell| cells.binary_search(cell).is_err())
    }

    /// Visits each board that firing these instances can give. `values` holds both boards.
    fn fire(
        &self,
        fired: &[usize],
        values: &mut [Value],
        step: usize,
        meter: &mut Meter,
        visit: &mut Visit,
    ) -> Result<Flow, Stop> {
        let (model, count) = (self.model, self.cells.len());
        let instances = || fired.iter().map(|&index| &model.instances[index]);
        values.copy_within(..count, count);
        instances().flat_map(|instance| &instance.cells).for_each(|&cell| values[count + cell] = UNKNOWN);
        instances().for_each(|instance| instance.formula.force(values));
        let work = 10
            + self.condition_work
            + count as u64
            + instances().map(|instance| 4 * instance.cells.len() as u64).sum::<u64>();
        let may_hold = |values: &[Value], meter: &mut Meter| {
            meter.tick(work)?;
            Ok(instances().all(|instance| instance.formula.may_hold(values))
                && model.may_be_lawful(&values[count..], step + 1))
        };
        let spots = self.unknown(values, count);
        each_filling(values, &spots, meter, may_hold, |values, meter| {
            visit(meter, &self.pack(&values[count..], step + 1), fired)
        })
    }
}

impl Space for BoardSpace<'_> {
    fn start(&self) -> Vec<u64> {
        vec![0; self.words]
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        self.stage.get(state) as usize > self.first_goal_stage && self.model.end.may_hold(&self.unpack(state))
    }

    fn expand(
        &self,
        state: &[u64],
        _: Pruning,
        meter: &mut Meter,
        mut visit: impl FnMut(&mut Meter, &[u64], u64) -> Result<Flow, Stop>,
    ) -> Result<(), Stop> {
        self.each_step(state, meter, &mut |meter, next, _| visit(meter, next, 1))
    }
}
