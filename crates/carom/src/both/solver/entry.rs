//! What the solver knows of a manifold.

/// A manifold to solve.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub(super) contact: u32,
    pub(super) manifold: u32,
    /// Its place in the order of the colliders' ids.
    pub(super) rank: u32,
    pub(super) island: u32,
    /// The places of its bodies among the awake ones, and which of them an impulse moves.
    pub(super) slots: [u32; 2],
    pub(super) pushed: [bool; 2],
    /// If one is a kinematic body, the most that any point of it moves in a second.
    pub(super) drive: f32,
    /// The square of the speed of one centre against the other.
    pub(super) speed_squared: f32,
    pub(super) closing_speed: f32,
    pub(super) allowance: f32,
    /// As the step starts, unless it was put down deep, which is not the solver's doing.
    pub(super) depth: Option<f32>,
}
