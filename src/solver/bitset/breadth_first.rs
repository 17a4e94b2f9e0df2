//! The layers of a breadth-first search, one after another, by crews or by pairs of positions.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::Bits;
use super::crew_trie::CrewTrie;
use super::expansion::{Expansion, Turn};
use super::pairs::Pairs;
use super::tile::{LOW_BITS, Layer};
use crate::base::order::Order;
use crate::game::crews::{self, CrewFilter};
use crate::game::{Classic, EntityId, Game, Position};
use crate::search::{Meter, Stop};

/// So few crews are listed without a look at the positions.
const FEW_CREWS: usize = 20_000;
const MOST_CREWS: usize = 250_000;
const MOST_PAIRED_POSITIONS: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stepping {
    Quickest,
    ByPairs,
}

enum Moves<'a> {
    /// With a trie for each phase that was met.
    Crews(Vec<Vec<EntityId>>, HashMap<u64, CrewTrie>),
    Pairs(Box<Pairs<'a>>),
}

pub struct BreadthFirst<'a> {
    game: &'a Game,
    start: &'a Position,
    moves: Moves<'a>,
    expansion: Expansion<'a>,
    pub layers: Vec<Layer>,
}

/// `None` if there are more than `most`.
fn crews_up_to(game: &Game, most: usize, meter: &mut Meter) -> Result<Option<Vec<Vec<EntityId>>>, Stop> {
    match crews::list_all(game, 0, most, meter) {
        Err(Stop::Effort) => Ok(None),
        crews => crews.map(Some),
    }
}

impl<'a> BreadthFirst<'a> {
    /// It holds the first layer. [`Stop::Effort`] if there are too many crews, and too many positions as well.
    pub fn new(
        classic: &'a Classic<'a>,
        stepping: Stepping,
        start: &'a Position,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let game = classic.game;
        if stepping == Stepping::Quickest
            && let Some(crews) = crews_up_to(game, FEW_CREWS, meter)?
        {
            return Self::by_crews(classic, crews, start, meter);
        }
        let entities: Vec<EntityId> = game.cast.ids().collect();
        let by_pairs =
            Self::open(classic, Moves::Pairs(Pairs::new(game, &entities).into()), entities, start, meter)?;
        // Pairs cost about the square of the positions, and crews their number for each tile.
        let positions = by_pairs.expansion.open_positions(by_pairs.turn(0));
        let even = (positions.pow(2) >> (game.cast.entities.len().saturating_sub(LOW_BITS) + 3)) as usize;
        if stepping == Stepping::Quickest
            && even > FEW_CREWS
            && let Some(crews) = crews_up_to(game, even.min(MOST_CREWS), meter)?
        {
            meter.release(by_pairs.expansion.bytes());
            drop(by_pairs);
            return Self::by_crews(classic, crews, start, meter);
        }
        if positions <= MOST_PAIRED_POSITIONS { Ok(by_pairs) } else { Err(Stop::Effort) }
    }

    /// The low bits go to those in the fewest crews.
    fn by_crews(
        classic: &'a Classic<'a>,
        crews: Vec<Vec<EntityId>>,
        start: &'a Position,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut uses = vec![0; classic.game.cast.entities.len()];
        crews.iter().flatten().for_each(|&entity| uses[entity] += 1);
        let mut entities: Vec<EntityId> = (0..uses.len()).collect();
        entities.order_by_key(|&entity| uses[entity]);
        Self::open(classic, Moves::Crews(crews, HashMap::new()), entities, start, meter)
    }

    fn open(
        classic: &'a Classic<'a>,
        moves: Moves<'a>,
        entities: Vec<EntityId>,
        start: &'a Position,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let expansion = Expansion::new(classic, entities, meter)?;
        let mut search = Self { game: classic.game, start, moves, expansion, layers: Vec::new() };
        let first = search.bits().position(&start.whereabouts);
        (meter.stats.seen, meter.stats.generated) = (0, 0);
        match search.expansion.first_layer(first, search.turn(0), search.turn(1), meter) {
            Ok(layer) => search.layers.push(layer),
            Err(stop) => return Err(search.discard(stop, meter)),
        }
        Ok(search)
    }

