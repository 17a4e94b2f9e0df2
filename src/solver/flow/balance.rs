//! Rows for sums that each crossing changes by a known amount, and that may not end below 0: what is left of a counter's
//! range, what is left of a limit, and what an ending has to spare.
//!
//! If a tank holds 12 and each head burns 1, a pair's column has −2 and the row asks for −12 or more. If 5 must be across
//! and 1 is, a pair going out has 2, a rower coming back has −1, and the row asks for 4 or more.

use std::ops::Range;

use super::census::Census;
use super::crews::{Trip, Trips};
use super::program::Entry;
use super::rows::Builder;
use crate::game::{Additive, CounterId, Game, Linear};
use crate::search::{Meter, Objective, Stop};
use crate::solver::layout::{Layout, SortId};

/// A sum with more than this to spare, in the unit of its row, is left out. It would only upset the floats.
const MOST_SPARE: i128 = 1 << 24;

#[derive(Clone, Debug)]
enum Sum<'a> {
    /// A shared counter, or the own ones of a sort together, times `sign` and added to `base`.
    Counter {
        id: CounterId,
        rule: Additive<'a>,
        holder: Option<SortId>,
        sign: i128,
        base: i128,
    },
    Limit {
        part: Objective,
        most: u64,
    },
    Ending(Linear),
}

impl Sum<'_> {
    fn now(&self, game: &Game, layout: &Layout, census: &Census) -> i128 {
        match self {
            Self::Counter { id, holder, sign, base, .. } => {
                base + sign * i128::from(layout.counter(game, &census.state, *id, *holder))
            }
            Self::Limit { part, most } => i128::from(*most) - i128::from(part.of(census.spent)),
            Self::Ending(sum) => {
                let worths = layout.sorts.iter().flat_map(|sort| {
                    (0..game.places()).map(|place| sum.worth(game.cast.entities[sort.entity].profile, place))
                });
                sum.constant
                    + worths
                        .zip(census.all_heads())
                        .map(|(worth, &heads)| worth * i128::from(heads))
                        .sum::<i128>()
            }
        }
    }

    /// No less than what a trip adds. For a sort's counters, that is for each of its members in the crew.
    fn change(&self, game: &Game, layout: &Layout, trip: Trip) -> i128 {
        let entity = |sort: SortId| layout.sorts[sort].entity;
        match self {
            Self::Counter { rule, holder, sign, .. } => {
                let holder = holder.map(|sort| game.cast.profile(entity(sort)));
                sign * i128::from(rule.change(holder, trip.leg, trip.profiles(game, layout), trip.time))
            }
            Self::Limit { part, .. } => -i128::from(part.of(trip.cost())),
            Self::Ending(sum) => {
                let profiles = trip.sorts().map(|sort| game.cast.entities[entity(sort)].profile);
                profiles
                    .map(|profile| sum.worth(profile, trip.leg.to) - sum.worth(profile, trip.leg.from))
                    .sum()
            }
        }
    }
}

#[derive(Clone, Debug)]
struct Balance<'a> {
    sum: Sum<'a>,
    /// Changes are divided by it and rounded up, so that they fit an entry.
    unit: i128,
    row: usize,
}

#[derive(Clone, Debug)]
pub struct Balances<'a> {
    game: &'a Game,
    layout: &'a Layout,
    all: Vec<Balance<'a>>,
    /// Where those of each sort's own counters are in that, and last all the others.
    by_holder: Vec<Range<usize>>,
}

impl<'a> Balances<'a> {
    /// Leaves out those that cannot run short. Any but a limit needs `trips` to hold every leg of the map.
    pub fn new(
        game: &'a Game,
        layout: &'a Layout,
        trips: &Trips,
        measure: Objective,
        start: &Census,
        builder: &mut Builder,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let holders = (0..layout.sorts.len()).map(Some).chain([None]);
        let (mut all, mut by_holder) = (Vec::new(), Vec::new());
        for holder in holders {
            let first = all.len();
            for sum in Self::sums(game, layout, holder, measure) {
                meter.tick(trips.count() as u64 * if holder.is_some() { 1 } else { 10 })?;
                let is_held =
                    |trip: &Trip| holder.is_none_or(|holder| trip.sorts().any(|sort| sort == holder));
                let (mut least, mut largest, mut divisor) = (0, 0, 0);
                for change in trips.iter().filter(is_held).map(|trip| sum.change(game, layout, trip)) {
                    (least, largest) = (least.min(change), largest.max(change.abs()));
                    divisor = if divisor == 1 { 1 } else { num_integer::gcd(divisor, change) };
                }
                let (unit, now) =
                    (divisor.max(largest / i128::from(i16::MAX) + 1), sum.now(game, layout, start));
                if (least < 0 || now < 0) && now / unit < MOST_SPARE {
                    all.push(Balance { sum, unit, row: builder.row_of_at_least() });
                }
            }
            by_holder.push(first..all.len());
        }
        Ok(Self { game, layout, all, by_holder })
    }

    fn sums(game: &'a Game, layout: &Layout, holder: Option<SortId>, measure: Objective) -> Vec<Sum<'a>> {
        let (mut sums, sort) = (Vec::new(), holder.map(|sort| layout.sorts[sort]));
        for (id, counter) in game.counters.iter().enumerate() {
            let bounds = sort.map_or(counter.shared, |sort| game.cast.profile(sort.entity).bounds(id));
            if let Some((rule, bounds)) =
                Additive::of(game, id).zip(bounds.filter(|bounds| bounds.is_enforced))
            {
                let most = i128::from(bounds.max) * sort.map_or(1, |sort| sort.count as i128);
                sums.extend([(1, 0), (-1, most)].map(|(sign, base)| Sum::Counter {
                    id,
                    rule,
                    holder,
                    sign,
                    base,
                }));
            }
        }
        if holder.is_none() {
            let part = measure.other();
            sums.extend(game.plan_limits().of(part).map(|most| Sum::Limit { part, most }));
            sums.extend(Linear::required(game).into_iter().map(Sum::Ending));
        }
        sums
    }

    pub fn entries(&self, trip: Trip, entries: &mut Vec<Entry>) {
        let holders = trip.sorts().chain([self.by_holder.len() - 1]);
        for Balance { sum, unit, row } in holders.flat_map(|holder| &self.all[self.by_holder[holder].clone()])
        {
            let amount = num_integer::div_ceil(sum.change(self.game, self.layout, trip), *unit);
            entries.extend((amount != 0).then(|| Entry::new(*row, amount as i16)));
        }
    }

    #[inline]
    pub fn demands(&self, census: &Census, demands: &mut [i64]) {
        for Balance { sum, unit, row } in &self.all {
            let spare = sum.now(self.game, self.layout, census);
            let spare = if *unit == 1 { spare } else { spare.div_euclid(*unit) };
            // Asking for less than is needed keeps the bound true.
            demands[*row] = -spare.max(-MOST_SPARE) as i64;
        }
    }
}
