//! The readers of rows, on seeded random files.

use super::rows::{Columns, in_text};
use crate::invent::Dice;

/// Everything that means something to one of the readers, and a few letters.
const PIECES: [&str; 18] = [
    "\"", "\"\"", ",", ";", "\t", "\n", " ", "{", "}", "[", "]", ":", "\\", "```", "id", "answer", "é", "🐐",
];

fn columns() -> Columns {
    Columns { id: "id".into(), answer: "answer".into() }
}

fn noise(random: &mut Dice) -> String {
    (0..random.below(8)).map(|_| PIECES[random.below(PIECES.len())]).collect()
}

/// A few answers, and the same as the `csv` crate writes them and as JSON Lines.
fn files(random: &mut Dice) -> (Vec<String>, [String; 2]) {
    let answers: Vec<String> = (0..1 + random.below(4)).map(|_| noise(random)).collect();
    let mut writer = csv::WriterBuilder::new().delimiter(b",;\t"[random.below(3)]).from_writer(Vec::new());
    writer.write_record(["id", "answer"]).unwrap();
    let mut lines = String::new();
    for (id, answer) in answers.iter().enumerate() {
        writer.write_record([&id.to_string(), answer]).unwrap();
        lines += &format!("{}\n", serde_json::json!({"id": id, "answer": answer}));
    }
    (answers, [String::from_utf8(writer.into_inner().unwrap()).unwrap(), lines])
}

#[test]
fn any_answer_comes_back_as_it_was_written() {
    for seed in 0..3_000 {
        let (answers, files) = files(&mut Dice::new(seed, 0));
        for file in files {
            let rows = in_text(&file, &columns()).unwrap();
            let read: Vec<_> = rows.into_iter().map(|row| row.answer.unwrap()).collect();
            assert_eq!(read, answers, "{file}");
        }
    }
}

#[test]
fn a_damaged_file_gives_rows_or_an_error_inside_it() {
    for seed in 0..10_000 {
        let mut random = Dice::new(seed, 0);
        for mut file in files(&mut random).1 {
            let at = file.floor_char_boundary(random.below(file.len()));
            let end = file.floor_char_boundary(at + random.below(6));
            file.replace_range(at..end, &noise(&mut random));
            match in_text(&file, &columns()) {
                Ok(rows) => assert!(rows.len() <= file.lines().count() + file.matches('}').count(), "{file}"),
                Err(error) => assert!(file.is_char_boundary(error.span.start), "{file}"),
            }
        }
    }
}
