//! Thousands of seeded random keys, clicks, pastes, resizes and file events.
//!
//! Random keys alone would hardly ever win a game or fill in a form, so they are mixed with `errands`, which go
//! straight to such a place. The test fails unless every one of the `sights` was drawn at some point.
//! Throughout, no text may be lost: one that is replaced, or is open at a quit, must be on disk or among the kept texts.

mod errands;
mod sights;

use std::collections::BTreeSet;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use riverx_tui::internals::{Budget, Colours, Intent, LIBRARY, Look, Settings};

use self::errands::{ANSWERS, Act, ERRANDS};
use self::sights::SIGHTS;
use crate::bench::{Bench, LARGE, SMALL, wolf};
use crate::common::Dice;

/// None of these, and no paste, can spell a path in the library, so only the test's own files are opened.
const KEYS: &str = "Enter Enter Enter Esc Esc Tab Tab BackTab Space Space Backspace Delete Left Left Right Right Right \
    Up Down Down Home End PageUp PageDown Shift+Left Shift+Down Alt+b Alt+f Alt+d Alt+x ^Home ^End ^Left \
    ^a ^c ^x ^v ^z ^z ^z ^y ^f ^Space ^p ^o ^n ^q ^s ^w F1 F2 F4 F5 F6 F7 F8 \
    e p p j j j k h r u f t a c d i w x z n b s m m v y g o ? ! q 1 2 3 + - [ ] ( ) } { \" , 狼 é";
const ODD_PASTES: [&str; 4] = ["\t\u{1b}[1m", "e\u{301}\r\n🧑‍🌾", "}]", ""];
/// What a file that is gone opens as.
const TEMPLATE: &str = include_str!("../../../assets/templates/apart.json");
const EVENTS_A_RUN: usize = 200;

struct Monkey<'a> {
    bench: Bench,
    dice: &'a mut Dice,
    /// Holds every file that may be opened or written.
    folder: PathBuf,
    size: (u16, u16),
    seen: &'a mut BTreeSet<&'static str>,
    /// The texts that were let go of, and have not been saved since.
    owed: BTreeSet<String>,
}

