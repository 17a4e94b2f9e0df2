//! A model unrolled into clauses, stage by stage. Each cell has one variable for each of its symbols.
//!
//! Most clauses have a *guard*, a literal that switches them on. A transition's guard is its firing, so `a => b` on
//! the cell c at step 3 gives "if it fires, c is a on board 3" and "if it fires, c is b on board 4". A cell that no
//! fired transition touches is equal on both boards. `End` has a guard too, which is assumed for one question only,
//! so all the clauses, learnt ones included, still hold when a stage is added.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};

use super::formula::{Formula, UNKNOWN, Value};
use super::model::{Condition, Model, Run};
use super::syntax::Firing;
use crate::search::{Budget, Meter, Stop};

/// Rough sizes in the solver, with its watch lists and the slack of its growing tables.
const VARIABLE_BYTES: usize = 200;
const CLAUSE_BYTES: usize = 64;
const LITERAL_BYTES: usize = 10;

/// Stops the solver at a limit of the budget, or when its decisions are spent.
struct Watch {
    budget: Budget,
    decisions_left: Cell<u64>,
    spare_bytes: isize,
}

impl Callbacks for Watch {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.spare_bytes -= (CLAUSE_BYTES + LITERAL_BYTES * clause.len()) as isize;
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.spare_bytes += (CLAUSE_BYTES + LITERAL_BYTES * clause.len()) as isize;
    }

    fn stop(&self) -> bool {
        self.decisions_left.set(self.decisions_left.get().saturating_sub(1));
        self.decisions_left.get() == 0 || self.spare_bytes < 0 || self.budget.check().is_err()
    }
}

pub struct Unrolling<'a> {
    model: &'a Model,
    solver: batsat::Solver<Watch>,
    /// The cells of one board after another, each with a literal for each value.
    cells: Vec<Vec<Lit>>,
    /// For each step, the instances in range.
    steps: Vec<Vec<Fire>>,
    meter: Meter,
}

#[derive(Clone, Copy)]
struct Fire {
    instance: usize,
    /// True if it fires.
    literal: Lit,
}

type Encoded<T = ()> = Result<T, Stop>;

impl<'a> Unrolling<'a> {
    pub fn new(model: &'a Model, budget: &Budget) -> Self {
        let watch = Watch {
            budget: budget.clone(),
            decisions_left: Cell::new(0),
            spare_bytes: budget.table_memory() as isize,
        };
        let solver = batsat::Solver::new(SolverOpts::default(), watch);
        let mut meter = Meter::new(budget);
        meter.begin("SAT");
        Self { model, solver, cells: Vec::new(), steps: Vec::new(), meter }
    }

    pub fn stages(&self) -> usize {
        self.cells.len() / self.model.cells.len()
    }

    pub fn stats(&self) -> crate::search::Stats {
        self.meter.snapshot()
    }

    fn claim(&mut self, bytes: usize) -> Encoded {
        self.meter.claim(bytes)?;
        self.solver.cb_mut().spare_bytes -= bytes as isize;
        self.meter.tick(20)
    }

    fn variable(&mut self) -> Encoded<Lit> {
        self.claim(VARIABLE_BYTES)?;
        Ok(Lit::new(self.solver.new_var_default(), true))
    }

    /// One of the literals must be true, if the guard is.
    fn clause(&mut self, guard: Option<Lit>, literals: &[Lit]) -> Encoded {
        self.claim(CLAUSE_BYTES + LITERAL_BYTES * literals.len())?;
        self.solver
            .add_clause_reuse(&mut literals.iter().copied().chain(guard.map(|guard| !guard)).collect());
        Ok(())
    }

    /// Five at a time are kept apart in pairs, and one more variable stands for any of those before. Of a to g, no
    /// two of a to e are true, each of them implies x, and no two of f, g and x are true.
    fn at_most_one(&mut self, literals: &[Lit]) -> Encoded {
        let mut earlier = None;
        let mut chunks = literals.chunks(5).peekable();
        while let Some(chunk) = chunks.next() {
            let few: Vec<Lit> = chunk.iter().copied().chain(earlier).collect();
            earlier = chunks.peek().map(|_| self.variable()).transpose()?;
            for (index, &one) in few.iter().enumerate() {
                few[..index].iter().try_for_each(|&other| self.clause(Some(one), &[!other]))?;
                earlier.map_or(Ok(()), |any| self.clause(Some(one), &[any]))?;
            }
        }
        Ok(())
    }

