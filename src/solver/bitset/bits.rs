//! From the bits of a position or a crew to entities, and back.

use crate::game::{Crossing, EntityId, Game, Leg, Location, PlaceId, Position, Whereabouts};
use crate::search::{Meter, Stop};
use crate::solver::verdict::{Replay, Verdict};

#[derive(Clone, Copy)]
pub struct Bits<'a> {
    pub game: &'a Game,
    /// The entity of each bit.
    pub entities: &'a [EntityId],
}

impl Bits<'_> {
    pub fn of(self, test: impl Fn(EntityId) -> bool) -> u32 {
        self.entities.iter().enumerate().map(|(bit, &entity)| u32::from(test(entity)) << bit).sum()
    }

    pub fn position(self, whereabouts: &Whereabouts) -> u32 {
        self.of(|entity| whereabouts.location(entity) == Location::Place(1))
    }

    /// Those who must end on the right bank.
    pub fn goal(self) -> u32 {
        self.of(|entity| self.game.cast.profile(entity).goal == Some(1))
    }

    /// Counts those who are not at their goal in a position.
    pub fn away(self) -> impl Fn(u32) -> usize + use<> {
        let (goal, have_one) = (self.goal(), self.of(|entity| self.game.cast.profile(entity).goal.is_some()));
        move |position| ((position ^ goal) & have_one).count_ones() as usize
    }

    pub fn whereabouts(self, position: u32, raft: PlaceId) -> Whereabouts {
        let mut whereabouts = Whereabouts::start(self.game);
        whereabouts.rafts = vec![Some(raft)];
        for (bit, &entity) in self.entities.iter().enumerate() {
            whereabouts.put(entity, Location::Place(position as usize >> bit & 1));
        }
        whereabouts
    }

    /// From the crews of a best plan.
    pub fn verdict(
        self,
        start: &Position,
        crews: impl IntoIterator<Item = u32>,
        meter: &mut Meter,
    ) -> Result<Verdict, Stop> {
        let crossing = |(turn, crew): (usize, u32)| Crossing {
            leg: Leg { raft: 0, from: turn % 2, to: 1 - turn % 2 },
            crew: self.whereabouts(crew, 0).group(Location::Place(1)),
            stay: Vec::new(),
        };
        let crossings = (start.whereabouts.rafts[0].unwrap_or(0)..).zip(crews).map(crossing);
        Ok(Verdict::Solved { plan: Replay::all(self.game, start.clone(), crossings, meter)?, optimal: true })
    }
}
