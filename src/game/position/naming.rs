//! Puts names to a crew that was chosen on counts.
//!
//! A crew on counts says only how many units of each batch cross, so it stands for several crews by name. They are
//! numbered by *variants*: a variant is a number in mixed radix, with one digit for each choice of units.

use super::{Position, UnitState};
use crate::game::{Counts, Crossing, EntityId, Game, Leg, PlaceId};

impl Position {
    /// Names a crew that was chosen on counts, taking the lowest-numbered units. The counts must number
    /// its classes as this position does.
    pub fn name(&self, game: &Game, counts: &Counts, leg: Leg) -> Crossing {
        self.name_variant(game, counts, leg, &mut 0)
    }

    /// The members of a class who are at a place, lowest first, in a game with no parties and no counters.
    pub fn loners_at(&self, class: usize, place: PlaceId) -> impl Iterator<Item = EntityId> {
        self.roster.leaders(&UnitState { class, digits: vec![place as u32] })
    }

    /// Another way to name it. This crossing's digits are taken off `variant`, and what is left numbers the choices
    /// of later crossings. Variant 0 takes the lowest-numbered units.
    pub fn name_variant(&self, game: &Game, counts: &Counts, leg: Leg, variant: &mut usize) -> Crossing {
        let mut crossing = Crossing { leg, crew: Vec::new(), stay: Vec::new() };
        let mut taken = hashbrown::HashSet::new();
        for batch in counts.batches[counts.crossing()].iter().filter(|batch| batch.count > 0) {
            let mut state = UnitState { class: batch.class, digits: Vec::new() };
            counts.digits_before(game, batch, leg, &mut state.digits);
            let free = self.roster.leaders(&state).filter(|leader| !taken.contains(leader));
            // The first `variant` choices use no more units than these, and one more shows that there are further ones.
            let free: Vec<EntityId> = free.take(batch.count + *variant + 1).collect();
            for leader in choose(batch.count, free.len(), variant).into_iter().map(|index| free[index]) {
                taken.insert(leader);
                for (entity, member) in game.cast.unit(leader).zip(counts.members(batch)) {
                    crossing.crew.extend(member.is_in_crew().then_some(entity));
                    crossing.stay.extend(member.will_stay().then_some(entity));
                }
            }
        }
        crossing
    }
}

/// The choice of `chosen` among `among` that the lowest digit of `variant` numbers. The digit is taken off it.
///
/// Two among four come in the order 01, 02, 12, 03, 13, 23, so variant 7 gives 02 and leaves 1. The choices are
/// stepped through, because their number, which is the digit's radix, can be too large to work out.
fn choose(chosen: usize, among: usize, variant: &mut usize) -> Vec<usize> {
    let mut choice: Vec<usize> = (0..chosen).collect();
    for passed in 1..=*variant {
        let can_rise = |&at: &usize| choice[at] + 1 < choice.get(at + 1).copied().unwrap_or(among);
        let Some(at) = (0..chosen).find(can_rise) else {
            // There is no further choice, so `passed` is the radix.
            let choice = choose(chosen, among, &mut (*variant % passed));
            *variant /= passed;
            return choice;
        };
        choice[at] += 1;
        (0..at).for_each(|lower| choice[lower] = lower);
    }
    *variant = 0;
    choice
}

#[cfg(test)]
mod tests {
    use super::choose;

    #[test]
    fn each_choice_has_one_digit() {
        let choices: Vec<Vec<usize>> = (0..6).map(|mut variant| choose(2, 4, &mut variant)).collect();
        assert_eq!(choices, [[0, 1], [0, 2], [1, 2], [0, 3], [1, 3], [2, 3]]);
    }

    #[test]
    fn the_higher_digits_are_left_for_later_choices() {
        let mut variant = 7;
        assert_eq!(choose(2, 4, &mut variant), [0, 2]);
        assert_eq!(variant, 1);
    }
}
