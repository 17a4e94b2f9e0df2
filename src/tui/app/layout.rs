//! Which places are on screen, and where. The river or the game gets all the room that the others do not need. To its
//! left stands the editor or a pane at the side. The solver is under the editor on a wide screen, else under the river.

use ratatui_core::layout::Rect;

use super::{App, bars};
use crate::tui::panes::{Event, Extent, Layout, Place, WIDE};
use crate::tui::view::area::{cut_bottom, cut_left, cut_top, share};
use crate::tui::view::canvas::Canvas;
use crate::tui::view::input::Target;
use crate::tui::view::text::width;

/// Below this width only one column is shown.
const TWO_COLUMNS: u16 = 64;
/// Beside the river the editor is at least this wide, and grows by steps so that typing seldom moves the picture.
const LEAST_EDITOR: u16 = 40;
const EDITOR_STEP: u16 = 6;
/// While one types, the guide and the problems under the text need more.
const LEAST_WRITING: u16 = 56;
/// A narrow screen of this many rows has room for the puzzle's words above the river.
const TALL: u16 = 32;

/// A target, where it was drawn, and by the pane of which place. The bottom bar has no place.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub area: Rect,
    pub target: Target,
    pub place: Option<Place>,
}

impl App {
    /// Whether the screen is too narrow to show a text that needs no mending.
    fn hides_text(&self) -> bool {
        self.screen.width < WIDE && self.cx.scenario().is_some() && self.cx.checked.diagnostics.is_empty()
    }

    /// Whether the puzzle's words, or a pane that was opened, are of more use than its text, unless that is edited.
    fn prefers_side(&self) -> bool {
        self.side_pane().is_some()
            || self.cx.game.is_some()
            || (self.hides_text() && self.screen.height >= TALL)
    }

    /// The columns that the start of the text needs, with the editor's box and gutter. A story may as well wrap.
    fn text_width(&self) -> u16 {
        let text = self.cx.editor.text();
        let longest = text[..text.floor_char_boundary(4_000)]
            .lines()
            .filter(|line| !line.starts_with("story:"))
            .map(width)
            .max()
            .unwrap_or(0);
        (longest + 8).next_multiple_of(EDITOR_STEP).max(LEAST_EDITOR)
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
        self.cx.layout.body = body;
        let (banner, room) = cut_top(body, bars::banner(&self.cx, body.width).len() as u16);
        let shows_side = self.cx.focus != Place::Editor && self.prefers_side();
        let (left, right) = self.columns(room, shows_side);
        let is_under_editor = !shows_side && room.width >= WIDE && !self.cx.is_zoomed;
        let column = if is_under_editor { left } else { right };
        let solver_rows = match self.extent(Place::Solver, column) {
            _ if self.cx.is_zoomed && self.cx.focus == Place::Solver => column.height,
            _ if self.cx.is_zoomed => 0,
            // Beside a study, its figures would be taken for the study's.
            _ if shows_side && self.side_pane().is_some() && self.cx.focus != Place::Solver => 0,
            Some(Extent::Rows(rows)) => rows,
            _ => 0,
        };
        let (above, solver) = cut_bottom(column, solver_rows);
        let (left, river) = if is_under_editor { (above, right) } else { (left, above) };
        let (river, foot) = match self
            .extent(Place::Side, room)
            .filter(|_| shows_side && !left.is_empty() && !river.is_empty())
        {
            Some(Extent::WithFoot { rows, .. }) => cut_bottom(river, rows),
            _ => (river, Rect::default()),
        };
        let [editor, side] = if shows_side { [Rect::default(), left] } else { [left, Rect::default()] };
        let has_side_pane = self.side_pane().is_some();
        self.cx.layout =
            Layout { banner, editor, side, river, solver, foot, body, bar, tab_order, has_side_pane };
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
            Some(Extent::Columns(columns) | Extent::WithFoot { columns, .. }) => columns,
            None if focus == Place::Editor && room.width < WIDE => share(room.width, 63),
            None if focus == Place::Editor => self.text_width().max(LEAST_WRITING).min(room.width / 2),
            None if room.width >= WIDE => self.text_width().min(share(room.width, 34)),
            None if self.hides_text() => 0,
            None => share(room.width, 42),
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

    pub fn draw(&mut self, frame: &mut ratatui_core::terminal::Frame) {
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
