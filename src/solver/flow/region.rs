//! The routes, split into parts whose crossings can be counted apart.
//!
//! A route that is the only link between two parts of the map is a *region* by itself, and the other routes
//! form a region wherever they join up. Seen from a region, places that are linked without it are one *site*.
//!
//! The line Left, Island, Right has two regions. For the first, Island and Right are one site, so it is a
//! puzzle on two banks. If each region needs 17.2 crossings, each needs 19, since the raft must end across
//! it. That makes 38, where the whole map would give only 36.

use crate::base::order::Order;
use crate::game::{Game, Leg, PlaceId};

/// A bit for each place, or for each site.
pub type Set = u16;

#[derive(Clone, Debug)]
pub struct Region {
    /// By place.
    site_of: Vec<usize>,
    pub sites: usize,
    pub legs: Vec<Leg>,
}

/// The places that can be reached from one, with routes taken either way.
fn linked(game: &Game, start: PlaceId, is_open: impl Fn(PlaceId, PlaceId) -> bool) -> Set {
    let (mut reached, mut waiting): (Set, _) = (1 << start, vec![start]);
    while let Some(from) = waiting.pop() {
        for to in 0..game.places() {
            let is_route = game.route(from, to).or(game.route(to, from)).is_some();
            if reached >> to & 1 == 0 && is_route && is_open(from, to) {
                reached |= 1 << to;
                waiting.push(to);
            }
        }
    }
    reached
}

impl Region {
    /// Each leg is in exactly one of them.
    pub fn all(game: &Game) -> Vec<Self> {
        let pair = |from: PlaceId, to: PlaceId| -> Set { 1 << from | 1 << to };
        let routes = || {
            (0..game.places()).flat_map(|from| game.routes[from].iter().map(move |route| (from, route.to)))
        };
        let is_only_link = |&(from, to): &(PlaceId, PlaceId)| {
            linked(game, from, |one, other| pair(one, other) != pair(from, to)) >> to & 1 == 0
        };
        // Any crossing may change a counter or matter to the ending, so with those the map is not split.
        let may_split = game.counters.is_empty() && game.goal.unmet.is_none();
        let only_links: Vec<Set> = routes()
            .filter(|route| may_split && is_only_link(route))
            .map(|(from, to)| pair(from, to))
            .collect();
        let places_of_region = |(from, to)| match only_links.contains(&pair(from, to)) {
            true => pair(from, to),
            false if !may_split => Set::MAX,
            false => linked(game, from, |one, other| !only_links.contains(&pair(one, other))),
        };
        let mut regions: Vec<Set> = routes().map(places_of_region).collect();
        regions.order();
        regions.dedup();
        let region = |places: Set| {
            let is_inside = |from, to| pair(from, to) & !places == 0;
            let groups: Vec<Set> = (0..game.places())
                .map(|place| linked(game, place, |from, to| !is_inside(from, to)))
                .collect();
            let mut sites = groups.clone();
            sites.order();
            sites.dedup();
            let legs_of = |raft| {
                routes().filter(|&(from, to)| is_inside(from, to)).map(move |(from, to)| Leg {
                    raft,
                    from,
                    to,
                })
            };
            Self {
                site_of: groups.iter().map(|group| sites.partition_point(|site| site < group)).collect(),
                sites: sites.len(),
                legs: (0..game.rafts.len()).flat_map(legs_of).collect(),
            }
        };
        regions.into_iter().map(region).collect()
    }

    #[inline]
    pub fn site(&self, place: PlaceId) -> usize {
        self.site_of[place]
    }

    pub fn places(&self) -> std::ops::Range<PlaceId> {
        0..self.site_of.len()
    }

    /// The place of a site that has just one.
    pub fn only_place(&self, site: usize) -> Option<PlaceId> {
        let mut places = self.places().filter(|&place| self.site(place) == site);
        places.next().filter(|_| places.next().is_none())
    }

    pub fn sites_of(&self, places: Set) -> Set {
        self.places()
            .filter(|place| places >> place & 1 == 1)
            .fold(0, |sites, place| sites | 1 << self.site(place))
    }
}
