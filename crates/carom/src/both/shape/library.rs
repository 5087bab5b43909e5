//! Shapes by their fingerprints, so that a snapshot holds each once, or not at all.

use rustc_hash::{FxHashMap, FxHashSet};

use super::pieces::Shape;
use crate::base::codec::{Read, Reader, Stored, checksum, damaged, within, write_bytes};
use crate::base::error::Error;

/// What reading may take beyond [`MEMORY_A_BYTE`], unless it is told otherwise.
const MEMORY_LIMIT: u64 = 256 << 20;

/// An empty slot is stored in two bytes, and takes more memory than anything else for that.
const MEMORY_A_BYTE: u64 = 256;

/// Shapes that both ends of a link have, so that
/// [snapshots leave them out](super::super::World::to_bytes_without).
///
/// They are matched by content, so each end can build its own from the same level.
#[derive(Clone, Debug)]
pub struct ShapeLibrary {
    shapes: FxHashMap<u64, Shape>,
    memory_limit: u64,
}

impl Default for ShapeLibrary {
    fn default() -> Self {
        Self { shapes: FxHashMap::default(), memory_limit: MEMORY_LIMIT }
    }
}

impl ShapeLibrary {
    /// Adds a shape, with those that it is made of.
    pub fn insert(&mut self, shape: &Shape) {
        if !self.contains(shape) {
            shape.visit_ingredients(&mut |own| self.insert(own));
            self.shapes.insert(shape.fingerprint(), shape.clone());
        }
    }

    /// Whether it has a shape that was made alike.
    pub fn contains(&self, shape: &Shape) -> bool {
        self.shapes.contains_key(&shape.fingerprint())
    }

    /// A few bytes can ask for a vast shape, such as a compound of compounds. Reading with this
    /// library refuses a snapshot that takes more than `bytes` plus 256 times its own length. The
    /// default is 256 MiB.
    #[must_use]
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    pub(crate) fn budget(&self, length: usize) -> u64 {
        self.memory_limit.saturating_add(MEMORY_A_BYTE * length as u64)
    }

    /// Writes those of `shapes` that it does not have.
    pub(crate) fn write_rest<'a>(&self, shapes: impl Iterator<Item = &'a Shape>, to: &mut Vec<u8>) {
        let (mut written, mut record) = (FxHashSet::default(), Vec::new());
        shapes.for_each(|shape| self.write_one(shape, (&mut written, &mut record), to));
    }

    fn write_one(
        &self,
        shape: &Shape,
        (written, record): (&mut FxHashSet<u64>, &mut Vec<u8>),
        to: &mut Vec<u8>,
    ) {
        if written.insert(shape.fingerprint()) && !self.contains(shape) {
            shape.visit_ingredients(&mut |own| self.write_one(own, (written, record), to));
            record.clear();
            shape.write_record(record);
            write_bytes(record, to);
        }
    }

    /// Adds the shapes that were written, and makes only those that it does not have.
    pub(crate) fn read(&mut self, bytes: &[u8], budget: &mut u64) -> Read<()> {
        let (mut list, mut index) = (Reader::new(bytes, 0, &()), 0);
        while list.remaining() > 0 {
            let record = list.bytes()?;
            let fingerprint = checksum(record);
            if !self.shapes.contains_key(&fingerprint) {
                let from = &mut Reader::new(record, *budget, self);
                let shape = Shape::read_record(from).and_then(|own| from.finish().map(|()| own));
                *budget = from.budget;
                let shape = shape.map_err(|error| within(format_args!("shape {index}"), &error))?;
                self.shapes.insert(fingerprint, shape);
            }
            index += 1;
        }
        Ok(())
    }
}

impl<'a> Extend<&'a Shape> for ShapeLibrary {
    fn extend<I: IntoIterator<Item = &'a Shape>>(&mut self, shapes: I) {
        shapes.into_iter().for_each(|shape| self.insert(shape));
    }
}

impl<'a> FromIterator<&'a Shape> for ShapeLibrary {
    fn from_iter<I: IntoIterator<Item = &'a Shape>>(shapes: I) -> Self {
        let mut library = Self::default();
        library.extend(shapes);
        library
    }
}

/// Anything else names a shape by its fingerprint.
impl Stored for Shape {
    #[inline]
    fn write(&self, to: &mut Vec<u8>) {
        to.extend_from_slice(&self.fingerprint().to_le_bytes());
    }

    fn read(from: &mut Reader<'_>) -> Read<Self> {
        let library =
            from.context::<ShapeLibrary>().ok_or_else(|| damaged("a shape is missing"))?;
        let fingerprint = u64::from_le_bytes(from.array()?);
        library.shapes.get(&fingerprint).cloned().ok_or_else(|| {
            let problem = format_args!(
                "leaves out the shape {fingerprint:016x}, which the `ShapeLibrary` does not have"
            );
            Error::invalid("snapshot", problem).into()
        })
    }
}
