//! Signed distance as the greatest gap over every direction that can have it.

use super::super::math::Frame;
use super::*;

fn corners(placed: Placed<'_>) -> Vec<DVector> {
    let frame = Frame::from(placed.pose);
    piece(placed.shape).core.corners().map(|corner| frame.point(corner)).collect()
}

/// The gap between two convex shapes along a unit direction in the world.
pub(super) fn gap_along(a: Placed<'_>, b: Placed<'_>, direction: DVector) -> f64 {
    let extent = |placed: Placed<'_>, direction: DVector| {
        let (frame, piece) = (Frame::from(placed.pose), piece(placed.shape));
        let top = frame.point(piece.core.support(frame.local_vector(direction)));
        top.dot(direction) + f64::from(piece.radius)
    };
    -extent(a, direction) - extent(b, -direction)
}

/// The signed distance between two polytopes. Its normal is what is left of a step between two
/// corners once the directions of up to `DIM - 1` edges are taken out.
pub(super) fn signed_distance(a: Placed<'_>, b: Placed<'_>) -> f32 {
    let (of_a, of_b) = (corners(a), corners(b));
    let chords = |points: &[DVector]| -> Vec<DVector> {
        (0..points.len()).flat_map(|i| (0..i).map(move |j| points[i] - points[j])).collect()
    };
    let edges = [chords(&of_a), chords(&of_b)].concat();
    let unit = |vector: DVector| (vector.length() > 1e-9).then(|| vector.normalize());

    let mut directions: Vec<_> =
        of_a.iter().flat_map(|p| of_b.iter().map(move |q| q - p)).collect();
    directions.extend(DVector::AXES);
    let steps = directions.clone();
    for (index, edge) in edges.iter().filter_map(|&edge| unit(edge)).enumerate() {
        directions.extend(steps.iter().map(|step| step.reject_from_normalized(edge)));
        let others = if DIM == 3 { &edges[..index] } else { &[] };
        for other in others.iter().filter_map(|other| unit(other.reject_from_normalized(edge))) {
            let across = |axis: DVector| axis.reject_from(edge).reject_from(other);
            directions.extend(DVector::AXES.map(across));
        }
    }
    let top = |points: &[DVector], up| points.iter().map(|p| p.dot(up)).fold(f64::MIN, f64::max);
    let gaps = directions.into_iter().filter_map(unit).flat_map(|axis| [axis, -axis]);
    let best = gaps.map(|axis| -top(&of_a, axis) - top(&of_b, -axis)).fold(f64::MIN, f64::max);
    best as f32 - piece(a.shape).radius - piece(b.shape).radius
}

/// Where a moving shape is at `time`.
pub(super) fn moved<'a>(placed: Placed<'a>, time: f32) -> Placed<'a> {
    let position = placed.pose.position + placed.velocity * time;
    placed.shape.at(Pose {
        position,
        rotation: integrate_rotation(placed.pose.rotation, placed.spin * time),
    })
}
