//! How deep two cores overlap: the expanding polytope algorithm (van den Bergen, 2001).

use super::difference::Difference;
use super::difference::Gap;
use super::dim::DVector;
use super::gjk::{Accuracy, Cores};
use super::kernels::{Polytope, perpendicular};
use super::shape::Core;
use super::simplex::Simplex;

/// A polytope only ever approaches a curved core, so it stops this many times the precision
/// short, and descent finds the rest.
const CURVED_SLACK: f64 = 500.0;

/// The same, in the lengths of a rough accuracy, which has no descent.
const ROUGH_SLACK: f64 = 10.0;

/// Each descent is one distance query, and shrinks the error of the normal by a steady factor.
const MOST_DESCENTS: usize = 12;

/// The cores are pulled this many times the precision apart to find where they touch: far enough
/// for a sharp normal.
const CLEARANCE: f64 = 1e5;

impl Difference<'_> {
    /// The gap between cores that overlap, given a simplex that holds the origin.
    pub(super) fn penetration(&self, simplex: Simplex, precision: f64, accuracy: Accuracy) -> Gap {
        let curved = [self.a, self.b].iter().any(|piece| matches!(piece.core, Core::Smooth(_)));
        let slack = if curved {
            (CURVED_SLACK * precision).max(ROUGH_SLACK * accuracy.length)
        } else {
            precision
        };
        let (depth, normal) = self.shallowest_exit(simplex, precision, slack);
        let mut gap = self.witnessed(depth, normal, precision);
        for _ in 0..if curved && accuracy.length == 0.0 { MOST_DESCENTS } else { 0 } {
            let before = gap.distance;
            gap = self.witnessed(-gap.distance, gap.normal, precision);
            if gap.distance <= before + precision {
                break;
            }
        }
        gap
    }

    /// How far `b` must move to get clear, and in which direction.
    pub(super) fn shallowest_exit(
        &self,
        mut simplex: Simplex,
        precision: f64,
        slack: f64,
    ) -> (f64, DVector) {
        while !simplex.is_full() {
            let outward = perpendicular(simplex.points());
            let vertex = self.support(outward);
            let height = vertex.at.dot(outward);
            if height <= 2.0 * precision {
                // The origin is on the surface, or the difference has no inside.
                return (height.max(0.0), -outward);
            }
            simplex.push(vertex);
        }
        let mut polytope = Polytope::default();
        polytope.start(simplex.points());
        let mut best = (f64::INFINITY, DVector::Y);
        loop {
            let (least, outward) = polytope.nearest_face();
            let point = self.support(outward).at;
            let height = point.dot(outward);
            if height < best.0 {
                best = (height, -outward);
            }
            if best.0 - least <= slack || !polytope.expand(point, 1e-4 * precision) {
                return (best.0.max(0.0), best.1);
            }
        }
    }

    /// Moves `b` out along `normal` and measures again. That finds the point of contact, and a
    /// normal that is at least as good.
    pub(super) fn witnessed(&self, depth: f64, normal: DVector, precision: f64) -> Gap {
        let shift = normal * (depth + CLEARANCE * precision);
        let clear = Difference { frame: &self.frame.shifted(shift), ..*self };
        match clear.cores(normal, f64::INFINITY) {
            Cores::Apart { distance, normal: found, on_a } => {
                let distance = distance - shift.dot(found);
                if distance > precision - depth {
                    Gap { distance, normal: found, on_a }
                } else {
                    Gap { distance: -depth, normal, on_a }
                }
            }
            _ => Gap { distance: -depth, normal, on_a: self.a.core.support(normal) },
        }
    }
}
