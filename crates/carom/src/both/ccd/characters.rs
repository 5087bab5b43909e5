//! An impact of a character. It trades momentum with what is loose, and is then steered anew.

use arrayvec::ArrayVec;

use super::body::{Bodies, BodyKind, Character, Response, horizontal};
use super::character::{self, Loan};
use super::cluster::Outcome;
use super::dim::{NO_SPIN, Vector, widen};
use super::impacts::{Impacts, Scene, announce};
use super::proof::Impact;
use super::state::State;
use super::zones::Carrier;
use crate::base::each::Each;
use crate::base::sort;
use crate::base::tuning::{JAMMED_JOSTLES, LONE_JOSTLES, MOST_JOSTLED, SLIGHT_MASS};

impl Impacts {
    /// Answers an impact whose `side` is a character.
    pub(super) fn meet_character(
        &mut self,
        scene: &mut Scene<'_>,
        impact: &Impact,
        pair: [u32; 2],
        side: usize,
    ) {
        let bodies = &scene.state.bodies;
        let [of_a, of_b] =
            pair.each(|body| bodies.path(body).velocity_at(impact.point, impact.time));
        let is_slight = is_slight(bodies, pair[1 - side], pair[side]);
        let gives_way = pair.each(|body| gives_way(bodies, body));
        let other_is_free = bodies.states[pair[1 - side]].kind.is_pushed()
            && self.charge_character(scene, pair[1 - side], impact);
        // Gravel would use up a character's budget, and cannot keep it from going on.
        let is_free = is_slight && other_is_free && gives_way[side]
            || self.charge_character(scene, pair[side], impact);
        let outcome = if is_free && other_is_free && gives_way == [true; 2] {
            self.jostle(scene, impact, pair, is_slight)
        } else {
            self.stop_at(scene, impact, pair, side, [is_free, other_is_free])
        };
        let closing_speed = (of_a - of_b).dot(impact.normal);
        announce(scene.state, impact, &Outcome { closing_speed, ..outcome });
    }

    /// Lends the characters of an impact to its cluster, and steers them by what that did.
    fn jostle(
        &mut self,
        scene: &mut Scene<'_>,
        impact: &Impact,
        pair: [u32; 2],
        is_slight: bool,
    ) -> Outcome {
        let (now, tuning) = (impact.time, scene.state.tuning);
        let velocities =
            pair.each(|body| scene.state.bodies.path(body).velocity_at(impact.point, now));
        let lander = (0..2).find(|&side| self.prepare_landing(scene, impact, pair, side));
        let masses = pair.each(|body| scene.state.bodies.mass_of(body));
        let shares = [masses[1] / masses[0], masses[0] / masses[1]];
        let mut loans = ArrayVec::<Loan, MOST_JOSTLED>::new();
        for body in jostled(scene.state, pair) {
            let velocity = scene.state.bodies.path(body).velocity;
            loans.push(Loan::new(&mut scene.state.bodies, body, velocity, Vector::ZERO));
        }
        let outcome = self.exchange_impulses(scene, impact, pair);
        let bodies = &mut scene.state.bodies;
        loans.retain(|loan| {
            loan.end(bodies);
            self.changed.contains(&loan.body)
        });
        let mut treader = None;
        for loan in &mut loans {
            let Some(own) = bodies.states[loan.body].character.as_deref_mut() else { continue };
            let cost = if outcome.is_jammed { JAMMED_JOSTLES / 3 } else { u8::from(!is_slight) };
            own.jostles = own.jostles.saturating_add(cost * u8::from(pair.contains(&loan.body)));
            let normal = own.footing.ground.map_or(own.up(), |ground| ground.normal);
            let side = pair.iter().position(|&body| body == loan.body);
            if side.is_some() && side == lander {
                loan.collect_landing(bodies);
                continue;
            }
            if let Some(side) = side
                && loan.keep_down(
                    bodies,
                    toward(impact, side),
                    (velocities[1 - side], shares[side]),
                )
            {
                treader = Some(loan.body);
            }
            loan.collect(bodies, normal, None, &tuning);
        }
        // One that has landed on another follows where that goes.
        sort::by_key(&mut loans, |loan| lander.is_some_and(|side| pair[side] == loan.body));
        for loan in &loans {
            self.steer_over(scene, loan.body, now, treader == Some(loan.body));
        }
        outcome
    }

