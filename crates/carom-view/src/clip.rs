//! Cutting lines and convex polygons at a plane, in the world or on the screen.

use std::ops::{Add, Mul, Sub};

pub(crate) trait Point:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self>
{
}

impl<P: Copy + Add<Output = P> + Sub<Output = P> + Mul<f32, Output = P>> Point for P {}

/// The part of a line on which `height` is not negative.
pub(crate) fn line<P: Point>([from, to]: [P; 2], height: impl Fn(P) -> f32) -> Option<[P; 2]> {
    let (start, end) = (height(from), height(to));
    // Measuring from the end that is kept loses least when the other is very far away.
    match (start >= 0.0, end >= 0.0) {
        (true, true) => Some([from, to]),
        (true, false) => Some([from, from + (to - from) * (start / (start - end))]),
        (false, true) => Some([to + (from - to) * (end / (end - start)), to]),
        (false, false) => None,
    }
}

/// Keeps the part of a convex polygon on which `height` is not negative.
pub(crate) fn polygon<P: Point>(corners: &mut Vec<P>, height: impl Fn(P) -> f32) {
    if corners.iter().all(|&corner| height(corner) >= 0.0) {
        return;
    }
    let whole = std::mem::take(corners);
    for (&from, &to) in whole.iter().zip(whole.iter().cycle().skip(1)) {
        if let Some([start, end]) = line([from, to], &height) {
            corners.push(start);
            corners.extend((height(to) < 0.0).then_some(end));
        }
    }
}
