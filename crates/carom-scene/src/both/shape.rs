//! Reads shapes, and makes each distinct one once.

use foldhash::HashMap;

use super::dim::engine::Shape;
use super::dim::{DIM, Vector};
use super::{placement, shape_types};
use crate::error::{Result, quoted};
use crate::json::{Fields, Node};
use crate::meshes::Meshes;

/// A value of `type`, the keys that go with it, and its reader.
pub(super) type ShapeType = (
    &'static str,
    &'static [&'static str],
    for<'a> fn(Fields<'a>, &mut Shapes<'a>) -> Result<Shape>,
);

const SHARED: &[ShapeType] = &[
    ("ball", &["radius"], |keys, _| keys.check(Shape::ball(keys.required("radius")?))),
    ("box", &["half_extents", "radius"], |keys, _| {
        rounded(keys, Shape::cuboid(keys.required::<Vector>("half_extents")?))
    }),
    ("capsule", &["a", "b", "radius"], |keys, _| {
        let (a, b): (Vector, Vector) = (keys.required("a")?, keys.required("b")?);
        keys.check(Shape::capsule(a, b, keys.required("radius")?))
    }),
    ("segment", &["a", "b"], |keys, _| {
        keys.check(Shape::segment(keys.required::<Vector>("a")?, keys.required::<Vector>("b")?))
    }),
    ("convex", &["points", "radius"], |keys, _| {
        rounded(keys, Shape::convex(keys.required::<Vec<Vector>>("points")?))
    }),
    ("halfspace", &["normal"], |keys, _| {
        keys.check(Shape::half_space(keys.required::<Vector>("normal")?))
    }),
    ("compound", &["parts"], compound),
];

/// The shapes of one document.
pub(super) struct Shapes<'a> {
    #[allow(dead_code, reason = "only 3D has model files")]
    pub(super) meshes: &'a mut Meshes,
    /// By their JSON and the bits of their scale.
    made: HashMap<(Node<'a>, Option<[u32; DIM]>), Shape>,
}

impl<'a> Shapes<'a> {
    pub(super) fn new(meshes: &'a mut Meshes) -> Self {
        Self { meshes, made: HashMap::default() }
    }

    /// The `shape` of an object, with its `scale`.
    pub(super) fn of(&mut self, object: Fields<'a>) -> Result<Shape> {
        self.scaled(object.required("shape")?, object.optional("scale")?, object)
    }

    fn scaled(
        &mut self,
        node: Node<'a>,
        scale: Option<Vector>,
        object: Fields<'a>,
    ) -> Result<Shape> {
        let key = (node, scale.map(|scale| scale.map(f32::to_bits)));
        if let Some(shape) = self.made.get(&key) {
            return Ok(shape.clone());
        }
        let shape = match scale {
            Some(scale) => object.check(self.scaled(node, None, object)?.scaled(scale))?,
            None => self.make(node)?,
        };
        self.made.insert(key, shape.clone());
        Ok(shape)
    }

    fn make(&mut self, node: Node<'a>) -> Result<Shape> {
        if let Some(tag) = node.get("type")
            && let name = tag.read()?
            && shape_types::FOREIGN.contains(&name)
        {
            let name = quoted(name);
            return Err(tag.error(format_args!("there is no {name} in {DIM}D, which this is")));
        }
        let types = SHARED.iter().chain(shape_types::OWN).copied();
        let (keys, read) = Fields::tagged(node, "type", &[], types)?;
        read(keys, self)
    }
}

fn rounded(keys: Fields<'_>, core: carom::Result<Shape>) -> Result<Shape> {
    keys.try_apply("radius", keys.check(core)?, |core, radius| core.rounded(radius))
}

fn compound<'a>(keys: Fields<'a>, shapes: &mut Shapes<'a>) -> Result<Shape> {
    let parts = keys.required::<Node>("parts")?.items()?.map(|part| {
        let part = Fields::new(part, &[placement::KEYS])?;
        let pose = placement::pose(part)?;
        Ok((shapes.of(part)?, pose))
    });
    keys.check(Shape::compound(parts.collect::<Result<Vec<_>>>()?))
}
