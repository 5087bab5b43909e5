//! Bodies: adding, reading and changing them.

use super::characters::{Gait, gait_default};
use super::colliders::{Collider, DETAILS, collider_new};
use super::world::KINDS;
use super::*;

/// A body to add to a world. Start from `body_new` or `body_empty`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Body {
    pub stamp: Stamp,
    pub kind: BodyKind,
    /// The position of its origin.
    pub position: Vector,
    pub rotation: Rotation,
    /// The velocity of its centre of mass.
    pub velocity: Vector,
    pub angular_velocity: Spin,
    /// Its whole mass. `DEFAULT` is what the densities give.
    pub mass: f32,
    /// The share of gravity that it feels.
    pub gravity_scale: f32,
    /// In `t` seconds its velocity falls to `exp(-damping * t)` of itself.
    pub damping: f32,
    pub angular_damping: f32,
    /// The world axes that a dynamic body cannot move along or turn about.
    pub locked_axes: Axis,
    pub lock_rotation: bool,
    /// Lets a kinematic body go on when it crushes another.
    pub unstoppable: bool,
    pub has_collider: bool,
    /// Its first collider. `world_add_collider` adds more.
    pub collider: Collider,
    /// How it moves, if it is a character.
    pub gait: Gait,
    /// A body that it passes through, as a bullet does through its shooter.
    pub ignoring: BodyId,
    /// Its place in the drawing order, which 2D picking follows. The highest is on top.
    pub z_order: f32,
    /// A number for the game's own use, such as an entity.
    pub user_data: u64,
}

impl Body {
    fn get(self) -> Result<engine::Body> {
        type Own = engine::Body;
        check_stamp(self.stamp, "body", concat!(prefix!(), "body_new"))?;
        Ok(Own::empty(KINDS.one("kind", self.kind)?)
            .at(self.position)
            .rotation(self.rotation)
            .velocity(self.velocity)
            .angular_velocity(self.angular_velocity)
            .gravity_scale(self.gravity_scale)
            .damping(self.damping)
            .angular_damping(self.angular_damping)
            .lock_axes(AXES.set("locked_axes", self.locked_axes)?)
            .lock_rotation(self.lock_rotation)
            .unstoppable(self.unstoppable)
            .z_order(self.z_order)
            .user_data(self.user_data)
            .maybe(unless_default(self.mass), Own::mass)
            .maybe(self.has_collider.then(|| self.collider.get()).transpose()?, Own::with)
            .maybe((self.kind == BODY_CHARACTER).then(|| self.gait.get()).transpose()?, Own::gait)
            .maybe(self.ignoring.optional("ignoring")?, Own::ignoring))
    }
}

/// Where a body is, and how it moves.
#[repr(C)]
pub struct BodyState {
    pub id: BodyId,
    pub user_data: u64,
    /// The pose of its origin after the last step.
    pub pose: Pose,
    /// The pose at which to draw it, between the last two steps.
    pub smooth_pose: Pose,
    pub velocity: Vector,
    pub angular_velocity: Spin,
    pub kind: BodyKind,
    pub is_asleep: bool,
    pub is_enabled: bool,
}

impl From<engine::BodyRef<'_>> for BodyState {
    fn from(body: engine::BodyRef<'_>) -> Self {
        Self {
            id: body.id().into(),
            user_data: body.user_data(),
            pose: body.pose().into(),
            smooth_pose: body.smooth_pose().into(),
            velocity: body.velocity().into(),
            angular_velocity: spin(body.angular_velocity()),
            kind: KINDS.code(body.kind()),
            is_asleep: body.is_asleep(),
            is_enabled: body.is_enabled(),
        }
    }
}

