//! Generates the legal crossings from one state.
//!
//! For each raft and route, those who sit in the raft join the crew, an odometer goes through who else
//! boards, and a second one through who stays aboard. Each candidate goes to the judge. This module
//! knows no rule: it only skips crews that cannot fit or have no rower, and tries the likeliest first.
//!
//! In a large cast with times, those are the crews drawn from the slowest and the quickest. The slowest should
//! cross together and the quickest should shuttle, and the odometer alone would come to the quickest last.

mod given;

pub use self::given::Tried;
use super::layout::{Layout, Scratch};
use crate::game::odometer::{Loading, Odometer, fitting};
use crate::game::{Counts, Game, Leg, Location, Member, RaftId, Roles, crews, judge};
use crate::search::{Flow, Meter, Stop};

/// With fewer slots than this, every crew is soon tried anyway.
const MANY_SLOTS: usize = 16;

/// A legal crossing, on counts.
pub struct Successor<'a> {
    pub state: &'a [u64],
    pub leg: Leg,
    pub time: u64,
    /// With the crew split off.
    pub counts: &'a Counts,
}

/// It is given each successor in turn.
pub type Visit<'v> = &'v mut dyn FnMut(&mut Meter, &Successor) -> Result<Flow, Stop>;

/// `chosen` of `among` units of a class.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub class: usize,
    pub among: usize,
    pub chosen: usize,
}

impl Choice {
    /// The natural logarithm of the ways to make all these choices: a crowd has more crews than a float can count.
    pub fn log_ways(choices: &[Self]) -> f64 {
        let of_one = |&Self { among: n, chosen: k, .. }: &Self| {
            (0..k.min(n - k)).map(|taken| ((n - taken) as f64 / (taken + 1) as f64).ln()).sum::<f64>()
        };
        choices.iter().map(of_one).sum()
    }

    /// About how much work [`Self::log_ways`] takes.
    pub fn work(choices: &[Self]) -> u64 {
        choices.iter().map(|choice| choice.chosen as u64).sum()
    }
}

impl Successor<'_> {
    /// It stands for as many named crossings as there are ways to make all these choices.
    pub fn choices(&self) -> Vec<Choice> {
        // Undoing the splits, last first, gives the size that each batch had when it was split.
        let mut counts: Vec<usize> = self.counts.batches.iter().map(|batch| batch.count).collect();
        let undo = |index: usize| {
            let batch = &self.counts.batches[index];
            counts[batch.parent] += counts[index];
            Choice { class: batch.class, among: counts[batch.parent], chosen: counts[index] }
        };
        self.counts.crossing().rev().map(undo).filter(|choice| choice.among > choice.chosen).collect()
    }
}

/// One way for units of a batch to act: these roles, and no others of theirs.
#[derive(Clone, Copy, Debug)]
struct Slot {
    batch: usize,
    roles: Roles,
    seats: usize,
    weight: i64,
    rows: bool,
    is_wanted_there: bool,
    is_shortlisted: bool,
}

#[derive(Clone, Copy, Debug)]
enum Act {
    /// Until the crew has this size. Nobody who may board weighs less than `lightest`.
    Board {
        most_load: Option<i64>,
        size: usize,
        lightest: i64,
    },
    Stay,
}

struct Chooser<'a> {
    game: &'a Game,
    counts: &'a mut Counts,
    slots: &'a [Slot],
    act: Act,
}

