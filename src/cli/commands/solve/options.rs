//! The options of `solve`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::search::Objective;
use crate::solver::Algorithm;

#[derive(Debug, Args)]
pub struct Solve {
    /// By default, standard input if it is piped
    pub file: Option<PathBuf>,
    /// How to search
    #[arg(long, value_enum, default_value_t)]
    pub algorithm: Algorithm,
    /// What a best plan has least of, in place of the file's choice
    #[arg(long, value_enum)]
    pub minimize: Option<Minimize>,
    /// Prints only a line for each crossing, as `verify` reads them
    #[arg(long)]
    pub compact: bool,
    /// Also prints the order of the search, for up to 10,000 expansions; auto is then A*
    #[arg(long, conflicts_with = "compact")]
    pub trace: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Minimize {
    Crossings,
    Time,
}

impl From<Minimize> for Objective {
    fn from(minimize: Minimize) -> Self {
        match minimize {
            Minimize::Crossings => Self::Steps,
            Minimize::Time => Self::Time,
        }
    }
}
