//! Breadth-first search over bitsets of all positions, for two places and few, distinct entities.

mod crew_trie;
mod expansion;
mod layer;
mod rule_masks;
mod tile;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use self::crew_trie::CrewTrie;
use self::expansion::{Expansion, Turn};
use self::layer::Layer;
use self::tile::{LOW_BITS, Tile};
use super::{Layout, Nearest, Replay, Verdict};
use crate::game::crews::{self, CrewJudge};
use crate::game::{Classic, Crossing, EntityId, Game, Leg, LoadUse, Location, Position, Whereabouts};
use crate::search::{Budget, Meter, Stop};

const MAX_ENTITIES: usize = 31;
const MAX_PHASES: u64 = 16;
const MAX_CREWS: usize = 250_000;
/// Each comparison in a rule gets tables of its own.
const MAX_RULE_SIZE: u64 = 20_000;

/// A classic game on two banks, with no times and no memory of the load, that is small enough for a bit
/// for each position. Every crossing then costs the same, and the raft's side follows from their number.
pub struct TwoBanks<'a>(Classic<'a>);

/// A game that swapping the banks turns into itself, played backwards.
struct Mirrored;

impl<'a> TwoBanks<'a> {
    pub fn of(game: &'a Game) -> Option<Self> {
        let forgets_loads = match game.load_use {
            LoadUse::Ignored | LoadUse::Limited => true,
            LoadUse::Remembered => false,
        };
        let fits = game.cast.entities.len() <= MAX_ENTITIES
            && game.cycle.phases() <= MAX_PHASES
            && game.judging_work() <= MAX_RULE_SIZE;
        (game.has_two_banks() && !game.is_timed() && forgets_loads && fits)
            .then(|| Classic::of(game).ok().map(Self))?
    }

    /// A stored state costs about as much as this many positions of a bitset.
    pub fn beats_counting(&self, layout: &Layout) -> bool {
        layout.most_states() * 1_000.0 > 2_f64.powi(self.0.game.cast.entities.len() as i32 + 1)
    }

    /// Whether there is room for the open positions of both sides, and as much again for layers.
    pub fn has_room(&self, budget: &Budget) -> bool {
        4 * (1_u64 << self.0.game.cast.entities.len()) / 8 <= budget.table_memory() as u64
    }
}

impl Mirrored {
    fn of(
        Classic { game, raft_start: _, raft_end, land_guards }: &Classic,
        start: &Whereabouts,
    ) -> Option<Self> {
        let crosses = |entity| {
            start.location(entity) == Location::Place(0) && game.cast.profile(entity).goal == Some(1)
        };
        (game.cast.entities.len() >= LOW_BITS
            && game.cycle.phases() == 1
            && start.rafts == [Some(0)]
            && *raft_end != Some(0)
            && game.cast.ids().all(crosses)
            && land_guards.iter().all(|guard| guard.scope.covers(0) == guard.scope.covers(1)))
        .then_some(Self)
    }
}

struct Run<'a> {
    classic: &'a Classic<'a>,
    game: &'a Game,
    start: &'a Position,
    /// The entity of each bit. The low bits go to those in the fewest crews.
    entities: &'a [EntityId],
    crews: &'a [Vec<EntityId>],
    tries: HashMap<u64, CrewTrie>,
    layers: Vec<Layer>,
}

/// [`Stop::Effort`] if there are too many crews to list.
pub fn solve(TwoBanks(classic): &TwoBanks, start: &Position, meter: &mut Meter) -> Result<Verdict, Stop> {
    meter.begin("bitset breadth-first");
    let crews = crews::list_all(classic.game, 0, MAX_CREWS, meter)?;
    let mut uses = vec![0; classic.game.cast.entities.len()];
    crews.iter().flatten().for_each(|&entity| uses[entity] += 1);
    let mut entities: Vec<EntityId> = (0..uses.len()).collect();
    entities.sort_by_key(|&entity| uses[entity]);
    let mut expansion = Expansion::new(classic, &entities, meter)?;
    let mut run = Run {
        classic,
        game: classic.game,
        start,
        entities: &entities,
        crews: &crews,
        tries: HashMap::new(),
        layers: Vec::new(),
    };
    run.search(&mut expansion, meter).inspect_err(|&stop| meter.discard((run.layers, expansion.open), stop))
}

