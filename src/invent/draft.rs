//! A puzzle in the few numbers that the search changes, and the changes that it tries.

use clap::ValueEnum;

use super::cast::Cast;
use super::dice::Dice;
use super::order::{Kind, MOST_ENTITIES};

const HEAVIEST: usize = 9;
const SLOWEST: usize = 12;
const MOST_TRIPS: usize = 5;
/// How many may have a limit of more than one trip, on two banks. Each multiplies the states that a proof goes through.
const MOST_LIMITED: usize = 3;

/// A set of entities, one bit each.
pub type Group = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Eats {
        eater: usize,
        prey: usize,
    },
    /// `pair` is never together without `protector`.
    Guard {
        pair: [usize; 2],
        protector: usize,
    },
    Majority,
    Couples,
    MaxLoad(u32),
    TimeLimit(u32),
    Trips {
        who: usize,
        most: u32,
    },
}

impl Rule {
    /// `None` if it makes no sense with this cast.
    pub fn guard(cast: &Cast, [one, other]: [usize; 2], protector: usize) -> Option<Self> {
        (cast.may_clash(one, other) && cast.people.contains(&protector) && ![one, other].contains(&protector))
            .then_some(Self::Guard { pair: [one.min(other), one.max(other)], protector })
    }

    /// `None` unless it is about a person with an entry to themselves.
    pub fn trips(cast: &Cast, who: usize, most: u32) -> Option<Self> {
        (cast.people.contains(&who) && !cast.entry(who).is_family).then_some(Self::Trips { who, most })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub seats: usize,
    pub rowers: Group,
    pub rules: Vec<Rule>,
    /// They count only under a load limit.
    pub weights: [u32; MOST_ENTITIES],
    pub times: Option<[u32; MOST_ENTITIES]>,
    /// If there is an island, those who start on it.
    pub island: Option<Group>,
}

fn amounts(most: usize, dice: &mut Dice) -> [u32; MOST_ENTITIES] {
    [(); MOST_ENTITIES].map(|()| dice.between(1, most) as u32)
}

impl Draft {
    pub fn first(cast: &Cast, seats: usize, kinds: &[Kind], dice: &mut Dice) -> Self {
        let weights = amounts(HEAVIEST, dice);
        let times = kinds.contains(&Kind::Times).then(|| amounts(SLOWEST, dice));
        let rowers = cast.people.iter().map(|person| 1 << person).sum();
        let given = [
            cast.sides.map(|_| Rule::Majority),
            cast.couples.map(|_| Rule::Couples),
            kinds.contains(&Kind::Weights).then_some(Rule::MaxLoad(5 * seats as u32)),
        ];
        Self {
            seats,
            rowers,
            rules: given.into_iter().flatten().collect(),
            weights,
            times,
            island: kinds.contains(&Kind::Island).then_some(0),
        }
    }

    /// A plain draft with the wide ones of these kinds added at random.
    pub fn with_wide_kinds(mut self, cast: &Cast, kinds: &[Kind], dice: &mut Dice) -> Self {
        self.times = kinds.contains(&Kind::Times).then(|| amounts(SLOWEST, dice));
        self.island = kinds.contains(&Kind::Island).then_some(0);
        for who in (0..cast.size()).filter(|who| kinds.contains(&Kind::Trips) && self.rowers >> who & 1 == 1)
        {
            let rule = Rule::trips(cast, who, dice.between(1, MOST_TRIPS) as u32);
            self.rules.extend(rule.filter(|rule| dice.below(2) == 0 && self.has_room_for(rule)));
        }
        self
    }

    pub fn most_load(&self) -> Option<u32> {
        self.rules.iter().find_map(|rule| if let Rule::MaxLoad(most) = *rule { Some(most) } else { None })
    }

    pub fn time_limit(&self) -> Option<u32> {
        self.rules.iter().find_map(|rule| if let Rule::TimeLimit(most) = *rule { Some(most) } else { None })
    }

    pub fn trip_limits(&self) -> impl Iterator<Item = (usize, u32)> {
        self.rules
            .iter()
            .filter_map(|rule| if let Rule::Trips { who, most } = *rule { Some((who, most)) } else { None })
    }

    fn has_room_for(&self, rule: &Rule) -> bool {
        let limited = self.trip_limits().filter(|&(_, most)| most > 1).count();
        matches!(rule, Rule::Trips { most: 1, .. })
            || limited < if self.island.is_some() { 1 } else { MOST_LIMITED }
    }

    /// Whether it has no island, times or trips. Any other draft is *wide*.
    pub fn is_plain(&self) -> bool {
        self.island.is_none() && self.times.is_none() && self.trip_limits().next().is_none()
    }

