//! A quick evaluator of drafts on two banks, which steers the search and proves nothing. Compiling each draft for the
//! judge would be too slow, so this restates four kinds of rule, and a test holds it to the solver.
//!
//! A group is a number with one bit for each entity, and a rule is the set of groups that it forbids, as a
//! bitset. With the sets `has[e]` of groups that hold entity `e`, "a and b, never without c" forbids
//! `has[a] & has[b] & !has[c]`, which is four words for eight entities.

use super::cast::Cast;
use super::draft::{Draft, Group, Rule};

/// What the search needs to know of a draft.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Evaluation {
    /// Of a best plan.
    pub crossings: Option<usize>,
    pub time: u64,
    pub best_plans: u64,
    /// How many states were seen.
    pub reach: usize,
    /// About how many of the best plans differ only by swapping those who are alike, if that was not allowed for.
    pub namings: u64,
    /// Whether a plan is as good without the island, where the order asks for one that is needed.
    pub has_idle_island: bool,
}

type Groups = Vec<u64>;

pub struct Evaluator {
    everyone: Group,
    keeper: usize,
    has: Vec<Groups>,
    outnumbered: Groups,
    jealous: Groups,
    /// Those that the seats hold.
    crews: Vec<Group>,
    /// By the group at the raft's bank, doubled, plus 1 if that is the right bank.
    seen: Vec<Seen>,
    stamp: u32,
}

#[derive(Clone, Copy, Default)]
struct Seen {
    /// Which evaluation this is from.
    stamp: u32,
    layer: u32,
    ways: u64,
}

impl Evaluator {
    pub fn new(cast: &Cast, seats: usize) -> Self {
        let everyone: Group = (1 << cast.size()) - 1;
        let groups = |test: &dyn Fn(Group) -> bool| {
            let mut words = vec![0; (everyone as usize + 1).div_ceil(64)];
            (0..=everyone)
                .filter(|&group| test(group))
                .for_each(|group| words[group as usize / 64] |= 1 << (group % 64));
            words
        };
        let of_family = |group: Group, entry: usize| {
            let members = &cast.entries[entry].members;
            group >> members.start & ((1 << members.len()) - 1)
        };
        let outnumbered = |group| {
            cast.sides
                .map(|sides| sides.map(|side| of_family(group, side).count_ones()))
                .is_some_and(|[weak, strong]| 0 < weak && weak < strong)
        };
        let jealous = |group| {
            cast.couples
                .map(|pair| pair.map(|side| of_family(group, side)))
                .is_some_and(|[wards, protectors]| protectors != 0 && wards & !protectors != 0)
        };
        Self {
            everyone,
            keeper: cast.keeper.unwrap_or(0),
            has: (0..cast.size()).map(|entity| groups(&|group| group >> entity & 1 == 1)).collect(),
            outnumbered: groups(&outnumbered),
            jealous: groups(&jealous),
            crews: (1..=everyone).filter(|crew| crew.count_ones() as usize <= seats).collect(),
            seen: vec![Seen::default(); 2 * (everyone as usize + 1)],
            stamp: 0,
        }
    }

    fn forbidden_groups(&self, draft: &Draft) -> Groups {
        let (has, mut forbidden) = (&self.has, vec![0; self.jealous.len()]);
        for rule in &draft.rules {
            for (word, bits) in forbidden.iter_mut().enumerate() {
                *bits |= match *rule {
                    Rule::Eats { eater, prey } => {
                        has[eater][word] & has[prey][word] & !has[self.keeper][word]
                    }
                    Rule::Guard { pair: [one, other], protector } => {
                        has[one][word] & has[other][word] & !has[protector][word]
                    }
                    Rule::Majority => self.outnumbered[word],
                    Rule::Couples => self.jealous[word],
                    Rule::MaxLoad(_) => 0,
                    Rule::TimeLimit(_) | Rule::Trips { .. } => unreachable!("the draft is plain"),
                };
            }
        }
        forbidden
    }

