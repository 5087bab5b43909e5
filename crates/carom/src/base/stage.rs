//! The stages of a step, by name.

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
