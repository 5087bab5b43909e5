//! Writes shapes: a simple one where it is used, and any other once, under a name.

use foldhash::HashMap;

use super::dim::engine::{Pose, Recipe, Shape};
use super::dim::{self, DIM, NO_ROTATION};
use super::{shape_types, to_json};
use crate::error::Result;
use crate::json::Object;

/// The named shapes of a file, each after those that it is made of.
#[derive(Default)]
pub(super) struct Library {
    entries: Vec<String>,
    /// By identity. The shape is held so that no other can come to have that.
    names: HashMap<usize, (Shape, String)>,
}

impl Library {
    /// The JSON that stands for a shape.
    pub(super) fn write(&mut self, shape: &Shape) -> Result<String> {
        if let Some((_, name)) = self.names.get(&shape.identity()) {
            return Ok(name.clone());
        }
        let recipe = shape.recipe();
        let json = self.describe(shape, &recipe)?;
        let noun = match recipe {
            Recipe::Convex(_) => "hull",
            Recipe::Facets(_) => "surface",
            Recipe::Tiles(_) => "map",
            Recipe::Compound(_) => "compound",
            Recipe::Altered(..) => "altered",
            _ => return Ok(json),
        };
        let name = to_json(format!("{noun}_{}", self.entries.len()));
        self.entries.push(format!("{name}: {json}"));
        self.names.insert(shape.identity(), (shape.clone(), name.clone()));
        Ok(name)
    }

    pub(super) fn into_entries(self) -> Vec<String> {
        self.entries
    }

    fn describe(&mut self, shape: &Shape, recipe: &Recipe<'_>) -> Result<String> {
        let object = match recipe {
            Recipe::Ball(radius) => Object::tagged("ball").with("radius", radius),
            Recipe::Cuboid(half) => Object::tagged("box").with("half_extents", half.to_array()),
            Recipe::Capsule([a, b], radius) => Object::tagged("capsule")
                .with("a", a.to_array())
                .with("b", b.to_array())
                .with("radius", radius),
            Recipe::Convex(corners) => {
                let points: Vec<_> = corners.iter().map(|corner| corner.to_array()).collect();
                Object::tagged("convex").with("points", points)
            }
            Recipe::HalfSpace(normal) => {
                Object::tagged("halfspace").with("normal", normal.to_array())
            }
            Recipe::Compound(parts) => {
                let parts = parts.iter().map(|(part, pose)| {
                    Ok(placed(Object::default().with_json("shape", &self.write(part)?), *pose)
                        .end())
                });
                let parts = parts.collect::<Result<Vec<_>>>()?.join(", ");
                Object::tagged("compound").with_json("parts", &format!("[{parts}]"))
            }
            Recipe::Altered(original, scale, radius) => Object::tagged("altered")
                .with_json("shape", &self.write(original)?)
                .unless("scale", scale.to_array(), [1.0; DIM])
                .unless("radius", *radius, 0.0),
            _ => shape_types::write(shape, recipe)?,
        };
        Ok(object.end())
    }
}

pub(super) fn placed(object: Object, pose: Pose) -> Object {
    let rotation = dim::written_rotation(pose.rotation);
    object.with("position", pose.position.to_array()).unless("rotation", rotation, NO_ROTATION)
}