    /// A breadth-first search that counts the shortest ways to each state.
    pub fn evaluate(&mut self, draft: &Draft) -> Evaluation {
        let (has, everyone) = (&self.has, self.everyone);
        let (forbidden, most_load) = (self.forbidden_groups(draft), draft.most_load());
        let is_lawful = |group: Group| forbidden[group as usize / 64] >> (group % 64) & 1 == 0;
        let load = |crew: Group| {
            (0..has.len())
                .filter(|entity| crew >> entity & 1 == 1)
                .map(|entity| draft.weights[entity])
                .sum::<u32>()
        };
        let may_cross = |&crew: &Group| {
            crew & draft.rowers != 0 && is_lawful(crew) && most_load.is_none_or(|most| load(crew) <= most)
        };
        let crews: Vec<Group> = self.crews.iter().copied().filter(may_cross).collect();
        self.stamp += 1;
        let (stamp, start, goal) = (self.stamp, 2 * everyone as usize, 2 * everyone as usize + 1);
        self.seen[start] = Seen { stamp, layer: 0, ways: 1 };
        let (mut queue, mut next) = (if is_lawful(everyone) { vec![start] } else { Vec::new() }, 0);
        while let Some(&state) = queue.get(next) {
            let (Seen { layer, ways, .. }, here) = (self.seen[state], (state / 2) as Group);
            if state == goal {
                return Evaluation {
                    crossings: Some(layer as usize),
                    best_plans: ways,
                    namings: draft.namings(has.len()),
                    reach: queue.len(),
                    ..Evaluation::default()
                };
            }
            for left in crews.iter().filter(|&&crew| crew & !here == 0).map(|crew| here ^ crew) {
                // All but those who are left are now with the raft, on the other bank.
                let arrival = 2 * (everyone ^ left) as usize + 1 - state % 2;
                let known = &mut self.seen[arrival];
                if known.stamp == stamp {
                    known.ways = known.ways.saturating_add(if known.layer == layer + 1 { ways } else { 0 });
                } else if is_lawful(left) && is_lawful(everyone ^ left) {
                    *known = Seen { stamp, layer: layer + 1, ways };
                    queue.push(arrival);
                }
            }
            next += 1;
        }
        Evaluation { reach: queue.len(), ..Evaluation::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::super::order::Kind::{Couples, Eats, Guard, Majority, Weights};
    use super::super::{Dice, writing};
    use super::*;
    use crate::insight::analyze::{Part, analyze};

    #[test]
    fn it_finds_the_length_and_the_number_of_best_plans_that_the_solver_does() {
        let mut solvable = 0;
        for seed in 0..400 {
            let dice = &mut Dice::new(seed, 0);
            let mut kinds = vec![Guard];
            kinds.extend([Eats, Majority, Couples, Weights].into_iter().filter(|_| dice.below(2) == 0));
            let (cast, seats) = (Cast::draw(dice.between(4, 7), &kinds, dice), dice.between(2, 3));
            let first = Draft::first(&cast, seats, &kinds, dice);
            let draft = (0..dice.below(12)).fold(first, |draft, _| draft.changed(&cast, &kinds, false, dice));
            let (text, quick) = (
                writing::text(&cast, &draft, Default::default()),
                Evaluator::new(&cast, seats).evaluate(&draft),
            );
            let real = crate::scenario::read(&text, &Default::default(), &mut Default::default())
                .map(|scenario| {
                    analyze(&scenario, &[Part::Plans], &Default::default()).plans.unwrap().unwrap()
                })
                .unwrap_or_default();
            let crossings = real.best.map(|best| best.cost.steps as usize);
            assert_eq!((quick.crossings, quick.best_plans.into()), (crossings, real.told_apart), "{text}");
            solvable += usize::from(crossings.is_some());
        }
        assert!((100..350).contains(&solvable), "the drafts have gone dull: {solvable}");
    }
}
