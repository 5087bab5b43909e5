//! Sorting manifolds into colours, within each of which no two push the same body. A colour's
//! manifolds can then share lanes and threads, and give the same result however they are split.

use std::ops::Range;

use crate::base::lanes::WIDTH;

/// One for each bit of a body's set. Manifolds beyond them are solved one at a time.
const COLOURS: usize = u32::BITS as usize;

/// An entry, and the places of its bodies among the members.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seat {
    pub(super) entry: u32,
    pub(super) members: [u32; 2],
    /// Which of the members an impulse moves.
    pub(super) pushed: [bool; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Colouring {
    /// For each member, the colours in which it is pushed.
    taken: Vec<u32>,
    /// The overflow, and then each colour.
    lists: Vec<Vec<Seat>>,
    /// For each bundle, its list and the place of its first seat.
    bundles: Vec<(u32, u32)>,
    /// For each entry, its list and its place there; and for each list, its first bundle.
    places: Vec<(u32, u32)>,
    first_bundles: Vec<usize>,
    /// The bundles of each list that has any, and whether they may run at the same time.
    colours: Vec<(Range<usize>, bool)>,
}

impl Colouring {
    pub(super) fn clear(&mut self, members: usize) {
        self.places.clear();
        self.taken.clear();
        self.taken.resize(members, 0);
        self.lists.resize_with(COLOURS + 1, Vec::new);
        self.lists.iter_mut().for_each(Vec::clear);
    }

    #[inline]
    pub(super) fn add(&mut self, seat: Seat) {
        let taken = |side: usize| {
            if seat.pushed[side] { self.taken[seat.members[side] as usize] } else { 0 }
        };
        let free = !(taken(0) | taken(1));
        if free == 0 {
            return self.push(0, seat);
        }
        // Manifolds with the ground come last, so that what is left unsolved is between bodies.
        let colour = if seat.pushed == [true; 2] { free.trailing_zeros() } else { free.ilog2() };
        for member in seat.members {
            self.taken[member as usize] |= 1 << colour;
        }
        self.push(colour + 1, seat);
    }

    #[inline(always)]
    fn push(&mut self, list: u32, seat: Seat) {
        self.places.push((list, self.lists[list as usize].len() as u32));
        self.lists[list as usize].push(seat);
    }

    /// The bundle and the lane of an entry.
    #[inline(always)]
    pub(super) fn find(&self, entry: usize) -> (usize, usize) {
        let (list, place) = self.places[entry];
        let (first, place) = (self.first_bundles[list as usize], place as usize);
        if list == 0 { (first + place, 0) } else { (first + place / WIDTH, place % WIDTH) }
    }

    /// Cuts the colours into bundles.
    pub(super) fn finish(&mut self) {
        self.bundles.clear();
        self.colours.clear();
        self.first_bundles.resize(COLOURS + 1, 0);
        for (list, seats) in self.lists.iter().enumerate().filter(|(_, own)| !own.is_empty()) {
            let (first, starts) =
                (self.bundles.len(), (0..seats.len() as u32).step_by(width(list)));
            self.first_bundles[list] = first;
            self.bundles.extend(starts.map(|start| (list as u32, start)));
            self.colours.push((first..self.bundles.len(), list != 0));
        }
    }

    pub(super) fn bundle_count(&self) -> usize {
        self.bundles.len()
    }

    #[inline]
    pub(super) fn seats(&self, bundle: usize) -> &[Seat] {
        let (list, start) = self.bundles[bundle];
        let rest = &self.lists[list as usize][start as usize..];
        &rest[..rest.len().min(width(list as usize))]
    }

    pub(super) fn colours(&self) -> &[(Range<usize>, bool)] {
        &self.colours
    }
}

fn width(list: usize) -> usize {
    if list == 0 { 1 } else { WIDTH }
}
