//! Themes, and the cast that one attempt draws from a theme. The cast decides which rules make sense.

use std::ops::Range;
use std::sync::LazyLock;

use serde::Deserialize;

use super::dice::Dice;
use super::order::Kind;
use crate::base::order::Order;

#[derive(Debug, Deserialize)]
pub struct Theme {
    pub title: String,
    /// The first keeps the peace among the beasts.
    people: Vec<String>,
    beasts: Vec<String>,
    things: Vec<String>,
    eats: Vec<[String; 2]>,
    /// What two people do when nobody is watching.
    pub quarrels: Vec<String>,
    sides: Sides,
    couples: Couples,
}

#[derive(Debug, Deserialize)]
struct Sides {
    weak: String,
    strong: String,
}

#[derive(Debug, Deserialize)]
struct Couples {
    ward: String,
    protector: String,
}

static THEMES: LazyLock<Vec<Theme>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../assets/themes.json")).expect("the themes are well formed")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    Person,
    Beast,
    Thing,
}

/// For people whose own icon somebody earlier in the cast has. Each suits any name.
const SPARE_ICONS: [&str; 7] = ["👱", "🙂", "🤓", "😎", "🧐", "😊", "🧓"];

/// An entry of `Entities`.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: &'static str,
    pub nature: Nature,
    pub members: Range<usize>,
    pub is_family: bool,
}

#[derive(Clone, Debug)]
pub struct Cast {
    pub theme: &'static Theme,
    pub entries: Vec<Entry>,
    /// The two families of a majority rule, the weak one first, as indices into `entries`.
    pub sides: Option<[usize; 2]>,
    /// The two families of the couples, the wards first.
    pub couples: Option<[usize; 2]>,
    /// The entity that guards against eating.
    pub keeper: Option<usize>,
    /// Each eater with a prey.
    pub meals: Vec<[usize; 2]>,
    pub people: Vec<usize>,
}

impl Cast {
    /// Kinds that do not fit into the size are left out.
    pub fn draw(size: usize, kinds: &[Kind], dice: &mut Dice) -> Self {
        let theme = &THEMES[dice.below(THEMES.len())];
        let mut cast = Self {
            theme,
            entries: Vec::new(),
            sides: None,
            couples: None,
            keeper: None,
            meals: Vec::new(),
            people: Vec::new(),
        };
        // Room that the families must leave: for a keeper, an eater and its prey, or for somebody with few trips.
        let kept = if kinds.contains(&Kind::Eats) { 3 } else { usize::from(kinds.contains(&Kind::Trips)) };
        if kinds.contains(&Kind::Couples) && size >= 4 {
            let pairs = dice.between(2, (size.saturating_sub(kept) / 2).clamp(2, 5));
            cast.couples = Some(
                [&theme.couples.ward, &theme.couples.protector].map(|name| cast.add_family(name, pairs)),
            );
        }
        let room = size - cast.size();
        if kinds.contains(&Kind::Majority) && room >= 3 {
            let both = dice.between(3, room.saturating_sub(kept).max(3));
            let strong = dice.between((both / 2).min(2), both / 2);
            cast.sides = Some([
                cast.add_family(&theme.sides.weak, both - strong),
                cast.add_family(&theme.sides.strong, strong),
            ]);
        }
        let mut people: Vec<&'static str> = theme.people.iter().map(String::as_str).collect();
        dice.shuffle(&mut people[1..]);
        if kinds.contains(&Kind::Eats) && size - cast.size() >= 3 {
            cast.keeper = Some(cast.size());
            cast.add(people.remove(0), Nature::Person);
            let room = size - cast.size();
            let most = if kinds.contains(&Kind::Guard) { (room * 2 / 3).max(2) } else { room };
            cast.add_food_web(dice.between(2, most), dice);
        }
        people.into_iter().take(size - cast.size()).for_each(|name| cast.add(name, Nature::Person));
        cast.people = (0..size).filter(|&entity| cast.entry(entity).nature == Nature::Person).collect();
        cast
    }

    pub fn size(&self) -> usize {
        self.entries.last().map_or(0, |last| last.members.end)
    }

    fn add(&mut self, name: &'static str, nature: Nature) {
        self.entries.push(Entry { name, nature, members: self.size()..self.size() + 1, is_family: false });
    }

    fn add_family(&mut self, name: &'static str, count: usize) -> usize {
        self.entries.push(Entry {
            name,
            nature: Nature::Person,
            members: self.size()..self.size() + count,
            is_family: true,
        });
        self.entries.len() - 1
    }

    /// Each newcomer eats, or is eaten by, one who is there already.
    fn add_food_web(&mut self, count: usize, dice: &mut Dice) {
        let (theme, first) = (self.theme, self.size());
        let mut names: Vec<&'static String> = Vec::new();
        while names.len() < count {
            let joins = |pair: &&'static [String; 2]| {
                names.is_empty() || names.contains(&&pair[0]) != names.contains(&&pair[1])
            };
            let Some(&pair) = dice.pick(&theme.eats.iter().filter(joins).collect::<Vec<_>>()) else { break };
            let new: Vec<_> = pair.iter().filter(|name| !names.contains(name)).collect();
            names.extend(new);
        }
        names.order_by_key(|name| theme.beasts.iter().chain(&theme.things).position(|known| known == *name));
        for name in &names {
            self.add(name, if theme.beasts.contains(name) { Nature::Beast } else { Nature::Thing });
        }
        let entity = |name: &String| Some(first + names.iter().position(|known| *known == name)?);
        self.meals =
            theme.eats.iter().filter_map(|[eater, prey]| Some([entity(eater)?, entity(prey)?])).collect();
    }

    pub fn entry(&self, entity: usize) -> &Entry {
        &self.entries[self.entries.partition_point(|entry| entry.members.end <= entity)]
    }

    pub fn name(&self, entity: usize) -> String {
        let entry = self.entry(entity);
        if entry.is_family {
            format!("{}{}", entry.name, entity - entry.members.start + 1)
        } else {
            entry.name.into()
        }
    }

    /// One for each entry, and no two alike.
    pub fn icons(&self) -> Vec<Option<&'static str>> {
        let (mut icons, mut spares) = (Vec::new(), SPARE_ICONS.into_iter());
        for own in self.entries.iter().map(|entry| crate::icons::of_name(entry.name)) {
            icons.push(if icons.contains(&own) { spares.next() } else { own });
        }
        icons
    }

    /// Whether there is anything to fear from leaving these two together, beyond eating.
    pub fn may_clash(&self, one: usize, other: usize) -> bool {
        let natures = [one, other].map(|entity| self.entry(entity).nature);
        one != other && (natures.contains(&Nature::Person) || !natures.contains(&Nature::Thing))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_of_every_theme_has_an_icon_and_is_used_once() {
        for Theme { people, beasts, things, sides, couples, eats, .. } in THEMES.iter() {
            let families = [&sides.weak, &sides.strong, &couples.ward, &couples.protector];
            let names: Vec<&String> = people.iter().chain(beasts).chain(things).chain(families).collect();
            for name in &names {
                assert!(crate::icons::of_name(name).is_some(), "{name}");
                assert_eq!(names.iter().filter(|other| *other == name).count(), 1, "{name}");
            }
            assert!(
                people.len() >= super::super::order::MOST_ENTITIES
                    && eats.iter().all(|[eater, _]| beasts.contains(eater))
            );
        }
    }
}
