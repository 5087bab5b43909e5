//! The stages of a step, by name.

use std::time::{Duration, Instant};

/// A stage of a step, as a trace times it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Finding where resting and slow bodies touch, and putting islands to sleep.
    Contacts,
    /// Solving those contacts, which proposes a path for each body.
    Solver,
    /// The broad phase: finding the pairs that may meet along those paths.
    Candidates,
    /// Proving each of those pairs safe, or finding its impact.
    Certify,
    /// Resolving the impacts in time order.
    Impacts,
    /// Sweeping sensors, moving the bodies and sorting the events.
    Commit,
}

/// Wall time since its start, or zero on bare WebAssembly, where [`Instant::now`] panics.
pub(crate) struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self((!cfg!(all(target_family = "wasm", target_os = "unknown"))).then(Instant::now))
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.0.map_or(Duration::ZERO, |start| start.elapsed())
    }
}
