//! Everybody, counted by where they are, in the form that the judge reads.
//!
//! Like units in the same state form a *batch*. Each member of a batch is in a *cell*: a place, a raft, or
//! one of four parts of the crew (boarded or had stayed; will land or will stay). Any group is a set of
//! cells, and the tallies are kept for each cell.
//!
//! A crew is chosen by splitting batches. With 3 couples on the left, boarding 2 wives splits the batch
//! "3 × (left, left)" into "1 × (left, left)" and "2 × (left, crew)". That costs the wives' shares and
//! nothing else, whatever the size of the cast, and is undone as cheaply.

use std::ops::Range;

use super::{EntityId, Game, History, Leg, Location, MAX_RAFTS, PlaceId, Profile, Roles};

const HAD_STAYED: u8 = 1;
const WILL_STAY: u8 = 2;
/// The crew's cells come first, then one for each [`Location::index`].
const CREW_CELLS: u8 = 4;

/// Sets of cells, a bit for each.
pub(super) mod cells {
    pub const CREW: u32 = 0b1111;
    pub const BOARDING: u32 = 0b0101;
    pub const LANDING: u32 = 0b0011;
    pub const STAYING: u32 = 0b1100;

    /// From a bit for each location's index.
    pub fn of_locations(locations: u32) -> u32 {
        locations << super::CREW_CELLS
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// One of the entities that it stands for.
    pub entity: EntityId,
    pub(super) profile: usize,
    pub(super) cell: u8,
    /// Where its own counters start in the counts.
    pub(super) counters: usize,
}

#[derive(Clone, Debug)]
pub struct Batch {
    pub count: usize,
    /// The caller's number for these units.
    pub class: usize,
    /// The batch that it was split from, or its own index.
    pub parent: usize,
    pub(super) party: Option<usize>,
    members: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Counts {
    cell_count: usize,
    /// Tally after tally, each with an amount for every cell.
    tallies: Vec<i64>,
    pub batches: Vec<Batch>,
    members: Vec<Member>,
    /// The batches before this one have nobody in the crew.
    first_crossing: usize,
    /// The shared counters by id, then the members' own.
    pub(super) counters: Vec<u32>,
    /// The same after the crossing, as the judge left them.
    pub(super) next_counters: Vec<u32>,
    pub crew_size: usize,
    pub load: i64,
    /// Where each raft lies before the crossing.
    pub rafts: [Option<PlaceId>; MAX_RAFTS],
    pub history: History,
}

impl Member {
    #[inline]
    pub fn is_in_crew(&self) -> bool {
        self.cell < CREW_CELLS
    }

    pub fn will_stay(&self) -> bool {
        self.is_in_crew() && self.cell & WILL_STAY != 0
    }

    #[inline]
    pub(super) fn is_in(&self, cells: u32) -> bool {
        cells >> self.cell & 1 == 1
    }

    /// The index of its location, unless it is in the crew.
    #[inline]
    pub fn location(&self) -> Option<usize> {
        self.cell.checked_sub(CREW_CELLS).map(usize::from)
    }

    #[inline]
    pub fn location_before(&self, game: &Game, leg: Leg) -> usize {
        self.location().unwrap_or(if self.cell & HAD_STAYED == 0 {
            leg.from
        } else {
            Location::Aboard(leg.raft).index(game)
        })
    }

    #[inline]
    pub fn location_after(&self, game: &Game, leg: Leg) -> usize {
        self.location().unwrap_or(if self.cell & WILL_STAY == 0 {
            leg.to
        } else {
            Location::Aboard(leg.raft).index(game)
        })
    }

    #[inline]
    pub fn profile<'a>(&self, game: &'a Game) -> &'a Profile {
        &game.cast.profiles[self.profile]
    }
}

impl Counts {
    pub fn new(game: &Game) -> Self {
        let cell_count = usize::from(CREW_CELLS) + Location::count(game);
        Self {
            cell_count,
            tallies: vec![0; game.cast.tally_count * cell_count],
            batches: Vec::new(),
            members: Vec::new(),
            first_crossing: 0,
            counters: vec![0; game.counters.len()],
            next_counters: Vec::new(),
            crew_size: 0,
            load: 0,
            rafts: [None; MAX_RAFTS],
            history: game.history(1, None),
        }
    }

