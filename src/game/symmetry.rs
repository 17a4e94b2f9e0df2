//! Symmetry detection: finds parties that were written out by name.
//!
//! `W0 and H and not H0`, `W1 and H and not H1` and so on give each entity a tally of its own, so no two have the
//! same profile. Yet they are one `[i]` rule. The entities that rules name together form a unit, their roles being
//! the order in which they are first named. Units whose rules are then the same, term for term, become a party
//! with those rules. The game is unchanged but for the numbers of its entities, and can be searched on counts.

use super::{
    Among, Cast, Counter, Crossing, Entity, EntityId, Expr, Game, Goal, Guard, Party, Role, Scope, TallyId,
    Term, Test, Timing, Whereabouts,
};

/// Units are compared with one of each kind so far, so their number is limited.
const MOST_GUARDS: usize = 5_000;

/// A game with its entities in another order.
#[derive(Debug)]
pub struct Renumbered {
    pub game: Game,
    /// By entity, its number in the game that this came from.
    pub originals: Vec<EntityId>,
}

#[derive(Clone, Default)]
struct Unit {
    /// By role.
    members: Vec<EntityId>,
    guards: Vec<usize>,
}

/// Units that have the same rules.
struct Kind {
    rules: Vec<(Scope, Expr<Term>)>,
    units: Vec<Unit>,
}

impl Renumbered {
    pub fn original_crossing(&self, Crossing { leg, crew, stay }: &Crossing) -> Crossing {
        let originals =
            |entities: &[EntityId]| entities.iter().map(|&entity| self.originals[entity]).collect();
        Crossing { leg: *leg, crew: originals(crew), stay: originals(stay) }
    }

    pub fn original_whereabouts(&self, whereabouts: &Whereabouts) -> Whereabouts {
        let mut original = whereabouts.clone();
        (0..).zip(&self.originals).for_each(|(entity, &id)| original.put(id, whereabouts.location(entity)));
        original
    }
}

impl Game {
    /// `None` if no two units have the same rules.
    pub fn with_parties_found(&self) -> Option<Renumbered> {
        if self.guards.len() > MOST_GUARDS {
            return None;
        }
        let owners = self.sole_owners();
        let named_in = |guard: &Guard| {
            let mut named = Vec::new();
            guard.forbidden.expr.each_leaf(&mut |term| {
                if let Term::Tally(tally, _) = *term {
                    named.extend(
                        owners[tally]
                            .filter(|owner| guard.forbidden.party.is_none() && !named.contains(owner)),
                    );
                }
            });
            named
        };
        let named: Vec<Vec<EntityId>> = self.guards.iter().map(named_in).collect();
        let mut mentions = vec![0; self.cast.entities.len()];
        named.iter().flatten().for_each(|&entity| mentions[entity] += 1);
        let mut limits = mentions.clone();
        limits.sort_unstable();
        limits.dedup();
        // A farmer who is named in every couple's rule would join them all up, so the most named are left out in turn.
        let kinds = limits.into_iter().rev().take(3).find_map(|limit| {
            let kinds = self.kinds(units(&named, |entity| mentions[entity] <= limit), &owners);
            (!kinds.is_empty()).then_some(kinds)
        })?;
        Some(self.with_parties(kinds))
    }

    /// By tally, the one entity that it counts, if that is in no party.
    fn sole_owners(&self) -> Vec<Option<EntityId>> {
        let mut holders = vec![Vec::new(); self.cast.profiles.len()];
        self.cast.ids().for_each(|entity| holders[self.cast.entities[entity].profile].push(entity));
        let (mut owners, mut shares) = (vec![None; self.cast.tally_count], vec![0; self.cast.tally_count]);
        for (profile, holders) in self.cast.profiles.iter().zip(&holders) {
            for share in &profile.shares {
                shares[share.tally] += holders.len();
                if let [holder] = holders[..] {
                    owners[share.tally] =
                        (share.amount == 1 && self.cast.party(holder).is_none()).then_some(holder);
                }
            }
        }
        owners.into_iter().zip(shares).map(|(owner, shares)| owner.filter(|_| shares == 1)).collect()
    }

    /// Those with two units or more.
    fn kinds(&self, units: Vec<Unit>, owners: &[Option<EntityId>]) -> Vec<Kind> {
        let mut kinds: Vec<Kind> = Vec::new();
        for unit in units.into_iter().filter(|unit| (1..=Party::MAX_FAMILIES).contains(&unit.members.len())) {
            let role = |tally: TallyId| unit.members.iter().position(|&member| owners[tally] == Some(member));
            let by_roles = |&guard: &usize| {
                let expr = self.guards[guard].forbidden.expr.map(|&term| match term {
                    Term::Tally(tally, groups) => role(tally).map_or(term, |role| Term::Member(role, groups)),
                    _ => term,
                });
                (self.guards[guard].scope, expr)
            };
            let rules: Vec<_> = unit.guards.iter().map(by_roles).collect();
            match kinds.iter_mut().find(|kind| kind.rules == rules) {
                Some(kind) => kind.units.push(unit),
                None => kinds.push(Kind { rules, units: vec![unit] }),
            }
        }
        kinds.retain(|kind| kind.units.len() > 1);
        kinds
    }

