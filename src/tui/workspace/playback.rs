//! Where in a sequence of steps we are, and the animation from one step to the next.

use std::time::{Duration, Instant};

use crate::tui::view::input::Direction;
use crate::tui::view::scene::Frame;

const SECONDS_A_CROSSING: [f32; 6] = [2.4, 1.6, 1.0, 0.6, 0.3, 0.1];
const USUAL_SPEED: usize = 2;

pub const FRAME: Duration = Duration::from_millis(20);

/// A crossing that is being acted, forwards or backwards.
#[derive(Clone, Copy, Debug)]
struct Glide {
    direction: Direction,
    started: Instant,
}

#[derive(Clone, Debug)]
pub struct Playback {
    pub step: usize,
    glide: Option<Glide>,
    /// When the animation takes its next step.
    next_step: Option<Instant>,
    speed: usize,
}

impl Default for Playback {
    fn default() -> Self {
        Self { step: 0, glide: None, next_step: None, speed: USUAL_SPEED }
    }
}

impl Playback {
    pub fn interval(&self) -> Duration {
        Duration::from_secs_f32(SECONDS_A_CROSSING[self.speed])
    }

    fn glide_time(&self) -> Duration {
        self.interval().mul_f32(if self.is_animating() { 0.7 } else { 0.36 })
    }

    pub fn is_animating(&self) -> bool {
        self.next_step.is_some()
    }

    pub fn change_speed(&mut self, direction: Direction) {
        self.speed = direction.within(self.speed, SECONDS_A_CROSSING.len());
    }

    /// Takes the usual speed, or the least with which so many steps are over while people still watch.
    pub fn pace_for(&mut self, steps: usize) {
        const LONGEST_RUN: f32 = 20.0;
        let is_enough = |&speed: &usize| steps as f32 * SECONDS_A_CROSSING[speed] <= LONGEST_RUN;
        let fastest = SECONDS_A_CROSSING.len() - 1;
        self.speed = (USUAL_SPEED..fastest).find(is_enough).unwrap_or(fastest);
    }

    pub fn jump(&mut self, step: usize) {
        self.step = step;
        self.glide = None;
        self.next_step = None;
    }

    /// A step taken during a glide lands at once, so a held key queues nothing.
    pub fn step(&mut self, direction: Direction, last: usize, now: Instant) {
        let step = direction.within(self.step, last + 1);
        let glide = (step != self.step && self.glide.is_none()).then_some(Glide { direction, started: now });
        self.step = step;
        self.glide = glide;
        self.next_step = None;
    }

    pub fn toggle_animation(&mut self, last: usize, now: Instant) {
        match self.next_step {
            Some(_) => self.jump(self.step),
            None if self.step == last => {
                self.step = 0;
                self.glide = None;
                self.next_step = Some(now + self.interval() / 2);
            }
            None => self.next_step = Some(now),
        }
    }

    pub fn tick(&mut self, last: usize, now: Instant) {
        if self.glide.is_some_and(|glide| now >= glide.started + self.glide_time()) {
            self.glide = None;
        }
        if self.next_step.is_some_and(|due| now >= due) {
            let goes_on = self.step < last;
            self.glide = None;
            self.step(Direction::Forward, last, now);
            self.next_step = goes_on.then(|| now + self.interval());
        }
    }

    pub fn next_wake(&self, now: Instant) -> Option<Instant> {
        self.glide.map(|_| now + FRAME).into_iter().chain(self.next_step).min()
    }

    pub fn frame(&self, now: Instant) -> Frame {
        let Some(Glide { direction, started }) = self.glide else {
            return Frame { step: self.step, progress: None };
        };
        let share = progress(started, self.glide_time(), now);
        match direction {
            Direction::Forward => Frame { step: self.step, progress: Some(share) },
            Direction::Back => Frame { step: self.step + 1, progress: Some(1.0 - share) },
        }
    }
}

/// How much of an animation has passed, from 0 to 1.
pub fn progress(started: Instant, length: Duration, now: Instant) -> f32 {
    now.saturating_duration_since(started).div_duration_f32(length).min(1.0)
}
