//! The scenes of the `step` workloads in carom and in rapier.

use super::ours::{Body, BodyId, Shape, Vector, World};
use super::parry::shape::SharedShape;
use super::rapier::prelude as rapier;
use super::step::{Form, STEP_SECONDS, Scene, Simulation, State};
use super::{peer_cuboid, peer_spin};
use crate::Result;

pub struct CaromWorld {
    world: World,
    bodies: Vec<BodyId>,
}

impl Simulation for CaromWorld {
    const NAME: &'static str = "carom";

    fn new(scene: &Scene) -> Result<Self> {
        let mut world = World::builder().gravity(Vector::ZERO).build()?;
        let mut bodies = Vec::new();
        for part in &scene.parts {
            let shape = match part.form {
                Form::Ball(radius) => Shape::ball(radius)?,
                Form::Cuboid(half_extents) => Shape::cuboid(half_extents)?,
            };
            let body = match part.fixed {
                true => Body::fixed(shape),
                false => Body::dynamic(shape)
                    .velocity(part.velocity)
                    .angular_velocity(peer_spin(part.spin)),
            };
            bodies.push(world.add(body.at(part.position).friction(0.0).restitution(1.0))?);
        }
        Ok(Self { world, bodies })
    }

    fn step(&mut self) {
        self.world.step();
    }

    fn states(&self) -> Vec<State> {
        let bodies = self.bodies.iter().filter_map(|&id| self.world.body(id));
        bodies
            .map(|body| State { position: body.pose().position, velocity: body.velocity() })
            .collect()
    }
}

pub struct RapierWorld {
    world: rapier::PhysicsWorld,
    bodies: Vec<rapier::RigidBodyHandle>,
}

impl Simulation for RapierWorld {
    const NAME: &'static str = "rapier";

    fn new(scene: &Scene) -> Result<Self> {
        let mut world = rapier::PhysicsWorld::new();
        world.gravity = rapier::Vector::ZERO;
        world.integration_parameters.dt = STEP_SECONDS;
        if scene.fast {
            world.integration_parameters.max_ccd_substeps = 8;
        }
        let mut bodies = Vec::new();
        for part in &scene.parts {
            let mut body = match part.fixed {
                true => rapier::RigidBodyBuilder::fixed(),
                false => rapier::RigidBodyBuilder::dynamic(),
            };
            if scene.fast && !part.fixed {
                // Soft CCD looks as far ahead as the fastest shot flies in a step.
                body = body.ccd_enabled(true).soft_ccd_prediction(300.0 * STEP_SECONDS);
                body = body.allow_fast_rotation(true);
            }
            let body = body
                .translation(part.position.to_array().into())
                .linvel(part.velocity.to_array().into())
                .angvel(peer_spin(part.spin));
            let shape = match part.form {
                Form::Ball(radius) => SharedShape::ball(radius),
                Form::Cuboid(half_extents) => peer_cuboid(half_extents),
            };
            let collider = rapier::ColliderBuilder::new(shape).friction(0.0).restitution(1.0);
            bodies.push(world.insert(body, collider).0);
        }
        Ok(Self { world, bodies })
    }

    fn step(&mut self) {
        self.world.step();
    }

    fn states(&self) -> Vec<State> {
        let state = |body: &rapier::RigidBody| State {
            position: Vector::from_array(body.translation().to_array()),
            velocity: Vector::from_array(body.linvel().to_array()),
        };
        self.bodies.iter().map(|&handle| state(&self.world.bodies[handle])).collect()
    }
}
