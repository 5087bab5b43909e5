//! The scenes of the `step` workloads in carom and in rapier.

use super::ours::{Body, Collider, Pose, Shape, Vector, World};
use super::parry::shape::SharedShape;
use super::rapier::prelude as rapier;
use super::scenes::{Form, Regime, STEP_SECONDS, Scene, State};
use super::step::Simulation;
use super::{our_spin, peer_cuboid, peer_pose, peer_spin};
use crate::Result;
use carom::BodyId;

pub struct CaromWorld {
    pub world: World,
    bodies: Vec<BodyId>,
}

impl Simulation for CaromWorld {
    const NAME: &'static str = "carom";

    fn new(scene: &Scene) -> Result<Self> {
        let mut world =
            World::builder().gravity(scene.gravity()).sleep(scene.may_sleep()).build()?;
        let (friction, restitution) = scene.friction_and_restitution();
        let (mut bodies, mut last) = (Vec::new(), None::<(Form, Shape)>);
        for part in &scene.parts {
            if last.as_ref().is_none_or(|(form, _)| *form != part.form) {
                let shape = match part.form {
                    Form::Ball(radius) => Shape::ball(radius)?,
                    Form::Cuboid(half_extents) => Shape::cuboid(half_extents)?,
                };
                last = Some((part.form, shape));
            }
            let shape = last.as_ref().ok_or("no shape")?.1.clone();
            let shape = Collider::new(shape).friction(friction).restitution(restitution);
            let body = match part.fixed {
                true => Body::fixed(shape),
                false => Body::dynamic(shape)
                    .velocity(part.velocity)
                    .angular_velocity(our_spin(part.spin)),
            };
            bodies.push(world.add(body.at(part.position).rotation(part.rotation))?);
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
        world.gravity = scene.gravity().to_array().into();
        let (friction, restitution) = scene.friction_and_restitution();
        world.integration_parameters.dt = STEP_SECONDS;
        if scene.regime == Regime::Fast {
            world.integration_parameters.max_ccd_substeps = 8;
        }
        let mut bodies = Vec::new();
        for part in &scene.parts {
            let mut body = match part.fixed {
                true => rapier::RigidBodyBuilder::fixed(),
                false => rapier::RigidBodyBuilder::dynamic(),
            };
            if scene.regime == Regime::Fast && !part.fixed {
                // Soft CCD looks as far ahead as the fastest shot flies in a step.
                body = body.ccd_enabled(true).soft_ccd_prediction(300.0 * STEP_SECONDS);
                body = body.allow_fast_rotation(true);
            }
            let body = body
                .pose(peer_pose(Pose { position: part.position, rotation: part.rotation }))
                .can_sleep(scene.may_sleep())
                .linvel(part.velocity.to_array().into())
                .angvel(peer_spin(part.spin));
            let shape = match part.form {
                Form::Ball(radius) => SharedShape::ball(radius),
                Form::Cuboid(half_extents) => peer_cuboid(half_extents),
            };
            let collider =
                rapier::ColliderBuilder::new(shape).friction(friction).restitution(restitution);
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
