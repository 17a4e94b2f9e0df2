//! Where each pane goes. It follows from the state alone, so that the app can scroll by it too.

use ratatui::layout::{Margin, Rect};

use super::{bars, problems, solver};
use crate::tui::app::{App, Pane};

/// Below this width only one column is shown.
const TWO_COLUMNS: u16 = 64;
/// From this width on, the columns keep their size whichever has the keys.
const ROOMY: u16 = 120;

/// Panes that are not shown are empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Panes {
    pub banner: Rect,
    pub editor: Rect,
    pub gutter: Rect,
    pub text: Rect,
    /// With its divider and the box's sides.
    pub problems: Rect,
    pub river: Rect,
    pub solver: Rect,
    pub bar: Rect,
}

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

pub fn centre(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

impl Panes {
    pub fn of(app: &App) -> Self {
        Self::within(app, app.screen)
    }

    pub fn within(app: &App, screen: Rect) -> Self {
        let (rest, bar) = cut_bottom(screen, 1);
        let (banner, body) = cut_top(rest, bars::banner(app, screen.width).len() as u16);
        let percent = match (app.focus == Pane::Editor, body.width) {
            (is_editing, width) if app.is_zoomed || width < TWO_COLUMNS => 100 * u32::from(is_editing),
            (_, ROOMY..) => 50.min(8_400 / u32::from(body.width)),
            (true, _) => 63,
            (false, _) => 36,
        };
        let (editor, right) = cut_left(body, (u32::from(body.width) * percent / 100) as u16);

        let inside = editor.inner(Margin::new(1, 1));
        let wanted = problems::lines(app, inside.width.saturating_sub(2)).len() as u16;
        // While editing, the room stays the same whether or not there is something to say.
        let least = if app.focus == Pane::Editor { 3 } else { 0 };
        let rows = wanted.max(least).min(inside.height / 3);
        let (lines, problems) = cut_bottom(inside, if rows == 0 { 0 } else { rows + 1 });
        let (gutter, text) = cut_left(lines, app.editor.line_count().max(10).ilog10() as u16 + 3);

        let wanted = solver::lines(app, right.width.saturating_sub(4)).len() as u16;
        let least = if right.height >= 32 { 5 } else { 3 };
        let (river, solver) = cut_bottom(right, (wanted.max(least) + 2).min(right.height * 9 / 20));
        let problems = Rect { x: editor.x, width: editor.width, ..problems };
        Self { banner, editor, gutter, text, problems, river, solver, bar }
    }
}
