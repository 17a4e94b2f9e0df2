//! A checked model, and the plain semantics against which every run is checked.

use std::ops::Range;

use super::formula::{Formula, UNKNOWN, Value, each_filling};
use super::syntax::Firing;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::search::{Budget, Flow, Meter};

pub const MAX_STAGES: usize = 100_000;

/// How long a run is to be. A stage is one board, so a run has one step fewer than it has stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stages {
    Least,
    /// At least 1, and at least the model's largest bound.
    Exactly(usize),
}

impl Stages {
    pub fn fixed(self) -> Option<usize> {
        match self {
            Self::Least => None,
            Self::Exactly(count) => Some(count),
        }
    }
}

/// The stages or steps at which something is in force.
pub type InForce = Range<usize>;
pub const ALWAYS: InForce = 0..usize::MAX;

#[derive(Clone, Debug)]
pub struct Model {
    pub lists: Vec<Vec<String>>,
    pub cells: Vec<Cell>,
    /// The length of each row of the board.
    pub shape: Vec<usize>,
    pub start: Formula,
    pub end: Formula,
    pub conditions: Vec<Condition>,
    pub instances: Vec<Instance>,
    /// The largest range bound that the stage count may not be below.
    pub largest_bound: Option<StageBound>,
}

#[derive(Clone, Copy, Debug)]
pub struct StageBound {
    pub stages: usize,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub name: String,
    pub list: usize,
    pub dots: usize,
}

#[derive(Clone, Debug)]
pub enum Condition {
    /// One of the alternatives that are in force must hold, if any are.
    OneOf(Vec<Alternative>),
    Distinct(InForce, Vec<usize>),
}

#[derive(Clone, Debug)]
pub struct Alternative {
    pub stages: InForce,
    pub formula: Formula,
}

/// A transition under one binding.
#[derive(Clone, Debug)]
pub struct Instance {
    pub rule: String,
    pub binding: String,
    pub span: Span,
    pub firing: Firing,
    pub steps: InForce,
    /// Sorted, each once.
    pub cells: Vec<usize>,
    pub formula: Formula,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub boards: Vec<Vec<Value>>,
    /// The instances that each step fires, later ones first.
    pub steps: Vec<Vec<usize>>,
}

impl Condition {
    pub fn may_hold(&self, board: &[Value], stage: usize) -> bool {
        match self {
            Self::OneOf(alternatives) => {
                let mut in_force =
                    alternatives.iter().filter(|alternative| alternative.stages.contains(&stage)).peekable();
                in_force.peek().is_none() || in_force.any(|alternative| alternative.formula.may_hold(board))
            }
            Self::Distinct(stages, _) if !stages.contains(&stage) => true,
            Self::Distinct(_, cells) => {
                let mut values: Vec<Value> =
                    cells.iter().map(|&cell| board[cell]).filter(|&value| value != UNKNOWN).collect();
                values.sort_unstable();
                values.windows(2).all(|pair| pair[0] != pair[1])
            }
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Self::OneOf(alternatives) => {
                alternatives.iter().map(|alternative| alternative.formula.size()).sum()
            }
            Self::Distinct(_, cells) => 4 * cells.len(),
        }
    }
}

impl Model {
    pub fn choices(&self, cell: usize) -> usize {
        self.lists[self.cells[cell].list].len()
    }

    pub fn symbol(&self, cell: usize, value: Value) -> &str {
        &self.lists[self.cells[cell].list][value as usize]
    }

    /// The cells of each row of the board.
    pub fn rows(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        self.shape.iter().map(move |&length| {
            end += length;
            end - length..end
        })
    }

    /// The rule and binding of each fired instance.
    pub fn labels(&self, fired: &[usize]) -> String {
        let label =
            |&index: &usize| format!("{} {}", self.instances[index].rule, self.instances[index].binding);
        fired.iter().map(label).collect::<Vec<_>>().join(", ")
    }

    /// No range may reach past the stages.
    pub fn check_stages(&self, stages: Stages) -> Result<(), Diagnostic> {
        let most = stages.fixed().unwrap_or(MAX_STAGES);
        match self.largest_bound.filter(|bound| bound.stages > most) {
            Some(StageBound { stages, span }) => Err(Diagnostic::error(
                span,
                format!("this range needs {stages} stages, but there can be only {most}"),
            )),
            None => Ok(()),
        }
    }

    /// The values that `Start` fixes outright; the others are out of their lists' range.
    pub fn known_start(&self) -> Vec<Value> {
        let mut board = vec![UNKNOWN; self.cells.len()];
        self.start.force(&mut board);
        board
    }

