//! The crews that counts can stand for.
//!
//! Units that are alike and in the same state are interchangeable, so only the number taken from each such stock
//! matters. With three couples on the bank, "a husband and a wife" is two crews: one couple, or halves of two.
//!
//! The crews are built stock by stock, and within a stock share by share: here the shares are a husband, a wife, and
//! both. After each share, the partial crews are all the ways to take some number of units for each share so far, so
//! no crew is made twice. One that needs more than the later stocks can supply is dropped.

use std::collections::BTreeSet;

use super::ways::is_at_hand;
use crate::answer::proposal::Proposal;
use crate::game::{EntityId, Leg, Position};
use crate::scenario::Scenario;
use crate::search::{Meter, Stop};

/// A crew in the making.
#[derive(Clone)]
struct Partial {
    crew: Vec<EntityId>,
    /// For each count of the proposal, how many are still needed.
    needed: Vec<usize>,
    /// How many units it has taken from the stock in hand.
    taken: usize,
}

/// One member of a unit in a crew.
#[derive(Clone, Copy)]
struct Member {
    /// Its index in the unit.
    role: usize,
    /// The index of the proposal's count that it serves.
    count: usize,
}

/// The members that one unit gives to a crew.
type Share = Vec<Member>;

/// Units that are interchangeable, each known by its leader.
struct Stock<'a> {
    leaders: &'a BTreeSet<EntityId>,
    shares: Vec<Share>,
}

/// How many of a share's members serve the count with this index.
fn serves(share: &Share, index: usize) -> usize {
    share.iter().filter(|member| member.count == index).count()
}

/// Every way in which the members of one unit could serve the counts. They can double with each member, so they
/// are metered.
fn shares(
    scenario: &Scenario,
    position: &Position,
    proposal: &Proposal,
    leg: Leg,
    leader: EntityId,
    meter: &mut Meter,
) -> Result<Vec<Share>, Stop> {
    let mut shares = vec![Share::new()];
    for (role, entity) in scenario.game.cast.unit(leader).enumerate() {
        if !is_at_hand(&position.whereabouts, entity, leg) || proposal.crew.contains(&entity) {
            continue;
        }
        let earlier = shares.len();
        for (index, counted) in proposal.counted.iter().enumerate() {
            if counted.group.kinds.binary_search(&scenario.kind_id(entity)).is_err() {
                continue;
            }
            for shorter in 0..earlier {
                if serves(&shares[shorter], index) < counted.count {
                    let share = [&shares[shorter][..], &[Member { role, count: index }]].concat();
                    meter.tick(share.len() as u64)?;
                    meter.claim(bytes(&share))?;
                    shares.push(share);
                }
            }
        }
    }
    Ok(shares.split_off(1))
}

fn bytes(share: &Share) -> usize {
    size_of::<Share>() + size_of_val(&share[..])
}

/// The whole crews, with the named members, that could take this leg. The position must tell apart everyone whom
/// the plan names.
pub fn crews(
    scenario: &Scenario,
    position: &Position,
    proposal: &Proposal,
    leg: Leg,
    meter: &mut Meter,
) -> Result<Vec<Vec<EntityId>>, Stop> {
    let mut stocks = Vec::new();
    for leaders in position.alike_units() {
        let Some(&leader) = leaders.first() else { continue };
        let shares = shares(scenario, position, proposal, leg, leader, meter)?;
        stocks.extend((!shares.is_empty()).then_some(Stock { leaders, shares }));
    }
    let supply_of = |stock: &Stock, index| {
        stock.leaders.len() * stock.shares.iter().map(|share| serves(share, index)).max().unwrap_or(0)
    };
    let mut supply: Vec<usize> = (0..proposal.counted.len())
        .map(|index| stocks.iter().map(|stock| supply_of(stock, index)).sum())
        .collect();
    let needed = proposal.counted.iter().map(|counted| counted.count).collect();
    let mut partials = vec![Partial { crew: proposal.crew.clone(), needed, taken: 0 }];
    for stock in &stocks {
        (0..supply.len()).for_each(|index| supply[index] -= supply_of(stock, index));
        for (number, share) in stock.shares.iter().enumerate() {
            // After a stock's last share, whatever is still needed must come from the later stocks.
            let is_last = number + 1 == stock.shares.len();
            let is_hopeful = |partial: &Partial| {
                !is_last || partial.needed.iter().zip(&supply).all(|(needed, supply)| needed <= supply)
            };
            let mut longer = Vec::new();
            for mut partial in std::mem::take(&mut partials) {
                let mut free = stock.leaders.iter().skip(partial.taken);
                loop {
                    if is_hopeful(&partial) {
                        meter.tick(20 + partial.crew.len() as u64)?;
                        meter.claim(size_of::<Partial>() + 8 * partial.crew.len())?;
                        longer.push(Partial {
                            taken: if is_last { 0 } else { partial.taken },
                            ..partial.clone()
                        });
                    }
                    let is_wanted = share
                        .iter()
                        .all(|member| partial.needed[member.count] >= serves(share, member.count));
                    let Some(&leader) = free.next().filter(|_| is_wanted) else { break };
                    for &Member { role, count } in share {
                        partial.crew.extend(scenario.game.cast.unit(leader).nth(role));
                        partial.needed[count] -= 1;
                    }
                    partial.taken += 1;
                }
            }
            meter.release(longer.iter().map(|partial| size_of::<Partial>() + 8 * partial.crew.len()).sum());
            partials = longer;
        }
    }
    meter.release(stocks.iter().flat_map(|stock| &stock.shares).map(bytes).sum());
    let whole = partials.into_iter().filter(|partial| partial.needed.iter().all(|&needed| needed == 0));
    // The lowest-numbered members come first.
    let mut crews: Vec<Vec<EntityId>> = whole.map(|partial| partial.crew).collect();
    crews.iter_mut().for_each(|crew| crew.sort_unstable());
    crews.sort_unstable();
    Ok(crews)
}
