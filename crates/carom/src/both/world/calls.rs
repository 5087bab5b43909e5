//! The calls that change a world. Those that are short for another, or that only work out what to
//! do, are kept as what they come to.

use super::body::{Body, BodyKind, Collider, Detail, Gait, Gravity, Mass, Stride};
use super::dim::{DIM, DVector, Spin, Vector};
use super::joint::Joint;
use super::loads::Load;
use super::math::DPose;
use super::shape::{Shape, lattice::tiles::Tile};
use super::shapes::FieldIndex;
use crate::base::codec::choice;
use crate::base::id::{BodyId, ColliderId, JointId};

/// Hands `$user` each list of calls, with how each is made. A number is never reused.
macro_rules! with_calls {
    ($user:ident) => {
        $user! { Call(world: &mut World, shapes: &ShapeLibrary) {
            0 => Step => Ok(()),
            1 => BeginFrame(steps: f64) => Ok(world.begin_frame(steps)),
            2 => Carry(share: f32) => non_negative("share", share).map(|own| world.carry(own.min(1.0))),
            3 => EndFrame => Ok(world.end_frame()),
            4 => Restore(bytes: Vec<u8>) => world.restore_with(&bytes, shapes),
            5 => Settle(body: BodyId) => world.body_mut(body),
            6 => SetGravity(gravity: Vector) => world.set_gravity(gravity),
            7 => SetTimestep(timestep: f32) => world.set_timestep(timestep),
            8 => SetOrigin(origin: DVector) => world.set_origin(origin),
            9 => Add(body: Body) => world.add(body),
            10 => Remove(body: BodyId) => world.remove(body),
            11 => IgnorePair(a: BodyId, b: BodyId, ignored: bool) => world.ignore_pair(a, b, ignored),
            12 => OnBody(body: BodyId, call: BodyCall) => call.make(&mut world.body_mut(body)?),
            13 => AddCollider(body: BodyId, collider: Collider) => world.add_collider(body, collider),
            14 => RemoveCollider(collider: ColliderId) => world.remove_collider(collider),
            15 => EditCollider(id: ColliderId, new: Collider) => world.edit_collider(id, |_| new),
            16 => SetHeights(id: ColliderId, all: Vec<(FieldIndex, f32)>) => world.set_heights(id, all),
            17 => SetFieldCells(id: ColliderId, all: Vec<(FieldIndex, Option<u8>)>) =>
                world.set_field_cells(id, all),
            18 => SetVoxels(id: ColliderId, all: Vec<([i32; DIM], Option<u8>)>) => world.set_voxels(id, all),
            19 => SetTile(id: ColliderId, cell: [u32; 2], tile: Tile) => world.replay_tile(id, cell, tile),
            20 => AddJoint(joint: Joint) => world.add_joint(joint),
            21 => RemoveJoint(joint: JointId) => world.remove_joint(joint),
            22 => EditJoint(id: JointId, new: Joint) => world.joint_mut(id)?.edit(|_| new),
        }}

        $user! { BodyCall(body: &mut BodyMut<'_>) {
            0 => Wake => Ok(body.wake()),
            1 => Teleport(pose: DPose) => Ok(body.teleport(pose)),
            2 => Steer(pose: DPose) => body.steer(pose),
            3 => Push(load: Load) => body.push("force", load),
            4 => Kick(impulse: Vector, angular: Spin) => body.kick(impulse, angular),
            5 => SetVelocity(velocity: Vector) => body.set_velocity(velocity),
            6 => SetAngularVelocity(spin: Spin) => body.set_angular_velocity(spin),
            7 => SetGravity(gravity: Option<Gravity>) => body.set_gravity(gravity),
            8 => SetGravityScale(scale: f32) => body.set_gravity_scale(scale),
            9 => SetDamping(rate: f32) => body.set_damping(rate),
            10 => SetAngularDamping(rate: f32) => body.set_angular_damping(rate),
            11 => SetLockRotation(locked: bool) => body.set_lock_rotation(locked),
            12 => SetLockedAxes(mask: u8) => Ok(body.set_axis_mask(mask)),
            13 => SetUnstoppable(unstoppable: bool) => Ok(body.set_unstoppable(unstoppable)),
            14 => SetDetail(detail: Detail) => body.set_detail(detail),
            15 => SetZOrder(z_order: f32) => body.set_z_order(z_order),
            16 => SetUserData(user_data: u64) => Ok(body.set_user_data(user_data)),
            17 => SetMass(mass: Mass) => body.override_mass(|given| *given = mass),
            18 => SetKind(kind: BodyKind) => body.set_kind(kind),
            19 => SetEnabled(enabled: bool) => body.set_enabled(enabled),
            20 => Walk(velocity: Vector) => body.walk(velocity),
            21 => Jump(speed: f32) => body.jump(speed),
            22 => CutJump(share: f32) => body.cut_jump(share),
            23 => WallJump(speed: f32, away: f32) => body.wall_jump(speed, away),
            24 => Climb(velocity: Vector) => body.climb(velocity),
            25 => LetGo => body.let_go(),
            26 => DropThrough => body.drop_through(),
            27 => SetGait(gait: Gait) => body.set_gait(gait),
            28 => SetStride(stride: Stride) => body.set_stride(stride),
        }}
    };
}
pub(super) use with_calls;

/// Declares an enum of calls, and how it is stored.
macro_rules! declare {
    ($name:ident $targets:tt {
        $($tag:literal => $call:ident $(($($argument:ident: $type:ty),*))? => $make:expr,)*
    }) => {
        #[allow(clippy::large_enum_variant, reason = "one lives at a time")]
        pub(crate) enum $name {
            $($call $(($($type),*))?,)*
        }

        choice!($name { $($tag => $call $(($($argument),*))?),* });
    };
}

with_calls!(declare);

impl Call {
    /// The shapes that it names.
    pub(super) fn shapes(&self) -> impl Iterator<Item = &Shape> {
        let colliders = match self {
            Self::Add(body) => &body.colliders[..],
            Self::AddCollider(_, own) | Self::EditCollider(_, own) => std::slice::from_ref(own),
            _ => &[],
        };
        colliders.iter().map(|own| &own.shape)
    }
}
