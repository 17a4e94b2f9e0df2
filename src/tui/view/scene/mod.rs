//! What there is to draw of a river at one instant, whether it comes from a scenario or a model.
//!
//! A scene holds no coordinates. `Scene::of_plan` at step 1 of the wolf, the goat and the cabbage has the wolf and the
//! cabbage as the figures of the first place, nobody at the second, and one craft whose crew is the farmer and the goat.

mod figures;
mod refusal;

pub use figures::{Facts, Figure, MOST_SINGLY, Widths};
pub use refusal::{IllegalCrossing, RefusalScene};

use self::figures::{FigureMaker, stem};
use crate::english::captions::{self, caption, gauges};
use crate::game::{Crossing, History, Leg, Location, PlaceId, Plan, Position, RaftId, Step, Whereabouts};
use crate::icons;
use crate::sabr::{Model, Run};
use crate::scenario::{Scenario, Vessel};

/// The step to draw, and how far along its crossing the raft is; `None` once it has arrived.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub step: usize,
    pub progress: Option<f32>,
}

/// A bank or an island, and whoever stands on it.
#[derive(Clone, Debug)]
pub struct Place {
    pub name: String,
    pub figures: Vec<Figure>,
}

/// A raft or a bridge, and whoever is on it.
#[derive(Clone, Debug)]
pub struct Craft {
    pub vessel: Vessel,
    pub is_fixed: bool,
    pub crew: Vec<Figure>,
    pub from: PlaceId,
    pub to: PlaceId,
    /// 0 at `from`, 1 at `to`.
    pub progress: f32,
    /// Whether to show which way it goes.
    pub is_headed: bool,
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub places: Vec<Place>,
    pub widths: Widths,
    pub crafts: Vec<Craft>,
    /// The craft to keep in view.
    pub active: RaftId,
    pub is_night: bool,
    pub caption: String,
    /// The load, the time and the counters, against their limits.
    pub gauges: String,
    pub refusal: Option<RefusalScene>,
    /// How far the joy of a win has got, from 0 to 1.
    pub celebration: Option<f32>,
}

/// The state of a puzzle that a scene shows.
struct PuzzleState<'a> {
    scenario: &'a Scenario,
    whereabouts: &'a Whereabouts,
    /// `None` where they are not known.
    counters: Option<&'a [u32]>,
}

impl PuzzleState<'_> {
    /// With the crew of one crossing taken out of wherever they are, and put on its raft.
    fn scene(&self, crossing: Option<&Crossing>, history: History) -> Scene {
        let Self { scenario, whereabouts, counters } = *self;
        let maker = FigureMaker::new(scenario, counters);
        let crew = crossing.map_or(&[][..], |crossing| &crossing.crew);
        let figures_at = |location| {
            let mut group = whereabouts.group(location);
            group.retain(|entity| crew.binary_search(entity).is_err());
            maker.of(&group, None)
        };
        let rower = scenario.rower(crew, history);
        let craft = |(raft, vessel): (RaftId, &Vessel)| {
            let leg = crossing.map(|crossing| crossing.leg).filter(|leg| leg.raft == raft);
            let lies = whereabouts.rafts[raft].unwrap_or(0);
            let facing = if lies + 1 < scenario.places.len() { lies + 1 } else { lies - 1 };
            Craft {
                vessel: vessel.clone(),
                is_fixed: whereabouts.rafts[raft].is_none(),
                crew: if leg.is_some() { maker.of(crew, rower) } else { figures_at(Location::Aboard(raft)) },
                from: leg.map_or(lies, |leg| leg.from),
                to: leg.map_or(facing, |leg| leg.to),
                progress: 0.0,
                is_headed: leg.is_some(),
            }
        };
        Scene {
            places: scenario
                .places
                .iter()
                .enumerate()
                .map(|(place, name)| Place {
                    name: name.clone(),
                    figures: figures_at(Location::Place(place)),
                })
                .collect(),
            widths: maker.widths(),
            crafts: scenario.vessels.iter().enumerate().map(craft).collect(),
            active: crossing.map_or(0, |crossing| crossing.leg.raft),
            is_night: scenario.is_night(history),
            caption: crossing.map(|crossing| caption(scenario, crossing, rower)).unwrap_or_default(),
            gauges: String::new(),
            refusal: None,
            celebration: None,
        }
    }
}

