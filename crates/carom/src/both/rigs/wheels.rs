//! A list of wheels, and the bodies and joints that it makes.

use std::f32::consts::TAU;

use super::all_or_none;
use super::body::{Body, Collider};
use super::dim::{DIM, Vector, cross, rotate};
use super::joint::{Joint, Spring};
use super::rigging;
use super::vehicle::{Controls, Hub, Vehicle};
use super::world::{BodyRef, World};
use crate::base::each::Each;
use crate::base::error::{Error, Result, finite, non_negative, positive, positive_amount};
use crate::base::id::{BodyId, JointId};
use crate::base::tuning::WHEEL_MASS;

/// One wheel of a vehicle.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Wheel {
    hub: Vector,
    radius: f32,
    width: Option<f32>,
    mass: Option<f32>,
    grip: Option<f32>,
    is_driven: bool,
    is_steered: bool,
}

impl Wheel {
    /// A wheel that is braked, with its hub at this place on the chassis as the vehicle stands.
    pub fn new(hub: impl Into<[f32; DIM]>, radius: f32) -> Self {
        let hub = Vector::from_array(hub.into());
        Self {
            hub,
            radius,
            width: None,
            mass: None,
            grip: None,
            is_driven: false,
            is_steered: false,
        }
    }

    /// The engine turns it. If no wheel is driven, all are.
    pub fn driven(self) -> Self {
        Self { is_driven: true, ..self }
    }

    /// The steering turns it, in space.
    pub fn steered(self) -> Self {
        Self { is_steered: true, ..self }
    }

    /// In space, makes it a cylinder of this width. The default is a ball, which is the quickest.
    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// The default is a twentieth of the load that it bears.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass: Some(mass), ..self }
    }

    /// The friction of its tyre, in place of the vehicle's.
    pub fn grip(self, friction: f32) -> Self {
        Self { grip: Some(friction), ..self }
    }
}

/// A vehicle to add to a world. Its numbers are checked when it is added.
#[derive(Clone, Debug)]
#[must_use]
pub struct VehicleBuilder {
    chassis: BodyId,
    wheels: Vec<Wheel>,
    axes: [Vector; 2],
    suspension: [f32; 2],
    travel: Option<f32>,
    engine: Option<[f32; 2]>,
    braking: Option<f32>,
    steering: f32,
    grip: f32,
}

impl Vehicle {
    /// Puts wheels on a dynamic body. They take its layers, its mask and its `user_data`.
    pub fn builder(chassis: BodyId, wheels: impl IntoIterator<Item = Wheel>) -> VehicleBuilder {
        VehicleBuilder {
            chassis,
            wheels: wheels.into_iter().collect(),
            axes: [Vector::X, Vector::Y],
            suspension: [1.8, 0.6],
            travel: None,
            engine: None,
            braking: None,
            steering: 0.6,
            grip: 1.5,
        }
    }
}

impl VehicleBuilder {
    /// The chassis's own forward and up. The default is +x and +y.
    pub fn axes(self, forward: impl Into<[f32; DIM]>, up: impl Into<[f32; DIM]>) -> Self {
        Self { axes: [forward.into(), up.into()].each(Vector::from_array), ..self }
    }

    /// The frequency and the damping ratio with which the chassis bounces. The default is 1.8 and 0.6.
    pub fn suspension(self, hertz: f32, damping_ratio: f32) -> Self {
        Self { suspension: [hertz, damping_ratio], ..self }
    }

    /// How far a wheel can rise and drop. The default is half its radius.
    pub fn travel(self, travel: f32) -> Self {
        Self { travel: Some(travel), ..self }
    }

    /// What full throttle gives on level ground, as far as the tyres grip. The default is 5 m/s² up
    /// to 50 m/s.
    pub fn engine(self, acceleration: f32, top_speed: f32) -> Self {
        Self { engine: Some([acceleration, top_speed]), ..self }
    }

    /// The deceleration that the brakes can give. The default is 10 m/s².
    pub fn brakes(self, deceleration: f32) -> Self {
        Self { braking: Some(deceleration), ..self }
    }

    /// The angle of full steering. The default is 0.6.
    pub fn steering(self, angle: f32) -> Self {
        Self { steering: angle, ..self }
    }

    /// The friction of its tyres. The default is 1.5.
    pub fn grip(self, friction: f32) -> Self {
        Self { grip: friction, ..self }
    }

