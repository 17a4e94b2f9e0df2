//! The short form on which a new puzzle is ordered.

use clap::ValueEnum;

use crate::invent::{Kind, Order};

// The rows of the form.
const ENTITIES: usize = 0;
const SEATS: usize = 1;
const CROSSINGS: usize = 2;
const KINDS: usize = 3;
const ONE_SOLUTION: usize = 4;
const SEED: usize = 5;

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
pub struct OrderForm {
    /// In the order of the labels.
    pub fields: [String; 6],
    pub row: usize,
    /// Whether the row's text is as it was on arrival, so that typing replaces it.
    pub is_fresh: bool,
    pub fault: Option<String>,
}

impl Default for OrderForm {
    fn default() -> Self {
        let fields = ["6", "2", "11..15", "eats, guard", "yes", "1"].map(String::from);
        Self { fields, row: 0, is_fresh: true, fault: None }
    }
}

impl OrderForm {
    pub fn order(&self) -> Result<Order, String> {
        let [entities, seats, crossings, kinds, unique, seed] =
            self.fields.each_ref().map(|field| field.trim());
        let at = |row: usize| move |why: String| format!("{}: {why}", LABELS[row]);
        let kind =
            |word: &str| Kind::from_str(word, true).map_err(|_| format!("there is no kind \"{word}\""));
        let order = Order {
            entities: entities.parse().map_err(at(ENTITIES))?,
            seats: seats.parse().map_err(at(SEATS))?,
            crossings: if crossings.is_empty() {
                None
            } else {
                Some(crossings.parse().map_err(at(CROSSINGS))?)
            },
            kinds: kinds
                .split([',', ' '])
                .filter(|word| !word.is_empty())
                .map(kind)
                .collect::<Result<_, _>>()
                .map_err(at(KINDS))?,
            unique: match unique.to_lowercase().as_str() {
                "yes" | "y" => true,
                "no" | "n" | "" => false,
                _ => return Err(at(ONE_SOLUTION)("write yes or no".into())),
            },
            unsolvable: false,
            count: 1,
            levels: false,
            seed: seed.parse().map_err(|_| at(SEED)("write a whole number".into()))?,
        };
        order.check().map(|()| order).map_err(|why| crate::base::words::capitalized(&why))
    }

    /// The form to offer next time, which asks for another puzzle like this one.
    pub fn for_another(mut self, order: &Order) -> Self {
        self.fields[SEED] = order.seed.wrapping_add(1).to_string();
        Self { fields: self.fields, ..Self::default() }
    }
}
