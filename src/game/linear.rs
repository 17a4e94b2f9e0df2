//! Proofs that a counter or a condition on the ending is simple enough for a linear program.
//!
//! `fuel - all` is [`Additive`]: a crossing takes its crew's head count off the tank, whatever was in it.
//! `if(to(Left), 9, fuel - 1)` is not. `EndWhen: all >= 5 and not Wolf` requires [`Linear`] sums over who is where, while
//! `Wolf or Goat` requires none. Each match on a term has no wildcard, so a new term must be placed here.

use super::{
    Bounds, Comparison, Counter, CounterId, Expr, Game, Groups, Leg, PlaceId, Profile, Quantity, Reach,
    Scaled, Term, Timing,
};

/// A counter to which each crossing adds an amount that depends only on the leg and the crew. If entities have their
/// own, that goes for the crew's, and the others stay as they are.
#[derive(Clone, Copy, Debug)]
pub struct Additive<'a>(&'a Scaled);

/// A counter of entities that reads nothing but its holder, and so depends only on when the holder is aboard.
#[derive(Clone, Copy, Debug)]
pub struct Private<'a> {
    pub id: CounterId,
    counter: &'a Counter,
}

/// A sum that is 0 or more wherever a plan may end: a constant, and a worth for each entity at its place.
#[derive(Clone, Debug)]
pub struct Linear {
    pub constant: i128,
    /// By profile and place.
    worths: Vec<Vec<i128>>,
}

/// What a term of a counter's update reads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Itself,
    Holder,
    Crossing,
    Position,
}

fn source(game: &Game, counter: CounterId, term: &Term) -> Source {
    match *term {
        Term::SharedCounter(read) | Term::Mine(Quantity::Counter(read)) if read == counter => Source::Itself,
        Term::Mine(Quantity::Value(_)) => Source::Holder,
        Term::Duration => match &game.timing {
            Timing::Formula { expr, .. } if Reach::of(expr) == Reach::Beyond => Source::Position,
            Timing::Untimed | Timing::Slowest | Timing::Table { .. } | Timing::Formula { .. } => {
                Source::Crossing
            }
        },
        Term::Tally(_, Groups::Own) | Term::From(_) | Term::To(_) | Term::By(_) => Source::Crossing,
        Term::Tally(_, Groups::Listed { .. })
        | Term::Member(..)
        | Term::Rafts(_)
        | Term::Folded { .. }
        | Term::SharedCounter(_)
        | Term::Mine(Quantity::Counter(_)) => Source::Position,
    }
}

fn reads_at_most(game: &Game, counter: CounterId, update: &Scaled, most: Source) -> bool {
    update.expr.all_leaves(|term| source(game, counter, term) <= most)
}

impl<'a> Additive<'a> {
    pub fn of(game: &'a Game, id: CounterId) -> Option<Self> {
        let Counter { next: Some(update), rest: None, shared: _ } = &game.counters[id] else { return None };
        let slope = update.expr.slope(&|term| (source(game, id, term) == Source::Itself).into())?;
        (slope == update.per_whole && reads_at_most(game, id, update, Source::Crossing))
            .then_some(Self(update))
    }

    /// What a crossing adds, where `time` includes the route's own.
    pub fn change<'p>(
        self,
        holder: Option<&Profile>,
        leg: Leg,
        crew: impl Iterator<Item = &'p Profile> + Clone,
        time: u64,
    ) -> i64 {
        let value = self.0.expr.value(&|term| match *term {
            Term::Tally(tally, _) => crew.clone().map(|profile| profile.share_in(tally)).sum(),
            Term::Mine(Quantity::Value(value)) => holder.and_then(|holder| holder.values[value]).unwrap_or(0),
            Term::From(place) => (leg.from == place).into(),
            Term::To(place) => (leg.to == place).into(),
            Term::By(raft) => (leg.raft == raft).into(),
            Term::Duration => time as i64,
            // Only the counter itself is left.
            _ => 0,
        });
        value.div_euclid(self.0.per_whole)
    }
}