    pub fn fewest_stages(&self) -> usize {
        self.largest_bound.map_or(1, |bound| bound.stages.max(1))
    }

    /// The stage from which on no range begins or ends.
    pub fn horizon(&self) -> usize {
        let of_conditions = self.conditions.iter().flat_map(|condition| match condition {
            Condition::OneOf(alternatives) => {
                alternatives.iter().map(|alternative| &alternative.stages).collect()
            }
            Condition::Distinct(stages, _) => vec![stages],
        });
        let ranges = of_conditions.chain(self.instances.iter().map(|instance| &instance.steps));
        ranges
            .filter(|range| **range != ALWAYS && !range.is_empty())
            .map(|range| range.end)
            .max()
            .unwrap_or(0)
    }

    /// The stage from which on every stage is like the next, and may be the last.
    pub fn settled_stage(&self) -> usize {
        self.horizon().max(self.fewest_stages() - 1)
    }

    pub fn is_locked(&self, step: usize) -> bool {
        self.instances
            .iter()
            .any(|instance| instance.firing == Firing::Lock && instance.steps.contains(&step))
    }

    pub fn may_be_lawful(&self, board: &[Value], stage: usize) -> bool {
        self.conditions.iter().all(|condition| condition.may_hold(board, stage))
    }

    pub fn accepts(&self, run: &Run) -> bool {
        run.boards.len() == run.steps.len() + 1
            && self.start.may_hold(&run.boards[0])
            && self.end.may_hold(&run.boards[run.steps.len()])
            && run
                .boards
                .iter()
                .enumerate()
                .all(|(stage, board)| !board.contains(&UNKNOWN) && self.may_be_lawful(board, stage))
            && run
                .steps
                .iter()
                .enumerate()
                .all(|(step, fired)| self.accepts_step(step, fired, &run.boards[step..step + 2].concat()))
    }

    fn accepts_step(&self, step: usize, fired: &[usize], boards: &[Value]) -> bool {
        let fired = || fired.iter().map(|&index| &self.instances[index]);
        let of_kind = |firing| fired().filter(|instance| instance.firing == firing).count();
        let (mut touched, mut shared) = (vec![false; self.cells.len()], vec![0; self.cells.len()]);
        for (instance, &cell) in
            fired().flat_map(|instance| instance.cells.iter().map(move |cell| (instance, cell)))
        {
            touched[cell] = true;
            shared[cell] += usize::from(instance.firing == Firing::Simultaneous);
        }
        fired().all(|instance| instance.steps.contains(&step) && instance.formula.may_hold(boards))
            && of_kind(Firing::Alone) + of_kind(Firing::Lock) <= 1
            && shared.iter().all(|&count| count <= 1)
            && (!self.is_locked(step) || of_kind(Firing::Lock) == 1)
            && (0..touched.len()).all(|cell| touched[cell] || boards[cell] == boards[cell + touched.len()])
    }

    /// With two symbols, the cell that every transition moves: the model is then a river.
    pub fn raft(&self) -> Option<usize> {
        let list = self.cells[0].list;
        if self.lists[list].len() != 2 || self.cells.iter().any(|cell| cell.list != list) {
            return None;
        }
        let mut meter = Meter::new(&Budget::default());
        meter.allow(2_000_000);
        let candidates = &self.instances.first()?.cells;
        candidates
            .iter()
            .copied()
            .find(|&cell| self.instances.iter().all(|instance| self.always_moves(instance, cell, &mut meter)))
    }

    /// Whether no filling of the other cells lets the instance fire and leave this cell as it was.
    fn always_moves(&self, instance: &Instance, cell: usize, meter: &mut Meter) -> bool {
        let (count, work) = (self.cells.len(), instance.formula.size() as u64);
        let others = instance.cells.iter().filter(|&&other| other != cell);
        let spots: Vec<_> = others.flat_map(|&other| [(other, 2), (other + count, 2)]).collect();
        let can_stay = |side: Value| {
            let mut values = vec![UNKNOWN; 2 * count];
            (values[cell], values[cell + count]) = (side, side);
            let may_hold = |values: &[Value], meter: &mut Meter| {
                meter.tick(work + count as u64 / 8).map(|()| instance.formula.may_hold(values))
            };
            each_filling(&mut values, &spots, meter, may_hold, |_, _| Ok(Flow::Enough)) != Ok(Flow::More)
        };
        instance.cells.contains(&cell) && ![0, 1].into_iter().any(can_stay)
    }
}
