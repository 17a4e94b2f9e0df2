//! Groups the families that `[i]` rules tie together.

use std::collections::{BTreeSet, HashMap};

use crate::scenario::scanner::Parsed;
use crate::scenario::tally::{Tallies, Who};
use crate::scenario::{Expr, Kind, KindId, Party, Role, Rule};

/// Forms the parties, gives their families roles, and makes each rule speak of those roles.
pub fn form(
    rules: Vec<(Rule, Vec<KindId>)>,
    kinds: &mut [Kind],
    tallies: &mut Tallies,
) -> Parsed<(Vec<Rule>, Vec<Party>)> {
    let (mut parties, mut offset) = (Vec::new(), 0);
    for families in connected(&rules).into_iter().filter(|families| families.len() <= Party::MAX_FAMILIES) {
        for (index, &family) in families.iter().enumerate() {
            kinds[family].role = Some(Role { party: parties.len(), index });
        }
        let party = Party { units: kinds[families[0]].members.len(), families, offset };
        offset = party.counters().end;
        parties.push(party);
    }
    let rules = rules.into_iter().map(|(mut rule, indexed)| {
        match indexed.first().map(|&family| kinds[family].role) {
            None => {}
            Some(Some(role)) => {
                rule.party = Some(role.party);
                rule.forbidden = rule
                    .forbidden
                    .with_members(&|family| Expr::Member(kinds[family].role.unwrap_or(role).index));
            }
            Some(None) => rule.forbidden = written_out(&rule, &indexed, kinds, tallies)?,
        }
        Ok(rule)
    });
    Ok((rules.collect::<Parsed<_>>()?, parties))
}

fn connected(rules: &[(Rule, Vec<KindId>)]) -> Vec<Vec<KindId>> {
    let mut links: HashMap<KindId, Vec<KindId>> = HashMap::new();
    for pair in rules.iter().flat_map(|rule| rule.1.windows(2)) {
        links.entry(pair[0]).or_default().push(pair[1]);
        links.entry(pair[1]).or_default().push(pair[0]);
    }
    let mut left: BTreeSet<KindId> = rules.iter().flat_map(|rule| &rule.1).copied().collect();
    let mut groups = Vec::new();
    while let Some(first) = left.pop_first() {
        let (mut group, mut waiting) = (Vec::new(), vec![first]);
        while let Some(family) = waiting.pop() {
            group.push(family);
            waiting.extend(links.get(&family).into_iter().flatten().filter(|other| left.remove(other)));
        }
        group.sort_unstable();
        groups.push(group);
    }
    groups
}

/// Too many families for a party: the rule is repeated for each i, naming the members.
fn written_out(rule: &Rule, indexed: &[KindId], kinds: &[Kind], tallies: &mut Tallies) -> Parsed<Expr> {
    let for_unit = |unit: usize| {
        tallies.mention(rule.forbidden.size(), rule.span)?;
        let mut members = HashMap::new();
        for &family in indexed {
            members.insert(
                family,
                tallies.count(&[Who::Member(family, kinds[family].members.start + unit)], rule.span)?,
            );
        }
        Ok(rule.forbidden.with_members(&|family| Expr::Tally(members[&family])))
    };
    (0..kinds[indexed[0]].members.len()).map(for_unit).collect::<Parsed<_>>().map(Expr::Or)
}
