//! The [ground rules](Classic::ground_rules) of a classic game, tested on a group's bits.
//!
//! A rule about a few entities is worked out beforehand for every way that they can be there. `Wolf and Goat and
//! not Farmer` becomes "of these three, exactly the first two", which takes one comparison. Any other rule counts
//! bits.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::game::{Classic, EntityId, Expr, GroundRule, GroundTerm, PlaceId, Scope};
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

/// The leaves of one tally share its addends, of which there can be one for each entity.
type Sum = Arc<[Addend]>;

#[derive(Debug)]
enum Test {
    /// The parts of those whom it reads that may not be together: without the raft, and with it.
    Listed([Vec<Group>; 2]),
    Counted(Expr<GroundTerm<Sum>>),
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

fn by_amount(addends: &[(EntityId, i64)]) -> Sum {
    let mut groups = BTreeMap::<i64, Group>::new();
    addends.iter().for_each(|&(entity, amount)| *groups.entry(amount).or_default() |= 1 << entity);
    groups.into_iter().map(|(amount, members)| Addend { members, amount }).collect()
}

fn is_broken(expr: &Expr<GroundTerm<Sum>>, group: Group, has_raft: bool) -> bool {
    expr.holds(&|leaf| match leaf {
        GroundTerm::Sum(parts) => {
            parts.iter().map(|part| part.amount * i64::from((group & part.members).count_ones())).sum()
        }
        GroundTerm::Raft => has_raft.into(),
    })
}

impl LandRules {
    pub fn new(classic: &Classic, meter: &mut Meter) -> Result<Self, Stop> {
        let (cast, mut rules) = (&classic.game.cast, Vec::new());
        meter.tick(cast.ids().map(|entity| 10 * cast.profile(entity).shares.len() as u64).sum())?;
        for rule in classic.ground_rules(by_amount) {
            meter.tick(rule.forbidden.size() as u64 * (4 << MOST_LISTED))?;
            meter.claim(200 * rule.forbidden.size())?;
            rules.push(Rule::new(rule));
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

    fn new(GroundRule { scope, forbidden: expr }: GroundRule<Sum>) -> Self {
        let (mut reads, mut reads_raft) = (0, false);
        expr.each_leaf(&mut |leaf| match leaf {
            GroundTerm::Sum(parts) => parts.iter().for_each(|part| reads |= part.members),
            GroundTerm::Raft => reads_raft = true,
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
