//! Water, gravity by place or by body, and explosions.

use super::queries::{Filter, filtered};
use super::*;

/// A liquid. Start from `water_new`. With a density of zero there is none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Water {
    pub density: f32,
    /// The rate at which a floating body loses velocity.
    pub drag: f32,
    pub angular_drag: f32,
    /// How it flows, in the collider's axes.
    pub current: Vector,
}

impl Water {
    pub(super) fn get(self) -> Option<engine::Water> {
        let water = engine::Water::new(self.density).drag(self.drag).current(self.current);
        (self.density != 0.0).then_some(water.angular_drag(self.angular_drag))
    }
}

impl From<engine::Water> for Water {
    fn from(water: engine::Water) -> Self {
        let engine::WaterSettings { density, drag, angular_drag, current, .. } = water.settings();
        Self { density, drag, angular_drag, current: current.into() }
    }
}

/// Gravity in place of the world's. Start from `gravity_uniform` or `gravity_toward`. Zeros are none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Gravity {
    pub kind: GravityKind,
    /// The acceleration, or the point that it pulls toward.
    pub vector: Vector,
    /// How hard it pulls toward that point.
    pub strength: f32,
    /// Unless it is zero, the radius of a solid ball whose pull it is.
    pub inverse_square: f32,
    /// Among fields that overlap, only the highest count.
    pub priority: i32,
    /// Whether it comes on top of other gravity.
    pub additive: bool,
}

impl Gravity {
    pub(super) fn get(self) -> Result<Option<engine::Gravity>> {
        let gravity = match self.kind {
            GRAVITY_NONE => return Ok(None),
            GRAVITY_UNIFORM => engine::Gravity::uniform(self.vector),
            GRAVITY_TOWARD => engine::Gravity::toward(self.vector, self.strength),
            other => return Err(unknown("gravity.kind", other)),
        };
        let radius = Some(self.inverse_square).filter(|&radius| radius != 0.0);
        let gravity = gravity.maybe(radius, engine::Gravity::inverse_square);
        Ok(Some(gravity.priority(self.priority).additive(self.additive)))
    }
}

impl From<engine::Gravity> for Gravity {
    fn from(gravity: engine::Gravity) -> Self {
        let own = gravity.settings();
        let base = match own.toward {
            Some((point, strength)) => gravity_toward(point.into(), strength),
            None => gravity_uniform(own.acceleration.into()),
        };
        let inverse_square = own.inverse_square.unwrap_or(0.0);
        Self { inverse_square, priority: own.priority, additive: own.additive, ..base }
    }
}

/// A body that an explosion pushed.
#[repr(C)]
pub struct Pushed {
    pub body: BodyId,
    pub impulse: Vector,
}

export!(
    /// Still water, in the units of a collider's density.
    fn water_new(density: f32) -> Water {
        engine::Water::new(density).into()
    }

    /// The same acceleration everywhere.
    fn gravity_uniform(acceleration: Vector) -> Gravity {
        Gravity { kind: GRAVITY_UNIFORM, vector: acceleration, ..Gravity::default() }
    }

    /// An acceleration of this strength toward a point.
    fn gravity_toward(point: Vector, strength: f32) -> Gravity {
        Gravity { kind: GRAVITY_TOWARD, vector: point, strength, ..Gravity::default() }
    }

    /// The gravity at a point: the world's, or that of the fields there.
    fn world_gravity_at(world: World, point: Vector, gravity: Out<Vector>) -> Result {
        gravity.give(world.read()?.gravity_at(point)?)
    }

    /// Gives a body a gravity of its own, or takes that away.
    fn body_set_gravity(world: World, body: BodyId, gravity: Gravity) -> Result {
        Ok(world.write()?.body_mut(body)?.set_gravity(gravity.get()?)?)
    }

    /// The share of a body's volume that was under water in the last step.
    fn body_immersion(world: World, body: BodyId, share: Out<f32>) -> Result {
        share.give(world.read()?.live_body(body)?.immersion())
    }

    /// Pushes bodies away from a blast, and lists them. `impulse` is for each unit of area, or in 2D
    /// of length, at the centre. It falls evenly to nothing at `radius`.
    fn world_explode(
        world: World,
        center: Vector,
        radius: f32,
        impulse: f32,
        filter: MaybeIn<Filter>,
        #[len(capacity)] pushed: List<Pushed>,
        count: MaybeOut<usize>,
    ) -> Result {
        let blast = engine::Explosion::new(center, radius, impulse);
        let all = world.write()?.explode(blast, filtered(filter)?)?.into_iter();
        pushed.fill(all.map(|(body, own)| Pushed { body: body.into(), impulse: own.into() }), count)
    }
);
