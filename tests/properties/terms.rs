//! Random patterns, conditions and expressions, each as text and as a closure that means the same.

use std::rc::Rc;

use crate::common::Dice;
use crate::naive::{Group, When};

pub const TYPES: [&str; 2] = ["big", "small"];

/// One entry of `Entities`.
#[derive(Clone, Debug)]
pub struct Kind {
    pub name: String,
    pub members: Group,
    pub is_family: bool,
    pub type_index: usize,
    pub money: i64,
}

pub type Test = Rc<dyn Fn(Group) -> bool>;
/// From the group, whether the raft is there, and i.
pub type Value = Rc<dyn Fn(Group, bool, usize) -> i64>;

pub fn heads(group: Group) -> i64 {
    group.count_ones().into()
}

pub fn of_type(kinds: &[Kind], type_index: usize) -> Group {
    kinds.iter().filter(|kind| kind.type_index == type_index).map(|kind| kind.members).sum()
}

/// The text, the meaning, and whether it reads the index and the previous load.
pub fn condition(dice: &mut Dice) -> (String, When, [bool; 2]) {
    let (divisor, bound) = (dice.within(2..=3) as i64, dice.within(1..=4) as i64);
    match dice.below(5) {
        0 => (
            format!("if (%CrossingIndex% mod {divisor}) in {{1}}"),
            Rc::new(move |index, _| index % divisor == 1),
            [true, false],
        ),
        1 => (
            format!("%CrossingIndex% not in {{1..{bound}}}"),
            Rc::new(move |index, _| index > bound),
            [true, false],
        ),
        2 => (
            format!("not (add(%CrossingIndex%, -{bound}) mod {divisor} in {{-1, 0}})"),
            Rc::new(move |index, _| ![-1, 0].contains(&((index - bound) % divisor))),
            [true, false],
        ),
        3 => (
            format!("if {bound} in {{%CrossingIndex% .. 9}}"),
            Rc::new(move |index, _| index <= bound),
            [true, false],
        ),
        _ => (
            format!("%PreviousRaftLoad% mod 0.{divisor} in {{0}}"),
            Rc::new(move |_, load| load.is_none_or(|load| load % divisor == 0)),
            [false, true],
        ),
    }
}

pub fn pattern(dice: &mut Dice, kinds: &[Kind]) -> (String, Test) {
    let singles: Vec<usize> = (0..kinds.len()).filter(|&kind| !kinds[kind].is_family).collect();
    let (mut words, mut tests, mut mentioned) =
        (Vec::new(), Vec::<(Group, std::ops::RangeInclusive<i64>)>::new(), 0);
    if singles.is_empty() || dice.chance(30) {
        for (index, name) in
            TYPES.iter().enumerate().filter(|(index, _)| kinds.iter().any(|kind| kind.type_index == *index))
        {
            let count = dice.below(3) as i64;
            let (word, range) = dice.pick(&[("", count..=count), ("+", count..=99), ("-", 0..=count)]);
            if words.is_empty() || dice.chance(70) {
                words.push(format!("{count}{word} x {name}"));
                tests.push((of_type(kinds, index), range));
                mentioned |= of_type(kinds, index);
            }
        }
        tests.push((!mentioned, 0..=0));
        return (
            words.join(" + "),
            Rc::new(move |group| tests.iter().all(|(set, range)| range.contains(&heads(group & set)))),
        );
    }
    let how_many = dice.within(1..=4);
    let mut ids: Vec<usize> =
        dice.several(how_many, singles.len()).into_iter().map(|index| singles[index]).collect();
    while let Some(id) = ids.pop() {
        let other = ids.pop_if(|_| dice.chance(30));
        let set = kinds[id].members | other.map_or(0, |other| kinds[other].members);
        let (word, range) = match other {
            Some(other) => {
                dice.pick(&[(format!("({id} | {other})"), 1..=1), (format!("({id}|{other})?"), 0..=1)])
            }
            None => dice.pick(&[
                (format!("{id}"), 1..=1),
                (format!("{id}"), 1..=1),
                (format!("{id}?"), 0..=1),
                (format!("!{id}"), 0..=0),
            ]),
        };
        words.push(word);
        tests.push((set, range));
        mentioned |= set;
    }
    let (stars, is_open) = (dice.pick(&[0, 0, 1, 2]), dice.chance(50));
    words.extend(std::iter::repeat_n("*".into(), stars as usize).chain(is_open.then(|| "...".into())));
    tests.push((!mentioned, stars..=if is_open { 99 } else { stars }));
    (
        words.join(" "),
        Rc::new(move |group| tests.iter().all(|(set, range)| range.contains(&heads(group & set)))),
    )
}

