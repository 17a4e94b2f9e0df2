//! `EndWhen` and `Maximize`.

use super::fields::Fields;
use super::parties::OpenTest;
use super::reader::Reader;
use crate::base::decimal::Unit;
use crate::game::Score;
use crate::scenario::keys::Key;
use crate::scenario::lower::Setting;

#[derive(Default)]
pub struct WrittenGoal {
    pub unmet: Option<OpenTest>,

    pub score: Option<Score>,
    pub score_unit: Unit,
}

impl WrittenGoal {
    pub fn read(reader: &mut Reader, top: &Fields) -> Self {
        let mut goal = Self::default();
        if let Some(field) = top.get(Key::EndWhen)
            && let Some((formula, lowered)) = reader.expression(field, Setting::EndWhen)
        {
            reader.statements.end_when = Some(formula);
            goal.unmet =
                Some(OpenTest { expr: lowered.expr.negated(), indexed: lowered.indexed, span: lowered.span });
        }
        if let Some(field) = top.get(Key::Maximize)
            && let Some((formula, lowered)) = reader.expression(field, Setting::Maximize)
        {
            reader.statements.score = Some(formula);
            goal.score = Some(Score { expr: lowered.expr, ceiling: lowered.range.most as i64 });
            goal.score_unit = lowered.unit;
        }
        goal
    }
}