impl Loading for Chooser<'_> {
    #[inline]
    fn seats(&self, slot: usize) -> usize {
        self.slots[slot].seats
    }

    #[inline]
    fn room(&self, slot: usize) -> usize {
        let Slot { batch, weight, seats, .. } = self.slots[slot];
        match self.act {
            // Load is set aside for each empty seat, or a tight limit would have most crews fail only at the last one.
            Act::Board { most_load, size, lightest } => fitting(
                self.counts.batches[batch].count,
                weight - lightest * seats as i64,
                most_load
                    .map(|most| most - self.counts.load - lightest * (size - self.counts.crew_size) as i64),
            ),
            Act::Stay => self.counts.batches[batch].count,
        }
    }

    #[inline]
    fn board(&mut self, slot: usize, count: i32) {
        let (Slot { batch, roles, .. }, units) = (self.slots[slot], count.unsigned_abs() as usize);
        match self.act {
            _ if count < 0 => self.counts.take_back(self.game, units),
            Act::Board { .. } => self.counts.embark(self.game, batch, roles, units),
            Act::Stay => self.counts.keep_aboard(self.game, batch, roles, units),
        }
    }
}

#[derive(Debug, Default)]
struct Stage {
    slots: Vec<Slot>,
    odometer: Odometer,
}

impl Stage {
    /// Every crew takes one of the first `leading` slots.
    fn reset(&mut self, counts: &Counts, leading: usize) {
        self.odometer
            .reset(self.slots.iter().map(|slot| slot.seats * counts.batches[slot.batch].count), leading);
    }
}

#[derive(Clone, Copy, Debug)]
struct Room {
    seats: usize,
    most_load: Option<i64>,
}

/// How many more may board.
struct Sizes {
    least: usize,
    likeliest: usize,
    largest: usize,
}

/// Working space for expansions, kept so that they allocate nothing.
#[derive(Debug)]
pub struct Generator<'a> {
    game: &'a Game,
    layout: &'a Layout,
    /// The crossings from each place to each other.
    distances: Vec<Vec<Option<usize>>>,
    rooms: Vec<Room>,
    judging_work: u64,
    may_row: Vec<bool>,
    counts: Counts,
    /// The state that the counts were read from, where the next can be read as changes to it.
    counted: Option<Vec<u64>>,
    /// Empty, or the slots of `boarding` that are tried by themselves first.
    shortlist: Stage,
    boarding: Stage,
    staying: Stage,
    next: Vec<u64>,
    scratch: Scratch,
}

fn nonempty_subsets(roles: Roles) -> impl Iterator<Item = Roles> {
    std::iter::successors(Some(roles), move |subset| Some(subset.wrapping_sub(1) & roles))
        .take_while(|&subset| subset > 0)
}

impl<'a> Generator<'a> {
    pub fn new(game: &'a Game, layout: &'a Layout) -> Self {
        let room = |raft| Room { seats: crews::most_aboard(game, raft), most_load: game.most_load(raft) };
        Self {
            game,
            layout,
            distances: game.all_distances(),
            rooms: (0..game.rafts.len()).map(room).collect(),
            judging_work: game.judging_work(),
            may_row: Vec::new(),
            counts: Counts::new(game),
            counted: None,
            shortlist: Stage::default(),
            boarding: Stage::default(),
            staying: Stage::default(),
            next: vec![0; layout.words],
            scratch: Scratch::default(),
        }
    }

    pub fn read(&mut self, state: &[u64], meter: &mut Meter) -> Result<(), Stop> {
        let game = self.game;
        meter.tick((game.cast.tally_count + state.len()) as u64)?;
        match &mut self.counted {
            Some(before) => {
                self.layout.read_changes(game, before, state, &mut self.counts);
                before.copy_from_slice(state);
            }
            None => {
                self.layout.read(game, state, &mut self.counts);
                self.counted = self.layout.has_fixed_batches().then(|| state.to_vec());
            }
        }
        Ok(())
    }

    /// Visits each legal crossing from a lawful state, always in the same order.
    pub fn each(&mut self, state: &[u64], meter: &mut Meter, visit: Visit) -> Result<(), Stop> {
        let game = self.game;
        self.read(state, meter)?;
        self.may_row.clear();
        self.may_row.extend(game.rowing.iter().map(|condition| condition.permits(self.counts.history)));
        for raft in 0..game.rafts.len() {
            self.embark_stayers(raft);
            for from in self.counts.rafts[raft].map_or(0..game.places(), |place| place..place + 1) {
                for route in &game.routes[from] {
                    if self.along(state, Leg { raft, from, to: route.to }, route.time, meter, visit)?
                        == Flow::Enough
                    {
                        return Ok(());
                    }
                }
            }
            self.counts.disembark(game);
        }
        Ok(())
    }

