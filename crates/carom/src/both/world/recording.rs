//! The calls that have been made on a world, as bytes.

use std::sync::Arc;

use super::calls::Call;
use super::shape::{Shape, ShapeLibrary};
use crate::base::codec::Stored;

/// Bytes of calls that are put away together, so that a clone of the world shares them.
const CHUNK: usize = 1 << 14;

#[derive(Clone, Debug)]
pub(super) struct Recording {
    /// The snapshot that it starts from, without its shapes.
    pub(super) start: Arc<[u8]>,
    /// Every shape so far, and the same in the order in which they came.
    pub(super) shapes: Arc<(ShapeLibrary, Vec<Shape>)>,
    pub(super) chunks: Vec<Arc<[u8]>>,
    pub(super) latest: Vec<u8>,
}

impl Recording {
    #[cold]
    pub(super) fn push(&mut self, call: &Call) {
        call.shapes().for_each(|shape| self.keep(shape));
        call.write(&mut self.latest);
        if self.latest.len() >= CHUNK {
            self.chunks.push(self.latest.drain(..).collect());
        }
    }

    pub(super) fn keep(&mut self, shape: &Shape) {
        if !self.shapes.0.contains(shape) {
            let (library, in_order) = Arc::make_mut(&mut self.shapes);
            library.insert(shape);
            in_order.push(shape.clone());
        }
    }
}