    /// Frees the tables of a search that was stopped.
    pub fn discard(self, stop: Stop, meter: &Meter) -> Stop {
        meter.discard((self.layers, self.expansion.open), stop);
        stop
    }

    pub fn bits(&self) -> Bits<'_> {
        self.expansion.bits()
    }

    /// The raft's side and the phase of the next crossing, after this many crossings.
    pub fn turn(&self, depth: usize) -> Turn {
        Turn {
            raft: (usize::from(self.start.whereabouts.rafts == [Some(1)]) + depth) % 2,
            phase: self.game.cycle.phase(u64::from(self.start.cost.steps) + depth as u64 + 1),
        }
    }

    /// Adds a layer, or says that nothing more can be reached.
    pub fn advance(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        let depth = self.layers.len() - 1;
        let (last, turn, next_turn) = (&self.layers[depth], self.turn(depth), self.turn(depth + 1));
        let layer = match &mut self.moves {
            Moves::Crews(crews, tries) => {
                let trie = match tries.entry(turn.phase) {
                    Entry::Occupied(trie) => trie.into_mut(),
                    Entry::Vacant(vacancy) => {
                        vacancy.insert(trie(self.game, &self.expansion.entities, crews, turn, meter)?)
                    }
                };
                self.expansion.next_layer(last, trie, next_turn, meter)?
            }
            Moves::Pairs(pairs) => {
                let sources = pairs.sources(last, turn, meter)?;
                let is_reached =
                    |position, meter: &mut Meter| Ok(pairs.crew_to(&sources, position, meter)?.is_some());
                let layer = self.expansion.layer_where(is_reached, next_turn, meter)?;
                meter.release(sources.bytes);
                layer
            }
        };
        let has_grown = !layer.ids.is_empty();
        self.layers.extend(has_grown.then_some(layer));
        meter.stats.depth += u64::from(has_grown);
        Ok(has_grown)
    }

    /// The crews of a way from the start to a position of a layer.
    pub fn crews_to(&mut self, mut position: u32, depth: usize, meter: &mut Meter) -> Result<Vec<u32>, Stop> {
        let mut crews = Vec::new();
        for earlier in (0..depth).rev() {
            let (layer, turn) = (&self.layers[earlier], self.turn(earlier));
            let crew = match &mut self.moves {
                Moves::Crews(_, tries) => {
                    let landed = if turn.raft == 0 { position } else { !position };
                    tries[&turn.phase]
                        .crews
                        .iter()
                        .copied()
                        .find(|&crew| crew & landed == crew && layer.has(position ^ crew))
                }
                Moves::Pairs(pairs) => pairs.crew_to(&pairs.sources(layer, turn, meter)?, position, meter)?,
            };
            let crew = crew.expect("a layer comes from the one before");
            crews.push(crew);
            position ^= crew;
        }
        crews.reverse();
        Ok(crews)
    }
}

fn trie(
    game: &Game,
    entities: &[EntityId],
    crews: &[Vec<EntityId>],
    turn: Turn,
    meter: &mut Meter,
) -> Result<CrewTrie, Stop> {
    let mut bit_of = vec![0; entities.len()];
    entities.iter().enumerate().for_each(|(bit, &entity)| bit_of[entity] = 1 << bit);
    let (history, work, mut masks) = (game.history(turn.phase, None), game.judging_work(), Vec::new());
    let mut filter = CrewFilter::new(game);
    for crew in crews {
        meter.tick(work + 40)?;
        if filter.check(0, crew, Some(history)).is_ok() {
            masks.push(crew.iter().map(|&entity| bit_of[entity]).sum());
        }
    }
    // The tries, and the tables that build them.
    meter.claim(masks.len() * 100)?;
    Ok(CrewTrie::new(masks))
}
