//! Characters.

use super::pairs::Placed;
use super::queries::{Filter, filtered};
use super::*;

/// How a character moves. Start from `gait_default`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Gait {
    pub stamp: Stamp,
    /// Without it, up is against gravity.
    pub has_up: bool,
    /// Zero lets it walk in any direction, as in a game seen from above.
    pub up: Vector,
    /// The steepest ground, in radians.
    pub max_slope: f32,
    /// The highest step that it walks up or down. `DEFAULT` is 0.3 m.
    pub step_height: f32,
    /// How hard it pushes, as an acceleration. `DEFAULT` is three times gravity.
    pub strength: f32,
    /// How fast a knockback slows on the ground. `DEFAULT` is gravity.
    pub braking: f32,
    /// How fast it takes up its walk on the ground. `DEFAULT` is at once.
    pub acceleration: f32,
    /// The same in the air and in water.
    pub air_acceleration: f32,
    /// How many times the ground's friction its feet can use. With `DEFAULT`, nothing is slippery.
    pub traction: f32,
    /// The fastest that gravity makes it fall. `DEFAULT` is no limit.
    pub fall_speed: f32,
    /// The same while it walks against a wall.
    pub wall_slide_speed: f32,
    /// Seconds after it has left the ground in which it can still jump.
    pub coyote_time: f32,
    /// How far it is moved aside to miss a corner.
    pub corner_correction: f32,
    /// The lift of water that covers it, over its weight. `DEFAULT` follows the densities.
    pub buoyancy: f32,
    /// Whether other bodies neither move it nor feel its weight.
    pub immovable: bool,
    /// Whether it turns with the gravity of a field.
    pub upright: bool,
}

impl Gait {
    pub(super) fn get(self) -> Result<engine::Gait> {
        type Own = engine::Gait;
        check_stamp(self.stamp, "gait", concat!(prefix!(), "gait_default"))?;
        Ok(Own::default()
            .max_slope(self.max_slope)
            .coyote_time(self.coyote_time)
            .corner_correction(self.corner_correction)
            .immovable(self.immovable)
            .upright(self.upright)
            .maybe(self.has_up.then_some(self.up), Own::up)
            .maybe(unless_default(self.step_height), Own::step_height)
            .maybe(unless_default(self.strength), Own::strength)
            .maybe(unless_default(self.braking), Own::braking)
            .maybe(unless_default(self.acceleration), Own::acceleration)
            .maybe(unless_default(self.air_acceleration), Own::air_acceleration)
            .maybe(unless_default(self.traction), Own::traction)
            .maybe(unless_default(self.fall_speed), Own::fall_speed)
            .maybe(unless_default(self.wall_slide_speed), Own::wall_slide_speed)
            .maybe(unless_default(self.buoyancy), Own::buoyancy))
    }
}

/// A surface that a character touches. Where there is none, all is zero.
#[derive(Default)]
#[repr(C)]
pub struct Touched {
    pub touches: bool,
    pub part: Part,
    pub point: Vector,
    /// The unit normal, toward the character.
    pub normal: Vector,
}

/// What a character touched in its last move.
#[repr(C)]
pub struct Footing {
    /// What it stands on now.
    pub ground: Touched,
    pub wall: Touched,
    pub ceiling: Touched,
    /// Seconds since it left the ground.
    pub air_time: f32,
}

impl From<engine::Footing> for Footing {
    fn from(footing: engine::Footing) -> Self {
        let touched = |own: engine::Touched| Touched {
            touches: true,
            part: own.part.into(),
            point: own.point.into(),
            normal: own.normal.into(),
        };
        let [ground, wall, ceiling] = [footing.ground, footing.wall, footing.ceiling]
            .map(|own| own.map(touched).unwrap_or_default());
        Self { ground, wall, ceiling, air_time: footing.air_time }
    }
}

