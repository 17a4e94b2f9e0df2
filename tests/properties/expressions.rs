//! Random expressions, each as text and as a closure that means the same. All have whole values.

use std::rc::Rc;

use crate::common::Dice;
use crate::naive::{ABOARD, Group, Look, Puzzle, Value};
use crate::terms::{Kind, TYPES, heads, of_type};

type Written = (String, Value);
/// An entity's amount of something, if it has one.
type Amount = Rc<dyn Fn(Look, usize) -> Option<i64>>;

/// What an expression may read beside its group.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reach {
    pub wider_game: bool,
    pub index: bool,
    pub midstream: bool,
    pub duration: bool,
    pub raft_names: bool,
    pub mine: bool,
}

pub struct Writer<'a> {
    pub dice: &'a mut Dice,
    pub kinds: &'a [Kind],
    pub puzzle: &'a Puzzle,
    /// How many entries `Counters` has.
    pub counters: usize,
    pub reach: Reach,
    /// The size of the families that may take `[i]`.
    pub units: usize,
    pub is_indexed: bool,
    /// The entities that the expression indexes or singles out.
    pub told_apart: Group,
}

pub fn nth(members: Group, index: usize) -> Group {
    1 << (members.trailing_zeros() as usize + index)
}

impl Writer<'_> {
    /// A name, and whom it stands for at each i.
    fn set(&mut self) -> (String, Rc<dyn Fn(usize) -> Group>) {
        let Kind { name, members, is_family, type_index } = self.dice.pick(self.kinds);
        let (text, set) = match self.dice.below(9) {
            0..=3 if self.reach.index && is_family && heads(members) == self.units as i64 => {
                (self.is_indexed, self.told_apart) = (true, self.told_apart | members);
                return (format!("{name}[i]"), Rc::new(move |i| nth(members, i)));
            }
            4 if is_family && members > 0 => {
                let index = self.dice.below(heads(members) as usize);
                self.told_apart |= nth(members, index);
                (format!("{name}{}", index + 1), nth(members, index))
            }
            5 => (TYPES[type_index].into(), of_type(self.kinds, type_index)),
            6 if self.dice.chance(50) => ("all".into(), Group::MAX),
            _ => (name, members),
        };
        (text, Rc::new(move |_| set))
    }

    fn atom(&mut self) -> Written {
        if self.reach.wider_game && self.dice.chance(35) {
            return self.wider_atom();
        }
        if self.dice.chance(5) {
            return ("raft".into(), Rc::new(|look| look.rafts));
        }
        let (text, set) = self.set();
        (text, Rc::new(move |look| heads(look.group & set(look.i))))
    }

    /// A value or an own counter, and the factor that makes it whole.
    fn amount(&mut self) -> (String, i64, Amount) {
        let (entities, counters) = (self.puzzle.entities.clone(), self.puzzle.counters.clone());
        let name = self.dice.below(self.counters.max(1));
        if name < self.counters
            && counters.iter().any(|counter| counter.name == name && counter.holder.is_some())
            && self.dice.chance(70)
        {
            let own = move |look: Look, entity| {
                counters
                    .iter()
                    .position(|counter| counter.name == name && counter.holder == Some(entity))
                    .map(|at| look.state.counters[at])
            };
            return (format!("c{name}"), 1, Rc::new(own));
        }
        match self.dice.below(3) {
            0 if entities.iter().any(|entity| entity.time.is_some()) => {
                ("Time".into(), 10, Rc::new(move |_, entity| entities[entity].time))
            }
            1 => ("Weight".into(), 10, Rc::new(move |_, entity| Some(entities[entity].weight))),
            _ => ("money".into(), 2, Rc::new(move |_, entity| Some(entities[entity].money))),
        }
    }

    fn wider_atom(&mut self) -> Written {
        let (place, raft) = (self.dice.below(self.puzzle.places), self.dice.below(self.puzzle.rafts.len()));
        let shared = self.puzzle.counters.iter().position(|counter| counter.holder.is_none());
        match (self.dice.below(10), shared) {
            (0, _) if self.reach.midstream => (
                format!("from(P{place})"),
                Rc::new(move |look| (look.midstream.unwrap().from == place).into()),
            ),
            (1, _) if self.reach.midstream => {
                (format!("to(P{place})"), Rc::new(move |look| (look.midstream.unwrap().to == place).into()))
            }
            (2, _) if self.reach.midstream && self.reach.raft_names => {
                (format!("by(R{raft})"), Rc::new(move |look| (look.midstream.unwrap().raft == raft).into()))
            }
            (3, _) if self.reach.duration => ("(10 * duration)".into(), Rc::new(|look| look.duration)),
            (4, _) if self.reach.mine => {
                let (name, factor, amount) = self.amount();
                (format!("({factor} * my({name}))"), Rc::new(move |look| amount(look, look.me).unwrap_or(0)))
            }
            (4 | 5, Some(at)) => {
                (format!("c{}", self.puzzle.counters[at].name), Rc::new(move |look| look.state.counters[at]))
            }
            (6 | 7, _) => self.folded(),
            _ => self.elsewhere(),
        }
    }

    fn folded(&mut self) -> Written {
        let ((name, factor, amount), (over, set), fold) =
            (self.amount(), self.set(), self.dice.pick(&["sum", "most", "least"]));
        let count = self.puzzle.entities.len();
        let value = move |look: Look| {
            let amounts = (0..count)
                .filter(|entity| (look.group & set(look.i)) >> entity & 1 == 1)
                .filter_map(|entity| amount(look, entity));
            match fold {
                "sum" => amounts.sum(),
                "most" => amounts.max().unwrap_or(0),
                _ => amounts.min().unwrap_or(0),
            }
        };
        (format!("({factor} * {fold}({name}, {over}))"), Rc::new(value))
    }

    fn elsewhere(&mut self) -> Written {
        let mut choices: Vec<String> = (0..self.puzzle.places).map(|place| format!("P{place}")).collect();
        choices.extend(
            ["crew", "from", "to", "boarding", "landing"]
                .map(String::from)
                .into_iter()
                .filter(|_| self.reach.midstream),
        );
        let groups: Vec<String> = (0..self.dice.within(1..=2)).map(|_| self.dice.pick(&choices)).collect();
        let (inner, value) = match self.dice.below(5) {
            0 => ("raft".into(), Rc::new(|look: Look| look.rafts) as Value),
            1 => self.truth(0),
            _ => self.atom(),
        };
        let text = format!("at({}, {inner})", groups.join(" + "));
        let there = move |look: Look| {
            let (mut places, mut afloat, mut has_crew) = (Vec::new(), 0, false);
            for (group, made) in groups.iter().map(|group| (group.as_str(), look.midstream)) {
                has_crew |= ["crew", "boarding", "landing"].contains(&group);
                match (group, made) {
                    ("crew", Some(made)) => afloat |= made.crew,
                    ("boarding", Some(made)) => afloat |= made.crew & !look.state.group(ABOARD + made.raft),
                    ("landing", Some(made)) => afloat |= made.crew & !made.stay,
                    ("from", Some(made)) => places.push(made.from),
                    ("to", Some(made)) => places.push(made.to),
                    _ => places.push(group[1..].parse().unwrap()),
                }
            }
            let ashore = places.iter().fold(0, |group, &place| group | look.state.group(place))
                & !look.midstream.map_or(0, |made| made.crew);
            let is_moored_there = |&(raft, lies): &(usize, &Option<usize>)| {
                look.midstream.is_none_or(|made| made.raft != raft)
                    && lies.is_some_and(|lies| places.contains(&lies))
            };
            let rafts = look.state.rafts.iter().enumerate().filter(is_moored_there).count() as i64
                + i64::from(has_crew);
            value(Look { group: ashore | afloat, rafts, ..look })
        };
        (text, Rc::new(there))
    }

    pub fn number(&mut self, depth: usize) -> Written {
        type Operator = (&'static str, fn(i64, i64) -> i64);
        const OPERATORS: [Operator; 7] = [
            ("(<a> + <b>)", |a, b| a + b),
            ("(<a> - <b>)", |a, b| a - b),
            ("(<a> * <b>)", |a, b| a * b),
            ("(2 * (0.5 * <a> mod (<b> * 0.5)))", |a, b| if b == 0 { 0 } else { a % b }),
            ("max(<a>, <b>)", i64::max),
            ("min(<a>, 1.0 * <b>, 2)", |a, b| a.min(b).min(2)),
            ("if(<a>, abs(<b> - 1), -1)", |a, b| if a != 0 { (b - 1).abs() } else { -1 }),
        ];
        match self.dice.below(if depth == 0 { 5 } else { 10 }) {
            0 => {
                let number = self.dice.below(4) as i64;
                (number.to_string(), Rc::new(move |_| number))
            }
            1 if self.dice.chance(40) => {
                let puzzle = self.puzzle.clone();
                (
                    "(2 * sum(money))".into(),
                    Rc::new(move |look| puzzle.members(look.group).map(|entity| entity.money).sum()),
                )
            }
            1..=4 => self.atom(),
            5 => self.truth(depth - 1),
            _ => {
                let ((left, one), (right, other)) = (self.number(depth - 1), self.number(depth - 1));
                let (form, apply) = self.dice.pick(&OPERATORS);
                (
                    form.replace("<a>", &left).replace("<b>", &right),
                    Rc::new(move |look| apply(one(look), other(look))),
                )
            }
        }
    }

    /// Mostly conjunctions, which forbid little and so leave puzzles worth solving.
    pub fn truth(&mut self, depth: usize) -> Written {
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
        (format!("({left} {mark} {right})"), Rc::new(move |look| apply(one(look), other(look)).into()))
    }
}
