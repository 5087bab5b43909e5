//! Aseprite's slices, spread over the frames on which they hold.

use super::checked_name;
use crate::error::{Result, require};
use crate::limits::REFERENCES;
use crate::sheet::{Region, Slice};

/// One slice through time.
pub(super) struct Track {
    pub(super) name: String,
    /// Each holds from its frame until the next. They have no name yet.
    pub(super) keys: Vec<(usize, Slice)>,
}

/// A frame with no pivot takes that of its first slice that has one.
pub(super) fn place(tracks: Vec<Track>, regions: &mut [Region]) -> Result<()> {
    let mut count = 0;
    for Track { name, mut keys } in tracks {
        checked_name(&name)?;
        keys.sort_by_key(|&(frame, _)| frame);
        let ends = keys.iter().skip(1).map(|&(frame, _)| frame).chain([usize::MAX]);
        for ((first, slice), end) in keys.iter().zip(ends) {
            let is_hidden = slice.size.iter().any(|&side| side <= 0.0);
            for region in regions.iter_mut().take(if is_hidden { 0 } else { end }).skip(*first) {
                count += 1;
                require!(
                    count <= REFERENCES,
                    "there are more boxes than the limit of {REFERENCES}"
                );
                region.pivot = region.pivot.or(slice.pivot);
                region.slices.push(Slice { name: name.clone(), ..slice.clone() });
            }
        }
    }
    Ok(())
}
