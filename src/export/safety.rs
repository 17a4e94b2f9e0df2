//! The land rules of one crossing as a list of cases, each a plain conjunction of who is where.

use crate::scenario::{EntityId, Expr, Interval, PlaceId, Rule, Scenario};
use crate::search::{Meter, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    At(PlaceId),
    /// At neither end of the crossing.
    Elsewhere,
}

/// Where some entities outside the crew are.
pub type Case = Vec<(EntityId, Seen)>;

enum Verdict {
    Safe,
    Broken,
    DependsOn(EntityId),
}

/// Disjoint cases that together are exactly the positions in which the crew may land.
pub fn safe_cases(
    scenario: &Scenario,
    crew: &[EntityId],
    ends: [PlaceId; 2],
    meter: &mut Meter,
) -> Result<Vec<Case>, Stop> {
    let mut choices = vec![Seen::At(ends[0]), Seen::At(ends[1])];
    choices.extend((scenario.places.len() > 2).then_some(Seen::Elsewhere));
    let (mut safe, mut open) = (Vec::new(), vec![Case::new()]);
    while let Some(case) = open.pop() {
        meter.tick(crate::puzzle::Census::work(scenario) * 4 + 10 * scenario.entity_count() as u64)?;
        let mut known = vec![None; scenario.entity_count()];
        crew.iter().for_each(|&entity| known[entity] = Some(Seen::At(ends[1])));
        case.iter().for_each(|&(entity, seen)| known[entity] = Some(seen));
        match judge(scenario, &known, ends) {
            Verdict::Safe => {
                meter.claim(size_of_val(&case[..]) + 32)?;
                safe.push(case);
            }
            Verdict::Broken => {}
            Verdict::DependsOn(entity) => {
                open.extend(choices.iter().map(|&seen| [&case[..], &[(entity, seen)]].concat()))
            }
        }
    }
    Ok(safe)
}

fn judge(scenario: &Scenario, known: &[Option<Seen>], ends: [PlaceId; 2]) -> Verdict {
    let mut verdict = Verdict::Safe;
    for place in ends {
        let presence = |entity: EntityId| {
            known[entity].map_or(Interval::EITHER, |seen| Interval::exactly((seen == Seen::At(place)).into()))
        };
        let mut tallies = vec![Interval::exactly(0); scenario.tally_count];
        for entity in 0..known.len() {
            for share in scenario.shares(entity) {
                tallies[share.tally] =
                    tallies[share.tally].plus(presence(entity).times(Interval::exactly(share.amount.into())));
            }
        }
        for (rule, unit) in scenario
            .rules
            .iter()
            .filter(|rule| rule.scope.covers(place))
            .flat_map(|rule| scenario.instances(rule).map(move |unit| (rule, unit)))
        {
            let range = rule.forbidden.range(&|leaf| match *leaf {
                Expr::Tally(tally) => tallies[tally],
                Expr::Member(role) => presence(unit[role]),
                _ => Interval::exactly((place == ends[1]).into()),
            });
            match range.map_or(Interval::EITHER, Interval::truth) {
                Interval { least: 1, .. } => return Verdict::Broken,
                Interval { most: 1, .. } if matches!(verdict, Verdict::Safe) => {
                    let unknown = (0..known.len())
                        .find(|&entity| known[entity].is_none() && reads(scenario, rule, &unit, entity));
                    verdict = Verdict::DependsOn(
                        unknown.expect("an undecided rule reads somebody who is not placed"),
                    );
                }
                _ => {}
            }
        }
    }
    verdict
}

fn reads(scenario: &Scenario, rule: &Rule, unit: &[EntityId], entity: EntityId) -> bool {
    rule.forbidden.any(&|part| match *part {
        Expr::Tally(tally) => scenario.shares(entity).any(|share| share.tally == tally),
        Expr::Member(role) => unit[role] == entity,
        _ => false,
    })
}
