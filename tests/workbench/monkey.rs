//! Thousands of seeded random keys, clicks, resizes and file events.

use std::time::Duration;

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use riverx_tui::internals::{Budget, Intent, LIBRARY, Look, Settings};

use crate::bench::{Bench, SMALL};
use crate::common::Dice;

const KEYS: &str = "Enter Enter Esc Esc Esc Tab Space Backspace Delete Left Right Right Up Down Down Home End PageDown Shift+Left Shift+Down \
    Alt+b Alt+f Alt+x ^Home ^End ^Left ^a ^c ^x ^v ^z ^z ^z ^y ^f ^Space ^p ^o ^n ^q F1 F2 F4 F5 F6 F7 F8 \
    e p p l l l h r u f t a c d i w x z n b s m m v y g ! q 1 2 3 + - [ ] ( ) } { \" , 狼 é";

/// Checks that nothing panics, that no change on disk replaces unsaved edits, and that all comes to rest.
fn session(seed: u64) {
    let mut dice = Dice::new(seed);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("p.json");
    std::fs::write(&file, dice.pick(LIBRARY).text).unwrap();
    let budget = Budget { timeout: Some(Duration::from_millis(20)), ..Budget::default() };
    let settings = Settings {
        look: Look { colour: dice.chance(70), ascii: dice.chance(20) },
        budget,
        intent: if dice.chance(30) { Intent::Play } else { Intent::Work },
        ..Settings::default()
    };
    let mut bench = Bench::open(folder, Some(&file), SMALL, settings);
    let (keys, mut size): (Vec<&str>, _) = (KEYS.split_whitespace().collect(), SMALL);
    for _ in 0..400 {
        let screen = bench.screen();
        assert!(!screen.contains("A bug stopped"), "seed {seed}\n{screen}");
        // Nothing may be written outside this session's folder.
        if ["Save as: ", "Export to"].iter().any(|prompt| screen.contains(prompt))
            || size.0 < 30
            || size.1 < 2
        {
            bench.tap("Esc");
        }
        match dice.below(100) {
            0..4 => {
                size = if dice.chance(30) {
                    (dice.below(40) as u16, dice.below(12) as u16)
                } else {
                    (dice.within(40..=200) as u16, dice.within(10..=60) as u16)
                };
                bench.app.input(Event::Resize(size.0, size.1));
            }
            4..16 => {
                let kinds = [
                    MouseEventKind::Down(MouseButton::Left),
                    MouseEventKind::Drag(MouseButton::Left),
                    MouseEventKind::ScrollDown,
                    MouseEventKind::ScrollUp,
                ];
                let (column, row) =
                    (dice.below(usize::from(size.0) + 2) as u16, dice.below(usize::from(size.1) + 2) as u16);
                bench.app.input(Event::Mouse(MouseEvent {
                    kind: dice.pick(&kinds),
                    column,
                    row,
                    modifiers: KeyModifiers::NONE,
                }));
            }
            16..20 => {
                let (text, before) = (dice.pick(LIBRARY).text, bench.app.text().to_owned());
                let was_dirty = bench.app.is_dirty();
                match dice.below(5) {
                    0 => _ = std::fs::remove_file(&file),
                    1 => std::fs::write(&file, &text.as_bytes()[..dice.below(text.len())]).unwrap(),
                    _ => std::fs::write(&file, text).unwrap(),
                }
                bench.look();
                assert!(
                    !was_dirty || bench.app.text() == before,
                    "seed {seed}: a change on disk replaced unsaved edits"
                );
            }
            20..22 => {
                bench.app.input(Event::Paste(dice.pick(&["\t\u{1b}[1m", "e\u{301}\r\n🧑‍🌾", "}]"]).into()))
            }
            22..30 => bench.app.settle(),
            30..34 => bench.app.wait(Duration::from_millis(90)),
            _ => _ = bench.tap(dice.pick(&keys)),
        }
    }
    bench.press("Esc Esc Esc Esc Home");
    assert!(bench.app.is_idle(), "seed {seed}: something spins\n{}", bench.screen());
}

#[test]
fn random_use_breaks_nothing() {
    let scale: u64 = std::env::var("SEEDS").map_or(1, |scale| scale.parse().unwrap());
    (0..30 * scale).for_each(session);
}
