//! Water, and gravity by place or by body.

use serde::{Deserialize, Serialize};

use super::dim::engine::{self, Body, Collider, GravitySettings, Shape, WaterSettings, World};
use super::dim::{DIM, Vector};
use crate::keys::{Setting, object};

object! {
    /// Gravity in place of the world's: an `acceleration`, or a `strength` `toward` a point.
    #[cfg_attr(test, schemars(rename = "Gravity", extend("oneOf" = [{"required": ["acceleration"]}, {"required": ["toward", "strength"]}])))]
    struct GravityKeys {
        /// The same everywhere.
        acceleration: Option<Vector>,
        /// The point that it pulls toward.
        toward: Option<Vector>,
        /// The acceleration toward that point.
        strength: Option<f32>,
    }

    options apply(engine::Gravity), record(own: &GravitySettings) {
        /// The radius at which it has its strength. It fades with the square of the distance.
        #[schema(extend("exclusiveMinimum" = 0))]
        inverse_square: f32 => own.inverse_square,
        /// Among fields that overlap, only the highest count.
        priority: i32 = 0 => own.priority,
        /// It comes on top of other gravity.
        additive: bool = false => own.additive,
    }
}

object! {
    /// A liquid that fills a collider, which becomes a sensor.
    #[cfg_attr(test, schemars(rename = "Water"))]
    struct WaterKeys {
        /// Mass for each unit of area or volume.
        #[schema(extend("exclusiveMinimum" = 0))]
        density: f32,
    }

    options apply(engine::Water), record(own: &WaterSettings) {
        /// The rate at which a floating body loses velocity.
        #[schema(range(min = 0))]
        drag: f32 = 3.0 => own.drag,
        /// The rate at which it loses spin.
        #[schema(range(min = 0))]
        angular_drag: f32 = 3.0 => own.angular_drag,
        /// How it flows, in the collider's axes.
        current: Vector = [0.0; DIM] => own.current.to_array(),
    }
}

/// These are checked as they are read, so that a refusal is placed at them, and not at a key of the
/// same name beside them.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline, description = ""))]
#[serde(try_from = "GravityKeys", into = "GravityKeys")]
pub(crate) struct Gravity(pub(crate) engine::Gravity);

#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline, description = ""))]
#[serde(try_from = "WaterKeys", into = "WaterKeys")]
pub(crate) struct Water(pub(crate) engine::Water);

fn try_out(fill: impl FnOnce(Collider) -> Collider) -> Result<(), String> {
    let added = Shape::ball(1.0).and_then(|ball| World::new().add(Body::fixed(fill(ball.into()))));
    added.map(drop).map_err(|error| error.to_string())
}

impl TryFrom<GravityKeys> for Gravity {
    type Error = String;

    fn try_from(keys: GravityKeys) -> Result<Self, String> {
        let gravity = keys.apply(match (keys.acceleration, keys.toward, keys.strength) {
            (Some(_), ..) if keys.inverse_square.is_some() => {
                return Err(r#""inverse_square" needs a point to pull "toward""#.into());
            }
            (Some(acceleration), None, None) => engine::Gravity::uniform(acceleration),
            (None, Some(point), Some(strength)) => engine::Gravity::toward(point, strength),
            _ => return Err(r#"takes either "acceleration", or "toward" and "strength""#.into()),
        });
        try_out(|collider| collider.gravity_field(gravity)).map(|()| Self(gravity))
    }
}

impl From<Gravity> for GravityKeys {
    fn from(Gravity(gravity): Gravity) -> Self {
        let own = gravity.settings();
        let mut keys = Self {
            acceleration: own.toward.is_none().then_some(own.acceleration.into()),
            toward: own.toward.map(|(point, _)| point.into()),
            strength: own.toward.map(|(_, strength)| strength),
            ..Self::default()
        };
        keys.record(&own);
        Self { inverse_square: keys.toward.and(keys.inverse_square), ..keys }
    }
}

impl TryFrom<WaterKeys> for Water {
    type Error = String;

    fn try_from(keys: WaterKeys) -> Result<Self, String> {
        let water = keys.apply(engine::Water::new(keys.density));
        try_out(|collider| collider.water(water)).map(|()| Self(water))
    }
}

impl From<Water> for WaterKeys {
    fn from(Water(water): Water) -> Self {
        let mut keys = Self { density: water.settings().density, ..Self::default() };
        keys.record(&water.settings());
        keys
    }
}

impl Setting for Gravity {
    type Value = engine::Gravity;

    fn get(self) -> engine::Gravity {
        self.0
    }
}

impl Setting for Water {
    type Value = engine::Water;

    fn get(self) -> engine::Water {
        self.0
    }
}

impl Gravity {
    /// The same, with its vectors mapped.
    pub(crate) fn turned(self, turn: impl Fn(Vector) -> Vector) -> engine::Gravity {
        let keys = GravityKeys::from(self);
        let (acceleration, toward) = (keys.acceleration.map(&turn), keys.toward.map(&turn));
        Self::try_from(GravityKeys { acceleration, toward, ..keys }).unwrap_or(self).0
    }
}
