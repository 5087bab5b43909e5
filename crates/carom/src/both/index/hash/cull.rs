//! The search for the boxes that a camera sees.

use super::super::Frustum;
use super::SpatialHash;
use super::blocks::Windows;
use super::probe::Region;
use crate::base::lanes::*;

impl SpatialHash {
    /// Visits each item whose box `frustum` sees.
    #[inline]
    pub(crate) fn visit_seen(&self, frustum: &Frustum, mut visit: impl FnMut(u32)) {
        let (table, bounds) = (&self.table, frustum.bounds());
        if bounds.is_empty() {
            return;
        }
        with_simd!(simd => for level in &table.levels {
            let Some(block) = level.block_for(&bounds) else { continue };
            let (boxes, mut windows) = (table.boxes.view(), Windows::new(table, level, block));
            while let Some(slots) = windows.next() {
                let seen = frustum.meets(simd, &boxes.window(slots.start));
                for slot in seen.among_first(slots.len()).map(|lane| slots.start + lane) {
                    if windows.owns(&boxes.get(slot)) {
                        visit(table.entries[slot].item);
                    }
                }
            }
        });
    }
}
