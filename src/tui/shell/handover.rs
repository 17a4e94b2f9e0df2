//! Lends the terminal to the user's own editor.

use std::path::Path;
use std::process::Command;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use super::{Message, Shell};

/// The exit codes of Ctrl+C and Ctrl+\, which reach the workbench too but are meant for the editor.
const FROM_THE_KEYBOARD: [u8; 2] = [130, 131];
/// An editor that such a key ends can be gone before the signal is passed on.
const LATEST_SIGNAL: Duration = Duration::from_secs(2);

/// Waits for the editor to end.
fn run_editor(file: &Path) -> Result<(), String> {
    let setting = |name| std::env::var(name).ok().filter(|line| !line.trim().is_empty());
    let line = setting("VISUAL").or_else(|| setting("EDITOR"));
    let line =
        line.ok_or("No editor is set: start the workbench with VISUAL or EDITOR naming one, such as nano")?;
    let failed = |why: &dyn std::fmt::Display| format!("The editor \"{line}\" failed: {why}");
    let words = shell_words::split(&line).map_err(|error| failed(&error))?;
    let (program, arguments) = words.split_first().ok_or_else(|| failed(&"it names no program"))?;
    // A relative path could be taken for an option.
    let file = std::path::absolute(file).map_err(|error| failed(&error))?;
    let status = Command::new(program).args(arguments).arg(file).status().map_err(|error| failed(&error))?;
    if status.success() { Ok(()) } else { Err(failed(&status)) }
}

impl Shell {
    pub(super) fn was_meant_for_editor(&self, code: u8) -> bool {
        FROM_THE_KEYBOARD.contains(&code)
            && self.editor_ended.is_some_and(|ended| ended.elapsed() < LATEST_SIGNAL)
    }

    /// Returns the exit code, if the run is to end. Otherwise a last message says how the editor fared.
    pub(super) fn hand_over(&mut self, file: &Path, messages: &Receiver<Message>) -> Option<u8> {
        let _pause = self.keys.pause();
        self.screen.leave();
        let (file, sender) = (file.to_owned(), self.sender.clone());
        // On a thread, since an editor that is suspended must take the workbench with it.
        let edit = move || sender.send(Message::Edited(run_editor(&file))).is_ok();
        if let Err(error) = std::thread::Builder::new().spawn(edit) {
            let _ = self
                .sender
                .send(Message::Edited(Err(format!("The system gives no thread for the editor: {error}"))));
        }
        loop {
            match messages.recv().ok()? {
                edited @ Message::Edited(_) => {
                    self.editor_ended = Some(Instant::now());
                    return self.sender.send(edited).is_err().then_some(super::HUNG_UP);
                }
                Message::Terminate(code) if !FROM_THE_KEYBOARD.contains(&code) => return Some(code),
                #[cfg(unix)]
                Message::Suspend => self.screen.suspend(),
                _ => {}
            }
        }
    }
}
