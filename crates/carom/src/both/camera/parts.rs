//! What the cameras of both dimensions are made from.

use glam::Vec2;

/// What a camera passes on from one rig to the next. It is no part of the view, so cameras that
/// differ only in it are equal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hint<T>(pub(super) T);

impl<T> PartialEq for Hint<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The corners of a rectangle, clockwise on screen from the top left.
pub(crate) fn around([low, high]: [Vec2; 2]) -> [Vec2; 4] {
    [low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)]
}

/// The value that is `share` of the way from `from` to `to` by ratio. Both are above zero.
pub(super) fn scale_between(from: f32, to: f32, share: f32) -> f32 {
    (from * libm::powf(to / from, share)).clamp(from.min(to), from.max(to))
}
