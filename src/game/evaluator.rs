//! The value of an expression on the counts.

use super::counts::{Counts, Member, cells};
use super::{
    Among, CrewPart, Expr, Fold, Game, Groups, Leg, Location, PlaceId, Quantity, RaftId, Term, Test,
};

/// When an expression is judged.
#[derive(Clone, Copy, Debug)]
pub(super) enum When {
    /// With no crossing under way.
    Still,
    /// The crew has left and not arrived, and the counters have not changed.
    Midstream(Leg),
    /// The crew has arrived, and the counters have changed.
    Landed(Leg),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Group {
    cells: u32,
    /// A bit for each of its places.
    places: u16,
    is_on_a_raft: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Evaluator<'a> {
    pub game: &'a Game,
    pub counts: &'a Counts,
    pub when: When,
    /// The crossing's time, once it is known.
    pub duration: u64,
    /// The entity whose counter is being worked out.
    pub owner: Option<&'a Member>,
}

impl Group {
    pub const CREW: Self = Self { cells: cells::CREW, places: 0, is_on_a_raft: true };
}

impl<'a> Evaluator<'a> {
    #[inline]
    pub fn new(game: &'a Game, counts: &'a Counts, when: When) -> Self {
        Self { game, counts, when, duration: 0, owner: None }
    }

    #[inline]
    fn places(&self, places: u16) -> Group {
        let has_landed = matches!(self.when, When::Landed(leg) if places >> leg.to & 1 == 1);
        let cells = cells::of_locations(places.into()) | if has_landed { cells::LANDING } else { 0 };
        Group { cells, places, is_on_a_raft: false }
    }

    #[inline]
    pub fn place(&self, place: PlaceId) -> Group {
        self.places(1 << place)
    }

    /// Those who sit in a raft between its crossings, if there are any.
    pub fn stayers(&self, raft: RaftId) -> Option<Group> {
        let cells = match self.when {
            When::Landed(leg) if leg.raft == raft => cells::STAYING,
            When::Landed(_) | When::Still | When::Midstream(_) => {
                cells::of_locations(1 << Location::Aboard(raft).index(self.game))
            }
        };
        let is_there = |batch| self.counts.members(batch).iter().any(|member| member.is_in(cells));
        let has_any = self.counts.batches.iter().any(|batch| batch.count > 0 && is_there(batch));
        has_any.then_some(Group { cells, places: 0, is_on_a_raft: true })
    }

    fn leg(&self) -> Option<Leg> {
        if let When::Midstream(leg) = self.when { Some(leg) } else { None }
    }

    fn resolve(&self, groups: Groups, own: Group) -> Group {
        let Groups::Listed { mut places, parts } = groups else { return own };
        let mut crew_cells = 0;
        for (_, part) in CrewPart::NAMED.into_iter().filter(|(_, part)| parts & part.bit() != 0) {
            match part {
                CrewPart::Crew => crew_cells |= cells::CREW,
                CrewPart::Boarding => crew_cells |= cells::BOARDING,
                CrewPart::Landing => crew_cells |= cells::LANDING,
                CrewPart::From => places |= self.leg().map_or(0, |leg| 1 << leg.from),
                CrewPart::To => places |= self.leg().map_or(0, |leg| 1 << leg.to),
            }
        }
        Group { cells: self.places(places).cells | crew_cells, places, is_on_a_raft: crew_cells != 0 }
    }

    fn rafts(&self, group: Group) -> i64 {
        let lies = |raft: RaftId| match self.when {
            When::Midstream(leg) if leg.raft == raft => None,
            When::Landed(leg) if leg.raft == raft => self.counts.rafts[raft].map(|_| leg.to),
            When::Still | When::Midstream(_) | When::Landed(_) => self.counts.rafts[raft],
        };
        let beside =
            (0..self.game.rafts.len()).filter_map(lies).filter(|place| group.places >> place & 1 == 1);
        beside.count() as i64 + i64::from(group.is_on_a_raft)
    }

    fn counters(&self) -> &'a [u32] {
        match self.when {
            When::Still | When::Midstream(_) => &self.counts.counters,
            When::Landed(_) => &self.counts.next_counters,
        }
    }

    fn quantity(&self, member: &Member, quantity: Quantity) -> Option<i64> {
        let profile = member.profile(self.game);
        match quantity {
            Quantity::Value(value) => profile.values[value],
            Quantity::Counter(counter) => {
                Some(self.counters()[member.counters + profile.counter_index(counter)?].into())
            }
        }
    }

    fn folded(&self, fold: Fold, quantity: Quantity, among: Among, group: Group, unit: &[Member]) -> i64 {
        let of =
            |member: &Member| member.is_in(group.cells).then(|| self.quantity(member, quantity)).flatten();
        let set = match among {
            Among::Member(role) => return of(&unit[role]).unwrap_or(0),
            Among::Set(set) => set,
        };
        let mut total = None;
        for batch in self.counts.batches.iter().filter(|batch| batch.count > 0) {
            let members = self
                .counts
                .members(batch)
                .iter()
                .filter(|member| member.profile(self.game).share_in(set) != 0);
            for amount in members.filter_map(of) {
                total = Some(match fold {
                    Fold::Sum => total.unwrap_or(0) + amount * batch.count as i64,
                    Fold::Most => total.unwrap_or(amount).max(amount),
                    Fold::Least => total.unwrap_or(amount).min(amount),
                });
            }
        }
        total.unwrap_or(0)
    }

    #[inline(never)]
    fn term(&self, term: &Term, own: Group, unit: &[Member]) -> i64 {
        match *term {
            Term::Tally(tally, groups) => self.counts.tally(tally, self.resolve(groups, own).cells),
            Term::Member(role, groups) => unit[role].is_in(self.resolve(groups, own).cells).into(),
            Term::Rafts(groups) => self.rafts(self.resolve(groups, own)),
            Term::Folded { fold, quantity, among, groups } => {
                self.folded(fold, quantity, among, self.resolve(groups, own), unit)
            }
            Term::SharedCounter(counter) => self.counters()[counter].into(),
            Term::Mine(quantity) => self.owner.and_then(|owner| self.quantity(owner, quantity)).unwrap_or(0),
            Term::From(place) => self.leg().is_some_and(|leg| leg.from == place).into(),
            Term::To(place) => self.leg().is_some_and(|leg| leg.to == place).into(),
            Term::By(raft) => self.leg().is_some_and(|leg| leg.raft == raft).into(),
            Term::Duration => self.duration as i64,
        }
    }

    #[inline]
    fn value_for(&self, expr: &Expr<Term>, own: Group, unit: &[Member]) -> i64 {
        // Nearly every leaf is a head count of the group itself, which is worth reading without a call.
        expr.value(&|term| {
            if let Term::Tally(tally, Groups::Own) = *term {
                self.counts.tally(tally, own.cells)
            } else {
                self.term(term, own, unit)
            }
        })
    }

    #[inline]
    pub fn value(&self, expr: &Expr<Term>, own: Group) -> i64 {
        self.value_for(expr, own, &[])
    }

    #[inline(always)]
    pub fn holds(&self, test: &Test, own: Group) -> bool {
        if test.party.is_none() { self.value(&test.expr, own) != 0 } else { self.holds_for_a_unit(test, own) }
    }

    fn holds_for_a_unit(&self, test: &Test, own: Group) -> bool {
        let mut units =
            self.counts.batches.iter().filter(|batch| batch.party == test.party && batch.count > 0);
        units.any(|batch| self.value_for(&test.expr, own, self.counts.members(batch)) != 0)
    }
}