    /// An index into `cells`.
    fn at(&self, spot: usize, board: usize) -> usize {
        board * self.model.cells.len() + spot
    }

    /// If the guard is true, it has this truth that two cells hold the same symbol.
    fn equal(&mut self, guard: Option<Lit>, [one, other]: [usize; 2], truth: bool) -> Encoded {
        let pairs: Vec<(Lit, Lit)> =
            self.cells[one].iter().copied().zip(self.cells[other].iter().copied()).collect();
        pairs.into_iter().try_for_each(|(one, other)| match truth {
            true => self.clause(guard, &[!one, other]).and_then(|()| self.clause(guard, &[one, !other])),
            false => self.clause(guard, &[!one, !other]),
        })
    }

    /// If the guard is true, the formula has this truth on a board.
    fn require(&mut self, guard: Option<Lit>, formula: &Formula, truth: bool, board: usize) -> Encoded {
        match (formula, truth) {
            (Formula::Not(inner), _) => self.require(guard, inner, !truth, board),
            (Formula::Same(one, other), _) => {
                self.equal(guard, [*one, *other].map(|spot| self.at(spot, board)), truth)
            }
            (Formula::All(parts), true) | (Formula::Any(parts), false) => {
                parts.iter().try_for_each(|part| self.require(guard, part, truth, board))
            }
            (Formula::All(parts) | Formula::Any(parts), _) => self.require_some(guard, parts, truth, board),
            (Formula::Is(..), _) => self.require_some(guard, [formula], truth, board),
        }
    }

