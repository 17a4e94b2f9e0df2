//! Large puzzles, made to order.

use serde_json::{Value, json};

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

/// Too large for any method: guests with times and rules, among three places.
pub fn endless() -> String {
    Family::TimedFeud.text(40, 1).replacen('{', "{\"Places\": [\"Left\", \"Island\", \"Right\"],", 1)
}

/// Puzzles in which few entities, or none, are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Different weights and a load limit, half of them rowers, and a rule for every four.
    Feud,
    FeudWithFourSeats,
    FeudWithIsland,
    TimedFeud,
    /// Different times and two seats.
    Torch,
    TorchWithIsland,
    /// Each load is within 60 of the one before.
    PreviousLoad,
    /// Each animal eats the next, and the farmer's raft has just enough seats.
    FoodChain,
    /// One rower takes parcels between four places.
    Post,
    /// Jealous couples with a rule each, among three places.
    NamedCouples,
}

impl Family {
    pub const ALL: [Self; 10] = [
        Self::Feud,
        Self::FeudWithFourSeats,
        Self::FeudWithIsland,
        Self::TimedFeud,
        Self::Torch,
        Self::TorchWithIsland,
        Self::PreviousLoad,
        Self::FoodChain,
        Self::Post,
        Self::NamedCouples,
    ];

    pub fn has_two_banks(self) -> bool {
        !matches!(self, Self::FeudWithIsland | Self::TorchWithIsland | Self::Post | Self::NamedCouples)
    }

    pub fn text(self, size: usize, seed: u64) -> String {
        let mut dice = Dice::new(seed);
        let weights: Vec<usize> =
            dice.several(size, 4 * size).into_iter().map(|weight| 30 + weight).collect();
        let times = dice.several(size, 3 * size);
        let island = json!(["Left", "Island", "Right"]);
        let everyone = |entity: &mut dyn FnMut(usize) -> Value| (0..size).map(entity).collect::<Value>();
        let mut puzzle = match self {
            Self::Feud | Self::FeudWithFourSeats | Self::FeudWithIsland | Self::TimedFeud => {
                let (seats, mut sorted) =
                    (if self == Self::FeudWithFourSeats { 4 } else { 3 }, weights.clone());
                sorted.sort_unstable();
                let rule = |_| {
                    let trio = dice.several(3, size);
                    json!({"Never": format!("P{} and P{} and not P{}", trio[0], trio[1], trio[2]), "Where": "land"})
                };
                json!({
                    "Entities": everyone(&mut |id| json!({"Name": format!("P{id}"), "CanRow": id % 2 == 0, "Weight": weights[id]})),
                    "CrossingConstraints": {"RaftCapacity": seats, "RaftMaxLoad": sorted[size - 1] + (seats - 2) * sorted[size / 3]},
                    "Rules": (0..size / 4).map(rule).collect::<Value>(),
                })
            }
            Self::Torch | Self::TorchWithIsland => json!({
                "Entities": everyone(&mut |id| json!({"Name": format!("P{id}"), "CanRow": true})),
                "CrossingConstraints": {"RaftCapacity": 2},
            }),
            Self::PreviousLoad => json!({
                "Entities": everyone(&mut |id| json!({"Name": format!("P{id}"), "CanRow": true, "Weight": weights[id]})),
                "CrossingConstraints": {
                    "RaftCapacity": 3,
                    "AllowedRaftLoads": "add(%PreviousRaftLoad%, -60) .. add(%PreviousRaftLoad%, 60)",
                },
            }),
            Self::FoodChain => json!({
                "Entities": everyone(&mut |id| match id {
                    0 => json!({"Name": "Farmer", "CanRow": true, "Guard": true}),
                    _ if id == size - 1 => json!({"Name": format!("A{id}")}),
                    _ => json!({"Name": format!("A{id}"), "Eats": [format!("A{}", id + 1)]}),
                }),
                "CrossingConstraints": {"RaftCapacity": size.div_ceil(2)},
            }),
            Self::Post => json!({
                "Places": ["A", "B", "C", "D"],
                "Routes": [["A", "B"], ["A", "C"], ["A", "D"], ["B", "C"], ["B", "D"], ["C", "D"]],
                "Entities": everyone(&mut |id| {
                    let ends: Vec<&str> = dice.several(2, 4).into_iter().map(|place| ["A", "B", "C", "D"][place]).collect();
                    match id {
                        0 => json!({"Name": "Postman", "CanRow": true, "To": "any"}),
                        _ => json!({"Name": format!("P{id}"), "From": ends[0], "To": ends[1]}),
                    }
                }),
                "CrossingConstraints": {"RaftCapacity": 3},
            }),
            Self::NamedCouples => json!({
                "Places": island,
                "Routes": [["Left", "Island"], ["Left", "Right"], ["Island", "Right"]],
                "Entities": everyone(&mut |id| {
                    let sex = ["H", "W"][id % 2];
                    json!({"Name": format!("{sex}{}", id / 2), "Type": sex, "CanRow": true})
                }),
                "CrossingConstraints": {"RaftCapacity": 2},
                "Rules": (0..size / 2).map(|id| json!({"Never": format!("W{id} and H and not H{id}")})).collect::<Value>(),
            }),
        };
        if matches!(self, Self::FeudWithIsland | Self::TorchWithIsland) {
            puzzle["Places"] = island;
        }
        if matches!(self, Self::TimedFeud | Self::Torch | Self::TorchWithIsland) {
            (0..size).for_each(|id| puzzle["Entities"][id]["Time"] = json!(1 + times[id]));
        }
        format!("{puzzle:#}\n")
    }
}

