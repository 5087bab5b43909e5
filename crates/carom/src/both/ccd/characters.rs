//! An impact of a character, which is steered anew where another body would get an impulse.

use super::dim::{NO_SPIN, swing};
use super::proof::Impact;
use super::{BodyKind, Impacts, Report, State, announce};

impl Impacts {
    /// Answers an impact whose `side` is a character.
    pub(super) fn meet_character(
        &mut self,
        state: &mut State,
        impact: &Impact,
        pair: [u32; 2],
        side: usize,
        report: &mut Report,
    ) {
        let (own, other) = (pair[side], pair[1 - side]);
        let [of_a, of_b] = pair.map(|body| {
            let path = state.bodies.path(body);
            path.velocity + swing(path.spin, impact.point - path.center_at(impact.time))
        });
        let kind = state.bodies.states[other].kind;
        let is_driven = kind == BodyKind::Kinematic && state.bodies.path(other).moves();
        let is_free = self.charge(state, own, impact, is_driven, report);
        let has_room = is_free && self.steer(state, own, impact.time);
        let mut parts = false;
        match kind {
            BodyKind::Character if self.charge(state, other, impact, false, report) => {
                self.steer(state, other, impact.time);
            }
            BodyKind::Dynamic if self.charge(state, other, impact, false, report) => {
                parts = self.exchange_impulses(state, impact).parts;
                // What has bounced off is no longer in the way.
                _ = is_free && self.steer(state, own, impact.time);
            }
            BodyKind::Dynamic if is_free => self.hold(state, own, impact.time, report),
            BodyKind::Kinematic if is_driven && !has_room => {
                self.block(state, impact, 1 - side, report);
                _ = is_free && self.steer(state, own, impact.time);
            }
            _ => {}
        }
        announce(state, impact, (of_a - of_b).dot(impact.normal), parts);
    }

    /// Gives a character a new path from the time `now`. Returns false if it is being squeezed.
    fn steer(&mut self, state: &mut State, body: u32, now: f32) -> bool {
        let (hop, velocity, is_squeezed) = state.steer(body, now);
        self.legs.turn(&mut state.bodies, body, now, (velocity, NO_SPIN), state.tuning.timestep);
        let path = &mut state.bodies.paths[body as usize];
        (path.center, path.travel) = (path.center + hop, path.travel + hop.length());
        state.follow_hop(body, hop);
        self.changed.push(body);
        !is_squeezed
    }
}
