//! How long a crossing takes.

use super::{Describer, Paragraph};
use crate::base::decimal::Decimal;
use crate::game::Timing;
use crate::scenario::Formula;
use crate::scenario::statements::TimedCrews;

impl Describer<'_> {
    fn everyone_has_a_time(&self) -> bool {
        self.scenario
            .kinds
            .iter()
            .flat_map(|kind| kind.time.written())
            .all(|time| time.is_some_and(|time| time > Decimal::ZERO))
    }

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
            Timing::Slowest if self.everyone_has_a_time() => {
                vec![vec!["A crossing takes the longest crossing time of anyone in its crew.".into()]]
            }
            Timing::Slowest => vec![vec![
                "A crossing takes the longest crossing time of anyone in its crew, or no time if none of them has one."
                    .into(),
            ]],
            Timing::Table { lines: _, rule: _, otherwise: _ } => {
                let lead = "The first of the following that fits a crew gives the time of its crossing. A crew that \
                            fits none may not cross.";
                [vec![lead.into()]].into_iter().chain(table.iter().map(|line| self.timed_crews(line))).collect()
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
