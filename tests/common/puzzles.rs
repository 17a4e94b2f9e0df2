//! Large puzzles, made to order.

use super::Dice;

/// Guests who are all different, and rules of one kind about them.
#[derive(Clone, Debug)]
pub struct Party {
    pub weights: Vec<usize>,
    pub seats: usize,
    pub max_load: usize,
    pub kind: Quarrel,
    /// Three guests for each rule.
    pub trios: Vec<[usize; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quarrel {
    /// A classic pattern: the first two may not share a bank without the third.
    Pattern,
    /// The same as a comparison of sums, and on the raft too.
    Sum,
    /// The same as a product, at the raft's place only.
    Product,
}

impl Party {
    pub fn new(guests: usize, seats: usize, kind: Quarrel, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let weights = dice.several(guests, 4 * guests).into_iter().map(|weight| 30 + weight).collect();
        let trio = |_| dice.several(3, guests).try_into().expect("three guests");
        let trios = (0..guests / 4).map(trio).collect();
        Self {
            weights,
            seats,
            max_load: (seats * (30 + 2 * guests) * 3 / 4).max(70 + 4 * guests),
            kind,
            trios,
        }
    }

    pub fn rows(guest: usize) -> bool {
        guest.is_multiple_of(2)
    }

    /// A group has a bit for each guest.
    pub fn quarrels(&self, group: u32, has_raft: bool) -> bool {
        let quarrel = |trio: &[usize; 3]| trio.map(|guest| group >> guest & 1) == [1, 1, 0];
        (self.kind != Quarrel::Product || has_raft) && self.trios.iter().any(quarrel)
    }

    pub fn text(&self) -> String {
        let guest = |(id, weight)| {
            format!(r#"{{"Id": {id}, "Name": "G{id}", "Weight": {weight}, "CanRow": {}}}"#, Self::rows(id))
        };
        let guests: Vec<String> = self.weights.iter().enumerate().map(guest).collect();
        let rule = |&[a, b, c]: &[usize; 3]| match self.kind {
            Quarrel::Pattern => format!("{a} {b} !{c} ..."),
            Quarrel::Sum => format!(r#"{{"Never": "2 * G{a} + G{b} > 2 + 3 * G{c}"}}"#),
            Quarrel::Product => format!(r#"{{"Where": "land", "Never": "raft and G{a} * G{b} > G{c}"}}"#),
        };
        let rules: Vec<String> = self.trios.iter().map(rule).collect();
        let rules = match self.kind {
            Quarrel::Pattern => {
                format!(r#""BanksConstraints": {{"DisallowedBankConfigurations": "{}"}}"#, rules.join(" ; "))
            }
            Quarrel::Sum | Quarrel::Product => format!("\"Rules\": [{}]", rules.join(",\n")),
        };
        let raft = format!(
            r#""CrossingConstraints": {{"RaftCapacity": {}, "RaftMaxLoad": {}}}"#,
            self.seats, self.max_load
        );
        format!("{{\n\"Entities\": [\n{}\n],\n{raft},\n{rules}\n}}\n", guests.join(",\n"))
    }
}

/// Walkers who take 1, 2, 3, … minutes.
pub fn torch(walkers: usize, seats: usize) -> String {
    let walkers: Vec<String> = (1..=walkers)
        .map(|time| format!(r#"{{"Name": "W{time}", "CanRow": true, "Time": {time}}}"#))
        .collect();
    format!(
        r#"{{"Entities": [{}], "CrossingConstraints": {{"BridgeCapacity": {seats}}}}}"#,
        walkers.join(", ")
    )
}

/// A built-in puzzle with other values for `n` and `k`.
pub fn resized(file: &str, n: usize, k: usize) -> String {
    super::built_in(file).replacen("\"n\": 3", &format!("\"n\": {n}"), 1).replacen(
        "\"k\": 2",
        &format!("\"k\": {k}"),
        1,
    )
}

/// Too large for any method: 40 guests and three places.
pub fn endless() -> String {
    Party::new(40, 3, Quarrel::Pattern, 1).text().replacen(
        '{',
        "{\"Places\": [\"Left\", \"Island\", \"Right\"],",
        1,
    )
}