impl Monkey<'_> {
    fn is_own(&self, path: &Path) -> bool {
        path.starts_with(&self.folder) && path.components().all(|part| part != Component::ParentDir)
    }

    /// Draws the screen, checks what must hold after any event, and notes what is on it.
    fn observe(&mut self) {
        let screen = self.bench.screen();
        assert!(!screen.contains("A bug stopped"), "{screen}");
        assert!(!screen.contains(|letter: char| letter.is_control() && letter != '\n'), "{screen:?}");
        assert!(self.bench.app.open_file().is_none_or(|file| self.is_own(file)), "{screen}");
        for sight in SIGHTS {
            if !self.seen.contains(sight.name) && sight.is_on(&screen, self.size) {
                self.seen.insert(sight.name);
            }
        }
    }

    /// Does something, and checks that it lost no text. An edit may change the text, since undoing brings that back.
    fn without_loss(&mut self, may_edit: bool, act: impl FnOnce(&mut Self)) {
        let app = &self.bench.app;
        let (text, history, file) =
            (app.text().to_owned(), app.history(), app.open_file().map(PathBuf::from));
        let is_built_in = (file.is_none() && !app.is_dirty()) || text == TEMPLATE || text.is_empty();
        let files =
            |folder: &Path| Vec::from_iter(fs::read_dir(folder).unwrap().flatten().map(|entry| entry.path()));
        let files_before = files(&self.folder);
        act(self);
        let app = &mut self.bench.app;
        let has_quit = app.last_words.take().is_some();
        let now = app.history();
        let is_edit =
            may_edit && (now.iter().any(|step| **step == text) || (now == history && !now.is_empty()));
        let on_disk = |file: &Path| fs::read_to_string(file).ok();
        // A text may be saved under a new name on the way to another puzzle.
        let new_files = files(&self.folder).into_iter().filter(|file| !files_before.contains(file));
        let saved: Vec<String> = file
            .into_iter()
            .chain(app.open_file().map(PathBuf::from))
            .chain(new_files)
            .filter_map(|file| on_disk(&file))
            .collect();
        if (has_quit || (app.text() != text && !is_edit)) && !is_built_in {
            self.owed.insert(text);
        }
        self.owed.retain(|text| !saved.contains(text));
        if !self.owed.is_empty() {
            let kept = self.bench.kept();
            assert!(
                self.owed.iter().all(|text| kept.contains(text)),
                "a text was lost: {:?}\n{}",
                self.owed,
                self.bench.screen()
            );
        }
    }

    /// Every key goes through here, so that a path that was typed at random is never written to.
    fn tap(&mut self, key: &str) {
        let would_stray =
            key == "Enter" && self.bench.app.path_to_write().is_some_and(|path| !self.is_own(&path));
        self.without_loss(key != "F6", |monkey| _ = monkey.bench.tap(if would_stray { "Esc" } else { key }));
    }

    fn press(&mut self, keys: &str) {
        for key in keys.split_whitespace() {
            self.tap(key);
            self.bench.app.settle();
        }
        self.observe();
    }

    fn paste(&mut self, text: &str) {
        self.bench.app.input(Event::Paste(text.into()));
    }

    fn resize(&mut self) {
        let mut within = |columns, rows| (self.dice.within(columns) as u16, self.dice.within(rows) as u16);
        let sizes = [
            within(0..=12, 0..=5),
            within(0..=40, 0..=12),
            within(40..=200, 10..=60),
            within(40..=110, 10..=30),
            SMALL,
            LARGE,
        ];
        self.size = if self.dice.chance(4) { (400, 120) } else { self.dice.pick(&sizes) };
        self.bench.app.input(Event::Resize(self.size.0, self.size.1));
    }

    fn use_mouse(&mut self) {
        let click = MouseEventKind::Down(MouseButton::Left);
        let kinds = [
            click,
            click,
            MouseEventKind::Drag(MouseButton::Left),
            MouseEventKind::ScrollDown,
            MouseEventKind::ScrollUp,
        ];
        let (width, height) = self.size;
        self.bench.app.input(Event::Mouse(MouseEvent {
            kind: self.dice.pick(&kinds),
            column: self.dice.below(usize::from(width) + 2) as u16,
            row: self.dice.below(usize::from(height) + 2) as u16,
            modifiers: if self.dice.chance(10) { KeyModifiers::SHIFT } else { KeyModifiers::NONE },
        }));
    }

    /// Removes the open file, or writes a puzzle, half of one, nothing or something that is not text over it.
    fn change_file(&mut self) {
        // The dice are thrown whatever is open, so that a seed gives the same events however fast the work is done.
        let text = self.dice.pick(LIBRARY).text.as_bytes();
        let part = &text[..self.dice.below(text.len())];
        let change = self.dice.below(7);
        let Some(file) = self.bench.app.open_file().map(PathBuf::from) else { return };
        let before = self.bench.app.text().to_owned();
        let was_dirty = self.bench.app.is_dirty();
        match change {
            0 if file.exists() => fs::remove_file(&file),
            1 => fs::write(&file, part),
            2 => fs::write(&file, [0; 64]),
            3 => fs::write(&file, ""),
            _ => fs::write(&file, text),
        }
        .unwrap();
        self.bench.look();
        assert!(!was_dirty || self.bench.app.text() == before, "a change on disk replaced unsaved edits");
    }

    fn run_errand(&mut self) {
        for act in self.dice.pick(ERRANDS) {
            match *act {
                Act::Open(name) => {
                    self.press("Esc Esc ^o");
                    self.bench.write(name);
                    self.press("^o");
                    if self.bench.screen().contains("d discard") {
                        self.press("d");
                    }
                }
                Act::Press(keys) => self.press(keys),
                Act::Write(text) => {
                    self.bench.write(text);
                }
                Act::Command(name) => {
                    self.press("Esc ^p");
                    self.bench.write(name);
                    self.press("Enter");
                }
                Act::Paste(text) => {
                    self.paste(text);
                    self.bench.app.settle();
                }
            }
            self.observe();
        }
    }

    fn act_at_random(&mut self, keys: &[&str]) {
        match self.dice.below(100) {
            0..4 => self.resize(),
            4..16 => self.without_loss(true, Self::use_mouse),
            16..19 => self.without_loss(false, Self::change_file),
            19..21 => {
                let text = self.dice.pick(&ODD_PASTES);
                self.paste(text);
            }
            21..23 => {
                let answer = self.dice.pick(&ANSWERS);
                self.paste(answer);
            }
            23..31 => self.bench.app.settle(),
            31..35 => self.bench.app.wait(Duration::from_millis(90)),
            35..41 => self.run_errand(),
            _ => {
                let key = self.dice.pick(keys);
                self.tap(key);
            }
        }
    }
}

