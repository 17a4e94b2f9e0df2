//! Random patterns and conditions, each as text and as a closure that means the same.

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
}

pub type Test = Rc<dyn Fn(Group) -> bool>;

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
