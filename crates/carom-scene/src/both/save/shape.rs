//! Describes shapes: a simple one where it is used, and any other once, under a name.

use std::collections::BTreeMap;
use std::path::Path;

use foldhash::HashMap;

use super::dim::DIM;
use super::dim::engine::Pose;
use super::dim::engine::{self, Recipe};
use super::dim::{self, NO_ROTATION, Rotation};
use super::format::Shape;
use super::format::ground::{HeightField, Voxels};
use super::format::shape::*;
use super::shape_types;
use super::shapes::Sources;
use crate::error::Result;
use crate::keys::{List, TextOr, unless};

/// The named shapes of a file.
pub(super) struct Library<'a> {
    pub(super) entries: BTreeMap<String, ShapeOrName>,
    /// By identity. The shape is held so that no other can come to have that.
    names: HashMap<usize, (engine::Shape, String)>,
    sources: &'a Sources,
    /// That of the file, if it may name others.
    folder: Option<&'a Path>,
}

impl<'a> Library<'a> {
    pub(super) fn new(sources: &'a Sources, folder: Option<&'a Path>) -> Self {
        Self { entries: BTreeMap::new(), names: HashMap::default(), sources, folder }
    }

    pub(super) fn describe(&mut self, shape: &engine::Shape) -> Result<ShapeOrName> {
        if let Some((_, name)) = self.names.get(&shape.identity()) {
            return Ok(TextOr::Text(name.clone()));
        }
        if let Some(keys) = self.by_file(shape) {
            return Ok(self.enter("file", shape, keys));
        }
        let recipe = shape.recipe();
        let keys = self.by_recipe(shape, &recipe)?;
        let noun = match recipe {
            Recipe::Convex(_) => "hull",
            Recipe::Facets(_) => "surface",
            Recipe::Tiles(_) => "map",
            Recipe::HeightField(_) => "ground",
            Recipe::Voxels(_) => "voxels",
            Recipe::Compound(_) => "compound",
            Recipe::Altered(..) => "altered",
            _ => return Ok(TextOr::Other(Box::new(keys))),
        };
        Ok(self.enter(noun, shape, keys))
    }

    fn enter(&mut self, noun: &str, shape: &engine::Shape, keys: Shape) -> ShapeOrName {
        let name = format!("{noun}_{}", self.entries.len());
        self.entries.insert(name.clone(), TextOr::Other(Box::new(keys)));
        self.names.insert(shape.identity(), (shape.clone(), name.clone()));
        TextOr::Text(name)
    }

    fn by_file(&self, shape: &engine::Shape) -> Option<Shape> {
        let (_, source) = self.sources.get(&shape.identity())?;
        Some(shape_types::naming(source.name_from(self.folder?)?, shape, source))
    }

    fn by_recipe(&mut self, shape: &engine::Shape, recipe: &Recipe<'_>) -> Result<Shape> {
        Ok(match *recipe {
            Recipe::Ball(radius) => Shape::Ball(Ball { radius }),
            Recipe::Cuboid(half) => {
                Shape::Cuboid(Cuboid { half_extents: half.into(), radius: None })
            }
            Recipe::Capsule([a, b], radius) => {
                Shape::Capsule(Capsule { a: a.into(), b: b.into(), radius })
            }
            Recipe::Convex(ref corners) => {
                let points = List(corners.iter().map(|corner| corner.to_array()).collect());
                Shape::Convex(Convex { points, radius: None })
            }
            Recipe::HalfSpace(normal) => Shape::HalfSpace(HalfSpace { normal: normal.into() }),
            Recipe::Compound(ref parts) => {
                let parts = parts.iter().map(|(part, pose)| {
                    let (position, rotation) = (pose.position.into(), rotation_of(*pose));
                    Ok(Part { shape: self.describe(part)?, position, rotation, scale: None })
                });
                Shape::Compound(Compound { parts: parts.collect::<Result<_>>()? })
            }
            Recipe::Altered(ref original, scale, radius) => Shape::Altered(Altered {
                shape: self.describe(original)?,
                scale: unless(scale.into(), [1.0; DIM]),
                radius: unless(radius, 0.0),
            }),
            Recipe::HeightField(size) => Shape::HeightField(HeightField::of(shape, size.into())),
            Recipe::Voxels(size) => Shape::Voxels(Voxels::of(shape, size.into())),
            _ => shape_types::describe(shape, recipe, &mut |inner| self.describe(inner))?,
        })
    }
}

pub(super) fn rotation_of(pose: Pose) -> Option<Rotation> {
    unless(dim::written_rotation(pose.rotation), NO_ROTATION)
}
