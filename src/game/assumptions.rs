//! Proofs that a game is of the narrower kind that some short cut assumes.
//!
//! Each takes [`Game`] and its parts to pieces without `..` or a wildcard arm. A new field or term then
//! breaks the build here, and whoever adds it must say what it means for each short cut.

use super::{
    Cast, EntityId, Expr, Game, Goal, Groups, Guard, Limit, Measure, PlaceId, Raft, Route, Scope, TallyId,
    Term, Test, Timing, crews,
};

/// What a game has that a narrower one lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    SeveralRafts,
    FixedRaft,
    NoRowerNeeded,
    StayingAboard,
    Counters,
    Duration,
    EndWhen,
    Maximize,
    CrossingLimit,
    LookingAround,
    Extremes,
}

/// What a land rule of a classic game can read of its own group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PlainTerm {
    Tally(TallyId),
    Member(usize),
    Raft,
}

#[derive(Clone, Debug)]
struct PlainGuard {
    scope: Scope,
    forbidden: Expr<PlainTerm>,
    party: Option<usize>,
}

/// What a ground rule reads of a group: a weighted count of certain entities, or whether the raft is there.
#[derive(Clone, Debug)]
pub enum GroundTerm<Sum> {
    Sum(Sum),
    Raft,
}

/// A land rule for one unit, with its tallies and roles replaced by the entities that they count.
#[derive(Debug)]
pub struct GroundRule<Sum> {
    pub scope: Scope,
    pub forbidden: Expr<GroundTerm<Sum>>,
}

/// One raft that needs a rower, everyone gets off, there are no counters, each rule reads only its own
/// group, and the goal is only who is where. A crossing is then legal exactly if [`crews::CrewFilter`]
/// passes its crew, the land guards hold, and the time limit is kept.
#[derive(Clone, Debug)]
pub struct Classic<'a> {
    pub game: &'a Game,
    pub raft_start: PlaceId,
    pub raft_end: Option<PlaceId>,
    land_guards: Vec<PlainGuard>,
}

/// One raft that needs a rower, on routes that run both ways. So it leaves every part of the map as often
/// as it enters, and never crosses empty.
#[derive(Clone, Copy, Debug)]
pub struct SingleFerry {
    pub start: PlaceId,
    pub end: Option<PlaceId>,
    pub seats: usize,
    pub most_load: Option<i64>,
}

/// Entities and rafts move only by crossings, and each crossing takes one raft and a crew that
/// [`crews::CrewFilter`] passes along one route. Every game is like that, so far.
#[derive(Clone, Debug)]
pub struct Flows<'a> {
    pub game: &'a Game,
    /// For each raft that floats, a bit for each place where it can lie after the last crossing of a plan.
    pub raft_ends: Vec<Option<u16>>,
    /// Those that read only their own group.
    land_guards: Vec<PlainGuard>,
}

fn plain(expr: &Expr<Term>) -> Result<Expr<PlainTerm>, Feature> {
    expr.try_map(&mut |term| match *term {
        Term::Tally(tally, Groups::Own) => Ok(PlainTerm::Tally(tally)),
        Term::Member(role, Groups::Own) => Ok(PlainTerm::Member(role)),
        Term::Rafts(Groups::Own) => Ok(PlainTerm::Raft),
        Term::Tally(_, Groups::Listed { .. })
        | Term::Member(_, Groups::Listed { .. })
        | Term::Rafts(Groups::Listed { .. })
        | Term::From(_)
        | Term::To(_)
        | Term::By(_)
        | Term::Duration => Err(Feature::LookingAround),
        Term::Folded { .. } => Err(Feature::Extremes),
        Term::SharedCounter(_) | Term::Mine(_) => Err(Feature::Counters),
    })
}

impl PlainGuard {
    /// `None` for one that holds only on rafts.
    fn of(guard: &Guard) -> Result<Option<Self>, Feature> {
        let Guard { scope, forbidden: Test { expr, party }, rule: _, reach: _ } = guard;
        let guard = Self { scope: *scope, forbidden: plain(expr)?, party: *party };
        Ok((scope.places != 0).then_some(guard))
    }
}

fn ground_rules<Sum: Clone>(
    cast: &Cast,
    guards: &[PlainGuard],
    sum: impl Fn(&[(EntityId, i64)]) -> Sum,
) -> impl Iterator<Item = GroundRule<Sum>> {
    let mut addends = vec![Vec::new(); cast.tally_count];
    for entity in cast.ids() {
        for shares in cast.profile(entity).shares.chunk_by(|one, other| one.tally == other.tally) {
            let amount: i64 = shares.iter().map(|share| share.amount).sum();
            addends[shares[0].tally].extend((amount != 0).then_some((entity, amount)));
        }
    }
    let tallies: Vec<Sum> = addends.iter().map(|addends| sum(addends)).collect();
    let instances = guards
        .iter()
        .flat_map(|guard| cast.instances(guard.party).into_iter().map(move |unit| (guard, unit)));
    instances.map(move |(guard, unit)| GroundRule {
        scope: guard.scope,
        forbidden: guard.forbidden.map(|term| match *term {
            PlainTerm::Tally(tally) => GroundTerm::Sum(tallies[tally].clone()),
            PlainTerm::Member(role) => GroundTerm::Sum(sum(&[(unit[role], 1)])),
            PlainTerm::Raft => GroundTerm::Raft,
        }),
    })
}

fn lacks(has_it: bool, feature: Feature) -> Result<(), Feature> {
    if has_it { Err(feature) } else { Ok(()) }
}

