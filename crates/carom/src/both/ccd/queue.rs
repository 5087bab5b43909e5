//! The impacts that are waiting, in time order, with ties broken by id.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::proof::Impact;

/// Those on the solver's paths come sorted, and are `foreseen`. The queue keeps the rest.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    /// How many of the foreseen are done.
    done: usize,
    impacts: Vec<Impact>,
    later: BinaryHeap<Entry>,
    peeked: Vec<Entry>,
}

/// An impact's key, and its place.
type Entry = Reverse<((u32, u64), u32)>;

impl Queue {
    /// Starts a step. The last one has left none waiting.
    pub(super) fn start(&mut self) {
        self.done = 0;
        self.impacts.clear();
    }

    pub(super) fn push(&mut self, impact: Impact) {
        self.later.push(Reverse((impact.key(), self.impacts.len() as u32)));
        self.impacts.push(impact);
    }

    pub(super) fn pop(&mut self, foreseen: &[Impact]) -> Option<Impact> {
        let later = self.later.peek().map(|Reverse((key, _))| *key);
        if let Some(next) =
            foreseen.get(self.done).filter(|own| later.is_none_or(|later| own.key() <= later))
        {
            self.done += 1;
            return Some(*next);
        }
        self.later.pop().map(|Reverse((_, place))| self.impacts[place as usize])
    }

    pub(super) fn len(&self, foreseen: &[Impact]) -> usize {
        foreseen.len() - self.done + self.later.len()
    }

    /// Adds the next `most` to `coming`, in order, and leaves them waiting.
    pub(super) fn peek(&mut self, foreseen: &[Impact], most: usize, coming: &mut Vec<Impact>) {
        let done = self.done;
        for _ in 0..most {
            let (top, before) = (self.later.peek().copied(), self.done);
            let Some(next) = self.pop(foreseen) else { break };
            coming.push(next);
            self.peeked.extend(top.filter(|_| self.done == before));
        }
        self.done = done;
        self.later.extend(self.peeked.drain(..));
    }

    pub(super) fn next_time(&self, foreseen: &[Impact]) -> Option<f32> {
        let later = self.later.peek().map(|Reverse(((time, _), _))| f32::from_bits(*time));
        foreseen.get(self.done).map(|own| own.time).into_iter().chain(later).reduce(f32::min)
    }

    /// The impact that is likely to come after `turns` others.
    #[inline]
    pub(super) fn coming<'a>(&self, foreseen: &'a [Impact], turns: usize) -> Option<&'a Impact> {
        foreseen.get(self.done + turns)
    }
}
