//! Solves a game in the form in which its parties were found, and gives the answer in its own numbers.

use std::sync::Arc;

use super::nearest::Nearest;
use super::progress::Progress;
use super::task::Task;
use super::verdict::{Interim, Replay, Verdict};
use crate::game::{Plan, Renumbered};
use crate::search::{Budget, Meter, Stop};

/// `None` unless the renumbered game has this many times fewer states. `run` solves it.
pub fn solve(
    task: &Task,
    renumbered: &Renumbered,
    least_gain: f64,
    progress: &mut Progress,
    meter: &mut Meter,
    run: impl FnOnce(&Task, &mut Progress, &mut Meter) -> Result<Verdict, Stop>,
) -> Option<Result<Verdict, Stop>> {
    let (game, start) = (&renumbered.game, &task.start.renumbered(task.game, renumbered));
    let inner = &Task::new(game, start, task.until);
    // A large cast has more states than a float can count, but fewer classes are a gain there too.
    if inner.layout.most_states() * least_gain > task.layout.most_states()
        || inner.layout.classes.len() >= task.layout.classes.len()
    {
        return None;
    }
    let original = |plan: &Plan, meter: &mut Meter| {
        let crossings = plan.steps.iter().map(|step| renumbered.original_crossing(&step.crossing));
        Replay::all(task.game, task.start.clone(), crossings, meter)
    };
    let (wanted, budget, mut told) = (progress.wanted, meter.budget.clone(), None::<Arc<Plan>>);
    let mut pass_on = |Interim { plan, bound }: &Interim| {
        progress.raise_bound(*bound);
        if let Some(plan) = plan.as_ref().filter(|&plan| Some(plan) != told.as_ref()) {
            original(plan, &mut Meter::new(&Budget { effort: u64::MAX, ..budget.clone() }))
                .into_iter()
                .for_each(|plan| progress.offer(plan));
            told = Some(plan.clone());
        }
    };
    let verdict = run(inner, &mut Progress::new(game, start, wanted, &mut pass_on), meter);
    Some(verdict.and_then(|verdict| {
        Ok(match verdict {
            Verdict::Solved { plan, optimal } => Verdict::Solved { plan: original(&plan, meter)?, optimal },
            Verdict::Unsolvable(nearest) => {
                let positions = nearest
                    .positions
                    .iter()
                    .map(|position| renumbered.original_whereabouts(position))
                    .collect();
                Verdict::Unsolvable(Nearest { positions, ..nearest })
            }
        })
    }))
}
