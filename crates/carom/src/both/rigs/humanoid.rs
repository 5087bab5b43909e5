//! The bones of a human figure.

use super::dim::{DIM, Vector};
use super::{Bone, Ragdoll, RagdollBuilder};
use crate::base::each::Each;

/// A share of the height.
const KNEE: f32 = 0.28;

impl Ragdoll {
    /// A figure of this height, which stands on the origin and faces +x. See [`Bone::humanoid`].
    pub fn humanoid(height: f32) -> RagdollBuilder {
        Self::builder(Bone::humanoid(height))
    }
}

impl Bone {
    /// Eleven bones: `hips`, `chest`, `head`, and for `left` and then `right` the `_upper_arm`,
    /// `_lower_arm`, `_upper_leg` and `_lower_leg`.
    pub fn humanoid(height: f32) -> Vec<Self> {
        // In shares of the height: the joint's and the tip's, the distance to the side, the radius.
        let bone = |name: &str, heights: [f32; 2], side: f32, radius: f32| {
            // The knees are a little bent, or a limp figure would stand in balance.
            let ahead = |y: f32| if y == KNEE { 0.015 } else { 0.0 };
            let [joint, tip] =
                heights.each(|y| Vector::from_slice(&[ahead(y), y, side][..DIM]) * height);
            Self::new(name, joint, tip, radius * height)
        };
        let mut bones = vec![
            bone("hips", [0.5, 0.66], 0.0, 0.075),
            bone("chest", [0.64, 0.85], 0.0, 0.08).parent("hips").ball(0.5, 0.4).lean(-0.2),
            bone("head", [0.85, 1.0], 0.0, 0.06).parent("chest").ball(0.6, 0.9),
        ];
        for (side, sign) in [("left", -1.0), ("right", 1.0)] {
            let [upper_arm, lower_arm, upper_leg, lower_leg] =
                ["upper_arm", "lower_arm", "upper_leg", "lower_leg"]
                    .each(|own| format!("{side}_{own}"));
            bones.extend([
                bone(&upper_arm, [0.81, 0.63], 0.12 * sign, 0.03)
                    .parent("chest")
                    .ball(1.7, 0.8)
                    .lean(0.8),
                bone(&lower_arm, [0.63, 0.43], 0.12 * sign, 0.027)
                    .parent(&upper_arm)
                    .hinge(0.0, 2.4),
                bone(&upper_leg, [0.53, KNEE], 0.055 * sign, 0.045)
                    .parent("hips")
                    .ball(1.0, 0.4)
                    .lean(0.65),
                bone(&lower_leg, [KNEE, 0.0], 0.055 * sign, 0.035)
                    .parent(&upper_leg)
                    .hinge(-2.4, 0.0),
            ]);
        }
        bones
    }
}
