//! Every crew that a raft could ever carry.

use crate::game::crews::{self, CrewFilter, ListLimit};
use crate::game::{Game, RaftId};
use crate::search::{Meter, Stop};
use crate::solver::group::{self, Group};

#[derive(Clone, Copy, Debug)]
pub struct Crew {
    pub members: Group,
    /// The least that it takes, without the route's own time.
    pub time: u64,
    pub load: i64,
}

/// It holds the crew of every legal crossing, since it lacks only those that [`CrewFilter`] refuses.
#[derive(Debug)]
pub struct CrewTable {
    by_raft: Vec<Vec<Crew>>,
}

impl CrewTable {
    /// [`Stop::Effort`] if a raft has more than `most`.
    pub fn new(game: &Game, most: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let (mut by_raft, mut filter) = (Vec::new(), CrewFilter::new(game));
        for raft in 0..game.rafts.len() {
            let mut listed = Vec::new();
            if !game.rafts[raft].needs_rower {
                listed.extend(filter.check(raft, &[], None).map(|time| Crew { members: 0, time, load: 0 }));
            }
            let limit = ListLimit { passed: most.saturating_sub(listed.len()), tried: 4 * most };
            crews::each_passed(game, raft, limit, meter, |crew, time, meter| {
                let load = crew.iter().map(|&entity| game.cast.profile(entity).weight).sum();
                meter.push(&mut listed, Crew { members: group::of(crew.iter().copied()), time, load })
            })?;
            by_raft.push(listed);
        }
        Ok(Self { by_raft })
    }

    pub fn of(&self, raft: RaftId) -> &[Crew] {
        &self.by_raft[raft]
    }

    pub fn all(&self) -> impl Iterator<Item = &Crew> {
        self.by_raft.iter().flatten()
    }
}
