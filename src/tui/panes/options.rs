//! Why this crossing? Every option at the position that the river shows.

use std::sync::Arc;

use super::prelude::*;
use super::reader::draw_waiting;
use crate::english::report::moves;
use crate::game::{Plan, Step};
use crate::insight::options::{self, Options, Prospect};

pub fn commands(cx: &Context) -> Vec<Command> {
    let open = Command::new(&[Char('y')], "Why this crossing? Judge every option", |cx| {
        if let Some(scenario) = cx.need_scenario("Judging the options") {
            let pane = OptionsPane::new(scenario, cx);
            cx.open(pane);
        }
    });
    vec![open.hint_if(cx.language != Language::Sabr, "why")]
}

struct OptionsPane {
    scenario: Arc<Scenario>,
    /// The crossings before these options.
    made: Vec<Step>,
    options: Job<Options>,
    chosen: usize,
}

impl OptionsPane {
    fn new(scenario: Arc<Scenario>, cx: &mut Context) -> Self {
        let made = cx.crossings_made().to_vec();
        let (puzzle, before) = (scenario.clone(), made.clone());
        let options = cx.start(move |budget| options::options(&puzzle.game, &before, budget));
        Self { scenario, made, options, chosen: 0 }
    }

    fn follow(&mut self, cx: &mut Context) {
        let rest = match self.options.result().and_then(|options| options.judged.get(self.chosen)) {
            Some((_, Prospect::Best(rest) | Prospect::Longer(rest))) => &rest.steps[..],
            Some((_, Prospect::Lost(step) | Prospect::Unknown(step, _))) => std::slice::from_ref(step),
            Some((_, Prospect::Illegal(_))) | None => return,
        };
        cx.explore(Plan { steps: [&self.made, rest].concat() }, self.made.len() + 1, "your choice");
    }
}

impl Pane for OptionsPane {
    fn extent(&self, room: Rect, _: &Context) -> Extent {
        Extent::Columns(share(room.width, 45).min(70))
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let follow = Command::of(&[Enter], "Follow the option", Self::follow).hint("follow");
        arrows("choose").into_iter().chain([follow]).collect()
    }

    fn handle(&mut self, event: Event, cx: &mut Context) {
        let count = self.options.result().map_or(0, |options| options.judged.len());
        match event {
            Event::Update if self.made != cx.crossings_made() => *self = Self::new(self.scenario.clone(), cx),
            Event::Update => _ = self.options.poll(),
            Event::Scroll(direction, _) => self.chosen = direction.within(self.chosen, count),

            Event::Click(Target::Item(index), ..) if index < count => self.chosen = index,
            _ => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let title = format!("Crossing {}", self.made.len() + 1);
        let Some(options) = self.options.result() else {
            return draw_waiting(canvas, area, &title, &self.options);
        };
        let note = format!(
            "{}{}",
            count(options.judged.len(), "option"),
            if options.stopped.is_some() { ", incomplete" } else { "" }
        );
        let inside = padded(canvas.frame(area, &title, (Tone::Faint, &note)));
        let entry = |index: usize| {
            let (crossing, prospect) = &options.judged[index];
            let tone = match prospect {
                Prospect::Best(_) => Tone::Good,
                Prospect::Longer(_) | Prospect::Unknown(..) => Tone::Plain,
                Prospect::Lost(_) => Tone::Caution,
                Prospect::Illegal(_) => Tone::Bad,
            };
            let room = inside.width.saturating_sub(1);
            let name =
                paragraph(Tone::Strong, &format!(" {}", moves::crossing(&self.scenario, crossing)), room);
            let verdict = format!("   {}", moves::prospect(&self.scenario, &self.made, options, index));
            Entry::to_take(index, self.chosen, [name, paragraph(tone, &verdict, room)].concat())
        };
        list::draw(canvas, inside.rows(), options.judged.len(), Some(self.chosen), entry);
    }
}
