//! The distance between two cores (Gilbert, Johnson and Keerthi, 1988), and a ray cast against
//! their difference (van den Bergen, 2004).

use super::difference::Difference;
use super::dim::DVector;
use super::simplex::Simplex;
use crate::base::lanes::{Simd, with_simd};

/// Polytopes end within about ten iterations. Curved cores gain a steady share of a digit in each.
const MOST_ITERATIONS: usize = 100;

/// What will do for a distance. It may be short, but is still the gap along its normal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Accuracy {
    /// Any distance may be short by this, which spares curved cores most of their iterations.
    pub(super) length: f64,
    /// A distance beyond this may be short by a share of the excess.
    pub(super) far: f64,
}

impl Accuracy {
    pub(crate) const EXACT: Self = Self { length: 0.0, far: f64::INFINITY };
    const SHARE: f64 = 0.2;
    /// A share of the slop.
    const FINE: f64 = 2e-3;

    /// For pieces that touch within `slop`.
    #[inline(always)]
    pub(crate) fn of(slop: f32) -> Self {
        Self { length: Self::FINE * f64::from(slop), far: slop.into() }
    }

    /// Whether a lower bound of `height / size` will do, when `doubt / size` more is an upper one.
    #[inline(always)]
    fn is_met(&self, height: f64, doubt: f64, size_squared: f64) -> bool {
        height > 0.0 && self.length > 0.0 && {
            let size = size_squared.sqrt();
            doubt < (Self::SHARE * (height - self.far * size)).max(self.length * size)
        }
    }
}

/// How two cores lie.
pub(super) enum Cores {
    /// Further apart than the caller cares about.
    Beyond,
    Apart {
        distance: f64,
        normal: DVector,
        on_a: DVector,
    },
    /// The simplex holds the origin, to within `precision`.
    Overlapping {
        simplex: Simplex,
        precision: f64,
    },
}

/// The first touch of two pieces in straight motion.
pub(super) struct Touch {
    pub(super) time: f64,
    pub(super) normal: DVector,
    /// The shortest step between the cores at that time.
    pub(super) step: DVector,
    pub(super) simplex: Simplex,
}

impl Difference<'_> {
    /// Finds how the cores lie. `guess` is a likely normal, of any length.
    pub(super) fn cores(&self, guess: DVector, limit: f64) -> Cores {
        self.rough_cores(guess, limit, Accuracy::EXACT)
    }

    /// The same, to some accuracy.
    pub(super) fn rough_cores(&self, guess: DVector, limit: f64, accuracy: Accuracy) -> Cores {
        with_simd!(simd => self.cores_with(simd, guess, limit, accuracy))
    }

    #[inline(always)]
    fn cores_with<S: Simd>(
        &self,
        simd: S,
        guess: DVector,
        limit: f64,
        accuracy: Accuracy,
    ) -> Cores {
        let first = self.support_with(simd, -guess);
        let height = first.at.dot(guess);
        if height > 0.0 && height * height > limit * limit * guess.length_squared() {
            return Cores::Beyond;
        }
        let mut precision = self.precision(first);
        let mut simplex = Simplex::new(first);
        let mut nearest = first.at;
        let mut squared = nearest.length_squared();
        for iteration in 0.. {
            if squared <= precision * precision {
                break;
            }
            let vertex = self.support_with(simd, -nearest);
            // The simplex distance is an upper bound; the support plane gives the lower one.
            let height = vertex.at.dot(nearest);
            if height > 0.0 && height * height > limit * limit * squared {
                return Cores::Beyond;
            }
            let doubt = squared - height;
            let on_a = simplex.witness();
            let mut settled = doubt <= 0.0
                || doubt * doubt <= precision * precision * squared
                || iteration == MOST_ITERATIONS
                || accuracy.is_met(height, doubt, squared);
            if !settled {
                if iteration == 0 {
                    precision = precision.max(self.precision(vertex));
                }
                simplex.push(vertex);
                let nearer = simplex.reduce();
                let nearer_squared = nearer.length_squared();
                // Rounding has the last word when a new point brings the simplex no nearer.
                settled = nearer_squared >= squared || nearer_squared.is_nan();
                if !settled {
                    (nearest, squared) = (nearer, nearer_squared);
                }
            }
            if settled {
                let scale = squared.sqrt().recip();
                let distance = height.clamp(0.0, squared) * scale;
                return Cores::Apart { distance, normal: nearest * scale, on_a };
            }
        }
        Cores::Overlapping { simplex, precision }
    }

    /// When the pieces, radii included, first touch if `b` moves at `velocity` until `end`.
    /// Running out of iterations is a touch at the last time that was proven clear.
    pub(super) fn cast(&self, velocity: DVector, end: f64) -> Option<Touch> {
        with_simd!(simd => self.cast_with(simd, velocity, end))
    }

    #[inline(always)]
    fn cast_with<S: Simd>(&self, simd: S, velocity: DVector, end: f64) -> Option<Touch> {
        let radius = self.radius();
        let mut axis = self.frame.offset.normalize_or(DVector::X);
        let mut vertex = self.support_with(simd, -axis);
        let precision = self.precision(vertex) + 1e-7 * radius + 1e-13 * vertex.at.length();
        let mut simplex = Simplex::new(vertex);
        let (mut time, mut normal) = (0.0, axis);
        let (mut step, mut distance) = (vertex.at, f64::INFINITY);
        for _ in 0..MOST_ITERATIONS {
            // Only the support-plane gap is safe to advance by.
            let gap = vertex.at.dot(axis) - radius;
            let advances = gap > 0.5 * precision;
            if advances {
                let closing = -velocity.dot(axis);
                if closing <= 0.0 || gap > closing * (end - time) {
                    return None;
                }
                let span = gap / closing;
                simplex.shift(velocity * span);
                vertex.at += velocity * span;
                (time, normal) = (time + span, axis);
            }
            if !simplex.has(vertex.at, 0.5 * precision) {
                simplex.push(vertex);
            }
            step = simplex.reduce();
            let before = std::mem::replace(&mut distance, step.length());
            if distance <= radius + precision || !(advances || distance < before) {
                break;
            }
            axis = step / distance;
            vertex = self.support_with(simd, -axis);
            vertex.at += velocity * time;
        }
        if radius > 0.0 && distance > 0.5 * radius {
            normal = step / distance;
        }
        Some(Touch { time, normal, step, simplex })
    }
}
