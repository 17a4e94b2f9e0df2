//! The short form on which a new puzzle is ordered.

use clap::ValueEnum;

use crate::invent::{Kind, Order};

pub const LABELS: [&str; 6] = ["Entities", "Seats", "Crossings", "Kinds", "One solution", "Seed"];
pub const ADVICE: [&str; 6] = [
    "How many must cross: 3 to 12, or a range like 5..7.",
    "How many the raft holds, or a range.",
    "The length of a best plan, or a range. Empty is any.",
    "Some of: eats, guard, majority, couples, weights, times, island, trips.",
    "yes or no.",
    "Another number gives another puzzle.",
];

#[derive(Clone, Debug)]
pub struct Form {
    /// In the order of the labels.
    pub fields: [String; 6],
    pub row: usize,
    /// Whether the row's text is as it was on arrival, so that typing replaces it.
    pub is_fresh: bool,
    pub fault: Option<String>,
}

impl Default for Form {
    fn default() -> Self {
        let fields = ["6", "2", "11..15", "eats, guard", "yes", "1"].map(String::from);
        Self { fields, row: 0, is_fresh: true, fault: None }
    }
}

impl Form {
    pub fn order(&self) -> Result<Order, String> {
        let [entities, seats, crossings, kinds, unique, seed] =
            self.fields.each_ref().map(|field| field.trim());
        let at = |row: usize| move |why: String| format!("{}: {why}", LABELS[row]);
        let kind =
            |word: &str| Kind::from_str(word, true).map_err(|_| format!("there is no kind \"{word}\""));
        let order = Order {
            entities: entities.parse().map_err(at(0))?,
            seats: seats.parse().map_err(at(1))?,
            crossings: Some(crossings)
                .filter(|text| !text.is_empty())
                .map(str::parse)
                .transpose()
                .map_err(at(2))?,
            kinds: kinds
                .split([',', ' '])
                .filter(|word| !word.is_empty())
                .map(kind)
                .collect::<Result<_, _>>()
                .map_err(at(3))?,
            unique: match unique.to_lowercase().as_str() {
                "yes" | "y" => true,
                "no" | "n" | "" => false,
                _ => return Err(at(4)("write yes or no".into())),
            },
            unsolvable: false,
            count: 1,
            levels: false,
            seed: seed.parse().map_err(|_| at(5)("write a whole number".into()))?,
        };
        order.check().map(|()| order).map_err(|why| crate::words::capitalized(&why))
    }

    /// The form to offer next time, which asks for another puzzle like this one.
    pub fn for_another(mut self, order: &Order) -> Self {
        self.fields[5] = order.seed.wrapping_add(1).to_string();
        Self { fields: self.fields, ..Self::default() }
    }
}