    fn embark_stayers(&mut self, raft: RaftId) {
        let (counts, aboard) = (&mut self.counts, Some(Location::Aboard(raft).index(self.game)));
        for batch in 0..if self.game.rafts[raft].allows_staying { counts.batches.len() } else { 0 } {
            match counts.roles(&counts.batches[batch], |member| member.location() == aboard) {
                0 => {}
                roles => counts.embark(self.game, batch, roles, counts.batches[batch].count),
            }
        }
    }

    fn along(
        &mut self,
        state: &[u64],
        leg: Leg,
        route_time: u64,
        meter: &mut Meter,
        visit: Visit,
    ) -> Result<Flow, Stop> {
        let Sizes { least, likeliest, largest } = self.list_boarding_slots(leg, meter)?;
        let Self { game, layout, counts, shortlist, boarding, staying, next, scratch, .. } = self;
        let (game, work) = (*game, self.judging_work);
        meter.tick(work + 8 * (counts.batches.len() + boarding.slots.len() + game.rowing.len()) as u64)?;
        let mut try_crossing = |counts: &mut Counts, meter: &mut Meter| {
            meter.tick(work + counts.crossing().len() as u64)?;
            let Ok(time) = judge(game, counts, leg, route_time) else { return Ok(Flow::More) };
            next.copy_from_slice(state);
            layout.write(game, counts, leg, next, scratch);
            visit(meter, &Successor { state: next, leg, time, counts })
        };
        let (most_load, seated, has_shortlist) =
            (self.rooms[leg.raft].most_load, counts.crew_size, !shortlist.slots.is_empty());
        let lightest = most_load
            .and_then(|_| boarding.slots.iter().filter(|slot| slot.seats == 1).map(|slot| slot.weight).min())
            .unwrap_or(0);
        let stages =
            has_shortlist.then_some((shortlist, false)).into_iter().chain([(boarding, has_shortlist)]);
        for (Stage { slots, odometer }, skips_shortlist) in stages {
            for size in (least..=likeliest).rev().chain(likeliest + 1..=largest) {
                let mut chooser = Chooser {
                    game,
                    counts,
                    slots,
                    act: Act::Board { most_load, size: seated + size, lightest },
                };
                let flow = odometer.each(&mut chooser, size, meter, |chooser, picks, meter| {
                    if skips_shortlist && picks.iter().all(|pick| chooser.slots[pick.slot].is_shortlisted) {
                        Ok(Flow::More)
                    } else if game.rafts[leg.raft].allows_staying {
                        each_way_to_stay(game, chooser.counts, staying, meter, &mut try_crossing)
                    } else {
                        try_crossing(chooser.counts, meter)
                    }
                })?;
                if flow == Flow::Enough {
                    return Ok(flow);
                }
            }
        }
        Ok(Flow::More)
    }

