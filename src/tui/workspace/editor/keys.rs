//! The keys of a modeless editor.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui_textarea::{CursorMove, TextArea};
use unicode_segmentation::GraphemeCursor;

use super::{EditKind, Editor};
use crate::tui::view::input::{Direction, Key, is_alt_letter};
use crate::tui::view::text::is_emoji_sequence;

const INDENT: &str = "  ";

/// What a move of the cursor does to the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selecting {
    Extend,
    Drop,
}

impl Selecting {
    pub fn with(modifiers: KeyModifiers) -> Self {
        if modifiers.contains(KeyModifiers::SHIFT) { Self::Extend } else { Self::Drop }
    }
}

impl Editor {
    pub fn press(&mut self, event: KeyEvent) {
        let by_word = event.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT);
        let selecting = Selecting::with(event.modifiers);
        let (start, line) = self.line(self.line_of(self.cursor));
        let page = self.view.height.max(2) as isize - 1;
        let code = match (Key::of(event), event.code) {
            // What many terminals send for Backspace with Ctrl.
            (Key::Ctrl('h' | 'w'), _) => KeyCode::Backspace,
            (Key::Ctrl('j'), _) => return self.insert("\n", EditKind::Whole),
            (Key::Ctrl(_), _) => return,
            // The word keys of Emacs and readline, which Option+← and Option+→ also send on macOS.
            (Key::Char(letter), _) if is_alt_letter(event) => match letter.to_ascii_lowercase() {
                'b' => KeyCode::Left,
                'f' => KeyCode::Right,
                'd' => KeyCode::Delete,
                _ => return,
            },
            (_, code) => code,
        };
        let target = match (code, self.selection().filter(|_| selecting == Selecting::Drop)) {
            (KeyCode::Char(letter), _) => return self.type_letter(letter),
            (KeyCode::Enter, _) if self.is_nested => return self.break_line(),
            (KeyCode::Enter, _) => return self.insert("\n", EditKind::Whole),
            (KeyCode::Tab, _) if self.is_nested => return self.insert(INDENT, EditKind::Typing),
            (KeyCode::Backspace, _) if by_word => return self.erase(TextArea::delete_word),
            (KeyCode::Backspace, _) if self.is_in_empty_pair() => return self.erase_pair(),
            (KeyCode::Backspace, _) => {
                return self.erase_next_to(self.boundary(Direction::Back), TextArea::delete_char);
            }
            (KeyCode::Delete, _) if by_word => return self.erase(TextArea::delete_next_word),
            (KeyCode::Delete, _) => {
                return self.erase_next_to(self.boundary(Direction::Forward), TextArea::delete_next_char);
            }
            (KeyCode::Up, _) => return self.move_by_rows(-1, selecting),
            (KeyCode::Down, _) => return self.move_by_rows(1, selecting),
            (KeyCode::PageUp, _) => return self.move_by_rows(-page, selecting),
            (KeyCode::PageDown, _) => return self.move_by_rows(page, selecting),
            (KeyCode::Left, _) if by_word => return self.move_by(CursorMove::WordBack, selecting),
            (KeyCode::Right, _) if by_word => return self.move_by(CursorMove::WordForward, selecting),
            (KeyCode::Left, Some(selection)) => selection.start,
            (KeyCode::Right, Some(selection)) => selection.end,
            (KeyCode::Left, _) => self.boundary(Direction::Back),
            (KeyCode::Right, _) => self.boundary(Direction::Forward),
            (KeyCode::Home, _) if by_word => 0,
            (KeyCode::End, _) if by_word => self.text.len(),
            (KeyCode::Home, _) if self.cursor == start => start + line.len() - line.trim_start().len(),
            (KeyCode::Home, _) => start,
            (KeyCode::End, _) => start + line.len(),
            _ => return,
        };
        self.go(target, selecting);
    }

    /// An emoji sequence is drawn as one picture, and so goes whole. Accents still go one at a time.
    fn erase_next_to(&mut self, boundary: usize, delete: fn(&mut TextArea<'static>) -> bool) {
        let grapheme = &self.text[boundary.min(self.cursor())..boundary.max(self.cursor())];
        let is_whole = self.selection().is_none() && is_emoji_sequence(grapheme);
        let times = if is_whole { grapheme.chars().count() } else { 1 };
        self.edit(EditKind::Erasing, |editor| {
            for _ in 0..times {
                delete(&mut editor.area);
            }
        });
    }

    fn erase(&mut self, delete: fn(&mut TextArea<'static>) -> bool) {
        self.edit(EditKind::Erasing, |editor| {
            delete(&mut editor.area);
        });
    }

    /// The other end of the grapheme beside the cursor.
    fn boundary(&self, direction: Direction) -> usize {
        let mut graphemes = GraphemeCursor::new(self.cursor(), self.text.len(), true);
        let found = match direction {
            Direction::Back => graphemes.prev_boundary(&self.text, 0),
            Direction::Forward => graphemes.next_boundary(&self.text, 0),
        };
        found.ok().flatten().unwrap_or(self.cursor())
    }

    pub fn go(&mut self, offset: usize, selecting: Selecting) {
        match selecting {
            Selecting::Extend => self.extend_to(offset),
            Selecting::Drop => self.move_to(offset),
        }
    }

    fn move_by(&mut self, motion: CursorMove, selecting: Selecting) {
        self.go(self.cursor(), selecting);
        self.area.move_cursor(motion);
        self.moved();
    }

    fn move_by_rows(&mut self, rows: isize, selecting: Selecting) {
        let goal = self.goal_column.unwrap_or_else(|| self.cell_in(&self.row(self.cursor, 0), self.cursor));
        self.go(self.offset_in(&self.row(self.cursor, rows), goal), selecting);
        self.goal_column = Some(goal);
    }

    fn type_letter(&mut self, letter: char) {
        let before = self.line_up_to(self.cursor());
        let outdents = self.is_nested
            && "}]".contains(letter)
            && before.trim().is_empty()
            && before.ends_with(INDENT)
            && self.selection().is_none();
        if before.ends_with(' ') && letter != ' ' {
            self.last_edit = EditKind::Whole;
        }
        let pairing = self.pairing(letter);
        self.edit(EditKind::Typing, |editor| {
            if outdents {
                for _ in 0..INDENT.len() {
                    editor.area.delete_char();
                }
            }
            editor.area.insert_char(letter);
            editor.pair(pairing);
        });
    }

    fn break_line(&mut self) {
        let range = self.selection().unwrap_or(self.cursor()..self.cursor());
        let before = self.line_up_to(range.start);
        let margin = format!("\n{}", &before[..before.len() - before.trim_start().len()]);
        let opens = before.trim_end().ends_with(['{', '[']);
        let inner = if opens { format!("{margin}{INDENT}") } else { margin.clone() };
        let closing = if opens && self.text[range.end..].starts_with(['}', ']']) { &margin } else { "" };
        self.insert(&format!("{inner}{closing}"), EditKind::Whole);
        self.move_to(range.start + inner.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Text, keys, text: `|` is the cursor.
    fn check(before: &str, keys: &[KeyCode], after: &str) -> Editor {
        let mut editor = Editor::new(&before.replace('|', ""));
        editor.move_to(before.find('|').unwrap());
        keys.iter().for_each(|&key| editor.press(key.into()));
        let (left, right) = editor.text().split_at(editor.cursor());
        assert_eq!(format!("{left}|{right}"), after);
        editor
    }

    #[test]
    fn lines_keep_their_indent() {
        check("  a,|", &[KeyCode::Enter], "  a,\n  |");
        check("  {|}", &[KeyCode::Enter], "  {\n    |\n  }");
        check("[\n  |", &[KeyCode::Char(']')], "[\n]|");
    }

    fn typed(text: &str) -> Vec<KeyCode> {
        text.chars()
            .map(|letter| if letter == '\n' { KeyCode::Enter } else { KeyCode::Char(letter) })
            .collect()
    }

    #[test]
    fn brackets_and_quotes_close_themselves() {
        check("|", &typed(r#"{"a": ["(b"#), r#"{"a": ["(b|)"]}"#);
    }

    #[test]
    fn typing_every_closer_gives_the_text_that_was_typed() {
        let line = r#"{"a": ["(b[i])", "say \"x\"", ""]},"#;
        check("|", &typed(line), &format!("{line}|"));
        check("|", &typed("{\n\"a\": [\n1\n]\n}"), "{\n  \"a\": [\n    1\n  ]\n}|");
    }

    #[test]
    fn nothing_is_closed_before_a_word_or_at_the_end_of_a_string() {
        check("|a", &typed("(\""), "(\"|a");
        check("\"ab|,", &typed("\""), "\"ab\"|,");
    }

    #[test]
    fn erasing_an_opener_takes_its_closer_along() {
        check("|", &[KeyCode::Char('['), KeyCode::Char('{'), KeyCode::Backspace], "[|]");
    }

    #[test]
    fn the_arrows_go_through_the_rows_of_a_wrapped_line() {
        let mut editor = Editor::new("aaa bbb ccc ddd eee\nz");
        editor.settle_view((10, 5).into());
        editor.press(KeyCode::Down.into());
        assert_eq!(&editor.text()[editor.cursor()..], "ccc ddd eee\nz");
    }

    #[test]
    fn the_rows_of_a_very_long_line_hold_all_of_it_once_going_down_and_going_up() {
        for word in ["ab ", "狼é ", "x"] {
            let text = format!("{}\nz", word.repeat(4_096));
            let mut editor = Editor::new(&text);
            editor.settle_view((40, 5).into());
            let rows: Vec<_> = editor.rows_in_view().map(|row| row.range).collect();
            assert_eq!(rows.iter().map(|row| &text[row.clone()]).collect::<String>(), text.replace('\n', ""));
            editor.move_to(text.len() - 1);
            for row in rows.iter().rev() {
                assert_eq!(editor.cursor(), row.start);
                editor.press(KeyCode::Up.into());
            }
        }
    }

    #[test]
    fn the_column_survives_short_lines_tabs_and_wide_characters() {
        check("abcde|f\n\n\t狼x\n狼狼xy", &[KeyCode::Down; 3], "abcdef\n\n\t狼x\n狼狼x|y");
        check("|e\u{301}x", &[KeyCode::Right], "e\u{301}|x");
    }

    #[test]
    fn an_emoji_sequence_is_two_cells_and_is_erased_whole() {
        check("🧑‍🌾❤️|x\nabcdef", &[KeyCode::Down], "🧑‍🌾❤️x\nabcd|ef");
        check("a🧑‍🌾|❤️b", &[KeyCode::Backspace, KeyCode::Delete], "a|b");
    }

    #[test]
    fn a_word_is_one_undo_step() {
        let mut editor = check("|", &"ab cd".chars().map(KeyCode::Char).collect::<Vec<_>>(), "ab cd|");
        editor.undo_or_redo(Direction::Back);
        assert_eq!(&**editor.text(), "ab ");
        editor.undo_or_redo(Direction::Forward);
        assert_eq!(&**editor.text(), "ab cd");
    }

    #[test]
    fn the_cursor_reaches_past_sixteen_bits() {
        let (wide, tall) = ("x".repeat(70_000), "\n".repeat(70_000));
        check(&format!("|{wide}\nz"), &[KeyCode::End, KeyCode::Char('!')], &format!("{wide}!|\nz"));
        check(&format!("{tall}|a\nb"), &[KeyCode::Down, KeyCode::Delete], &format!("{tall}a\n|"));
    }
}
