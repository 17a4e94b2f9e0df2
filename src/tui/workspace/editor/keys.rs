//! The keys of a modeless editor.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use unicode_segmentation::GraphemeCursor;

use super::{EditKind, Editor};
use crate::tui::view::input::Direction::{self, Back, Forward};
use crate::tui::view::input::{Key, is_alt_letter};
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
            (Key::Ctrl('j'), _) => return self.insert("\n"),
            (Key::Ctrl('u'), _) => return self.replace(start..self.cursor, ""),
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
            (KeyCode::Enter, _) => return self.insert("\n"),
            (KeyCode::Tab, _) if self.is_nested => {
                return self.edit(EditKind::Typing, self.selected(), [INDENT, ""]);
            }
            (KeyCode::Backspace | KeyCode::Delete, _) => {
                return self.erase(if code == KeyCode::Delete { Forward } else { Back }, by_word);
            }
            (KeyCode::Up, _) => return self.move_by_rows(-1, selecting),
            (KeyCode::Down, _) => return self.move_by_rows(1, selecting),
            (KeyCode::PageUp, _) => return self.move_by_rows(-page, selecting),
            (KeyCode::PageDown, _) => return self.move_by_rows(page, selecting),
            (KeyCode::Left, _) if by_word => self.word_boundary(Back),
            (KeyCode::Right, _) if by_word => self.word_boundary(Forward),
            (KeyCode::Left, Some(selection)) => selection.start,
            (KeyCode::Right, Some(selection)) => selection.end,
            (KeyCode::Left, _) => self.boundary(Back),
            (KeyCode::Right, _) => self.boundary(Forward),
            (KeyCode::Home, _) if by_word => 0,
            (KeyCode::End, _) if by_word => self.text.len(),
            (KeyCode::Home, _) if self.cursor == start => start + line.len() - line.trim_start().len(),
            (KeyCode::Home, _) => start,
            (KeyCode::End, _) => start + line.len(),
            _ => return,
        };
        self.go(target, selecting);
    }

    fn erase(&mut self, direction: Direction, by_word: bool) {
        let (cursor, up_to) = (self.cursor, |end: usize| end.min(self.cursor)..end.max(self.cursor));
        let grapheme = up_to(self.boundary(direction));
        let range = match (self.selection(), direction) {
            (Some(selection), _) => selection,
            _ if by_word => up_to(self.word_boundary(direction)),
            (None, Back) if self.is_in_empty_pair() => cursor - 1..cursor + 1,
            // An emoji sequence is drawn as one picture, and so goes whole. Accents still go one at a time.
            _ if grapheme.is_empty() || is_emoji_sequence(&self.text[grapheme.clone()]) => grapheme,
            (None, Back) => up_to(self.text.floor_char_boundary(cursor - 1)),
            (None, Forward) => up_to(self.text.ceil_char_boundary(cursor + 1)),
        };
        self.edit(EditKind::Erasing, range, ["", ""]);
    }

    /// The other end of the word, the run of marks or the line end that is next to the cursor, past any blanks.
    fn word_boundary(&self, direction: Direction) -> usize {
        fn length(letters: impl Iterator<Item = char>) -> usize {
            let class = |letter: char| (letter.is_whitespace(), letter.is_ascii_punctuation());
            let mut letters = letters.peekable();
            let blanks =
                std::iter::from_fn(|| letters.next_if(|&letter| letter == ' ' || letter == '\t')).count();
            match letters.peek() {
                None => blanks,
                Some('\n') => blanks.max(1),
                Some(&first) => {
                    blanks
                        + letters
                            .take_while(|&next| class(next) == class(first))
                            .map(char::len_utf8)
                            .sum::<usize>()
                }
            }
        }
        match direction {
            Back => self.cursor - length(self.text[..self.cursor].chars().rev()),
            Forward => self.cursor + length(self.text[self.cursor..].chars()),
        }
    }

    /// The other end of the grapheme beside the cursor.
    fn boundary(&self, direction: Direction) -> usize {
        let mut graphemes = GraphemeCursor::new(self.cursor(), self.text.len(), true);
        let found = match direction {
            Back => graphemes.prev_boundary(&self.text, 0),
            Forward => graphemes.next_boundary(&self.text, 0),
        };
        found.ok().flatten().unwrap_or(self.cursor())
    }

    fn move_by_rows(&mut self, rows: isize, selecting: Selecting) {
        let goal = self.goal_column.unwrap_or_else(|| self.cell_in(&self.row(self.cursor, 0), self.cursor));
        self.go(self.offset_in(&self.row(self.cursor, rows), goal), selecting);
        self.goal_column = Some(goal);
    }

    fn type_letter(&mut self, letter: char) {
        let (mut range, before) = (self.selected(), self.line_up_to(self.cursor));
        let (starts_word, is_paired) =
            (before.ends_with(' ') && letter != ' ', self.is_nested && range.is_empty());
        if is_paired && "}]".contains(letter) && before.trim().is_empty() && before.ends_with(INDENT) {
            range.start -= INDENT.len();
        }
        // A word is one step to undo, together with what was erased to make way for it.
        match self.last_edit {
            EditKind::Erasing => self.last_edit = EditKind::Typing,
            _ if starts_word => self.last_edit = EditKind::Whole,
            _ => {}
        }
        let mut closer = String::new();
        if is_paired {
            match self.stepped_over(letter) {
                Some(length) => range.end += length,
                None => closer.extend(self.close(letter)),
            }
        }
        self.edit(EditKind::Typing, range, [&letter.to_string(), &closer]);
    }

    fn break_line(&mut self) {
        let range = self.selected();
        let before = self.line_up_to(range.start);
        let margin = format!("\n{}", &before[..before.len() - before.trim_start().len()]);
        let opens = before.trim_end().ends_with(['{', '[']);
        let inner = if opens { format!("{margin}{INDENT}") } else { margin.clone() };
        let closing = if opens && self.text[range.end..].starts_with(['}', ']']) { &margin } else { "" };
        self.edit(EditKind::Whole, range, [&inner, closing]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Text, keys, text: `|` is the cursor.
    fn check(before: &str, keys: &[KeyCode], after: &str) -> Editor {
        let mut editor = Editor::new(&before.replace('|', ""));
        editor.is_nested = true;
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
    fn words_and_runs_of_marks_are_erased_whole_and_a_line_end_alone() {
        let mut editor = Editor::new("a\n  wölf -> goat");
        editor.move_to(usize::MAX);
        for left in ["a\n  wölf -> ", "a\n  wölf ", "a\n  ", "a\n", "a", "", ""] {
            editor.press(KeyEvent::new(KeyCode::Backspace, KeyModifiers::CONTROL));
            assert_eq!(&**editor.text(), left);
        }
    }

    #[test]
    fn a_word_is_one_undo_step() {
        let mut editor = check("|", &"ab cd".chars().map(KeyCode::Char).collect::<Vec<_>>(), "ab cd|");
        editor.undo_or_redo(Back);
        assert_eq!(&**editor.text(), "ab ");
        editor.undo_or_redo(Forward);
        assert_eq!(&**editor.text(), "ab cd");
    }
}