    fn list_boarding_slots(&mut self, Leg { raft, from, to }: Leg, meter: &mut Meter) -> Result<Sizes, Stop> {
        let (game, counts, slots) = (self.game, &self.counts, &mut self.boarding.slots);
        let free_seats = self.rooms[raft].seats.saturating_sub(counts.crew_size);
        let rows =
            |member: &Member| member.profile(game).rowing.is_some_and(|condition| self.may_row[condition]);
        let gets_nearer = |member: &Member| {
            let distance = |place: usize, goal: usize| self.distances[place][goal].unwrap_or(usize::MAX);
            member.profile(game).goal.is_some_and(|goal| distance(to, goal) < distance(from, goal))
        };
        let (mut present, mut wanted, mut needs_rower) = (0, 0, game.rafts[raft].needs_rower);
        slots.clear();
        for (index, batch) in counts.batches.iter().enumerate().filter(|(_, batch)| batch.count > 0) {
            let members = counts.members(batch);
            needs_rower &= !members.iter().any(|member| member.is_in_crew() && rows(member));
            let here = counts.roles(batch, |member| member.location() == Some(from));
            if here == 0 {
                continue;
            }
            let (rowers, nearing) = (counts.roles(batch, rows), counts.roles(batch, gets_nearer));
            present += batch.count * here.count_ones() as usize;
            wanted += batch.count * (here & nearing).count_ones() as usize;
            meter.reserve(slots, 1 << members.len())?;
            for roles in nonempty_subsets(here).filter(|roles| roles.count_ones() as usize <= free_seats) {
                let boarding = members.iter().enumerate().filter(|(role, _)| roles >> role & 1 == 1);
                slots.push(Slot {
                    batch: index,
                    roles,
                    seats: roles.count_ones() as usize,
                    weight: boarding.map(|(_, member)| member.profile(game).weight).sum(),
                    rows: roles & rowers != 0,
                    is_wanted_there: roles & !nearing == 0,
                    is_shortlisted: false,
                });
            }
        }
        slots.sort_by_key(|slot| (!slot.rows, !slot.is_wanted_there));
        // A rower who has no business on the other side comes on top of those who have.
        let extra_rower =
            usize::from(needs_rower && slots.first().is_some_and(|first| !first.is_wanted_there));
        let leading = if needs_rower { slots.partition_point(|slot| slot.rows) } else { slots.len() };
        self.shortlist.slots.clear();
        if game.is_timed() && slots.len() >= MANY_SLOTS.max(4 * free_seats) {
            // The layout has the slowest first, and the sort has kept that.
            for alike in slots.chunk_by_mut(|one, other| {
                (one.rows, one.is_wanted_there) == (other.rows, other.is_wanted_there)
            }) {
                let middle = free_seats..alike.len().saturating_sub(free_seats);
                (0..).zip(alike).for_each(|(index, slot)| slot.is_shortlisted = !middle.contains(&index));
            }
            self.shortlist.slots.extend(slots.iter().filter(|slot| slot.is_shortlisted));
            self.shortlist.reset(counts, slots[..leading].iter().filter(|slot| slot.is_shortlisted).count());
        }
        self.boarding.reset(counts, leading);
        let largest = present.min(free_seats);
        Ok(Sizes { least: needs_rower.into(), likeliest: (wanted + extra_rower).min(largest), largest })
    }
}

/// Nobody staying comes first.
fn each_way_to_stay(
    game: &Game,
    counts: &mut Counts,
    stage: &mut Stage,
    meter: &mut Meter,
    visit: &mut impl FnMut(&mut Counts, &mut Meter) -> Result<Flow, Stop>,
) -> Result<Flow, Stop> {
    stage.slots.clear();
    for batch in counts.crossing().filter(|&batch| counts.batches[batch].count > 0) {
        let slot = |roles: Roles| Slot {
            batch,
            roles,
            seats: roles.count_ones() as usize,
            weight: 0,
            rows: false,
            is_wanted_there: false,
            is_shortlisted: false,
        };
        stage
            .slots
            .extend(nonempty_subsets(counts.roles(&counts.batches[batch], Member::is_in_crew)).map(slot));
    }
    stage.reset(counts, stage.slots.len());
    let mut chooser = Chooser { game, counts, slots: &stage.slots, act: Act::Stay };
    for size in 0..=chooser.counts.crew_size {
        if stage.odometer.each(&mut chooser, size, meter, |chooser, _, meter| visit(chooser.counts, meter))?
            == Flow::Enough
        {
            return Ok(Flow::Enough);
        }
    }
    Ok(Flow::More)
}