/// Writes the expressions of one rule.
pub struct Writer<'a> {
    pub dice: &'a mut Dice,
    pub kinds: &'a [Kind],
    /// The size of the families that may take `[i]`.
    pub units: usize,
    pub is_indexed: bool,
    /// The entities that the rule indexes or singles out.
    pub told_apart: Group,
}

pub fn nth(members: Group, index: usize) -> Group {
    1 << (members.trailing_zeros() as usize + index)
}

impl Writer<'_> {
    fn atom(&mut self) -> (String, Value) {
        let Kind { name, members, is_family, type_index, .. } = self.dice.pick(self.kinds);
        let count = |set: Group| -> Value { Rc::new(move |group, _, _| heads(group & set)) };
        match self.dice.below(10) {
            0..=3 if is_family && heads(members) == self.units as i64 => {
                (self.is_indexed, self.told_apart) = (true, self.told_apart | members);
                (format!("{name}[i]"), Rc::new(move |group, _, i| heads(group & nth(members, i))))
            }
            4 if is_family && members > 0 => {
                let index = self.dice.below(heads(members) as usize);
                self.told_apart |= nth(members, index);
                (format!("{name}{}", index + 1), count(nth(members, index)))
            }
            5 => (TYPES[type_index].into(), count(of_type(self.kinds, type_index))),
            6 if self.dice.chance(50) => ("raft".into(), Rc::new(|_, raft, _| raft.into())),
            6 => ("all".into(), count(Group::MAX)),
            _ => (name, count(members)),
        }
    }

    fn number(&mut self, depth: usize) -> (String, Value) {
        match self.dice.below(if depth == 0 { 5 } else { 9 }) {
            0 => {
                let number = self.dice.below(4) as i64;
                (number.to_string(), Rc::new(move |_, _, _| number))
            }
            1 if self.dice.chance(40) => {
                let kinds = self.kinds.to_vec();
                (
                    "2 * sum(money)".into(),
                    Rc::new(move |group, _, _| {
                        kinds.iter().map(|kind| kind.money * heads(group & kind.members)).sum()
                    }),
                )
            }
            1..=4 => self.atom(),
            5 => self.truth(depth - 1),
            operator => {
                let ((left, one), (right, other)) = (self.number(depth - 1), self.number(depth - 1));
                let (mark, apply): (_, fn(i64, i64) -> i64) =
                    [("+", (|a, b| a + b) as fn(_, _) -> _), ("-", |a, b| a - b), ("*", |a, b| a * b)]
                        [operator - 6];
                (
                    format!("({left} {mark} {right})"),
                    Rc::new(move |group, raft, i| apply(one(group, raft, i), other(group, raft, i))),
                )
            }
        }
    }

    /// Mostly conjunctions, which forbid little and so leave puzzles worth solving.
    pub fn truth(&mut self, depth: usize) -> (String, Value) {
        type Operator = (&'static str, fn(i64, i64) -> bool);
        const COMPARISONS: [Operator; 6] = [
            ("<", |a, b| a < b),
            ("<=", |a, b| a <= b),
            ("==", |a, b| a == b),
            ("!=", |a, b| a != b),
            (">=", |a, b| a >= b),
            (">", |a, b| a > b),
        ];
        let ((left, one), (mark, apply), (right, other)): (_, Operator, _) =
            match self.dice.below(if depth == 0 { 3 } else { 10 }) {
                0 => (self.atom(), ("and", |a, b| a != 0 && b != 0), self.atom()),
                1 => (self.atom(), ("and not", |a, b| a != 0 && b == 0), self.atom()),
                2 => (self.number(depth.min(1)), self.dice.pick(&COMPARISONS), self.number(depth.min(1))),
                3 => (self.truth(depth - 1), ("or", |a, b| a != 0 || b != 0), self.truth(depth - 1)),
                _ => (self.truth(depth - 1), ("and", |a, b| a != 0 && b != 0), self.truth(depth - 1)),
            };
        (
            format!("({left} {mark} {right})"),
            Rc::new(move |group, raft, i| apply(one(group, raft, i), other(group, raft, i)).into()),
        )
    }
}
