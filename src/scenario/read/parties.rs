//! Groups the families that `[i]` rules tie together.
//!
//! If one rule speaks of `Wife[i]` and `Husband[i]`, and another of `Husband[i]` and `Dog[i]`, the three families
//! form one *party*. Its i-th *unit* is the i-th wife, husband and dog, and each family has a *role*, which is its
//! place in a unit. The solver can then treat whole units as interchangeable.

use std::collections::{BTreeSet, HashMap};

use crate::base::diagnostic::Span;
use crate::game::{Among, Party, Role, Term, Test};
use crate::scenario::lower::Expr;
use crate::scenario::scanner::Parsed;
use crate::scenario::tally::{Tallies, Who};
use crate::scenario::{Kind, KindId};

/// A test whose `[i]` families have no roles yet.
pub struct OpenTest {
    pub expr: Expr,
    pub indexed: Vec<KindId>,
    pub span: Span,
}

pub struct Parties {
    pub parties: Vec<Party>,
    /// By kind.
    pub roles: Vec<Option<Role>>,
}

impl Parties {
    /// From the families that each test indexes.
    pub fn form(kinds: &[Kind], indexed: Vec<&[KindId]>) -> Self {
        let (mut parties, mut roles) = (Vec::new(), vec![None; kinds.len()]);
        for families in
            connected(&indexed).into_iter().filter(|families| families.len() <= Party::MAX_FAMILIES)
        {
            for (index, &family) in families.iter().enumerate() {
                roles[family] = Some(Role { party: parties.len(), index });
            }
            let firsts = families.iter().map(|&family| kinds[family].members.start).collect();
            parties.push(Party { firsts, units: kinds[families[0]].members.len() });
        }
        Self { parties, roles }
    }

    /// Makes a test speak of roles. With too many families for a party, it is repeated for each i instead,
    /// naming the members.
    pub fn close(
        &self,
        OpenTest { expr, indexed, span }: OpenTest,
        kinds: &[Kind],
        tallies: &mut Tallies,
    ) -> Parsed<Test> {
        let Some(&first) = indexed.first() else { return Ok(Test { expr, party: None }) };
        if let Some(role) = self.roles[first] {
            let role_of = |family: KindId| Ok(Among::Member(self.roles[family].unwrap_or(role).index));
            return Ok(Test { expr: with_members(&expr, role_of)?, party: Some(role.party) });
        }
        let for_unit = |unit: usize| {
            tallies.mentions.add(expr.size(), span)?;
            with_members(&expr, |family| {
                let member = Who::Member(family, kinds[family].members.start + unit);
                tallies.count(&[member], span).map(Among::Set)
            })
        };
        let each: Parsed<_> = (0..kinds[first].members.len()).map(for_unit).collect();
        Ok(Test { expr: Expr::Or(each?), party: None })
    }
}

/// A copy with whom each `Family[i]` stands for replaced.
fn with_members(expr: &Expr, mut replace: impl FnMut(KindId) -> Parsed<Among>) -> Parsed<Expr> {
    expr.try_map(&mut |&term| {
        Ok(match term {
            Term::Member(family, groups) => match replace(family)? {
                Among::Member(role) => Term::Member(role, groups),
                Among::Set(tally) => Term::Tally(tally, groups),
            },
            Term::Folded { fold, quantity, among: Among::Member(family), groups } => {
                Term::Folded { fold, quantity, among: replace(family)?, groups }
            }
            Term::Folded { among: Among::Set(_), .. }
            | Term::Tally(..)
            | Term::Rafts(_)
            | Term::SharedCounter(_)
            | Term::Mine(_)
            | Term::From(_)
            | Term::To(_)
            | Term::By(_)
            | Term::Duration => term,
        })
    })
}

/// The sets of families that the rules link, directly or through others. Each set is sorted.
fn connected(rules: &[&[KindId]]) -> Vec<Vec<KindId>> {
    let mut links: HashMap<KindId, Vec<KindId>> = HashMap::new();
    for pair in rules.iter().flat_map(|indexed| indexed.windows(2)) {
        links.entry(pair[0]).or_default().push(pair[1]);
        links.entry(pair[1]).or_default().push(pair[0]);
    }
    let mut left: BTreeSet<KindId> = rules.iter().copied().flatten().copied().collect();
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
