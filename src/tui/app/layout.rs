//! Which places are on screen, and where. The left column holds the editor or a pane at the side; the right one holds
//! the river or the game, and under the river the solver.

use ratatui::layout::Rect;

use super::{App, bars};
use crate::tui::panes::{Event, Extent, Layout, Place};
use crate::tui::view::area::{cut_bottom, cut_left, cut_top, share};
use crate::tui::view::canvas::Canvas;
use crate::tui::view::input::Target;

/// Below this width only one column is shown.
const TWO_COLUMNS: u16 = 64;
/// From this width on there is room to read the text beside the river, and the columns keep their size
/// whichever has the keys.
const WIDE: u16 = 110;

/// A target, where it was drawn, and by the pane of which place. The bottom bar has no place.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub area: Rect,
    pub target: Target,
    pub place: Option<Place>,
}

impl App {
    /// Whether the puzzle's words, or a pane that was opened, are of more use than its text, unless that is edited.
    fn prefers_side(&self) -> bool {
        let has_nothing_to_mend = self.cx.scenario().is_some() && self.cx.checked.diagnostics.is_empty();
        self.side_pane().is_some()
            || self.cx.game.is_some()
            || (self.screen.width < WIDE && has_nothing_to_mend)
    }

    fn extent(&self, place: Place, room: Rect) -> Option<Extent> {
        Some(self.panes[self.top(place)?].extent(room, &self.cx))
    }

    pub(super) fn lay_out(&mut self) {
        let mut tab_order = vec![Place::River];
        if self.cx.game.is_none() {
            tab_order.extend([Place::Solver, Place::Editor]);
        }
        tab_order.extend(self.prefers_side().then_some(Place::Side));
        if self.cx.focus != Place::Editor && !tab_order.contains(&self.cx.focus) {
            self.cx.focus = Place::River;
        }
        let (body, bar) = cut_bottom(self.screen, 1);
        let (banner, room) = cut_top(body, bars::banner(&self.cx, body.width).len() as u16);
        let shows_side = self.cx.focus != Place::Editor && self.prefers_side();
        let (left, right) = self.columns(room, shows_side);
        let solver_rows = match self.extent(Place::Solver, right) {
            _ if self.cx.is_zoomed && self.cx.focus == Place::Solver => right.height,
            _ if self.cx.is_zoomed || (right.height < 16 && right.y > room.y) => 0,
            Some(Extent::Rows(rows)) => rows,
            Some(Extent::Columns(_)) | None => 0,
        };
        let (river, solver) = cut_bottom(right, solver_rows);
        let [editor, side] = if shows_side { [Rect::default(), left] } else { [left, Rect::default()] };
        let has_side_pane = self.side_pane().is_some();
        self.cx.layout = Layout { banner, editor, side, river, solver, body, bar, tab_order, has_side_pane };
        for (index, area) in self.on_screen().into_iter().rev() {
            self.send(index, Event::Shown(area));
        }
    }

    fn columns(&self, room: Rect, shows_side: bool) -> (Rect, Rect) {
        let focus = self.cx.focus;
        if self.cx.is_zoomed || room.width < TWO_COLUMNS {
            return cut_left(room, if matches!(focus, Place::Editor | Place::Side) { room.width } else { 0 });
        }
        let columns = match self.extent(Place::Side, room).filter(|_| shows_side) {
            Some(Extent::Rows(rows)) => return cut_top(room, rows),
            // The pane that has the keys must be seen.
            Some(Extent::Columns(columns)) if columns >= room.width && focus != Place::Side => room.width / 2,
            Some(Extent::Columns(columns)) => columns,
            None if room.width >= WIDE => share(room.width, 50).min(84),
            None => share(room.width, if focus == Place::Editor { 63 } else { 42 }),
        };
        cut_left(room, columns)
    }

    /// The panes that can be seen, with their areas, from the bottom up.
    fn on_screen(&self) -> Vec<(usize, Rect)> {
        let layout = &self.cx.layout;
        let cover = self.top(Place::Screen);
        let tiles = [
            (Place::Editor, layout.editor),
            (Place::Side, layout.side),
            (Place::River, layout.river),
            (Place::Solver, layout.solver),
        ];
        let tiles = tiles
            .into_iter()
            .filter(|_| cover.is_none())
            .filter_map(|(place, area)| Some((self.top(place)?, area)));
        let popups =
            (cover.unwrap_or(0)..self.panes.len()).filter_map(|index| match self.panes[index].place() {
                Place::Popup | Place::Screen => Some((index, layout.body)),
                Place::Bar if Some(index) == self.popup() => Some((index, layout.bar)),
                _ => None,
            });
        tiles.chain(popups).filter(|(_, area)| !area.is_empty()).collect()
    }

    pub fn draw(&mut self, frame: &mut ratatui::Frame) {
        if frame.area() != self.screen {
            self.screen = frame.area();
            self.lay_out();
        }
        let mut canvas = Canvas::new(frame.buffer_mut(), self.cx.settings.look);
        let mut hits = Vec::new();
        bars::draw_banner(&mut canvas, &self.cx);
        for (index, area) in self.on_screen() {
            let (pane, place) = (&self.panes[index], self.panes[index].place());
            canvas.is_focused = place == self.cx.focus || Some(index) == self.popup();
            canvas.is_over_panes = place.is_popup();
            if place.is_popup() {
                canvas.cursor = None;
                hits.clear();
            }
            pane.draw(&mut canvas, area, &self.cx);
            hits.extend(canvas.hits.drain(..).map(|(area, target)| Hit { area, target, place: Some(place) }));
        }
        if self.active().place() != Place::Bar {
            bars::draw_bottom(&mut canvas, self);
            hits.extend(canvas.hits.drain(..).map(|(area, target)| Hit { area, target, place: None }));
        }
        if canvas.look.ascii {
            canvas.reduce_to_ascii();
        }
        if let Some(cursor) = canvas.cursor.filter(|&cursor| self.screen.contains(cursor)) {
            frame.set_cursor_position(cursor);
        }
        self.hits = hits;
    }
}
