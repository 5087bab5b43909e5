//! Reads shapes, and makes each distinct one once.

use foldhash::HashMap;

use super::budget::Budget;
use super::dim::engine::{Pose, Shape};
use super::dim::{DIM, Vector};
use super::{placement, shape_types};
use crate::error::{Result, quoted, unknown};
use crate::json::{Fields, NOTE, Node};
use crate::limits;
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
        rounded(keys, Shape::convex(keys.list::<Vector>("points", limits::HULL_POINTS)?))
    }),
    ("halfspace", &["normal"], |keys, _| {
        keys.check(Shape::half_space(keys.required::<Vector>("normal")?))
    }),
    ("compound", &["parts"], compound),
    ("altered", &["shape", "scale", "radius"], altered),
];

pub(super) fn types() -> impl Iterator<Item = ShapeType> + Clone {
    SHARED.iter().chain(shape_types::OWN).copied()
}

/// The shapes of one document.
pub(super) struct Shapes<'a> {
    pub(super) meshes: &'a mut Meshes,
    pub(super) budget: Budget,
    /// Each is made when it is first needed, so their order in the file does not matter.
    named: HashMap<&'a str, (Node<'a>, Option<Shape>)>,
    /// How many shapes and names are being read inside one another.
    depth: usize,
    /// By their JSON and the bits of their scale.
    made: HashMap<(Node<'a>, Option<[u32; DIM]>), Shape>,
}

impl<'a> Shapes<'a> {
    pub(super) fn new(meshes: &'a mut Meshes, document_bytes: usize) -> Self {
        meshes.start_document();
        let (budget, (named, made)) = (Budget::new(document_bytes), Default::default());
        Self { meshes, budget, named, made, depth: 0 }
    }

    /// Reads a scene's `shapes`.
    pub(super) fn define(&mut self, object: Node<'a>) -> Result<()> {
        let entries = || object.entries().map(|all| all.filter(|&(name, _)| name != NOTE));
        for (name, node) in entries()? {
            if self.named.insert(name, (node, None)).is_some() {
                return Err(object.error(format_args!("the name {} is given twice", quoted(name))));
            }
            if self.named.len() > limits::BODIES {
                return Err(object.error(format_args!("more than {} names", limits::BODIES)));
            }
        }
        entries()?.try_for_each(|(name, node)| self.by_name(name, node).map(drop))
    }

    /// The `shape` of an object, with its `scale`.
    pub(super) fn of(&mut self, object: Fields<'a>) -> Result<Shape> {
        let node = object.required("shape")?;
        let Some(scale) = object.optional::<Vector>("scale")? else { return self.plain(node) };
        self.once((node, Some(scale.map(f32::to_bits))), |shapes| {
            let plain = shapes.plain(node)?;
            shapes.scaled(&plain, scale, object)
        })
    }

    pub(super) fn scaled(&mut self, shape: &Shape, scale: Vector, at: Fields<'_>) -> Result<Shape> {
        let is_even = scale.iter().all(|factor| factor.abs() == scale[0].abs());
        self.budget.alter(shape, is_even, at)?;
        at.check(shape.scaled(scale))
    }

    pub(super) fn joined(&mut self, parts: Vec<(Shape, Pose)>, at: Fields<'_>) -> Result<Shape> {
        parts.iter().try_for_each(|(part, _)| self.budget.copy(part, at))?;
        at.check(Shape::compound(parts))
    }

    fn plain(&mut self, node: Node<'a>) -> Result<Shape> {
        if self.depth == limits::SHAPE_DEPTH {
            return Err(node.error("holds itself, or nests shapes too deep"));
        }
        self.depth += 1;
        let shape = match node.as_text() {
            Some(name) => self.by_name(name, node),
            None => self.once((node, None), |shapes| shapes.make(node)),
        };
        self.depth -= 1;
        shape
    }

    fn by_name(&mut self, name: &'a str, place: Node<'a>) -> Result<Shape> {
        match self.named.get(name) {
            Some((_, Some(shape))) => Ok(shape.clone()),
            Some(&(node, None)) => {
                let shape = self.plain(node)?;
                self.named.insert(name, (node, Some(shape.clone())));
                Ok(shape)
            }
            None if self.named.is_empty() => Err(place.expected(r#"an object with a "type""#)),
            None => {
                let mut known: Vec<_> = self.named.keys().copied().collect();
                known.sort_unstable();
                Err(place.error(unknown("shape", name, known.into_iter())))
            }
        }
    }

    fn once(
        &mut self,
        key: (Node<'a>, Option<[u32; DIM]>),
        make: impl FnOnce(&mut Self) -> Result<Shape>,
    ) -> Result<Shape> {
        if let Some(shape) = self.made.get(&key) {
            return Ok(shape.clone());
        }
        let shape = make(self)?;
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
        let (keys, read) = Fields::tagged(node, "type", &[], types())?;
        let shape = read(keys, self)?;
        self.budget.keep(&shape, keys)?;
        Ok(shape)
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
    let parts = parts.collect::<Result<_>>()?;
    shapes.joined(parts, keys)
}

fn altered<'a>(keys: Fields<'a>, shapes: &mut Shapes<'a>) -> Result<Shape> {
    let scaled = shapes.of(keys)?;
    if keys.get("radius").is_some() {
        shapes.budget.alter(&scaled, true, keys)?;
    }
    rounded(keys, Ok(scaled))
}
