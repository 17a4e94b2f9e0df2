//! How long a crossing takes.

use super::{Describer, Paragraph};
use crate::base::decimal::Decimal;
use crate::game::Timing;
use crate::scenario::Formula;
use crate::scenario::statements::TimedCrews;

impl Describer<'_> {
    pub(super) fn timed_crews(&self, TimedCrews { time, shapes }: &TimedCrews) -> Paragraph {
        vec![format!("A crossing takes a time of {time} if its crew is {}.", self.alternatives(shapes))]
    }

    pub(super) fn times(
        &self,
        timing: &Timing,
        table: &[TimedCrews],
        formula: Option<&Formula>,
    ) -> Vec<Paragraph> {
        let mut paragraphs = match timing {
            Timing::Untimed => return Vec::new(),
            Timing::Slowest if self.scenario.kinds.iter().all(|kind| !kind.time.is_given()) => {
                return vec![vec!["A crossing takes only the time that its route adds.".into()]];
            }
            Timing::Slowest => {
                let mut times = self.scenario.kinds.iter().flat_map(|kind| kind.time.written());
                let all_take_time = times.all(|time| *time > Some(Decimal::ZERO));
                let or_none = if all_take_time { "" } else { ", or no time if none of them has one" };
                vec![vec![format!(
                    "A crossing takes the longest crossing time of anyone in its crew{or_none}."
                )]]
            }
            Timing::Table { lines: _, rule: _, otherwise: _ } => {
                let lead = "The first of the following that fits a crew gives the time of its crossing. A crew that \
                            fits none may not cross.";
                [vec![lead.into()]]
                    .into_iter()
                    .chain(table.iter().map(|line| self.timed_crews(line)))
                    .collect()
            }
            Timing::Formula { expr: _, rule: _, otherwise: _ } => {
                let time = formula.map(|formula| self.quantity("in the crew", formula)).unwrap_or_default();
                vec![vec![
                    format!("The time that a crossing takes is {time}."),
                    "A crossing for which that comes to less than 0 is not allowed.".into(),
                ]]
            }
        };
        if self.scenario.game.routes.iter().flatten().any(|route| route.time > 0) {
            paragraphs[0].push("The time of its route is then added.".into());
        }
        paragraphs
    }
}
