//! Remakes the README's animation from the real drawing code, as an SVG whose rows take turns to be visible.

use std::collections::BTreeMap;
use std::time::Duration;

use crossterm::event::{Event, KeyCode};
use ratatui_core::buffer::Cell;
use ratatui_core::style::{Color, Modifier};
use riverx_tui::internals::{Colours, Look, Settings};
use unicode_width::UnicodeWidthStr;

use crate::bench::Bench;

const SIZE: (u16, u16) = (140, 40);
const CELL: (usize, usize) = (9, 18);
const INK: &str = "#d8dade";
const PAPER: &str = "#15171c";

/// One of the terminal's 256 colours.
fn hex(colour: Color, otherwise: &str) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        Color::Rgb(red, green, blue) => [red, green, blue],
        Color::Indexed(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Indexed(index @ 16..) => {
            [(index - 16) / 36, (index - 16) / 6 % 6, (index - 16) % 6].map(level)
        }
        _ => return otherwise.into(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn rectangle(x: usize, y: usize, width: usize, height: usize, fill: &str) -> String {
    format!("<rect x='{x}' y='{y}' width='{width}' height='{height}' fill='{fill}'/>")
}

/// How much of a cell a block fills, from the top or the bottom. Fonts leave gaps between blocks, so they are drawn
/// as shapes.
fn block(symbol: &str) -> Option<std::ops::Range<usize>> {
    let eighths = "▁▂▃▄▅▆▇█".chars().position(|block| symbol.starts_with(block)).map(|index| index + 1);
    eighths.map(|eighths| CELL.1 - CELL.1 * eighths / 8..CELL.1).or((symbol == "▀").then_some(0..CELL.1 / 2))
}

/// Cells of one ink and weight. Each letter has its own place, since fonts differ in width.
fn text(cells: &[(usize, &Cell)], y: usize) -> String {
    let first = cells[0].1;
    let weight = if first.modifier.contains(Modifier::BOLD) { " font-weight='700'" } else { "" };
    let middles: Vec<String> =
        cells.iter().map(|(x, cell)| (x + CELL.0 * cell.symbol().width() / 2).to_string()).collect();
    let letters: String = cells.iter().map(|(_, cell)| cell.symbol()).collect();
    let letters = letters.replace('&', "&amp;").replace('<', "&lt;");
    format!(
        "<text x='{}' y='{}' fill='{}'{weight}>{letters}</text>",
        middles.join(" "),
        y + 14,
        hex(first.fg, INK)
    )
}

fn row(cells: &[Cell], y: usize) -> String {
    let mut cells = cells.to_vec();
    for cell in cells.iter_mut().filter(|cell| cell.modifier.contains(Modifier::REVERSED)) {
        (cell.fg, cell.bg) = (
            if cell.bg == Color::Reset { Color::Indexed(233) } else { cell.bg },
            if cell.fg == Color::Reset { Color::Indexed(253) } else { cell.fg },
        );
    }
    let placed: Vec<(usize, &Cell)> = (0..).step_by(CELL.0).zip(&cells).collect();
    let papers =
        placed.chunk_by(|one, other| one.1.bg == other.1.bg).filter(|run| run[0].1.bg != Color::Reset);
    let papers =
        papers.map(|run| rectangle(run[0].0, y, run.len() * CELL.0, CELL.1, &hex(run[0].1.bg, PAPER)));
    let blocks = placed.chunk_by(|one, other| (one.1.symbol(), one.1.fg) == (other.1.symbol(), other.1.fg));
    let blocks = blocks.filter_map(|run| {
        let (x, cell) = run[0];
        let part = block(cell.symbol())?;
        Some(rectangle(x, y + part.start, run.len() * CELL.0, part.len(), &hex(cell.fg, INK)))
    });
    let letters: Vec<_> = placed
        .iter()
        .copied()
        .filter(|(_, cell)| cell.symbol() != " " && block(cell.symbol()).is_none())
        .collect();
    let is_alike = |one: &Cell, other: &Cell| {
        (one.fg, one.modifier) == (other.fg, other.modifier)
            && one.symbol().width() + other.symbol().width() == 2
    };
    papers
        .chain(blocks)
        .chain(letters.chunk_by(|one, other| is_alike(one.1, other.1)).map(|run| text(run, y)))
        .collect()
}

struct Film {
    bench: Bench,
    /// Each row that is ever shown, with the milliseconds at which it comes and goes.
    rows: BTreeMap<String, Vec<u64>>,
    now: u64,
}

impl Film {
    fn hold(&mut self, millis: u64) -> &mut Self {
        for (cells, y) in self.bench.app.draw().content.chunks(SIZE.0.into()).zip((0..).step_by(CELL.1)) {
            let changes = self.rows.entry(row(cells, y)).or_default();
            if changes.pop_if(|gone| *gone == self.now).is_none() {
                changes.push(self.now);
            }
            changes.push(self.now + millis);
        }
        self.now += millis;
        self
    }

    fn step(&mut self) {
        self.bench.app.input(Event::Key(KeyCode::Right.into()));
        for _ in 0..4 {
            self.bench.app.wait(Duration::from_millis(91));
            self.hold(100);
        }
        self.hold(450);
    }

    /// A viewer that cannot animate shows the first frame.
    fn svg(&self) -> String {
        let (width, height) = (usize::from(SIZE.0) * CELL.0, usize::from(SIZE.1) * CELL.1);
        let animated = |(row, changes): (&String, &Vec<u64>)| {
            let (values, skipped) =
                if changes[0] == 0 { (["visible", "hidden"], 1) } else { (["hidden", "visible"], 0) };
            let times = [&0].into_iter().chain(&changes[skipped..]).filter(|&&time| time < self.now);
            let times: Vec<String> =
                times.map(|&time| format!("{:.4}", time as f64 / self.now as f64)).collect();
            let turns: Vec<&str> = values.into_iter().cycle().take(times.len()).collect();
            format!(
                "<g visibility='{}'><animate attributeName='visibility' calcMode='discrete' dur='{}ms' repeatCount='indefinite' keyTimes='{}' values='{}'/>{row}</g>\n",
                values[0],
                self.now,
                times.join(";"),
                turns.join(";")
            )
        };
        let style = "font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='15' text-anchor='middle' shape-rendering='crispEdges'";
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' {style}>\n{}\n{}</svg>\n",
            rectangle(0, 0, width, height, PAPER),
            self.rows.iter().map(animated).collect::<String>()
        )
    }
}

#[test]
#[ignore = "writes assets/workbench.svg"]
fn remake_the_picture() {
    let look = Look { colours: Colours::True, ascii: false };
    let mut film = Film {
        bench: Bench::built_in("wolf-goat-cabbage", SIZE, Settings { look, ..Settings::default() }),
        rows: BTreeMap::new(),
        now: 0,
    };
    film.hold(1_200);
    (0..4).for_each(|_| film.step());
    film.hold(1_200).bench.press("Home e Down End");
    film.hold(600);
    for letter in ", Sheep".chars() {
        film.bench.app.input(Event::Key(KeyCode::Char(letter).into()));
        film.hold(130);
    }
    film.bench.app.settle();
    film.bench.shows("Solved");
    film.hold(2_200).bench.press("Esc m").shows("Map");
    film.hold(1_200);
    for _ in 0..2 {
        film.bench.press("Down");
        film.hold(1_200);
    }
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/workbench.svg"), film.svg()).unwrap();
}
