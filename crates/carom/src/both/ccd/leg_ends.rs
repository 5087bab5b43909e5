//! The ends of the mechanisms' legs, in time order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::body::Legs;
use super::state::State;

/// Each as the bits of its time, a body of its mechanism, and that mechanism.
#[derive(Clone, Debug, Default)]
pub(super) struct LegEnds(pub(super) BinaryHeap<Reverse<[u32; 3]>>);

impl LegEnds {
    pub(super) fn note(&mut self, state: &State, index: u32) {
        let own = &state.mechanisms[index];
        if own.has_more_legs() {
            self.0.push(Reverse([own.leg_end().to_bits(), own.body(1), index]));
        }
    }

    /// Turns the bodies of a mechanism onto the leg that it has planned.
    pub(super) fn turn(
        &mut self,
        state: &mut State,
        legs: &mut Legs,
        index: u32,
        now: f32,
        changed: &mut Vec<u32>,
    ) {
        state.mechanisms[index].turn(&mut state.bodies, legs, now);
        changed.extend(state.mechanisms[index].bodies());
        self.note(state, index);
    }
}