impl<'a> Classic<'a> {
    pub fn of(game: &'a Game) -> Result<Self, Feature> {
        let Game {
            rafts,
            limits,
            guards,
            timing,
            counters,
            goal: Goal { unmet, score },
            // These come only with counters.
            ranges: _,
            // `CrewFilter` reads these, given the history.
            rowing: _,
            allowed_loads: _,
            weight_unit: _,
            // Each user of a classic game deals with these itself.
            routes: _,
            cast: _,
            objective: _,
            cycle: _,
            load_use: _,
        } = game;
        let [Raft { start, end, needs_rower, allows_staying }] = rafts[..] else {
            return Err(Feature::SeveralRafts);
        };
        lacks(!needs_rower, Feature::NoRowerNeeded)?;
        lacks(allows_staying, Feature::StayingAboard)?;
        lacks(!counters.is_empty(), Feature::Counters)?;
        lacks(unmet.is_some(), Feature::EndWhen)?;
        lacks(score.is_some(), Feature::Maximize)?;
        match timing {
            Timing::Untimed | Timing::Slowest | Timing::Table { .. } => {}
            Timing::Formula { .. } => return Err(Feature::Duration),
        }
        for Limit { measure, rule: _, most: _ } in limits {
            match measure {
                Measure::Seats(_) | Measure::Load(_) | Measure::Time => {}
                Measure::Crossings => return Err(Feature::CrossingLimit),
            }
        }
        let land_guards =
            guards.iter().filter_map(|guard| PlainGuard::of(guard).transpose()).collect::<Result<_, _>>()?;
        Ok(Self { game, raft_start: start.ok_or(Feature::FixedRaft)?, raft_end: end, land_guards })
    }

    /// The land rules for the methods that tell everyone apart. `sum` puts a count into the form that the method
    /// needs, from what each entity adds to it. It is called once for a tally, however often that is read.
    ///
    /// With three couples, `Wife[i] and Husband and not Husband[i]` grounds to three rules, of which the first is
    /// `Wife1 and (Husband1 + Husband2 + Husband3) and not Husband1`.
    pub fn ground_rules<Sum: Clone>(
        &self,
        sum: impl Fn(&[(EntityId, i64)]) -> Sum,
    ) -> impl Iterator<Item = GroundRule<Sum>> {
        ground_rules(&self.game.cast, &self.land_guards, sum)
    }

    pub fn land_rules_read_the_raft(&self) -> bool {
        !self.land_guards.iter().all(|guard| guard.forbidden.all_leaves(|term| *term != PlainTerm::Raft))
    }

    /// Whether each land rule holds on both banks or on neither.
    pub fn treats_the_banks_alike(&self) -> bool {
        self.land_guards.iter().all(|guard| guard.scope.covers(0) == guard.scope.covers(1))
    }
}

impl SingleFerry {
    pub fn of(game: &Game) -> Option<Self> {
        let Game {
            rafts,
            routes,
            // These only forbid crossings or endings, so what is bounded without them is bounded with them.
            limits: _,
            guards: _,
            rowing: _,
            allowed_loads: _,
            counters: _,
            ranges: _,
            goal: _,
            cycle: _,
            load_use: _,
            // These say nothing of how the raft moves.
            cast: _,
            timing: _,
            objective: _,
            weight_unit: _,
        } = game;
        // Whoever stays aboard moves just as one who lands and boards again.
        let [Raft { start: Some(start), end, needs_rower: true, allows_staying: _ }] = rafts[..] else {
            return None;
        };
        let runs_both_ways = |(from, routes): (PlaceId, &Vec<Route>)| {
            routes.iter().all(|&Route { to, time: _ }| game.route(to, from).is_some())
        };
        routes.iter().enumerate().all(runs_both_ways).then(|| Self {
            start,
            end,
            seats: crews::most_aboard(game, 0),
            most_load: game.most_load(0),
        })
    }
}

impl<'a> Flows<'a> {
    pub fn of(game: &'a Game) -> Self {
        let Game {
            rafts,
            cast,
            guards,
            // These only forbid crossings or endings, so what is bounded without them is bounded with them.
            limits: _,
            rowing: _,
            allowed_loads: _,
            counters: _,
            ranges: _,
            goal: _,
            cycle: _,
            load_use: _,
            // A crossing takes its route's time, and at least what `CrewFilter` says.
            routes: _,
            timing: _,
            objective: _,
            weight_unit: _,
        } = game;
        let rowers = cast.profiles.iter().filter(|profile| profile.rowing.is_some());
        let rowers_goals =
            rowers.fold(0, |goals, rower| goals | rower.goal.map_or(u16::MAX, |goal| 1 << goal));
        // Whoever stays aboard moves just as one who lands and boards again.
        let ends = |&Raft { start, end, needs_rower, allows_staying: _ }: &Raft| {
            // A lone raft makes the last crossing, and its rower ends where that does.
            let anywhere =
                if needs_rower && rafts.len() == 1 && rowers_goals != 0 { rowers_goals } else { u16::MAX };
            start.map(|_| end.map_or(anywhere, |end| 1 << end))
        };
        // Whoever stays aboard counts as being at the raft's place here, but not for the land rules.
        let on_land = guards.iter().filter(|_| !game.allows_staying());
        let land_guards = on_land.filter_map(|guard| PlainGuard::of(guard).ok()?).collect();
        Self { game, raft_ends: rafts.iter().map(ends).collect(), land_guards }
    }

    /// Some of the land rules, in the form of [`Classic::ground_rules`].
    pub fn ground_rules<Sum: Clone>(
        &self,
        sum: impl Fn(&[(EntityId, i64)]) -> Sum,
    ) -> impl Iterator<Item = GroundRule<Sum>> {
        ground_rules(&self.game.cast, &self.land_guards, sum)
    }
}

impl Game {
    /// Whether there are two places, with a route each way.
    pub fn has_two_banks(&self) -> bool {
        self.places() == 2 && self.routes.iter().all(|routes| !routes.is_empty())
    }
}