    fn with_parties(&self, kinds: Vec<Kind>) -> Renumbered {
        let (mut is_moved, mut is_replaced) =
            (vec![false; self.cast.entities.len()], vec![false; self.guards.len()]);
        for Unit { members, guards } in kinds.iter().flat_map(|kind| &kind.units) {
            members.iter().for_each(|&member| is_moved[member] = true);
            guards.iter().for_each(|&guard| is_replaced[guard] = true);
        }
        let mut originals: Vec<EntityId> = self.cast.ids().filter(|&entity| !is_moved[entity]).collect();
        let mut entities: Vec<Entity> = originals.iter().map(|&entity| self.cast.entities[entity]).collect();
        let mut parties = self.cast.parties.clone();
        for first in parties.iter_mut().flat_map(|party| &mut party.firsts) {
            *first = originals.partition_point(|entity| entity < first);
        }
        let kept = self.guards.iter().zip(is_replaced).filter(|(_, is_replaced)| !is_replaced);
        let mut guards: Vec<Guard> = kept.map(|(guard, _)| guard.clone()).collect();
        for Kind { rules, units } in kinds {
            let (party, mut firsts) = (parties.len(), Vec::new());
            for index in 0..units[0].members.len() {
                firsts.push(entities.len());
                for member in units.iter().map(|unit| unit.members[index]) {
                    entities.push(Entity { role: Some(Role { party, index }), ..self.cast.entities[member] });
                    originals.push(member);
                }
            }
            for ((scope, expr), &guard) in rules.into_iter().zip(&units[0].guards) {
                let Guard { rule, reach, .. } = self.guards[guard];
                guards.push(Guard { rule, scope, forbidden: Test { expr, party: Some(party) }, reach });
            }
            parties.push(Party { firsts, units: units.len() });
        }
        // The ranges only say whose counters to ease if a rule is removed, and hold the old numbers.
        let mut game = Self { guards, ranges: Vec::new(), ..self.clone() };
        let (is_read, mut profiles) = (game.tallies_read(), self.cast.profiles.clone());
        profiles.iter_mut().for_each(|profile| profile.shares.retain(|share| is_read[share.tally]));
        game.cast = Cast::new(entities, profiles, parties, self.cast.tally_count);
        Renumbered { game, originals }
    }

    /// By tally, whether any expression reads it.
    fn tallies_read(&self) -> Vec<bool> {
        let Self {
            guards,
            timing,
            counters,
            goal: Goal { unmet, score },
            cast,
            // These hold no expressions over tallies.
            routes: _,
            rafts: _,
            rowing: _,
            limits: _,
            allowed_loads: _,
            ranges: _,
            objective: _,
            cycle: _,
            load_use: _,
            weight_unit: _,
        } = self;
        let mut exprs: Vec<&Expr<Term>> =
            guards.iter().map(|guard| &guard.forbidden).chain(unmet).map(|test| &test.expr).collect();
        exprs.extend(score.iter().map(|score| &score.expr));
        for Counter { next, rest, shared: _ } in counters {
            exprs.extend(next.iter().chain(rest).map(|update| &update.expr));
        }
        match timing {
            Timing::Untimed | Timing::Slowest => {}
            Timing::Table { lines, .. } => exprs.extend(lines.iter().map(|line| &line.matches)),
            Timing::Formula { expr, .. } => exprs.push(expr),
        }
        let mut is_read = vec![false; cast.tally_count];
        for expr in exprs {
            expr.each_leaf(&mut |term| match *term {
                Term::Tally(tally, _) | Term::Folded { among: Among::Set(tally), .. } => {
                    is_read[tally] = true
                }
                Term::Folded { among: Among::Member(_), .. }
                | Term::Member(..)
                | Term::Rafts(_)
                | Term::SharedCounter(_)
                | Term::Mine(_)
                | Term::From(_)
                | Term::To(_)
                | Term::By(_)
                | Term::Duration => {}
            });
        }
        is_read
    }
}

/// Joins up the entities that some guard names together, of those that may be in a unit.
fn units(named: &[Vec<EntityId>], may_join: impl Fn(EntityId) -> bool) -> Vec<Unit> {
    let mut guards_of = hashbrown::HashMap::<EntityId, Vec<usize>>::new();
    for (guard, entities) in named.iter().enumerate() {
        entities
            .iter()
            .filter(|&&entity| may_join(entity))
            .for_each(|&entity| guards_of.entry(entity).or_default().push(guard));
    }
    let (mut units, mut is_taken) = (Vec::new(), vec![false; named.len()]);
    for first in 0..named.len() {
        let (mut unit, mut waiting) = (Unit::default(), vec![first]);
        while let Some(guard) = waiting.pop() {
            if !std::mem::replace(&mut is_taken[guard], true) {
                unit.guards.push(guard);
                waiting.extend(named[guard].iter().filter_map(|entity| guards_of.remove(entity)).flatten());
            }
        }
        unit.guards.sort_unstable();
        for &entity in unit.guards.iter().flat_map(|&guard| &named[guard]) {
            // One too many is enough to rule the unit out.
            if may_join(entity)
                && unit.members.len() <= Party::MAX_FAMILIES
                && !unit.members.contains(&entity)
            {
                unit.members.push(entity);
            }
        }
        units.push(unit);
    }
    units
}
