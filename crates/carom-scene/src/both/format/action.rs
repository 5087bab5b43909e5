//! The calls that a scene can make on a body as it runs.

use carom::BodyId;

use super::AxisSet;
use super::character::NewGait;
use super::dim::engine::{
    self, BodyKind, BodyMut, BodySettings, Detail, Explosion, Filter, Gait, IntoRotation, World,
};
use super::dim::{self, Inertia, Place, Rotation, Spin, Vector};
use super::field::Gravity;
use crate::keys::{Setting, Word, Yes, object};

/// The key of a call, and why the library refused it.
pub(crate) type Refusal = (&'static str, carom::Error);

/// Declares `Action`, with a row for each call: `key(argument, Type) => how to make it,`.
macro_rules! calls {
    ($body:ident; $($(#[doc = $doc:tt])* $call:ident($argument:pat, $type:ty) => $make:expr,)*) => {
        object! {
            /// Calls to make on a body before a step.
            #[derive(Clone, Copy)]
            #[cfg_attr(test, schemars(extend("minProperties" = 2)))]
            struct Action {
                /// The step that they come before. The first is 1.
                step: u64,
                $($(#[doc = $doc])* $call: Option<$type>,)*
                /// Sets off a blast that spares this body.
                explode: Option<Blast>,
                /// Takes it out of the world.
                remove: Option<Yes>,
            }
        }

        impl Action {
            pub(crate) fn is_empty(&self) -> bool {
                $(self.$call.is_none() &&)* self.explode.is_none() && self.remove.is_none()
            }

            /// Makes its calls in the order of the rows, as far as the first that is refused.
            pub(crate) fn perform(&self, world: &mut World, id: BodyId) -> Result<(), Refusal> {
                $(if let Some($argument) = self.$call {
                    let made = world.body_mut(id).and_then(|mut $body| $make);
                    made.map_err(|error| (stringify!($call), error))?;
                })*
                self.explode.map_or(Ok(()), |it| it.set_off(world, id)).map_err(|error| ("explode", error))?;
                self.remove.map_or(Ok(()), |Yes| world.remove(id)).map_err(|error| ("remove", error))
            }
        }
    };
}

calls! {
    body;
    /// Changes what moves it.
    set_kind(Word(kind), Word<BodyKind>) => body.set_kind(kind),
    /// Sets the detail of all its colliders.
    set_detail(Word(detail), Word<Detail>) => body.set_detail(detail),
    /// Takes its mass, centre and inertia from its colliders again.
    reset_mass(Yes, Yes) => body.reset_mass(),
    set_mass(mass, f32) => body.set_mass(mass),
    set_center_of_mass(center, Vector) => body.set_center_of_mass(center),
    set_inertia(inertia, Inertia) => body.set_inertia(dim::read_inertia(inertia)),
    set_lock_rotation(locked, bool) => body.set_lock_rotation(locked),
    set_locked_axes(axes, AxisSet) => { body.set_locked_axes(axes.get()); Ok(()) },
    /// Gives it a gravity of its own.
    set_gravity(Gravity(gravity), Gravity) => body.set_gravity(gravity),
    /// Takes that away.
    reset_gravity(Yes, Yes) => body.set_gravity(None),
    set_gait(gait, NewGait) => body.set_gait(gait.apply_gait(Gait::default())),
    set_gravity_scale(scale, f32) => body.set_gravity_scale(scale),
    set_damping(rate, f32) => body.set_damping(rate),
    set_angular_damping(rate, f32) => body.set_angular_damping(rate),
    set_unstoppable(on, bool) => { body.set_unstoppable(on); Ok(()) },
    set_enabled(on, bool) => body.set_enabled(on),
    set_z_order(order, f32) => body.set_z_order(order),
    set_user_data(data, u64) => { body.set_user_data(data); Ok(()) },
    /// Puts it somewhere, with no sweep.
    set_pose(goal, Goal) => body.set_absolute_pose(goal.position, goal.rotation(&body)),
    /// Puts its origin somewhere, with no sweep.
    set_position(position, Place) => body.set_absolute_position(position),
    set_velocity(velocity, Vector) => body.set_velocity(velocity),
    set_angular_velocity(spin, Spin) => body.set_angular_velocity(spin),
    /// Takes it there in this step and stops it, pushing what is in the way.
    steer_to(goal, Goal) => body.steer_to_absolute(goal.position, goal.rotation(&body)),
    /// Pushes its centre of mass throughout this step.
    add_force(force, Vector) => body.add_force(force),
    /// Pushes at a point throughout this step.
    add_force_at(it, ForceAt) => body.add_force_at_absolute(it.force, it.point),
    /// Turns it throughout this step.
    add_torque(torque, Spin) => body.add_torque(torque),
    /// Changes its momentum at once.
    apply_impulse(impulse, Vector) => body.apply_impulse(impulse),
    /// Strikes it at a point.
    apply_impulse_at(it, ImpulseAt) => body.apply_impulse_at_absolute(it.impulse, it.point),
    /// Changes its angular momentum at once.
    apply_angular_impulse(impulse, Spin) => body.apply_angular_impulse(impulse),
    /// Sets the velocity that a character wants.
    walk(velocity, Vector) => body.walk(velocity),
    /// Sends a character up at this speed.
    jump(speed, f32) => body.jump(speed),
    /// The same, only from the ground, a ladder or water, or within the coyote time.
    try_jump(speed, f32) => body.try_jump(speed).map(drop),
    /// Leaves a jump that is still rising this share of its speed.
    cut_jump(share, f32) => body.cut_jump(share).map(drop),
    /// Jumps from the wall that a character touches in the air, if there is one.
    wall_jump(it, WallJump) => body.wall_jump(it.speed, it.away).map(drop),
    /// Has a character climb at this velocity, through a one-way top.
    climb(velocity, Vector) => body.climb(velocity),
    /// Ends a climb.
    let_go(Yes, Yes) => body.let_go(),
    /// Drops a character through the one-way platform that it stands on.
    drop_through(Yes, Yes) => body.drop_through(),
    /// Wakes it, with all that it rests among.
    wake(Yes, Yes) => { body.wake(); Ok(()) },
}

impl Action {
    /// What has a saved body go on to the pose that it is being steered to.
    pub(crate) fn steering(own: &BodySettings) -> Option<Self> {
        let rotation = Some(dim::written_rotation(own.goal?.rotation));
        let steer_to = Some(Goal { position: own.absolute_goal?.into(), rotation });
        Some(Self { step: 0, steer_to, ..Self::default() })
    }

    /// Whether it goes through all the body's colliders.
    pub(crate) fn remakes_colliders(&self) -> bool {
        self.set_kind.is_some()
            || self.set_detail.is_some()
            || self.reset_mass.is_some()
            || self.set_mass.is_some()
            || self.set_center_of_mass.is_some()
            || self.set_inertia.is_some()
            || self.set_lock_rotation.is_some()
            || self.set_pose.is_some()
            || self.set_position.is_some()
    }
}

object! {
    /// Where a body's origin goes.
    #[derive(Clone, Copy)]
    struct Goal {
        position: Place,
        /// The default is the rotation that it has.
        rotation: Option<Rotation>,
    }
}

impl Goal {
    fn rotation(self, body: &BodyMut<'_>) -> engine::Rotation {
        self.rotation.map_or(body.view().pose().rotation, IntoRotation::into_rotation)
    }
}

object! {
    /// A force at a point in the world.
    #[derive(Clone, Copy)]
    struct ForceAt {
        force: Vector,
        point: Place,
    }
}

object! {
    /// An impulse at a point in the world.
    #[derive(Clone, Copy)]
    struct ImpulseAt {
        impulse: Vector,
        point: Place,
    }
}

object! {
    /// A jump from a wall.
    #[derive(Clone, Copy)]
    struct WallJump {
        /// Along up.
        speed: f32,
        /// From the wall.
        away: f32,
    }
}

object! {
    /// An impulse on each body by its distance and the area that it exposes.
    #[derive(Clone, Copy)]
    struct Blast {
        /// The default is the body's centre of mass.
        center: Option<Vector>,
        /// The impulse falls evenly to nothing here.
        #[schema(extend("exclusiveMinimum" = 0))]
        radius: f32,
        /// For each unit of area, or in 2D of length, at the centre.
        impulse: f32,
    }
}

impl Blast {
    fn set_off(self, world: &mut World, id: BodyId) -> carom::Result<()> {
        let own = world.body_mut(id)?.view().center_of_mass().into();
        let blast = Explosion::new(self.center.unwrap_or(own), self.radius, self.impulse);
        world.explode(blast, Filter::default().ignoring(id)).map(drop)
    }
}
