//! Follows the edges between solid and clear pixels.

use super::lattice::{PIXEL, Point, Ring};
use super::mask::Mask;
use crate::error::{Result, require};
use crate::limits::FRAME_CORNERS;

const EAST: Point = Point::new(1, 0);

/// The corners of every island and hole. Pixels that meet at a corner belong to one island.
///
/// The two passes through such a corner are each moved one lattice step away from it, so that no
/// ring touches itself or another. [`Point::snapped`] gives the true corner back.
pub(super) fn rings(mask: &Mask) -> Result<Vec<Ring>> {
    let mut unvisited = mask.tops();
    let (mut rings, mut cursor, mut corners) = (Vec::new(), 0, 0);
    while let Some([x, y]) = unvisited.first(&mut cursor) {
        let start = Point::new(x, y);
        let (mut ring, mut at, mut heading) = (Ring::new(), start, EAST);
        // The solid side is to the right on the screen.
        loop {
            if heading == EAST {
                unvisited.take(at.x, at.y);
            }
            at = at + heading;
            let left = Point::new(heading.y, -heading.x);
            let solid = |toward: Point| mask.get(at.x + (toward.x >> 1), at.y + (toward.y >> 1));
            let (corner, next) = match (solid(heading + left), solid(heading - left)) {
                (false, true) => continue,
                (false, false) => (at * PIXEL, left * -1),
                (true, true) => (at * PIXEL, left),
                (true, false) => (at * PIXEL + left - heading, left),
            };
            corners += 1;
            require!(
                corners <= FRAME_CORNERS,
                "its outline has more corners than the limit of {FRAME_CORNERS}; \
                 cut it into smaller frames"
            );
            ring.push(corner);
            heading = next;
            if (at, heading) == (start, EAST) {
                break;
            }
        }
        ring.rotate_right(1);
        rings.push(ring);
    }
    Ok(rings)
}
