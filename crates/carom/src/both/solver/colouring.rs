//! Sorting touches into colours, within each of which no two push the same body. A colour's
//! touches can then share lanes and threads, and give the same result however they are split.

use std::ops::Range;

use crate::base::lanes::WIDTH;

/// One for each bit of a body's set. Manifolds beyond them are solved one at a time.
const COLOURS: usize = u32::BITS as usize;

/// A seat is a list and, in this many bits, a place in it. So many touches would take 16 GB.
const PLACE_BITS: u32 = 26;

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
    /// For each list, and then the number of bundles.
    first_bundles: Vec<usize>,
}

impl Colouring {
    pub(super) fn clear(&mut self, members: usize) {
        self.taken.clear();
        self.taken.resize(members, 0);
        self.lists.resize_with(COLOURS + 1, Vec::new);
        self.lists.iter_mut().for_each(Vec::clear);
    }

    /// Returns the entry's seat, for [`Self::find`].
    #[inline]
    pub(super) fn add(&mut self, entry: Entry) -> u32 {
        let taken = |side: usize| {
            if entry.pushed[side] { self.taken[entry.members[side] as usize] } else { 0 }
        };
        let free = !(taken(0) | taken(1));
        if free == 0 {
            return self.seat(0, entry);
        }
        // Manifolds with the ground come last, so that what is left unsolved is between bodies.
        let colour = if entry.pushed == [true; 2] { free.trailing_zeros() } else { free.ilog2() };
        for member in entry.members {
            self.taken[member as usize] |= 1 << colour;
        }
        self.seat(colour + 1, entry)
    }

    #[inline(always)]
    fn seat(&mut self, list: u32, entry: Entry) -> u32 {
        let entries = &mut self.lists[list as usize];
        entries.push(entry);
        list << PLACE_BITS | (entries.len() as u32 - 1)
    }

    /// The bundle and the lane of a seat. `NONE` has neither.
    #[inline(always)]
    pub(super) fn find(&self, seat: u32) -> Option<(usize, usize)> {
        let (list, place) = ((seat >> PLACE_BITS) as usize, (seat % (1 << PLACE_BITS)) as usize);
        let first = *self.first_bundles.get(list)?;
        Some(if list == 0 { (first + place, 0) } else { (first + place / WIDTH, place % WIDTH) })
    }

    /// Cuts the colours into bundles.
    pub(super) fn finish(&mut self) {
        self.bundles.clear();
        self.first_bundles.clear();
        for (list, entries) in self.lists.iter().enumerate() {
            self.first_bundles.push(self.bundles.len());
            self.bundles.extend(
                (0..entries.len() as u32).step_by(width(list)).map(|start| (list as u32, start)),
            );
        }
        self.first_bundles.push(self.bundles.len());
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
        let lists = self.first_bundles.array_windows().enumerate();
        lists
            .filter(|(_, [first, end])| first < end)
            .map(|(list, &[first, end])| (first..end, list != 0))
    }
}

fn width(list: usize) -> usize {
    if list == 0 { 1 } else { WIDTH }
}
