//! The game pane: the river as the player has left it, who can board, and the crossings made.

mod crew;
mod standing;

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use self::crew::CrewGrid;
use super::steps::StepList;
use crate::base::decimal::Decimal;
use crate::base::diagnostic::Span;
use crate::base::words::count;
use crate::game::{Crossing, EntityId, Plan, Step, Worth};
use crate::scenario::Scenario;
use crate::search::{Objective, Stop};
use crate::solver;
use crate::tui::command::{Command, GameCommand};
use crate::tui::job::JobOutput;
use crate::tui::play::{Aid, Feedback, Lookahead, Play};
use crate::tui::playback::{FRAME, share};
use crate::tui::results::Record;
use crate::tui::scene::Scene;
use crate::tui::timeline::Timeline;
use crate::tui::view::area::{across, cut_bottom, cut_top, padded, without_top};
use crate::tui::view::canvas::Canvas;
use crate::tui::view::river;
use crate::tui::view::theme::Tone;
use crate::tui::workspace::{JobKind, Workspace};

const MISHAP: Duration = Duration::from_millis(1_200);
const CELEBRATION: Duration = Duration::from_millis(3_000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secrecy {
    /// Begun in the workbench, where the plan was on show. A dead end is told at once.
    Open,
    /// Nothing is told of the way on until the player asks.
    Blind,
}

/// A game with its best finish, for the river pane to show.
pub struct Reveal {
    pub timeline: Timeline,
    pub made: usize,
}

#[derive(Debug)]
pub struct GamePane {
    play: Play,
    secrecy: Secrecy,
    /// Whether every crossing is the player's own, so that a win is worth keeping.
    is_from_start: bool,
    hints: usize,
    won_at: Option<Instant>,
}

impl GamePane {
    pub fn new(scenario: Arc<Scenario>, made: &[Step], secrecy: Secrecy, workspace: &mut Workspace) -> Self {
        let pane = Self {
            play: Play::new(scenario, made),
            secrecy,
            is_from_start: made.is_empty(),
            hints: 0,
            won_at: None,
        };
        pane.look_ahead(workspace);
        pane
    }

    pub fn is_blind(&self) -> bool {
        self.secrecy == Secrecy::Blind
    }

    pub fn is_won(&self) -> bool {
        self.play.is_won()
    }

    pub fn refusing_rule(&self) -> Option<Span> {
        match &self.play.feedback {
            Some(Feedback::Refused { fault, .. }) => fault.span,
            Some(Feedback::Hinted) | None => None,
        }
    }

    /// Whether a command of the workbench keeps its key during this game. A slip must give nothing away.
    pub fn leaves_a_key_to(&self, command: Command) -> bool {
        match command {
            Command::River(_) | Command::Play | Command::Repair | Command::Alternative(_) => false,
            Command::Solve | Command::Algorithm | Command::Cancel => false,
            Command::Watch | Command::Harder => false,
            Command::Analyze | Command::Compare | Command::Explain | Command::Map | Command::Why => {
                !self.is_blind() || self.is_won()
            }
            _ => true,
        }
    }

    pub fn suggests(&self, command: GameCommand) -> bool {
        match command {
            GameCommand::Replay(way) => self.play.can_replay(way),
            GameCommand::Again => self.is_won(),
            _ if self.is_won() => false,
            GameCommand::Destination => self.play.other_destination().is_some(),
            GameCommand::OtherRaft => self.play.other_raft().is_some(),
            GameCommand::Stay => self.play.may_stay(),
            GameCommand::Point(_)
            | GameCommand::Pick
            | GameCommand::Cross
            | GameCommand::Hint
            | GameCommand::Finish => true,
        }
    }

    pub fn made(&self) -> &[Step] {
        self.play.made()
    }

    /// Boards a crew that the player chose with help.
    pub fn take_hint(&mut self, crossing: &Crossing) {
        self.play.board(crossing);
        self.hints += 1;
        self.play.feedback = None;
    }

    pub fn toggle(&mut self, entity: EntityId) {
        self.play.toggle(entity);
    }

    /// The solver looks ahead after every move, so that a hint is ready when it is asked for.
    fn look_ahead(&self, workspace: &mut Workspace) {
        let scenario = self.play.scenario.clone();
        let position = self.play.position.clone();
        workspace.start(JobKind::Game, move |budget| {
            JobOutput::Finish(solver::best_plan(&scenario.game, &position, budget))
        });
    }

    pub fn lookahead_known(
        &mut self,
        finish: Result<Option<Plan>, Stop>,
        workspace: &mut Workspace,
    ) -> Option<Reveal> {
        let is_stopped = finish.is_err();
        match std::mem::replace(&mut self.play.lookahead, Lookahead::Known(finish)) {
            Lookahead::Thinking(Some(_)) if is_stopped => self.play.feedback = Some(Feedback::Hinted),
            Lookahead::Thinking(Some(aid)) => return self.aid(aid, workspace),
            Lookahead::Thinking(None) | Lookahead::Known(_) => {}
        }
        None
    }

    pub fn run(&mut self, command: GameCommand, workspace: &mut Workspace) -> Option<Reveal> {
        let play = &mut self.play;
        let mut has_moved = false;
        match command {
            GameCommand::Cross => has_moved = play.cross(workspace.now),
            GameCommand::Replay(way) => has_moved = play.replay(way, workspace.now),
            GameCommand::Point(way) => play.point(way),
            GameCommand::Pick => play.toggle(play.pointer),
            GameCommand::Destination => play.change_to(play.other_destination()),
            GameCommand::OtherRaft => play.change_to(play.other_raft()),
            GameCommand::Stay => play.toggle_stay(),
            GameCommand::Again => {
                // The hints still count: they cannot be unseen.
                play.rewind();
                has_moved = true;
            }
            GameCommand::Hint => return self.aid(Aid::Hint, workspace),
            GameCommand::Finish => return self.aid(Aid::Finish, workspace),
        }
        if has_moved {
            self.look_ahead(workspace);
        } else if let Some(rule) = self.refusing_rule() {
            workspace.editor.reveal(rule.start);
        }
        None
    }

    fn aid(&mut self, aid: Aid, workspace: &mut Workspace) -> Option<Reveal> {
        let play = &mut self.play;
        match (play.lookahead.clone(), aid) {
            (Lookahead::Thinking(_), _) => play.lookahead = Lookahead::Thinking(Some(aid)),
            (Lookahead::Known(Err(_)), _) => {
                play.lookahead = Lookahead::Thinking(Some(aid));
                self.look_ahead(workspace);
            }
            (Lookahead::Known(Ok(Some(finish))), Aid::Finish) => {
                let whole = Plan { steps: [play.made(), &finish.steps].concat() };
                return Some(Reveal {
                    timeline: Timeline::plan(&play.scenario, whole, "your game, finished"),
                    made: play.made().len(),
                });
            }
            _ if play.is_won() => {}
            // To be told of a dead end is a hint too. The same hint twice is one.
            (Lookahead::Known(Ok(finish)), _) => {
                self.hints += usize::from(!matches!(play.feedback, Some(Feedback::Hinted)));
                if let Some(next) = finish.as_ref().and_then(|finish| finish.steps.first()) {
                    play.board(&next.crossing);
                }
                play.feedback = Some(Feedback::Hinted);
            }
        }
        None
    }

    fn worth(&self) -> Worth {
        Plan { steps: self.play.made().into() }.worth(&self.play.scenario.game)
    }

    /// Returns the result to keep, at the moment of a win.
    pub fn tick(&mut self, workspace: &Workspace) -> Option<Record> {
        self.play.playback.tick(self.play.history.steps.len(), workspace.now);
        let was_won = self.won_at.is_some();
        self.won_at = self.is_won().then(|| self.won_at.unwrap_or(workspace.now));
        (self.is_won() && !was_won && self.is_from_start).then(|| {
            let scenario = &self.play.scenario;
            let Worth { cost, score } = self.worth();
            let number = |amount: Option<Decimal>| amount?.to_string().parse().ok();
            Record {
                crossings: cost.steps,
                time: number(scenario.time(cost.time)),
                score: number(scenario.score(score)),
                hints: self.hints,
                by_time: scenario.game.objective == Objective::Time,
            }
        })
    }

    pub fn next_wake(&self, now: Instant) -> Option<Instant> {
        let ends = [self.play.mishap().map(|(_, at)| *at + MISHAP), self.won_at.map(|at| at + CELEBRATION)];
        let is_acting = ends.into_iter().flatten().any(|end| now < end);
        self.play.playback.next_wake(now).or(is_acting.then(|| now + FRAME))
    }

    fn scene(&self, now: Instant) -> Scene {
        let frame = self.play.playback.frame(now);
        match self.play.mishap() {
            Some((mishap, at)) => Scene::of_mishap(
                &self.play.scenario,
                self.play.made(),
                &self.play.position,
                mishap,
                share(*at, MISHAP, now),
            ),
            None => {
                let celebration =
                    self.won_at.filter(|_| frame.progress.is_none()).map(|at| share(at, CELEBRATION, now));
                Scene { celebration, ..Scene::of_play(&self.play, frame) }
            }
        }
    }

    /// `offer` says what follows a win.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        workspace: &Workspace,
        is_focused: bool,
        offer: Option<&str>,
    ) {
        if area.is_empty() {
            return;
        }
        let scene = self.scene(workspace.now);
        let made = self.play.made();
        let hints = if self.hints > 0 { format!(", {}", count(self.hints, "hint")) } else { String::new() };
        let heading = format!("{} made{hints}{}", count(made.len(), "crossing"), scene.light());
        let inside = canvas.frame(area, is_focused, "Play", (Tone::Strong, &heading));
        let room = inside.width.saturating_sub(2);
        let standing = self.standing(workspace, offer, room);
        let grid = CrewGrid::new(&self.play, room);
        // The rows do not change from move to move, so that the picture stands still.
        let grid_rows = grid.rows().min(inside.height / 4);
        let list_rows = (inside.height / 5).max(2);
        let (picture, below) =
            cut_bottom(inside, if inside.height < 8 { 0 } else { 4 + grid_rows + list_rows });
        river::draw(canvas, &scene, picture);

        canvas.divider(across(area, below), is_focused, &scene.caption, (Tone::Plain, &scene.gauges));
        // A long refusal borrows rows from the list, so that the whole crew can still be picked.
        let extra_lines = if self.is_won() { 0 } else { standing.len().saturating_sub(2) as u16 };
        let borrowed = extra_lines.min(list_rows - 1);
        let (controls, list) = cut_bottom(without_top(below, 1), list_rows + 1 - borrowed);
        if self.is_won() {
            canvas.lines(padded(controls), &standing);
        } else {
            let (words, crew) = cut_top(
                padded(controls),
                (standing.len() as u16).max(2).min(controls.height.saturating_sub(1)),
            );
            canvas.lines(words, &standing);
            grid.draw(canvas, crew);
        }
        canvas.divider(across(area, list), is_focused, "Your crossings", (Tone::Plain, ""));
        StepList::Game(&self.play.scenario, made).draw(canvas, padded(without_top(list, 1)), made.len());
    }
}