impl<'a> Private<'a> {
    pub fn of(game: &'a Game, id: CounterId) -> Option<Self> {
        let counter @ Counter { shared: None, next, rest } = &game.counters[id] else { return None };
        let is_private =
            next.iter().chain(rest).all(|update| reads_at_most(game, id, update, Source::Holder));
        is_private.then_some(Self { id, counter })
    }

    /// Its value after a crossing; `None` if that would be out of its range.
    pub fn after(self, holder: &Profile, bounds: Bounds, before: u32, is_aboard: bool) -> Option<u32> {
        let Some(update) = (if is_aboard { &self.counter.next } else { &self.counter.rest }) else {
            return Some(before);
        };
        let value = update.expr.value(&|term| match *term {
            Term::Mine(Quantity::Value(value)) => holder.values[value].unwrap_or(0),
            _ => before.into(),
        });
        bounds.admit(value.div_euclid(update.per_whole))
    }
}

static ZERO: Expr<Term> = Expr::Constant(0);

impl Linear {
    /// Those that follow from `EndWhen`. The rest of that condition is left out.
    pub fn required(game: &Game) -> Vec<Self> {
        let mut sums = Vec::new();
        game.goal.unmet.iter().for_each(|unmet| Self::gather(game, &unmet.expr, false, &mut sums));
        sums
    }

    /// Whether a least score would be one of them.
    pub fn covers_the_score(game: &Game) -> bool {
        game.goal.score.as_ref().is_none_or(|score| Self::excess(game, &score.expr, &ZERO, 0).is_some())
    }

    pub fn worth(&self, profile: usize, place: PlaceId) -> i128 {
        self.worths[profile][place]
    }

    fn gather(game: &Game, condition: &Expr<Term>, holds: bool, sums: &mut Vec<Self>) {
        let (comparison, left, right) = match (condition, holds) {
            (Expr::Not(inner), _) => return Self::gather(game, inner, !holds, sums),
            (Expr::And(parts), true) | (Expr::Or(parts), false) => {
                return parts.iter().for_each(|part| Self::gather(game, part, holds, sums));
            }
            (Expr::Compare(comparison, sides), _) => (*comparison, &sides[0], &sides[1]),
            (Expr::Leaf(Term::Tally(tally, _)), _)
                if game.cast.profiles.iter().all(|profile| profile.share_in(*tally) >= 0) =>
            {
                (Comparison::More, condition, &ZERO)
            }
            _ => return,
        };
        let allows = |difference: i64| comparison.holds(difference, 0) == holds;
        let margin = i128::from(!allows(0));
        sums.extend((!allows(-1)).then(|| Self::excess(game, left, right, margin)).flatten());
        sums.extend((!allows(1)).then(|| Self::excess(game, right, left, margin)).flatten());
    }

    /// `more - less - margin`, judged on the last place.
    fn excess(game: &Game, more: &Expr<Term>, less: &Expr<Term>, margin: i128) -> Option<Self> {
        let counted = |term: &Term| match *term {
            Term::Tally(tally, Groups::Own) => Some((tally, 1 << (game.places() - 1))),
            Term::Tally(tally, Groups::Listed { places, parts: 0 }) => Some((tally, places)),
            _ => None,
        };
        // Whoever sits in a raft at the end is at no place.
        if game.allows_staying()
            || ![more, less].iter().all(|side| side.all_leaves(|term| counted(term).is_some()))
        {
            return None;
        }
        let worth = |profile: &Profile, place: PlaceId| {
            let share = |term: &Term| {
                counted(term)
                    .map_or(0, |(tally, places)| profile.share_in(tally) * i64::from(places >> place & 1))
            };
            Some(i128::from(more.slope(&share)?) - i128::from(less.slope(&share)?))
        };
        let worths = |profile| (0..game.places()).map(|place| worth(profile, place)).collect();
        Some(Self {
            constant: i128::from(more.value(&|_| 0)) - i128::from(less.value(&|_| 0)) - margin,
            worths: game.cast.profiles.iter().map(worths).collect::<Option<_>>()?,
        })
    }
}
