//! Random scenarios, as text for the product and as a [`Puzzle`] for the naive solver.
//! Weights and times are written in tenths, and money in halves.

use std::rc::Rc;

use crate::common::Dice;
use crate::naive::{Entity, Group, Law, Puzzle, Site};
use crate::terms::{self, Kind, TYPES, Writer, heads, nth};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Up to six entities, with every feature.
    Small,
    /// Ten or eleven on two banks, untimed: enough for the bitset method to use several tiles.
    Wide,
    /// Up to seven on two banks, timed and with few rules: work for the time bounds.
    Timed,
}

struct Draft {
    dice: Dice,
    size: Size,
    lines: Vec<String>,
    kinds: Vec<Kind>,
    units: usize,
    puzzle: Puzzle,
}

fn tenths(amount: i64) -> String {
    format!("{}.{}", amount / 10, amount % 10)
}

pub fn generate(seed: u64, size: Size) -> (String, Puzzle) {
    let mut dice = Dice::new(seed);
    let puzzle = Puzzle {
        entities: Vec::new(),
        neighbours: vec![vec![1], vec![0]],
        raft_end: None,
        laws: Vec::new(),
        time: Rc::new(|_| Some(0)),
        minimizes_time: false,
        reads_index: false,
        reads_load: false,
    };
    let mut draft =
        Draft { units: dice.within(2..=3), dice, size, lines: vec!["{".into()], kinds: Vec::new(), puzzle };
    let is_timed = size == Size::Timed || (size == Size::Small && draft.dice.chance(35));
    let has_table = is_timed && draft.dice.chance(30);
    draft.places();
    draft.entities(is_timed && !has_table);
    draft.crossing(has_table);
    draft.banks();
    draft.rules();
    if is_timed {
        draft.timing();
    }
    (draft.lines.join("\n") + "\n}", draft.puzzle)
}

impl Draft {
    fn law(&mut self, line: String, law: Law) {
        self.lines.push(line);
        self.puzzle.laws.push((self.lines.len(), law));
    }

    fn place(&mut self) -> usize {
        self.dice.below(self.puzzle.neighbours.len())
    }

