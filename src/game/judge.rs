//! The one judge of a crossing.
//!
//! It goes through the stages of a crossing in order: the crew (limits, a rower, the loads), midstream
//! (the time and the raft rules), the counters, and then ashore (the land rules).

use super::counts::Counts;
use super::evaluator::{Evaluator, Group, When};
use super::{
    Bounds, CounterId, EntityId, Game, Guard, History, Leg, Limit, Measure, PlaceId, Profile, RaftId, Reach,
    RuleId, Scaled, Timing,
};

/// The group that breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Crew,
    Place(PlaceId),
    Stayers(RaftId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Violation {
    OverLimit {
        rule: RuleId,
        amount: i64,
    },
    NoRower,
    Load {
        rule: RuleId,
        load: i64,
    },
    NoDuration(RuleId),
    Group {
        rule: RuleId,
        site: Site,
    },
    /// The counter would come to `value`. `holder` is `None` for a shared one.
    Counter {
        counter: CounterId,
        holder: Option<EntityId>,
        value: i64,
    },
}

/// Judges the crossing of the counted crew from a lawful position, and returns its time. The counts are
/// left with the counters' new values. The limits on a whole plan are the caller's to keep.
pub fn judge(game: &Game, counts: &mut Counts, leg: Leg, route_time: u64) -> Result<u64, Violation> {
    crew_may_cross(game, counts, leg.raft, Some(counts.history))?;
    let mut midstream = Evaluator::new(game, counts, When::Midstream(leg));
    // Rules come first in what is reported, but may read the time.
    let time = crew_time(&midstream).map(|time| time.saturating_add(route_time));
    midstream.duration = time.unwrap_or(0);
    raft_rules(&midstream, leg.raft, if time.is_ok() { Reach::Beyond } else { Reach::Rafts })?;
    let time = time?;
    if !game.counters.is_empty() {
        advance_counters(game, counts, leg, time)?;
    }
    let changed_places = 1 << leg.from | 1 << leg.to;
    land_rules(&Evaluator::new(game, counts, When::Landed(leg)), changed_places, Reach::Beyond).map(|()| time)
}

/// Judges a crew by all that depends on nobody else, and on the history only if there is one. What this
/// refuses is illegal in every position. Returns a time that the crossing takes at least.
pub(super) fn judge_crew_alone(
    game: &Game,
    counts: &Counts,
    raft: RaftId,
    history: Option<History>,
) -> Result<u64, Violation> {
    crew_may_cross(game, counts, raft, history)?;
    let evaluator = Evaluator::new(game, counts, When::Still);
    raft_rules(&evaluator, raft, Reach::Rafts)?;
    match &game.timing {
        Timing::Formula { expr, .. } if Reach::of(expr) == Reach::Beyond => Ok(0),
        Timing::Untimed | Timing::Slowest | Timing::Table { .. } | Timing::Formula { .. } => {
            crew_time(&evaluator)
        }
    }
}

/// Judges a position with no crossing under way, by the land rules that look no further than `reach`.
pub(super) fn judge_position(game: &Game, counts: &Counts, reach: Reach) -> Result<(), Violation> {
    land_rules(&Evaluator::new(game, counts, When::Still), u16::MAX, reach)
}

#[inline(always)]
fn crew_may_cross(
    game: &Game,
    counts: &Counts,
    raft: RaftId,
    history: Option<History>,
) -> Result<(), Violation> {
    for &Limit { rule, measure, most } in &game.limits {
        let amount = match measure {
            Measure::Seats(rafts) if rafts.has(raft) => counts.crew_size as i64,
            Measure::Load(rafts) if rafts.has(raft) => counts.load,
            Measure::Seats(_) | Measure::Load(_) | Measure::Time | Measure::Crossings => continue,
        };
        if amount > most {
            return Err(Violation::OverLimit { rule, amount });
        }
    }
    let rows =
        |profile: &Profile| history.map_or(profile.rowing.is_some(), |history| game.rows(profile, history));
    if game.rafts[raft].needs_rower && !counts.crew_has(|member| rows(member.profile(game))) {
        return Err(Violation::NoRower);
    }
    match game.allowed_loads.as_ref().zip(history) {
        Some((loads, history)) if !loads.list.permits(game.weight_unit.amount(counts.load), history) => {
            Err(Violation::Load { rule: loads.rule, load: counts.load })
        }
        Some(_) | None => Ok(()),
    }
}

#[inline(always)]
fn crew_time(evaluator: &Evaluator) -> Result<u64, Violation> {
    match &evaluator.game.timing {
        Timing::Untimed => Ok(0),
        Timing::Slowest => {
            Ok(evaluator.counts.crew().map(|member| member.profile(evaluator.game).time).max().unwrap_or(0))
        }
        Timing::Table { lines, rule, otherwise } => {
            let line = lines.iter().find(|line| evaluator.value(&line.matches, Group::CREW) != 0);
            line.map(|line| line.time).or(*otherwise).ok_or(Violation::NoDuration(*rule))
        }
        Timing::Formula { expr, rule, otherwise } => u64::try_from(evaluator.value(expr, Group::CREW))
            .ok()
            .or(*otherwise)
            .ok_or(Violation::NoDuration(*rule)),
    }
}

#[inline(always)]
fn obeys(evaluator: &Evaluator, guard: &Guard, group: Group, site: Site) -> Result<(), Violation> {
    if evaluator.holds(&guard.forbidden, group) {
        Err(Violation::Group { rule: guard.rule, site })
    } else {
        Ok(())
    }
}

#[inline]
fn raft_rules(evaluator: &Evaluator, raft: RaftId, reach: Reach) -> Result<(), Violation> {
    let mut guards =
        evaluator.game.guards.iter().filter(|guard| guard.scope.rafts.has(raft) && guard.reach <= reach);
    guards.try_for_each(|guard| obeys(evaluator, guard, Group::CREW, Site::Crew))
}

/// A rule that reads only its own group still holds wherever that group has not changed.
#[inline(always)]
fn land_rules(evaluator: &Evaluator, changed_places: u16, reach: Reach) -> Result<(), Violation> {
    let game = evaluator.game;
    let guards = || game.guards.iter().filter(|guard| guard.reach <= reach);
    for place in 0..game.places() {
        let (group, has_changed) = (evaluator.place(place), changed_places >> place & 1 == 1);
        for guard in guards()
            .filter(|guard| guard.scope.covers(place) && (has_changed || guard.reach == Reach::Beyond))
        {
            obeys(evaluator, guard, group, Site::Place(place))?;
        }
    }
    for raft in (0..game.rafts.len()).filter(|&raft| game.rafts[raft].allows_staying) {
        let Some(group) = evaluator.stayers(raft) else { continue };
        for guard in guards().filter(|guard| guard.scope.covers_stayers) {
            obeys(evaluator, guard, group, Site::Stayers(raft))?;
        }
    }
    Ok(())
}

fn advance_counters(game: &Game, counts: &mut Counts, leg: Leg, duration: u64) -> Result<(), Violation> {
    let mut next = std::mem::take(&mut counts.next_counters);
    next.clone_from(&counts.counters);
    let evaluator = Evaluator { duration, ..Evaluator::new(game, counts, When::Midstream(leg)) };
    let outcome = work_out_counters(evaluator, &mut next);
    counts.next_counters = next;
    outcome
}

/// Every new value is worked out from the old ones.
fn work_out_counters(evaluator: Evaluator, next: &mut [u32]) -> Result<(), Violation> {
    let Evaluator { game, counts, .. } = evaluator;
    let new_value = |evaluator: Evaluator, counter: CounterId, update: &Scaled, bounds: Bounds| {
        let value = evaluator.value(&update.expr, Group::CREW).div_euclid(update.per_whole);
        let holder = evaluator.owner.map(|owner| owner.entity);
        bounds.admit(value).ok_or(Violation::Counter { counter, holder, value })
    };
    for (id, counter) in game.counters.iter().enumerate() {
        if let (Some(bounds), Some(update)) = (counter.shared, &counter.next) {
            next[id] = new_value(evaluator, id, update, bounds)?;
        }
    }
    for member in counts.changed(game).flat_map(|batch| counts.members(batch)) {
        for (index, own) in member.profile(game).counters.iter().enumerate() {
            let counter = &game.counters[own.counter];
            if let Some(update) = if member.is_in_crew() { &counter.next } else { &counter.rest } {
                next[member.counters + index] = new_value(
                    Evaluator { owner: Some(member), ..evaluator },
                    own.counter,
                    update,
                    own.bounds,
                )?;
            }
        }
    }
    Ok(())
}

impl Game {
    /// Whether `EndWhen` holds in a position with no crossing under way.
    pub fn meets_end_condition(&self, counts: &Counts) -> bool {
        let evaluator = Evaluator::new(self, counts, When::Still);
        self.goal
            .unmet
            .as_ref()
            .is_none_or(|unmet| !evaluator.holds(unmet, evaluator.place(self.places() - 1)))
    }

    /// The value of `Maximize` in such a position.
    pub fn score(&self, counts: &Counts) -> Option<i64> {
        let evaluator = Evaluator::new(self, counts, When::Still);
        self.goal.score.as_ref().map(|score| evaluator.value(&score.expr, evaluator.place(self.places() - 1)))
    }
}
