//! A lower bound on the crossings of a single ferry.
//!
//! Places are ranked by their distance from the raft's start, and a *cut* parts the ranks up to one from
//! those beyond. No route spans two cuts, so their bounds add. Over one cut the raft goes out and back in
//! turn: each trip out carries at most a full load, and each trip back at least one rower.
//!
//! With 6 people, 2 seats and the raft on their side, the first trip brings 2 over and each further round
//! trip 2 − 1 more. So 4 round trips must follow: 9 crossings. The same count is made by weight.

use crate::game::{Game, MAX_PLACES, PlaceId, SingleFerry};
use crate::solver::layout::{Layout, Members};

#[derive(Clone, Copy, Debug, Default)]
struct Amount {
    heads: i64,
    weight: i64,
}

impl Amount {
    fn add(&mut self, heads: i64, weight: i64) {
        (self.heads, self.weight) = (self.heads + heads, self.weight + weight);
    }
}

/// Something for each side of a cut.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sides<T> {
    pub before: T,
    pub beyond: T,
}

impl<T> Sides<T> {
    pub fn side(&mut self, is_beyond: bool) -> &mut T {
        if is_beyond { &mut self.beyond } else { &mut self.before }
    }
}

#[derive(Debug)]
pub struct CutBound {
    pub ferry: SingleFerry,
    ranks: Vec<usize>,
    /// For each cut, who must end on each side.
    needed: Vec<Sides<Amount>>,
    total: Amount,
    lightest_rower: i64,
}

/// The fewest crossings of a cut that move `amount` across it, net.
fn crossings_to_move(amount: i64, most: i64, least_back: i64, raft_is_near: bool) -> Option<u64> {
    if amount <= 0 {
        return Some(0);
    }
    let first_trip = if raft_is_near { most } else { 0 };
    let round_trips = match amount - first_trip {
        ..=0 => 0,
        _ if most <= least_back => return None,
        rest => (rest as u64).div_ceil((most - least_back) as u64),
    };
    Some(round_trips.saturating_mul(2).saturating_add(raft_is_near.into()))
}

impl CutBound {
    pub fn new(game: &Game, ferry: SingleFerry) -> Self {
        let ranks: Vec<usize> =
            game.distances(ferry.start).into_iter().map(Option::unwrap_or_default).collect();
        let mut needed = vec![Sides::<Amount>::default(); ranks.iter().copied().max().unwrap_or(0)];
        let mut total = Amount::default();
        for profile in game.cast.ids().map(|entity| game.cast.profile(entity)) {
            total.add(1, profile.weight);
            for (cut, sides) in needed.iter_mut().enumerate() {
                profile.goal.iter().for_each(|&goal| sides.side(ranks[goal] > cut).add(1, profile.weight));
            }
        }
        Self { ferry, ranks, needed, total, lightest_rower: game.cast.lightest_rower() }
    }

    pub fn rank(&self, place: PlaceId) -> usize {
        self.ranks[place]
    }

    /// Whoever sits in the raft counts as being at its place.
    #[inline]
    pub fn place_of(&self, members: &Members, raft: PlaceId) -> PlaceId {
        if members.location < self.ranks.len() { members.location } else { raft }
    }

    pub fn crossings(&self, layout: &Layout, state: &[u64]) -> Option<u32> {
        let raft = layout.raft(state, 0)?;
        let mut at_rank = [Amount::default(); MAX_PLACES];
        let mut must_pass = [Sides::<i64>::default(); MAX_PLACES];
        layout.each_member(state, |members| {
            let (rank, count) = (self.ranks[self.place_of(&members, raft)], members.count as i64);
            at_rank[rank].add(count, count * members.info.weight);
            let goal = members.info.goal.map_or(rank, |goal| self.ranks[goal]);
            must_pass[rank.min(goal)..rank.max(goal)]
                .iter_mut()
                .for_each(|cut| *cut.side(goal > rank) += count);
        });
        let (raft, seats) = (self.ranks[raft], self.ferry.seats as i64);
        let mut present = Sides { before: Amount::default(), beyond: self.total };
        let mut crossings = 0_u64;
        for (cut, mut needed) in self.needed.iter().copied().enumerate() {
            present.before.add(at_rank[cut].heads, at_rank[cut].weight);
            present.beyond.add(-at_rank[cut].heads, -at_rank[cut].weight);
            let mut least = 0;
            for is_beyond in [false, true] {
                let (needed, present) = (*needed.side(is_beyond), *present.side(is_beyond));
                let raft_is_near = (raft > cut) != is_beyond;
                least =
                    least.max(crossings_to_move(*must_pass[cut].side(is_beyond), seats, 0, raft_is_near)?);
                least = least.max(crossings_to_move(needed.heads - present.heads, seats, 1, raft_is_near)?);
                if let Some(most) = self.ferry.most_load {
                    least = least.max(crossings_to_move(
                        needed.weight - present.weight,
                        most,
                        self.lightest_rower,
                        raft_is_near,
                    )?);
                }
            }
            let ends_wrong = |end: PlaceId| ((raft > cut) != (self.ranks[end] > cut)) != (least % 2 == 1);
            crossings =
                crossings.saturating_add(least).saturating_add(self.ferry.end.is_some_and(ends_wrong).into());
        }
        Some(crossings.try_into().unwrap_or(u32::MAX))
    }
}

#[cfg(test)]
mod tests {
    use super::crossings_to_move;

    #[test]
    fn six_people_with_two_seats_need_nine_crossings() {
        assert_eq!(crossings_to_move(6, 2, 1, true), Some(9));
    }

    #[test]
    fn a_surplus_needs_no_crossing_under_the_largest_load() {
        assert_eq!(crossings_to_move(-5, i64::MAX, 5, true), Some(0));
    }
}