export!(
    /// A body at rest at the origin, with `collider_new` of this shape.
    fn body_new(kind: BodyKind, shape: Shape) -> Body {
        Body {
            stamp: STAMP,
            kind,
            position: Vector::default(),
            rotation: NO_TURN,
            velocity: Vector::default(),
            angular_velocity: Spin::default(),
            mass: DEFAULT,
            gravity_scale: 1.0,
            damping: 0.0,
            angular_damping: 0.0,
            locked_axes: 0,
            lock_rotation: false,
            unstoppable: false,
            has_collider: true,
            collider: collider_new(shape),
            gait: gait_default(),
            ignoring: BodyId::default(),
            z_order: 0.0,
            user_data: 0,
        }
    }

    /// The same with no collider yet.
    fn body_empty(kind: BodyKind) -> Body {
        Body { has_collider: false, ..body_new(kind, Shape::default()) }
    }

    /// Adds a body. Queries see it at once.
    fn world_add(world: World, body: In<Body>, id: MaybeOut<BodyId>) -> Result {
        id.give(world.write()?.add(body.get()?)?)
    }

    /// Removes a body with its joints. The next step ends its contacts.
    fn world_remove(world: World, body: BodyId) -> Result {
        Ok(world.write()?.remove(body)?)
    }

    /// Makes two bodies pass through each other with no events, or undoes that.
    fn world_ignore_pair(world: World, a: BodyId, b: BodyId, ignored: bool) -> Result {
        Ok(world.write()?.ignore_pair(a, b, ignored)?)
    }

    /// The bodies that the last `world_step` or `world_advance` may have moved or put to sleep.
    fn world_moved(
        world: World,
        #[len(capacity)] bodies: List<BodyState>,
        count: Out<usize>,
    ) -> Result {
        bodies.fill(world.read()?.moved(), count)
    }

    /// Every body.
    fn world_bodies(
        world: World,
        #[len(capacity)] bodies: List<BodyState>,
        count: Out<usize>,
    ) -> Result {
        bodies.fill(world.read()?.bodies(), count)
    }

    fn body_state(world: World, body: BodyId, state: Out<BodyState>) -> Result {
        state.give(world.read()?.live_body(body)?)
    }

    /// Its position, whatever the world's origin.
    fn body_absolute_position(world: World, body: BodyId, position: Out<DVector>) -> Result {
        position.give(world.read()?.live_body(body)?.absolute_position())
    }

    /// The velocity of its material at a point in the world.
    fn body_velocity_at(
        world: World,
        body: BodyId,
        point: Vector,
        velocity: Out<Vector>,
    ) -> Result {
        velocity.give(world.read()?.live_body(body)?.velocity_at(point))
    }

    /// Its mass, which is infinite unless it is dynamic or a character.
    fn body_mass(world: World, body: BodyId, mass: Out<f32>) -> Result {
        mass.give(world.read()?.live_body(body)?.mass())
    }

    /// The point in the world that it turns about.
    fn body_center_of_mass(world: World, body: BodyId, center: Out<Vector>) -> Result {
        center.give(world.read()?.live_body(body)?.center_of_mass())
    }

    fn body_bounds(world: World, body: BodyId, bounds: Out<Aabb>) -> Result {
        bounds.give(world.read()?.live_body(body)?.bounds())
    }

    /// The collider that it was made with, or the oldest that it still has, or null.
    fn body_collider(world: World, body: BodyId, collider: Out<ColliderId>) -> Result {
        collider.give(world.read()?.live_body(body)?.collider().map(|own| own.id()))
    }

    /// Its colliders, in the order added.
    fn body_colliders(
        world: World,
        body: BodyId,
        #[len(capacity)] colliders: List<ColliderId>,
        count: Out<usize>,
    ) -> Result {
        colliders.fill(world.read()?.live_body(body)?.colliders().map(|own| own.id()), count)
    }

    /// Puts its origin at a pose, with no sweep: see `world_move_to` for one.
    fn body_set_pose(world: World, body: BodyId, pose: Pose) -> Result {
        Ok(world.write()?.body_mut(body)?.set_pose(pose)?)
    }

    fn body_set_position(world: World, body: BodyId, position: Vector) -> Result {
        Ok(world.write()?.body_mut(body)?.set_position(position)?)
    }

    fn body_set_absolute_position(world: World, body: BodyId, position: DVector) -> Result {
        Ok(world.write()?.body_mut(body)?.set_absolute_position(position)?)
    }

    /// Takes it to a pose by the end of the next frame or step, pushing what is in the way and
    /// carrying what rides on it.
    fn body_steer_to(world: World, body: BodyId, pose: Pose) -> Result {
        Ok(world.write()?.body_mut(body)?.steer_to(engine::Pose::from(pose))?)
    }

    fn body_set_velocity(world: World, body: BodyId, velocity: Vector) -> Result {
        Ok(world.write()?.body_mut(body)?.set_velocity(velocity)?)
    }

    fn body_set_angular_velocity(world: World, body: BodyId, angular_velocity: Spin) -> Result {
        Ok(world.write()?.body_mut(body)?.set_angular_velocity(angular_velocity)?)
    }

    /// Pushes its centre of mass throughout the next frame or step.
    fn body_add_force(world: World, body: BodyId, force: Vector) -> Result {
        Ok(world.write()?.body_mut(body)?.add_force(force)?)
    }

    /// The same at a point in the world.
    fn body_add_force_at(world: World, body: BodyId, force: Vector, point: Vector) -> Result {
        Ok(world.write()?.body_mut(body)?.add_force_at(force, point)?)
    }

    fn body_add_torque(world: World, body: BodyId, torque: Spin) -> Result {
        Ok(world.write()?.body_mut(body)?.add_torque(torque)?)
    }

    /// Changes its momentum at once.
    fn body_apply_impulse(world: World, body: BodyId, impulse: Vector) -> Result {
        Ok(world.write()?.body_mut(body)?.apply_impulse(impulse)?)
    }

    /// The same at a point in the world.
    fn body_apply_impulse_at(world: World, body: BodyId, impulse: Vector, point: Vector) -> Result {
        Ok(world.write()?.body_mut(body)?.apply_impulse_at(impulse, point)?)
    }

    fn body_apply_angular_impulse(world: World, body: BodyId, impulse: Spin) -> Result {
        Ok(world.write()?.body_mut(body)?.apply_angular_impulse(impulse)?)
    }

    /// Wakes it, with all that it rests among.
    fn body_wake(world: World, body: BodyId) -> Result {
        world.write()?.body_mut(body)?.wake();
        Ok(())
    }

    /// Takes it out of the simulation and of queries, or puts it back.
    fn body_set_enabled(world: World, body: BodyId, enabled: bool) -> Result {
        Ok(world.write()?.body_mut(body)?.set_enabled(enabled)?)
    }

    fn body_set_kind(world: World, body: BodyId, kind: BodyKind) -> Result {
        Ok(world.write()?.body_mut(body)?.set_kind(KINDS.one("kind", kind)?)?)
    }

    fn body_set_mass(world: World, body: BodyId, mass: f32) -> Result {
        Ok(world.write()?.body_mut(body)?.set_mass(mass)?)
    }

    /// Sets its centre of mass, in its own axes.
    fn body_set_center_of_mass(world: World, body: BodyId, center: Vector) -> Result {
        Ok(world.write()?.body_mut(body)?.set_center_of_mass(center)?)
    }

    /// Takes its mass, centre and inertia from its colliders again.
    fn body_reset_mass(world: World, body: BodyId) -> Result {
        Ok(world.write()?.body_mut(body)?.reset_mass()?)
    }

    fn body_set_gravity_scale(world: World, body: BodyId, gravity_scale: f32) -> Result {
        Ok(world.write()?.body_mut(body)?.set_gravity_scale(gravity_scale)?)
    }

    fn body_set_damping(world: World, body: BodyId, rate: f32) -> Result {
        Ok(world.write()?.body_mut(body)?.set_damping(rate)?)
    }

    fn body_set_angular_damping(world: World, body: BodyId, rate: f32) -> Result {
        Ok(world.write()?.body_mut(body)?.set_angular_damping(rate)?)
    }

    fn body_set_lock_rotation(world: World, body: BodyId, locked: bool) -> Result {
        Ok(world.write()?.body_mut(body)?.set_lock_rotation(locked)?)
    }

    fn body_set_locked_axes(world: World, body: BodyId, axes: Axis) -> Result {
        world.write()?.body_mut(body)?.set_locked_axes(AXES.set("axes", axes)?);
        Ok(())
    }

    fn body_set_unstoppable(world: World, body: BodyId, unstoppable: bool) -> Result {
        world.write()?.body_mut(body)?.set_unstoppable(unstoppable);
        Ok(())
    }

    /// Sets the detail of all its colliders.
    fn body_set_detail(world: World, body: BodyId, detail: Detail) -> Result {
        Ok(world.write()?.body_mut(body)?.set_detail(DETAILS.one("detail", detail)?)?)
    }

    fn body_set_z_order(world: World, body: BodyId, z_order: f32) -> Result {
        Ok(world.write()?.body_mut(body)?.set_z_order(z_order)?)
    }

    fn body_set_user_data(world: World, body: BodyId, user_data: u64) -> Result {
        world.write()?.body_mut(body)?.set_user_data(user_data);
        Ok(())
    }
);
