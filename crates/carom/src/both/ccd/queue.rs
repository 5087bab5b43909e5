//! The impacts that are waiting, in time order, with ties broken by id.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::proof::Impact;
use crate::base::id::pair_key;

/// A time, a pair, and a place among the impacts. The earliest is the greatest.
type Ticket = Reverse<(u32, u64, u32)>;

#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    impacts: Vec<Impact>,
    /// Those on the proposed paths. They are most, and sorting them shows which are to come.
    foreseen: Vec<Ticket>,
    later: BinaryHeap<Ticket>,
}

/// Times are not negative, so their bits sort as they do.
fn ticket(place: usize, impact: &Impact) -> Ticket {
    Reverse((impact.time.to_bits(), pair_key(impact.colliders), place as u32))
}

impl Queue {
    /// Starts a step. The last one has left none waiting.
    pub(super) fn start(&mut self, impacts: impl Iterator<Item = Impact>) {
        self.impacts.clear();
        self.impacts.extend(impacts);
        self.foreseen.extend(self.impacts.iter().enumerate().map(|(at, own)| ticket(at, own)));
        self.foreseen.sort_unstable();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.foreseen.is_empty() && self.later.is_empty()
    }

    pub(super) fn push(&mut self, impact: Impact) {
        self.later.push(ticket(self.impacts.len(), &impact));
        self.impacts.push(impact);
    }

    pub(super) fn pop(&mut self) -> Option<Impact> {
        let is_later = self.later.peek() > self.foreseen.last();
        let Reverse((.., place)) = if is_later { self.later.pop() } else { self.foreseen.pop() }?;
        Some(self.impacts[place as usize])
    }

    /// The impact that is likely to come after `turns` others.
    #[inline]
    pub(super) fn coming(&self, turns: usize) -> Option<&Impact> {
        let Reverse((.., place)) = self.foreseen.iter().nth_back(turns)?;
        Some(&self.impacts[*place as usize])
    }
}
