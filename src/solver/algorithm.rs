//! The algorithms that a user can ask for.

use crate::search::Strategy;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Algorithm {
    /// Picks the quickest exact method for the puzzle
    #[default]
    Auto,
    /// Breadth-first search; uniform-cost search when crossings take time
    Bfs,
    /// Depth-first search: some plan, not the best
    Dfs,
    /// A* with admissible bounds
    Astar,
    /// Greedy best-first search: some plan, not the best
    Greedy,
}

impl Algorithm {
    pub const ALL: [Self; 5] = [Self::Auto, Self::Bfs, Self::Dfs, Self::Astar, Self::Greedy];

    pub(super) fn strategy(self) -> Strategy {
        match self {
            Self::Auto | Self::Astar => Strategy::AStar,
            Self::Bfs => Strategy::Breadth,
            Self::Dfs => Strategy::Depth,
            Self::Greedy => Strategy::Greedy,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Bfs => "bfs",
            Self::Dfs => "dfs",
            Self::Astar => "astar",
            Self::Greedy => "greedy",
        }
    }
}
