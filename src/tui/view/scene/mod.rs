//! What there is to draw of a river at one instant, whether it comes from a scenario or a model.
//!
//! A scene holds no coordinates. `Scene::of_plan` at step 1 of the wolf, the goat and the cabbage has everyone's
//! location before that crossing, and a trip of the farmer and the goat whose progress is 1, since they have landed.

mod figures;
mod refusal;

pub use figures::{Cast, Figure, Grouping};
pub use refusal::{IllegalCrossing, RefusalScene};

use crate::english::captions::{self, caption, gauges};
use crate::game::{Crossing, EntityId, History, Leg, Location, PlaceId, Position, RaftId, Step, Whereabouts};
use crate::icons;
use crate::sabr::{Model, Run};
use crate::scenario::{Scenario, Vessel};

/// The progress of a trip at which its crew has boarded, and that at which its raft has arrived.
pub const BOARDED: f32 = 0.25;
pub const ARRIVED: f32 = 0.75;
/// The seats that are drawn on a raft that has no limit on them, until a crew needs more.
const USUAL_SEATS: usize = 3;

/// The step to draw, and how far along its crossing is; `None` once that is over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub step: usize,
    pub progress: Option<f32>,
}

/// A raft or a bridge.
#[derive(Clone, Debug)]
pub struct Craft {
    pub vessel: Vessel,
    /// `None` for one that can be used from every place.
    pub lies: Option<PlaceId>,
    pub seats: usize,
}

/// A crossing as it is acted: the crew boards, crosses and lands.
#[derive(Clone, Debug)]
pub struct Trip {
    pub crossing: Crossing,
    pub rower: Option<EntityId>,
    /// From 0 to 1.
    pub progress: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub places: Vec<String>,
    pub crafts: Vec<Craft>,
    pub casts: Vec<Cast>,
    /// Of each entity, before the trip.
    pub locations: Vec<Location>,
    pub trip: Option<Trip>,
    pub is_night: bool,
    /// The places that need no room for figures, since nobody will ever go there.
    pub deserted: Vec<PlaceId>,
    pub caption: String,
    /// The load, the time and the counters, against their limits.
    pub gauges: String,
    /// In a game, the one whom the player points at.
    pub pointer: Option<EntityId>,
    pub refusal: Option<RefusalScene>,
    /// How far the joy of a win has got, from 0 to 1.
    pub celebration: Option<f32>,
}

impl Scene {
    /// `steps` are all that may be shown, for each of which the rafts need seats.
    fn at(scenario: &Scenario, whereabouts: &Whereabouts, counters: Option<&[u32]>, steps: &[Step]) -> Self {
        let craft = |(raft, vessel): (RaftId, &Vessel)| {
            let crossings = steps.iter().map(|step| &step.crossing).filter(|made| made.leg.raft == raft);
            let seats =
                scenario.game.seat_limit(raft).map_or(USUAL_SEATS, |limit| limit.most.max(1) as usize);
            let seats = crossings.map(|made| made.crew.len()).fold(seats, usize::max);
            Craft { vessel: vessel.clone(), lies: whereabouts.rafts[raft], seats }
        };
        Self {
            places: scenario.places.clone(),
            crafts: scenario.vessels.iter().enumerate().map(craft).collect(),
            casts: figures::casts(scenario, counters),
            locations: scenario.game.cast.ids().map(|entity| whereabouts.location(entity)).collect(),
            is_night: scenario.is_night(scenario.history_after(&[])),
            ..Self::default()
        }
    }

    fn with_trip(
        mut self,
        scenario: &Scenario,
        crossing: &Crossing,
        history: History,
        progress: f32,
    ) -> Self {
        let rower = scenario.rower(&crossing.crew, history);
        let seats = &mut self.crafts[crossing.leg.raft].seats;
        *seats = crossing.crew.len().max(*seats);
        Self {
            trip: Some(Trip { crossing: crossing.clone(), rower, progress }),
            is_night: scenario.is_night(history),
            caption: caption(scenario, crossing, rower),
            ..self
        }
    }

