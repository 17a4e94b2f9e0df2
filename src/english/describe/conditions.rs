//! Who can row and which loads may cross, both of which may change from one crossing to the next.

use std::fmt;

use itertools::Itertools;

use super::{Describer, Paragraph};
use crate::base::decimal::Decimal;
use crate::base::words;
use crate::game::condition::{Condition, Value, ValueList};
use crate::game::{AllowedLoads, History};
use crate::scenario::Who;

const PREVIOUS_LOAD: &str = "The previous load is the total weight of the crew of the crossing before.";

impl Describer<'_> {
    pub(super) fn rowers(&self, conditions: &[Condition]) -> Paragraph {
        let rafts = &self.scenario.game.rafts;
        if rafts.iter().all(|raft| !raft.needs_rower) {
            return Vec::new();
        }
        let is_on_foot = self.is_classic_bridge() || rafts.iter().all(|raft| raft.start.is_none());
        let can = if is_on_foot { "can lead" } else { "can row" };
        let all = self.sharers(|kind| Some(&kind.rowing));
        let rowers: Vec<_> =
            all.iter().filter_map(|(shared, who)| Some((&conditions[(*shared)?], who))).collect();
        match rowers[..] {
            [] => return vec![format!("Nobody {can}.")],
            [(Condition::Fixed(true), who)] if !self.is_everyone(who) => {
                return vec![format!("Only {} {can}.", self.listed(who))];
            }
            _ => {}
        }
        let rule =
            |&(condition, who): &(_, &Vec<Who>)| self.sentence(self.doing(who, can, can) + &when(condition));
        let mut sentences: Paragraph = rowers.iter().map(rule).collect();
        if rowers.len() < all.len() {
            sentences.push(format!("Apart from these, nobody {can}."));
        }
        let values = rowers.iter().flat_map(|(condition, _)| match condition {
            Condition::Fixed(_) => Vec::new(),
            Condition::In { value, list, negated: _ } => {
                list.ranges.iter().flatten().chain([value]).collect()
            }
        });
        sentences.extend(explanations(values));
        sentences
    }

    pub(super) fn allowed_loads(&self, AllowedLoads { rule: _, list }: &AllowedLoads) -> Paragraph {
        let lead = if list.reads_load() { "On every crossing but the first, the" } else { "The" };
        let mut sentences = vec![match list.ranges[..] {
            [] => "No load is allowed, so no crew may cross.".into(),
            _ => format!("{lead} total weight of the crew must be {list}."),
        }];
        sentences.extend(explanations(list.ranges.iter().flatten()));
        sentences
    }
}

fn when(condition: &Condition) -> String {
    match condition {
        Condition::Fixed(true) => String::new(),
        Condition::Fixed(false) => format!(" {condition}"),
        Condition::In { value: _, list: _, negated } if condition.reads_load() => {
            format!(
                " on the first crossing, and after that {}{condition}",
                if *negated { "" } else { "only " }
            )
        }
        Condition::In { value, list: _, negated } => {
            let holds = |&index: &u64| condition.holds(History { index, previous_load: None });
            let first: Vec<String> = (1..=40).filter(holds).take(6).map(|index| index.to_string()).collect();
            let examples = match (value, first.len()) {
                (Value::Mod(_), 6) => format!(" (that is, on crossings {} and so on)", first.join(", ")),
                _ => String::new(),
            };
            format!(" {}{condition}{examples}", if *negated { "" } else { "only " })
        }
    }
}

/// What a reader must know to work these values out.
fn explanations<'a>(values: impl Iterator<Item = &'a Value>) -> Paragraph {
    fn gather(value: &Value, notes: &mut Vec<&'static str>) {
        let mut note = |note| notes.push(note);
        match value {
            Value::Number(_) => {}
            Value::Index => note("Crossings are numbered from 1."),
            Value::PreviousLoad => note(PREVIOUS_LOAD),
            Value::Add(terms) => terms.iter().for_each(|term| gather(term, notes)),
            Value::Mod(terms) => {
                if !matches!(terms[0], Value::Index | Value::PreviousLoad) {
                    note("A remainder has the sign of the number that is divided.");
                }
                if terms[1].constant().is_none() {
                    note("A division by 0 has no remainder, and matches nothing.");
                }
                terms.iter().for_each(|term| gather(term, notes));
            }
        }
    }
    let mut notes = Vec::new();
    values.for_each(|value| gather(value, &mut notes));
    notes.into_iter().unique().map(String::from).collect()
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |value: &Self| match value {
            Self::Add(_) | Self::Mod(_) => format!("({value})"),
            _ => value.to_string(),
        };
        match self {
            Self::Number(number) => write!(formatter, "{number}"),
            Self::Index => formatter.write_str("the crossing's number"),
            Self::PreviousLoad => formatter.write_str("the previous load"),
            Self::Add(terms) => match terms[1] {
                Self::Number(added) if added < Decimal::ZERO => {
                    write!(formatter, "{} minus {}", part(&terms[0]), -added)
                }
                _ => write!(formatter, "{} plus {}", part(&terms[0]), part(&terms[1])),
            },
            Self::Mod(terms) => {
                write!(formatter, "the remainder of {} divided by {}", part(&terms[0]), part(&terms[1]))
            }
        }
    }
}

impl fmt::Display for ValueList {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = |[low, high]: &[Value; 2]| {
            if low == high { low.to_string() } else { format!("from {low} to {high} inclusive") }
        };
        let items = words::whole_list(self.ranges.iter().map(range), "or");
        formatter.write_str(if items.is_empty() { "in an empty list" } else { &items })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(true) => formatter.write_str("on every crossing"),
            Self::Fixed(false) => formatter.write_str("on no crossing"),
            Self::In { value, list, negated: false } => write!(formatter, "when {value} is {list}"),
            Self::In { value, list, negated: true } => write!(formatter, "unless {value} is {list}"),
        }
    }
}