    fn require_some<'f>(
        &mut self,
        guard: Option<Lit>,
        parts: impl IntoIterator<Item = &'f Formula>,
        truth: bool,
        board: usize,
    ) -> Encoded {
        let witnesses =
            parts.into_iter().map(|part| self.witness(part, truth, board)).collect::<Encoded<Vec<_>>>()?;
        self.clause(guard, &witnesses)
    }

    /// A literal that is true only if the formula has this truth.
    fn witness(&mut self, formula: &Formula, truth: bool, board: usize) -> Encoded<Lit> {
        match formula {
            Formula::Is(spot, value) => {
                let literal = self.cells[self.at(*spot, board)][*value as usize];
                Ok(if truth { literal } else { !literal })
            }
            Formula::Not(inner) => self.witness(inner, !truth, board),
            _ => {
                let witness = self.variable()?;
                self.require(Some(witness), formula, truth, board).map(|()| witness)
            }
        }
    }

    /// Adds a board, under the conditions of a stage, that no step leads to yet.
    pub fn add_board(&mut self, stage: usize) -> Encoded {
        let (model, index) = (self.model, self.stages());
        for cell in 0..model.cells.len() {
            let values = (0..model.choices(cell)).map(|_| self.variable()).collect::<Encoded<Vec<_>>>()?;
            self.clause(None, &values)?;
            self.at_most_one(&values)?;
            self.cells.push(values);
        }
        self.meter.stats.depth = stage as u64;
        model.conditions.iter().try_for_each(|condition| match condition {
            Condition::OneOf(alternatives) => {
                let in_force = alternatives.iter().filter(|alternative| alternative.stages.contains(&stage));
                match in_force.map(|alternative| &alternative.formula).collect::<Vec<_>>()[..] {
                    [] => Ok(()),
                    [only] => self.require(None, only, true, index),
                    ref several => self.require_some(None, several.iter().copied(), true, index),
                }
            }
            Condition::Distinct(stages, _) if !stages.contains(&stage) => Ok(()),
            Condition::Distinct(_, cells) => (0..model.choices(cells[0])).try_for_each(|value| {
                let holders: Vec<_> =
                    cells.iter().map(|&cell| self.cells[self.at(cell, index)][value]).collect();
                self.at_most_one(&holders)
            }),
        })
    }

    pub fn add_stage(&mut self) -> Encoded {
        let model = self.model;
        self.add_board(self.stages())?;
        let Some(step) = self.stages().checked_sub(2) else {
            return self.require(None, &model.start, true, 0);
        };
        let (mut fires, mut touching) = (Vec::new(), vec![Vec::new(); model.cells.len()]);
        for (index, instance) in
            model.instances.iter().enumerate().filter(|(_, instance)| instance.steps.contains(&step))
        {
            let fire = Fire { instance: index, literal: self.variable()? };
            self.require(Some(fire.literal), &instance.formula, true, step)?;
            instance.cells.iter().for_each(|&cell| touching[cell].push(fire));
            fires.push(fire);
        }
        let of_kinds = |fires: &[Fire], kinds: &[Firing]| -> Vec<Lit> {
            fires
                .iter()
                .filter(|fire| kinds.contains(&model.instances[fire.instance].firing))
                .map(|fire| fire.literal)
                .collect()
        };
        self.at_most_one(&of_kinds(&fires, &[Firing::Alone, Firing::Lock]))?;
        if model.is_locked(step) {
            self.clause(None, &of_kinds(&fires, &[Firing::Lock]))?;
        }
        for (cell, touching) in touching.iter().enumerate() {
            self.at_most_one(&of_kinds(touching, &[Firing::Simultaneous]))?;
            let touched = self.variable()?;
            self.clause(Some(touched), &touching.iter().map(|fire| fire.literal).collect::<Vec<_>>())?;
            self.equal(Some(!touched), [step, step + 1].map(|board| self.at(cell, board)), true)?;
        }
        self.steps.push(fires);
        Ok(())
    }

    /// A literal that is true only if the last board matches `End`.
    pub fn ends(&mut self) -> Encoded<Lit> {
        self.witness(&self.model.end, true, self.stages() - 1)
    }

    /// A literal that is true only if no board repeats from a stage on.
    pub fn never_repeats(&mut self, from: usize) -> Encoded<Lit> {
        let (guard, stages) = (self.variable()?, self.stages());
        for (one, other) in (from..stages).flat_map(|other| (from..other).map(move |one| (one, other))) {
            let differs = (0..self.model.cells.len()).map(|cell| {
                let differs = self.variable()?;
                self.equal(Some(differs), [one, other].map(|board| self.at(cell, board)), false)
                    .map(|()| differs)
            });
            let differs = differs.collect::<Encoded<Vec<_>>>()?;
            self.clause(Some(guard), &differs)?;
        }
        Ok(guard)
    }

    /// Whether the literal can be true. The decisions made are taken off `decisions`.
    pub fn can_be(&mut self, literal: Lit, decisions: &mut u64) -> Encoded<bool> {
        // In slices, so that the counters move.
        const SLICE: u64 = 30_000;
        loop {
            let slice = SLICE.min(*decisions);
            self.solver.cb_mut().decisions_left.set(slice);
            let answer = self.solver.solve_limited(&[literal]);
            *decisions -= slice - self.solver.cb().decisions_left.get();
            let stats = &mut self.meter.stats;
            (stats.expanded, stats.generated, stats.seen) =
                (self.solver.num_decisions(), self.solver.num_propagations(), self.solver.num_conflicts());
            if answer != lbool::UNDEF {
                return Ok(answer == lbool::TRUE);
            }
            self.meter.check()?;
            if self.solver.cb().spare_bytes < 0 {
                return Err(Stop::Memory);
            }
            if *decisions == 0 {
                return Err(Stop::Effort);
            }
        }
    }

    /// The run that the last satisfiable question found.
    pub fn run(&self) -> Run {
        let is_true = |literal: &Lit| self.solver.value_lit(*literal) == lbool::TRUE;
        let value =
            |values: &Vec<Lit>| values.iter().position(is_true).map_or(UNKNOWN, |value| value as Value);
        let fired = |fires: &Vec<Fire>| {
            fires.iter().filter(|fire| is_true(&fire.literal)).map(|fire| fire.instance).collect()
        };
        let boards = self.cells.chunks(self.model.cells.len()).map(|board| board.iter().map(value).collect());
        Run { boards: boards.collect(), steps: self.steps.iter().map(fired).collect() }
    }
}
