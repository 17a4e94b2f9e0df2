//! The mouse focuses, scrolls, places the cursor, and picks.

use crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::{App, Mode};
use crate::tui::command::{Command, GameCommand, RiverCommand, Way};
use crate::tui::overlay::Overlay;
use crate::tui::target::{Pane, Target};

impl App {
    pub(super) fn point(&mut self, event: MouseEvent) {
        let at = Position::new(event.column, event.row);
        let hit = self.hits.iter().rev().find(|hit| hit.0.contains(at)).copied();
        match event.kind {
            MouseEventKind::ScrollUp => self.wheel(Way::Back, hit),
            MouseEventKind::ScrollDown => self.wheel(Way::On, hit),
            MouseEventKind::Down(MouseButton::Left) if self.overlay.is_some() => {
                self.click_with_overlay(hit.map(|hit| hit.1))
            }
            MouseEventKind::Down(MouseButton::Left) => {
                self.workspace.notice = None;
                hit.into_iter()
                    .for_each(|hit| self.click(hit, at, event.modifiers.contains(KeyModifiers::SHIFT)));
            }
            MouseEventKind::Drag(MouseButton::Left)
                if self.overlay.is_none() && self.focus == Pane::Editor =>
            {
                hit.into_iter().filter(|hit| hit.1 == Target::Text).for_each(|hit| self.click(hit, at, true));
            }
            _ => {}
        }
    }

    fn wheel(&mut self, way: Way, hit: Option<(Rect, Target)>) {
        match hit.map(|hit| hit.1) {
            _ if self.overlay.is_some() => {
                self.press(if way == Way::On { KeyCode::Down } else { KeyCode::Up }.into())
            }
            Some(Target::Text | Target::Pane(Pane::Editor)) => {
                self.workspace.editor.scroll_by(if way == Way::On { 3 } else { -3 })
            }
            Some(Target::Pane(Pane::Reader) | Target::State(_)) => self.scroll_reader(way, 3),
            Some(Target::Parameter(index)) => {
                self.solver.parameter = index;
                self.workspace.turn(index, if way == Way::On { Way::Back } else { Way::On });
            }
            Some(Target::Pane(Pane::River) | Target::Step(_) | Target::Entity(_)) => {
                self.run(match self.mode {
                    Mode::Work => Command::River(RiverCommand::Step(way)),
                    Mode::Play(_) => Command::Game(GameCommand::Point(way)),
                });
            }
            _ => {}
        }
    }

    fn click(&mut self, (area, target): (Rect, Target), at: Position, extends: bool) {
        match target {
            Target::Pane(pane) => self.focus_on(pane),
            Target::Text => {
                let offset =
                    self.workspace.editor.offset_in_view((at.y - area.y).into(), (at.x - area.x).into());
                self.workspace.editor.go(offset, extends);
                self.focus = Pane::Editor;
            }
            Target::Problem(offset) => self.go_to(offset),
            Target::Step(step) => {
                self.focus_on(Pane::River);
                self.river.jump(step);
            }
            Target::Entity(entity) => {
                self.focus_on(Pane::River);
                match &mut self.mode {
                    Mode::Play(game) => game.toggle(entity),
                    Mode::Work => self.show_details(),
                }
            }
            Target::Parameter(index) => {
                self.focus_on(Pane::Solver);
                self.solver.parameter = index;
            }
            Target::State(index) => self.pick_in_study(index),
            Target::Repair(index) => self.workspace.repair(index),
            Target::Command(command) => self.run(command),
            Target::Overlay | Target::Item(_) | Target::Key(_) => {}
        }
    }

    /// A click selects an item, and a click on the selected one takes it.
    fn click_with_overlay(&mut self, target: Option<Target>) {
        let selected = match &mut self.overlay {
            Some(Overlay::Library(picker) | Overlay::Palette(picker) | Overlay::Templates(picker)) => {
                Some((&mut picker.selected, usize::MAX))
            }
            Some(Overlay::Harder { selected, edits }) => Some((selected, edits.len())),
            Some(Overlay::Completion { selected, found }) => Some((selected, found.items.len())),
            _ => None,
        };
        match (target, selected) {
            (Some(Target::Item(index)), Some((selected, _))) if *selected == index => {
                self.press(KeyCode::Enter.into())
            }
            (Some(Target::Item(index)), Some((selected, count))) if index < count => *selected = index,
            (Some(Target::Key(letter)), _) => self.press(KeyCode::Char(letter).into()),
            (Some(Target::Overlay), _) => {}
            _ => self.press(KeyCode::Esc.into()),
        }
    }
}
