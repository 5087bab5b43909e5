//! Vectors held in one register each, and boxes in that form, which is the quickest to merge.

use glam::Vec4;

use super::dim::{DIM, Vector};
use super::math::Aabb;

/// A box with each corner in one register.
#[derive(Clone, Copy)]
pub(super) struct Packed {
    pub(super) min: Vec4,
    pub(super) max: Vec4,
}

impl Packed {
    pub(super) const EMPTY: Self = Self { min: Vec4::INFINITY, max: Vec4::NEG_INFINITY };

    #[inline(always)]
    pub(super) fn new(bounds: Aabb) -> Self {
        Self { min: pack(bounds.min), max: pack(bounds.max) }
    }

    pub(super) fn unpacked(self) -> Aabb {
        Aabb { min: unpack(self.min), max: unpack(self.max) }
    }

    #[inline(always)]
    pub(super) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline(always)]
    pub(super) fn doubled_center(self) -> Vec4 {
        self.min + self.max
    }

    /// In proportion to the chance that a random line meets the box: half its boundary.
    #[inline(always)]
    pub(super) fn area(self) -> f32 {
        let size = (self.max - self.min).to_array();
        let face = |normal| (1..DIM).map(|i| size[(normal + i) % DIM]).product::<f32>();
        (0..DIM).map(face).sum()
    }
}

#[inline(always)]
pub(crate) fn pack(vector: Vector) -> Vec4 {
    Vec4::from_array(std::array::from_fn(|i| if i < DIM { vector[i] } else { 0.0 }))
}

#[inline(always)]
pub(crate) fn unpack(packed: Vec4) -> Vector {
    Vector::from_slice(&packed.to_array())
}
