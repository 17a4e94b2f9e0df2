//! The counters of a search and a chart of its rate, for every pane that waits for one.

use crate::base::words::{self, grouped};
use crate::search::Stats;
use crate::tui::view::pieces::{Piece, Row, flowed};
use crate::tui::view::text::Spans;
use crate::tui::view::theme::Tone;
use crate::tui::workspace::Running;

fn short(number: u64) -> String {
    match number {
        ..100_000 => grouped(number),
        100_000..1_000_000 => format!("{}k", number / 1_000),
        1_000_000..1_000_000_000 => format!("{:.2}M", number as f64 / 1e6),
        _ => format!("{:.2}G", number as f64 / 1e9),
    }
}

pub fn counters(stats: &Stats, rate: Option<u64>, room: u16) -> Vec<Row> {
    let named = [
        ("expanded ", stats.expanded),
        ("frontier ", stats.frontier),
        ("seen ", stats.seen),
        ("depth ", stats.depth),
    ];
    let bare = rate
        .map(|rate| format!("{}/s", short(rate)))
        .into_iter()
        .chain([words::bytes(stats.memory), format!("{:6}", words::duration(stats.elapsed))]);
    let pieces = named.map(|(name, value)| vec![(Tone::Faint, name.into()), (Tone::Plain, short(value))]);
    flowed(pieces.into_iter().chain(bare.map(|value| vec![(Tone::Faint, value)])).map(Piece::plain), room)
}

/// The counters of running work, and a chart of its rate.
pub fn progress(running: &Running, room: u16) -> Vec<Spans> {
    const LEVELS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let rates = &running.rates[running.rates.len().saturating_sub(room.into())..];
    let most = rates.iter().copied().max().unwrap_or(0).max(1);
    let chart =
        rates.iter().map(|rate| LEVELS[(u128::from(*rate) * 7 / u128::from(most)) as usize]).collect();
    let counters = counters(&running.stats, running.rates.last().copied(), room);
    counters
        .into_iter()
        .map(|row| row.into_iter().flat_map(|piece| piece.spans).collect())
        .chain([vec![(Tone::Key, chart)]])
        .collect()
}
