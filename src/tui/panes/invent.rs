//! Ordering a new puzzle on a short form, and making the open one harder.

use clap::ValueEnum;

use super::files;
use super::popups::Question;
use super::popups::field::Field;
use super::popups::picker::{Item, Picker};
use super::prelude::*;
use super::reader::Reader;
use crate::english::report;
use crate::invent::harder::{self, Hardening};
use crate::invent::{self, Harvest, Kind, Order};
use crate::scenario::Format;
use crate::tui::workspace::document::{Document, Origin};

pub fn commands(_: &Context) -> Vec<Command> {
    vec![
        Command::new(&[Char('g')], "Invent a puzzle to order (generate)", Form::open).spoiler_free(),
        Command::new(&[Char('!')], "Make it harder", make_harder),
    ]
}

struct Row {
    label: &'static str,
    first: &'static str,
    advice: &'static str,
}

const ROWS: [Row; 6] = [
    Row { label: "Entities", first: "6", advice: "How many must cross: 3 to 12, or a range like 5..7." },
    Row { label: "Seats", first: "2", advice: "How many the raft holds, or a range." },
    Row {
        label: "Crossings",
        first: "11..15",
        advice: "The length of a best plan, or a range. Empty is any.",
    },
    Row {
        label: "Kinds",
        first: "eats, guard",
        advice: "Some of: eats, guard, majority, couples, weights, times, island, trips.",
    },
    Row { label: "One solution", first: "yes", advice: "yes or no." },
    Row { label: "Seed", first: "1", advice: "Another number gives another puzzle." },
];

/// In the order of the rows.
pub type Answers = [String; ROWS.len()];

fn order(answers: &Answers) -> Result<Order, String> {
    fn read<T>((row, text): (&Row, &str), parse: impl Fn(&str) -> Result<T, String>) -> Result<T, String> {
        parse(text).map_err(|why| format!("{}: {why}", row.label))
    }
    let [entities, seats, crossings, kinds, unique, seed] =
        std::array::from_fn(|row| (&ROWS[row], answers[row].trim()));
    let kind = |word: &str| Kind::from_str(word, true).map_err(|_| format!("there is no kind \"{word}\""));
    let order = Order {
        entities: read(entities, str::parse)?,
        seats: read(seats, str::parse)?,
        crossings: read(crossings, |text| (!text.is_empty()).then(|| text.parse()).transpose())?,
        kinds: read(kinds, |text| {
            text.split([',', ' ']).filter(|word| !word.is_empty()).map(kind).collect()
        })?,
        unique: read(unique, |text| match text.to_lowercase().as_str() {
            "yes" | "y" => Ok(true),
            "no" | "n" | "" => Ok(false),
            _ => Err("write yes or no".into()),
        })?,
        unsolvable: false,
        unsolvable_share: 0.0,
        format: Format::River,
        count: 1,
        levels: false,
        seed: read(seed, |text| text.parse().map_err(|_| "write a whole number".into()))?,
    };
    order.check().map(|()| order).map_err(|why| capitalized(&why))
}

struct Form {
    answers: Answers,
    row: usize,
    /// The answer of that row, as it is being typed.
    field: Field,
    fault: Option<String>,
}

impl Form {
    fn open(cx: &mut Context) {
        let answers = cx.next_order.clone().unwrap_or_else(|| ROWS.map(|row| row.first.into()));
        cx.open(Self { field: Field::suggesting(&answers[0]), answers, row: 0, fault: None });
    }

    fn submit(&mut self, cx: &mut Context) {
        match order(&self.answers) {
            Err(why) => self.fault = Some(why),
            Ok(order) => {
                // Next time, the form asks for another puzzle like this one.
                let [.., seed] = cx.next_order.insert(self.answers.clone());
                *seed = order.seed.wrapping_add(1).to_string();
                cx.close();
                cx.wait_for("Inventing", move |budget| Ok(invent::invent(&order, budget)), offer);
            }
        }
    }
}

