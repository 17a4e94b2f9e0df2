//! The commands, their options, and the options that every command takes.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, value_parser};

use super::commands::export::Exporting;
use super::commands::generate::Generate;
use super::commands::mark::Marking;
use super::commands::solve::Solve;
use crate::insight::analyze::Part;
use crate::insight::sweep::Setting;
use crate::insight::walk::Trials;
use crate::sabr::{MAX_STAGES, Stages};
use crate::search::Budget;

const EXAMPLES: &str = "\
Examples:
  riverx-tui                                   browse the built-in puzzles
  riverx-tui mine.json                         edit a puzzle, solved as you type
  riverx-tui play                              play them, with nothing given away
  riverx-tui solve wolf-goat-cabbage           print a best plan
  riverx-tui solve missionaries --set n=100 --set k=4 --json
  riverx-tui verify wolf-goat-cabbage plan.txt judge somebody's answer
  riverx-tui generate --count 200 --jsonl      invent puzzles; mark scores the replies
  riverx-tui explain four-couples              say why there is no plan
  riverx-tui sweep missionaries --set n=1..8 --set k=2..4

FILE is a path, the name of a built-in puzzle (see `list`), or - for standard input.
Exit codes: 0 solved, valid or done; 1 unsolvable or rejected; 2 invalid; 3 stopped at a limit.";

/// A workbench for river-crossing puzzles: edit, solve, step through, explain
#[derive(Debug, Parser)]
#[command(name = "riverx-tui", version, after_help = EXAMPLES)]
pub struct Arguments {
    /// A file, folder or built-in puzzle to open in the workbench
    pub path: Option<PathBuf>,

    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Plays a puzzle, the library, or a folder as a pack of levels, and gives nothing away
    #[command(after_help = "Example: riverx-tui play missionaries")]
    Play {
        /// A file, folder or built-in puzzle; by default the library
        path: Option<PathBuf>,
    },
    /// Prints a best plan, or proves that there is none
    #[command(after_help = "Example: riverx-tui solve bridge-and-torch --minimize time")]
    Solve(Solve),
    /// Prints the errors and warnings of files or folders, without solving
    #[command(after_help = "Example: riverx-tui check puzzles/*.json")]
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// States the puzzle in English, from its rules alone
    #[command(after_help = "Example: riverx-tui describe missionaries --set n=5 --set k=3")]
    Describe { file: PathBuf },
    /// Reads somebody's answer, and judges it
    #[command(
        after_help = "Example: printf 'Farmer, Goat\\nFarmer\\n' | riverx-tui verify wolf-goat-cabbage -"
    )]
    Verify {
        /// The puzzle
        file: PathBuf,
        /// A text with a plan in it, as lines, lists, positions or English steps, or a claim that there is none; - for standard input
        plan: PathBuf,
    },
    /// Judges many answers at once, and scores them
    #[command(after_help = "Example: riverx-tui mark puzzles.jsonl replies.jsonl --csv")]
    Mark(Marking),
    /// Counts positions and best plans, finds rules that change nothing, and measures the difficulty
    #[command(after_help = "Example: riverx-tui analyze missionaries --only plans")]
    Analyze {
        /// A puzzle, or a folder of puzzles for a row each
        file: PathBuf,
        /// Works out only these parts
        #[arg(long, value_enum, value_delimiter = ',', value_name = "PARTS")]
        only: Vec<Part>,
    },
    /// Lists the distinct best plans
    #[command(after_help = "Example: riverx-tui plans jealous-couples")]
    Plans {
        file: PathBuf,
        /// Lists them with everyone told apart
        #[arg(long)]
        all: bool,
        /// The most to list
        #[arg(long, default_value_t = 100, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
        limit: u32,
    },
    /// Judges every crossing that could follow the start, or the crossings of PLAN
    #[command(after_help = "Example: echo 'Farmer, Goat' | riverx-tui options wolf-goat-cabbage -")]
    Options { file: PathBuf, plan: Option<PathBuf> },
    /// Invents puzzles to order, and proves each
    #[command(after_help = "Example: riverx-tui generate --count 5 --levels --unique --output pack")]
    Generate(Generate),
    /// Says why there is no plan, and what would mend it
    #[command(after_help = "Example: riverx-tui explain jealous-couples --set n=6 --set k=3")]
    Explain { file: PathBuf },
    /// Plays at random and prints a histogram of the lengths
    #[command(after_help = "Example: riverx-tui walk wolf-goat-cabbage --trials 1000 --seed 7")]
    Walk {
        file: PathBuf,
        #[command(flatten)]
        trials: Trials,
    },
    /// Solves for ranges of parameters; the limits apply to each puzzle
    #[command(after_help = "Example: riverx-tui sweep missionaries --set n=1..10 --set k=2..6")]
    Sweep {
        file: PathBuf,
        /// Prints comma-separated values
        #[arg(long)]
        csv: bool,
    },
    /// Writes the puzzle in its other format, for a planner, for Graphviz or as a web page
    #[command(after_help = "Example: riverx-tui export wolf-goat-cabbage --to html --output puzzle.html")]
    Export(Exporting),
    /// Lists the built-in puzzles
    List,
    /// Prints shell completions
    #[command(
        after_help = "Example: riverx-tui completions bash > ~/.local/share/bash-completion/completions/riverx-tui"
    )]
    Completions { shell: clap_complete::Shell },
    /// Prints the JSON Schema of the scenario format
    Schema,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Shared options")]
pub struct Shared {
    /// Prints one JSON object, on failure too
    #[arg(long, global = true)]
    pub json: bool,
    /// Overrides a parameter; for sweep, N may be FIRST..LAST
    #[arg(long, global = true, value_name = "NAME=N")]
    pub set: Vec<Setting>,
    /// Stops a search after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Stops a search at this much memory [default: 2048, or half of what the process may use]
    #[arg(long, global = true, value_name = "MIB", value_parser = value_parser!(u64).range(1..1 << 40))]
    pub max_memory: Option<u64>,
    /// The most threads for one search [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub threads: Option<u16>,
    /// For a .tb model: exactly this many stages, instead of the fewest
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_STAGES as i64))]
    pub stages: Option<u32>,
    /// Draws with ASCII only
    #[arg(long, global = true)]
    pub ascii: bool,
    /// Leaves the mouse to the terminal
    #[arg(long, global = true)]
    pub no_mouse: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write a number of seconds, 0 or more")
}

impl Shared {
    pub fn budget(&self) -> Budget {
        let machine = Budget::default();
        Budget {
            timeout: self.timeout,
            memory: self
                .max_memory
                .map_or(machine.memory, |mib| usize::try_from(mib << 20).unwrap_or(usize::MAX)),
            threads: self.threads.map_or(machine.threads, |threads| machine.threads.min(threads.into())),
            ..machine
        }
    }

    pub fn stages(&self) -> Stages {
        self.stages.map_or(Stages::Least, |count| Stages::Exactly(count as usize))
    }
}
