//! Breadth-first search over bitsets of all positions, for two places and few, distinct entities.

mod counting;
mod crew_trie;
mod expansion;
mod layer;
mod pairs;
mod rule_masks;
mod sweep;
mod tile;

pub use self::counting::{Reachable, count};
pub use self::sweep::Stepping;
use self::sweep::Sweep;
use self::tile::{LOW_BITS, Tile};
use super::progress::Progress;
use super::{Layout, Nearest, Replay, Verdict};
use crate::game::{Classic, Crossing, Game, Leg, LoadUse, Location, Position, Whereabouts};
use crate::search::{Budget, Meter, Rank, Stop};

const MAX_ENTITIES: usize = 31;
const MAX_PHASES: u64 = 16;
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

    /// A part of the work that a search takes, in the units of a [`Meter`].
    pub fn work(&self) -> u64 {
        1 << self.0.game.cast.entities.len().saturating_sub(1)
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
    sweep: Sweep<'a>,
}

/// [`Stop::Effort`] if there are too many crews to list, and too many positions to pair.
pub fn solve(
    TwoBanks(classic): &TwoBanks,
    stepping: Stepping,
    start: &Position,
    progress: &mut Progress,
    meter: &mut Meter,
) -> Result<Verdict, Stop> {
    meter.begin("bitset breadth-first");
    let mut run =
        Run { classic, game: classic.game, start, sweep: Sweep::new(classic, stepping, start, meter)? };
    run.search(progress, meter).map_err(|stop| run.sweep.discard(stop, meter))
}

impl Run<'_> {
    fn search(&mut self, progress: &mut Progress, meter: &mut Meter) -> Result<Verdict, Stop> {
        let (mirrored, mut nearest) = (Mirrored::of(self.classic, &self.start.whereabouts), Nearest::none());
        loop {
            let depth = self.sweep.layers.len() - 1;
            let crews = match (self.goal_in_layer(depth, &mut nearest, meter)?, &mirrored) {
                (Some(goal), _) => Some(self.sweep.crews_to(goal, depth, meter)?),
                (None, Some(mirrored)) if depth > 0 => self.crews_through_middle(mirrored, depth, meter)?,
                (None, _) => None,
            };
            if let Some(crews) = crews {
                return self.verdict(&crews, meter);
            }
            let least = if mirrored.is_some() { 2 * depth + 1 } else { depth + 1 };
            progress.raise_floor(Rank { objective: least as u64, tie_break: 0 });
            if let Some(verdict) = progress.verdict() {
                return Ok(verdict);
            }
            if !self.sweep.advance(meter)? {
                return Ok(Verdict::Unsolvable(nearest));
            }
        }
    }

    /// Notes the layer's nearest positions, and returns a goal if it holds one.
    fn goal_in_layer(
        &self,
        depth: usize,
        nearest: &mut Nearest,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Stop> {
        let goal = |entity| self.game.cast.profile(entity).goal;
        let (on_right, fixed) = (
            self.sweep.bits(|entity| goal(entity) == Some(1)),
            self.sweep.bits(|entity| goal(entity).is_some()),
        );
        let away = |position: u32| ((position ^ on_right) & fixed).count_ones() as usize;
        let low_away = |low: usize| away(layer::position(layer::split(on_right).0, low));
        let by_low_away: Vec<Tile> =
            (0..=LOW_BITS).map(|count| Tile::of(|low| low_away(low) == count)).collect();
        let raft = self.sweep.turn(depth).raft;
        let may_end = self.classic.raft_end.is_none_or(|end| end == raft);
        for (id, &tile) in self.sweep.layers[depth].iter() {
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
        self.sweep.entities().iter().enumerate().for_each(|(bit, &entity)| {
            whereabouts.put(entity, Location::Place(position as usize >> bit & 1))
        });
        whereabouts
    }

    /// A position whose mirror image is one crossing further is the middle of a plan: the second
    /// half is the way to that image, backwards.
    fn crews_through_middle(
        &mut self,
        _: &Mirrored,
        depth: usize,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>, Stop> {
        let (everyone, mut middle) = (self.sweep.bits(|_| true), None);
        for (id, &tile) in self.sweep.layers[depth - 1].iter() {
            meter.tick(10)?;
            let image = self.sweep.layers[depth].tile(id ^ layer::split(everyone).0);
            if !image.is_empty()
                && let Some(low) = (tile & image.mirrored()).positions().next()
            {
                middle = Some(layer::position(id, low));
                break;
            }
        }
        let Some(middle) = middle else { return Ok(None) };
        let second_half = self.sweep.crews_to(middle ^ everyone, depth, meter)?.into_iter().rev();
        Ok(Some(self.sweep.crews_to(middle, depth - 1, meter)?.into_iter().chain(second_half).collect()))
    }

    fn verdict(&self, crews: &[u32], meter: &mut Meter) -> Result<Verdict, Stop> {
        let mut replay = Replay::new(self.game, self.start.clone());
        for (depth, &crew) in crews.iter().enumerate() {
            let leg = Leg { raft: 0, from: self.sweep.turn(depth).raft, to: self.sweep.turn(depth + 1).raft };
            replay.cross(
                Crossing { leg, crew: self.whereabouts(crew, 0).group(Location::Place(1)), stay: Vec::new() },
                meter,
            )?;
        }
        Ok(Verdict::Solved { plan: replay.finish(), optimal: true })
    }
}
