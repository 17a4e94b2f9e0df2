//! Crews by themselves, apart from any position: listing them, and judging what can be judged.

use super::counts::Counts;
use super::judge::judge_crew_alone;
use super::odometer::{Odometer, Stack, Stacks, fitting};
use super::{Class, EntityId, Game, History, RaftId, Violation};
use crate::base::order::Order;
use crate::search::{Flow, Meter, Stop};

/// Asks the judge about crews, by all that depends on nobody else. What it refuses is illegal in every position; in a
/// [`super::Classic`] game, what it passes after a history can fail only on a land rule.
pub struct CrewFilter<'a> {
    game: &'a Game,
    counts: Counts,
}

impl<'a> CrewFilter<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, counts: Counts::new(game) }
    }

    /// Returns a time that the sorted crew takes at least. Without a history, any history is allowed.
    pub fn check(
        &mut self,
        raft: RaftId,
        crew: &[EntityId],
        history: Option<History>,
    ) -> Result<u64, Violation> {
        let Self { game, counts } = self;
        let leaders = game.cast.leaders_of(crew);
        // Everyone else is put at the first place, where no rule that is judged here looks.
        let ashore = || std::iter::repeat(0);
        counts.clear(game.counters.iter().map(|_| 0));
        leaders.iter().for_each(|&leader| counts.add(game, 0, leader, ashore(), 1));
        for (id, party) in game.cast.parties.iter().enumerate() {
            // An `[i]` rule is also tried on the units that have nobody aboard.
            let aboard = leaders.iter().filter(|&&leader| game.cast.party(leader) == Some(id)).count();
            if party.units > aboard {
                counts.add(game, 0, party.firsts[0], ashore(), party.units - aboard);
            }
        }
        for (batch, &leader) in leaders.iter().enumerate() {
            counts.embark(game, batch, game.cast.roles_among(leader, crew), 1);
        }
        judge_crew_alone(game, counts, raft, history)
    }
}

/// The size of the largest crew that a raft's seats and load allow.
pub fn most_aboard(game: &Game, raft: RaftId) -> usize {
    let mut heads = vec![0; game.cast.profiles.len()];
    game.cast.entities.iter().for_each(|entity| heads[entity.profile] += 1);
    let mut stacks: Vec<Stack> = game
        .cast
        .profiles
        .iter()
        .zip(heads)
        .map(|(profile, count)| Stack { count, weight: profile.weight })
        .collect();
    stacks.order_by_key(|stack| stack.weight);
    let (mut aboard, mut spare_load) = (0, game.most_load(raft));
    for Stack { count, weight } in stacks {
        let boarding = fitting(count, weight, spare_load);
        aboard += boarding;
        spare_load = spare_load.map(|spare| spare - weight * boarding as i64);
    }
    game.seat_limit(raft).map_or(aboard, |limit| (aboard as i64).min(limit.most) as usize)
}

/// Pools from which every crew of a raft can be drawn, up to a swap of like units.
pub fn sample_pools<'a>(
    game: &Game,
    raft: RaftId,
    classes: impl IntoIterator<Item = &'a Class>,
) -> Vec<Vec<EntityId>> {
    let seats = most_aboard(game, raft);
    let pools = |class: &Class| match game.cast.unit(class.leaders[0]).len() {
        1 => vec![class.leaders.clone()],
        _ => class
            .leaders
            .iter()
            .take(seats)
            .flat_map(|&leader| game.cast.unit(leader))
            .map(|entity| vec![entity])
            .collect(),
    };
    classes.into_iter().flat_map(pools).collect()
}

/// Visits, smallest first, each sorted crew of one or more that fits a raft and has any rower that it
/// needs, taking from the front of each pool.
pub fn each_from_pools(
    game: &Game,
    raft: RaftId,
    mut pools: Vec<Vec<EntityId>>,
    meter: &mut Meter,
    mut visit: impl FnMut(&[EntityId], &mut Meter) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let will_do =
        |pool: &Vec<EntityId>| !game.rafts[raft].needs_rower || game.cast.profile(pool[0]).rowing.is_some();
    pools.order_by_key(|pool| !will_do(pool));
    let stacks = pools
        .iter()
        .map(|pool| Stack { count: pool.len(), weight: game.cast.profile(pool[0]).weight })
        .collect();
    let mut loading = Stacks { stacks, spare_load: game.most_load(raft) };
    let (mut odometer, mut crew) = (Odometer::default(), Vec::new());
    odometer.reset(pools.iter().map(Vec::len), pools.partition_point(will_do));
    let work = game.judging_work() + game.cast.tally_count as u64 + 20;
    for size in 1..=most_aboard(game, raft) {
        odometer.each(&mut loading, size, meter, |_, picks, meter| {
            meter.tick(work + 10 * size as u64)?;
            crew.clear();
            crew.extend(picks.iter().flat_map(|pick| &pools[pick.slot][..pick.count]));
            crew.sort_unstable();
            visit(&crew, meter).map(|()| Flow::More)
        })?;
    }
    Ok(())
}

/// Every crew of one or more that [`CrewFilter`] passes after some history, each entity told apart; [`Stop::Effort`] if
/// there are more than `most`.
pub fn list_all(
    game: &Game,
    raft: RaftId,
    most: usize,
    meter: &mut Meter,
) -> Result<Vec<Vec<EntityId>>, Stop> {
    let (mut crews, mut tried, mut filter) = (Vec::new(), 0, CrewFilter::new(game));
    let pools = game.cast.ids().map(|entity| vec![entity]).collect();
    each_from_pools(game, raft, pools, meter, |crew, meter| {
        tried += 1;
        if filter.check(raft, crew, None).is_ok() {
            meter.claim(size_of_val(crew) + 16)?;
            meter.push(&mut crews, crew.to_vec())?;
        }
        if crews.len() > most || tried > 10 * most { Err(Stop::Effort) } else { Ok(()) }
    })?;
    Ok(crews)
}
