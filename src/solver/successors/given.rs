//! Generates the legal crossings of one crew, which is given by the sorts of its members.
//!
//! That is usually one crossing or none. But "a husband and a wife" may be one couple or two, like rowers may differ in
//! how tired they are, and any of a crew may stay aboard.

use super::{Generator, Successor, Visit, each_way_to_stay};
use crate::game::{Counts, Game, Leg, Location, Violation, judge};
use crate::search::{Flow, Meter, Stop};
use crate::solver::flow::Member;
use crate::solver::layout::Sort;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tried {
    /// The crew may not cross after this history, wherever everyone is.
    BarredByHistory,
    Visited(Flow),
}

impl Generator<'_> {
    /// `state` must be the one that was read last.
    pub fn each_of_crew(
        &mut self,
        state: &[u64],
        leg: Leg,
        crew: &[Member],
        meter: &mut Meter,
        visit: Visit,
    ) -> Result<Tried, Stop> {
        let Self { game, layout, counts, staying, next, scratch, judging_work, .. } = self;
        let (game, mut is_barred) = (*game, false);
        let (route_time, aboard) = (game.route_time(leg), Location::Aboard(leg.raft).index(game));
        let mut try_crossing = |counts: &mut Counts, meter: &mut Meter| {
            meter.tick(*judging_work + 10 * crew.len() as u64)?;
            match judge(game, counts, leg, route_time) {
                Ok(time) => {
                    next.copy_from_slice(state);
                    layout.write(game, counts, leg, next, scratch);
                    visit(meter, &Successor { state: next, leg, time, counts })
                }
                Err(violation) => {
                    is_barred = matches!(violation, Violation::NoRower | Violation::Load { .. });
                    Ok(Flow::More)
                }
            }
        };
        let mut depart = |counts: &mut Counts| {
            if !game.rafts[leg.raft].allows_staying {
                return try_crossing(counts, meter);
            }
            let is_left_out = |batch| counts.roles(batch, |member| member.location() == Some(aboard)) != 0;
            if counts.batches.iter().any(|batch| batch.count > 0 && is_left_out(batch)) {
                return meter.tick(counts.batches.len() as u64).map(|()| Flow::More);
            }
            each_way_to_stay(game, counts, staying, meter, &mut try_crossing)
        };
        let boarding = Boarding { game, sorts: &layout.sorts, locations: [leg.from, aboard] };
        let flow = boarding.each_way(crew, 0, counts, &mut depart);
        counts.disembark(game);
        Ok(if is_barred { Tried::BarredByHistory } else { Tried::Visited(flow?) })
    }
}

struct Boarding<'a> {
    game: &'a Game,
    sorts: &'a [Sort],
    /// The indices of the locations from which one may board.
    locations: [usize; 2],
}

impl Boarding<'_> {
    /// Boards the first member from each batch that has one, from `first` on, and then the others.
    fn each_way(
        &self,
        crew: &[Member],
        first: usize,
        counts: &mut Counts,
        depart: &mut impl FnMut(&mut Counts) -> Result<Flow, Stop>,
    ) -> Result<Flow, Stop> {
        let [member, others @ ..] = crew else { return depart(counts) };
        let (Sort { class, role, .. }, crossing) = (self.sorts[member.sort()], counts.crossing());
        let ashore = &counts.batches[..crossing.start];
        let start = ashore.partition_point(|batch| batch.class < class);
        let end = start + ashore[start..].iter().take_while(|batch| batch.class == class).count();
        // A unit that has a member in the crew can send another.
        for index in (start..end).chain(crossing).filter(|&index| index >= first) {
            let batch = &counts.batches[index];
            if batch.class == class
                && batch.count > 0
                && counts.members(batch)[role].location().is_some_and(|at| self.locations.contains(&at))
            {
                counts.embark(self.game, index, 1 << role, 1);
                // Like members board in the order of their batches, so that no way is tried twice.
                let first = if others.first() == Some(member) { index } else { 0 };
                if self.each_way(others, first, counts, depart)? == Flow::Enough {
                    return Ok(Flow::Enough);
                }
                counts.take_back(self.game, 1);
            }
        }
        Ok(Flow::More)
    }
}
