//! Reads the answer out of a text, as people and language models write it, and judges it.
//!
//! The exact forms come first: what `solve` prints, JSON, a crew a line. Any other text is searched for everything
//! that tries to be a plan ([`finder`]) and for claims that there is none ([`claims`]), and [`choice`] settles which is
//! final. Reading uses the scenario's names but never its rules, so no reading is preferred for being legal. Only
//! then is the answer judged ([`judge`]). [`reader`] is the place to start.
//!
//! | Form | Read by |
//! |---|---|
//! | a crew a line, JSON | [`exact`], with the names in a [`directory`] |
//! | the output of `solve` or of a planner | [`printed`] |
//! | a text in a JSON string, or with its lines run together | [`wrapper`] and [`restoring`], then any of these |
//! | lists and count vectors in brackets | [`brackets`], then [`lists`], [`list_item`] and [`vectors`] |
//! | tables, and rows of positions | [`table`], [`aligned`] and [`positions`] |
//! | numbered, bulleted or running steps | [`lines`] and [`outline`], or [`prose`], then [`steps`] and [`step_checks`] |
//! | one step | [`pieces`] and [`tokens`], with the names in a [`lexicon`], then [`notation`], [`labelled`] or [`english`] |

mod aligned;
mod brackets;
mod choice;
mod claims;
mod closing;
mod crew;
mod cues;
mod directory;
mod doubt;
mod english;
mod exact;
mod ferry;
mod finder;
mod item;
pub mod judge;
mod labelled;
mod lexicon;
mod limits;
mod lines;
mod list_item;
mod lists;
pub mod marking;
mod notation;
mod outline;
mod own_names;
mod pieces;
mod positions;
mod printed;
mod proposal;
mod prose;
mod reader;
pub mod report;
mod restoring;
mod rower;
mod step_checks;
mod steps;
mod table;
mod tokens;
mod vectors;
mod vocabulary;
mod wrapper;
mod writer;

pub use doubt::line_in_doubt;
pub use limits::MAX_PLAN_BYTES;
pub use writer::LineWriter;
