//! Looks through the layers for a goal, or for the middle of a plan, and reads the plan back from them.

use super::breadth_first::{BreadthFirst, Stepping};
use super::tile::{self, LOW_BITS, Tile};
use super::{Mirrored, TwoBanks, timed};
use crate::game::{Classic, Position};
use crate::search::{Meter, Rank, Stop};
use crate::solver::nearest::Nearest;
use crate::solver::progress::Progress;
use crate::solver::verdict::Verdict;

struct Run<'a> {
    classic: &'a Classic<'a>,

    start: &'a Position,
    search: BreadthFirst<'a>,
}

/// [`Stop::Effort`] if there are too many crews to list, and too many positions to pair.
pub fn solve(
    TwoBanks(classic): &TwoBanks,
    stepping: Stepping,
    start: &Position,
    progress: &mut Progress,
    meter: &mut Meter,
) -> Result<Verdict, Stop> {
    if classic.game.is_timed() {
        return timed::solve(classic, start, progress, meter);
    }
    meter.begin("bitset breadth-first");
    let mut run = Run { classic, start, search: BreadthFirst::new(classic, stepping, start, meter)? };
    run.until_verdict(progress, meter).map_err(|stop| run.search.discard(stop, meter))
}

impl Run<'_> {
    fn until_verdict(&mut self, progress: &mut Progress, meter: &mut Meter) -> Result<Verdict, Stop> {
        let (mirrored, mut nearest) = (Mirrored::of(self.classic, &self.start.whereabouts), Nearest::none());
        loop {
            let depth = self.search.layers.len() - 1;
            let crews = match (self.goal_in_layer(depth, &mut nearest, meter)?, &mirrored) {
                (Some(goal), _) => Some(self.search.crews_to(goal, depth, meter)?),
                (None, Some(mirrored)) if depth > 0 => self.crews_through_middle(mirrored, depth, meter)?,
                (None, _) => None,
            };
            if let Some(crews) = crews {
                return self.search.bits().verdict(self.start, crews, meter);
            }
            let least = if mirrored.is_some() { 2 * depth + 1 } else { depth + 1 };
            progress.raise_floor(Rank { objective: least as u64, tie_break: 0 });
            if let Some(verdict) = progress.verdict() {
                return Ok(verdict);
            }
            if !self.search.advance(meter)? {
                return Ok(Verdict::Unsolvable(nearest));
            }
        }
    }

    /// Notes the layer's nearest positions, and returns a goal if it holds one. Those who are away in a position
    /// are those of its tile's id and those of its low bits, so one mask finds all that are equally near.
    fn goal_in_layer(
        &self,
        depth: usize,
        nearest: &mut Nearest,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Stop> {
        let (bits, away, on_right) =
            (self.search.bits(), self.search.bits().away(), self.search.bits().goal());
        let low_away = |low: usize| away(tile::position(tile::split(on_right).0, low));
        let by_low_away: Vec<Tile> =
            (0..=LOW_BITS).map(|count| Tile::of(|low| low_away(low) == count)).collect();
        let raft = self.search.turn(depth).raft;
        let may_end = self.classic.raft_end.is_none_or(|end| end == raft);
        for (id, &tile) in self.search.layers[depth].iter() {
            meter.tick(2)?;
            let high_away = away(tile::position(id, tile::split(on_right).1));
            for (count, &with_count) in (high_away..).zip(&by_low_away) {
                if count > 0 && !nearest.wants(count) {
                    break;
                }
                let found = Some(tile & with_count).filter(|found| !found.is_empty());
                for position in found.into_iter().flat_map(Tile::positions).map(|low| tile::position(id, low))
                {
                    if count == 0 && may_end {
                        return Ok(Some(position));
                    }
                    nearest.offer(count, || bits.whereabouts(position, raft));
                }
            }
        }
        Ok(None)
    }

    /// A position whose mirror image is one crossing further is the middle of a plan: the second
    /// half is the way to that image, backwards.
    fn crews_through_middle(
        &mut self,
        _: &Mirrored,
        depth: usize,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>, Stop> {
        let (everyone, mut middle) = (self.search.bits().of(|_| true), None);
        for (id, &tile) in self.search.layers[depth - 1].iter() {
            meter.tick(10)?;
            let image = self.search.layers[depth].tile(id ^ tile::split(everyone).0);
            if !image.is_empty()
                && let Some(low) = (tile & image.mirrored()).positions().next()
            {
                middle = Some(tile::position(id, low));
                break;
            }
        }
        let Some(middle) = middle else { return Ok(None) };
        let second_half = self.search.crews_to(middle ^ everyone, depth, meter)?.into_iter().rev();
        Ok(Some(self.search.crews_to(middle, depth - 1, meter)?.into_iter().chain(second_half).collect()))
    }
}
