//! A dynamic body that is put down deep in a height field or in voxels, or that ground is raised into.
//!
//! The pieces around it would each push it into the next. So it has one manifold instead, which
//! moves it along its way out without turning it. The pieces that lie across that way let it pass.
//! All others stop it as usual.

use super::body::{BodyKind, ColliderState};
use super::contact::Contact;
use super::dim::{DVector, Vector, narrow, rotate, widen};
use super::manifold::Manifold;
use super::math::Frame;
use super::query::{Burial, Difference};
use crate::base::tuning::{BURIED_GRAZE, UNBURIED};

#[inline]
pub(super) fn is_possible([ground, other]: [&ColliderState; 2]) -> bool {
    ground.shape.is_ground()
        && !ground.kind.is_pushed()
        && other.kind == BodyKind::Dynamic
        && ground.given.one_way.is_none()
}

/// Leaves a contact one manifold along the way out, unless that is short or none is found.
/// `center` is the second body's, in the axes of the first.
#[cold]
pub(super) fn lift(
    contact: &mut Contact,
    [ground, other]: [&ColliderState; 2],
    frame: &Frame,
    center: Vector,
) {
    let burial = Burial { shapes: [&ground.shape, &other.shape], frame, graze: graze(contact) };
    let way = is_possible([ground, other]).then(|| burial.lift()).flatten();
    let way = way.filter(|way| -way.distance as f32 > UNBURIED * other.thickness);
    if way.is_some() || contact.is_buried {
        let deepest = contact.manifolds.iter().min_by(|a, b| a.separation.total_cmp(&b.separation));
        let pieces = deepest.map_or([0; 2], |own| own.pieces);
        contact.manifolds.clear();
        contact.manifolds.extend(way.map(|way| {
            let normal = rotate(ground.pose.rotation, narrow(way.normal));
            Manifold::between_centers(pieces, center, normal, -way.distance as f32)
        }));
        (contact.is_buried, contact.allowance) = (way.is_some(), 0.0);
    }
}

fn graze(contact: &Contact) -> f64 {
    (BURIED_GRAZE * contact.tolerance.graze).into()
}

impl Contact {
    /// Whether a piece of the ground, which lies in `frame`, is across a buried body's way out.
    #[cold]
    pub(crate) fn is_across_way_out(&self, pair: Difference<'_>, frame: &Frame) -> bool {
        self.manifolds.iter().find(|own| own.is_deep).is_some_and(|lift| {
            let way = frame.local_vector(widen(lift.normal * -lift.separation));
            // A wall that it only brushes, and what lies behind it, are not.
            let mut sides = DVector::AXES.into_iter().flat_map(|axis| [axis, -axis]);
            sides.all(|side| {
                side.dot(way) < -0.5 * way.length() || pair.gap_along(side) < -graze(self)
            }) && pair.meets_along(way)
        })
    }
}
