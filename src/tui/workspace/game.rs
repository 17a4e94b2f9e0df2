//! A game: the player's crossings, the solver looking ahead, and the help that is counted against the result.
//!
//! A game tells nothing unasked until the player has seen the puzzle's plan. Help cannot be unseen, so it is counted
//! for the puzzle, however often the game is left and started again.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Workspace;
use super::document::Origin;
use super::jobs::Job;
use super::play::{Feedback, Play};
use super::playback::FRAME;
use super::results::{PuzzleKey, Record};
use super::timeline::Timeline;
use crate::base::decimal::Decimal;
use crate::english::play::{self as words, Help};
use crate::game::{Plan, Step, Worth};
use crate::library::Fingerprint;
use crate::search::Objective;
use crate::solver;

/// How long a refusal is acted out, and a win celebrated.
pub const REFUSAL: Duration = Duration::from_millis(1_200);
pub const CELEBRATION: Duration = Duration::from_millis(3_000);

/// The help that was had with each puzzle of this run. A puzzle is known by any text that it had while it was open.
#[derive(Default)]
pub struct HelpLog {
    /// With the open puzzle.
    pub taken: Help,
    opened_as: Fingerprint,
    others: HashMap<Fingerprint, Help>,
}

impl HelpLog {
    pub(super) fn note_for(&mut self, texts: [&str; 2]) {
        let names = texts.map(Fingerprint::of).into_iter().chain([self.opened_as]);
        self.others.extend(names.map(|name| (name, self.taken)));
    }

