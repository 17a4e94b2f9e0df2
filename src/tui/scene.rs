//! What there is to draw of a river at one instant, whether it comes from a scenario or a model.

use unicode_width::UnicodeWidthStr;

use super::game::Game;
use super::story::Frame;
use crate::decimal::Unit;
use crate::icons;
use crate::puzzle::{Passage, Plan, Whereabouts};
use crate::sabr::{Model, Run};
use crate::scenario::{EntityId, Kind, Limit, Moment, Number, PlaceId, Scenario, Vessel};
use crate::words::grouped;

/// More of one family than this are always drawn as one figure with a count.
const CROWD: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    pub icon: Option<String>,
    pub name: String,
    /// The name without its number, which like figures share.
    pub stem: String,
    pub count: usize,
    pub is_small: bool,
    pub rows: bool,
    /// Whom a click picks.
    pub entity: Option<EntityId>,
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub places: Vec<(String, Vec<Figure>)>,
    /// The width of the longest name, wherever it is now.
    pub widest_name: u16,
    pub crew: Vec<Figure>,
    pub from: PlaceId,
    pub to: PlaceId,
    /// 0 at `from`, 1 at `to`.
    pub progress: f32,
    /// Whether to show which way the raft goes.
    pub is_headed: bool,
    pub vessel: Vessel,
    pub is_night: bool,
    pub caption: String,
    /// The load and the time, against their limits.
    pub gauges: String,
}

fn stem(name: &str) -> String {
    Some(name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end())
        .filter(|stem| !stem.is_empty())
        .unwrap_or(name)
        .into()
}

fn figures(scenario: &Scenario, group: &[EntityId], rower: Option<EntityId>) -> Vec<Figure> {
    // Nobody can read more, and a frame must stay cheap.
    const MOST_KINDS: usize = 400;
    let (mut figures, mut rest) = (Vec::new(), group);
    while let Some(&first) = rest.first() {
        let kind = scenario.kind(first);
        let is_overflow = figures.len() >= MOST_KINDS;
        let members = rest
            .split_off(
                ..if is_overflow {
                    rest.len()
                } else {
                    rest.partition_point(|&entity| entity < kind.members.end)
                },
            )
            .unwrap_or_default();
        let figure = |members: &[EntityId]| Figure {
            icon: icons::of_kind(kind).filter(|_| !is_overflow).map(String::from),
            name: kind.member_name(members[0]),
            stem: if is_overflow { "others".into() } else { stem(&kind.name) },
            count: members.len(),
            is_small: kind.look.size < 0,
            rows: rower.is_some_and(|rower| members.contains(&rower)),
            entity: Some(members[0]),
        };
        figures.extend(members.chunks(if members.len() > CROWD { members.len() } else { 1 }).map(figure));
    }
    figures
}

fn suffix_width(kind: &Kind) -> usize {
    match (kind.number, kind.members.len()) {
        (Number::Single, _) => 0,
        (Number::Family, ..=CROWD) => 1,
        (Number::Family, count) => grouped(count).len() + 2,
    }
}

fn widest(widths: impl Iterator<Item = usize>) -> u16 {
    widths.max().unwrap_or(0).min(24) as u16
}

fn gauge(name: &str, unit: Unit, amount: i64, limit: Option<&Limit>) -> String {
    let most = limit.map(|limit| format!("/{}", unit.amount(limit.value))).unwrap_or_default();
    format!("{name} {}{most}", unit.amount(amount))
}

impl Scene {
    /// Everyone ashore, and the raft moored.
    pub fn still(scenario: &Scenario, whereabouts: &Whereabouts) -> Self {
        let raft = whereabouts.raft;
        let facing = if raft + 1 < scenario.places.len() { raft + 1 } else { raft - 1 };
        Self {
            is_headed: false,
            ..Self::boarded(scenario, whereabouts, &[], [raft, facing], scenario.moment(1, None))
        }
    }

