//! Decides which sizes of box share a level.

use glam::Vec4;

use super::math::Aabb;
use super::packed::Packed;

/// Boxes are classed by their longest side, one class to an octave, from `2^LEAST_OCTAVE` up.
pub(super) const CLASSES: usize = 64;
const LEAST_OCTAVE: i32 = -20;

/// So few boxes are quicker to test outright than to look up.
pub(super) const FEW: usize = 32;

/// How many times longer a level's largest boxes may be than those of its first class.
const SPREAD: f32 = 4.5;

/// Larger boxes widen a level's cells only if they are at least this share of it.
const LEAST_SHARE: f32 = 0.125;

#[inline(always)]
pub(super) fn class_of(bounds: &Aabb) -> usize {
    let octave = (bounds.longest_side().to_bits() as i32 >> 23) - 127;
    (octave - LEAST_OCTAVE).clamp(0, CLASSES as i32 - 1) as usize
}

/// What a level needs to know about its boxes.
#[derive(Clone, Copy)]
pub(super) struct Census {
    pub(super) count: usize,
    /// The bounds of the least corners.
    pub(super) corners: Packed,
    pub(super) largest_size: Vec4,
    pub(super) total_size: Vec4,
}

impl Census {
    const NONE: Self =
        Self { count: 0, corners: Packed::EMPTY, largest_size: Vec4::ZERO, total_size: Vec4::ZERO };

    #[inline(always)]
    fn of(bounds: Aabb) -> Self {
        let Packed { min, max } = Packed::new(bounds);
        let corners = Packed { min, max: min };
        Self { count: 1, corners, largest_size: max - min, total_size: max - min }
    }

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        self.count += other.count;
        self.corners = self.corners.union(other.corners);
        self.largest_size = self.largest_size.max(other.largest_size);
        self.total_size += other.total_size;
    }
}

/// Calls `add_level` for each level, smallest boxes first, and returns the level of each class.
pub(super) fn group(boxes: &[Aabb], mut add_level: impl FnMut(&Census)) -> [u8; CLASSES] {
    let mut classes = [Census::NONE; CLASSES];
    for bounds in boxes {
        classes[class_of(bounds)].add(&Census::of(*bounds));
    }

    let mut level_of = [0; CLASSES];
    let (mut level, mut census, mut longest_allowed) = (0, Census::NONE, 0.0);
    for (index, class) in classes.iter().enumerate().filter(|(_, class)| class.count > 0) {
        let longest = class.largest_size.max_element();
        let common = class.count as f32 >= LEAST_SHARE * census.count as f32;
        if census.count > FEW && !(common && longest <= longest_allowed) {
            add_level(&census);
            (level, census) = (level + 1, Census::NONE);
        }
        if census.count <= FEW {
            longest_allowed = SPREAD * longest;
        }
        census.add(class);
        level_of[index] = level;
    }
    if census.count > 0 {
        add_level(&census);
    }
    level_of
}
