//! Building and driving a vehicle.

use super::components::{Controls, Vehicle, Wheel};
use super::dim::Vector;
use super::engine::{self, Body, Shape, VehicleBuilder};
use super::workshop::{Design, Part, Rig, Site};
use crate::{Error, Result};

impl Wheel {
    fn describe(&self, scale: Vector) -> engine::Wheel {
        let size = scale.x.abs();
        let mut own = engine::Wheel::new(self.hub * scale, self.radius * size);
        own = self.width.map_or(own, |width| own.width(width * size));
        own = if self.driven { own.driven() } else { own };
        if self.steered { own.steered() } else { own }
    }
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
