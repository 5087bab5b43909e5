//! Playing, and going back. A world steps the same way every time, so the past is kept as a few
//! copies of it and the input of each step between them.

use std::collections::VecDeque;

use super::dim::Scene;
use super::dim::engine::Trace;
use super::game::{Game, Input};
use super::moment::Moment;
use super::set::Set;
use super::tether::Tether;
use crate::error::Result;
use crate::show::Clock;

const STEPS_BETWEEN_CHECKPOINTS: u64 = 20;
/// A minute, at 60 steps a second.
const MOST_CHECKPOINTS: usize = 180;
/// Over all checkpoints, which holds them to a few hundred megabytes.
const MOST_BODIES_REMEMBERED: usize = 150_000;
/// Steps that rounding may leave over without starting another.
const SLACK: f64 = 1e-6;

pub(super) struct Timeline {
    now: Take,
    /// Of the latest step, and of the one before it.
    traces: [Trace; 2],
    /// How much of the latest step is shown, up to 1.
    blend: f64,
    /// Empty unless it is recording.
    checkpoints: VecDeque<Take>,
    /// Of each step since the first checkpoint.
    inputs: VecDeque<Input>,
}

struct Take {
    set: Set,
    game: Box<dyn Game>,
    tether: Tether,
    step: u64,
}

impl Clone for Take {
    fn clone(&self) -> Self {
        Self { set: self.set.clone(), game: self.game.fork(), ..*self }
    }
}

impl Timeline {
    pub fn new(set: Set, game: Box<dyn Game>) -> Self {
        let (traces, checkpoints, inputs) = Default::default();
        Self {
            now: Take { set, game, tether: Tether::default(), step: 0 },
            traces,
            blend: 1.0,
            checkpoints,
            inputs,
        }
    }

    pub fn moment(&self) -> Moment<'_> {
        Moment { set: &self.now.set, traces: &self.traces, blend: self.blend as f32 }
    }

    pub fn game(&self) -> &dyn Game {
        &*self.now.game
    }

    pub fn clock(&self) -> Clock {
        let first = self.checkpoints.front().unwrap_or(&self.now).step;
        Clock {
            step: self.now.step,
            is_mid_step: self.blend < 1.0 - SLACK,
            remembered: first..=first + self.inputs.len() as u64,
            timestep: self.now.set.world.timestep(),
            time: self.moment().time(),
        }
    }

    pub fn record(&mut self) {
        self.checkpoints = [self.now.clone()].into();
        self.inputs.clear();
    }

    pub fn advance(&mut self, steps: f64, mut next_input: impl FnMut() -> Input) -> Result {
        let mut owed = self.blend + steps;
        while owed > 1.0 + SLACK {
            let input = next_input();
            self.forget_future();
            self.play(&input)?;
            self.remember(input);
            owed -= 1.0;
        }
        self.blend = owed.min(1.0);
        Ok(())
    }

    /// Goes to the end of the remembered step that is nearest to `step`, and returns its input.
    pub fn seek(&mut self, step: u64) -> Result<Option<Input>> {
        let (first, last) = self.clock().remembered.into_inner();
        let step = step.clamp(first, last);
        // Starting short of the step brings its trace back too.
        let start = self.checkpoints.iter().rfind(|take| take.step < step || take.step == first);
        if let Some(start) = start.filter(|start| !(start.step..=step).contains(&self.now.step)) {
            (self.now, self.traces) = (start.clone(), Default::default());
        }
        let mut input = None;
        while self.now.step < step {
            let next = self.inputs[(self.now.step - first) as usize];
            self.play(input.insert(next))?;
        }
        self.blend = 1.0;
        Ok(input)
    }

    pub fn scene(&mut self) -> &mut Scene {
        &mut self.now.set
    }

    /// Does all that comes before a step.
    pub fn apply(&mut self, input: &Input) -> Result {
        self.now.game.update(&mut self.now.set, input)?;
        self.now.tether.follow(&mut self.now.set.world, input.pull)
    }

    fn play(&mut self, input: &Input) -> Result {
        self.apply(input)?;
        self.traces.swap(0, 1);
        self.now.set.world.step_traced(&mut self.traces[0]);
        self.now.step += 1;
        Ok(())
    }

    fn forget_future(&mut self) {
        self.inputs.truncate((self.now.step - self.clock().remembered.start()) as usize);
        self.checkpoints.retain(|take| take.step <= self.now.step);
    }

    fn remember(&mut self, input: Input) {
        let Some(latest) = self.checkpoints.back() else { return };
        self.inputs.push_back(input);
        if self.now.step == latest.step + STEPS_BETWEEN_CHECKPOINTS {
            let room = MOST_BODIES_REMEMBERED / self.now.set.world.body_count().max(1);
            if self.checkpoints.len() >= room.clamp(2, MOST_CHECKPOINTS) {
                self.checkpoints.pop_front();
                self.inputs.drain(..STEPS_BETWEEN_CHECKPOINTS as usize);
            }
            self.checkpoints.push_back(self.now.clone());
        }
    }
}
