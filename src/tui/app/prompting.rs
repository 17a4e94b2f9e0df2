//! Opening a prompt, typing into it, and acting on what was typed.

use std::path::PathBuf;

use crossterm::event::KeyCode;

use super::App;
use super::fields::type_into;
use crate::tui::command::Key;
use crate::tui::event::{Completed, Effect};
use crate::tui::overlay::Overlay;
use crate::tui::prompt::{Prompt, PromptPurpose, typed_path};
use crate::tui::question::Reply;

impl App {
    pub(super) fn prompt(&mut self, purpose: PromptPurpose, suggestion: String) {
        self.overlay = Some(Overlay::Prompt(Prompt { purpose, text: suggestion, is_suggested: true }));
    }

    /// The path that Enter would write to, if a prompt asks for one.
    pub fn path_to_write(&self) -> Option<PathBuf> {
        match &self.overlay {
            Some(Overlay::Prompt(Prompt { purpose: PromptPurpose::SaveAs, text, .. })) => {
                Some(self.with_ending(typed_path(text)))
            }
            Some(Overlay::Prompt(Prompt { purpose: PromptPurpose::Export(_), text, .. })) => {
                Some(typed_path(text))
            }
            _ => None,
        }
    }

    pub(super) fn press_in_prompt(&mut self, prompt: Prompt, key: Key) {
        let Prompt { mut purpose, mut text, is_suggested } = prompt;
        if is_suggested && matches!(key, Key::Plain(KeyCode::Char(_))) {
            text.clear();
        }
        let is_typed = type_into(&mut text, key);
        match (&mut purpose, key) {
            (PromptPurpose::Find(from), _) if is_typed => self.find(&text, *from),
            (PromptPurpose::Find(from), Key::Plain(KeyCode::Enter | KeyCode::Down) | Key::Ctrl('f')) => {
                *from = self.workspace.editor.cursor();
                if text.is_empty() {
                    text.clone_from(&self.last_search);
                }
                self.find(&text, *from);
            }
            (purpose, Key::Plain(KeyCode::Tab)) if purpose.takes_a_path() => {
                self.workspace.effects.push(Effect::Complete(text.clone()));
            }
            (_, Key::Plain(KeyCode::Enter)) if !text.trim().is_empty() => return self.submit(purpose, &text),
            _ => {}
        }
        self.overlay = Some(Overlay::Prompt(Prompt { purpose, text, is_suggested: false }));
    }

    fn find(&mut self, text: &str, from: usize) {
        self.last_search = text.into();
        if !text.is_empty() && !self.workspace.editor.find(text, from) {
            self.workspace.complain("Not found");
        }
    }

    pub(super) fn completed(&mut self, Completed { text: completed, choices }: Completed) {
        let Some(Overlay::Prompt(Prompt { text, .. })) = &mut self.overlay else { return };
        *text = completed;
        match choices.len() {
            0 => self.workspace.complain("No file starts so"),
            1 => {}
            _ => self.workspace.say(crate::base::words::list(choices, "or")),
        }
    }

    fn submit(&mut self, purpose: PromptPurpose, text: &str) {
        let path = typed_path(text);
        match purpose {
            PromptPurpose::SaveAs if self.workspace.document.origin.path() == Some(&path) => self.save(),
            PromptPurpose::SaveAs => self.save_to(self.with_ending(path), None),
            PromptPurpose::Verify => self.verify_typed(text),
            PromptPurpose::Sweep => self.sweep(text),
            PromptPurpose::Export(format) => self.export(format, path, Reply::No),
            PromptPurpose::Find(_) => {}
        }
    }
}
