//! The land rules of a classic game, judged on a group's bits.
//!
//! A rule about a few entities is worked out beforehand for every way that they can be there. `Wolf and Goat and
//! not Farmer` becomes "of these three, exactly the first two", which takes one comparison. Any other rule counts
//! bits.

use std::sync::Arc;

use crate::game::{Classic, EntityId, Expr, PlaceId, PlainTerm, Scope};
use crate::search::{Meter, Stop};
use crate::solver::group::{self, Group};

/// A rule about more entities than this is not worked out beforehand.
const MOST_LISTED: u32 = 6;

/// Each of the members adds the amount to a sum.
#[derive(Clone, Copy, Debug)]
struct Addend {
    members: Group,
    amount: i64,
}

#[derive(Clone, Debug)]
enum Leaf {
    /// The leaves of one tally share its addends, of which there can be one for each entity.
    Sum(Arc<[Addend]>),
    Raft,
}

#[derive(Debug)]
enum Test {
    /// The parts of those whom it reads that may not be together: without the raft, and with it.
    Listed([Vec<Group>; 2]),
    Counted(Expr<Leaf>),
}

#[derive(Debug)]
pub struct Rule {
    pub scope: Scope,
    /// Whose coming or going can change its verdict. That is everyone's, if it reads the raft.
    watched: Group,
    pub reads: Group,
    test: Test,
}

#[derive(Debug)]
pub struct LandRules(Vec<Rule>);

fn is_broken(expr: &Expr<Leaf>, group: Group, has_raft: bool) -> bool {
    expr.holds(&|leaf| match leaf {
        Leaf::Sum(parts) => {
            parts.iter().map(|part| part.amount * i64::from((group & part.members).count_ones())).sum()
        }
        Leaf::Raft => has_raft.into(),
    })
}

impl LandRules {
    pub fn new(classic: &Classic, meter: &mut Meter) -> Result<Self, Stop> {
        let cast = &classic.game.cast;
        let mut tallies = vec![Vec::<Addend>::new(); cast.tally_count];
        for entity in cast.ids() {
            for share in &cast.profile(entity).shares {
                meter.tick(10)?;
                // An entity may have two shares in a tally, and both must count.
                let parts = &mut tallies[share.tally];
                match parts
                    .iter_mut()
                    .find(|part| part.amount == share.amount && part.members >> entity & 1 == 0)
                {
                    Some(part) => part.members |= 1 << entity,
                    None => parts.push(Addend { members: 1 << entity, amount: share.amount }),
                }
            }
        }
        let tallies: Vec<Arc<[Addend]>> = tallies.into_iter().map(Arc::from).collect();
        let mut rules = Vec::new();
        for guard in &classic.land_guards {
            for unit in cast.instances(guard.party) {
                meter.tick(guard.forbidden.size() as u64 * (4 << MOST_LISTED))?;
                meter.claim(200 * guard.forbidden.size())?;
                rules.push(Rule::new(guard.scope, &guard.forbidden, &unit, &tallies));
            }
        }
        Ok(Self(rules))
    }

    /// Whether a group that was lawful still is, now that a crew has left it or joined it with the raft.
    #[inline]
    pub fn allow(&self, place: PlaceId, group: Group, has_raft: bool, crew: Group) -> bool {
        self.0.iter().all(|rule| rule.watched & crew == 0 || rule.allows(place, group, has_raft))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Rule> {
        self.0.iter()
    }
}

impl Rule {
    #[inline]
    pub fn allows(&self, place: PlaceId, group: Group, has_raft: bool) -> bool {
        !self.scope.covers(place)
            || match &self.test {
                Test::Listed(forbidden) => !forbidden[usize::from(has_raft)].contains(&(group & self.reads)),
                Test::Counted(expr) => !is_broken(expr, group, has_raft),
            }
    }

    fn new(scope: Scope, forbidden: &Expr<PlainTerm>, unit: &[EntityId], tallies: &[Arc<[Addend]>]) -> Self {
        let (mut reads, mut reads_raft) = (0, false);
        let Ok(expr) = forbidden.try_map(&mut |term| {
            let leaf = match *term {
                PlainTerm::Tally(tally) => Leaf::Sum(tallies[tally].clone()),
                PlainTerm::Member(role) => {
                    Leaf::Sum(Arc::new([Addend { members: 1 << unit[role], amount: 1 }]))
                }
                PlainTerm::Raft => Leaf::Raft,
            };
            match &leaf {
                Leaf::Sum(parts) => parts.iter().for_each(|part| reads |= part.members),
                Leaf::Raft => reads_raft = true,
            }
            Ok::<_, std::convert::Infallible>(leaf)
        });
        let test = if Group::count_ones(reads) <= MOST_LISTED {
            let parts =
                || std::iter::successors(Some(reads), |&part: &Group| Some(part.checked_sub(1)? & reads));
            Test::Listed(
                [false, true]
                    .map(|has_raft| parts().filter(|&part| is_broken(&expr, part, has_raft)).collect()),
            )
        } else {
            Test::Counted(expr)
        };
        Self { scope, watched: if reads_raft { group::EVERYONE } else { reads }, reads, test }
    }
}
