//! Counts what a file's shapes will cost before they are built, since a few lines can ask for any
//! amount: a compound holds a copy of every piece of its parts.

use foldhash::HashMap;

use super::dim::engine::{Recipe, Shape};
use super::shape_types;
use crate::error::Result;
use crate::json::Fields;
use crate::limits;

/// A piece whose radius is stretched takes about as much memory as this many plain ones.
const CURVED: u64 = 4;

/// A turned box becomes a hull of up to this many corners.
const BOX: u64 = 8;

#[derive(Clone, Copy)]
struct Bulk {
    pieces: u64,
    /// The memory of a copy, in triangles or corners of hulls.
    weight: u64,
    /// Whether it is a mesh, a polyline or a tile map, which scaled copies share.
    is_shared: bool,
    is_rounded: bool,
}

#[derive(Default)]
pub(super) struct Budget {
    /// By identity. The shape is held so that no other can come to have that.
    known: HashMap<usize, (Shape, Bulk)>,
    copied: u64,
    visited: u64,
}

impl Budget {
    /// Counts a copy of a shape's pieces, as a compound makes.
    pub(super) fn copy(&mut self, shape: &Shape, place: Fields<'_>) -> Result<()> {
        self.copied += self.bulk(shape).weight;
        if self.copied > limits::COPIED_PIECES {
            return Err(place.error(format_args!(
                "compounds, altered shapes and dynamic meshes come to more than {} pieces; \
                place a large shape as a body or a collider of its own, where it is shared",
                limits::COPIED_PIECES
            )));
        }
        Ok(())
    }

    /// Counts a scaled or rounded form of a shape.
    pub(super) fn alter(&mut self, shape: &Shape, is_even: bool, place: Fields<'_>) -> Result<()> {
        match self.bulk(shape) {
            Bulk { is_shared: true, is_rounded, .. } if is_even || !is_rounded => {
                self.visit(shape, place)
            }
            _ => self.copy(shape, place),
        }
    }

    /// Counts the convex pieces that a mesh collides as, once a body that is pushed has made them.
    pub(super) fn solidify(&mut self, shape: &Shape, place: Fields<'_>) -> Result<()> {
        let solid = place.check(shape.solid())?;
        let is_new =
            solid.identity() != shape.identity() && !self.known.contains_key(&solid.identity());
        if is_new { self.copy(&solid, place) } else { Ok(()) }
    }

    /// Counts a pass over a shape's pieces, such as to find its bounding sphere or its mass.
    pub(super) fn visit(&mut self, shape: &Shape, place: Fields<'_>) -> Result<()> {
        self.visited += self.bulk(shape).pieces;
        if self.visited > limits::VISITED_PIECES {
            return Err(place.error(format_args!(
                "moving bodies and differently scaled meshes come to more than {} pieces",
                limits::VISITED_PIECES
            )));
        }
        Ok(())
    }

    fn bulk(&mut self, shape: &Shape) -> Bulk {
        if let Some(&(_, bulk)) = self.known.get(&shape.identity()) {
            return bulk;
        }
        let solid = |weight| Bulk { pieces: 1, weight, is_shared: false, is_rounded: false };
        let shared = |pieces| Bulk { pieces, is_shared: true, ..solid(pieces) };
        let bulk = match shape.recipe() {
            Recipe::Cuboid(_) => return solid(BOX),
            Recipe::Convex(corners) => solid(BOX + corners.len() as u64),
            Recipe::Facets(facets) => shared(facets.len() as u64),
            Recipe::Tiles(_) => {
                let tiles = shape_types::cell_count(shape);
                Bulk { weight: BOX * tiles, ..shared(tiles) }
            }
            Recipe::Compound(parts) => {
                let none = Bulk { pieces: 0, ..solid(0) };
                parts.iter().map(|(part, _)| self.bulk(part)).fold(none, |all, part| Bulk {
                    pieces: all.pieces + part.pieces,
                    weight: all.weight + part.weight,
                    ..all
                })
            }
            Recipe::Altered(original, scale, radius) => {
                let bulk = self.bulk(&original);
                let is_stretched = scale.abs().min_element() != scale.abs().max_element();
                Bulk {
                    weight: bulk.weight + if radius > 0.0 { CURVED * bulk.pieces } else { 0 },
                    is_shared: bulk.is_shared && !(bulk.is_rounded && is_stretched),
                    is_rounded: bulk.is_rounded || radius > 0.0,
                    ..bulk
                }
            }
            _ => return solid(CURVED),
        };
        self.known.insert(shape.identity(), (shape.clone(), bulk));
        bulk
    }
}
