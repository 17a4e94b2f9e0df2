//! Breadth-first search over bitsets of all positions, for two places and few, distinct entities.

mod ferry;
mod lawful;
mod layer;
mod sweep;
mod tile;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use self::ferry::Ferry;
use self::layer::Layer;
use self::sweep::{Sweep, Turn};
use self::tile::{LOW_BITS, Tile};
use super::{Layout, Nearest, Verdict};
use crate::puzzle::{Census, Crossing, Position, Whereabouts, crews};
use crate::scenario::{EntityId, LoadUse, Scenario};
use crate::search::{Budget, Meter, Stop};

const MAX_ENTITIES: usize = 31;
const MAX_PHASES: u64 = 16;
const MAX_CREWS: usize = 250_000;
/// Each comparison in a rule gets tables of its own.
const MAX_RULE_SIZE: u64 = 20_000;

pub fn applies(scenario: &Scenario) -> bool {
    scenario.neighbours == [[1], [0]]
        && scenario.entity_count() <= MAX_ENTITIES
        && !scenario.is_timed()
        && scenario.load_use != LoadUse::Remembered
        && scenario.cycle.phases() <= MAX_PHASES
        && Census::work(scenario) <= MAX_RULE_SIZE
}

/// A stored state costs about as much as this many positions of a bitset.
pub fn beats_counting(scenario: &Scenario, layout: &Layout) -> bool {
    layout.most_states(2) * 1_000.0 > 2_f64.powi(scenario.entity_count() as i32 + 1)
}

/// Whether there is room for the open positions of both sides, and as much again for layers.
pub fn has_room(scenario: &Scenario, budget: &Budget) -> bool {
    4 * (1_u64 << scenario.entity_count()) / 8 <= budget.table_memory() as u64
}

struct Run<'a> {
    scenario: &'a Scenario,
    start: &'a Position,
    /// The entity of each bit. The low bits go to those in the fewest crews.
    entities: &'a [EntityId],
    crews: &'a [Vec<EntityId>],
    ferries: HashMap<u64, Ferry>,
    layers: Vec<Layer>,
}

/// [`Stop::Effort`] if there are too many crews to list.
pub fn solve(scenario: &Scenario, start: &Position, meter: &mut Meter) -> Result<Verdict, Stop> {
    meter.begin("bitset breadth-first");
    let crews = crews::list_all(scenario, MAX_CREWS, meter)?;
    let mut uses = vec![0; scenario.entity_count()];
    crews.iter().flatten().for_each(|&entity| uses[entity] += 1);
    let mut entities: Vec<EntityId> = (0..uses.len()).collect();
    entities.sort_by_key(|&entity| uses[entity]);
    let mut sweep = Sweep::new(scenario, &entities, meter)?;
    let mut run = Run {
        scenario,
        start,
        entities: &entities,
        crews: &crews,
        ferries: HashMap::new(),
        layers: Vec::new(),
    };
    run.search(&mut sweep, meter).inspect_err(|&stop| meter.discard((run.layers, sweep.open), stop))
}

