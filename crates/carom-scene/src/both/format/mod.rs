//! The scene format. The reader, the writer and the schema all follow from these declarations.

mod action;
mod body;
mod character;
mod drive;
mod field;
pub(super) mod ground;
mod joint;
pub(super) mod material;
pub(super) mod shape;

use std::collections::BTreeMap;

use super::dim::engine::{World, WorldBuilder, WorldSettings};
use super::dim::{self, Vector};
pub(super) use super::joint_keys::{Axes, Edit, Joint};
pub(super) use super::optics::Camera;
pub(super) use super::shape_types::Shape;
use super::{shape_types, shapes};
use crate::keys::{Later, List, object};
use crate::limits;
pub(super) use action::{Action, Refusal};
pub(super) use body::{Body, Collider};
pub(super) use character::Stride;
pub(super) use drive::{AxisOptions, AxisSet, Freedom, MotorOrNone, SpringOrNone};
pub(super) use joint::{Frame, JointAction, joints};
pub(super) use material::PieceMaterial;
pub(super) use shape::{Make, ShapeOrName};

object! {
    /// A world of bodies, joints and cameras.
    struct Scene {
        /// Ignored; it is for an editor.
        #[serde(rename = "$schema")]
        schema: Option<String>,
        #[schema(extend("const" = crate::version::VERSION))]
        version: Option<u64>,
        /// The default is the length of the first vector.
        #[schema(extend("const" = dim::DIM))]
        dimensions: Option<u32>,
    }

    options apply_settings(WorldBuilder), record_settings(world: &World, own: &WorldSettings) {
        /// In units a second squared.
        gravity: Vector => world.gravity().to_array(),
        /// How many units make a metre.
        #[schema(range(min = 1e-6, max = 1e6))]
        units_per_meter: f32 = 1.0 => world.units_per_meter(),
        /// Seconds in a step. The default is 1/60.
        #[schema(range(min = 1e-6, max = 10))]
        timestep: f32 => world.timestep(),
        /// How often resting contacts are solved in a step.
        #[schema(range(min = 1, max = 64))]
        substeps: u32 = 4 => own.substeps,
        /// Lets resting bodies sleep.
        sleep: bool = true => own.sleep,
        /// The most steps that one frame takes.
        #[schema(range(min = 1))]
        max_steps_per_frame: u32 = 8 => own.max_steps_per_frame,
    }

    contents {
        /// Shapes by name. A name stands wherever a shape can.
        shapes: Option<Later<BTreeMap<String, ShapeOrName>>>,
        bodies: Option<Later<List<Body, { limits::BODIES }>>>,
        joints: Option<Later<List<Joint, { limits::JOINTS }>>>,
        cameras: Option<Later<List<Camera, { limits::CAMERAS }>>>,
    }
}

/// Declares `Camera`, with the keys that both dimensions have before those that are given.
macro_rules! camera {
    ($($own:tt)*) => {
        crate::keys::object! {
            /// A camera.
            struct Camera {
                /// No two cameras may share one. The default is its index.
                name: Option<String>,
                /// x, y, width and height, in pixels from the top left.
                viewport: [f32; 4],
                /// Physical pixels for each logical one.
                #[schema(extend("exclusiveMinimum" = 0, "default" = 1))]
                dpi_scale: Option<f32>,
                /// The highest is on top.
                #[schema(extend("default" = 0))]
                order: Option<i32>,
                /// The texture that it draws to, in place of the window.
                texture: Option<u64>,
                /// The layers that it sees. The default is every bit.
                mask: Option<u64>,
                /// In 2D the point at the middle of the viewport; in 3D the eye.
                position: super::dim::Place,
                /// Radians in 2D; in 3D a quaternion `[x, y, z, w]`, in place of `target`.
                rotation: Option<Rotation>,
                $($own)*
            }
        }
    };
}

pub(super) use camera;