fn settings(dice: &mut Dice) -> Settings {
    // With the short limits much of the work is stopped, and with the long one it is done even on a busy machine.
    let timeout = Duration::from_millis(dice.pick(&[0, 20, 20, 300, 300]));
    Settings {
        look: Look {
            colours: if dice.chance(70) { Colours::Indexed } else { Colours::None },
            ascii: dice.chance(20),
        },
        budget: Budget { timeout: Some(timeout), ..Budget::default() },
        intent: if dice.chance(30) { Intent::Play } else { Intent::Work },
        slowest_live_check: if dice.chance(10) { Duration::ZERO } else { Duration::MAX },
        ..Settings::default()
    }
}

/// Two runs on one folder. The first ends as if it were killed, so that the second may find its edits.
fn use_at_random(seed: u64, seen: &mut BTreeSet<&'static str>) {
    let mut dice = Dice::new(seed);
    let mut home = tempfile::tempdir().unwrap();
    let folder = home.path().canonicalize().unwrap().join("puzzles");
    fs::create_dir(&folder).unwrap();
    let files = [
        ("level1.json", wolf().replace("Wolf, goat and cabbage", "First level")),
        ("level2.json", wolf().replace("Wolf, goat and cabbage", "Second level")),
        ("other.river", dice.pick(LIBRARY).text.into()),
        ("plan.txt", dice.pick(&ANSWERS).into()),
        ("plan-b.txt", dice.pick(&ANSWERS).into()),
    ];
    for (name, text) in files {
        fs::write(folder.join(name), text).unwrap();
    }
    let keys: Vec<&str> = KEYS.split_whitespace().collect();
    for start in [folder.join("other.river"), folder.clone()] {
        let settings = settings(&mut dice);
        let bench = Bench::open(home, Some(&start), SMALL, settings);
        let mut monkey = Monkey {
            bench,
            dice: &mut dice,
            folder: folder.clone(),
            size: SMALL,
            seen,
            owed: BTreeSet::new(),
        };
        for _ in 0..EVENTS_A_RUN {
            monkey.observe();
            monkey.act_at_random(&keys);
        }
        monkey.press("Esc Esc Esc Esc Home");
        assert!(monkey.bench.app.is_idle(), "something spins\n{}", monkey.bench.screen());
        home = monkey.bench.folder;
    }
}

#[test]
fn random_use_reaches_everything_and_breaks_nothing() {
    let scale: u64 = std::env::var("SEEDS").map_or(1, |scale| scale.parse().unwrap());
    let mut seen = BTreeSet::new();
    let breaks = |&seed: &u64| catch_unwind(AssertUnwindSafe(|| use_at_random(seed, &mut seen))).is_err();
    let broken: Vec<u64> = (0..20 * scale).filter(breaks).collect();
    assert!(broken.is_empty(), "these seeds broke the workbench: {broken:?}");
    let missed: Vec<&str> =
        SIGHTS.iter().map(|sight| sight.name).filter(|name| !seen.contains(name)).collect();
    assert!(missed.is_empty(), "never reached: {missed:?}");
}