impl Run<'_> {
    fn bits(&self, test: impl Fn(EntityId) -> bool) -> u32 {
        self.entities.iter().enumerate().map(|(bit, &entity)| u32::from(test(entity)) << bit).sum()
    }

    /// The raft's side and the phase of the next crossing, after this many crossings.
    fn turn(&self, depth: usize) -> Turn {
        (
            (self.start.whereabouts.raft + depth) % 2,
            self.scenario.cycle.phase(self.start.crossings + depth as u64 + 1),
        )
    }

    fn search(&mut self, sweep: &mut Sweep, meter: &mut Meter) -> Result<Verdict, Stop> {
        let first = self.bits(|entity| self.start.whereabouts.place(entity) == 1);
        self.layers.push(sweep.first_layer(first, self.turn(0), self.turn(1), meter)?);
        let (is_mirrored, mut nearest) = (self.is_mirrored(), Nearest::none());
        loop {
            let depth = self.layers.len() - 1;
            let crews = match (self.goal_in_layer(depth, &mut nearest, meter)?, is_mirrored && depth > 0) {
                (Some(goal), _) => Some(self.crews_to(goal, depth)),
                (None, true) => self.crews_through_middle(depth, meter)?,
                (None, false) => None,
            };
            if let Some(crews) = crews {
                return self.verdict(&crews, meter);
            }
            let (phase, turn) = (self.turn(depth).1, self.turn(depth + 1));
            self.build_ferry(phase, meter)?;
            let layer = sweep.next_layer(&self.layers[depth], &self.ferries[&phase], turn, meter)?;
            if layer.ids.is_empty() {
                return Ok(Verdict::Unsolvable(nearest));
            }
            self.layers.push(layer);
            meter.stats.depth += 1;
        }
    }

    fn build_ferry(&mut self, phase: u64, meter: &mut Meter) -> Result<(), Stop> {
        if let Entry::Vacant(vacancy) = self.ferries.entry(phase) {
            let mut bit_of = vec![0; self.entities.len()];
            self.entities.iter().enumerate().for_each(|(bit, &entity)| bit_of[entity] = 1 << bit);
            let (moment, work, mut masks) =
                (self.scenario.moment(phase, None), Census::work(self.scenario), Vec::new());
            for crew in self.crews {
                meter.tick(work + 40)?;
                if crews::check(self.scenario, crew, Some(moment)).is_ok() {
                    masks.push(crew.iter().map(|&entity| bit_of[entity]).sum());
                }
            }
            // The tries, and the tables that build them.
            meter.claim(masks.len() * 100)?;
            vacancy.insert(Ferry::new(masks));
        }
        Ok(())
    }

    /// Whether swapping the banks turns the puzzle into itself, played backwards.
    fn is_mirrored(&self) -> bool {
        let Scenario { kinds, rules, raft_end, cycle, .. } = self.scenario;
        let start = &self.start.whereabouts;
        self.entities.len() >= LOW_BITS
            && cycle.phases() == 1
            && (start.raft == 0 && start.group(1).is_empty())
            && (*raft_end != Some(0) && kinds.iter().all(|kind| kind.to == Some(1)))
            && rules.iter().all(|rule| rule.scope.covers(0) == rule.scope.covers(1))
    }

    /// Notes the layer's nearest positions, and returns a goal if it holds one.
    fn goal_in_layer(
        &self,
        depth: usize,
        nearest: &mut Nearest,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Stop> {
        let goal = |entity| self.scenario.kind(entity).to;
        let (on_right, fixed) =
            (self.bits(|entity| goal(entity) == Some(1)), self.bits(|entity| goal(entity).is_some()));
        let away = |position: u32| ((position ^ on_right) & fixed).count_ones() as usize;
        let low_away = |low: usize| away(layer::position(layer::split(on_right).0, low));
        let by_low_away: Vec<Tile> =
            (0..=LOW_BITS).map(|count| Tile::of(|low| low_away(low) == count)).collect();
        let raft = self.turn(depth).0;
        let may_end = self.scenario.raft_end.is_none_or(|end| end == raft);
        for (id, &tile) in self.layers[depth].iter() {
            meter.tick(2)?;
            let high_away = away(layer::position(id, layer::split(on_right).1));
            for (count, &with_count) in (high_away..).zip(&by_low_away) {
                if count > 0 && !nearest.wants(count) {
                    break;
                }
                let found = Some(tile & with_count).filter(|found| !found.is_empty());
                for position in
                    found.into_iter().flat_map(Tile::positions).map(|low| layer::position(id, low))
                {
                    if count == 0 && may_end {
                        return Ok(Some(position));
                    }
                    nearest.offer(count, || self.whereabouts(position, raft));
                }
            }
        }
        Ok(None)
    }

    fn whereabouts(&self, position: u32, raft: usize) -> Whereabouts {
        let mut whereabouts = Whereabouts::new(vec![0; self.entities.len()], raft);
        self.entities
            .iter()
            .enumerate()
            .for_each(|(bit, &entity)| whereabouts.put(entity, position as usize >> bit & 1));
        whereabouts
    }

    /// A position whose mirror image is one crossing further is the middle of a plan: the second
    /// half is the way to that image, backwards.
    fn crews_through_middle(&self, depth: usize, meter: &mut Meter) -> Result<Option<Vec<u32>>, Stop> {
        let everyone = self.bits(|_| true);
        for (id, &tile) in self.layers[depth - 1].iter() {
            meter.tick(10)?;
            let image = self.layers[depth].tile(id ^ layer::split(everyone).0);
            if let Some(low) = (!image.is_empty())
                .then(|| tile & image.mirrored())
                .filter(|met| !met.is_empty())
                .and_then(|met| met.positions().next())
            {
                let middle = layer::position(id, low);
                let second_half = self.crews_to(middle ^ everyone, depth).into_iter().rev();
                return Ok(Some(self.crews_to(middle, depth - 1).into_iter().chain(second_half).collect()));
            }
        }
        Ok(None)
    }

    fn crews_to(&self, mut position: u32, depth: usize) -> Vec<u32> {
        let mut crews = Vec::new();
        for earlier in (0..depth).rev() {
            let (side, phase) = self.turn(earlier);
            let landed = if side == 0 { position } else { !position };
            let came_by = |&&crew: &&u32| crew & landed == crew && self.layers[earlier].has(position ^ crew);
            let crew =
                *self.ferries[&phase].crews.iter().find(came_by).expect("a layer comes from the one before");
            crews.push(crew);
            position ^= crew;
        }
        crews.reverse();
        crews
    }

    fn verdict(&self, crews: &[u32], meter: &mut Meter) -> Result<Verdict, Stop> {
        let crossing = |(depth, &crew): (usize, &u32)| Crossing {
            crew: self.whereabouts(crew, 0).group(1),
            to: self.turn(depth + 1).0,
        };
        let crossings: Vec<Crossing> = crews.iter().enumerate().map(crossing).collect();
        Ok(Verdict::Solved {
            plan: super::replay(self.scenario, self.start, &crossings, meter)?,
            optimal: true,
        })
    }
}