    fn boarded(
        scenario: &Scenario,
        whereabouts: &Whereabouts,
        crew: &[EntityId],
        [from, to]: [PlaceId; 2],
        moment: Moment,
    ) -> Self {
        let ashore = |place| {
            whereabouts
                .group(place)
                .into_iter()
                .filter(|entity| crew.binary_search(entity).is_err())
                .collect::<Vec<_>>()
        };
        let rower = crew.iter().copied().find(|&entity| scenario.rows(scenario.kind(entity), moment));
        let verb = if scenario.vessel == Vessel::Bridge { "leads" } else { "rows" };
        Self {
            places: scenario
                .places
                .iter()
                .enumerate()
                .map(|(place, name)| (name.clone(), figures(scenario, &ashore(place), None)))
                .collect(),
            widest_name: widest(scenario.kinds.iter().map(|kind| kind.name.width() + suffix_width(kind))),
            crew: figures(scenario, crew, rower),
            from,
            to,
            progress: 0.0,
            is_headed: true,
            vessel: scenario.vessel,
            is_night: scenario.is_night(moment),
            caption: rower
                .map(|rower| format!("{} {verb} to {}", scenario.name(rower), scenario.places[to]))
                .unwrap_or_default(),
            gauges: String::new(),
        }
    }

    fn with_gauges(self, scenario: &Scenario, load: i64, elapsed: u64) -> Self {
        let load = scenario
            .weighs_crews()
            .then(|| gauge("load", scenario.weight_unit, load, scenario.max_load.as_ref()));
        let time = scenario
            .is_timed()
            .then(|| gauge("time", scenario.time_unit, elapsed as i64, scenario.time_limit.as_ref()));
        Self { gauges: load.into_iter().chain(time).collect::<Vec<_>>().join("  "), ..self }
    }

    pub fn of_plan(scenario: &Scenario, plan: &Plan, Frame { step, progress }: Frame) -> Self {
        let whereabouts = Whereabouts::after(scenario, &plan.passages[..step]);
        let Some(Passage { crew, from, to, load, elapsed }) = plan.passages[..step].last() else {
            return Self::still(scenario, &whereabouts).with_gauges(scenario, 0, 0);
        };
        let has_landed = progress.is_none() && whereabouts.is_goal(scenario);
        let crew = if has_landed { &[] } else { &crew[..] };
        let scene =
            Self::boarded(scenario, &whereabouts, crew, [*from, *to], plan.moment(scenario, step - 1));
        let caption = if has_landed { "✓ Everyone has arrived".into() } else { scene.caption };
        Self { progress: progress.unwrap_or(1.0), is_headed: !has_landed, caption, ..scene }
            .with_gauges(scenario, *load, *elapsed)
    }

    pub fn of_game(game: &Game, frame: Frame) -> Self {
        let (scenario, position) = (&game.scenario, &game.position);
        let Some(to) = game.destination.filter(|_| frame.progress.is_none() && !game.is_won()) else {
            return Self::of_plan(scenario, &game.history, frame);
        };
        let crew: Vec<EntityId> = game.aboard.iter().copied().collect();
        let load = crew.iter().map(|&entity| scenario.kind(entity).weight).sum();
        let ends = [position.whereabouts.raft, to];
        Self::boarded(scenario, &position.whereabouts, &crew, ends, position.moment(scenario)).with_gauges(
            scenario,
            load,
            position.elapsed,
        )
    }

    /// The symbol that the raft starts on is the left bank.
    pub fn of_run(model: &Model, run: &Run, raft: usize, Frame { step, progress }: Frame) -> Self {
        let (board, before) = (&run.boards[step], &run.boards[step.saturating_sub(1)]);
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
                    is_small: false,
                    rows: false,
                    entity: None,
                })
                .collect()
        };
        let bank = |value: u32| {
            (model.symbol(raft, value).into(), figures(&|cell| board[cell] == value && !is_aboard(cell)))
        };
        Self {
            places: vec![bank(run.boards[0][raft]), bank(1 - run.boards[0][raft])],
            widest_name: widest(model.cells.iter().map(|cell| cell.name.len())),
            crew: figures(&is_aboard),
            from: 1 - side(board[raft]),
            to: side(board[raft]),
            progress: progress.filter(|_| board[raft] != before[raft]).unwrap_or(1.0),
            is_headed: board[raft] != before[raft] && !has_landed,
            vessel: Vessel::Raft,
            is_night: false,
            caption: run.steps[..step].last().map(|fired| model.labels(fired)).unwrap_or_default(),
            gauges: String::new(),
        }
    }
}
