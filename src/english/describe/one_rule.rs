//! One part of a puzzle by itself, in the sentences that its whole description has for it.

use itertools::Itertools;

use super::{Describer, Paragraph};
use crate::base::words::{capitalized, count, printable, shortened, whole_list};
use crate::game::{Limit, Measure, RuleId};
use crate::scenario::statements::{Stance, Topic};
use crate::scenario::{CounterName, Kind, RuleKind, Scenario, Shape, Who, spelling};

/// A rule may have thousands of terms, and its words must still fit a pane.
const MOST_CHARACTERS: usize = 600;

fn briefly(scenario: &Scenario, say: impl FnOnce(&Describer) -> Paragraph) -> String {
    printable(&shortened(&Describer::of(scenario, say).join(" "), MOST_CHARACTERS)).into()
}

/// `The wolf eats the goat unless the farmer is there.`
pub fn rule(scenario: &Scenario, id: RuleId) -> String {
    briefly(scenario, |describer| describer.one_rule(id))
}

/// What an entry of the rules asks of a group, to follow where that group is: `the dog may not be with the wolf`.
pub fn demand(scenario: &Scenario, index: usize) -> String {
    let demand = &scenario.statements.demands[index];
    briefly(scenario, |describer| vec![describer.in_any_group(demand.stance, &demand.formula)])
}

/// What a group that matches a pattern holds.
pub fn pattern(scenario: &Scenario, shape: &Shape) -> String {
    briefly(scenario, |describer| vec![describer.shape(shape)])
}

/// `the fuel count is at least 2`, to follow "only when".
pub fn end_condition(scenario: &Scenario) -> Option<String> {
    let formula = scenario.statements.end_when.as_ref()?;
    let (for_each, claim) = Describer::of(scenario, |describer| describer.end_condition(formula));
    Some(printable(&shortened(&(for_each + &claim), MOST_CHARACTERS)).into())
}

/// `the raft holds at most 2`, for a limit of the puzzle or one that might take its place.
pub fn limit(scenario: &Scenario, limit: Limit) -> String {
    let amount = scenario.amount(limit);
    let (rafts, bound) = match limit.measure {
        Measure::Time => return format!("the total time is at most {amount}"),
        Measure::Crossings => return format!("a plan has at most {}", count(amount, "crossing")),
        Measure::Seats(rafts) => (rafts, "holds"),
        Measure::Load(rafts) => (rafts, "bears a weight of"),
    };
    let bound_rafts = scenario.vessels.iter().enumerate().filter(|&(raft, _)| rafts.has(raft));
    let names: Vec<_> = bound_rafts.map(|(_, vessel)| format!("the {}", vessel.name())).collect();
    let each = if names.len() > 1 { "each of " } else { "" };
    format!("{each}{} {bound} at most {amount}", whole_list(names, "and"))
}

/// What the text at this offset means.
pub fn meaning_at(scenario: &Scenario, offset: usize) -> Option<String> {
    let there = scenario.statements.topics.iter().filter(|(span, _)| span.touches(offset));
    let &(_, topic) = there.min_by_key(|(span, _)| span.range().len())?;
    Some(briefly(scenario, |describer| describer.topic(topic))).filter(|words| !words.is_empty())
}