impl Pane for Form {
    fn place(&self) -> Place {
        Place::Popup
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let own = [
            Command::sending(&[Tab], "Go to the next field", Event::Scroll(Forward, Amount::Line)),
            Command::sending(&[BackTab], "Go to the field before", Event::Scroll(Back, Amount::Line)),
            Command::of(&[Enter], "Invent it", Self::submit).hint("invent"),
        ];
        arrows("field").into_iter().chain(own).collect()
    }

    fn handle(&mut self, event: Event, _: &mut Context) {
        if let Event::Scroll(direction, _) = event {
            self.row = direction.within(self.row, ROWS.len());
            (self.field, self.fault) = (Field::suggesting(&self.answers[self.row]), None);
        } else if self.field.handle(event) {
            (self.answers[self.row], self.fault) = (self.field.text().into(), None);
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let inside = padded(canvas.frame(centre(area, 60, 11), "Invent a puzzle", NO_NOTE));
        let (fields, advice) = cut_bottom(inside, 2);
        for (area, (index, Row { label, .. })) in fields.rows().zip(ROWS.iter().enumerate()) {
            let rest = canvas.text(
                area,
                if index == self.row { Tone::Accent } else { Tone::Faint },
                &format!("{label:14}"),
            );
            if index == self.row {
                self.field.draw(canvas, rest, Tone::Strong);
            } else {
                canvas.text(rest, Tone::Plain, &self.answers[index]);
            }
        }
        let (tone, text) =
            self.fault.as_deref().map_or((Tone::Faint, ROWS[self.row].advice), |fault| (Tone::Bad, fault));
        canvas.lines(advice, &paragraph(tone, text, advice.width));
    }
}

fn offer(Harvest { mut puzzles, stopped, nearest_miss }: Harvest, cx: &mut Context) {
    let Some(puzzle) = puzzles.pop() else {
        let nearest = nearest_miss.map(|miss| report::nearest_miss(miss.crossings) + ". ");
        let advice = format!(
            "{}Try more entities, more kinds or a wider range; g opens the form.",
            nearest.unwrap_or_default()
        );
        let heading = stopped.map(|stop| Line::Heading(report::stopped(stop)));
        return cx
            .replace(Reader::new("Inventing", heading.into_iter().chain([Line::Text(advice)]).collect()));
    };
    let title = puzzle.scenario.title.clone().unwrap_or_default();
    let open_to = |intent| {
        let text = puzzle.text.clone();
        move |cx: &mut Context| {
            let text = text.clone();
            files::leave(cx, move |cx| open(cx, &text, intent));
        }
    };
    let question = Question::new(format!("\"{title}\" is ready. Playing gives nothing away."));
    let question = question.reply(&[Char('p')], "play", open_to(Intent::Play));
    cx.open(question.reply(&[Char('e')], "edit", open_to(Intent::Work)));
}

fn open(cx: &mut Context, text: &str, intent: Intent) {
    cx.replace_document(Document::of_text(Origin::Untitled, text));
    // It exists nowhere else, so it counts as unsaved.
    cx.document.base = "".into();
    files::reset(cx);
    cx.say("This puzzle is not saved yet; Ctrl+S saves it");
    match intent {
        Intent::Play => cx.start_game(&[]),
        Intent::Work => cx.focus = Place::Editor,
    }
}

fn make_harder(cx: &mut Context) {
    const TITLE: &str = "Make it harder";
    let (set, revision) = (cx.settings.overrides.clone(), cx.revision);
    let item = move |hardening: Hardening| {
        Item::new(hardening.summary(), "", move |cx| {
            if cx.revision != revision {
                return cx.complain("The puzzle has changed since; ! looks again");
            }
            cx.editor.replace(hardening.edit.span.range(), &hardening.edit.text);
            cx.say(format!("{}; Ctrl+Z undoes it", hardening.words));
        })
    };
    let offer = move |edits: Vec<Hardening>, cx: &mut Context| {
        if edits.is_empty() {
            cx.say("None of the single edits tried makes the best plan longer or the solutions fewer");
        } else {
            cx.open(Picker::new(TITLE, "apply", 96, edits.into_iter().map(item).collect()));
        }
    };
    cx.examine(TITLE, move |scenario, text, budget| harder::hardenings(text, scenario, &set, budget), offer);
}
