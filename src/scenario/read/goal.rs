//! `EndWhen` and `Maximize`.

use super::fields::Fields;
use super::parties::OpenTest;
use super::reader::Reader;
use crate::base::decimal::Unit;
use crate::game::Score;
use crate::scenario::keys::Key;
use crate::scenario::lower::Setting;
use crate::scenario::{Clause, Glosser, Nouns, at_place};

#[derive(Default)]
pub struct WrittenGoal {
    pub unmet: Option<OpenTest>,
    pub end_condition: Option<Clause>,
    pub score: Option<Score>,
    pub score_unit: Unit,
}

impl WrittenGoal {
    pub fn read(reader: &mut Reader, top: &Fields) -> Self {
        let (mut goal, there) = (Self::default(), at_place(&reader.places.names[reader.places.last()]));
        if let Some(field) = top.get(Key::EndWhen)
            && let Some((formula, lowered)) = reader.expression(field, Setting::EndWhen)
        {
            let words = Glosser::short_claim(&Nouns::as_written(reader.names), "", &formula, &there);
            reader.gloss(field.whole_span(), format!("A plan may end only when {words}."));
            goal.end_condition = Some(Clause { span: field.span(), words });
            reader.statements.end_when = Some(formula);
            goal.unmet =
                Some(OpenTest { expr: lowered.expr.negated(), indexed: lowered.indexed, span: lowered.span });
        }
        if let Some(field) = top.get(Key::Maximize)
            && let Some((formula, lowered)) = reader.expression(field, Setting::Maximize)
        {
            reader.gloss(
                field.whole_span(),
                format!(
                    "A plan's score is {} at its end. The highest wins.",
                    reader.quantity(&formula, &there)
                ),
            );
            reader.statements.score = Some(formula);
            goal.score = Some(Score { expr: lowered.expr, ceiling: lowered.range.most as i64 });
            goal.score_unit = lowered.unit;
        }
        goal
    }
}