    /// Counts nobody, with the shared counters at these values.
    pub fn clear(&mut self, shared_counters: impl Iterator<Item = u32>) {
        self.tallies.fill(0);
        self.batches.clear();
        self.members.clear();
        self.counters.clear();
        self.counters.extend(shared_counters);
        (self.first_crossing, self.crew_size, self.load) = (0, 0, 0);
    }

    /// Adds units like the leader's, before any crew is chosen. `digits` is the state of each: for every
    /// member, the index of its location and then its own counters.
    #[inline]
    pub fn add(
        &mut self,
        game: &Game,
        class: usize,
        leader: EntityId,
        mut digits: impl Iterator<Item = u32>,
        count: usize,
    ) {
        let first = self.members.len();
        for entity in game.cast.unit(leader) {
            let cell = CREW_CELLS + digits.next().unwrap_or(0) as u8;
            let member = Member {
                entity,
                profile: game.cast.entities[entity].profile,
                cell,
                counters: self.counters.len(),
            };
            self.counters.extend(digits.by_ref().take(member.profile(game).counters.len()));
            for share in &member.profile(game).shares {
                self.tallies[share.tally * self.cell_count + usize::from(cell)] +=
                    share.amount * count as i64;
            }
            self.members.push(member);
        }
        let (party, parent) = (game.cast.party(leader), self.batches.len());
        self.batches.push(Batch { count, class, parent, party, members: first..self.members.len() });
        self.first_crossing = self.batches.len();
    }

    /// Moves the shares of some like members from one cell to another.
    #[inline(always)]
    fn recount(&mut self, game: &Game, old: Member, new: Member, times: i64) {
        let profile = old.profile(game);
        for share in &profile.shares {
            let (first, amount) = (share.tally * self.cell_count, share.amount * times);
            self.tallies[first + usize::from(old.cell)] -= amount;
            self.tallies[first + usize::from(new.cell)] += amount;
        }
        let boarding = times * (i64::from(new.is_in_crew()) - i64::from(old.is_in_crew()));
        self.crew_size = self.crew_size.wrapping_add_signed(boarding as isize);
        self.load += profile.weight * boarding;
    }

    /// Puts one role of a whole batch at the location with this index, while no crew is chosen.
    pub fn relocate(&mut self, game: &Game, batch: usize, role: usize, location: usize) {
        let index = self.batches[batch].members.start + role;
        let old = self.members[index];
        self.members[index].cell = CREW_CELLS + location as u8;
        self.recount(game, old, self.members[index], self.batches[batch].count as i64);
    }

    /// Moves units from the last batch's parent to the last batch, or back if `count` is negative.
    #[inline(always)]
    fn transfer(&mut self, game: &Game, count: isize) {
        let last = self.batches.len() - 1;
        let parent = self.batches[last].parent;
        let (first_old, members) = (self.batches[parent].members.start, self.batches[last].members.clone());
        for role in 0..members.len() {
            let (old, new) = (self.members[first_old + role], self.members[members.start + role]);
            if old.cell != new.cell {
                self.recount(game, old, new, count as i64);
            }
        }
        self.batches[parent].count = self.batches[parent].count.wrapping_add_signed(-count);
        self.batches[last].count = self.batches[last].count.wrapping_add_signed(count);
    }

    #[inline(always)]
    fn split(&mut self, game: &Game, parent: usize, roles: Roles, count: usize, cell: impl Fn(u8) -> u8) {
        let (first, batch) = (self.members.len(), self.batches[parent].clone());
        for (role, index) in batch.members.clone().enumerate() {
            let (old, counters) = (self.members[index], self.counters.len());
            if !game.counters.is_empty() {
                self.counters
                    .extend_from_within(old.counters..old.counters + old.profile(game).counters.len());
            }
            let cell = if roles >> role & 1 == 1 { cell(old.cell) } else { old.cell };
            self.members.push(Member { cell, counters, ..old });
        }
        self.batches.push(Batch { count: 0, parent, members: first..self.members.len(), ..batch });
        self.transfer(game, count as isize);
    }

    /// Puts these roles of some units of a batch in the crew, whether from the shore or from the raft.
    #[inline]
    pub fn embark(&mut self, game: &Game, batch: usize, roles: Roles, count: usize) {
        let first_raft = CREW_CELLS + game.places() as u8;
        self.split(game, batch, roles, count, |cell| if cell < first_raft { 0 } else { HAD_STAYED });
    }

