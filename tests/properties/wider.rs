//! The parts of a random scenario that belong to the wider game.

use std::rc::Rc;

use crate::expressions::Reach;
use crate::generate::{Draft, tenths};
use crate::naive::{Counter, Law, Look, Raft, Value};

/// The names of the counters of trips start here, after those of `Counters`.
const TRIPS: usize = 10;
const MIDSTREAM: Reach =
    Reach { wider_game: true, index: false, midstream: true, duration: true, raft_names: false, mine: false };

impl Draft {
    pub fn route(&mut self, from: usize, to: usize) -> String {
        let (is_one_way, time) =
            (self.widens(if self.puzzle.places > 2 { 30 } else { 4 }), self.is_timed && self.widens(30));
        let time = time.then(|| self.dice.below(4) as i64);
        self.puzzle.routes.insert((from, to), time.unwrap_or(0));
        self.puzzle.routes.extend((!is_one_way).then_some(((to, from), time.unwrap_or(0))));
        match (is_one_way, time) {
            (false, None) => format!(r#"["P{from}", "P{to}"]"#),
            _ => format!(
                r#"{{"From": "P{from}", "To": "P{to}", "OneWay": {is_one_way}, "Time": {}}}"#,
                time.map_or("null".into(), tenths)
            ),
        }
    }

    pub fn max_trips(&mut self, text: &str, first: usize, trips: &[i64]) {
        let name = TRIPS + self.kinds.len();
        for (holder, &max) in (first..).zip(trips) {
            let at = self.puzzle.counters.len();
            let next: Value = Rc::new(move |look| look.state.counters[at] + 1);
            self.puzzle.counters.push(Counter {
                name,
                holder: Some(holder),
                start: 0,
                max,
                next: Some(next),
                rest: None,
            });
        }
        self.law(format!("\"MaxTrips\": {text},"), Law::InRange(name));
    }

    pub fn rafts(&mut self) {
        if !self.names_rafts {
            return;
        }
        self.puzzle.rafts.clear();
        self.lines.push("\"Rafts\": [".into());
        for id in 0..self.dice.pick(&[1, 2, 2, 2, 3]) {
            let (is_fixed, needs_rower) = (self.dice.chance(20), self.dice.chance(80));
            let from = (!is_fixed).then(|| if id == 0 && self.dice.chance(85) { 0 } else { self.place() });
            let (to, may_stay) = (
                from.filter(|_| self.dice.chance(20)).map(|_| self.place()),
                !is_fixed && self.dice.chance(25),
            );
            let place = |place: Option<usize>| place.map_or("null".into(), |place| format!("\"P{place}\""));
            self.lines.push(format!(
                r#"{{"Name": "R{id}", "Fixed": {is_fixed}, "From": {}, "To": {}, "NeedsRower": {needs_rower}, "StayAboard": {may_stay},"#,
                place(from),
                place(to)
            ));
            self.puzzle.rafts.push(Raft { from, to, needs_rower, may_stay });
            let (seats, load) = (self.dice.pick(&[1, 1, 2, 2, 3]), self.dice.within(2..=5) as i64);
            if self.dice.chance(75) {
                self.law(format!("\"Capacity\": {seats},"), Law::Seats(Some(id), seats));
            }
            if self.dice.chance(25) {
                self.law(format!("\"MaxLoad\": {},", tenths(load)), Law::MaxLoad(Some(id), load));
            }
            self.lines.push("},".into());
        }
        self.lines.push("],".into());
    }

    pub fn wider_crossing(&mut self, has_table: bool) {
        let (needs_rower, may_stay) = (!self.widens(15), self.widens(25));
        if !needs_rower || may_stay {
            // Rafts that are named say these for themselves.
            self.lines.push(format!("\"NeedsRower\": {needs_rower}, \"StayAboard\": {may_stay},"));
        }
        if !self.names_rafts {
            self.puzzle.rafts[0] = Raft { needs_rower, may_stay, ..self.puzzle.rafts[0] };
        }
        if !has_table && self.widens(20) {
            let (text, value, _, told_apart) =
                self.expression(Reach { duration: false, ..MIDSTREAM }, |writer| writer.number(1));
            let time = value.clone();
            // Times that `Duration` does not read are an error.
            let has_times = self.puzzle.entities.iter().any(|entity| entity.time.is_some());
            let text = if has_times { format!("{text} + 0 * most(Time)") } else { text };
            self.law(
                format!("\"Duration\": \"0.1 * {text}\","),
                Law::Timed(Rc::new(move |look| value(look) >= 0)),
            );
            (self.puzzle.time, self.is_timed) = (Rc::new(move |look: Look| time(look).max(0)), true);
            self.tell_apart(told_apart);
        }
    }

    /// Their ranges come first, so that every expression can read them.
    pub fn declare_counters(&mut self) {
        while self.counters < 2 && self.widens(35) {
            let (name, max) = (self.counters, self.dice.within(1..=3) as i64);
            let (start, kind) = (self.dice.pick(&[0, 0, max]), self.dice.pick(&self.kinds));
            let holders = if self.dice.chance(60) { kind.members } else { !0 };
            let holders: Vec<Option<usize>> = match self.dice.chance(50) && holders != 0 {
                true => (0..self.puzzle.entities.len())
                    .filter(|entity| holders >> entity & 1 == 1)
                    .map(Some)
                    .collect(),
                false => vec![None],
            };
            self.puzzle.counters.extend(holders.into_iter().map(|holder| Counter {
                name,
                holder,
                start,
                max,
                next: None,
                rest: None,
            }));
            self.counters += 1;
        }
    }

    pub fn write_counters(&mut self) {
        self.lines.push("\"Counters\": {".into());
        for name in 0..self.counters {
            let indices: Vec<usize> =
                (0..self.puzzle.counters.len()).filter(|&at| self.puzzle.counters[at].name == name).collect();
            let Counter { holder, start, mut max, .. } = self.puzzle.counters[indices[0]];
            let of =
                holder.map(|first| match self.kinds.iter().find(|kind| kind.members >> first & 1 == 1) {
                    Some(kind) if kind.members.count_ones() as usize == indices.len() => kind.name.clone(),
                    _ => "all".into(),
                });
            let mut max_text = max.to_string();
            if holder.is_some() && start == 0 && self.dice.chance(20) {
                max_text = "\"10 * my(Weight)\"".into();
                max = 3;
                for &at in &indices {
                    self.puzzle.counters[at].max =
                        self.puzzle.entities[self.puzzle.counters[at].holder.unwrap()].weight;
                }
            }
            let [next, rest] = [self.dice.chance(95), holder.is_some() && self.dice.chance(50)]
                .map(|is_given| is_given.then(|| self.update(name, holder.is_some(), max)));
            for &at in &indices {
                let own = |update: &Option<(String, Update)>| {
                    update.clone().map(|(_, update)| {
                        Rc::new(move |look: Look| update(look, look.state.counters[at])) as Value
                    })
                };
                (self.puzzle.counters[at].next, self.puzzle.counters[at].rest) = (own(&next), own(&rest));
            }
            let [of, next, rest] = [of, next.map(|next| next.0), rest.map(|rest| rest.0)]
                .map(|text| text.map_or("null".into(), |text| format!("\"{text}\"")));
            self.law(format!(r#""c{name}": {{"Of": {of}, "Start": {start}, "Max": {max_text}, "Next": {next}, "Rest": {rest}}},"#), Law::InRange(name));
        }
        self.lines.push("},".into());
    }

    fn update(&mut self, name: usize, is_own: bool, max: i64) -> (String, Update) {
        let old = if is_own { format!("my(c{name})") } else { format!("c{name}") };
        let (text, value, _, told_apart) =
            self.expression(Reach { mine: is_own, ..MIDSTREAM }, |writer| writer.number(1));
        let (form, apply): (_, fn(i64, i64, i64) -> i64) = match self.dice.below(6) {
            0 => (format!("{old} + 1 + 0 * {text}"), |old, _, _| old + 1),
            1 => (format!("0 * {text}"), |_, _, _| 0),
            2 => (format!("{old} - {text} * 0.5"), |old, value, _| (2 * old - value).div_euclid(2)),
            3 => (text, |_, value, _| value),
            _ => (format!("abs({old} + {text}) mod {}", max + 1), |old, value, max| {
                (old + value).abs() % (max + 1)
            }),
        };
        self.tell_apart(told_apart);
        (form, Rc::new(move |look, old| apply(old, value(look), max)))
    }

    pub fn goal(&mut self) {
        let which = if self.has_own_goal { self.dice.within(1..=3) } else { 0 };
        if which & 1 == 1 {
            let (text, value, units, told_apart) =
                self.expression(Reach { index: true, ..Reach::default() }, |writer| writer.truth(0));
            self.lines.push(format!("\"EndWhen\": \"{text}\","));
            self.puzzle.end_when =
                Some(Rc::new(move |look| (0..units).all(|i| value(Look { i, ..look }) != 0).into()));
            self.tell_apart(told_apart);
        }
        if which & 2 == 2 {
            let (text, value, _, told_apart) = self.expression(Reach::default(), |writer| writer.number(1));
            self.lines.push(format!("\"Maximize\": \"0.1 * ({text} + all)\","));
            self.puzzle.score = Some(Rc::new(move |look| value(look) + i64::from(look.group.count_ones())));
            self.tell_apart(told_apart);
        }
        // A puzzle that is over before it begins must say that this is meant.
        if self.puzzle.ending(&self.puzzle.start()).is_some() {
            self.lines
                .iter_mut()
                .filter(|line| !line.contains("\"Fixed\""))
                .for_each(|line| *line = line.replace("\"To\": null", "\"To\": \"any\""));
        }
    }
}

/// From the crossing and the counter's old value.
type Update = Rc<dyn Fn(Look, i64) -> i64>;
