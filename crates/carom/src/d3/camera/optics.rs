//! The lens that is part of the way from one camera's to another's.

use std::f32::consts::PI;

use super::parts::scale_between;
use super::view::SMALLEST;
use super::{Camera, Lens};
use crate::base::error::LARGEST;

/// A lens that spreads less than this is as good as orthographic: at a depth of its own height from
/// the focus, the picture is off by a pixel in a thousand. An eye further back would lose more than
/// that to rounding.
const LEAST_SPREAD: f32 = 5e-4;

impl Camera {
    /// Gives a camera that has its blended pose the lens to match.
    pub(super) fn with_optics_between(self, from: &Self, to: &Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from * (1.0 - share) + to * share;
        let near = mix(from.near, to.near);
        let far = match mix(from.far, to.far) {
            f32::INFINITY => {
                near + mix((from.far - from.near).recip(), (to.far - to.near).recip()).recip()
            }
            far => far,
        };
        let mixed = Self { focus: mix(from.focus, to.focus), ..self };
        let lens = match (from.lens, to.lens) {
            (Lens::Perspective { .. }, Lens::Perspective { .. }) => {
                Lens::Perspective { fov_y: angle_of(scale_between(from.spread, to.spread, share)) }
            }
            (Lens::Orthographic { height: from }, Lens::Orthographic { height: to }) => {
                Lens::Orthographic { height: scale_between(from, to, share) }
            }
            _ => {
                let half_height = scale_between(from.framed(), to.framed(), share);
                let nearest = if from.spread > 0.0 { from.near } else { to.near };
                let spread = mix(from.spread, to.spread);
                return mixed.dolly_zoomed(half_height, spread, [near, far], nearest);
            }
        };
        let mixed = mixed.with_lens(lens);
        mixed.between(near, far).unwrap_or(mixed)
    }

    /// Half the height of the view at its target.
    fn framed(&self) -> f32 {
        (self.half_height + self.spread * self.focus).max(SMALLEST)
    }

    /// Backs the eye away until a lens with this `spread` frames `half_height` at the target. An
    /// orthographic lens is the limit of that. The near and far planes stay where they are.
    fn dolly_zoomed(
        self,
        half_height: f32,
        spread: f32,
        [near, far]: [f32; 2],
        nearest: f32,
    ) -> Self {
        let distance = half_height / spread;
        let back = distance - self.focus;
        let perspective = || {
            let far = if far + back > LARGEST { f32::INFINITY } else { far + back };
            Self { focus: distance, ..self }
                .perspective(angle_of(spread), (near + back).max(nearest), far)?
                .at(self.position() - self.forward() * back)
        };
        let orthographic = || self.orthographic(2.0 * half_height, near, far.min(LARGEST));
        let zoomed = if spread < LEAST_SPREAD { None } else { perspective().ok() };
        zoomed.or_else(|| orthographic().ok()).unwrap_or(self)
    }
}

fn angle_of(spread: f32) -> f32 {
    (2.0 * libm::atanf(spread)).min(PI.next_down())
}
