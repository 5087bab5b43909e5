//! A frame's polygons, before they are placed.

use carom::glam::DVec2;

/// What one frame's pixels became, measured in pixels from the top left of the packed ones.
#[derive(Default)]
pub(super) struct Figure {
    pub(super) polygons: Vec<Vec<DVec2>>,
    pub(super) outlined: bool,
    pub(super) holes: Vec<Vec<DVec2>>,
    pub(super) circle: Option<(DVec2, f64)>,
    /// Whether there was no solid pixel or dot.
    pub(super) blank: bool,
    pub(super) warnings: Vec<String>,
}