    /// The sign of day or night, to follow a heading.
    pub fn light(&self) -> &'static str {
        if self.is_night { " ☾" } else { " ☀" }
    }

    /// Everyone ashore or sitting in a raft, and the rafts moored.
    pub fn still(scenario: &Scenario, whereabouts: &Whereabouts) -> Self {
        Self::at(scenario, whereabouts, None, &[])
    }

    /// The start, as a picture that never moves.
    pub fn poster(scenario: &Scenario) -> Self {
        let scene = Self::still(scenario, &Whereabouts::start(&scenario.game));
        let is_empty = |&place: &PlaceId| !scene.locations.contains(&Location::Place(place));
        Self { deserted: (0..scene.places.len()).filter(is_empty).collect(), ..scene }
    }

    /// `ends_well` says whether the last of the steps reaches a goal.
    pub fn of_plan(scenario: &Scenario, steps: &[Step], frame: Frame, ends_well: bool) -> Self {
        let game = &scenario.game;
        let (made, before) = (&steps[..frame.step], &steps[..frame.step.saturating_sub(1)]);
        let counters = Position::counters_after(game, made);
        let crossing = made.last().map(|last| &last.crossing);
        let mut scene = Self::at(scenario, &Whereabouts::after(game, before), Some(&counters), steps);
        if let Some(crossing) = crossing {
            let progress = frame.progress.unwrap_or(1.0);
            scene = scene.with_trip(scenario, crossing, scenario.history_after(before), progress);
            if ends_well && frame.progress.is_none() && frame.step == steps.len() {
                scene.caption = format!("✓ {}", captions::goal_reached(scenario));
            }
        }
        Self { gauges: gauges(scenario, made, crossing, &counters), ..scene }
    }

    /// A crossing that is yet to be made. `position` is the one after `made`.
    pub fn of_attempt(
        scenario: &Scenario,
        made: &[Step],
        position: &Position,
        crossing: &Crossing,
        progress: f32,
    ) -> Self {
        let counters = position.counters();
        let scene = Self::at(scenario, &position.whereabouts, Some(counters), made);
        let scene = scene.with_trip(scenario, crossing, scenario.history_after(made), progress);
        Self { gauges: gauges(scenario, made, Some(crossing), counters), ..scene }
    }

    /// Each cell but the raft's is an entity. The symbol that the raft starts on is the left bank.
    pub fn of_run(model: &Model, run: &Run, raft: usize, Frame { step, progress }: Frame) -> Self {
        let side = |board: usize, cell: usize| usize::from(run.boards[board][cell] != run.boards[0][raft]);
        let cells: Vec<usize> = (0..run.boards[0].len()).filter(|&cell| cell != raft).collect();
        let crew = |step: usize| -> Vec<EntityId> {
            let to = side(step, raft);
            let crosses = |cell: usize| {
                side(step - 1, raft) != to && side(step - 1, cell) != to && side(step, cell) == to
            };
            (0..cells.len()).filter(|&entity| crosses(cells[entity])).collect()
        };
        let leg = Leg { raft: 0, from: side(step.saturating_sub(1), raft), to: side(step, raft) };
        let crossing = (leg.from != leg.to).then(|| Crossing { leg, crew: crew(step), stay: Vec::new() });
        let location = |(entity, &cell): (EntityId, &usize)| match &crossing {
            Some(crossing) if crossing.crew.binary_search(&entity).is_ok() => Location::Place(leg.from),
            _ => Location::Place(side(step, cell)),
        };
        let figure = |(entity, &cell): (EntityId, &usize)| Figure {
            icon: icons::of_name(&model.cells[cell].name).map(String::from),
            name: model.cells[cell].name.clone(),
            members: std::iter::once(entity..entity + 1).collect(),
            ..Figure::default()
        };
        let singly =
            Cast { grouping: Grouping::Singly, figures: cells.iter().enumerate().map(figure).collect() };
        let seats = (1..run.boards.len()).map(|step| crew(step).len()).fold(1, usize::max);
        let start = run.boards[0][raft];
        Self {
            places: [start, 1 - start].map(|value| model.symbol(raft, value).into()).into(),
            crafts: vec![Craft { vessel: Vessel::default(), lies: Some(leg.from), seats }],
            casts: vec![singly, Cast::everyone(cells.len())],
            locations: cells.iter().enumerate().map(location).collect(),
            trip: crossing.map(|crossing| Trip { crossing, rower: None, progress: progress.unwrap_or(1.0) }),
            caption: run.steps[..step].last().map(|fired| model.labels(fired)).unwrap_or_default(),
            ..Self::default()
        }
    }
}
