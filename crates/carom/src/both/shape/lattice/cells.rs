//! What tile maps, height fields and voxels have in common.

use super::search::{Probe, Search};

use super::convex::{Convex, Core};
use super::dim::Vector;
use super::math::Aabb;

/// What fills a lattice. Boxes are in cells, and `size` is that of a cell in the shape's axes, which
/// is negative on a mirrored one.
pub(super) trait Cells {
    /// A box that holds every piece.
    fn extent(&self) -> Aabb;

    /// Pieces are numbered below this. An edit renumbers none that it leaves alone.
    fn piece_count(&self) -> u32;

    /// The pieces that there are, in order.
    fn pieces(&self) -> Box<dyn Iterator<Item = u32> + '_>;

    /// Any number gives a piece, since a contact may name one that has just been dug away.
    fn piece(&self, piece: u32, size: Vector) -> Convex;

    /// The number of a piece's cell.
    fn part_of(&self, piece: u32) -> u32;

    /// The radius of a ball that fits inside each of the pieces.
    fn inner_radius(&self, size: Vector) -> f32;

    /// Offers `search` every piece that its probe may meet.
    fn search(&self, search: &mut Search<'_, impl Probe>);

    /// Visits the faces of a piece that no neighbour covers. It returns false if it cannot tell.
    fn visit_exposed(&self, _piece: u32, _size: Vector, _visit: &mut dyn FnMut(&[Vector])) -> bool {
        false
    }

    /// A hash of what is in the cells, however it came there.
    fn digest(&self) -> u64;
}

/// The sharp box between two opposite corners.
#[inline]
pub(super) fn cuboid(a: Vector, b: Vector) -> Convex {
    // The longer half leaves no crack between neighbours when the centre is rounded.
    let center = 0.5 * (a + b);
    let half_extents = (b - center).abs().max((center - a).abs());
    Convex { core: Core::Cuboid { center, half_extents }, radius: 0.0 }
}
