//! Finds crossings by going through pairs of positions, for puzzles with more crews than lawful positions.
//!
//! A food chain of 19 with a farmer and ten seats has 262,144 crews, but only 10,946 lawful positions for each side
//! of the raft. One position follows from another if all who differ have crossed the same way, and the judge passes
//! them as a crew. So each position that is not yet reached looks through the last layer, until it meets such a one.

use super::expansion::Turn;
use super::tile::Layer;
use crate::game::crews::{self, CrewFilter};
use crate::game::{EntityId, Game};
use crate::search::{Meter, Stop};

/// So many positions are tested at once, which lets the compiler vectorise the test.
const CHUNK: usize = 64;

pub struct Pairs<'a> {
    game: &'a Game,
    /// The entity of each bit.
    entities: Vec<EntityId>,
    seats: usize,
    rowers: u32,
    judging_work: u64,
    filter: CrewFilter<'a>,
}

/// The positions of a layer, each as those who are on the bank that the raft goes to.
pub struct Sources {
    turn: Turn,
    /// Turns a position into that form.
    flip: u32,
    /// By how many they are.
    waiting: Vec<Vec<u32>>,
    pub bytes: usize,
}

impl<'a> Pairs<'a> {
    pub fn new(game: &'a Game, entities: &[EntityId]) -> Self {
        let rows =
            |(bit, &entity): (usize, &EntityId)| u32::from(game.cast.profile(entity).rowing.is_some()) << bit;
        Self {
            game,
            entities: entities.into(),
            seats: crews::most_aboard(game, 0),
            rowers: entities.iter().enumerate().map(rows).sum(),
            judging_work: game.judging_work(),
            filter: CrewFilter::new(game),
        }
    }

    pub fn sources(&self, layer: &Layer, turn: Turn, meter: &mut Meter) -> Result<Sources, Stop> {
        let flip = if turn.raft == 0 { 0 } else { (1 << self.entities.len()) - 1 };
        let (mut waiting, mut bytes) = (vec![Vec::new(); self.entities.len() + 1], 0);
        for position in layer.positions() {
            meter.tick(10)?;
            meter.claim(8)?;
            bytes += 8;
            waiting[(position ^ flip).count_ones() as usize].push(position ^ flip);
        }
        Ok(Sources { turn, flip, waiting, bytes })
    }

    /// The crew of a legal crossing from one of the sources to a lawful position.
    pub fn crew_to(
        &mut self,
        sources: &Sources,
        position: u32,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Stop> {
        let (landed, history) = (position ^ sources.flip, self.game.history(sources.turn.phase, None));
        let (heads, rowers) = (landed.count_ones() as usize, landed & self.rowers);
        // With under nine entities, a tile has room for positions that do not exist.
        if rowers == 0 || position >> self.entities.len() != 0 {
            return Ok(None);
        }
        let is_within = |waiting: u32| (waiting & !landed == 0) & (waiting & rowers != rowers);
        for chunk in
            sources.waiting[heads.saturating_sub(self.seats)..heads].iter().flat_map(|all| all.chunks(CHUNK))
        {
            meter.tick(4)?;
            if !chunk.iter().fold(false, |any, &waiting| any | is_within(waiting)) {
                continue;
            }
            for crew in chunk.iter().filter(|&&waiting| is_within(waiting)).map(|waiting| landed ^ waiting) {
                meter.tick(self.judging_work + 100)?;
                let aboard = self.entities.iter().enumerate().filter(|(bit, _)| crew >> bit & 1 == 1);
                let mut members: Vec<EntityId> = aboard.map(|(_, &entity)| entity).collect();
                members.sort_unstable();
                if self.filter.check(0, &members, Some(history)).is_ok() {
                    return Ok(Some(crew));
                }
            }
        }
        Ok(None)
    }
}
