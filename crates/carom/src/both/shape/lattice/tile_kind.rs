//! Kinds of tile that a game defines, and the ways in which one can be flipped.

use std::ops::BitOr;

use super::affine::Affine;
use super::convex::Convex;
use super::dim::{DIM, DMatrix, DVector, Vector, narrow, widen};
use super::material::Material;
use super::pieces::Shape;
use crate::base::codec::{ensure, plain, record};
use crate::base::digest::{mix, mix_numbers};
use crate::base::error::{Error, Result, finite};

/// The convex pieces of one kind. With 2²⁴ cells, their numbers then fit in 31 bits.
const MOST_PIECES: u32 = 128;

/// How a tile is mirrored in its cell. Combine them with `|`; the diagonal comes first, as in Tiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Flip(u8);

impl Flip {
    /// As its kind was given.
    pub const NONE: Self = Self(0);
    /// Swaps left and right.
    pub const X: Self = Self(1);
    /// Swaps top and bottom.
    pub const Y: Self = Self(2);
    /// Swaps the top right and the bottom left. With `X` it is a quarter turn clockwise.
    pub const DIAGONAL: Self = Self(4);

    pub(super) const COUNT: usize = 8;

    /// Those of `X`, `Y` and `DIAGONAL` that are asked for.
    pub const fn new(x: bool, y: bool, diagonal: bool) -> Self {
        Self(x as u8 | (y as u8) << 1 | (diagonal as u8) << 2)
    }

    /// Whether it has all of `other`.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    /// What it does to a cell that runs from 0 to 1.
    fn of_unit_cell(self) -> Affine {
        let mut map = Affine::IDENTITY;
        if self.contains(Self::DIAGONAL) {
            (map.linear.x_axis, map.linear.y_axis) = (-DVector::Y, -DVector::X);
            map.offset = DVector::X + DVector::Y;
        }
        for (flip, axis) in [(Self::X, DVector::X), (Self::Y, DVector::Y)] {
            if self.contains(flip) {
                let linear = DMatrix::from_diagonal(1.0 - 2.0 * axis);
                map = Affine { linear, offset: axis }.after(&map);
            }
        }
        map
    }
}

plain!(Flip { 0 }, |own: &Flip| ensure(usize::from(own.0) < Flip::COUNT, "there is no such flip"));

impl BitOr for Flip {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A kind of tile with a shape of its own, for [`Shape::tile_map`].
#[derive(Clone, Debug)]
#[must_use]
pub struct TileKind(TileKindSettings);

/// What a [`TileKind`] has been told.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TileKindSettings {
    /// From the bottom left of its cell.
    pub shape: Shape,
    /// Without one, it has its collider's.
    pub material: Option<Material>,
    /// The outward direction of its only solid side.
    pub one_way: Option<Vector>,
    /// The game's own.
    pub user_data: u64,
}

record!(TileKindSettings { shape, material, one_way, user_data });
plain!(TileKind { 0 });

impl TileKind {
    /// A kind that is `shape`, in the map's units, with its origin at the bottom left of a cell and
    /// y toward the top row. It may reach beyond the cell, and have up to 128 convex pieces.
    pub fn new(shape: Shape) -> Self {
        Self(TileKindSettings { shape, material: None, one_way: None, user_data: 0 })
    }

    /// Gives it a material in place of its collider's. A flip turns the surface velocity too.
    pub fn material(self, material: Material) -> Self {
        Self(TileKindSettings { material: Some(material), ..self.0 })
    }

    /// Makes it solid only on the side that faces along `outward`, before any flip. A zero vector
    /// makes it solid all round again.
    pub fn one_way(self, outward: impl Into<[f32; DIM]>) -> Self {
        let outward = Vector::from_array(outward.into());
        Self(TileKindSettings { one_way: (outward != Vector::ZERO).then_some(outward), ..self.0 })
    }

    /// Any number that the game wants back, such as the damage of spikes. The default is 0.
    pub fn user_data(self, user_data: u64) -> Self {
        Self(TileKindSettings { user_data, ..self.0 })
    }

    /// What it has been told.
    pub fn settings(&self) -> &TileKindSettings {
        &self.0
    }

    /// How many pieces it has, if it can be used.
    pub(super) fn check(&self) -> Result<u32> {
        let TileKindSettings { shape, material, one_way, .. } = &self.0;
        material.iter().try_for_each(Material::check)?;
        finite("one_way", one_way.unwrap_or_default().to_array())?;
        match shape.piece_indices().take(MOST_PIECES as usize + 1).count() as u32 {
            _ if !shape.is_bounded() => Err(Error::invalid("shape", "must hold no half-space")),
            count @ 1..=MOST_PIECES => Ok(count),
            _ => {
                let problem = format_args!("must have from 1 to {MOST_PIECES} convex pieces");
                Err(Error::invalid("shape", problem))
            }
        }
    }

    pub(super) fn mixed_into(&self, hash: u64) -> u64 {
        let hash = mix(hash, self.0.shape.digest());
        let hash = mix_numbers(hash, self.0.one_way.unwrap_or_default().to_array());
        self.0.material.map_or(hash, |material| material.mixed_into(hash))
    }

    /// The kind after a flip, and after its cell has gone from the size `given` to `size`.
    pub(super) fn form(&self, flip: Flip, given: Vector, size: Vector) -> Form {
        let (flip, shape) = (flip.of_unit_cell(), &self.0.shape);
        let mut map = Affine::scaling(size).after(&flip);
        for axis in 0..DIM {
            *map.linear.col_mut(axis) /= f64::from(given[axis]);
        }
        let side = |piece| self.0.one_way.or_else(|| shape.solid_side(piece));
        let material = |piece| shape.material(piece).or(self.0.material.as_ref());
        let piece = |piece| FormPiece {
            convex: shape.piece(piece).mapped(&map),
            solid_side: side(piece)
                .map(|side| narrow((map.for_normals() * widen(side)).normalize())),
            material: material(piece).map(|material| material.turned(flip.linear)),
        };
        shape.piece_indices().map(piece).collect()
    }
}

/// The pieces of a kind as they lie in the cell at a map's origin.
pub(super) type Form = Box<[FormPiece]>;

pub(super) struct FormPiece {
    pub(super) convex: Convex,
    pub(super) solid_side: Option<Vector>,
    pub(super) material: Option<Material>,
}
