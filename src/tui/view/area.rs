//! Cutting rectangles.

use ratatui_core::layout::{Margin, Rect};

/// The first rows of an area, and the rest.
pub fn cut_top(area: Rect, rows: u16) -> (Rect, Rect) {
    let rows = rows.min(area.height);
    (Rect { height: rows, ..area }, Rect { y: area.y + rows, height: area.height - rows, ..area })
}

/// The rest of an area, and its last rows.
pub fn cut_bottom(area: Rect, rows: u16) -> (Rect, Rect) {
    cut_top(area, area.height.saturating_sub(rows))
}

pub fn cut_left(area: Rect, columns: u16) -> (Rect, Rect) {
    let columns = columns.min(area.width);
    (Rect { width: columns, ..area }, Rect { x: area.x + columns, width: area.width - columns, ..area })
}

pub fn share(length: u16, percent: u32) -> u16 {
    (u32::from(length) * percent / 100) as u16
}

pub fn centre(area: Rect, width: u16, height: u16) -> Rect {
    let width = width.min(area.width);
    let height = height.min(area.height);
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// The area less a column on each side.
pub fn padded(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

/// The first of `count` rows to show so that `focus` is near the middle.
pub fn window(focus: usize, count: usize, height: u16) -> usize {
    focus.saturating_sub(usize::from(height.saturating_sub(1)) / 2).min(count.saturating_sub(height.into()))
}

/// The part of a row that was drawn on, given the rest that the drawing returned.
pub fn used(row: Rect, rest: Rect) -> Rect {
    Rect { width: row.width - rest.width, ..row }
}

/// Some rows inside a box, widened to take in the sides of the box.
pub fn across(whole: Rect, rows: Rect) -> Rect {
    Rect { x: whole.x, width: whole.width, ..rows }
}

pub fn top_rows(area: Rect, rows: u16) -> Rect {
    Rect { height: rows.min(area.height), ..area }
}

pub fn without_top(area: Rect, rows: u16) -> Rect {
    let (_, rest) = cut_top(area, rows);
    rest
}

pub fn bottom_rows(area: Rect, rows: u16) -> Rect {
    let (_, bottom) = cut_bottom(area, rows);
    bottom
}

pub fn left_columns(area: Rect, columns: u16) -> Rect {
    Rect { width: columns.min(area.width), ..area }
}

pub fn without_left(area: Rect, columns: u16) -> Rect {
    let (_, rest) = cut_left(area, columns);
    rest
}
