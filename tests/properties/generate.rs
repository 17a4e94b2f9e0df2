//! Random scenarios, as text for the product and as a [`Puzzle`] for the naive solver.
//! Weights and times are written in tenths, and money in halves. Each law has a line of its own.

use std::rc::Rc;

use crate::common::Dice;
use crate::expressions::{Reach, Writer, nth};
use crate::naive::{Entity, Group, Law, Look, Puzzle, Raft, Site, Value, When};
use crate::terms::{self, Kind, TYPES, heads};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Up to six entities, with every feature of the first release.
    Small,
    /// Ten or eleven on two banks, untimed: enough for the bitset method to use several tiles.
    Wide,
    /// Up to seven on two banks, timed and with few rules: work for the time bounds.
    Timed,
    /// Up to four, with a mix of every feature.
    Wider,
}

pub struct Draft {
    pub dice: Dice,
    pub size: Size,
    pub lines: Vec<String>,
    pub kinds: Vec<Kind>,
    pub units: usize,
    pub puzzle: Puzzle,
    pub is_timed: bool,
    pub names_rafts: bool,
    pub has_own_goal: bool,
    /// How many entries `Counters` has.
    pub counters: usize,
}

pub fn tenths(amount: i64) -> String {
    format!("{}.{}", amount / 10, amount % 10)
}

pub fn generate(seed: u64, size: Size) -> (String, Puzzle) {
    let mut dice = Dice::new(seed);
    let puzzle = Puzzle {
        entities: Vec::new(),
        places: 2,
        routes: Default::default(),
        rafts: vec![Raft { from: Some(0), to: None, needs_rower: true, may_stay: false }],
        counters: Vec::new(),
        laws: Vec::new(),
        time: Rc::new(|_| 0),
        end_when: None,
        score: None,
        minimizes_time: false,
        reads_index: false,
        reads_load: false,
    };
    let (units, is_wider) = (dice.within(2..=if size == Size::Wider { 2 } else { 3 }), size == Size::Wider);
    let is_timed = size == Size::Timed || (size != Size::Wide && dice.chance(35));
    let (has_table, names_rafts, has_own_goal) =
        (is_timed && dice.chance(30), is_wider && dice.chance(35), is_wider && dice.chance(25));
    let (lines, kinds) = (vec!["{".into()], Vec::new());
    let mut draft =
        Draft { dice, size, lines, kinds, units, puzzle, is_timed, names_rafts, has_own_goal, counters: 0 };
    draft.places();
    draft.entities(is_timed && !has_table);
    draft.rafts();
    draft.declare_counters();
    draft.crossing(has_table);
    draft.write_counters();
    draft.banks();
    draft.rules();
    draft.goal();
    draft.limits();
    (draft.lines.join("\n") + "\n}", draft.puzzle)
}

impl Draft {
    pub fn law(&mut self, line: String, law: Law) {
        self.lines.push(line);
        self.puzzle.laws.push((self.lines.len(), law));
    }

    pub fn place(&mut self) -> usize {
        self.dice.below(self.puzzle.places)
    }

    /// Whether to use one feature of the wider game.
    pub fn widens(&mut self, percent: usize) -> bool {
        self.size == Size::Wider && self.dice.chance(percent)
    }

    /// An expression, how many values of i it is tried on, and whom it tells apart.
    pub fn expression(
        &mut self,
        reach: Reach,
        write: fn(&mut Writer) -> (String, Value),
    ) -> (String, Value, usize, Group) {
        let reach = Reach {
            wider_game: self.size == Size::Wider,
            raft_names: self.names_rafts,
            duration: reach.duration && self.is_timed,
            ..reach
        };
        let Self { dice, kinds, puzzle, counters, units, .. } = self;
        let mut writer = Writer {
            dice,
            kinds,
            puzzle,
            counters: *counters,
            reach,
            units: *units,
            is_indexed: false,
            told_apart: 0,
        };
        let (text, value) = write(&mut writer);
        (text, value, if writer.is_indexed { *units } else { 1 }, writer.told_apart)
    }

