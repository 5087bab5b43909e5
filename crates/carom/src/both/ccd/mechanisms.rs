//! The ends of the mechanisms' legs, which are events beside the impacts.

use std::cmp::Reverse;

use super::impacts::{Impacts, Scene};
use super::mechanism::Source;
use super::proof::Impact;
use super::state::State;

impl Impacts {
    /// Lists the ends of the first legs. A character has only now found its own path.
    pub(super) fn start_legs(&mut self, scene: &mut Scene<'_>) {
        self.changed.clear();
        for index in 0..scene.state.mechanisms.all_mut().len() as u32 {
            self.leg_ends.note(scene.state, index);
            self.follow_anchor(scene, index, 0.0);
        }
        self.certify_again(scene, 0.0);
    }

    /// Goes on to the next leg of each mechanism whose leg ends before the next impact.
    #[inline]
    pub(super) fn turn_legs(&mut self, scene: &mut Scene<'_>, foreseen: &[Impact]) {
        while let Some(&Reverse([time, _, index])) = self.leg_ends.0.peek()
            && self.queue.next_time(foreseen).is_none_or(|next| time <= next.to_bits())
        {
            self.leg_ends.0.pop();
            let (now, State { bodies, joints, mechanisms, gravity, tuning, .. }) =
                (f32::from_bits(time), &mut *scene.state);
            if mechanisms[index].has_more_legs() && mechanisms[index].leg_end() == now {
                mechanisms[index]
                    .plan_leg(now, Source { bodies, joints, gravity: *gravity, tuning });
                self.changed.clear();
                self.leg_ends.turn(scene.state, scene.legs, index, now, &mut self.changed);
                self.certify_again(scene, now);
            }
        }
    }

    /// Gives new legs to the mechanisms whose anchors an impact has stopped or turned.
    #[inline]
    pub(super) fn follow_anchors(&mut self, scene: &mut Scene<'_>, now: f32) {
        let count = if scene.state.mechanisms.is_empty() { 0 } else { self.changed.len() };
        for place in 0..count {
            let anchor = self.changed[place];
            let joints = if scene.state.bodies.states[anchor].is_dynamic() {
                0
            } else {
                scene.state.joints.on(anchor).len()
            };
            for joint in 0..joints {
                for body in scene.state.joints.bodies_of(scene.state.joints.on(anchor)[joint]) {
                    if let Some((index, _)) = scene.state.mechanisms.seat(body) {
                        self.follow_anchor(scene, index, now);
                    }
                }
            }
        }
    }

    fn follow_anchor(&mut self, Scene { state, legs, .. }: &mut Scene<'_>, index: u32, now: f32) {
        let State { bodies, joints, mechanisms, gravity, tuning, .. } = &mut **state;
        let own = &mut mechanisms[index];
        if own.is_misled(bodies) && !self.zones.holds(bodies.states[own.body(1)].slot) {
            own.resume(now, Source { bodies, joints, gravity: *gravity, tuning });
            own.fly_leg();
            self.leg_ends.turn(state, legs, index, now, &mut self.changed);
        }
    }
}
