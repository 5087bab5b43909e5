//! Sorting touches into colours, within each of which no two push the same body. A colour's
//! touches can then share lanes and threads, and give the same result however they are split.

use std::ops::Range;

use crate::base::lanes::WIDTH;

/// One for each bit of a body's set. Touches beyond them are solved one at a time.
const COLOURS: usize = u32::BITS as usize;

/// A touch to solve.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub(super) contact: u32,
    pub(super) touch: u32,
    pub(super) members: [u32; 2],
    /// Which of the members an impulse moves.
    pub(super) pushed: [bool; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Colouring {
    /// For each member, the colours in which it is pushed.
    taken: Vec<u32>,
    /// The overflow, and then each colour.
    lists: Vec<Vec<Entry>>,
    /// For each bundle, its list and the place of its first entry.
    bundles: Vec<(u32, u32)>,
    ranges: Vec<(Range<usize>, bool)>,
}

impl Colouring {
    pub(super) fn clear(&mut self, members: usize) {
        self.taken.clear();
        self.taken.resize(members, 0);
        self.lists.resize_with(COLOURS + 1, Vec::new);
        self.lists.iter_mut().for_each(Vec::clear);
    }

    #[inline]
    pub(super) fn add(&mut self, entry: Entry) {
        let taken = |side: usize| {
            if entry.pushed[side] { self.taken[entry.members[side] as usize] } else { 0 }
        };
        let free = !(taken(0) | taken(1));
        if free == 0 {
            return self.lists[0].push(entry);
        }
        // Touches with the ground come last, so that what is left unsolved is between bodies.
        let colour = if entry.pushed == [true; 2] { free.trailing_zeros() } else { free.ilog2() };
        for member in entry.members {
            self.taken[member as usize] |= 1 << colour;
        }
        self.lists[colour as usize + 1].push(entry);
    }

    /// Cuts the colours into bundles.
    pub(super) fn finish(&mut self) {
        self.bundles.clear();
        self.ranges.clear();
        for (list, entries) in
            self.lists.iter().enumerate().filter(|(_, entries)| !entries.is_empty())
        {
            let first = self.bundles.len();
            self.bundles.extend(
                (0..entries.len() as u32).step_by(width(list)).map(|start| (list as u32, start)),
            );
            self.ranges.push((first..self.bundles.len(), list != 0));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.bundles.is_empty()
    }

    pub(super) fn bundle_count(&self) -> usize {
        self.bundles.len()
    }

    #[inline]
    pub(super) fn entries(&self, bundle: usize) -> &[Entry] {
        let (list, start) = self.bundles[bundle];
        let rest = &self.lists[list as usize][start as usize..];
        &rest[..rest.len().min(width(list as usize))]
    }

    /// The bundles of each colour, and whether they may run at the same time.
    pub(super) fn colours(&self) -> impl Iterator<Item = (Range<usize>, bool)> {
        self.ranges.iter().cloned()
    }
}

fn width(list: usize) -> usize {
    if list == 0 { 1 } else { WIDTH }
}