    /// Whether one `side` is a character that can stand on the other. It brings only its fall to
    /// the impact, since its feet take up the rest, unless the other is too flimsy to take it along.
    fn prepare_landing(
        &mut self,
        Scene { state, legs, .. }: &mut Scene<'_>,
        impact: &Impact,
        pair: [u32; 2],
        side: usize,
    ) -> bool {
        let is_flimsy =
            character::is_flimsy(state, pair[1 - side], state.bodies.mass_of(pair[side]));
        let (bodies, normal) = (&mut state.bodies, toward(impact, side));
        let colliders = [side, 1 - side].each(|side| &bodies.colliders[impact.colliders[side]]);
        let Some(own) = steered(bodies, pair[side]) else { return false };
        if !character::is_ground(own, colliders, normal) {
            return false;
        }
        let (up, theirs) =
            (own.up(), bodies.path(pair[1 - side]).velocity_at(impact.point, impact.time));
        let flown = bodies.path(pair[side]).velocity.dot(up).min((own.drift + own.lead).dot(up));
        let rise = if own.stands { own.rise } else { flown };
        let velocity = horizontal(if is_flimsy { own.carry } else { theirs }, up) + up * rise;
        legs.turn(bodies, pair[side], impact.time, (velocity, NO_SPIN), state.tuning.timestep);
        true
    }

    /// Steers the character on one `side` along what it cannot push, and is a wall to that.
    fn stop_at(
        &mut self,
        scene: &mut Scene<'_>,
        impact: &Impact,
        pair: [u32; 2],
        side: usize,
        [is_free, other_is_free]: [bool; 2],
    ) -> Outcome {
        let (own, other, now) = (pair[side], pair[1 - side], impact.time);
        let bodies = &mut scene.state.bodies;
        let (kind, is_moving) = (bodies.states[other].kind, bodies.path(other).moves());
        let is_stoppable = is_moving && !bodies.states[other].unstoppable;
        let parts =
            [1 - side, side].each(|side| bodies.part(impact.colliders[side], impact.pieces[side]));
        // Neither may go on counting on the other to give way.
        for [body, other] in [[own, other], [other, own]] {
            if bodies.states[other].is_loose() {
                mark(bodies, body, |own| own.jostles = JAMMED_JOSTLES);
            }
        }
        let has_room = is_free && self.steer(scene, own, now);
        match kind {
            BodyKind::Character if other_is_free => _ = self.steer(scene, other, now),
            BodyKind::Dynamic if other_is_free => {
                let outcome = self.exchange_impulses(scene, impact, pair);
                // What has bounced off is no longer in the way.
                _ = is_free && self.steer(scene, own, now);
                return outcome;
            }
            BodyKind::Dynamic => {
                let is_gravel = is_free && is_slight(&scene.state.bodies, other, own);
                if !is_gravel {
                    self.hold_character(scene, own, now);
                }
                let (zones, mut paths) = self.zones_at(scene, now);
                zones.stand(other, &mut paths);
                _ = is_gravel && self.steer(scene, own, now);
            }
            BodyKind::Kinematic if is_stoppable && !has_room => {
                self.block(scene, Carrier { body: other, parts }, now);
                _ = is_free && self.steer(scene, own, now);
            }
            _ => {}
        }
        Outcome::default()
    }

    /// Returns whether a body may still move, and holds it if it is a character that may not.
    fn charge_character(&mut self, scene: &mut Scene<'_>, body: u32, impact: &Impact) -> bool {
        let is_free = self.charge(scene.state, body, impact);
        if !is_free && steered(&scene.state.bodies, body).is_some() {
            self.hold_character(scene, body, impact.time);
        }
        is_free
    }

    fn hold_character(&mut self, scene: &mut Scene<'_>, body: u32, now: f32) {
        mark(&mut scene.state.bodies, body, |own| own.is_held = true);
        self.hold(scene, body, now);
    }

    /// Gives a character a new path from the time `now`, and then those that ride on it. Returns
    /// false if it is being squeezed.
    fn steer(&mut self, scene: &mut Scene<'_>, body: u32, now: f32) -> bool {
        self.steer_over(scene, body, now, false)
    }

