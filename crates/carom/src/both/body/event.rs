//! What happened in a step.

use super::dim::{DVector, Vector, narrow};
use crate::base::codec::{Read, Reader, Stored};
use crate::base::id::{BodyId, ColliderId, JointId};

/// One side of a meeting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Part {
    /// The body.
    pub body: BodyId,
    /// Its collider.
    pub collider: ColliderId,
    /// The triangle, segment, tile or part that met first; 0 for a convex shape.
    pub piece: u32,
}

/// Two colliders, and when something happened between them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Pair {
    /// One of them. In [`Event::Enter`] and [`Event::Exit`] it is a sensor.
    pub a: Part,
    /// The other.
    pub b: Part,
    /// Seconds since the world was made.
    pub time: f64,
}

/// Two colliders at the moment that they come to touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Hit {
    /// One of them.
    pub a: Part,
    /// The other.
    pub b: Part,
    /// Seconds since the world was made.
    pub time: f64,
    /// Where they touch.
    pub point: Vector,
    /// The same, whatever the world's origin.
    #[cfg_attr(feature = "serde", serde(default))]
    pub absolute_point: DVector,
    /// The unit direction from `a` toward `b`.
    pub normal: Vector,
    /// How fast they were closing along the normal, before any impulse.
    pub speed: f32,
    /// The size of the whole impulse along the normal, bounce included.
    #[cfg_attr(feature = "serde", serde(default))]
    pub impulse: f32,
}

impl Pair {
    /// What `body` met, if it is one of the two.
    pub fn other_than(&self, body: BodyId) -> Option<Part> {
        other_than([self.a, self.b], body)
    }
}

impl Hit {
    /// What `body` met, if it is one of the two.
    pub fn other_than(&self, body: BodyId) -> Option<Part> {
        other_than([self.a, self.b], body)
    }
}

fn other_than([a, b]: [Part; 2], body: BodyId) -> Option<Part> {
    (a.body == body).then_some(b).or((b.body == body).then_some(a))
}

/// Something that happened in a step. Every `Begin` gets its `End` and every `Enter` its `Exit`,
/// also when a body is removed; its ids are stale by then.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Event {
    /// Two solid colliders began to touch.
    Begin(Hit),
    /// They parted. After a bounce that is at once.
    End(Pair),
    /// A collider entered a sensor.
    Enter(Pair),
    /// It left.
    Exit(Pair),
    /// The kinematic body of `a` stopped for the rest of the step, so as not to crush `b`.
    Blocked(Pair),
    /// A body's state ran out of the range of numbers, and it was taken out of the simulation.
    /// Setting its pose brings it back.
    #[non_exhaustive]
    Quarantined {
        /// The body.
        body: BodyId,
        /// Seconds since the world was made.
        time: f64,
    },
    /// A joint was loaded past its strength, and has been removed.
    #[non_exhaustive]
    Broken {
        /// The joint, whose id is now stale.
        joint: JointId,
        /// The number that the game gave it.
        user_data: u64,
        /// Seconds since the world was made.
        time: f64,
    },
}

impl Event {
    /// When it happened, in seconds since the world was made.
    pub fn time(&self) -> f64 {
        match self {
            Self::Begin(Hit { time, .. })
            | Self::Quarantined { time, .. }
            | Self::Broken { time, .. } => *time,
            Self::End(pair) | Self::Enter(pair) | Self::Exit(pair) | Self::Blocked(pair) => {
                pair.time
            }
        }
    }
}

/// What happened in the last call that stepped a world.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(crate) events: Vec<Event>,
    pub(crate) held_time: f64,
    pub(crate) steps: u32,
    pub(crate) impacts: u64,
    /// The bodies that fell asleep, in order.
    pub(crate) slept: Vec<BodyId>,
}

impl Report {
    /// The events, in time order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Seconds for which bodies were stood still to stay safe, summed over the bodies. A kinematic
    /// body that is blocked counts, with what it has trapped, until the two have come to rest.
    pub fn held_time(&self) -> f64 {
        self.held_time
    }

    /// How many steps were taken.
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// How many impacts were resolved within those steps.
    pub fn impacts(&self) -> u64 {
        self.impacts
    }

    pub(crate) fn clear(&mut self) {
        self.events.clear();
        self.slept.clear();
        (self.held_time, self.steps, self.impacts) = (0.0, 0, 0);
    }

    /// Its events are left out if they are those of the `last` step.
    pub(crate) fn write(&self, last: &[Event], to: &mut Vec<u8>) {
        (self.held_time, (self.steps, self.impacts)).write(to);
        self.slept.write(to);
        (self.events != last).then(|| self.events.clone()).write(to);
    }

    pub(crate) fn read(&mut self, from: &mut Reader<'_>, last: &[Event]) -> Read<()> {
        (self.held_time, (self.steps, self.impacts)) = from.get()?;
        self.slept = from.get()?;
        self.events = from.get::<Option<_>>()?.unwrap_or_else(|| last.to_vec());
        Ok(())
    }
}

/// The events of one step, in the order that its stages find them.
#[derive(Clone, Debug, Default)]
pub(crate) struct EventLog {
    /// The time at which the step starts.
    pub(crate) epoch: f64,
    /// How many came before it.
    pub(crate) steps: u64,
    events: Vec<Event>,
    order: Vec<u64>,
}

impl EventLog {
    /// A pair at `time` into the step.
    #[inline]
    pub(crate) fn pair(&self, [a, b]: [Part; 2], time: f32) -> Pair {
        Pair { a, b, time: self.epoch + f64::from(time) }
    }

    #[inline]
    pub(crate) fn push(&mut self, event: Event) {
        self.events.push(event);
    }

    #[inline]
    pub(crate) fn begin(
        &mut self,
        parts: [Part; 2],
        time: f32,
        (absolute_point, normal): (DVector, Vector),
        [speed, impulse]: [f32; 2],
    ) {
        let Pair { a, b, time } = self.pair(parts, time);
        let (point, speed) = (narrow(absolute_point), speed.max(0.0));
        self.push(Event::Begin(Hit { a, b, time, point, absolute_point, normal, speed, impulse }));
    }

    #[inline]
    pub(crate) fn end(&mut self, parts: [Part; 2], time: f32) {
        self.push(Event::End(self.pair(parts, time)));
    }

    /// Those of this step so far.
    pub(crate) fn pending(&self) -> &[Event] {
        &self.events
    }

    /// Moves the events to `report` in time order, and in the order found where times are equal.
    pub(crate) fn publish(&mut self, report: &mut Report) {
        // A stable sort would allocate. Times are not negative, so their bits sort as they do.
        let key = |(index, event): (usize, &Event)| {
            u64::from(((event.time() - self.epoch) as f32).to_bits()) << 32 | index as u64
        };
        self.order.clear();
        self.order.extend(self.events.iter().enumerate().map(key));
        self.order.sort_unstable();
        report.events.extend(self.order.iter().map(|&key| self.events[key as u32 as usize]));
        self.events.clear();
    }
}
