//! A headless workbench in a folder of its own.

use std::path::{Path, PathBuf};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use riverx_tui::internals::{Headless, Settings};
use unicode_width::UnicodeWidthStr;

pub const SMALL: (u16, u16) = (80, 24);
pub const LARGE: (u16, u16) = (140, 40);

pub struct Bench {
    pub app: Headless,
    pub folder: tempfile::TempDir,
}

pub fn wolf() -> &'static str {
    crate::common::built_in("wolf-goat-cabbage.json")
}

/// `^s` is Ctrl+S.
fn key(name: &str) -> KeyEvent {
    let (modifiers, name) = match (name.strip_prefix('^'), name.strip_prefix("Shift+")) {
        (Some(rest), _) => (KeyModifiers::CONTROL, rest),
        (_, Some(rest)) => (KeyModifiers::SHIFT, rest),
        _ => name.strip_prefix("Alt+").map_or((KeyModifiers::NONE, name), |rest| (KeyModifiers::ALT, rest)),
    };
    let code = match name {
        "Enter" => KeyCode::Enter,
        "Esc" => KeyCode::Esc,
        "Tab" => KeyCode::Tab,
        "Space" => KeyCode::Char(' '),
        "Backspace" => KeyCode::Backspace,
        "Delete" => KeyCode::Delete,
        "Left" => KeyCode::Left,
        "Right" => KeyCode::Right,
        "Up" => KeyCode::Up,
        "Down" => KeyCode::Down,
        "Home" => KeyCode::Home,
        "End" => KeyCode::End,
        "PageUp" => KeyCode::PageUp,
        "PageDown" => KeyCode::PageDown,
        "BackTab" => KeyCode::BackTab,
        _ if name.len() == 2 && name.starts_with('F') => KeyCode::F(name[1..].parse().unwrap()),
        _ => KeyCode::Char(name.parse().unwrap_or_else(|_| panic!("no key {name}"))),
    };
    KeyEvent::new(code, modifiers)
}

impl Bench {
    /// Opens a built-in puzzle, or with no name the library.
    pub fn built_in(name: &str, size: (u16, u16), settings: Settings) -> Self {
        Self::open(
            tempfile::tempdir().unwrap(),
            Some(Path::new(name)).filter(|_| !name.is_empty()),
            size,
            settings,
        )
    }

    /// As `riverx-tui play` opens it.
    pub fn playing(path: &str, size: (u16, u16)) -> Self {
        Self::built_in(
            path,
            size,
            Settings { intent: riverx_tui::internals::Intent::Play, ..Settings::default() },
        )
    }

    pub fn with_file(bytes: impl AsRef<[u8]>, size: (u16, u16)) -> Self {
        Self::with_file_and(bytes, size, Settings::default())
    }

    pub fn with_file_and(bytes: impl AsRef<[u8]>, size: (u16, u16), settings: Settings) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("puzzles/p.json");
        std::fs::create_dir(file.parent().unwrap()).unwrap();
        std::fs::write(&file, bytes).unwrap();
        Self::open(folder, Some(&file), size, settings)
    }

    pub fn open(
        folder: tempfile::TempDir,
        path: Option<&Path>,
        size: (u16, u16),
        settings: Settings,
    ) -> Self {
        let mut app = Headless::open(path, settings, size, folder.path()).unwrap();
        app.settle();
        Self { app, folder }
    }

    pub fn file(&self) -> PathBuf {
        self.folder.path().join("puzzles/p.json")
    }

    pub fn on_disk(&self) -> String {
        std::fs::read_to_string(self.file()).unwrap()
    }

    /// The text of every recovery file.
    pub fn kept(&self) -> Vec<String> {
        let files = std::fs::read_dir(self.folder.path().join("recovery")).into_iter().flatten();
        let read =
            |file: std::fs::DirEntry| serde_json::from_slice(&std::fs::read(file.path()).unwrap()).unwrap();
        files
            .flatten()
            .map(read)
            .map(|json: serde_json::Value| json["text"].as_str().unwrap().into())
            .collect()
    }

    /// Another run on the same file and the same recovery files.
    pub fn restarted(self) -> Self {
        let file = self.file();
        drop(self.app);
        Self::open(self.folder, Some(&file), LARGE, Settings::default())
    }

    /// Presses keys, and leaves any work that they start undone.
    pub fn tap(&mut self, keys: &str) -> &mut Self {
        keys.split_whitespace().for_each(|name| self.app.input(Event::Key(key(name))));
        self
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        keys.split_whitespace().for_each(|name| self.tap(name).app.settle());
        self
    }

    pub fn write(&mut self, text: &str) -> &mut Self {
        text.chars().for_each(|letter| self.app.input(Event::Key(KeyCode::Char(letter).into())));
        self.app.settle();
        self
    }

    /// Selects some text in the editor, and types over it.
    pub fn change(&mut self, old: &str, new: &str) -> &mut Self {
        self.press("Esc e ^Home ^f").write(old).press("Esc").write(new)
    }

    pub fn command(&mut self, name: &str) -> &mut Self {
        self.press("^p").write(name).press("Enter")
    }

    /// Twice, since a file that is gone or empty is believed only then.
    pub fn look(&mut self) -> &mut Self {
        self.app.look_at_disk();
        self.app.look_at_disk();
        self.app.settle();
        self
    }

    pub fn screen(&mut self) -> String {
        let buffer = self.app.draw();
        let row = |cells: &[ratatui_core::buffer::Cell]| {
            let mut row = String::new();
            let mut covered_to = 0;
            for (x, cell) in cells.iter().enumerate() {
                // The cell after a wide character holds nothing of its own.
                if x >= covered_to {
                    row.push_str(cell.symbol());
                    covered_to = x + cell.symbol().width();
                }
            }
            row.trim_end().to_owned()
        };
        buffer.content.chunks(buffer.area.width.max(1).into()).map(row).collect::<Vec<_>>().join("\n")
    }

    /// The column and row where a text last shows.
    pub fn spot(&mut self, text: &str) -> (u16, u16) {
        let screen = self.screen();
        let spots = screen
            .lines()
            .zip(0..)
            .filter_map(|(line, y)| Some((line[..line.rfind(text)?].width() as u16, y)));
        spots.last().unwrap_or_else(|| panic!("no {text} on\n{screen}"))
    }

    pub fn click(&mut self, text: &str) -> &mut Self {
        let spot = self.spot(text);
        self.click_at(spot)
    }

    /// Where a text shows on a colour of the picture, and so not in a story or a list.
    pub fn spot_in_picture(&mut self, text: &str) -> (u16, u16) {
        let screen = self.screen();
        let buffer = self.app.draw();
        let mut spots = screen.lines().zip(0..).flat_map(|(line, y)| {
            line.match_indices(text).map(move |(at, _)| (line[..at].width() as u16, y))
        });
        let spot = spots.find(|&spot| buffer[spot].bg != ratatui_core::style::Color::Reset);
        spot.unwrap_or_else(|| panic!("no {text} in the picture on\n{screen}"))
    }

    pub fn click_in_picture(&mut self, text: &str) -> &mut Self {
        let spot = self.spot_in_picture(text);
        self.click_at(spot)
    }

    fn click_at(&mut self, (column, row): (u16, u16)) -> &mut Self {
        self.app.input(Event::Mouse(MouseEvent {
            kind: MouseEventKind::Down(MouseButton::Left),
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }));
        self.app.settle();
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} on\n{screen}");
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(text), "{text:?} on\n{screen}");
        self
    }
}
