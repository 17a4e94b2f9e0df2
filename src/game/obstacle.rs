//! Plain reasons why a game has no plan, found without a search. Each one is certain, or not given.

use super::crews::{self, CrewFilter};
use super::judge::judge_position;
use super::{
    Class, EntityId, Game, Likeness, Location, PlaceId, Position, RaftId, Reach, RuleId, SingleFerry, Timing,
    Violation, Whereabouts, classes,
};
use crate::search::{Budget, Meter, Stop};

/// The work that listing crews may take: a fraction of a millisecond, since this runs on every keystroke.
const CREW_WORK: u64 = 60_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    UnlawfulStart(Violation),
    UnlawfulGoal(Violation, Whereabouts),
    /// With one seat, each who crosses is paid for by one who comes back.
    OneSeat(RuleId),
    /// No raft gets to where this entity starts, or from there to its goal.
    CutOff(EntityId, PlaceId),
    NoFirstRower,
    FitsNoCrew(EntityId),
}

#[derive(Debug, Default)]
pub struct Findings {
    pub obstacles: Vec<Obstacle>,
    /// A crew that nothing but the lack of a duration keeps from crossing.
    pub crew_without_duration: Option<Vec<EntityId>>,
}

impl Findings {
    pub fn of(game: &Game, start: &Position) -> Self {
        let obstacles: Vec<Obstacle> = match start.violation(game) {
            Some(violation) => vec![Obstacle::UnlawfulStart(violation)],
            None if start.is_goal(game) => return Self::default(),
            None => [no_first_rower(game, start), unlawful_goal(game, start), one_seat(game), cut_off(game)]
                .into_iter()
                .flatten()
                .collect(),
        };
        // With one seat or no rower, nobody would fit a crew, and saying so of each adds nothing.
        if obstacles.is_empty() {
            survey_crews(game)
        } else {
            Self { obstacles, crew_without_duration: None }
        }
    }
}

impl Game {
    pub fn obstacle(&self) -> Option<Obstacle> {
        Findings::of(self, &Position::start(self)).obstacles.into_iter().next()
    }
}

fn must_travel(game: &Game, entity: EntityId) -> bool {
    game.cast.profile(entity).goal.is_some_and(|goal| goal != game.cast.entities[entity].start)
}

/// Applies only if everyone has a goal, so that the groups at the end are known.
fn unlawful_goal(game: &Game, start: &Position) -> Option<Obstacle> {
    let (mut whereabouts, mut is_a_goal) = (start.whereabouts.clone(), vec![false; game.places()]);
    for entity in game.cast.ids() {
        let goal = game.cast.profile(entity).goal?;
        whereabouts.put(entity, Location::Place(goal));
        is_a_goal[goal] = true;
    }
    let mut counts = start.counts_at_goals(game);
    let violation = match SingleFerry::of(game) {
        // The last crossing leaves somebody at the raft's place.
        Some(ferry) => {
            let ends =
                (0..game.places()).filter(|&place| ferry.end.map_or(is_a_goal[place], |end| end == place));
            let violation_at = |place| {
                counts.rafts[0] = Some(place);
                judge_position(game, &counts, Reach::Rafts).err()
            };
            ends.map(violation_at).collect::<Option<Vec<_>>>()?.pop()?
        }
        None => judge_position(game, &counts, Reach::Members).err()?,
    };
    Some(Obstacle::UnlawfulGoal(violation, whereabouts))
}

fn one_seat(game: &Game) -> Option<Obstacle> {
    let (home, limit) = (SingleFerry::of(game)?.start, game.seat_limit(0).filter(|limit| limit.most == 1)?);
    let starting = game.cast.entities.iter().filter(|entity| entity.start == home).count();
    let may_remain = game
        .cast
        .ids()
        .filter(|&entity| game.cast.profile(entity).goal.is_none_or(|goal| goal == home))
        .count();
    (starting > may_remain + 1).then_some(Obstacle::OneSeat(limit.rule))
}

