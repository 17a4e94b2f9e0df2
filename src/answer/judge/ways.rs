//! The crossings that one proposal can stand for.

use crate::answer::proposal::Proposal;
use crate::base::words;
use crate::english::Fault;
use crate::game::{Crossing, EntityId, Game, Leg, Location, Whereabouts};
use crate::scenario::Scenario;

/// Whether an entity is where it can join the crew of a leg.
pub fn is_at_hand(whereabouts: &Whereabouts, entity: EntityId, leg: Leg) -> bool {
    [Location::Place(leg.from), Location::Aboard(leg.raft)].contains(&whereabouts.location(entity))
}

/// A leg and a crew for one crossing. It is tried with each subset of those who may stay.
pub struct Way {
    pub leg: Leg,
    pub crew: Vec<EntityId>,
    pub may_stay: Vec<EntityId>,
}

/// How many crossings there are to try.
pub fn count(ways: &[Way]) -> u64 {
    let most_stayers = ways.iter().map(|way| way.may_stay.len()).max().unwrap_or(0);
    (ways.len() as u64).saturating_mul(2_u64.saturating_pow(most_stayers as u32))
}

/// The crossing with this index, below [`count`]. Its remainder by the number of ways picks the way, and the bits of
/// the quotient pick who stays, so those in which nobody stays come first. Of two ways, index 5 is the second way
/// with the subset `0b10`: only the second of those who may stay does so.
pub fn crossing(ways: &[Way], index: u64, proposal: &Proposal) -> Crossing {
    let (way, subset) = (&ways[(index % ways.len() as u64) as usize], index / ways.len() as u64);
    let stayers = way.may_stay.iter().zip(0..u64::BITS).filter(|(_, bit)| subset >> bit & 1 == 1);
    let stay = proposal.stay.clone().unwrap_or_else(|| stayers.map(|(&entity, _)| entity).collect());
    Crossing { leg: way.leg, crew: way.crew.clone(), stay }
}

/// The fault of a crossing that counts more of a family than are at hand.
pub fn too_few(scenario: &Scenario, whereabouts: &Whereabouts, proposal: &Proposal) -> Fault {
    let from = likeliest_leg(&scenario.game, whereabouts, proposal).from;
    let wanted = proposal
        .counted
        .iter()
        .map(|counted| format!("{} × {}", words::grouped(counted.count), counted.group.name));
    format!(
        "the crew needs {}, and there are not so many {}",
        words::list(wanted, "and"),
        scenario.at_place(from)
    )
    .into()
}

/// For a crossing that no leg fits, the one whose refusal says best what is wrong.
pub fn likeliest_leg(game: &Game, whereabouts: &Whereabouts, proposal: &Proposal) -> Leg {
    let first = proposal.crew.first().map(|&entity| whereabouts.location(entity));
    let is_by_crew = |&raft: &usize| {
        first == Some(Location::Aboard(raft))
            || whereabouts.rafts[raft].is_none_or(|place| first == Some(Location::Place(place)))
    };
    let raft = proposal.raft.or((0..game.rafts.len()).find(is_by_crew)).unwrap_or(0);
    let ashore = first.and_then(|first| if let Location::Place(place) = first { Some(place) } else { None });
    let from = proposal.from.or(whereabouts.rafts[raft]).or(ashore).unwrap_or(0);
    Leg {
        raft,
        from,
        to: proposal
            .to
            .or(game.routes[from].first().map(|route| route.to))
            .unwrap_or((from + 1) % game.places()),
    }
}
