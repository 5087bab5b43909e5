//! Bodies and colliders.

use super::character::{Stride, with_gait};
use super::dim::engine::{
    self, BodyKind, BodyRef, BodySettings, ColliderRef, ColliderSettings, Combine, Detail, Gait,
    GaitSettings, Material, MaterialSettings,
};
use super::dim::{self, DIM, Inertia, Place, Rotation, Spin, Vector};
use super::field::{Gravity, Water};
use super::material::with_material;
use super::{Action, AxisSet, PieceMaterial, ShapeOrName};
use crate::keys::{List, Word, Words, object, unless};
use crate::limits;

/// Declares an object that also has a collider's options.
macro_rules! with_surface {
    ($($object:tt)*) => { with_material! { $($object)*
        options apply_surface(engine::Collider), record_surface(collider: ColliderRef<'_>, own: &ColliderSettings) {
            /// Mass for each unit of area or volume.
            #[schema(extend("exclusiveMinimum" = 0))]
            density: f32 = 1.0 => own.density,
            /// Makes it a sensor that is full of water.
            water: Water => own.water.map(Water),
            /// Makes it a sensor in which this gravity acts, in the collider's axes.
            gravity_field: Gravity => own.gravity_field.map(Gravity),
            /// Makes it a sensor that is a floor for the characters of a game seen from above.
            carries: bool = false => own.carries,
            /// It reports overlaps and pushes nothing.
            sensor: bool = false => collider.is_sensor(),
            /// The layers that it is on, one for each bit.
            layers: u64 = 1 => collider.layers(),
            /// The layers that it meets. The default is every bit.
            mask: u64 => unless(own.mask, u64::MAX),
            /// Whether it collides as its shape, or as a bounding volume.
            detail: Word<Detail> = Word(Detail::Exact) => Word(collider.detail()),
            /// Only the side that faces this way stops anything.
            one_way: Vector => own.one_way.map(Vector::from),
        }
    }};
}

with_surface! {
    /// A shape on a body.
    struct Collider {
        shape: ShapeOrName,
        /// Where the shape's origin goes, on the body.
        position: Option<Vector>,
        /// Radians in 2D, a quaternion `[x, y, z, w]` in 3D.
        rotation: Option<Rotation>,
        /// A factor for each axis, applied first. A negative one mirrors.
        scale: Option<Vector>,
        /// Materials for some triangles, segments, tiles or parts of `shape`.
        piece_materials: Option<Vec<PieceMaterial>>,
        /// A number for the game's own use.
        user_data: Option<u64>,
    }
}

with_gait! { with_surface;
    /// A body. Its material and its filter are the defaults for its colliders.
    #[cfg_attr(test, schemars(extend("oneOf" = [{"required": ["shape"]}, {"required": ["colliders"]}])))]
    struct Body {
        /// No two bodies may share one. The default is its index.
        name: Option<String>,
        /// What moves it.
        #[schema(extend("default" = "dynamic"))]
        kind: Option<Word<BodyKind>>,
        /// Where its origin goes.
position: Place,
        /// Radians in 2D, a quaternion `[x, y, z, w]` in 3D.
        rotation: Option<Rotation>,
        /// A factor for each axis, applied first. A negative one mirrors.
        scale: Option<Vector>,
        shape: Option<ShapeOrName>,
        /// Materials for some triangles, segments, tiles or parts of `shape`.
        piece_materials: Option<Vec<PieceMaterial>>,
        /// In place of `shape`.
        colliders: Option<List<Collider, { limits::COLLIDERS_ON_A_BODY }>>,
        /// The names of bodies that it passes through.
        ignore: Option<Vec<String>>,
        /// Calls to make on it, each before a step.
        actions: Option<List<Action, { limits::ACTIONS }>>,
        /// In its own axes.
        center_of_mass: Option<Vector>,
        /// In its own axes: a number in 2D, a symmetric matrix in 3D.
        inertia: Option<Inertia>,
        /// It acts in the first step.
        force: Option<Vector>,
        /// It acts in the first step.
        torque: Option<Spin>,
        /// The move that a saved character is in the middle of.
        stride: Option<Stride>,
    }

    options apply_behaviour(engine::Body), record_behaviour(body: BodyRef<'_>, own: &BodySettings) {
        /// Of its centre of mass. A character's comes on top of its walk.
        velocity: Vector = [0.0; DIM] => own.character.map_or(body.velocity(), |it| it.drift).to_array(),
        /// In radians a second: a number in 2D, a vector in world axes in 3D.
        angular_velocity: Spin = Spin::default() => dim::written_spin(body.angular_velocity()),
        /// Its own, in the world's axes, in place of the world's and that of any field.
        gravity: Gravity => own.gravity.map(Gravity),
        /// The share of gravity that it feels.
        gravity_scale: f32 = 1.0 => own.gravity_scale,
        /// The rate at which it loses velocity.
        #[schema(range(min = 0))]
        damping: f32 = 0.0 => own.damping,
        /// The rate at which it loses spin.
        #[schema(range(min = 0))]
        angular_damping: f32 = 0.0 => own.angular_damping,
        /// In place of what the densities give.
        #[schema(extend("exclusiveMinimum" = 0))]
        mass: f32 => own.mass,
        /// Contacts do not turn it.
        lock_rotation: bool = false => own.lock_rotation,
        /// The world axes that it does not move along or turn about.
        lock_axes: AxisSet => unless(body.locked_axes().collect(), AxisSet::default()),
        /// A kinematic body goes on when it crushes another.
        unstoppable: bool = false => own.unstoppable,
        /// With `false` it is switched off: it neither moves nor meets anything.
        enabled: bool = true => body.is_enabled(),
        /// In 2D the highest is on top.
        z_order: f32 = 0.0 => body.z_order(),
        /// A number for the game's own use.
        user_data: u64 = 0 => body.user_data(),
        /// The velocity that a character wants.
        walk: Vector = [0.0; DIM] => own.character.map(|it| it.walk.to_array()),
    }
}

impl Words for BodyKind {
    const NOUN: &str = "kind";
    const WORDS: &[(&str, Self)] = &[
        ("dynamic", Self::Dynamic),
        ("static", Self::Static),
        ("kinematic", Self::Kinematic),
        ("character", Self::Character),
    ];
}

impl Words for Detail {
    const NOUN: &str = "detail";
    const WORDS: &[(&str, Self)] =
        &[("exact", Self::Exact), ("sphere", Self::Sphere), ("box", Self::Box)];
}