impl Run<'_> {
    fn bits(&self, test: impl Fn(EntityId) -> bool) -> u32 {
        self.entities.iter().enumerate().map(|(bit, &entity)| u32::from(test(entity)) << bit).sum()
    }

    /// The raft's side and the phase of the next crossing, after this many crossings.
    fn turn(&self, depth: usize) -> Turn {
        Turn {
            raft: (usize::from(self.start.whereabouts.rafts == [Some(1)]) + depth) % 2,
            phase: self.game.cycle.phase(u64::from(self.start.cost.steps) + depth as u64 + 1),
        }
    }

    fn search(&mut self, expansion: &mut Expansion, meter: &mut Meter) -> Result<Verdict, Stop> {
        let first = self.bits(|entity| self.start.whereabouts.location(entity) == Location::Place(1));
        self.layers.push(expansion.first_layer(first, self.turn(0), self.turn(1), meter)?);
        let (mirrored, mut nearest) = (Mirrored::of(self.classic, &self.start.whereabouts), Nearest::none());
        loop {
            let depth = self.layers.len() - 1;
            let crews = match (self.goal_in_layer(depth, &mut nearest, meter)?, &mirrored) {
                (Some(goal), _) => Some(self.crews_to(goal, depth)),
                (None, Some(mirrored)) if depth > 0 => self.crews_through_middle(mirrored, depth, meter)?,
                (None, _) => None,
            };
            if let Some(crews) = crews {
                return self.verdict(&crews, meter);
            }
            let (phase, turn) = (self.turn(depth).phase, self.turn(depth + 1));
            self.build_trie(phase, meter)?;
            let layer = expansion.next_layer(&self.layers[depth], &self.tries[&phase], turn, meter)?;
            if layer.ids.is_empty() {
                return Ok(Verdict::Unsolvable(nearest));
            }
            self.layers.push(layer);
            meter.stats.depth += 1;
        }
    }

    fn build_trie(&mut self, phase: u64, meter: &mut Meter) -> Result<(), Stop> {
        if let Entry::Vacant(vacancy) = self.tries.entry(phase) {
            let mut bit_of = vec![0; self.entities.len()];
            self.entities.iter().enumerate().for_each(|(bit, &entity)| bit_of[entity] = 1 << bit);
            let (moment, work, mut masks) =
                (self.game.moment(phase, None), self.game.judging_work(), Vec::new());
            let mut judge = CrewJudge::new(self.game);
            for crew in self.crews {
                meter.tick(work + 40)?;
                if judge.judge(0, crew, Some(moment)).is_ok() {
                    masks.push(crew.iter().map(|&entity| bit_of[entity]).sum());
                }
            }
            // The tries, and the tables that build them.
            meter.claim(masks.len() * 100)?;
            vacancy.insert(CrewTrie::new(masks));
        }
        Ok(())
    }

    /// Notes the layer's nearest positions, and returns a goal if it holds one.
    fn goal_in_layer(
        &self,
        depth: usize,
        nearest: &mut Nearest,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Stop> {
        let goal = |entity| self.game.cast.profile(entity).goal;
        let (on_right, fixed) =
            (self.bits(|entity| goal(entity) == Some(1)), self.bits(|entity| goal(entity).is_some()));
        let away = |position: u32| ((position ^ on_right) & fixed).count_ones() as usize;
        let low_away = |low: usize| away(layer::position(layer::split(on_right).0, low));
        let by_low_away: Vec<Tile> =
            (0..=LOW_BITS).map(|count| Tile::of(|low| low_away(low) == count)).collect();
        let raft = self.turn(depth).raft;
        let may_end = self.classic.raft_end.is_none_or(|end| end == raft);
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
        let mut whereabouts = Whereabouts::start(self.game);
        whereabouts.rafts = vec![Some(raft)];
        self.entities.iter().enumerate().for_each(|(bit, &entity)| {
            whereabouts.put(entity, Location::Place(position as usize >> bit & 1))
        });
        whereabouts
    }

    /// A position whose mirror image is one crossing further is the middle of a plan: the second
    /// half is the way to that image, backwards.
    fn crews_through_middle(
        &self,
        _: &Mirrored,
        depth: usize,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>, Stop> {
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
            let Turn { raft, phase } = self.turn(earlier);
            let landed = if raft == 0 { position } else { !position };
            let came_by = |&&crew: &&u32| crew & landed == crew && self.layers[earlier].has(position ^ crew);
            let crew =
                *self.tries[&phase].crews.iter().find(came_by).expect("a layer comes from the one before");
            crews.push(crew);
            position ^= crew;
        }
        crews.reverse();
        crews
    }

    fn verdict(&self, crews: &[u32], meter: &mut Meter) -> Result<Verdict, Stop> {
        let mut replay = Replay::new(self.game, self.start.clone());
        for (depth, &crew) in crews.iter().enumerate() {
            let leg = Leg { raft: 0, from: self.turn(depth).raft, to: self.turn(depth + 1).raft };
            replay.cross(
                Crossing { leg, crew: self.whereabouts(crew, 0).group(Location::Place(1)), stay: Vec::new() },
                meter,
            )?;
        }
        Ok(Verdict::Solved { plan: replay.finish(), optimal: true })
    }
}
