//! Near misses of a solvable draft, for sets in which nothing but reasoning tells which puzzles have a plan.
//!
//! Puzzles that are invented to have no plan look different from the others: they have more rules, or a time limit.
//! So each item of a mixed set starts as a pair of *twins*, a solvable draft and a small change of it that has no plan,
//! and a shuffled list says which of the two is given out. A draft with no twin is dropped, whichever was wanted.
//!
//! The change lets two entities trade places in one respect: in one rule, in who rows, or in their weights. "Wolf and
//! Girl, never without Farmer" may become "Wolf and Miner, never without Farmer". That keeps the cast, the title, the
//! number of rules of each kind and every number. A draft with times has the quickest plan's time as its limit
//! instead, and its twin has one less.

use super::cast::{Cast, Nature};
use super::dice::Dice;
use super::draft::{Draft, Group, Rule};

/// A twin with no plan has a position this many crossings from its start, so that it does not fail at a glance.
pub const LEAST_DEPTH: usize = 4;

/// What a trade could change, and a reader could count without thinking about crossings.
#[derive(Default, PartialEq)]
struct Looks {
    named: u32,
    eaters: u32,
    keeper_rows: bool,
    /// Of those who keep the peace or have few trips.
    rowers_in_rules: usize,
    /// A family is described in fewer words if all of it rows, or none.
    uneven_families: usize,
}

impl Looks {
    fn of(draft: &Draft, cast: &Cast) -> Self {
        let rows = |entity: usize| draft.rowers >> entity & 1 == 1;
        let (mut eaters, mut rowers_in_rules): (Group, _) = (0, 0);
        for rule in &draft.rules {
            match *rule {
                Rule::Eats { eater, .. } => eaters |= 1 << eater,
                Rule::Guard { protector: who, .. } | Rule::Trips { who, .. } => {
                    rowers_in_rules += usize::from(rows(who))
                }
                Rule::Majority | Rule::Couples | Rule::MaxLoad(_) | Rule::TimeLimit(_) => {}
            }
        }
        let families = cast.entries.iter().map(|entry| entry.members.clone());
        Self {
            named: draft.trip_limits().fold(draft.named(), |named, (who, _)| named | 1 << who).count_ones(),
            eaters: eaters.count_ones(),
            keeper_rows: cast.keeper.is_some_and(rows),
            rowers_in_rules,
            uneven_families: families
                .filter(|all| all.clone().any(|one| rows(one) != rows(all.start)))
                .count(),
        }
    }
}

/// `None` if the rule would make no sense with this cast.
fn traded(rule: Rule, cast: &Cast, trade: impl Fn(usize) -> usize) -> Option<Rule> {
    match rule {
        Rule::Eats { eater, prey } => {
            let (eater, prey) = (trade(eater), trade(prey));
            cast.meals.contains(&[eater, prey]).then_some(Rule::Eats { eater, prey })
        }
        Rule::Guard { pair, protector } => Rule::guard(cast, pair.map(&trade), trade(protector)),
        Rule::Trips { who, most } => Rule::trips(cast, trade(who), most),
        Rule::Majority | Rule::Couples | Rule::MaxLoad(_) | Rule::TimeLimit(_) => None,
    }
}

/// The drafts that might be twins of this one, shuffled.
pub fn candidates(draft: &Draft, cast: &Cast, dice: &mut Dice) -> Vec<Draft> {
    let with_rule = |at: usize, rule: Rule| {
        let mut twin = draft.clone();
        twin.rules[at] = rule;
        twin
    };
    let (mut twins, rules) = (Vec::new(), || draft.rules.iter().copied().enumerate());
    for (at, rule) in rules() {
        if let Rule::TimeLimit(most) = rule {
            return vec![with_rule(at, Rule::TimeLimit(most - 1))];
        }
    }
    let rows = |entity: usize| draft.rowers >> entity & 1 == 1;
    for (one, other) in (0..cast.size()).flat_map(|one| (0..one).map(move |other| (one, other))) {
        let trade = |entity| {
            if entity == one {
                other
            } else if entity == other {
                one
            } else {
                entity
            }
        };
        for (at, rule) in rules() {
            let new = traded(rule, cast, trade).filter(|new| !draft.rules.contains(new));
            twins.extend(new.map(|new| with_rule(at, new)));
        }
        // Under a load limit, light rowers would give the solvable twin away.
        let weigh_alike = draft.most_load().is_none() || draft.weights[one] == draft.weights[other];
        let are_people = [one, other].iter().all(|&entity| cast.entry(entity).nature == Nature::Person);
        if rows(one) != rows(other) && weigh_alike && are_people {
            twins.push(Draft { rowers: draft.rowers ^ 1 << one ^ 1 << other, ..draft.clone() });
        } else if rows(one) == rows(other) && !weigh_alike {
            twins.push(Draft {
                weights: std::array::from_fn(|entity| draft.weights[trade(entity)]),
                ..draft.clone()
            });
        }
    }
    let looks = Looks::of(draft, cast);
    twins.retain(|twin| Looks::of(twin, cast) == looks);
    dice.shuffle(&mut twins);
    twins
}