    /// Has these roles of some units of a batch, who are in the crew, stay aboard on arrival.
    pub fn keep_aboard(&mut self, game: &Game, batch: usize, roles: Roles, count: usize) {
        self.split(game, batch, roles, count, |cell| cell | WILL_STAY);
    }

    /// Undoes the last split for some of its units.
    #[inline(always)]
    pub fn take_back(&mut self, game: &Game, count: usize) {
        self.transfer(game, -(count as isize));
        if let Some(empty) = self.batches.last().filter(|last| last.count == 0) {
            self.counters.truncate(self.members[empty.members.start].counters);
            self.members.truncate(empty.members.start);
            self.batches.pop();
        }
    }

    /// Undoes every split.
    pub fn disembark(&mut self, game: &Game) {
        while self.batches.len() > self.first_crossing {
            self.take_back(game, self.batches[self.batches.len() - 1].count);
        }
    }

    /// The indices of the batches with somebody in the crew. Some may have been split until empty.
    #[inline]
    pub fn crossing(&self) -> Range<usize> {
        self.first_crossing..self.batches.len()
    }

    #[inline]
    pub fn members(&self, batch: &Batch) -> &[Member] {
        &self.members[batch.members.clone()]
    }

    #[inline]
    pub fn roles(&self, batch: &Batch, test: impl Fn(&Member) -> bool) -> Roles {
        let mut roles = 0;
        for (role, member) in self.members(batch).iter().enumerate() {
            roles |= usize::from(test(member)) << role;
        }
        roles
    }

    #[inline(always)]
    pub(super) fn crew_has(&self, test: impl Fn(&Member) -> bool) -> bool {
        let has =
            |batch: &Batch| self.members(batch).iter().any(|member| member.is_in_crew() && test(member));
        self.batches[self.crossing()].iter().any(|batch| batch.count > 0 && has(batch))
    }

    /// One member for each role of each batch in the crew.
    #[inline]
    pub(super) fn crew(&self) -> impl Iterator<Item = &Member> {
        let batches = self.batches[self.crossing()].iter().filter(|batch| batch.count > 0);
        batches.flat_map(|batch| self.members(batch)).filter(|member| member.is_in_crew())
    }

    #[inline(always)]
    pub(super) fn tally(&self, tally: usize, mut cells: u32) -> i64 {
        let (first, mut total) = (tally * self.cell_count, 0);
        while cells != 0 {
            total += self.tallies[first + cells.trailing_zeros() as usize];
            cells &= cells - 1;
        }
        total
    }

    #[inline]
    fn digits(
        &self,
        game: &Game,
        batch: &Batch,
        counters: &[u32],
        location: impl Fn(&Member) -> usize,
        digits: &mut Vec<u32>,
    ) {
        digits.clear();
        for member in self.members(batch) {
            digits.push(location(member) as u32);
            if !game.counters.is_empty() {
                digits.extend(&counters[member.counters..][..member.profile(game).counters.len()]);
            }
        }
    }

    /// The state of a batch's units before the crossing, as [`Self::add`] takes it.
    #[inline]
    pub fn digits_before(&self, game: &Game, batch: &Batch, leg: Leg, digits: &mut Vec<u32>) {
        self.digits(game, batch, &self.counters, |member| member.location_before(game, leg), digits);
    }

    /// Their state after a crossing that the judge has passed.
    #[inline]
    pub fn digits_after(&self, game: &Game, batch: &Batch, leg: Leg, digits: &mut Vec<u32>) {
        self.digits(game, batch, &self.next_counters, |member| member.location_after(game, leg), digits);
    }

    /// Before the crossing.
    pub fn own_counters(&self, game: &Game, member: &Member) -> &[u32] {
        &self.counters[member.counters..][..member.profile(game).counters.len()]
    }

    /// The shared counters after a crossing that the judge has passed.
    pub fn shared_counters_after(&self, game: &Game) -> &[u32] {
        &self.next_counters[..game.counters.len()]
    }

    /// The batches whose state a passed crossing can have changed.
    #[inline]
    pub fn changed(&self, game: &Game) -> impl Iterator<Item = &Batch> {
        let first =
            if game.counters.iter().any(|counter| counter.rest.is_some()) { 0 } else { self.first_crossing };
        self.batches[first..].iter().filter(|batch| batch.count > 0)
    }
}
