//! Where the plugins run.

use bevy_ecs::prelude::*;

/// The systems of both plugins, in the order of a frame, to order your own against.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PhysicsSystems {
    /// In `FixedFirst`: puts each interpolated `Transform` back at its body's true pose.
    Rewind,
    /// In `FixedPostUpdate`: takes in edits, steps, writes what moved, and raises the events.
    Step,
    /// In `RunFixedMainLoop`, after the steps: puts each moving `Transform` between the last two.
    Interpolate,
    /// In `PostUpdate`, before transforms are propagated: takes in the frame's edits.
    Sync,
    /// After that: moves the cameras that have a rig.
    Cameras,
}