impl Scene {
    /// The sign of day or night, to follow a heading.
    pub fn light(&self) -> &'static str {
        if self.is_night { " ☾" } else { " ☀" }
    }

    /// Everyone ashore or sitting in a raft, and the rafts moored.
    pub fn still(scenario: &Scenario, whereabouts: &Whereabouts) -> Self {
        PuzzleState { scenario, whereabouts, counters: None }.scene(None, scenario.history_after(&[]))
    }

    /// `ends_well` says whether the plan's last step is a goal.
    pub fn of_plan(
        scenario: &Scenario,
        plan: &Plan,
        Frame { step, progress }: Frame,
        ends_well: bool,
    ) -> Self {
        let game = &scenario.game;
        let made = &plan.steps[..step];
        let whereabouts = Whereabouts::after(game, made);
        let counters = Position::counters_after(game, made);
        let has_landed = step > 0 && progress.is_none() && ends_well && step == plan.steps.len();
        let crossing = made.last().map(|last| &last.crossing);
        let state = PuzzleState { scenario, whereabouts: &whereabouts, counters: Some(&counters) };
        let mut scene = state
            .scene(crossing.filter(|_| !has_landed), scenario.history_after(&made[..step.saturating_sub(1)]));
        if let Some(&Crossing { leg: Leg { raft, from, to }, .. }) = crossing {
            let craft = &mut scene.crafts[raft];
            craft.from = from;
            craft.to = to;
            craft.progress = progress.unwrap_or(1.0);
            scene.active = raft;
        }
        if has_landed {
            scene.caption = format!("✓ {}", captions::goal_reached(scenario));
        }
        Self { gauges: gauges(scenario, made, crossing, &counters), ..scene }
    }

    /// A crew on its raft before it sets out. `position` is the one after `made`.
    pub fn of_boarding(scenario: &Scenario, made: &[Step], position: &Position, crossing: &Crossing) -> Self {
        let counters = position.counters();
        let state = PuzzleState { scenario, whereabouts: &position.whereabouts, counters: Some(counters) };
        let scene = state.scene(Some(crossing), scenario.history_after(made));
        Self { gauges: gauges(scenario, made, Some(crossing), counters), ..scene }
    }

    /// The symbol that the raft starts on is the left bank.
    pub fn of_run(model: &Model, run: &Run, raft: usize, Frame { step, progress }: Frame) -> Self {
        let board = &run.boards[step];
        let before = &run.boards[step.saturating_sub(1)];
        let side = |value: u32| usize::from(value != run.boards[0][raft]);
        let has_landed = progress.is_none() && step == run.steps.len();
        let is_aboard =
            |cell: usize| !has_landed && board[cell] != before[cell] && board[cell] == board[raft];
        let figures = |test: &dyn Fn(usize) -> bool| {
            let names = (0..board.len())
                .filter(|&cell| cell != raft && test(cell))
                .map(|cell| &model.cells[cell].name);
            let icon = |name| icons::of_name(name).map(String::from);
            names
                .map(|name| Figure {
                    icon: icon(name),
                    name: name.clone(),
                    stem: stem(name),
                    count: 1,
                    ..Figure::default()
                })
                .collect()
        };
        let widest = model.cells.iter().map(|cell| cell.name.len()).max().unwrap_or(0);
        let bank = |value: u32| Place {
            name: model.symbol(raft, value).into(),
            figures: figures(&|cell| board[cell] == value && !is_aboard(cell)),
        };
        Self {
            places: vec![bank(run.boards[0][raft]), bank(1 - run.boards[0][raft])],
            widths: Widths { name: widest, with_facts: widest },
            crafts: vec![Craft {
                vessel: Vessel::default(),
                is_fixed: false,
                crew: figures(&is_aboard),
                from: 1 - side(board[raft]),
                to: side(board[raft]),
                progress: progress.filter(|_| board[raft] != before[raft]).unwrap_or(1.0),
                is_headed: board[raft] != before[raft] && !has_landed,
            }],
            active: 0,
            is_night: false,
            caption: run.steps[..step].last().map(|fired| model.labels(fired)).unwrap_or_default(),
            gauges: String::new(),
            refusal: None,
            celebration: None,
        }
    }
}
