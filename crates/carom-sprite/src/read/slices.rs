//! Aseprite's slices, spread over the frames on which they hold.

use super::part::checked_name;
use crate::error::{Result, require};
use crate::limits::REFERENCES;
use crate::sheet::{Region, Slice};

/// One slice through time.
pub(super) struct Track {
    pub(super) name: String,
    /// Each holds from its frame until the next. They have no name yet.
    pub(super) keys: Vec<(usize, Slice)>,
}

/// A frame of a sprite, and where the sheet has it.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub(super) frame: usize,
    pub(super) index: usize,
}

/// Each track comes with the moments of its sprite, in order. A frame with no pivot takes that of
/// its first slice that has one.
pub(super) fn place<'a>(
    tracks: impl IntoIterator<Item = (Track, &'a [Moment])>,
    regions: &mut [Region],
) -> Result<()> {
    let mut count = 0;
    for (Track { name, mut keys }, moments) in tracks {
        checked_name(&name)?;
        keys.sort_by_key(|&(frame, _)| frame);
        let start = |key: &(usize, Slice)| moments.partition_point(|moment| moment.frame < key.0);
        let ends = keys.iter().skip(1).map(start).chain([moments.len()]);
        for (key @ (_, slice), end) in keys.iter().zip(ends) {
            if slice.size.iter().any(|&side| side <= 0.0) {
                continue;
            }
            for moment in &moments[start(key)..end] {
                count += 1;
                require!(
                    count <= REFERENCES,
                    "there are more boxes than the limit of {REFERENCES}"
                );
                let region = &mut regions[moment.index];
                region.pivot = region.pivot.or(slice.pivot);
                region.slices.push(Slice { name: name.clone(), ..slice.clone() });
            }
        }
    }
    Ok(())
}
