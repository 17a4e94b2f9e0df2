//! The reachable positions that come closest to a goal that cannot be reached.

use super::layout::Layout;
use crate::puzzle::Whereabouts;
use crate::search::{Coverage, Meter, Stop, Tree};

pub const MOST: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nearest {
    pub positions: Vec<Whereabouts>,
    /// How many entities are away from their goal in each.
    pub away: usize,
    /// Partial if the proof came from a bound and the search for these was then cut short.
    pub coverage: Coverage,
}

impl Nearest {
    pub fn none() -> Self {
        Self { positions: Vec::new(), away: usize::MAX, coverage: Coverage::Complete }
    }

    /// Keeps a position if none is nearer. It is built only if there is room for it.
    pub fn offer(&mut self, away: usize, position: impl FnOnce() -> Whereabouts) {
        if away < self.away {
            self.away = away;
            self.positions.clear();
        }
        if self.wants(away) {
            let position = position();
            if !self.positions.contains(&position) {
                self.positions.push(position);
            }
        }
    }

    pub fn wants(&self, away: usize) -> bool {
        away < self.away || (away == self.away && self.positions.len() < MOST)
    }

    pub fn in_tree(
        tree: &Tree,
        layout: &Layout,
        coverage: Coverage,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (mut least, mut states) = (usize::MAX, Vec::new());
        let mut nearest = Self { coverage, ..Self::none() };
        for state in tree.states.iter() {
            let away = layout.away(state);
            if away < least {
                (least, states) = (away, Vec::new());
            }
            if away == least && states.len() < MOST && !states.contains(&layout.without_memory(state)) {
                states.push(layout.without_memory(state));
            }
            match meter.tick(layout.classes.len() as u64) {
                Ok(()) => {}
                Err(Stop::Cancelled) => return Err(Stop::Cancelled),
                Err(_) => {
                    nearest.coverage = Coverage::Partial;
                    break;
                }
            }
        }
        states.iter().for_each(|state| nearest.offer(least, || layout.decode(state)));
        nearest.add_look_alikes(layout);
        Ok(nearest)
    }

    /// Fills the list with the positions that differ only by a swap of like units.
    fn add_look_alikes(&mut self, layout: &Layout) {
        let mut done = 0;
        while done < self.positions.len() && self.positions.len() < MOST {
            let position = self.positions[done].clone();
            done += 1;
            let neighbours = layout
                .classes
                .iter()
                .flat_map(|packed| packed.class.units().zip(packed.class.units().skip(1)));
            for (one, other) in neighbours
                .filter(|(one, other)| layout.spread(one, &position) != layout.spread(other, &position))
            {
                self.offer(self.away, || {
                    let mut swapped = position.clone();
                    for (&one, &other) in one.iter().zip(other) {
                        swapped.put(one, position.place(other));
                        swapped.put(other, position.place(one));
                    }
                    swapped
                });
            }
        }
    }
}