    pub fn kinds(&self) -> Vec<Kind> {
        let of_rule = |rule: &Rule| match rule {
            Rule::Eats { .. } => Kind::Eats,
            Rule::Guard { .. } => Kind::Guard,
            Rule::Majority => Kind::Majority,
            Rule::Couples => Kind::Couples,
            Rule::MaxLoad(_) => Kind::Weights,
            Rule::TimeLimit(_) => Kind::Times,
            Rule::Trips { .. } => Kind::Trips,
        };
        let has = |kind: &Kind| match kind {
            Kind::Times => self.times.is_some(),
            Kind::Island => self.island.is_some(),
            _ => self.rules.iter().any(|rule| of_rule(rule) == *kind),
        };
        Kind::value_variants().iter().copied().filter(has).collect()
    }

    /// Those whom some rule about company names.
    pub fn named(&self) -> Group {
        let in_rule = |rule: &Rule| match *rule {
            Rule::Eats { eater, prey } => 1 << eater | 1 << prey,
            Rule::Guard { pair: [one, other], protector } => 1 << one | 1 << other | 1 << protector,
            Rule::Majority | Rule::Couples | Rule::MaxLoad(_) | Rule::TimeLimit(_) | Rule::Trips { .. } => 0,
        };
        self.rules.iter().map(in_rule).fold(0, |all, some: Group| all | some)
    }

    /// The ways to swap those whom no such rule names, and who are alike in all else. Three of one sort and two of
    /// another give 1 * 2 * 3 * 1 * 2 = 12, where each factor counts those of its sort so far.
    pub fn namings(&self, size: usize) -> u64 {
        if self.rules.iter().any(|rule| matches!(rule, Rule::Majority | Rule::Couples)) {
            return 1;
        }
        let (named, is_weighed) = (self.named(), self.most_load().is_some());
        let looks = |entity: usize| {
            let is_in = |group: Group| group >> entity & 1 == 1;
            let numbers = (is_weighed.then_some(self.weights[entity]), self.times.map(|times| times[entity]));
            let trips = self.trip_limits().find_map(|(who, most)| (who == entity).then_some(most));
            (!is_in(named)).then_some((is_in(self.rowers), self.island.map(is_in), numbers, trips))
        };
        let like_so_far = |entity: usize| {
            (0..entity).filter(|&other| looks(entity).is_some() && looks(other) == looks(entity)).count()
        };
        (0..size).map(|entity| like_so_far(entity) as u64 + 1).product()
    }

    pub fn without(&self, rule: usize) -> Self {
        let mut rest = self.clone();
        rest.rules.remove(rule);
        rest
    }

    /// One small change, which may come to nothing.
    pub fn changed(&self, cast: &Cast, kinds: &[Kind], may_limit_time: bool, dice: &mut Dice) -> Self {
        let (mut next, size) = (self.clone(), cast.size());
        let person = |dice: &mut Dice| cast.people[dice.below(cast.people.len())];
        if dice.below(5) == 0 {
            next.rowers ^= 1 << person(dice);
            return next;
        }
        let is_given = |rule: &Rule| matches!(rule, Rule::Majority | Rule::Couples | Rule::MaxLoad(_));
        let at = dice.below(self.rules.len().max(1));
        let may_drop = self.rules.get(at).is_some_and(|rule| !is_given(rule));
        if may_drop && (self.rules.len() > size || dice.below(2) == 0) {
            next.rules.swap_remove(at);
            if dice.below(4) == 0 {
                return next;
            }
        }
        let Some(kind) = dice.pick(kinds) else { return next };
        let new = match *kind {
            Kind::Eats => dice.pick(&cast.meals).map(|&[eater, prey]| Rule::Eats { eater, prey }),
            Kind::Guard => Rule::guard(cast, [dice.below(size), dice.below(size)], person(dice)),
            Kind::Trips => {
                let (who, most) = (person(dice), dice.between(1, MOST_TRIPS) as u32);
                next.rules.retain(|rule| !matches!(rule, Rule::Trips { who: other, .. } if *other == who));
                Rule::trips(cast, who, most).filter(|rule| next.has_room_for(rule))
            }
            Kind::Weights if dice.below(4) == 0 => {
                next.rules.retain(|rule| !matches!(rule, Rule::MaxLoad(_)));
                Some(Rule::MaxLoad(dice.between(4, 7 * self.seats) as u32))
            }
            Kind::Weights => {
                next.weights[dice.below(size)] = dice.between(1, HEAVIEST) as u32;
                None
            }
            // Times alone never take every plan away.
            Kind::Times if may_limit_time && dice.below(2) == 0 => {
                next.rules.retain(|rule| !matches!(rule, Rule::TimeLimit(_)));
                Some(Rule::TimeLimit(dice.between(12, 12 * size) as u32))
            }
            Kind::Times => {
                next.times
                    .iter_mut()
                    .for_each(|times| times[dice.below(size)] = dice.between(1, SLOWEST) as u32);
                None
            }
            Kind::Island if self.island != Some(0) => {
                let castaways = self.island.map(|castaways| castaways ^ 1 << dice.below(size));
                next.island = castaways.filter(|&castaways| castaways != 0).or(self.island);
                None
            }
            Kind::Majority | Kind::Couples | Kind::Island => None,
        };
        let new = new.filter(|new| !next.rules.contains(new) && next.rules.len() <= size);
        next.rules.extend(new);
        next
    }
}