    /// The same, over the pebbles that it touches if it `treads`.
    fn steer_over(&mut self, scene: &mut Scene<'_>, body: u32, now: f32, treads: bool) -> bool {
        let has_room = self.steer_alone(scene, body, now, treads);
        let mut carriers = ArrayVec::<u32, MOST_JOSTLED>::from_iter([body]);
        for place in 0..MOST_JOSTLED {
            let Some(&carrier) = carriers.get(place) else { break };
            let bodies = &scene.state.bodies;
            if bodies.states[carrier].character.as_ref().is_some_and(|own| own.headroom.is_some()) {
                for &rider in &bodies.characters {
                    let is_free = steered(bodies, rider).is_some_and(|own| !own.is_held);
                    if is_free && character::carrier(bodies, rider) == Some(carrier) {
                        _ = carriers.try_push(rider);
                    }
                }
            }
            if place > 0 && scene.state.bodies.states[carrier].is_awake() {
                self.steer_alone(scene, carrier, now, false);
            }
        }
        has_room
    }

    fn steer_alone(
        &mut self,
        Scene { state, legs, .. }: &mut Scene<'_>,
        body: u32,
        now: f32,
        treads: bool,
    ) -> bool {
        let (hop, velocity, is_squeezed) = character::steer(state, body, now, treads);
        legs.turn(&mut state.bodies, body, now, (velocity, NO_SPIN), state.tuning.timestep);
        let path = &mut state.bodies.paths[body as usize];
        (path.center, path.travel) = (path.center + widen(hop), path.travel + hop.length());
        character::follow_hop(state, body, hop);
        self.changed.push(body);
        !is_squeezed
    }
}

/// The normal of an impact, toward one `side`.
fn toward(impact: &Impact, side: usize) -> Vector {
    if side == 1 { impact.normal } else { -impact.normal }
}

/// A character, unless it is on loan to its mechanism.
fn steered(bodies: &Bodies, body: u32) -> Option<&Character> {
    let own = &bodies.states[body];
    own.character.as_deref().filter(|_| !own.is_dynamic())
}

fn mark(bodies: &mut Bodies, body: u32, change: impl FnOnce(&mut Character)) {
    bodies.states[body].character.as_deref_mut().map(change);
}

fn is_slight(bodies: &Bodies, body: u32, character: u32) -> bool {
    bodies.states[body].is_dynamic()
        && bodies.mass_of(body) < SLIGHT_MASS * bodies.mass_of(character)
}

/// Whether an impulse may move a body.
fn gives_way(bodies: &Bodies, body: u32) -> bool {
    let own = &bodies.states[body];
    own.is_loose()
        && own.character.as_ref().is_none_or(|own| !own.is_held && own.jostles < JAMMED_JOSTLES)
}

/// The characters of a pair, and once one has been hit a few times, those around it in turn. A row
/// of them would otherwise pass a blow to and fro.
fn jostled(State { bodies, broad, .. }: &State, pair: [u32; 2]) -> ArrayVec<u32, MOST_JOSTLED> {
    let character = |body: u32| steered(bodies, body);
    let mut found: ArrayVec<_, _> =
        pair.into_iter().filter(|&own| character(own).is_some()).collect();
    let most = found.iter().filter_map(|&own| character(own)).map(|own| own.jostles).max();
    let most = most.unwrap_or(0).checked_sub(LONE_JOSTLES).map_or(0, |over| 4 << over.min(3));
    for place in 0..most {
        let Some(&body) = found.get(place) else { break };
        let mut around = smallvec::SmallVec::<[u32; 32]>::new();
        for &collider in &bodies.states[body].colliders {
            broad.visit_around(collider, &mut |other| {
                let owner = bodies.colliders[other].body;
                if character(owner).is_some()
                    && gives_way(bodies, owner)
                    && !bodies.are_tangled([collider, other])
                    && bodies.response([collider, other]) == Response::Collide
                {
                    around.push(owner);
                }
            });
        }
        around.sort_unstable();
        for other in around {
            if !found.contains(&other) {
                _ = found.try_push(other);
            }
        }
    }
    found
}
