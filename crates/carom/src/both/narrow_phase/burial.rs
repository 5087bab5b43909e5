//! A dynamic body that is put down in a height field or in voxels, or that ground is raised into.
//!
//! The pieces around it would each push it into the next. So it has one manifold instead, which
//! moves it along its way out without turning it. Meanwhile it is stopped only by the pieces that
//! would stop it if it were out already, so it stays on its side of every one.

use super::body::{BodyKind, ColliderState};
use super::contact::Contact;
use super::dim::{Vector, narrow, rotate, widen};
use super::manifold::Manifold;
use super::math::{Frame, Motion, Pose};
use super::query::{Burial, Difference};
use crate::base::tuning::{BURIED, BURIED_GRAZE, RAISED, SHALLOW_BURIAL};

impl Contact {
    /// The separation that it would have at these poses but for an edit, if its manifolds can tell.
    #[cold]
    pub(super) fn unedited_separation(&mut self, poses: [Pose; 2]) -> Option<f32> {
        let follow = |own: &mut Manifold| {
            own.follow(poses, false, |_| Vector::ZERO);
            own.separation
        };
        let is_current = self.drift < self.tolerance.drift();
        self.manifolds.iter_mut().filter(|_| is_current).map(follow).reduce(f32::min)
    }

    /// Whether the manifolds that were just measured show a burial. `self.separation` is still the
    /// old one, so an edit far from a body that has sunk under a load is none. Ground that has risen
    /// under it buries it however little, since many pieces would push it out askew.
    #[inline]
    pub(super) fn has_sunk(
        &self,
        [ground, other]: [&ColliderState; 2],
        unedited: Option<f32>,
    ) -> bool {
        let slop = self.tolerance.slop;
        let level = (self.separation - slop).min(-BURIED * other.thickness);
        let level = unedited.map_or(level, |own| level.max(own.min(0.0) - RAISED * slop));
        can_bury([ground, other]) && self.manifolds.iter().any(|own| own.separation < level)
    }

    /// Leaves it one manifold along the way out, unless none is found or a load holds it near the surface. `center` is
    /// the second body's, in the axes of the first, and `down` is in those of the ground.
    #[cold]
    pub(super) fn lift(
        &mut self,
        [ground, other]: [&ColliderState; 2],
        (frame, center, down): (&Frame, Vector, Vector),
        is_edited: bool,
    ) {
        let graze = (BURIED_GRAZE * self.tolerance.graze).into();
        let burial = Burial { shapes: [&ground.shape, &other.shape], frame, graze };
        let way =
            can_bury([ground, other]).then(|| burial.lift(widen(down))).flatten().filter(|way| {
                let is_stuck = self.is_buried
                    && !is_edited
                    && way.distance as f32 <= self.separation + graze as f32;
                !is_stuck || -way.distance as f32 > SHALLOW_BURIAL * other.thickness
            });
        if way.is_some() || self.is_buried {
            let deepest =
                self.manifolds.iter().min_by(|a, b| a.separation.total_cmp(&b.separation));
            let pieces = deepest.map_or([0; 2], |own| own.pieces);
            self.manifolds.clear();
            self.manifolds.extend(way.map(|way| {
                let normal = rotate(ground.pose.rotation, narrow(way.normal));
                let mut lift =
                    Manifold::between_centers(pieces, center, normal, -way.distance as f32);
                // A ball rolls on. Anything else drags and is kept from tipping, as by a face.
                if !other.is_round {
                    let (own, under) = (other.material(pieces[1]), ground.material(pieces[0]));
                    lift.surface.friction = own.friction_with(under);
                    lift.surface.rolling_resistance = other.thickness;
                    lift.surface.spinning_resistance = lift.surface.friction * other.thickness;
                }
                lift
            }));
            (self.is_buried, self.allowance) = (way.is_some(), 0.0);
        }
    }

    /// Whether a piece of a buried body would miss a piece of the ground for `seconds`, if it were out.
    #[cold]
    pub(crate) fn misses_once_out(
        &self,
        pair: Difference<'_>,
        motions: [&Motion; 2],
        seconds: f64,
    ) -> bool {
        self.manifolds.iter().find(|own| own.is_deep).is_some_and(|lift| {
            let ground = &motions[0].frame;
            let way = widen(lift.normal * (self.tolerance.slop - lift.separation));
            let out = Difference { frame: &pair.frame.shifted(ground.local_vector(way)), ..pair };
            !out.meets_along(
                ground.local_vector(motions[1].velocity - motions[0].velocity) * seconds,
            )
        })
    }
}

#[inline]
fn can_bury([ground, other]: [&ColliderState; 2]) -> bool {
    ground.shape.is_ground()
        && !ground.kind.is_pushed()
        && ground.given.one_way.is_none()
        && other.kind == BodyKind::Dynamic
}
