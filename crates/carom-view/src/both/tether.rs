//! The joint by which the hand holds a body.

use std::collections::HashSet;

use carom::{BodyId, JointId};

use super::dim::engine::{Axis, BodyKind, Dof, Joint, Motor, Vector, World};
use crate::error::Result;

/// A body that is being dragged.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pull {
    pub body: BodyId,
    /// The point that is held, in the body's axes, and where in the world it is wanted.
    pub held: Vector,
    pub wanted: Vector,
}

/// The most that the hand accelerates all that it holds, in metres a second squared.
const STRENGTH: f32 = 300.0;
/// That is shared among the axes so that it points at the cursor, but each has at least this much.
const LEAST_SHARE: f32 = 0.2;
/// The held point goes at the speed that would bring it to the cursor in this many steps. A speed
/// that is even throughout the step makes a throw as fast as the cursor.
const PULL_STEPS: f32 = 4.0;
/// The friction between the fingers and the body, as the torque of this acceleration at its own
/// reach. It stills the swinging of what is held off its centre.
const PINCH: f32 = 1.5;

#[derive(Clone, Copy, Default)]
pub(super) struct Tether(Option<Hold>);

#[derive(Clone, Copy)]
struct Hold {
    joint: JointId,
    taken: Pull,
    force: f32,
}

impl Tether {
    /// Takes hold, moves the hand or lets go, before a step.
    pub fn follow(&mut self, world: &mut World, pull: Option<Pull>) -> Result {
        let place = |pull: Pull| (pull.body, pull.held);
        if let Some(old) = self.0.take_if(|old| pull.map(place) != Some(place(old.taken))) {
            // It is gone already if its body is.
            _ = world.remove_joint(old.joint);
        }
        let Some(pull) = pull else { return Ok(()) };
        if self.0.is_none() {
            self.0 = Hold::take(world, pull)?;
        }
        self.0.map_or(Ok(()), |hold| hold.aim(world, pull.wanted))
    }
}

impl Hold {
    fn take(world: &mut World, taken: Pull) -> Result<Option<Self>> {
        let Some(body) = world.body(taken.body).filter(|own| own.kind() == BodyKind::Dynamic)
        else {
            return Ok(None);
        };
        let meter = world.units_per_meter();
        let force = STRENGTH * meter * jointed_mass(world, taken.body);
        let torque = PINCH * meter * body.mass() * body.bounds().half_extents().length();
        let drag = Joint::drag(taken.body, body.pose().to_world(taken.held));
        let turning = Axis::ALL.into_iter().skip(Vector::AXES.len());
        let drag = turning.fold(drag, |drag, axis| drag.dof(axis, Dof::FREE.friction(torque)));
        Ok(Some(Self { joint: world.add_joint(drag)?, taken, force }))
    }

    fn aim(self, world: &mut World, wanted: Vector) -> Result {
        let Some(joint) = world.joint(self.joint) else { return Ok(()) };
        let speeds = (wanted - joint.anchors()[1]).abs() / (PULL_STEPS * world.timestep());
        let servo = |drag: Joint, (axis, speed): (Axis, f32)| {
            let force = self.force * (speed / speeds.length()).max(LEAST_SHARE);
            drag.dof(axis, Dof::FREE.motor(Motor::position(0.0, force).max_speed(speed)))
        };
        let axes = Axis::ALL.into_iter().zip(speeds.to_array());
        Ok(world.joint_mut(self.joint)?.edit(|drag| axes.fold(drag.target(wanted), servo))?)
    }
}

/// The mass of a body and of all that hangs together with it, so that a figure is lifted by a hand.
fn jointed_mass(world: &World, first: BodyId) -> f32 {
    let (mut mass, mut open, mut seen) = (0.0, vec![first], HashSet::from([first]));
    while let Some(id) = open.pop() {
        if let Some(body) = world.body(id).filter(|body| body.kind() == BodyKind::Dynamic) {
            mass += body.mass();
            let ends = body.joints().flat_map(|joint| [joint.bodies().0, Some(joint.bodies().1)]);
            open.extend(ends.flatten().filter(|&other| seen.insert(other)));
        }
    }
    mass
}
