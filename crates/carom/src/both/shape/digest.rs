//! A hash of a shape's geometry, which is the same on every machine.

use super::convex::{Convex, Core};
use super::dim::{DVector, narrow, widen};
use super::pieces::{Kind, Shape};
use super::smooth::directions;
use crate::base::digest::{mix, mix_numbers};

impl Shape {
    pub(super) fn find_digest(&self) -> u64 {
        match self.kind() {
            Kind::Lattice(lattice) => lattice.digest(),
            _ => self.piece_indices().fold(0, |hash, index| {
                let side = self.solid_side(index).unwrap_or_default();
                let hash = mix_numbers(mix(hash, self.piece(index).digest()), side.to_array());
                self.material(index).map_or(hash, |material| material.mixed_into(hash))
            }),
        }
    }
}

impl Convex {
    fn digest(&self) -> u64 {
        let of = |point: DVector| mix_numbers(0, narrow(point).to_array());
        // Sums, since the order of a hull's corners means nothing.
        let core = match &self.core {
            Core::HalfSpace { point, normal } => mix_numbers(of(widen(*point)), normal.to_array()),
            Core::Smooth(_) => {
                directions(2).map(|way| of(self.core.support(way))).fold(0, u64::wrapping_add)
            }
            core => core.corners().map(of).fold(0, u64::wrapping_add),
        };
        mix_numbers(core, [self.radius])
    }
}