/// Families of the wider game, and plain ones whose bound is seldom met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wider {
    /// Different times, two seats, and at most three trips each.
    Trips,
    /// Different times and two seats, and nobody makes three crossings in a row.
    TiredTorch,
    /// The same with different weights, three seats and a load limit.
    TiredWeights,
    /// Different times and three seats. Each head burns a can, and there are two cans a head.
    Fuel,
    /// All but two must cross, with different weights and three seats.
    EndWhen,
    /// One rower with three seats saves the most worth in a limited number of crossings.
    Flood,
    /// Different times, two seats, and a rule for every four.
    TimesAndRules,
    /// Different times and three seats.
    TorchOfThree,
    /// Different weights, and as many aboard as the load allows.
    Load,
    /// Different times and two seats, on a one-way ring of three places.
    Ring,
    /// Missionaries and cannibals, two seats, and an island with routes to both banks.
    Missionaries,
}

impl Wider {
    pub const ALL: [Self; 11] = [
        Self::Trips,
        Self::TiredTorch,
        Self::TiredWeights,
        Self::Fuel,
        Self::EndWhen,
        Self::Flood,
        Self::TimesAndRules,
        Self::TorchOfThree,
        Self::Load,
        Self::Ring,
        Self::Missionaries,
    ];

    pub fn text(self, size: usize, seed: u64) -> String {
        let mut dice = Dice::new(seed);
        let (times, weights) = (dice.several(size, (3 * size).max(60)), dice.several(size, 600));
        let cast = |entity: &dyn Fn(usize) -> Value| -> Value {
            let named = |id| {
                let mut entity = entity(id);
                entity["Name"] = json!(format!("P{id}"));
                entity
            };
            (0..size).map(named).collect()
        };
        let walkers = cast(&|id| json!({"CanRow": true, "Time": 1 + times[id]}));
        let guests = |rowers| cast(&|id| json!({"CanRow": id < rowers, "Weight": 400 + weights[id]}));
        let seats = |seats: usize| json!({"RaftCapacity": seats});
        let laden = |load: usize| json!({"RaftCapacity": 3, "RaftMaxLoad": load});
        let tired = json!({"tired": {"Of": "all", "Max": 2, "Next": "my(tired) + 1", "Rest": 0}});
        let places = ["Left", "Isle", "Right"];
        let puzzle = match self {
            Self::Trips => json!({
                "Entities": cast(&|id| json!({"CanRow": true, "Time": 1 + times[id], "MaxTrips": 3})),
                "CrossingConstraints": seats(2),
            }),
            Self::TiredTorch => {
                json!({"Entities": walkers, "CrossingConstraints": seats(2), "Counters": tired})
            }
            Self::TiredWeights => {
                json!({"Entities": guests(size), "CrossingConstraints": laden(1_900), "Counters": tired})
            }
            Self::Fuel => json!({
                "Entities": walkers,
                "CrossingConstraints": seats(3),
                "Counters": {"fuel": {"Start": 2 * size, "Max": 2 * size, "Next": "fuel - all"}},
            }),
            Self::EndWhen => json!({
                "Entities": guests(size / 2),
                "CrossingConstraints": laden(2_000),
                "EndWhen": format!("all >= {}", size - 2),
            }),
            Self::Flood => json!({
                "Entities": cast(&|id| match id {
                    0 => json!({"CanRow": true, "Weight": 700, "To": "Right"}),
                    _ => json!({"Weight": 100 + weights[id], "Values": {"worth": 1 + times[id] % 30}}),
                }),
                "CrossingConstraints": laden(1_500),
                "OtherConstraints": {"CrossingLimit": (size / 2) | 1},
                "Maximize": "sum(worth)",
            }),
            Self::TimesAndRules => {
                let rule = |_| {
                    let trio = dice.several(3, size);
                    json!({"Never": format!("P{} and P{} and not P{}", trio[0], trio[1], trio[2])})
                };
                json!({"Entities": walkers, "CrossingConstraints": seats(2), "Rules": (0..size / 4).map(rule).collect::<Value>()})
            }
            Self::TorchOfThree => json!({"Entities": walkers, "CrossingConstraints": seats(3)}),
            Self::Load => json!({"Entities": guests(size), "CrossingConstraints": {"RaftMaxLoad": 2_500}}),
            Self::Ring => json!({
                "Entities": walkers,
                "Places": places,
                "Routes": ([(0, 2), (2, 1), (1, 0)].map(|(from, to)| json!({"From": places[from], "To": places[to], "OneWay": true}))),
                "CrossingConstraints": seats(2),
            }),
            Self::Missionaries => json!({
                "Entities": (["Missionary", "Cannibal"].map(|name| json!({"Name": name, "Count": size / 2, "CanRow": true}))),
                "Places": places,
                "Routes": [["Left", "Isle"], ["Isle", "Right"], ["Left", "Right"]],
                "CrossingConstraints": seats(2),
                "Rules": [{"Never": "Missionary and Cannibal > Missionary"}],
            }),
        };
        format!("{puzzle:#}\n")
    }
}
