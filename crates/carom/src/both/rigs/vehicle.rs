//! A vehicle in a world.

use super::dim::{Vector, rotate};
use super::joint::{Joint, Motor};
use super::math::Pose;
use super::world::World;
use super::{respawn, rigging};
use crate::base::error::{Error, Result, finite};
use crate::base::id::{BodyId, JointId};

/// What a driver does. Each number is cut back to its range.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Controls {
    throttle: f32,
    brake: f32,
    steering: f32,
}

impl Controls {
    /// From -1, for reverse, to 1.
    pub fn throttle(self, throttle: f32) -> Self {
        Self { throttle: throttle.clamp(-1.0, 1.0), ..self }
    }

    /// From 0 to 1.
    pub fn brake(self, brake: f32) -> Self {
        Self { brake: brake.clamp(0.0, 1.0), ..self }
    }

    /// From -1, for right, to 1. It does nothing in the plane.
    pub fn steer(self, steering: f32) -> Self {
        Self { steering: steering.clamp(-1.0, 1.0), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Hub {
    pub(super) body: BodyId,
    pub(super) joint: JointId,
    /// With the sign of the spin that rolls it forward.
    pub(super) radius: f32,
    pub(super) load: f32,
    /// Forward and to the left, on the chassis.
    pub(super) place: [f32; 2],
    pub(super) is_driven: bool,
    pub(super) is_steered: bool,
}

/// A chassis on real wheels, each a body on a [wheel joint](super::joint::Joint::wheel). It holds
/// only their ids, so it serves a clone of its world too. In space, one whose wheels are in a line
/// is a bike, and is balanced as a rider would.
///
/// ```
/// use carom::d3::{Body, Controls, Shape, Vehicle, Wheel, World};
///
/// let mut world = World::builder().gravity([0.0, -10.0, 0.0]).build()?;
/// world.add(Body::fixed(Shape::half_space([0.0, 1.0, 0.0])?))?;
/// let chassis = Body::dynamic(Shape::cuboid([2.0, 0.3, 0.8])?).at([0.0, 0.65, 0.0]).mass(1200.0);
/// let front = [0.9, -0.9].map(|z| Wheel::new([1.4, -0.3, z], 0.35).steered());
/// let rear = [0.9, -0.9].map(|z| Wheel::new([-1.4, -0.3, z], 0.35));
/// let car = Vehicle::builder(world.add(chassis)?, [front, rear].concat()).add(&mut world)?;
///
/// car.drive(&mut world, Controls::default().throttle(1.0))?;
/// (0..120).for_each(|_| _ = world.step());
/// assert!((car.speed(&world) - 10.0).abs() < 0.3);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Vehicle {
    pub(super) chassis: BodyId,
    pub(super) hubs: Vec<Hub>,
    /// The joint that keeps a bike up.
    pub(super) balance: Option<JointId>,
    pub(super) forward: Vector,
    /// Of the engine, and of the brakes.
    pub(super) forces: [f32; 2],
    pub(super) top_speed: f32,
    pub(super) steering: f32,
}

impl Vehicle {
    /// The body that it was built on.
    pub fn chassis(&self) -> BodyId {
        self.chassis
    }

    /// The body of each wheel, in the order given.
    pub fn wheels(&self) -> impl Iterator<Item = BodyId> {
        self.hubs.iter().map(|own| own.body)
    }

    /// The joint of each wheel.
    pub fn joints(&self) -> impl Iterator<Item = JointId> {
        self.hubs.iter().map(|own| own.joint)
    }

    /// The joint that keeps a bike up. Remove it, and the bike falls over.
    pub fn balance(&self) -> Option<JointId> {
        self.balance
    }

    /// How fast its chassis goes forward.
    pub fn speed(&self, world: &World) -> f32 {
        world
            .body(self.chassis)
            .map_or(0.0, |own| own.velocity().dot(rotate(own.pose().rotation, self.forward)))
    }

    /// Sets its controls, until the next call. A bike leans for the speed that it has now.
    pub fn drive(
        &self,
        world: &mut World,
        Controls { throttle, brake, steering }: Controls,
    ) -> Result<()> {
        finite("throttle", [throttle])
            .and(finite("brake", [brake]))
            .and(finite("steering", [steering]))?;
        world.body(self.chassis).ok_or(Error::Stale { argument: "chassis" })?;
        let sum = |chosen: fn(&Hub) -> bool, value: fn(&Hub) -> f32| {
            self.hubs.iter().filter(|own| chosen(own)).map(|own| own.load * value(own)).sum::<f32>()
        };
        let mean = |chosen, value| sum(chosen, value) / sum(chosen, |_| 1.0).max(f32::MIN_POSITIVE);
        // Every axle points at one centre, which is level with the fixed wheels (Ackermann).
        let (pivot, middle) =
            (mean(|own| !own.is_steered, |own| own.place[0]), mean(|_| true, |own| own.place[1]));
        let steered = self.hubs.iter().filter(|own| own.is_steered);
        let base = steered.map(|own| (own.place[0] - pivot).abs()).fold(0.0, f32::max);
        let mut curvature =
            if base > 0.0 { libm::tanf(steering * self.steering) / base } else { 0.0 };
        if let Some(joint) = self.balance.filter(|&own| world.joint(own).is_some()) {
            curvature = rigging::lean(world, joint, self.speed(world), curvature)?;
        }
        let (driven, all) = (sum(|own| own.is_driven, |_| 1.0), sum(|_| true, |_| 1.0));
        for hub in &self.hubs {
            // A wheel may have come off.
            let Ok(mut joint) = world.joint_mut(hub.joint) else { continue };
            let lever = hub.load * hub.radius.abs();
            let torque = throttle.abs() * self.forces[0] * lever / driven;
            let motor = hub
                .is_driven
                .then(|| Motor::speed(self.top_speed.copysign(throttle) / hub.radius, torque));
            let angle = libm::atan2f(
                (hub.place[0] - pivot) * curvature,
                1.0 - (hub.place[1] - middle) * curvature,
            );
            joint.edit(|own| {
                let own = own.motor(motor).friction(brake * self.forces[1] * lever / all);
                if hub.is_steered { rigging::steer(own, angle) } else { own }
            })?;
        }
        Ok(())
    }

    /// Puts its chassis at a pose, with its wheels and at rest. Like
    /// [`set_pose`](super::world::BodyMut::set_pose) it is not swept. Its controls stay as they are,
    /// and a wheel that has come off stays where it is.
    pub fn respawn(&self, world: &mut World, pose: impl Into<Pose>) -> Result<()> {
        let attached = self.hubs.iter().filter(|own| world.joint(own.joint).is_some());
        let wheels: Vec<_> = attached.map(|own| own.body).collect();
        respawn(world, ("chassis", self.chassis), &wheels, pose.into())?;
        // A bike that has rolled over would otherwise roll back.
        match self.balance.and_then(|own| world.joint_mut(own).ok()) {
            Some(mut joint) => joint.edit(|own| Joint { angles: Default::default(), ..own }),
            None => Ok(()),
        }
    }

    /// Removes its wheels from the world, and leaves its chassis.
    pub fn remove(self, world: &mut World) {
        self.wheels().for_each(|body| _ = world.remove(body));
        self.balance.into_iter().for_each(|joint| _ = world.remove_joint(joint));
    }
}
