//! Remakes the README's picture from the real drawing code.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};
use riverx_tui::internals::Settings;
use unicode_width::UnicodeWidthStr;

use crate::bench::Bench;

const SIZE: (u16, u16) = (124, 30);
const CELL: (usize, usize) = (9, 18);
const PAPER: &str = "#15171c";

/// One of the terminal's 256 colours.
fn hex(colour: Color, otherwise: &str) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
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

/// Blocks are drawn as shapes, since fonts leave gaps between them.
fn glyph(cell: &Cell, x: usize, y: usize) -> String {
    let (ink, symbol) = (hex(cell.fg, "#d8dade"), cell.symbol());
    let eighths =
        "▁▂▃▄▅▆▇█".chars().position(|block| symbol.starts_with(block)).map(|index| CELL.1 * (index + 1) / 8);
    match (symbol, eighths) {
        (" ", _) => String::new(),
        ("▀", _) => rectangle(x, y, CELL.0, CELL.1 / 2, &ink),
        (_, Some(height)) => rectangle(x, y + CELL.1 - height, CELL.0, height, &ink),
        _ => {
            let weight = if cell.modifier.contains(Modifier::BOLD) { " font-weight='700'" } else { "" };
            let escaped = symbol.replace('&', "&amp;").replace('<', "&lt;");
            format!(
                "<text x='{}' y='{}' fill='{ink}'{weight}>{escaped}</text>",
                x + CELL.0 * symbol.width() / 2,
                y + 14
            )
        }
    }
}

#[test]
#[ignore = "writes assets/workbench.svg"]
fn remake_the_picture() {
    let mut bench = Bench::built_in("jailer-and-convict", SIZE, Settings::default());
    let buffer = bench.press("l l l l l").shows("Crossing 5 of 17").app.draw();
    let (width, height) = (usize::from(SIZE.0) * CELL.0, usize::from(SIZE.1) * CELL.1);
    let (mut papers, mut glyphs) = (vec![rectangle(0, 0, width, height, PAPER)], Vec::new());
    for (row, y) in buffer.content.chunks(SIZE.0.into()).zip((0..).step_by(CELL.1)) {
        let mut x = 0;
        for run in row.chunk_by(|one, other| one.bg == other.bg) {
            papers.extend(
                (run[0].bg != Color::Reset)
                    .then(|| rectangle(x, y, run.len() * CELL.0, CELL.1, &hex(run[0].bg, PAPER))),
            );
            x += run.len() * CELL.0;
        }
        glyphs.push(
            row.iter().zip((0..).step_by(CELL.0)).map(|(cell, x)| glyph(cell, x, y)).collect::<String>(),
        );
    }
    let style = "font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='15' text-anchor='middle' shape-rendering='crispEdges'";
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' {style}>\n{}\n{}\n</svg>\n",
        papers.concat(),
        glyphs.join("\n")
    );
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/workbench.svg"), svg).unwrap();
}