export!(
    fn gait_default() -> Gait {
        let own = engine::Gait::default().settings();
        Gait {
            stamp: STAMP,
            has_up: false,
            up: Vector::default(),
            max_slope: own.max_slope,
            step_height: DEFAULT,
            strength: DEFAULT,
            braking: DEFAULT,
            acceleration: DEFAULT,
            air_acceleration: DEFAULT,
            traction: DEFAULT,
            fall_speed: DEFAULT,
            wall_slide_speed: DEFAULT,
            coyote_time: own.coyote_time,
            corner_correction: own.corner_correction,
            buoyancy: DEFAULT,
            immovable: own.immovable,
            upright: own.upright,
        }
    }

    fn body_set_gait(world: World, body: BodyId, gait: In<Gait>) -> Result {
        Ok(world.write()?.body_mut(body)?.set_gait(gait.get()?)?)
    }

    /// Sets the velocity that a character wants, until it is set again.
    fn body_walk(world: World, body: BodyId, velocity: Vector) -> Result {
        Ok(world.write()?.body_mut(body)?.walk(velocity)?)
    }

    /// Sends a character up at `speed`, even in the air.
    fn body_jump(world: World, body: BodyId, speed: f32) -> Result {
        Ok(world.write()?.body_mut(body)?.jump(speed)?)
    }

    /// Jumps only if it stands, climbs or swims, or is within its coyote time.
    fn body_try_jump(world: World, body: BodyId, speed: f32, jumped: MaybeOut<bool>) -> Result {
        jumped.give(world.write()?.body_mut(body)?.try_jump(speed)?)
    }

    /// Leaves a jump that is still rising this share of its speed, as when the button is let go.
    fn body_cut_jump(world: World, body: BodyId, share: f32, cut: MaybeOut<bool>) -> Result {
        cut.give(world.write()?.body_mut(body)?.cut_jump(share)?)
    }

    /// Jumps from the wall that it touches in the air, if there is one.
    fn body_wall_jump(
        world: World,
        body: BodyId,
        speed: f32,
        away: f32,
        jumped: MaybeOut<bool>,
    ) -> Result {
        jumped.give(world.write()?.body_mut(body)?.wall_jump(speed, away)?)
    }

    /// Has it move with no walk and no gravity, as on a ladder, until it stands, jumps or lets go.
    fn body_climb(world: World, body: BodyId, velocity: Vector) -> Result {
        Ok(world.write()?.body_mut(body)?.climb(velocity)?)
    }

    fn body_let_go(world: World, body: BodyId) -> Result {
        Ok(world.write()?.body_mut(body)?.let_go()?)
    }

    fn body_is_climbing(world: World, body: BodyId, is_climbing: Out<bool>) -> Result {
        is_climbing.give(world.read()?.live_body(body)?.is_climbing())
    }

    /// Has it drop through the one-way platform that it stands on, if there is one.
    fn body_drop_through(world: World, body: BodyId) -> Result {
        Ok(world.write()?.body_mut(body)?.drop_through()?)
    }

    fn body_footing(world: World, body: BodyId, footing: Out<Footing>) -> Result {
        footing.give(world.read()?.live_body(body)?.footing())
    }

    /// A character's up: a unit vector, or zero where it has none.
    fn body_up(world: World, body: BodyId, up: Out<Vector>) -> Result {
        up.give(world.read()?.live_body(body)?.up())
    }

    /// Where a shape ends if it is moved as a character moves. The world is not changed.
    fn world_move_and_slide(
        world: World,
        shape: In<Placed>,
        displacement: Vector,
        gait: In<Gait>,
        filter: MaybeIn<Filter>,
        position: Out<Vector>,
        footing: MaybeOut<Footing>,
    ) -> Result {
        let (shape, gait, filter) = (shape.get()?, gait.get()?, filtered(filter)?);
        let slid = world.read()?.move_and_slide(shape.placed(), displacement, gait, filter)?;
        position.give(slid.position)?;
        footing.give(slid.footing)
    }
);
