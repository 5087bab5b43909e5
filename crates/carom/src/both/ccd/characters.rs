//! An impact of a character, which is steered anew where another body would get an impulse.

use super::body::BodyKind;
use super::character;
use super::cluster::Outcome;
use super::dim::{NO_SPIN, widen};
use super::impacts::{Impacts, Scene, announce};
use super::proof::Impact;
use super::zones::Carrier;

impl Impacts {
    /// Answers an impact whose `side` is a character.
    pub(super) fn meet_character(
        &mut self,
        scene: &mut Scene<'_>,
        impact: &Impact,
        pair: [u32; 2],
        side: usize,
    ) {
        let (own, other, now) = (pair[side], pair[1 - side], impact.time);
        let bodies = &scene.state.bodies;
        let [of_a, of_b] = pair.map(|body| bodies.path(body).velocity_at(impact.point, now));
        let (kind, is_moving) = (bodies.states[other].kind, bodies.path(other).moves());
        let is_stoppable = is_moving && !bodies.states[other].unstoppable;
        let parts =
            [1 - side, side].map(|side| bodies.part(impact.colliders[side], impact.pieces[side]));
        let is_free = self.charge_character(scene, own, impact);
        let has_room = is_free && self.steer(scene, own, now);
        let mut outcome = Outcome::default();
        match kind {
            BodyKind::Character if self.charge_character(scene, other, impact) => {
                self.steer(scene, other, now);
            }
            BodyKind::Dynamic if self.charge(scene.state, other, impact) => {
                outcome = self.exchange_impulses(scene, impact, pair);
                // What has bounced off is no longer in the way.
                _ = is_free && self.steer(scene, own, now);
            }
            BodyKind::Dynamic => {
                self.hold(scene, own, now);
                let (zones, mut paths) = self.zones_at(scene, now);
                zones.stand(other, &mut paths);
            }
            BodyKind::Kinematic if is_stoppable && !has_room => {
                self.block(scene, Carrier { body: other, parts }, now);
                _ = is_free && self.steer(scene, own, now);
            }
            _ => {}
        }
        announce(
            scene.state,
            impact,
            &Outcome { closing_speed: (of_a - of_b).dot(impact.normal), ..outcome },
        );
    }

    /// Returns whether it may still move, and holds it if not.
    fn charge_character(&mut self, scene: &mut Scene<'_>, body: u32, impact: &Impact) -> bool {
        let is_free = self.charge(scene.state, body, impact);
        if !is_free {
            self.hold(scene, body, impact.time);
        }
        is_free
    }

    /// Gives a character a new path from the time `now`. Returns false if it is being squeezed.
    fn steer(&mut self, Scene { state, legs, .. }: &mut Scene<'_>, body: u32, now: f32) -> bool {
        let (hop, velocity, is_squeezed) = character::steer(state, body, now);
        legs.turn(&mut state.bodies, body, now, (velocity, NO_SPIN), state.tuning.timestep);
        let path = &mut state.bodies.paths[body as usize];
        (path.center, path.travel) = (path.center + widen(hop), path.travel + hop.length());
        character::follow_hop(state, body, hop);
        self.changed.push(body);
        !is_squeezed
    }
}