    pub(super) fn turn_to(&mut self, text: &str) {
        self.opened_as = Fingerprint::of(text);
        self.taken = self.others.get(&self.opened_as).copied().unwrap_or_default();
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aid {
    Hint,
    Finish,
}

pub struct Game {
    pub play: Play,
    /// The best way on from here, if there is one. It is sought after every move, so that a hint is ready.
    pub finish: Job<Option<Plan>>,
    /// The most of the crossings made after which a plan is known to be left.
    pub last_with_plan: Option<usize>,
    /// What was asked for before that was known.
    pub asked: Option<Aid>,
    pub won_at: Option<Instant>,
    /// What a win is kept under. `None` unless every crossing is the player's own.
    key: Option<PuzzleKey>,
}

impl Game {
    /// With a score, the game goes on for as long as it could still be raised.
    pub fn is_won(&self) -> bool {
        let can_do_no_better = matches!(self.finish.result(), Some(Some(finish)) if finish.steps.is_empty());
        self.play.is_goal && (self.play.scenario.game.goal.score.is_none() || can_do_no_better)
    }

    pub fn worth(&self) -> Worth {
        Plan { steps: self.play.made().into() }.worth(&self.play.scenario.game)
    }

    pub(super) fn next_wake(&self, now: Instant) -> Option<Instant> {
        let ends = [self.play.illegal().map(|(_, at)| *at + REFUSAL), self.won_at.map(|at| at + CELEBRATION)];
        let is_acting = ends.into_iter().flatten().any(|end| now < end);
        self.play.playback.next_wake(now).or(is_acting.then(|| now + FRAME))
    }

    fn record(&self, help: Help) -> Record {
        let scenario = &self.play.scenario;
        let Worth { cost, score } = self.worth();
        let number = |amount: Option<Decimal>| amount?.to_string().parse().ok();
        Record {
            crossings: cost.steps,
            time: number(scenario.time(cost.time)),
            score: number(scenario.score(score)),
            hints: help.hints + usize::from(help.saw_plan),
            saw_plan: help.saw_plan,
            by_time: scenario.game.objective == Objective::Time,
        }
    }
}

impl Workspace {
    /// `made` are the crossings that it goes on from.
    pub fn start_game(&mut self, made: &[Step]) {
        let Some(scenario) = self.need_scenario("Play") else { return };
        self.release_river();
        self.river.jump(self.river.playback.step);
        // A built-in puzzle with edits is known by its text, as a file is.
        let origin = if self.is_dirty() { &Origin::Untitled } else { &self.document.origin };
        let key =
            PuzzleKey::of(origin, Fingerprint::of(self.editor.text())).with_parameters(&scenario.parameters);
        let play = Play::new(scenario, made);
        let finish = self.look_ahead(&play);
        self.game = Some(Game {
            play,
            finish,
            last_with_plan: None,
            asked: None,
            won_at: None,
            key: made.is_empty().then_some(key),
        });
        // The next level of a pack is the next file of its folder.
        if self.document.origin.path().is_some() {
            self.library.look_at_folder();
        }
    }

    /// Whether a game is under way whose plan the player has not seen.
    pub fn has_secrets(&self) -> bool {
        !self.help.taken.saw_plan && self.game.as_ref().is_some_and(|game| !game.is_won())
    }

    fn look_ahead(&mut self, play: &Play) -> Job<Option<Plan>> {
        let (scenario, position) = (play.scenario.clone(), play.position.clone());
        self.start(move |budget| solver::best_plan(&scenario.game, &position, budget))
    }

    /// Lets the player change the game, and looks ahead again if that led to another position.
    pub fn play(&mut self, change: impl FnOnce(&mut Play, Instant)) {
        let Some(mut game) = self.game.take() else { return };
        let before = game.play.made().len();
        change(&mut game.play, self.now);
        if game.play.made().len() != before {
            (game.finish, game.asked) = (self.look_ahead(&game.play), None);
            game.last_with_plan = game.last_with_plan.min(Some(game.play.made().len()));
        } else if let Some(rule) = game.play.refusing_rule() {
            self.editor.reveal(rule.start);
        }
        self.game = Some(game);
    }

    pub fn ask_for(&mut self, aid: Aid) {
        let Some(mut game) = self.game.take() else { return };
        if matches!(game.finish, Job::Ended(Err(_))) {
            game.finish = self.look_ahead(&game.play);
        }
        self.game = Some(Game { asked: Some(aid), ..game });
    }

    /// Gives the help that was asked for, once the way on is known.
    fn give_aid(&mut self) {
        let Some(game) = &mut self.game else { return };
        let Job::Ended(finish) = &game.finish else { return };
        match (game.asked.take(), finish) {
            (None, _) => {}
            (Some(Aid::Finish), Ok(Some(finish))) => {
                let made = game.play.made().len();
                let whole = Plan { steps: [game.play.made(), &finish.steps].concat() };
                let timeline = Timeline::plan(&game.play.scenario, whole, "your game, finished");
                let left = words::best_finish(finish);
                self.say(format!("{left}; step on to see it"));
                (self.game, self.help.taken.saw_plan) = (None, true);
                self.show(timeline);
                self.river.jump(made);
            }
            _ if game.is_won() => {}
            // To be told of a dead end is a hint too. The same hint twice is one.
            (Some(_), finish) => {
                let is_new = finish.is_ok() && !matches!(game.play.feedback, Some(Feedback::Hinted));
                self.help.taken.hints += usize::from(is_new);
                if let Some(next) = finish.iter().flatten().find_map(|finish| finish.steps.first()) {
                    game.play.board(&next.crossing);
                }
                game.play.feedback = Some(Feedback::Hinted);
            }
        }
    }

    pub(super) fn tick_game(&mut self) {
        let is_of_text =
            |game: &Game| self.scenario().is_some_and(|now| Arc::ptr_eq(now, &game.play.scenario));
        if self.game.as_ref().is_some_and(|game| !is_of_text(game)) {
            // The workbench would show the plan, so the game outlasts a change that the player did not make.
            if self.editor.has_keys {
                self.game = None;
                self.say("The puzzle changed, so the game is over");
            } else if self.scenario().is_some() {
                self.start_game(&[]);
                self.say("The puzzle changed, so the game starts again");
            }
        }
        if let Some(game) = &mut self.game {
            if game.finish.poll() && matches!(game.finish.result(), Some(Some(_))) {
                game.last_with_plan = Some(game.play.made().len());
            }
            game.play.playback.tick(game.play.history.steps.len(), self.now);
        }
        self.give_aid();
        let Some(game) = &mut self.game else { return };
        let is_new_win = game.is_won() && game.won_at.is_none();
        game.won_at = game.is_won().then(|| game.won_at.unwrap_or(self.now));
        if let Some(key) = game.key.clone().filter(|_| is_new_win)
            && let Err(error) = self.results.add(key, game.record(self.help.taken))
        {
            self.complain(format!("The result could not be kept: {error}"));
        }
    }
}
