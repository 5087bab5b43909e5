//! The triangles of a primitive, with its morph targets and its skin applied.

use std::collections::BTreeMap;
use std::rc::Rc;

use carom::glam::{DAffine3, DVec3, Vec3};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;

use super::accessor::{Accessors, Numbers, checked_index, valid};
use super::compressed::{self, Attribute, DRACO, PackedPrimitive};
use super::document::{Document, extension};
use crate::error::{Error, Result};
use crate::model::assembly::Assembly;

/// What a node does to the vertices of its mesh.
pub(super) struct Posing<'a> {
    pub(super) morph_weights: &'a [f32],
    /// For a skin, from the mesh to the model by each joint.
    pub(super) joints: &'a [DAffine3],
    /// For vertices that no joint holds.
    pub(super) transform: DAffine3,
}

/// A primitive's lists, wherever they are kept.
struct Source<'a, 'b> {
    primitive: &'a Primitive,
    accessors: &'a mut Accessors<'b>,
    unpacked: BTreeMap<String, Attribute>,
}

/// All that places a vertex.
struct Vertices {
    positions: Numbers,
    morphs: Vec<(f32, Numbers)>,
    /// Joints and their weights, four of each to a vertex.
    influences: Vec<[Numbers; 2]>,
}

pub(super) fn add(
    document: &Document,
    primitive: &Primitive,
    posing: &Posing,
    accessors: &mut Accessors,
    assembly: &mut Assembly,
) -> Result<()> {
    let mode = valid(primitive.mode, "mode")?;
    if !matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
        return Ok(());
    }
    let mut source = Source { primitive, accessors, unpacked: BTreeMap::new() };
    let (mode, indices) = match source.unpack(document)? {
        Some(indices) => (Mode::Triangles, Some(indices)),
        None => (mode, primitive.indices.map(|index| source.accessors.read(index, 1)).transpose()?),
    };
    let Some(vertices) = source.vertices(posing)? else { return Ok(()) };
    let vertex_count = vertices.positions.len() / 3;
    let count = indices.as_ref().map_or(vertex_count, |indices| indices.len());
    accessors.spend(count.saturating_mul(vertices.morphs.len() + vertices.influences.len()))?;
    let corner = |at: usize| match &indices {
        Some(indices) => vertices.get(checked_index(indices[at], vertex_count, "vertex")?, posing),
        None => vertices.get(at, posing),
    };
    for triangle in triangles(mode, count) {
        let [a, b, c] = triangle.map(corner);
        let ((a, is_mirrored), (b, _), (c, _)) = (a?, b?, c?);
        assembly.add(if is_mirrored { [a, c, b] } else { [a, b, c] })?;
    }
    Ok(())
}

/// The places of each triangle's corners in a list of `count`.
fn triangles(mode: Mode, count: usize) -> impl Iterator<Item = [usize; 3]> {
    let triangles = if mode == Mode::Triangles { count / 3 } else { count.saturating_sub(2) };
    (0..triangles).map(move |i| match mode {
        Mode::TriangleStrip => [i, i + 1 + i % 2, i + 2 - i % 2],
        Mode::TriangleFan => [i + 1, i + 2, 0],
        _ => [3 * i, 3 * i + 1, 3 * i + 2],
    })
}

impl Source<'_, '_> {
    /// Unpacks a compressed primitive, and gives its indices.
    fn unpack(&mut self, document: &Document) -> Result<Option<Numbers>> {
        let extensions = self.primitive.extensions.as_ref().map(|extensions| &extensions.others);
        document.check_extensions(extensions, DRACO)?;
        for name in DRACO {
            if let Some(packed) = extension::<PackedPrimitive>(extensions, name)? {
                let (bytes, _) = self.accessors.buffers.view(packed.buffer_view)?;
                let (size, unpacked) = (bytes.len(), compressed::unpack_primitive(&packed, bytes));
                let (indices, attributes) = unpacked.map_err(|error| error.at(name))?;
                let numbers = attributes.values().map(|attribute| attribute.numbers.len());
                self.accessors.spend(size / 4 + numbers.sum::<usize>())?;
                self.unpacked = attributes;
                return Ok(Some(Rc::new(indices)));
            }
        }
        Ok(None)
    }

    fn attribute(&mut self, semantic: Semantic, width: usize) -> Result<Option<Numbers>> {
        let unpacked = self.unpacked.remove(&semantic.to_string());
        let accessor = self.primitive.attributes.get(&Valid(semantic)).copied();
        let Some(Attribute { mut numbers, is_integer }) = unpacked else {
            return accessor.map(|accessor| self.accessors.read(accessor, width)).transpose();
        };
        if let Some(accessor) = accessor.filter(|_| is_integer) {
            self.accessors.normalize(accessor, width, &mut numbers)?;
        }
        Ok(Some(Rc::new(numbers)))
    }

    fn vertices(&mut self, posing: &Posing) -> Result<Option<Vertices>> {
        let Some(positions) = self.attribute(Semantic::Positions, 3)? else { return Ok(None) };
        let count = positions.len() / 3;
        let whole = |numbers: Numbers, width: usize, what: &str| match numbers.len() / width {
            found if found < count => {
                Err(Error::new(format_args!("has {count} positions, but {found} {what}")))
            }
            _ => Ok(numbers),
        };
        let mut morphs = Vec::new();
        for (target, &weight) in self.primitive.targets.iter().flatten().zip(posing.morph_weights) {
            self.accessors.spend(1)?;
            if let Some(offsets) = target.positions.filter(|_| weight != 0.0) {
                morphs.push((weight, whole(self.accessors.read(offsets, 3)?, 3, "morph offsets")?));
            }
        }
        let mut influences = Vec::new();
        while !posing.joints.is_empty()
            && let set = influences.len() as u32
            && let Some(joints) = self.attribute(Semantic::Joints(set), 4)?
            && let Some(weights) = self.attribute(Semantic::Weights(set), 4)?
        {
            self.accessors.spend(1)?;
            influences.push([whole(joints, 4, "joints")?, whole(weights, 4, "weights")?]);
        }
        Ok(Some(Vertices { positions, morphs, influences }))
    }
}

impl Vertices {
    /// Where a vertex ends up, and whether it is mirrored on the way.
    fn get(&self, vertex: usize, posing: &Posing) -> Result<([f32; 3], bool)> {
        let point = |numbers: &Numbers| Vec3::from_slice(&numbers[3 * vertex..]).as_dvec3();
        let offsets =
            self.morphs.iter().map(|(weight, offsets)| point(offsets) * f64::from(*weight));
        let morphed = offsets.fold(point(&self.positions), |sum, offset| sum + offset);

        let (mut sum, mut whole_weight, mut handedness) = (DVec3::ZERO, 0.0, 0.0);
        for [joints, weights] in &self.influences {
            for at in (4 * vertex..4 * vertex + 4).filter(|&at| weights[at] != 0.0) {
                let joint = posing.joints[checked_index(joints[at], posing.joints.len(), "joint")?];
                let weight = f64::from(weights[at]);
                sum += joint.transform_point3(morphed) * weight;
                handedness += joint.matrix3.determinant() * weight;
                whole_weight += weight;
            }
        }
        let (placed, handedness) = if whole_weight == 0.0 {
            (posing.transform.transform_point3(morphed), posing.transform.matrix3.determinant())
        } else {
            (sum / whole_weight, handedness)
        };
        Ok((placed.as_vec3().into(), handedness < 0.0))
    }
}
