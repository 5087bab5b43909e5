//! A chassis on real wheels.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use serde::{Deserialize, Serialize};

use super::Design;
use super::components::RigidBody;
use super::dim::{FORWARD, Vector};
use super::engine::{self, Body, Shape, VehicleBuilder};
use super::workshop::{Part, Rig, Site};
use crate::{Error, Result};

/// Puts wheels on a dynamic body, each a [child](super::RigPart) on a wheel joint. It is tuned to the
/// mass that the body then has, and driven by its [`Controls`].
///
/// In 3D, wheels in one line make a bike, which is balanced as a rider would.
#[derive(Component, Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(RigidBody, Controls)]
pub struct Vehicle {
    /// Its wheels.
    pub wheels: Vec<Wheel>,
    /// The chassis's own forward. The default is -z in 3D, and +x in 2D. Its up is +y.
    pub forward: Vector,
    /// The frequency and the damping ratio with which it bounces. The default is 1.8 and 0.6.
    pub suspension: Option<[f32; 2]>,
    /// How far a wheel can rise and drop. The default is half its radius.
    pub travel: Option<f32>,
    /// The acceleration of full throttle, and the top speed. The default is 5 m/s² up to 50 m/s.
    pub engine: Option<[f32; 2]>,
    /// The deceleration of the brakes. The default is 10 m/s².
    pub brakes: Option<f32>,
    /// The angle of full steering. The default is 0.6.
    pub steering: Option<f32>,
    /// The friction of its tyres. The default is 1.5.
    pub grip: Option<f32>,
}

impl Default for Vehicle {
    fn default() -> Self {
        Self::new([])
    }
}

impl Vehicle {
    /// With these wheels, and every default.
    pub fn new(wheels: impl IntoIterator<Item = Wheel>) -> Self {
        let (wheels, forward) = (wheels.into_iter().collect(), FORWARD);
        let (suspension, travel, engine, brakes, steering, grip) = Default::default();
        Self { wheels, forward, suspension, travel, engine, brakes, steering, grip }
    }
}

/// One wheel of a [`Vehicle`].
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub struct Wheel {
    /// Its place on the chassis, as the vehicle stands at rest.
    pub hub: Vector,
    /// Its radius.
    pub radius: f32,
    /// In 3D, makes it a cylinder of this width in place of a ball.
    pub width: Option<f32>,
    /// Whether the engine turns it. If no wheel is driven, all are.
    pub driven: bool,
    /// Whether the steering turns it, in 3D.
    pub steered: bool,
}

impl Wheel {
    /// A wheel that is not steered.
    pub fn new(hub: Vector, radius: f32) -> Self {
        Self { hub, radius, width: None, driven: false, steered: false }
    }

    fn describe(&self, scale: Vector) -> engine::Wheel {
        let size = scale.x.abs();
        let mut own = engine::Wheel::new(self.hub * scale, self.radius * size);
        own = self.width.map_or(own, |width| own.width(width * size));
        own = if self.driven { own.driven() } else { own };
        if self.steered { own.steered() } else { own }
    }
}

/// What the driver of a [`Vehicle`] does. Each number is cut back to its range.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Controls {
    /// From -1, for reverse, to 1.
    pub throttle: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// From -1, for right, to 1.
    pub steer: f32,
}

impl Design for Vehicle {
    const NAME: &'static str = "Vehicle";
    type Handle = engine::Vehicle;
    type Input = Controls;

    fn build(&self, site: &Site<'_>, world: &mut engine::World) -> Result<Option<Rig<Self>>> {
        let Some(real) = site.body.filter(|body| body.collider().is_some()) else {
            return Ok(None);
        };
        if real.inertia().is_none() {
            return Err(Error::new("it must be on a dynamic body"));
        }
        // All that a vehicle asks of its chassis is its mass, its centre, its size and its motion.
        let ball = engine::Collider::new(Shape::ball(real.bounds().half_extents().length())?);
        let chassis = Body::dynamic(ball.at(site.pose.to_local(real.center_of_mass())))
            .at(site.pose.position)
            .rotation(site.pose.rotation)
            .velocity(real.velocity())
            .angular_velocity(real.angular_velocity())
            .gravity_scale(real.settings().gravity_scale)
            .mass(real.mass());
        let chassis = world.add(chassis)?;

        let wheels = self.wheels.iter().map(|wheel| wheel.describe(site.scale));
        let signs = site.scale.signum();
        let mut own =
            engine::Vehicle::builder(chassis, wheels).axes(self.forward * signs, Vector::Y * signs);
        own = self
            .suspension
            .into_iter()
            .fold(own, |own, [hertz, ratio]| own.suspension(hertz, ratio));
        own = self.engine.into_iter().fold(own, |own, [push, speed]| own.engine(push, speed));
        own = self.travel.into_iter().fold(own, VehicleBuilder::travel);
        own = self.brakes.into_iter().fold(own, VehicleBuilder::brakes);
        own = self.steering.into_iter().fold(own, VehicleBuilder::steering);
        let handle = self.grip.into_iter().fold(own, VehicleBuilder::grip).add(world)?;

        let wheels =
            handle.wheels().zip(handle.joints()).enumerate().map(|(index, (body, joint))| Part {
                name: format!("wheel_{index}"),
                body: Some(body),
                joint: Some(joint),
            });
        let balance = handle.balance().map(|own| Part {
            name: "balance".into(),
            body: None,
            joint: Some(own),
        });
        Ok(Some(Rig { parts: wheels.chain(balance).collect(), handle }))
    }

    fn drive(
        rig: &Rig<Self>,
        input: &Controls,
        body: Option<engine::BodyRef<'_>>,
        world: &mut engine::World,
    ) -> Result<()> {
        // A bike leans for its speed, which is its velocity in its own axes.
        if let Some(real) = body {
            let mut chassis = world.body_mut(rig.handle.chassis())?;
            let local = real.pose().rotation.inverse() * real.velocity();
            chassis.set_velocity(chassis.view().pose().rotation * local)?;
        }
        let controls = engine::Controls::default().throttle(input.throttle).brake(input.brake);
        Ok(rig.handle.drive(world, controls.steer(input.steer))?)
    }

    fn is_restless(rig: &Rig<Self>) -> bool {
        rig.handle.balance().is_some()
    }
}
