//! `draw(state)`: panes that only draw.

mod bars;
mod board;
mod canvas;
mod editor;
mod layout;
mod overlay;
mod problems;
mod river;
mod solver;
mod stage;
mod steps;
mod syntax;
mod theme;

pub use layout::Panes;
pub use overlay::scroll_positions;

use self::canvas::Canvas;
use super::app::{App, Hits};

/// Returns what can be clicked.
pub fn draw(app: &App, frame: &mut ratatui::Frame) -> Hits {
    let (screen, panes) = (frame.area(), Panes::within(app, frame.area()));
    let mut canvas =
        Canvas { buffer: frame.buffer_mut(), look: app.settings.look, hits: Hits::new(), cursor: None };
    editor::draw(&mut canvas, app, &panes);
    stage::draw(&mut canvas, app, panes.river);
    solver::draw(&mut canvas, app, panes.solver);
    bars::draw(&mut canvas, app, &panes);
    overlay::draw(&mut canvas, app, screen);
    if app.settings.look.ascii {
        canvas.reduce_to_ascii();
    }
    let Canvas { hits, cursor, .. } = canvas;
    if let Some(cursor) = cursor.filter(|&cursor| screen.contains(cursor)) {
        frame.set_cursor_position(cursor);
    }
    hits
}
