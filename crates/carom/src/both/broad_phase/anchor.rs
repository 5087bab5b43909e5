//! The point that the boxes count from, which follows the awake bodies.
//!
//! Boxes are `f32` and are rounded outward. Far from the anchor they are still safe, but are much
//! larger than a small body, and so make needless pairs.

use super::body::Bodies;
use super::boxes::{fat_box, needed};
use super::dim::{DVector, Vector, narrow};
use super::{BroadPhase, Place};
use crate::base::tuning::Tuning;

/// This many awake bodies stand for all.
const SAMPLE: usize = 15;

/// A box is coarse beyond this many of its body's radii, where it grows by 3% of one.
const COARSE: f64 = 131_072.0;

impl BroadPhase {
    /// From the anchor to an absolute position.
    #[inline(always)]
    pub(super) fn offset(&self, position: DVector) -> Vector {
        narrow(position - self.anchor)
    }

    /// Moves the anchor if that leaves under a third as many boxes coarse, and most were. Returns
    /// whether it did. All the pairs must then be listed anew.
    pub(crate) fn follow_crowd(&mut self, bodies: &Bodies, tuning: &Tuning) -> bool {
        let sample = bodies.awake.iter().step_by(bodies.awake.len().div_ceil(SAMPLE).max(1));
        let coarse = |anchor: DVector| {
            let is_coarse = |&&body: &&u32| {
                let reach = COARSE * f64::from(bodies.states[body].outer_radius);
                (bodies.path(body).center - anchor).abs().max_element() > reach
            };
            sample.clone().filter(is_coarse).count()
        };
        let before = coarse(self.anchor);
        let centers = sample.clone().map(|&body| bodies.path(body).center);
        let mut better = centers.filter(|&own| 3 * coarse(own) < before);
        // A few boxes make few pairs, however coarse.
        let is_worth_it = bodies.awake.len() > SAMPLE && 2 * before > sample.len();
        let Some(anchor) = is_worth_it.then(|| better.next()).flatten() else { return false };
        self.anchor = anchor;
        for collider in 0..self.proxies.len() as u32 {
            if let Place::Resting(_) = self.proxies[collider as usize].place {
                let bounds = fat_box(needed(bodies, collider, anchor, tuning), false, tuning);
                self.move_proxy(collider, bounds, false);
            }
        }
        true
    }
}
