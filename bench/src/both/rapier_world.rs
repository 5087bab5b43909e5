//! A copy of a carom world in rapier.

use super::links::links;
use super::ours::{BodyKind, BodyRef, Pose, Vector, World};
use super::parry::shape::SharedShape;
use super::parts::{self, Geometry, Part};
use super::peer_types::{our_pose, part_pose, peer_pose, peer_shape, peer_spin};
use super::rapier::prelude as rapier;
use super::rapier_joints;
use super::simulation::{Library, Setup, Simulation, State};
use crate::Result;

/// Soft CCD looks as far ahead as a shot of this speed flies in a step.
const FASTEST_SHOT: f32 = 300.0;

pub const LIBRARY: Library =
    Library { name: "rapier", copy: |world, setup| Ok(Box::new(build(world, setup)?)) };

pub struct Rapier {
    pub world: rapier::PhysicsWorld,
    bodies: Vec<rapier::RigidBodyHandle>,
}

pub fn build(original: &World, setup: Setup) -> Result<Rapier> {
    let mut world = rapier::PhysicsWorld::new();
    world.gravity = original.gravity().to_array().into();
    let parameters = &mut world.integration_parameters;
    parameters.dt = original.timestep();
    parameters.length_unit = original.units_per_meter();
    parameters.num_solver_iterations = original.settings().substeps as usize;
    if let Setup::Thorough(substeps) = setup {
        parameters.max_ccd_substeps = substeps;
    }
    let mut bodies = Vec::new();
    for body in original.bodies() {
        let parts = parts::parts(body)?;
        let shape = |part| peer_shape(part, (setup == Setup::Tuned).then_some((original, body)));
        let placed = parts.iter().map(|part| Ok((peer_pose(part_pose(part)), shape(part)?)));
        let mut shapes = placed.collect::<Result<Vec<_>>>()?;
        if setup == Setup::Tuned && is_one_compound(&parts) {
            shapes = vec![(peer_pose(Pose::IDENTITY), SharedShape::compound(shapes))];
        }
        let handle = world.insert_body(rigid_body(original, body, setup));
        for ((pose, shape), part) in shapes.into_iter().zip(&parts) {
            world.insert_collider(collider(shape, part)?.position(pose), Some(handle));
        }
        bodies.push(handle);
    }
    let mut ground = None;
    for link in links(original)? {
        let new = || world.insert_body(rapier::RigidBodyBuilder::fixed());
        let a = link.bodies.0.map_or_else(|| *ground.get_or_insert_with(new), |a| bodies[a]);
        for joint in rapier_joints::joints(&link)? {
            world.insert_impulse_joint(a, bodies[link.bodies.1], joint);
        }
    }
    Ok(Rapier { world, bodies })
}

fn rigid_body(world: &World, body: BodyRef, setup: Setup) -> rapier::RigidBodyBuilder {
    let settings = body.settings();
    let mut builder = match body.kind() {
        BodyKind::Static => rapier::RigidBodyBuilder::fixed(),
        BodyKind::Kinematic => rapier::RigidBodyBuilder::kinematic_velocity_based(),
        _ => rapier::RigidBodyBuilder::dynamic(),
    };
    if settings.lock_rotation {
        builder = builder.lock_rotations();
    }
    if matches!(setup, Setup::Bullets | Setup::Thorough(_)) && parts::is_fast(world, body) {
        builder = builder.ccd_enabled(true).allow_fast_rotation(true);
        if setup != Setup::Bullets {
            builder = builder.soft_ccd_prediction(FASTEST_SHOT * world.timestep());
        }
    }
    builder
        .pose(peer_pose(body.pose()))
        .linvel(body.velocity().to_array().into())
        .angvel(peer_spin(body.angular_velocity()))
        .gravity_scale(settings.gravity_scale)
        .linear_damping(settings.damping)
        .angular_damping(settings.angular_damping)
        .can_sleep(world.settings().sleep)
}

fn collider(shape: SharedShape, part: &Part) -> Result<rapier::ColliderBuilder> {
    let layers = u32::try_from(part.layers).map_err(|_| "more than 32 layers")?;
    let [layers, mask] = [layers, part.settings.mask as u32].map(rapier::Group::from_bits_retain);
    Ok(rapier::ColliderBuilder::new(shape)
        .density(part.settings.density)
        .friction(part.settings.friction)
        .friction_combine_rule(rapier::CoefficientCombineRule::GeometricMean)
        .restitution(part.settings.restitution)
        .restitution_combine_rule(rapier::CoefficientCombineRule::Max)
        .collision_groups(rapier::InteractionGroups::new(
            layers,
            mask,
            rapier::InteractionTestMode::And,
        ))
        .sensor(part.is_sensor))
}

/// Whether there are several parts, all convex and of one material.
fn is_one_compound(parts: &[Part]) -> bool {
    let material = |Part { settings, layers, is_sensor, .. }: &Part| {
        (
            [settings.density, settings.friction, settings.restitution],
            settings.mask,
            *layers,
            *is_sensor,
        )
    };
    let fits = |part: &Part| {
        !matches!(part.geometry, Geometry::Facets(_) | Geometry::HalfSpace | Geometry::Ground(..))
            && material(part) == material(&parts[0])
    };
    parts.len() > 1 && parts.iter().all(fits)
}

impl Simulation for Rapier {
    fn step(&mut self) {
        self.world.step();
    }

    fn set_velocity(&mut self, body: usize, velocity: Vector) -> Result<()> {
        self.world.bodies[self.bodies[body]].set_linvel(velocity.to_array().into(), true);
        Ok(())
    }

    fn release(&mut self, body: usize) -> Result<()> {
        self.world.bodies[self.bodies[body]].set_gravity_scale(1.0, true);
        Ok(())
    }

    fn states(&self) -> Vec<State> {
        let state = |body: &rapier::RigidBody| State {
            pose: our_pose(body.position()),
            velocity: Vector::from_array(body.linvel().to_array()),
        };
        self.bodies.iter().map(|&handle| state(&self.world.bodies[handle])).collect()
    }
}
