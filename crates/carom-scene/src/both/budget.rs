//! Counts what a file's bodies and shapes will cost before they are built, since a few lines can ask for any
//! amount: a compound holds a copy of every piece of its parts.

use foldhash::HashMap;

use super::dim;
use super::dim::engine::{Recipe, Shape};
use crate::error::Result;
use crate::json::Node;
use crate::limits;

// The bytes that things take, as measured in 3D and rounded up.
pub(super) const COLLIDER: u64 = 1200;
pub(super) const JOINT: u64 = 1500;
pub(super) const IGNORED_PAIR: u64 = 64;
pub(super) const PIECE_MATERIAL: u64 = 128;
const SHAPE: u64 = 1000;
/// A triangle, or a corner of a hull.
const PIECE: u64 = 130;
const TILE: u64 = 27;
const SAMPLE: u64 = 6;

/// A piece whose radius is stretched takes about as much memory as this many plain ones.
const CURVED: u64 = 4;

/// A collider is remade in about the time of a pass over this many pieces.
const REMAKING: u64 = 100;

/// The ways in which a tile can be flipped.
const FLIPS: u64 = 8;

/// A turned box becomes a hull of up to this many corners.
const BOX: u64 = 8;

#[derive(Clone, Copy)]
struct Bulk {
    pieces: u64,
    /// The memory of a copy, in triangles or corners of hulls.
    weight: u64,
    /// Whether it is a mesh, a polyline or a grid of cells, which scaled copies share.
    is_shared: bool,
    is_rounded: bool,
    /// The weight that each scaled copy has all the same: the flipped kinds of a tile map.
    unshared: u64,
}

#[derive(Default)]
pub(super) struct Budget {
    /// By identity. The shape is held so that no other can come to have that.
    known: HashMap<usize, (Shape, Bulk)>,
    bytes: u64,
    visited: u64,
}

impl Budget {
    /// For a document that takes `bytes` itself.
    pub(super) fn new(bytes: usize) -> Self {
        Self { bytes: bytes as u64, ..Self::default() }
    }

    pub(super) fn spend(&mut self, bytes: u64, place: Node<'_>) -> Result<()> {
        self.bytes += bytes;
        if self.bytes > limits::MEMORY {
            return Err(place.error(format_args!(
                "with this, the file would take more than {} MiB of memory; \
                a large shape is shared by bodies and colliders, but copied into each compound",
                limits::MEMORY >> 20
            )));
        }
        Ok(())
    }

    #[allow(dead_code, reason = "only 3D has model files")]
    pub(super) fn check_room_for_a_model(&self, place: Node<'_>) -> Result<()> {
        let most = limits::MEMORY_BEFORE_A_MODEL;
        if self.bytes > most {
            return Err(place.error(format_args!(
                "there is no room to read a model, since the rest takes more than {} MiB of memory",
                most >> 20
            )));
        }
        Ok(())
    }

    /// Counts a shape that has been read. One that is made of others was counted before it was.
    pub(super) fn keep(&mut self, shape: &Shape, place: Node<'_>) -> Result<()> {
        if self.known.contains_key(&shape.identity()) {
            return Ok(());
        }
        let bulk = self.bulk(shape);
        let bytes = match shape.recipe() {
            Recipe::Compound(_) => 0,
            Recipe::Altered(..) if bulk.pieces > 1 => 0,
            Recipe::Tiles(_) => TILE * dim::cell_count(shape) + PIECE * bulk.unshared,
            Recipe::HeightField(_) => SAMPLE * dim::cell_count(shape),
            // They were counted before they were made.
            Recipe::Voxels(_) => 0,
            _ => PIECE * bulk.weight,
        };
        self.spend(SHAPE + bytes, place)?;
        self.visit(shape, place)
    }

    /// Counts a copy of a shape's pieces, as a compound makes.
    pub(super) fn copy(&mut self, shape: &Shape, place: Node<'_>) -> Result<()> {
        let bytes = PIECE.saturating_mul(self.bulk(shape).weight).min(2 * limits::MEMORY);
        self.spend(bytes, place)
    }

    /// Counts a scaled or rounded form of a shape.
    pub(super) fn alter(&mut self, shape: &Shape, is_even: bool, place: Node<'_>) -> Result<()> {
        self.spend(SHAPE, place)?;
        match self.bulk(shape) {
            Bulk { is_shared: true, is_rounded, unshared, .. } if is_even || !is_rounded => {
                self.spend(PIECE * unshared, place)?;
                self.visit(shape, place)
            }
            _ => self.copy(shape, place),
        }
    }

    /// Counts the convex pieces that a mesh collides as, once a body that is pushed has made them.
    pub(super) fn solidify(&mut self, shape: &Shape, place: Node<'_>) -> Result<()> {
        let solid = place.check(shape.solid())?;
        let is_new =
            solid.identity() != shape.identity() && !self.known.contains_key(&solid.identity());
        if is_new { self.copy(&solid, place) } else { Ok(()) }
    }

    /// Counts a pass over a shape's pieces, such as to find its bounding sphere or its mass.
    pub(super) fn visit(&mut self, shape: &Shape, place: Node<'_>) -> Result<()> {
        let pieces = self.bulk(shape).pieces;
        self.count_visits(pieces, place)
    }

    /// Counts the remaking of a collider, as when its body changes its kind or its mass.
    pub(super) fn remake(&mut self, shape: &Shape, place: Node<'_>) -> Result<()> {
        let pieces = self.bulk(shape).pieces;
        self.count_visits(REMAKING + pieces, place)
    }

    pub(super) fn count_visits(&mut self, pieces: u64, place: Node<'_>) -> Result<()> {
        self.visited += pieces;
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
        let solid =
            |weight| Bulk { pieces: 1, weight, is_shared: false, is_rounded: false, unshared: 0 };
        let shared = |pieces| Bulk { pieces, is_shared: true, ..solid(pieces) };
        let bulk = match shape.recipe() {
            Recipe::Cuboid(_) => return solid(BOX),
            Recipe::Convex(corners) => solid(BOX + corners.len() as u64),
            Recipe::Facets(facets) => shared(facets.len() as u64),
            Recipe::Tiles(_) => {
                let kinds: Vec<_> = dim::kind_shapes(shape).map(|it| self.bulk(it)).collect();
                let tiles = dim::cell_count(shape);
                Bulk {
                    weight: tiles * kinds.iter().map(|kind| kind.weight).fold(BOX, u64::max),
                    unshared: FLIPS * kinds.iter().map(|kind| kind.weight).sum::<u64>(),
                    ..shared(tiles * kinds.iter().map(|kind| kind.pieces).fold(1, u64::max))
                }
            }
            Recipe::HeightField(_) | Recipe::Voxels(_) => {
                let pieces = shape.voxel_count().unwrap_or(2 * dim::cell_count(shape));
                Bulk { weight: BOX * pieces, ..shared(pieces) }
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
