//! Vectors and spins in lanes, and moving them between lanes and bodies.

use fearless_simd::f32x4;

use super::dim::{DIM, SPIN_DIM, SPIN_PLANES, Spin, Vector, spin_from_array, spin_to_array};
use crate::base::lanes::*;

const QUADS: usize = (DIM + SPIN_DIM).div_ceil(4);

/// The distinct elements of a symmetric inertia.
pub(super) const INERTIA_LEN: usize = SPIN_DIM * (SPIN_DIM + 1) / 2;

pub(super) type Vectors<S> = [Wide<S>; DIM];
pub(super) type Spins<S> = [Wide<S>; SPIN_DIM];

/// A vector and then a spin, padded to whole registers.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(super) struct Motion([[f32; 4]; QUADS]);

impl Motion {
    #[inline(always)]
    pub(super) fn new(linear: Vector, angular: Spin) -> Self {
        let mut motion = Self::default();
        motion.0.as_flattened_mut()[..DIM].copy_from_slice(&linear.to_array());
        motion.0.as_flattened_mut()[DIM..][..SPIN_DIM].copy_from_slice(&spin_to_array(angular));
        motion
    }

    #[inline(always)]
    pub(super) fn splat([linear, angular]: [f32; 2]) -> Self {
        Self::new(Vector::splat(linear), spin_from_array([angular; SPIN_DIM]))
    }

    #[inline(always)]
    pub(super) fn parts(&self) -> (Vector, Spin) {
        let flat = self.0.as_flattened();
        (Vector::from_slice(flat), spin_from_array(std::array::from_fn(|i| flat[DIM + i])))
    }

    #[inline(always)]
    pub(super) fn zip(mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for (own, other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *own = combine(*own, *other);
        }
        self
    }
}

/// The motions of eight bodies.
#[derive(Clone, Copy)]
pub(super) struct Motions<S: Simd> {
    pub(super) linear: Vectors<S>,
    pub(super) angular: Spins<S>,
}

impl<S: Simd> Motions<S> {
    #[inline(always)]
    pub(super) fn transposed(simd: S, motions: &[Motion; WIDTH]) -> Self {
        let zero = Wide::splat(simd, 0.0);
        let mut columns = [[zero; 4]; QUADS];
        for (quad, columns) in columns.iter_mut().enumerate() {
            let mut rows = [f32x4::splat(simd, 0.0); WIDTH];
            for (row, motion) in rows.iter_mut().zip(motions) {
                *row = f32x4::load_array_ref(simd, &motion.0[quad]);
            }
            let [a, b, c, d, e, f, g, h] = rows;
            let (low, high) = (transposed([a, b, c, d]), transposed([e, f, g, h]));
            for part in 0..4 {
                columns[part] = low[part].combine(high[part]);
            }
        }
        let mut wide = Self { linear: [zero; DIM], angular: [zero; SPIN_DIM] };
        wide.linear.copy_from_slice(&columns.as_flattened()[..DIM]);
        wide.angular.copy_from_slice(&columns.as_flattened()[DIM..][..SPIN_DIM]);
        wide
    }

    #[inline(always)]
    pub(super) fn to_motions(self, simd: S) -> [Motion; WIDTH] {
        let mut columns = [[Wide::splat(simd, 0.0); 4]; QUADS];
        columns.as_flattened_mut()[..DIM].copy_from_slice(&self.linear);
        columns.as_flattened_mut()[DIM..][..SPIN_DIM].copy_from_slice(&self.angular);
        let mut motions = [Motion::default(); WIDTH];
        for (quad, columns) in columns.iter().enumerate() {
            let [(a, e), (b, f), (c, g), (d, h)] =
                [columns[0].split(), columns[1].split(), columns[2].split(), columns[3].split()];
            let rows = [transposed([a, b, c, d]), transposed([e, f, g, h])];
            for (row, motion) in rows.as_flattened().iter().zip(&mut motions) {
                row.store_array(&mut motion.0[quad]);
            }
        }
        motions
    }
}

/// Four by four, since moves between the halves of a wide register are slow.
#[inline(always)]
fn transposed<S: Simd>([a, b, c, d]: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
    let ((even_low, even_high), (odd_low, odd_high)) = (a.interleave(c), b.interleave(d));
    let ((first, second), (third, fourth)) =
        (even_low.interleave(odd_low), even_high.interleave(odd_high));
    [first, second, third, fourth]
}

// Closures and `map` would not be inlined into the dispatched code, so these are plain loops.

#[inline(always)]
pub(super) fn load<S: Simd, const N: usize>(simd: S, lanes: &[Lanes; N]) -> [Wide<S>; N] {
    let mut wide = [Wide::splat(simd, 0.0); N];
    for i in 0..N {
        wide[i] = lanes[i].load(simd);
    }
    wide
}

#[inline(always)]
pub(super) fn store<S: Simd, const N: usize>(lanes: &mut [Lanes; N], wide: [Wide<S>; N]) {
    for i in 0..N {
        lanes[i].store(wide[i]);
    }
}

/// The torques of forces at arms.
#[inline(always)]
pub(super) fn moments<S: Simd>(arm: Vectors<S>, force: Vectors<S>) -> Spins<S> {
    let mut torque = [arm[0]; SPIN_DIM];
    for (part, [i, j]) in torque.iter_mut().zip(SPIN_PLANES) {
        *part = arm[i] * force[j] - arm[j] * force[i];
    }
    torque
}

/// A symmetric inertia, diagonal first, times a spin.
#[inline(always)]
pub(super) fn turned_by<S: Simd>(
    simd: S,
    inertia: &[Lanes; INERTIA_LEN],
    torque: Spins<S>,
) -> Spins<S> {
    let mut spin = torque;
    for i in 0..SPIN_DIM {
        spin[i] = inertia[i].load(simd) * torque[i];
        for j in (0..SPIN_DIM).filter(|&j| j != i) {
            spin[i] += inertia[SPIN_DIM + i + j - 1].load(simd) * torque[j];
        }
    }
    spin
}