    fn places(&mut self) {
        let (routes, neighbours) = match self.dice.below(if self.size == Size::Small { 12 } else { 1 }) {
            9 => ("", vec![vec![1], vec![0, 2], vec![1]]),
            10 => (
                r#""Routes": [["P0", "P1"], ["P2", "P1"], ["P0", "P2"]],"#,
                vec![vec![1, 2], vec![0, 2], vec![0, 1]],
            ),
            11 => (r#""Routes": [["P0", "P1"], ["P0", "P2"]],"#, vec![vec![1, 2], vec![0], vec![0]]),
            _ => ("", vec![vec![1], vec![0]]),
        };
        let names: Vec<String> = (0..neighbours.len()).map(|place| format!("P{place}")).collect();
        self.lines.push(format!("\"Places\": {names:?}, {routes}"));
        self.puzzle.neighbours = neighbours;
        self.puzzle.raft_end = self.dice.chance(12).then(|| self.place());
        self.lines.extend(self.puzzle.raft_end.map(|end| format!("\"RaftEnd\": \"P{end}\",")));
    }

    fn entities(&mut self, has_times: bool) {
        let total = match self.size {
            Size::Small => self.dice.within(2..=8 - self.puzzle.neighbours.len()),
            Size::Wide => self.dice.within(10..=11),
            Size::Timed => self.dice.within(4..=7),
        };
        let (oddness, has_guard, mut times) = (self.dice.pick(&[0, 0, 25]), self.dice.chance(50), Vec::new());
        let (mut diets, mut guards) = (Vec::new(), 0);
        self.lines.push("\"Entities\": [".into());
        while self.puzzle.entities.len() < total {
            let (first, index) = (self.puzzle.entities.len(), self.kinds.len());
            let count = self
                .dice
                .chance(if self.size == Size::Small { 45 } else { 15 })
                .then(|| self.dice.pick(&[self.units, self.units, self.units, 1, 0]).min(total - first));
            let members = ((1 << count.unwrap_or(1)) - 1) << first;
            let name = char::from(b'A' + index as u8).to_string();
            let kind = Kind {
                name: name.clone(),
                members,
                is_family: count.is_some(),
                type_index: self.dice.below(2),
                money: self.dice.below(4) as i64 - 1,
            };
            let (from, last) =
                (if self.dice.chance(oddness) { self.place() } else { 0 }, self.puzzle.neighbours.len() - 1);
            let to = if self.dice.chance(oddness) {
                Some(self.place()).filter(|_| self.dice.chance(70))
            } else {
                Some(last)
            };
            let (can_row, rows) = self.rowing(first == 0);
            let (weight, time) = (self.dice.within(1..=3) as i64, self.dice.pick(&[0, 1, 1, 2, 3, 5, 8, 13]));
            let mut line = format!(
                r#"{{"Name": "{name}", {}, "Type": "{}", "Weight": {}, "Values": {{"money": {}}}, "CanRow": "{can_row}", "From": "P{from}", "To": "{}""#,
                count.map_or(format!("\"Id\": {index}"), |count| format!("\"Count\": {count}")),
                TYPES[kind.type_index],
                tenths(weight),
                kind.money as f64 / 2.0,
                to.map_or("any".into(), |to| format!("P{to}")),
            );
            if has_times {
                line += &format!(", \"Time\": {}", tenths(time));
            }
            if has_guard && index == 0 {
                guards = members;
                line += ", \"Guard\": true";
            }
            self.kinds.push(kind);
            if self.dice.chance(if has_guard { 20 } else { 2 }) {
                let prey = self.dice.pick(&self.kinds);
                line += &format!(", \"Eats\": [\"{}\"]", prey.name);
                diets.push((self.lines.len() + 1, members, prey.members));
            }
            self.lines.push(line + "},");
            for member in 0..count.unwrap_or(1) {
                let name = if count.is_some() { format!("{name}{}", member + 1) } else { name.clone() };
                self.puzzle.entities.push(Entity {
                    name,
                    from,
                    to,
                    weight,
                    rows: rows.clone(),
                    nameless_family: count.map(|_| index),
                });
                times.push(if has_times { time } else { 0 });
            }
        }
        self.lines.push("],".into());
        for (line, eaters, prey) in diets {
            let eats = move |group: Group, _| {
                group & guards == 0
                    && (0..total)
                        .any(|eater| (group & eaters) >> eater & 1 == 1 && group & prey & !(1 << eater) != 0)
            };
            self.puzzle.laws.push((line, Law::Forbids(Rc::new(eats))));
        }
        self.puzzle.time = Rc::new(move |crew| {
            (0..total).filter(|entity| crew >> entity & 1 == 1).map(|entity| times[entity]).max()
        });
    }

    fn rowing(&mut self, is_first: bool) -> (String, crate::naive::When) {
        if self.dice.chance(if self.size == Size::Small { 10 } else { 2 }) {
            let (text, rows, [reads_index, reads_load]) = terms::condition(&mut self.dice);
            self.puzzle.reads_index |= reads_index;
            self.puzzle.reads_load |= reads_load;
            return (text, rows);
        }
        let rows = self.dice.chance(if is_first { 95 } else { 65 });
        (rows.to_string(), Rc::new(move |_, _| rows))
    }

    /// One key of patterns, judged at the sites that pass the test.
    fn patterns(&mut self, vessel: &str, applies: fn(Site) -> bool, also_allowed: terms::Test) {
        if self.dice.chance(if self.size == Size::Small { 10 } else { 3 }) {
            let patterns: Vec<_> = (0..6).map(|_| terms::pattern(&mut self.dice, &self.kinds)).collect();
            let text = patterns.iter().map(|pattern| pattern.0.as_str()).collect::<Vec<_>>().join(" ; ");
            let forbids = move |group, site| {
                applies(site) && !also_allowed(group) && !patterns.iter().any(|pattern| pattern.1(group))
            };
            self.law(
                format!("\"Allowed{vessel}Configurations\": \"{text}\","),
                Law::Forbids(Rc::new(forbids)),
            );
        } else if self.dice.chance(30) {
            self.lines.push(format!("\"Disallowed{vessel}Configurations\": ["));
            for _ in 0..self.dice.within(1..=2) {
                let (text, matches) = terms::pattern(&mut self.dice, &self.kinds);
                self.law(
                    format!("\"{text}\","),
                    Law::Forbids(Rc::new(move |group, site| applies(site) && matches(group))),
                );
            }
            self.lines.push("],".into());
        }
    }

    fn crossing(&mut self, has_table: bool) {
        self.lines.push("\"CrossingConstraints\": {".into());
        let seats = self.dice.pick(&[1, 2, 2, 2, 2, 2, 3, 3, 3, 4, 5]);
        self.law(format!("\"RaftCapacity\": {seats},"), Law::Seats(seats));
        if self.dice.chance(30) {
            let most = self.dice.within(2..=7) as i64;
            self.law(format!("\"RaftMaxLoad\": {},", tenths(most)), Law::MaxLoad(most));
        }
        match self.dice.below(if self.size == Size::Small { 16 } else { 60 }) {
            0 => self.law(
                r#""AllowedRaftLoads": "0.1 .. 0.2, 0.4","#.into(),
                Law::Loads(Rc::new(|_, _, load| load <= 2 || load == 4)),
            ),
            1 => {
                let near = |_, previous: Option<i64>, load: i64| {
                    previous.is_none_or(|previous| (previous - 2..=previous + 1).contains(&load))
                };
                self.puzzle.reads_load = true;
                self.law(
                    r#""AllowedRaftLoads": "add(%PreviousRaftLoad%, -0.2) .. add(0.1, %PreviousRaftLoad%)","#
                        .into(),
                    Law::Loads(Rc::new(near)),
                );
            }
            _ => {}
        }
        self.patterns("Raft", |site| site == Site::Raft, Rc::new(|_| false));
        if has_table {
            let mut lines: Vec<(i64, (String, terms::Test))> = (0..3)
                .map(|_| (self.dice.below(9) as i64, terms::pattern(&mut self.dice, &self.kinds)))
                .collect();
            lines.extend(
                self.dice.chance(80).then(|| (3, ("* ...".into(), Rc::new(|_| true) as terms::Test))),
            );
            let texts: Vec<String> =
                lines.iter().map(|(time, pattern)| format!("{} : {}", tenths(*time), pattern.0)).collect();
            let (listed, longest) = (lines.clone(), lines.iter().map(|line| line.0).max());
            self.law(
                format!("\"CrossingDurationsOfConfigurations\": {texts:?},"),
                Law::Listed(Rc::new(move |crew| listed.iter().any(|line| line.1.1(crew)))),
            );
            self.puzzle.time =
                Rc::new(move |crew| lines.iter().find(|line| line.1.1(crew)).map(|line| line.0).or(longest));
        }
        self.lines.push("},".into());
    }

    fn banks(&mut self) {
        let entities = self.puzzle.entities.clone();
        let places = self.puzzle.neighbours.len();
        let is_start_or_goal = move |group: Group| {
            let each = |test: &dyn Fn(&Entity, bool) -> bool| {
                entities.iter().enumerate().all(|(index, entity)| test(entity, group >> index & 1 == 1))
            };
            (0..places).any(|place| {
                each(&|entity, is_there| is_there == (entity.from == place))
                    || each(&|entity, is_there| entity.to.is_none_or(|to| is_there == (to == place)))
            })
        };
        self.lines.push("\"BanksConstraints\": {".into());
        self.patterns("Bank", |site| site != Site::Raft, Rc::new(is_start_or_goal));
        self.lines.push("},".into());
    }

    fn rules(&mut self) {
        self.lines.push("\"Rules\": [".into());
        for _ in 0..self.dice.below(if self.size == Size::Timed { 2 } else { 4 }) {
            let (units, place) = (self.units, self.place());
            let (scope, on_raft, on_land) = self.dice.pick(&[
                ("\"everywhere\"".into(), true, !0_u32),
                ("\"land\"".into(), false, !0),
                ("\"land\"".into(), false, !0),
                ("\"raft\"".into(), true, 0),
                (format!("\"P{place}\""), false, 1 << place),
                (format!("[\"raft\", \"P{place}\"]"), true, 1 << place),
            ]);
            let mut writer =
                Writer { dice: &mut self.dice, kinds: &self.kinds, units, is_indexed: false, told_apart: 0 };
            let (text, value) = writer.truth(2);
            let Writer { is_indexed, told_apart, .. } = writer;
            let forbids = move |group, site| {
                let (applies, raft) = match site {
                    Site::Raft => (on_raft, true),
                    Site::Land { place, has_raft } => (on_land >> place & 1 == 1, has_raft),
                };
                applies && (0..if is_indexed { units } else { 1 }).any(|i| value(group, raft, i) != 0)
            };
            // Most rules that already forbid the start are dropped: they leave nothing to search.
            let mut with_it = self.puzzle.keeping(|_, _| false);
            let law = Law::Forbids(Rc::new(forbids));
            with_it.laws.push((0, law.clone()));
            if with_it.is_lawful(&with_it.start()) || self.dice.chance(5) {
                let key = if self.dice.chance(70) { "\"Never\": \"" } else { "\"Always\": \"not " };
                self.law(format!("{{\"Where\": {scope}, {key}{text}\"}},"), law);
                let named = self
                    .puzzle
                    .entities
                    .iter_mut()
                    .enumerate()
                    .filter(|(index, _)| heads(told_apart & nth(1, *index)) == 1);
                named.for_each(|(_, entity)| entity.nameless_family = None);
            }
        }
        self.lines.push("],".into());
    }

    fn timing(&mut self) {
        self.puzzle.minimizes_time = self.dice.chance(55);
        self.lines.push(format!(
            "\"Minimize\": \"{}\",",
            if self.puzzle.minimizes_time { "time" } else { "crossings" }
        ));
        if self.dice.chance(45) {
            // Near the least time, where fewer crossings and less time pull apart.
            let least = Puzzle { minimizes_time: true, ..self.puzzle.clone() }
                .survey()
                .best
                .map_or(12, |best| best.1);
            let limit = (least + self.dice.below(6) as i64 - 1).clamp(0, 40);
            self.law(
                format!("\"OtherConstraints\": {{\"TimeLimit\": {}}},", tenths(limit)),
                Law::TimeLimit(limit),
            );
        }
    }
}
