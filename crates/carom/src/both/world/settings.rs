//! What a world, a body and a collider were told, read back so that they can be saved.

use super::body::{Gait, Gravity, Material, Stride, Water};
use super::dim::{DVector, Inertia, Spin, Vector};
use super::math::Pose;
use super::{BodyRef, ColliderRef, World};
use crate::base::id::BodyId;

/// The [settings](super::WorldBuilder) of a world that have no getter of their own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldSettings {
    /// How often resting contacts are solved in a step.
    pub substeps: u32,
    /// Whether bodies at rest may sleep.
    pub sleep: bool,
    /// The most steps that [`World::advance`] takes at once.
    pub max_steps_per_frame: u32,
}

/// The [settings](super::body::Body) of a body that have no getter of their own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodySettings {
    /// How many bodies were added to the world before it, with those removed since.
    pub serial: u64,
    /// The gravity that it was given in place of the world's.
    pub gravity: Option<Gravity>,
    /// The share of gravity that it feels.
    pub gravity_scale: f32,
    /// The rate at which it loses velocity.
    pub damping: f32,
    /// The rate at which it loses spin.
    pub angular_damping: f32,
    /// Whether it is kept from turning.
    pub lock_rotation: bool,
    /// Whether, as a kinematic body, it goes on when it crushes another.
    pub unstoppable: bool,
    /// The mass that it was given in place of its colliders'.
    pub mass: Option<f32>,
    /// The centre of mass that it was given, in its own axes.
    pub center_of_mass: Option<Vector>,
    /// The inertia that it was given.
    pub inertia: Option<Inertia>,
    /// The force that would act on it in a step taken now.
    pub force: Vector,
    /// The same for torque.
    pub torque: Spin,
    /// The pose at which its [steering](super::BodyMut::steer_to) is to stop it.
    pub goal: Option<Pose>,
    /// The position of that, whatever the world's origin.
    pub absolute_goal: Option<DVector>,
    /// What only a character has.
    pub character: Option<CharacterSettings>,
}

/// What a character wants, and how it moves. `None` stands for a default that follows the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterSettings {
    /// The velocity that it wants.
    pub walk: Vector,
    /// Its velocity on top of that: of its ground, or of its jump or fall.
    pub drift: Vector,
    /// Which way is up.
    pub up: Option<Vector>,
    /// The steepest ground, in radians.
    pub max_slope: f32,
    /// The highest step that it walks up or down.
    pub step_height: Option<f32>,
    /// How hard it pushes, as an acceleration.
    pub strength: Option<f32>,
    /// Those four with the rest of its options.
    pub gait: Gait,
    /// The move that it is in the middle of.
    pub stride: Stride,
}

/// The [settings](super::body::Collider) of a collider that have no getter of their own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderSettings {
    /// Its pose on its body.
    pub local_pose: Pose,
    /// Mass for each unit of area or volume.
    pub density: f32,
    /// The coefficient of friction.
    pub friction: f32,
    /// The share of the speed of approach that a bounce gives back.
    pub restitution: f32,
    /// The layers that it meets.
    pub mask: u64,
    /// The unit direction that its only solid side faces, in its own axes.
    pub one_way: Option<Vector>,
    /// The water that fills it.
    pub water: Option<Water>,
    /// The gravity inside it.
    pub gravity_field: Option<Gravity>,
    /// Whether it is a floor in a game seen from above.
    pub carries: bool,
}

impl World {
    /// The rest of what it was built with.
    pub fn settings(&self) -> WorldSettings {
        WorldSettings {
            substeps: self.state.tuning.substeps,
            sleep: self.state.may_sleep,
            max_steps_per_frame: self.max_steps_per_frame,
        }
    }
}

impl<'a> BodyRef<'a> {
    /// The rest of what it has been told.
    pub fn settings(&self) -> BodySettings {
        let state = self.state();
        let given = state.mass.as_deref().copied().unwrap_or_default();
        let goal = self.world.steering.goal(self.id()).map(|goal| goal.pose);
        let load = self.world.forces.on(self.id());
        BodySettings {
            serial: state.serial,
            gravity: self.own_gravity(),
            gravity_scale: state.gravity_scale,
            damping: state.damping,
            angular_damping: state.angular_damping,
            lock_rotation: state.lock_rotation,
            unstoppable: state.unstoppable,
            mass: given.total,
            center_of_mass: given.center,
            inertia: given.inertia,
            force: load.force,
            torque: load.torque,
            goal: goal.map(|pose| pose.seen_from(self.world.origin)),
            absolute_goal: goal.map(|pose| pose.position),
            character: state.character.as_deref().map(|own| CharacterSettings {
                walk: own.walk,
                drift: own.drift,
                up: own.gait.up,
                max_slope: own.gait.max_slope,
                step_height: own.gait.step_height,
                strength: own.gait.strength,
                gait: own.gait.into(),
                stride: Stride {
                    pace: own.pace,
                    carry: own.carry,
                    air_time: own.footing.air_time,
                    jumping: own.is_jumping,
                    climb: own.climb.map(|climb| climb.velocity),
                    friction: own.gait.traction.and(own.friction).filter(|_| !own.stands),
                },
            }),
        }
    }

    /// The bodies that it [passes through](World::ignore_pair).
    pub fn ignored(&self) -> impl Iterator<Item = BodyId> + use<'a> {
        let world = self.world;
        self.state().ignored.iter().map(move |&index| BodyRef { world, index }.id())
    }
}

impl ColliderRef<'_> {
    /// Its material, and that of each piece that has none of its own.
    pub fn material(&self) -> Material {
        self.state().given.material
    }

    /// The pieces that have a material of their own, in order.
    pub fn piece_materials(&self) -> impl Iterator<Item = (u32, Material)> {
        let own = self.state().given.piece_materials.iter().flat_map(|own| own.iter());
        own.map(|(&piece, &material)| (piece, material))
    }

    /// The rest of what it has been told.
    pub fn settings(&self) -> ColliderSettings {
        let given = &self.state().given;
        let field = given.field.as_deref().copied().unwrap_or_default();
        ColliderSettings {
            local_pose: given.pose,
            density: given.density,
            friction: given.material.0.friction,
            restitution: given.material.0.restitution,
            mask: given.mask,
            one_way: given.one_way,
            water: field.water,
            gravity_field: field.gravity,
            carries: field.carries,
        }
    }
}
