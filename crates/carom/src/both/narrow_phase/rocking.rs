//! Curved bodies that rock.
//!
//! As a coin tilts, its lowest point runs far along its rim and rights it. A step uses the point
//! that it began with, so that torque comes late and feeds the rocking, and a small body would
//! never settle. A resistance to rolling with the lever of that lag takes the same energy out. It
//! is zero at rest, and for a wheel, a ball or a cone on its side, whose height does not change.

use super::body::{BodyKind, ColliderState};
use super::dim::{DVector, Vector, narrow, tangents, widen};
use super::math::Frame;
use super::query::{Difference, Patch, PiecePair};
use super::shape::{Convex, Core};
use crate::base::each::Each;
use crate::base::tuning::{
    DOME_DAMPING, ON_ITS_CAP, ROCKING_LAG, ROCKING_LEVER, ROCKING_REACH, ROLLS_OVER, Tolerance,
    WIDE_PATCH,
};

/// The longer lever of the dynamic pieces. `roll` is the second's spin against the first, crossed
/// with the normal, times the step, and `fall` is gravity times the step squared. All is in the axes of
/// the first.
pub(super) fn levers(
    colliders: [&ColliderState; 2],
    pair: PiecePair<'_>,
    frame: &Frame,
    patch: &Patch,
    (roll, fall): (DVector, f32),
) -> f32 {
    let Some(&(point, _)) = patch.points.iter().min_by(|a, b| a.1.total_cmp(&b.1)) else {
        return 0.0;
    };
    let of = |side: usize| match side {
        _ if colliders[side].kind != BodyKind::Dynamic => 0.0,
        0 => lever(pair.pieces[0], point, -patch.normal, roll, fall),
        _ => lever(
            pair.pieces[1],
            frame.local_point(point),
            frame.local_vector(patch.normal),
            frame.local_vector(roll),
            fall,
        ),
    };
    of(0).max(of(1))
}

/// The lever for a piece that touches at `point`, all in its own axes. `up` is the normal toward
/// it, and `roll` is its spin crossed with that, times the step.
#[inline]
fn lever(piece: &Convex, point: DVector, up: DVector, roll: DVector, fall: f32) -> f32 {
    let rocks = match &piece.core {
        Core::Smooth(smooth) => !smooth.rolls_level(up),
        _ => piece.cap().is_some_and(|cap| widen(cap).dot(up).abs() > ON_ITS_CAP),
    };
    if !rocks {
        return 0.0;
    }
    let (sphere, lowest, roll) = (piece.sphere(), piece.core.support(-up), roll * ROCKING_LAG);
    let (radius, (forward, angle)) = (f64::from(sphere.radius), roll.normalize_and_length());
    if angle == 0.0 || (lowest - point).reject_from_normalized(up).length() > ROCKING_REACH * radius
    {
        return 0.0;
    }
    // The point moves on over the surface, and the surface turns back under the centre.
    let height = (widen(sphere.center) - lowest).dot(up);
    // An egg that has the energy to roll right over is fed by the lag on one side, and robbed on the next.
    let hill = (piece.core.support(forward) - widen(sphere.center)).dot(forward) - height;
    if matches!(&piece.core, Core::Smooth(own) if !own.is_sharp())
        && hill < ROLLS_OVER.0 * radius
        && (height * angle / ROCKING_LAG).powi(2) > ROLLS_OVER.1 * hill * f64::from(fall)
    {
        return 0.0;
    }
    let shift = (piece.core.support(roll - up) - lowest).dot(forward) - height * angle;
    shift.clamp(0.0, ROCKING_LEVER * radius) as f32
}

/// The radius of a larger, fixed ball that a dynamic piece lies on, as a crate does on a planet.
/// They touch at one point, on which it would rock and spin for ever, where real ones share a patch
/// of all that is within the slop.
#[inline]
pub(super) fn dome([dome, own]: [&ColliderState; 2], pair: PiecePair<'_>) -> Option<f32> {
    let &Convex { core: Core::Point(_), radius } = pair.pieces[0] else { return None };
    let lies = !dome.kind.is_pushed() && own.kind == BodyKind::Dynamic && !own.is_round;
    (lies && radius >= own.outer_radius).then_some(radius)
}

/// Where that patch is wide enough to stand on: the points that the piece would have on the tangent
/// plane, drawn in to the patch.
pub(super) fn dome_patch(
    (radius, own): (f32, &ColliderState),
    pair: PiecePair<'_>,
    (frame, patch): (&Frame, &Patch),
    tolerance: &Tolerance,
) -> Option<Patch> {
    let reach = (2.0 * radius * tolerance.slop).sqrt();
    let &(nearest, least) =
        patch.points.first().filter(|_| reach >= WIDE_PATCH * own.outer_radius)?;
    let core = Core::HalfSpace { point: Vector::ZERO, normal: narrow(patch.normal) };
    let (a, b) = (&Convex { core, radius: 0.0 }, pair.pieces[1]);
    let mut flat =
        Difference { a, b, frame: &frame.shifted(-nearest) }.patch(tolerance.margin.into())?;
    for (point, gap) in &mut flat.points {
        let share = (f64::from(reach) / point.length()).min(1.0);
        (*point, *gap) = (nearest + *point * share, least + (*gap - least) * share);
    }
    Some(Patch { normal: patch.normal, ..flat })
}

/// Where it is narrower: the levers against rolling and against twisting of a piece with a flat.
/// `fall` is its gravity times the step squared.
pub(super) fn dome_levers(
    (radius, own): (f32, &ColliderState),
    piece: &Convex,
    (frame, patch): (&Frame, &Patch),
    roll: impl Fn() -> DVector,
    (slop, fall): (f32, f32),
) -> Option<[f32; 2]> {
    // A flat is where the lowest point jumps as the piece tilts.
    let up = frame.local_vector(patch.normal);
    let flat = |way: DVector| {
        let [ahead, behind] = [1e-3, -1e-3].each(|tilt| piece.core.support(way * tilt - up));
        ((ahead - behind).dot(way) as f32 - 2e-3 * own.outer_radius).max(0.0)
    };
    let widest = tangents(narrow(up)).into_iter().map(|way| flat(widen(way))).fold(0.0, f32::max);
    let (way, angle) = frame.local_vector(roll()).normalize_and_length();
    // It rocks at about √(g R) / r radians a second.
    let steps_a_radian = if fall > 0.0 { own.outer_radius / (fall * radius).sqrt() } else { 0.0 };
    let (least, share) = DOME_DAMPING;
    let lever = least.max(share * steps_a_radian) * radius * angle as f32;
    let rolling = if angle > 0.0 { lever.min(0.5 * flat(way)) } else { 0.0 };
    (widest > 0.0).then(|| [rolling, 0.5 * widest.min((2.0 * radius * slop).sqrt())])
}