    pub fn tell_apart(&mut self, group: Group) {
        let named = self
            .puzzle
            .entities
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| heads(group & nth(1, *index)) == 1);
        named.for_each(|(_, entity)| entity.nameless_family = None);
    }

    fn places(&mut self) {
        let pairs: &[(usize, usize)] =
            match self.dice.below(if matches!(self.size, Size::Small | Size::Wider) { 12 } else { 1 }) {
                9 => &[(0, 1), (1, 2)],
                10 => &[(0, 1), (2, 1), (0, 2)],
                11 => &[(0, 1), (0, 2)],
                _ => &[(0, 1)],
            };
        self.puzzle.places = pairs.len().min(2) + 1;
        let routes: Vec<String> = pairs.iter().map(|&(from, to)| self.route(from, to)).collect();
        let names: Vec<String> = (0..self.puzzle.places).map(|place| format!("P{place}")).collect();
        self.lines.push(format!("\"Places\": {names:?}, \"Routes\": [{}],", routes.join(", ")));
        if !self.names_rafts && self.dice.chance(12) {
            self.puzzle.rafts[0].to = Some(self.place());
            self.lines.extend(self.puzzle.rafts[0].to.map(|end| format!("\"RaftEnd\": \"P{end}\",")));
        }
    }

    /// A value for each member, and how it is written: once, or now and then as a list.
    fn for_members<T: Clone>(
        &mut self,
        count: Option<usize>,
        differs: &mut bool,
        mut pick: impl FnMut(&mut Self) -> (String, T),
    ) -> (String, Vec<T>) {
        let Some(count) = count.filter(|_| self.widens(6)) else {
            let (text, value) = pick(self);
            return (text, vec![value; count.unwrap_or(1)]);
        };
        *differs = true;
        let (texts, values): (Vec<_>, _) = (0..count).map(|_| pick(self)).unzip();
        (format!("[{}]", texts.join(", ")), values)
    }

    fn entities(&mut self, has_times: bool) {
        let total = match self.size {
            Size::Small => self.dice.within(2..=8 - self.puzzle.places),
            Size::Wide => self.dice.within(10..=11),
            Size::Timed => self.dice.within(4..=7),
            Size::Wider => self.dice.pick(&[2, 3, 3, 4, 4]),
        };
        let (oddness, has_guard) = (self.dice.pick(&[0, 0, 25]), self.dice.chance(50));
        let (mut diets, mut guards) = (Vec::new(), 0);
        self.lines.push("\"Entities\": [".into());
        while self.puzzle.entities.len() < total {
            let members = self.entry(total, oddness, has_times);
            if has_guard && self.kinds.len() == 1 {
                guards = members;
                self.lines.push("\"Guard\": true,".into());
            }
            if self.dice.chance(if has_guard { 20 } else { 2 }) {
                let prey = self.dice.pick(&self.kinds);
                self.lines.push(format!("\"Eats\": [\"{}\"],", prey.name));
                diets.push((self.lines.len(), members, prey.members));
            }
            self.lines.push("},".into());
        }
        self.lines.push("],".into());
        for (line, eaters, prey) in diets {
            let eats = move |Look { group, .. }: Look, _| {
                group & guards == 0
                    && (0..total)
                        .any(|eater| (group & eaters) >> eater & 1 == 1 && group & prey & !(1 << eater) != 0)
            };
            self.puzzle.laws.push((line, Law::Forbids(Rc::new(eats))));
        }
        let puzzle = self.puzzle.clone();
        self.puzzle.time = Rc::new(move |look| {
            puzzle.members(look.group).filter_map(|entity| entity.time).max().unwrap_or(0)
        });
    }

    /// Leaves the entry's brace open, and returns its members.
    fn entry(&mut self, total: usize, oddness: usize, has_times: bool) -> Group {
        let (first, index, mut differs) = (self.puzzle.entities.len(), self.kinds.len(), false);
        let is_family =
            self.dice.chance(if matches!(self.size, Size::Small | Size::Wider) { 45 } else { 15 });
        let count = is_family
            .then(|| self.dice.pick(&[self.units, self.units, self.units, 3, 1, 0]).min(total - first));
        let (members, name) =
            (((1 << count.unwrap_or(1)) - 1) << first, char::from(b'A' + index as u8).to_string());
        let (type_index, last, is_free) =
            (self.dice.below(2), self.puzzle.places - 1, self.has_own_goal && self.dice.chance(75));
        let (from_text, from) = self.for_members(count, &mut differs, |draft| {
            let from = if draft.dice.chance(oddness) { draft.place() } else { 0 };
            (format!("\"P{from}\""), from)
        });
        let (to_text, to) = self.for_members(count, &mut differs, |draft| match () {
            () if is_free => ("null".into(), None),
            () if draft.dice.chance(oddness) => {
                let to = Some(draft.place()).filter(|_| draft.dice.chance(70));
                (to.map_or("\"any\"".into(), |to| format!("\"P{to}\"")), to)
            }
            () => (format!("\"P{last}\""), Some(last)),
        });
        let (can_row, rows) = self.for_members(count, &mut differs, |draft| draft.rowing(first == 0));
        let mut amounts = |choices: &[i64], text: fn(i64) -> String| {
            self.for_members(count, &mut differs, |draft| {
                draft.dice.pick(&choices.iter().map(|&amount| (text(amount), amount)).collect::<Vec<_>>())
            })
        };
        let (weight_text, weights) = amounts(&[1, 2, 3], tenths);
        let (money_text, money) = amounts(&[-1, 0, 1, 2], |halves| (halves as f64 / 2.0).to_string());
        let times = has_times.then(|| amounts(&[0, 1, 1, 2, 3, 5, 8, 13], tenths));
        let trips = self.widens(12).then(|| {
            self.for_members(count, &mut differs, |draft| {
                draft.dice.pick(&[0, 1, 1, 2, 3, 3].map(|trips: i64| (trips.to_string(), trips)))
            })
        });
        self.lines.push(format!(
            r#"{{"Name": "{name}", {}, "Type": "{}", "Weight": {weight_text}, "Values": {{"money": {money_text}}}, "CanRow": {can_row}, "From": {from_text}, "To": {to_text}, "Time": {},"#,
            count.map_or(format!("\"Id\": {index}"), |count| format!("\"Count\": {count}")),
            TYPES[type_index],
            times.as_ref().map_or("null", |(text, _)| text),
        ));
        for member in 0..count.unwrap_or(1) {
            self.puzzle.entities.push(Entity {
                name: if is_family { format!("{name}{}", member + 1) } else { name.clone() },
                from: from[member],
                to: to[member],
                weight: weights[member],
                time: times.as_ref().map(|(_, times)| times[member]),
                money: money[member],
                rows: rows[member].clone(),
                nameless_family: (is_family && !differs).then_some(index),
            });
        }
        trips.into_iter().for_each(|(text, trips)| self.max_trips(&text, first, &trips));
        self.kinds.push(Kind { name, members, is_family, type_index });
        members
    }

    fn rowing(&mut self, is_first: bool) -> (String, When) {
        if self.dice.chance(if self.size == Size::Small { 10 } else { 2 }) {
            let (text, rows, [reads_index, reads_load]) = terms::condition(&mut self.dice);
            self.puzzle.reads_index |= reads_index;
            self.puzzle.reads_load |= reads_load;
            return (format!("\"{text}\""), rows);
        }
        let rows = self.dice.chance(if is_first { 95 } else { 65 });
        (rows.to_string(), Rc::new(move |_, _| rows))
    }

    /// One key of patterns, judged at the sites that pass the test.
    fn patterns(&mut self, vessel: &str, applies: fn(Site) -> bool, also_allowed: terms::Test) {
        if self.dice.chance(if self.size == Size::Small { 10 } else { 3 }) {
            let patterns: Vec<_> = (0..6).map(|_| terms::pattern(&mut self.dice, &self.kinds)).collect();
            let text = patterns.iter().map(|pattern| pattern.0.as_str()).collect::<Vec<_>>().join(" ; ");
            let forbids = move |Look { group, .. }: Look, site| {
                applies(site) && !also_allowed(group) && !patterns.iter().any(|pattern| pattern.1(group))
            };
            self.law(
                format!("\"Allowed{vessel}Configurations\": \"{text}\","),
                Law::Forbids(Rc::new(forbids)),
            );
        } else if self.dice.chance(if self.size == Size::Wider { 8 } else { 30 }) {
            self.lines.push(format!("\"Disallowed{vessel}Configurations\": ["));
            for _ in 0..self.dice.within(1..=2) {
                let (text, matches) = terms::pattern(&mut self.dice, &self.kinds);
                self.law(
                    format!("\"{text}\","),
                    Law::Forbids(Rc::new(move |look, site| applies(site) && matches(look.group))),
                );
            }
            self.lines.push("],".into());
        }
    }

    fn crossing(&mut self, has_table: bool) {
        self.lines.push("\"CrossingConstraints\": {".into());
        if !self.names_rafts || self.dice.chance(50) {
            let seats = self.dice.pick(&[1, 2, 2, 2, 2, 2, 3, 3, 3, 4, 5]);
            self.law(format!("\"RaftCapacity\": {seats},"), Law::Seats(None, seats));
        }
        if self.dice.chance(30) {
            let most = self.dice.within(2..=7) as i64;
            self.law(format!("\"RaftMaxLoad\": {},", tenths(most)), Law::MaxLoad(None, most));
        }
        match self.dice.below(if matches!(self.size, Size::Small | Size::Wider) { 16 } else { 60 }) {
            0 => self.law(
                r#""AllowedRaftLoads": "0 .. 0.2, 0.4","#.into(),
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
        self.patterns("Raft", |site| matches!(site, Site::Crew(_)), Rc::new(|_| false));
        if has_table {
            self.table();
        }
        self.wider_crossing(has_table);
        self.lines.push("},".into());
    }

    fn table(&mut self) {
        let mut lines: Vec<(i64, (String, terms::Test))> = (0..3)
            .map(|_| (self.dice.below(9) as i64, terms::pattern(&mut self.dice, &self.kinds)))
            .collect();
        lines.extend(
            self.dice
                .chance(80)
                .then(|| (3, ("* ...".into(), Rc::new(|crew: u32| crew != 0) as terms::Test))),
        );
        let texts: Vec<String> =
            lines.iter().map(|(time, pattern)| format!("{} : {}", tenths(*time), pattern.0)).collect();
        let (listed, longest) = (lines.clone(), lines.iter().map(|line| line.0).max().unwrap());
        self.law(
            format!("\"CrossingDurationsOfConfigurations\": {texts:?},"),
            Law::Timed(Rc::new(move |look| listed.iter().any(|line| line.1.1(look.group)))),
        );
        self.puzzle.time = Rc::new(move |look| {
            lines.iter().find(|line| line.1.1(look.group)).map_or(longest, |line| line.0)
        });
    }

    fn banks(&mut self) {
        let (entities, places) = (self.puzzle.entities.clone(), self.puzzle.places);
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
        self.patterns("Bank", |site| matches!(site, Site::Land(_)), Rc::new(is_start_or_goal));
        self.lines.push("},".into());
    }

    fn rules(&mut self) {
        self.lines.push("\"Rules\": [".into());
        for _ in 0..self.dice.below(if self.size == Size::Timed { 2 } else { 4 }) {
            let (place, raft) = (self.place(), self.dice.below(self.puzzle.rafts.len()));
            let (scope, is_midstream, applies): (String, bool, Rc<dyn Fn(Site) -> bool>) =
                match self.dice.below(7) {
                    0 => ("\"everywhere\"".into(), false, Rc::new(|_| true)),
                    1 | 2 => ("\"land\"".into(), false, Rc::new(|site| matches!(site, Site::Land(_)))),
                    3 => (format!("\"P{place}\""), false, Rc::new(move |site| site == Site::Land(place))),
                    4 => (
                        format!("[\"raft\", \"P{place}\"]"),
                        false,
                        Rc::new(move |site| matches!(site, Site::Crew(_)) || site == Site::Land(place)),
                    ),
                    5 if self.names_rafts => {
                        (format!("\"R{raft}\""), true, Rc::new(move |site| site == Site::Crew(raft)))
                    }
                    _ => ("\"raft\"".into(), true, Rc::new(|site| matches!(site, Site::Crew(_)))),
                };
            let reach =
                Reach { index: true, midstream: is_midstream, duration: is_midstream, ..Reach::default() };
            let (text, value, units, told_apart) =
                self.expression(reach, |writer| writer.truth(if writer.reach.wider_game { 1 } else { 2 }));
            let law = Law::Forbids(Rc::new(move |look, site| {
                applies(site) && (0..units).any(|i| value(Look { i, ..look }) != 0)
            }));
            // Most rules that already forbid the start are dropped: they leave nothing to search.
            let with_it = Puzzle { laws: vec![(0, law.clone())], ..self.puzzle.clone() };
            if with_it.is_lawful(&with_it.start()) || self.dice.chance(5) {
                let key = if self.dice.chance(70) { "\"Never\": \"" } else { "\"Always\": \"not " };
                self.law(format!("{{\"Where\": {scope}, {key}{text}\"}},"), law);
                self.tell_apart(told_apart);
            }
        }
        self.lines.push("],".into());
    }

    /// Near the least that a plan needs, where fewer crossings and less time pull apart.
    fn limits(&mut self) {
        self.puzzle.minimizes_time = self.is_timed && self.dice.chance(55);
        self.lines.push(format!(
            "\"Minimize\": \"{}\", \"OtherConstraints\": {{",
            if self.puzzle.minimizes_time { "time" } else { "crossings" }
        ));
        let least = |draft: &Self, minimizes_time| {
            Puzzle { minimizes_time, ..draft.puzzle.clone() }
                .survey_up_to(20_000)
                .and_then(|survey| survey.best)
        };
        if self.is_timed && self.dice.chance(45) {
            let limit =
                (least(self, true).map_or(12, |best| best.1) + self.dice.below(6) as i64 - 1).clamp(0, 40);
            self.law(format!("\"TimeLimit\": {},", tenths(limit)), Law::TimeLimit(limit));
        }
        if self.widens(18) {
            let limit =
                (least(self, false).map_or(4, |best| best.0) + self.dice.below(4) as i64 - 1).clamp(0, 12);
            self.law(format!("\"CrossingLimit\": {limit},"), Law::CrossingLimit(limit));
        }
        self.lines.push("},".into());
    }
}