    /// Adds all of it to a world with its brakes on, or none of it. An error of a wheel gives its index.
    pub fn add(&self, world: &mut World) -> Result<Vehicle> {
        let ([forward, up], unit) = (self.checked_axes()?, world.units_per_meter());
        let [acceleration, top_speed] = self.engine.unwrap_or([5.0 * unit, 50.0 * unit]);
        let braking = non_negative("deceleration", self.braking.unwrap_or(10.0 * unit))?;
        non_negative("acceleration", acceleration).and(non_negative("top_speed", top_speed))?;
        positive("hertz", self.suspension[0])
            .and(non_negative("damping_ratio", self.suspension[1]))?;
        if non_negative("steering", self.steering)? >= 0.25 * TAU {
            return Err(Error::invalid("steering", "must be under a quarter turn"));
        }
        // Its mass may have yet to follow its colliders.
        _ = world.body_mut(self.chassis);
        let chassis = world.body(self.chassis).ok_or(Error::Stale { argument: "chassis" })?;
        if chassis.inertia().is_none() {
            return Err(Error::invalid("chassis", "must be a dynamic body"));
        }
        let (loads, mut mass) = (self.loads(chassis, [forward, up])?, chassis.mass());
        let none_driven = self.wheels.iter().all(|own| !own.is_driven);
        all_or_none(world, |world, bodies| {
            let mut hubs = Vec::new();
            for (index, (wheel, &load)) in self.wheels.iter().zip(&loads).enumerate() {
                let own = wheel.mass.unwrap_or(WHEEL_MASS * load);
                let (joint, sign) = self
                    .add_wheel(wheel, [own, load], [forward, up], world, bodies)
                    .map_err(|error| error.at_index(index))?;
                // A wheel's spin takes half its mass again.
                mass += 1.5 * own;
                let (place, is_driven) = (
                    [forward, rigging::left_of(forward, up)].each(|own| own.dot(wheel.hub)),
                    wheel.is_driven || none_driven,
                );
                hubs.push(Hub {
                    body: bodies[index],
                    joint,
                    radius: wheel.radius * sign,
                    load,
                    place,
                    is_driven,
                    is_steered: wheel.is_steered,
                });
            }
            let is_in_line = hubs
                .iter()
                .all(|own| (own.place[1] - hubs[0].place[1]).abs() < 0.1 * own.radius.abs());
            let balance =
                rigging::balance(world, self.chassis, [forward, up]).filter(|_| is_in_line);
            let balance = balance.map(|own| world.add_joint(own)).transpose()?;
            let (forces, steering) =
                ([acceleration, braking].each(|own| own * mass), self.steering);
            let own = Vehicle {
                chassis: self.chassis,
                hubs,
                balance,
                forward,
                forces,
                top_speed,
                steering,
            };
            own.drive(world, Controls::default().brake(1.0)).map(|()| own)
        })
    }

    fn checked_axes(&self) -> Result<[Vector; 2]> {
        let [forward, up] = self.axes;
        finite("forward", forward.to_array()).and(finite("up", up.to_array()))?;
        let up = up.try_normalize().ok_or_else(|| Error::invalid("up", "must not be zero"))?;
        let forward = forward.reject_from_normalized(up).try_normalize();
        Ok([
            forward
                .ok_or_else(|| Error::invalid("forward", "must not be zero or lie along `up`"))?,
            up,
        ])
    }

    /// The mass that each wheel bears: the most even shares that balance the chassis.
    fn loads(&self, chassis: BodyRef<'_>, [forward, up]: [Vector; 2]) -> Result<Vec<f32>> {
        if self.wheels.is_empty() {
            return Err(Error::invalid("wheels", "must not be empty"));
        }
        for (index, own) in self.wheels.iter().enumerate() {
            finite("hub", own.hub.to_array()).map_err(|error| error.at_index(index))?;
        }
        let (count, center) = (self.wheels.len() as f32, chassis.state().local_center);
        let mean = self.wheels.iter().map(|own| own.hub).sum::<Vector>() / count;
        let tilt = |own: &Wheel, axis: Vector| {
            let spread: f32 =
                self.wheels.iter().map(|own| (own.hub - mean).dot(axis).powi(2)).sum();
            if spread > (0.1 * own.radius).powi(2) {
                (center - mean).dot(axis) * (own.hub - mean).dot(axis) / spread
            } else {
                0.0
            }
        };
        let share =
            |own| count.recip() + tilt(own, forward) + tilt(own, rigging::left_of(forward, up));
        Ok(self.wheels.iter().map(|own| chassis.mass() * share(own).max(0.1 / count)).collect())
    }

    /// Returns its joint, and the sign of the spin that rolls it forward.
    fn add_wheel(
        &self,
        wheel: &Wheel,
        [mass, load]: [f32; 2],
        [forward, up]: [Vector; 2],
        world: &mut World,
        bodies: &mut Vec<BodyId>,
    ) -> Result<(JointId, f32)> {
        let chassis = world.body(self.chassis).ok_or(Error::Stale { argument: "chassis" })?;
        let (pose, radius) = (chassis.pose(), positive("radius", wheel.radius)?);
        let travel = non_negative("travel", self.travel.unwrap_or(0.5 * radius))?;
        let (shape, turn) = rigging::tyre(radius, wheel.width, cross(up, forward))?;
        let mut tyre = Collider::new(shape)
            .rotation(turn)
            .friction(non_negative("grip", wheel.grip.unwrap_or(self.grip))?);
        if let Some(own) = chassis.collider() {
            tyre = tyre.layers(own.layers()).mask(own.settings().mask);
        }
        let place = world.state.bodies.pose(chassis.index).moved(wheel.hub).position;
        let body = Body::dynamic(tyre)
            .at_absolute(place)
            .rotation(pose.rotation)
            .mass(positive_amount("mass", mass)?);
        let (velocity, roll) = (
            chassis.velocity_at(pose.to_world(wheel.hub)),
            cross(rotate(pose.rotation, up), rotate(pose.rotation, forward)),
        );
        let spin = roll * (velocity.dot(rotate(pose.rotation, forward)) / radius);
        let body = body
            .velocity(velocity)
            .angular_velocity(spin + chassis.angular_velocity())
            .user_data(chassis.user_data());
        let weight = world.gravity().length() * chassis.settings().gravity_scale;
        let body = world.add(bodies.iter().fold(body, |body, &other| body.ignoring(other)))?;
        bodies.push(body);
        // Wound up so that it bears its load where the wheel was put.
        let rate = TAU * self.suspension[0];
        let spring = Spring::stiffness(load * rate * rate, 2.0 * self.suspension[1] * load * rate)
            .target(-weight / (rate * rate));
        let joint = Joint::wheel(self.chassis, body, Vector::ZERO, up)
            .limits(-travel, travel)
            .spring(spring);
        let (joint, sign) = rigging::on_axle(joint, wheel.hub, up, cross(up, forward));
        Ok((world.add_joint(joint)?, sign))
    }
}
