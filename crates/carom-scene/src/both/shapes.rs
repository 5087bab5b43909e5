//! Makes the shapes of a document, each distinct one once.

use foldhash::HashMap;

use super::budget::Budget;
use super::dim::engine::{Pose, Shape};
use super::dim::{DIM, Vector};
use super::format::{Make, ShapeOrName};
use crate::error::{Result, quoted, unknown};
use crate::json::{NOTE, Node};
use crate::keys::TextOr;
use crate::limits;
use crate::meshes::Meshes;
use crate::sources::Source;

/// The shapes that came from files, by identity. Each is held so that no other can come to have that.
pub(super) type Sources = HashMap<usize, (Shape, Source)>;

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
    pub(super) sources: Sources,
}

impl<'a> Shapes<'a> {
    pub(super) fn new(meshes: &'a mut Meshes, document_bytes: usize) -> Self {
        meshes.start_document();
        let (budget, (named, made, sources)) = (Budget::new(document_bytes), Default::default());
        Self { meshes, budget, named, made, sources, depth: 0 }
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

    /// What the keys `shape` and `scale` of `object` come to.
    pub(super) fn of(
        &mut self,
        given: &ShapeOrName,
        scale: Option<Vector>,
        object: Node<'a>,
    ) -> Result<Shape> {
        let node = object.at("shape");
        let Some(scale) = scale else { return self.plain(given, node) };
        self.once((node, Some(scale.map(f32::to_bits))), |shapes| {
            let plain = shapes.plain(given, node)?;
            shapes.scaled(&plain, scale, object)
        })
    }

    /// Notes the file that a shape came from, so that saving can name it again.
    pub(super) fn trace(
        &mut self,
        shape: &Shape,
        file: &str,
        frame: Option<TextOr<u32>>,
        height_scale: Option<f32>,
    ) {
        let source =
            || (shape.clone(), Source::new(self.meshes.folder(), file, frame, height_scale));
        self.sources.entry(shape.identity()).or_insert_with(source);
    }

    pub(super) fn scaled(&mut self, shape: &Shape, scale: Vector, at: Node<'_>) -> Result<Shape> {
        let is_even = scale.iter().all(|factor| factor.abs() == scale[0].abs());
        self.budget.alter(shape, is_even, at)?;
        at.check(shape.scaled(scale))
    }

    pub(super) fn joined(&mut self, parts: Vec<(Shape, Pose)>, at: Node<'_>) -> Result<Shape> {
        parts.iter().try_for_each(|(part, _)| self.budget.copy(part, at))?;
        at.check(Shape::compound(parts))
    }

    fn plain(&mut self, given: &ShapeOrName, node: Node<'a>) -> Result<Shape> {
        if self.depth == limits::SHAPE_DEPTH {
            return Err(node.error("holds itself, or nests shapes too deep"));
        }
        self.depth += 1;
        let shape = match given {
            TextOr::Text(name) => self.by_name(name, node),
            TextOr::Other(given) => self.once((node, None), |shapes| {
                let shape = given.make(node, shapes)?;
                shapes.budget.keep(&shape, node).map(|()| shape)
            }),
        };
        self.depth -= 1;
        shape
    }

    fn by_name(&mut self, name: &str, place: Node<'a>) -> Result<Shape> {
        match self.named.get_key_value(name) {
            Some((_, (_, Some(shape)))) => Ok(shape.clone()),
            Some((&name, &(node, None))) => {
                self.budget.spend(0, node)?;
                let shape = self.plain(&node.read()?, node)?;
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
}