fn cut_off(game: &Game) -> Option<Obstacle> {
    let distances = game.all_distances();
    game.cast.ids().filter(|&entity| must_travel(game, entity)).find_map(|entity| {
        let (start, goal) = (game.cast.entities[entity].start, game.cast.profile(entity).goal?);
        if game.rafts.iter().all(|raft| raft.start.is_some_and(|home| distances[home][start].is_none())) {
            return Some(Obstacle::CutOff(entity, start));
        }
        distances[start][goal].is_none().then_some(Obstacle::CutOff(entity, goal))
    })
}

fn no_first_rower(game: &Game, start: &Position) -> Option<Obstacle> {
    let history = start.history(game);
    let has_rower = |place: Option<PlaceId>| {
        let is_there =
            |&entity: &EntityId| place.is_none_or(|place| place == game.cast.entities[entity].start);
        game.cast.ids().filter(is_there).any(|entity| game.rows(game.cast.profile(entity), history))
    };
    game.rafts.iter().all(|raft| raft.needs_rower && !has_rower(raft.start)).then_some(Obstacle::NoFirstRower)
}

/// Stops after [`CREW_WORK`], and always at the same crew.
fn each_sample_crew(
    game: &Game,
    classes: &[Class],
    mut visit: impl FnMut(RaftId, &[EntityId]),
) -> Result<(), Stop> {
    let mut meter = Meter::new(&Budget::default());
    meter.allow(CREW_WORK);
    (0..game.rafts.len()).try_for_each(|raft| {
        crews::each_from_pools(game, raft, crews::sample_pools(game, raft, classes), &mut meter, |crew, _| {
            visit(raft, crew);
            Ok(())
        })
    })
}

/// Finds who fits no crew, and a crew that lacks only a duration.
fn survey_crews(game: &Game) -> Findings {
    let classes = classes(game, Likeness::Full, |leader| {
        game.cast.unit(leader).map(|entity| game.cast.entities[entity].start as u32).collect()
    });
    let (mut findings, mut filter) = (Findings::default(), CrewFilter::new(game));
    let mut has_crew = vec![false; game.cast.entities.len()];
    // A list that is cut short cannot show that somebody fits no crew, so it is judged only for the durations.
    let is_whole = each_sample_crew(game, &classes, |_, _| {}).is_ok();
    if is_whole || matches!(game.timing, Timing::Table { .. } | Timing::Formula { .. }) {
        _ = each_sample_crew(game, &classes, |raft, crew| {
            let verdict = filter.check(raft, crew, None);
            let lacks_duration = |verdict| matches!(verdict, Err(Violation::NoDuration(_)));
            let mut histories = (1..=game.cycle.phases().min(8)).map(|index| Some(game.history(index, None)));
            if verdict.is_ok() {
                crew.iter().for_each(|&entity| has_crew[entity] = true);
            } else if findings.crew_without_duration.is_none()
                && lacks_duration(verdict)
                && histories.any(|history| lacks_duration(filter.check(raft, crew, history)))
            {
                findings.crew_without_duration = Some(crew.to_vec());
            }
        });
    }
    let loads: Vec<Option<i64>> = (0..game.rafts.len()).map(|raft| game.most_load(raft)).collect();
    let lightest_rower = game.cast.lightest_rower();
    for class in &classes {
        for (role, entity) in game.cast.unit(class.leaders[0]).enumerate() {
            let profile = game.cast.profile(entity);
            let is_too_heavy = game.rafts.iter().zip(&loads).all(|(raft, most)| {
                let rower = if raft.needs_rower && profile.rowing.is_none() { lightest_rower } else { 0 };
                most.is_some_and(|most| profile.weight + rower > most)
            });
            let mut alike = class.leaders.iter().filter_map(|&leader| game.cast.unit(leader).nth(role));
            if must_travel(game, entity)
                && (is_too_heavy || (is_whole && alike.all(|other| !has_crew[other])))
            {
                findings.obstacles.push(Obstacle::FitsNoCrew(entity));
            }
        }
    }
    findings
}
