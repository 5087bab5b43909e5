//! A running scene, seen without its dimension. The records serialise as `carom run` prints them.

use std::path::Path;

use serde::{Serialize, Serializer};

use crate::error::{Error, Result};
use crate::numbers::{Numbers, Position};

pub(crate) mod sealed {
    pub trait Sealed {}
}

/// What 2D and 3D scenes have in common.
pub trait Simulation: sealed::Sealed {
    /// 2 or 3.
    fn dimensions(&self) -> usize;

    /// Makes the calls that the scene's `actions` have for the next step, and takes it.
    fn step(&mut self) -> Step<'_>;

    /// Seconds since the start.
    fn time(&self) -> f64;

    /// Steps since the start, with those before a snapshot.
    fn step_count(&self) -> u64;

    /// False if it comes from a snapshot of another release, and so does not go on bit for bit.
    fn is_exact(&self) -> bool;

    /// For a replay, how many steps are left.
    fn recorded_steps(&self) -> Option<u64>;

    /// For a replay whose steps are all taken: makes its last calls, and says whether the world has
    /// come to the state that was recorded.
    fn finish_replay(&mut self) -> Option<bool>;

    /// Has its world record the calls made on it.
    fn start_recording(&mut self);

    /// Writes a snapshot to a file, which is replaced whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written, or shapes were read from it.
    fn save_snapshot(&self, path: &Path) -> Result<()>;

    /// The same for what its world has recorded.
    ///
    /// # Errors
    /// Also if it is not recording.
    fn save_replay(&self, path: &Path) -> Result<()>;

    /// A digest of the whole state, the same for any number of threads.
    fn state_hash(&self) -> u64;

    /// Every body of the scene that is not static, in the scene's order.
    fn states(&self) -> Box<dyn Iterator<Item = BodyState<'_>> + '_>;

    /// Every joint of the scene that still holds, in the scene's order.
    fn joint_states(&self) -> Box<dyn Iterator<Item = JointState<'_>> + '_>;

    /// For a built-in scene in a sealed cage, how many bodies are outside it.
    fn escaped(&self) -> Option<usize>;
}

/// What happened in one step.
#[non_exhaustive]
pub struct Step<'a> {
    /// Body-seconds of motion that were given up to stay safe.
    pub held_time: f64,
    /// Why one of the scene's `actions` was not made. The step was taken all the same.
    pub refusal: Option<Error>,
    /// The events, in time order.
    pub events: Box<dyn Iterator<Item = NamedEvent<'a>> + 'a>,
}

/// Where a body is and how it moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BodyState<'a> {
    /// Its name in the scene.
    pub name: &'a str,
    /// Where its shape's origin lies, from the world's origin.
    #[serde(skip)]
    pub position: Numbers,
    /// The same in `f64`, whatever that origin.
    #[serde(rename = "position")]
    pub absolute_position: Position,
    /// An angle in 2D, a quaternion in 3D.
    pub rotation: Numbers,
    /// Of its centre of mass.
    pub velocity: Numbers,
    /// In radians per second.
    pub angular_velocity: Numbers,
    /// Whether it sleeps.
    pub asleep: bool,
}

/// How a joint stands, and what it bears.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct JointState<'a> {
    /// Its name in the scene.
    pub name: &'a str,
    /// The mean force on `b` in the last step, with that of its limits, motors and springs.
    pub force: Numbers,
    /// The mean torque on `b`, about its anchor.
    pub torque: Numbers,
    /// Its angle, travel or length, or zero if it has none.
    pub coordinate: f32,
    /// How fast that changes.
    pub speed: f32,
    /// The distance from what its locks and limits allow.
    pub gap: f32,
}

/// An event, with its bodies or its joint named.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedEvent<'a> {
    /// What happened.
    pub kind: EventKind,
    /// The first body. It is empty for [`EventKind::Broken`].
    pub a: &'a str,
    /// The second body, if the event has two.
    pub b: Option<&'a str>,
    /// The joint, for [`EventKind::Broken`].
    pub joint: Option<&'a str>,
    /// Seconds since the start of the run.
    pub time: f64,
    /// How the bodies met, for [`EventKind::Begin`].
    pub impact: Option<Impact>,
}

impl Serialize for NamedEvent<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            #[serde(rename = "type")]
            kind: EventKind,
            #[serde(skip_serializing_if = "Option::is_none")]
            a: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            b: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            joint: Option<&'a str>,
            time: f64,
            #[serde(flatten)]
            impact: Option<Impact>,
        }
        let Self { kind, a, b, joint, time, impact } = *self;
        Keys { kind, a: joint.is_none().then_some(a), b, joint, time, impact }.serialize(to)
    }
}

/// The kinds of event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EventKind {
    /// Two bodies started to touch.
    Begin,
    /// Two bodies stopped touching.
    End,
    /// A body entered a sensor.
    Enter,
    /// A body left a sensor.
    Exit,
    /// The kinematic body `a` stopped, because it would have crushed `b`.
    Blocked,
    /// The state of `a` stopped being finite.
    Quarantined,
    /// A joint bore more than it can, and is gone.
    Broken,
}

/// How two bodies met.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Impact {
    /// Where they touched, from the world's origin.
    #[serde(skip)]
    pub point: Numbers,
    /// The same in `f64`, whatever that origin.
    #[serde(rename = "point")]
    pub absolute_point: Position,
    /// From `a` toward `b`.
    pub normal: Numbers,
    /// Of approach, before the impulse.
    pub speed: f32,
    /// The size of the whole impulse along the normal, bounce included.
    pub impulse: f32,
}