impl Describer<'_> {
    fn topic(&self, topic: Topic) -> Paragraph {
        let Scenario { game, kinds, statements, night, .. } = self.scenario;
        match topic {
            // A limit on time also changes what a best plan has least of, which its writer should see.
            Topic::Rule(id) if game.limit(id).is_some_and(|limit| limit.measure == Measure::Time) => {
                self.topic(Topic::Aim)
            }
            Topic::Rule(id) => self.one_rule(id).into_iter().chain(self.advice(id)).collect(),
            Topic::Allowed { rule, shape } => {
                let shape = self.shape(&statements.pattern_rules[rule].shapes[shape]);
                vec![format!("This allows a group of {shape}.")]
            }
            Topic::TimedCrews(line) => self.timed_crews(&statements.duration_table[line]),
            Topic::Times => self.times(&game.timing, &[], statements.duration.as_ref()).concat(),
            Topic::Cast => self.cast(),
            Topic::Types => {
                self.types(kinds.iter().flat_map(Kind::type_names).sorted().dedup().map_into().collect())
            }
            Topic::Amounts => self.values(&game.timing).concat(),
            Topic::Diets => self.diets(&statements.diets),
            Topic::Trips => self.trips(|_| true),
            Topic::Rowers => self.rowers(&game.rowing),
            Topic::Night => night.iter().map(|night| format!("It is night {night}.")).collect(),
            Topic::Raft(raft) => self.raft(raft, &game.rafts[raft]),
            Topic::Places => self.places(&game.routes),
            Topic::Counter(counter) => self.counter(&statements.counters[counter]),
            Topic::Goal => self.goal(&game.rafts, statements.end_when.as_ref()),
            Topic::Aim => self.aim(&game.limits, game.objective, statements.score.as_ref()),
        }
    }

    /// For the writer of a rule that is often meant in another way.
    fn advice(&self, id: RuleId) -> Option<String> {
        let RuleKind::Demand(index) = self.scenario.rule(id).kind else { return None };
        let demand = Some(&self.scenario.statements.demands[index])
            .filter(|demand| demand.stance == Stance::Forbids)?;
        let [more, fewer] = self.bare_comparison(&demand.formula)?.0.map(spelling);
        Some(format!("To allow that, write \"{more} outnumbers {fewer}\"."))
    }

    fn one_rule(&self, id: RuleId) -> Paragraph {
        let Scenario { game, statements, .. } = self.scenario;
        match self.scenario.rule(id).kind {
            RuleKind::Demand(index) => self.demand(&statements.demands[index]),
            RuleKind::Eats(index) => vec![self.diet(&statements.diets[index], &self.guards())],
            RuleKind::Disallowed { rule, shape } => {
                let rule = &statements.pattern_rules[rule];
                self.pattern_rule(rule.scope, Stance::Forbids, &rule.shapes[shape..=shape]).concat()
            }
            RuleKind::Allowed(rule) => {
                let rule = &statements.pattern_rules[rule];
                self.pattern_rule(rule.scope, Stance::Requires, &rule.shapes).concat()
            }
            RuleKind::AllowedLoads => {
                game.allowed_loads.iter().flat_map(|loads| self.allowed_loads(loads)).collect()
            }
            RuleKind::Duration => vec!["A crew may cross only if it has a crossing time.".into()],
            RuleKind::Limit(_) => {
                Vec::from_iter(game.limit(id).map(|own| capitalized(&limit(self.scenario, own)) + "."))
            }
            RuleKind::Range(counter) if self.scenario.counters[counter] != CounterName::Trips => {
                vec![self.range(&statements.counters[counter])]
            }
            RuleKind::Range(_) => {
                let Some(range) = game.ranges.iter().find(|range| range.rule == id) else {
                    return Vec::new();
                };
                self.trips(|who: &Who| range.holders.contains(&who.first(&self.scenario.kinds)))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::diagnostic::Diagnostics;

    #[test]
    fn the_editor_says_a_rule_as_the_description_does() {
        let text = r#"{"Entities": [{"Id": 0, "Name": "Ann", "CanRow": true}, {"Id": 1, "Name": "Bob", "MaxTrips": 2},
                {"Name": "Goat", "Count": 2, "Eats": "Bob"}], "Counters": {"fuel": {"Max": 9, "Next": "fuel + 1"}},
            "BanksConstraints": {"DisallowedBankConfigurations": "1 !0 * ..."},
            "Rules": [{"Where": "Left", "Never": "Goat and Bob and not Ann"}]}"#;
        let scenario = crate::scenario::read(text, &Default::default(), &Diagnostics::default()).unwrap();
        let whole = super::super::paragraphs(&scenario).join(" ");
        for (at, words) in [
            ("!0", "No bank may hold Bob and at least one other, without Ann."),
            ("Where", "On the left bank, no goat may be with Bob unless Ann is there."),
            ("Eats", "A goat eats Bob when they are together."),
            ("MaxTrips", "Bob may be in the crew of at most 2 crossings."),
            ("fuel", "No crossing may take the fuel count below 0 or above 9."),
            ("CanRow", "Only Ann can row."),
        ] {
            assert_eq!(meaning_at(&scenario, text.find(at).unwrap()).as_deref(), Some(words));
            assert!(whole.contains(words), "{words}");
        }
    }

    #[test]
    fn the_editor_points_from_a_comparison_to_outnumber() {
        let text = "cast: 3 monks, 3 orcs\nseats: 2\nrowers: all\nnever: orcs > monks";
        let scenario = crate::scenario::read(text, &Default::default(), &Diagnostics::default()).unwrap();
        let meaning = meaning_at(&scenario, text.len()).unwrap();
        assert!(meaning.ends_with("no monk. To allow that, write \"orc outnumbers monk\"."), "{meaning}");
    }

    #[test]
    fn the_editor_says_that_a_time_limit_changes_the_aim() {
        let text = "cast: Ann, big monkey, bag of beans, old Dee\nseats: 2\nrowers: all\ntimes: all 1\ntime limit: 30";
        let scenario = crate::scenario::read(text, &Default::default(), &Diagnostics::default()).unwrap();
        assert!(
            meaning_at(&scenario, text.len()).unwrap().contains("30. Find a plan with the fewest crossings")
        );
        assert!(
            meaning_at(&scenario, 0)
                .unwrap()
                .contains("of Ann, the big monkey, the bag of beans and old Dee.")
        );
    }
}
