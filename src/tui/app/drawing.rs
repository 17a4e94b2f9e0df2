//! Drawing a frame: the panes where the layout has put them, and then the bars and the overlay.

use super::{App, Mode, bars, popups};
use crate::base::diagnostic::Span;
use crate::tui::panes::editor;
use crate::tui::target::{Hits, Pane, Target};
use crate::tui::view::canvas::Canvas;

impl App {
    pub fn draw(&mut self, frame: &mut ratatui::Frame) {
        if frame.area() != self.screen {
            self.screen = frame.area();
            self.lay_out();
        }
        let Self { workspace, layout, focus, screen, .. } = &*self;
        let look = workspace.settings.look;
        let mut canvas = Canvas {
            buffer: frame.buffer_mut(),
            look,
            hits: Hits::new(),
            cursor: None,
            is_over_panes: false,
        };
        editor::draw(&mut canvas, &layout.editor, workspace, *focus, &self.lit_rules());
        canvas.hit(layout.reader, Target::Pane(Pane::Reader));
        match &self.study {
            Some(study) => {
                study.draw(&mut canvas, layout.reader, workspace, self.river.step(), *focus == Pane::Reader)
            }
            None => self.words.pane.draw(&mut canvas, layout.reader, *focus == Pane::Reader, None),
        }
        canvas.hit(layout.river, Target::Pane(Pane::River));
        match &self.mode {
            Mode::Work => {
                self.river.draw(&mut canvas, layout.river, workspace, *focus == Pane::River);
                self.solver.draw(&mut canvas, layout.solver, workspace, *focus);
            }
            Mode::Play(game) => {
                let offer = game.is_won().then(|| self.sequel().offer()).flatten();
                game.draw(&mut canvas, layout.river, workspace, *focus == Pane::River, offer.as_deref());
            }
        }
        canvas.is_over_panes = true;
        bars::draw(&mut canvas, self);
        popups::draw(&mut canvas, self, *screen);
        if look.ascii {
            canvas.reduce_to_ascii();
        }
        let Canvas { hits, cursor, .. } = canvas;
        if let Some(cursor) = cursor.filter(|&cursor| screen.contains(cursor)) {
            frame.set_cursor_position(cursor);
        }
        self.hits = hits;
    }

    /// The rules to mark in the editor: the one that refused a crossing, a conflict, or the transitions that fired.
    fn lit_rules(&self) -> Vec<Span> {
        match &self.mode {
            Mode::Play(game) => game.refusing_rule().into_iter().collect(),
            Mode::Work => [self.workspace.conflict(), self.river.lit_rules(&self.workspace)].concat(),
        }
    }
}
