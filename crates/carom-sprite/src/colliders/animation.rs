//! Named runs of frames, and which one shows when.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::error::{Result, require};

/// What Aseprite gives a new frame.
const DEFAULT_DURATION_MS: u32 = 100;

/// The order in which an animation shows its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Direction {
    /// First to last.
    #[default]
    Forward,
    /// Last to first.
    Reverse,
    /// First to last and back, without showing an end twice.
    Pingpong,
    /// Last to first and back.
    PingpongReverse,
}

/// A named list of frames.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Animation {
    /// As the sheet names it.
    #[serde(skip)]
    pub name: String,
    /// Indices into [`Colliders::frames`](crate::Colliders::frames).
    pub frames: Vec<usize>,
    /// The order in which they are shown.
    #[serde(default)]
    pub direction: Direction,
    /// How many passes it makes before it holds its last frame; there and back is two. With `None`
    /// it never ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeat: Option<u32>,
}

impl Animation {
    pub(crate) fn new(name: &str, frames: Vec<usize>) -> Self {
        Self { name: name.to_owned(), frames, ..Self::default() }
    }

    /// A run out of `count` frames.
    pub(crate) fn run(name: &str, frames: RangeInclusive<usize>, count: usize) -> Result<Self> {
        let (first, last) = (*frames.start(), *frames.end());
        require!(first <= last, "animation {name:?} starts at frame {first}, after its end {last}");
        require!(
            last < count,
            "animation {name:?} ends at frame {last}, but there are {count}, counted from 0"
        );
        Ok(Self::new(name, frames.collect()))
    }

    /// `duration_ms` gives how long a frame says that it lasts.
    pub(super) fn frame_at(
        &self,
        duration_ms: impl Fn(usize) -> Option<u32>,
        seconds: f32,
    ) -> Option<usize> {
        use Direction::{Pingpong, PingpongReverse, Reverse};
        let last = self.frames.len().checked_sub(1)?;
        let bounces = matches!(self.direction, Pingpong | PingpongReverse) && last > 0;
        let backward = matches!(self.direction, Reverse | PingpongReverse);
        let period = if bounces { 2 * last } else { last + 1 } as u64;
        let shown = |step: u64| {
            let step = step % period;
            let along = if step > last as u64 { period - step } else { step } as usize;
            self.frames[if backward { last - along } else { along }]
        };
        let duration =
            |step| u64::from(duration_ms(shown(step)).unwrap_or(DEFAULT_DURATION_MS).max(1));

        let now = (seconds * 1000.0) as u64;
        let cycle: u64 = (0..period).map(duration).sum();
        let (mut step, mut left) = (now / cycle * period, now % cycle);
        while let Some(rest) = left.checked_sub(duration(step)) {
            (step, left) = (step + 1, rest);
        }
        let final_step = self.repeat.map_or(u64::MAX, |passes| {
            let passes = u64::from(passes);
            if bounces { passes * last as u64 } else { (passes * period).saturating_sub(1) }
        });
        Some(shown(step.min(final_step)))
    }
}
