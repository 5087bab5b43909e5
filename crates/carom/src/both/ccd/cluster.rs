//! The bodies that one impact moves: the pair, and what they press on in turn.
//!
//! They are solved twice: for the velocities that they keep, and with no friction for paths that
//! close no contact. What only gets a pair out of overlap goes into the paths alone.

use arrayvec::ArrayVec;

use super::body::{BodyKind, ColliderState, Path};
use super::constraint::{Anchor, Newton, SolverBody, Surface, System};
use super::dim::{NO_SPIN, Spin, Vector, narrow, rotated_inertia, spin_length, widen};
use super::flush::add_simultaneous;
use super::links::{Link, Links};
use super::narrow_phase::{Blow, allowance};
use super::proof::Impact;
use super::query::{Difference, MOST_POINTS, PiecePair};
use super::solver::is_sound;
use super::state::State;
use super::zones::Zones;
use crate::base::id::NONE;
use crate::base::tuning::{ALLOWANCE, CROWD_GRAZE, HIGH_MASS_RATIO, SQUIRT, Tolerance};

/// Bodies in a cluster at first. It doubles as a body chatters, up to `MOST_MEMBERS`.
const FEW_MEMBERS: usize = 8;
const MOST_MEMBERS: usize = 64;

/// A bounce is solved for its pair alone until a body has chattered this often. That is what hands
/// momentum down a row of balls. From then on, points that are about to touch count as well.
const LONE_HITS: u16 = 2;

/// Bounces with this restitution do not die out within a step.
const LIVELY: f32 = 0.9;

/// The links of each kind that are looked at for one member.
const MOST_LINKS: usize = 16;

/// A link whose normal has turned further than this cosine is now across a join.
const SAME_NORMAL: f32 = 0.7;

/// A solve ends at this share of the speed of impact, or of the speed that uses up the slop.
const PRECISION: f32 = 3e-3;

/// Sweeps times rows for one solve, the fewest and the most, and those after each time that it grows.
const WORK: usize = 1024;
const FEWEST_SWEEPS: usize = 8;
const MOST_SWEEPS: usize = 48;
const ROUGH_SWEEPS: usize = 4;

/// A body this many times heavier than another hardly feels it.
const OVERWHELMING: f32 = 1e3;

/// What an impact is resolved in.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) zones: &'a Zones,
    /// The most that either body has chattered, and has slid or turned into overlap.
    pub(super) chatter: u16,
    pub(super) slides: u8,
    /// Whether their island has spent its budget, so that only the pair is solved.
    pub(super) is_hurried: bool,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    body: u32,
    center: Vector,
    /// The velocity that gravity and forces have yet to add in this step.
    pending: Vector,
    /// How its path differs from the velocity that it keeps.
    lead: (Vector, Spin),
    /// The velocity that it keeps, once that is solved.
    kept: (Vector, Spin),
    flies: bool,
    has_landed: bool,
    is_pushed: bool,
    /// Whether its path may change.
    is_free: bool,
    is_expanded: bool,
}

/// A link that has a constraint.
#[derive(Clone, Copy, Debug)]
struct Joined {
    link: Link,
    point: Vector,
    /// Zero if it does not bounce.
    restitution: f32,
    impulse: Vector,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outcome {
    pub(super) closing_speed: f32,
    pub(super) impulse: f32,
    /// Whether the pair bounces clear.
    pub(super) parts: bool,
    /// Whether it was a bounce of the pair alone that lost next to no energy.
    pub(super) is_lively: bool,
    /// Whether no paths were found that close no contact.
    pub(super) is_jammed: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cluster {
    members: Vec<Member>,
    seen: Vec<Link>,
    simultaneous: Vec<Link>,
    joined: Vec<Joined>,
    system: System,
    newton: Newton,
    now: f32,
    left: f32,
    /// Whether several pieces share the hit, between which sweeps pass the load slowly.
    is_redundant: bool,
    is_wedged: bool,
}

impl Cluster {
    /// Works out the velocities and the paths that follow an impact.
    pub(super) fn resolve(
        &mut self,
        state: &mut State,
        impact: &Impact,
        setting: Setting<'_>,
        links: &mut Links,
    ) -> Outcome {
        self.members.clear();
        self.seen.clear();
        self.joined.clear();
        self.system.clear();
        (self.is_redundant, self.is_wedged) = (false, false);
        let timestep = state.tuning.timestep;
        (self.now, self.left) = (impact.time, (timestep - impact.time).max(1e-3 * timestep));
        for collider in impact.colliders {
            self.member(state, state.bodies.colliders[collider].body, setting);
        }
        let tolerance = state.bodies.tolerance(impact.colliders, &state.tuning);
        // A pair that ran out of iterations while apart needs no impulse, only a new start.
        if impact.separation > tolerance.slop {
            self.plan_paths(0.0, 0.0);
            return Outcome::default();
        }
        self.join(state, impact.into(), Some(impact), &tolerance, setting);
        self.join_simultaneous(state, impact, setting);
        let closing_speed = self.system.speeds(0).fold(0.0, |most, speed| f32::max(most, -speed));
        let bounces = self.joined[0].restitution > 0.0;
        if bounces {
            self.restore_energy(state, impact.normal, closing_speed);
        }
        let slop_speed = tolerance.slop / self.left;
        let precision = PRECISION * closing_speed.clamp(0.4 * slop_speed, 10.0 * slop_speed);
        self.solve(precision);
        if !setting.is_hurried && (!bounces || setting.chatter > LONE_HITS) {
            // A rough solve shows who has moved, and only the whole cluster needs a fine one.
            let mut is_fine = true;
            while self.expand(state, links, slop_speed, setting) {
                is_fine = self.system.sweep(precision, ROUGH_SWEEPS);
            }
            if !is_fine {
                self.solve(precision);
            }
        }
        if self.joined.iter().any(|own| own.restitution > 0.0) {
            for (index, own) in self.joined.iter().enumerate() {
                self.system.rebound(index, own.restitution);
            }
            self.solve(precision);
        }
        for (index, own) in self.joined.iter_mut().enumerate() {
            own.impulse =
                own.link.normal * self.system.load(index) + self.system.friction(index).sliding;
        }
        let parts =
            bounces && self.system.speeds(0).any(|speed| speed * timestep > tolerance.parting());
        let own = (0..self.joined.len())
            .filter(|&index| self.joined[index].link.colliders == impact.colliders);
        let impulse = own.map(|index| self.system.load(index)).sum();
        let push = self.separating_push(state, impact, &tolerance, setting.slides);
        if !bounces {
            self.settle(state, precision);
        }
        let is_met = self.plan_paths(push, precision);
        let is_jammed = !is_met
            && self.system.speeds(0).any(|speed| -speed > slop_speed.max(0.1 * closing_speed));
        self.is_wedged = self.squirts(state);
        let is_lively = matches!(self.joined[..], [own] if own.restitution >= LIVELY);
        Outcome { closing_speed, impulse, parts, is_lively, is_jammed: is_jammed || self.is_wedged }
    }

    /// Only a hit on several points, or by a body of several pieces, may be one of several.
    fn join_simultaneous(&mut self, state: &State, impact: &Impact, setting: Setting<'_>) {
        let colliders @ [a, b] = impact.colliders.map(|own| &state.bodies.colliders[own]);
        let is_composite = |own: &&ColliderState| !own.is_only || own.shape.as_convex().is_none();
        let is_wide = self.system.constraints[0].normals().len() > 1;
        let may_be_several = colliders
            .iter()
            .any(|own| is_composite(own) && (is_wide || own.kind == BodyKind::Dynamic))
            || is_wide && !(a.kind.is_pushed() && b.kind.is_pushed());
        if may_be_several
            && setting.chatter <= LONE_HITS
            && !state.bodies.in_crowd([a.body, b.body])
        {
            let mut links = std::mem::take(&mut self.simultaneous);
            add_simultaneous(state, impact, &mut links);
            for link in links.drain(..).take(MOST_MEMBERS) {
                self.join(
                    state,
                    link,
                    None,
                    &state.bodies.tolerance(link.colliders, &state.tuning),
                    setting,
                );
            }
            (self.simultaneous, self.is_redundant) = (links, self.joined.len() > 1);
        }
    }

    /// Whether a kinematic body, or one that is as good as that, shoots a member out of a wedge. It
    /// could do so at any speed. That is a jam.
    fn squirts(&self, State { bodies, tuning, .. }: &State) -> bool {
        let paths =
            || self.members.iter().map(|own| (bodies.path(own.body), &bodies.states[own.body]));
        self.joined.len() > 1
            && (self.system.mass_ratio() > OVERWHELMING
                || paths().any(|(path, own)| own.kind == BodyKind::Kinematic && path.moves()))
            && {
                let speeds = self.joined.iter().flat_map(|joined| {
                    joined.link.colliders.map(|own| {
                        bodies
                            .path(bodies.colliders[own].body)
                            .velocity_at(joined.point, self.now)
                            .length()
                    })
                });
                let limit = SQUIRT * speeds.fold(0.0, f32::max) + tuning.push_speed;
                self.members.iter().zip(&self.system.bodies).any(|(own, path)| {
                    own.is_pushed && own.kept.0.length().max(path.velocity.length()) > limit
                })
            }
    }

    /// A body that has landed leans on what it hit for the rest of the step, so what gravity has
    /// yet to add goes through its contacts. If it leaned on something before, the weight that that
    /// was to bear goes through them too: on a curved track it would otherwise gain energy.
    fn settle(&mut self, state: &State, precision: f32) {
        if self.members.iter().all(|own| own.flies) {
            return;
        }
        let mut any = false;
        for (place, (member, own)) in
            self.members.iter_mut().zip(&mut self.system.bodies).enumerate()
        {
            let body = &state.bodies.states[member.body];
            let mut pending = std::mem::take(&mut member.pending);
            member.lead.0 -= 0.5 * pending;
            if place < 2 && member.is_free && member.is_expanded && !body.history.is_crowded {
                let normal = body.history.leans_on;
                pending += normal * (body.acceleration(state.gravity).dot(normal) * self.left);
            }
            (member.kept.0, member.has_landed) = (own.velocity, pending != Vector::ZERO);
            (own.velocity, own.free.0) = (own.velocity + pending, own.free.0 + pending);
            any |= member.has_landed;
        }
        if any {
            self.solve(precision);
        }
        for (member, own) in
            self.members.iter_mut().zip(&self.system.bodies).filter(|own| own.0.has_landed)
        {
            // The path takes the mean of the velocities now and at the end.
            member.lead.0 -= 0.5 * (own.velocity - member.kept.0);
        }
    }

    fn solve(&mut self, precision: f32) -> bool {
        let sweeps = FEWEST_SWEEPS.max(WORK / self.system.rows.len()).min(MOST_SWEEPS);
        self.system.sweep(precision, sweeps)
            || self.members.len() <= FEW_MEMBERS
                && (self.is_redundant || self.system.mass_ratio() > HIGH_MASS_RATIO)
                && self.newton.solve(&mut self.system, precision) == Some(true)
    }

    /// Adds the points at which the pieces of `link` touch now, and their bodies.
    fn join(
        &mut self,
        state: &State,
        link: Link,
        impact: Option<&Impact>,
        tolerance: &Tolerance,
        setting: Setting<'_>,
    ) {
        self.seen.push(link);
        let (bodies, timestep) = (&state.bodies, state.tuning.timestep);
        let colliders = link.colliders.map(|collider| &bodies.colliders[collider]);
        let pair = colliders.map(|own| own.body);
        let surface = Surface::of(colliders, pair.map(|body| bodies.path(body)), link.pieces);
        let is_elastic = Surface::is_elastic(surface.restitution, bodies.in_crowd(pair));
        let reach = match impact {
            _ if setting.chatter < LONE_HITS || is_elastic => tolerance.slop,

            Some(_) => colliders[1].outer_radius,
            None => tolerance.margin,
        };
        let Some((normal, points)) = self.measure(state, &link, impact, reach) else { return };
        let places = pair.map(|body| self.member(state, body, setting));
        let anchor = |&(point, separation): &(Vector, f32)| {
            // An arm along the normal must be exactly so, or rounding would set a ball spinning.
            let arms = [0, 1].map(|side| {
                let arm = point - self.members[places[side]].center;
                if colliders[side].is_round { normal * arm.dot(normal) } else { arm }
            });
            Anchor { arms, separation }
        };
        let anchors: ArrayVec<_, MOST_POINTS> = points.iter().map(anchor).collect();
        let (index, first) = (self.joined.len(), self.system.rows.len());
        self.system.add(places, normal, &anchors, &surface, tolerance.slop);
        let mut all_touch = true;
        for (row, anchor) in self.system.rows[first..].iter_mut().zip(&anchors) {
            if anchor.separation > tolerance.slop {
                (row.target, all_touch) = (-anchor.separation / self.left, false);
            }
        }
        let bounces = is_elastic && all_touch && {
            let both_fly = places.iter().all(|&place| self.members[place].flies);
            let pressing =
                if both_fly { 0.0 } else { bodies.pressing(pair, normal, state.gravity) };
            self.system
                .speeds(index)
                .any(|speed| surface.bounces(-speed, pressing, tolerance.slop, timestep))
        };
        let restitution = if bounces { surface.restitution } else { 0.0 };
        self.joined.push(Joined {
            link: Link { normal, ..link },
            point: points[0].0,
            restitution,
            impulse: Vector::ZERO,
        });
    }

    /// The normal of a link now, and its points within `reach`, each with its separation.
    #[inline]
    fn measure(
        &self,
        state: &State,
        link: &Link,
        impact: Option<&Impact>,
        reach: f32,
    ) -> Option<(Vector, ArrayVec<(Vector, f32), MOST_POINTS>)> {
        let [a, b] = link.colliders.map(|collider| &state.bodies.colliders[collider]);
        if let Some(impact) = impact.filter(|_| a.is_round || b.is_round) {
            return Some((
                impact.normal,
                [(impact.point, impact.separation)].into_iter().collect(),
            ));
        }
        let [of_a, of_b] =
            [a, b].map(|own| state.bodies.path(own.body).motion_of(own, self.now).frame);
        let (piece_a, piece_b) = (a.shape.piece(link.pieces[0]), b.shape.piece(link.pieces[1]));
        let difference = Difference { a: &piece_a, b: &piece_b, frame: &of_a.sees(&of_b) };
        let patch = match impact {
            Some(impact) => {
                let deepest = (of_a.local_point(widen(impact.point)), impact.separation.into());
                difference.patch_around(
                    of_a.local_vector(widen(impact.normal)),
                    deepest,
                    reach.into(),
                )
            }
            None => difference.patch(reach.into())?,
        };
        let normal = narrow(of_a.vector(patch.normal));
        let points = patch.points.iter().map(|&(on_a, gap)| (narrow(of_a.point(on_a)), gap as f32));
        (impact.is_some() || normal.dot(link.normal) >= SAME_NORMAL)
            .then(|| (normal, points.collect()))
    }

    /// The place of a body among the members, which it joins if it is new.
    #[inline]
    fn member(&mut self, state: &State, body: u32, Setting { zones, .. }: Setting<'_>) -> usize {
        if let Some(place) = self.members.iter().position(|member| member.body == body) {
            return place;
        }
        let (own, path) = (&state.bodies.states[body], state.bodies.path(body));
        let (is_pushed, center) = (own.is_dynamic(), path.center_at(self.now));
        let is_free = is_pushed && !zones.holds(own.slot);
        // A body in flight already carries the velocity of the step's end. Bouncing from that one
        // would gain energy.
        let flies = is_free
            && own.history.leans_on == Vector::ZERO
            && (own.velocity != Vector::ZERO || path.moves());
        let pending = if flies {
            own.acceleration(state.gravity) * (state.tuning.timestep - self.now)
        } else {
            Vector::ZERO
        };
        let travelled = (path.velocity_at(center, self.now), path.spin);
        let is_first_leg = flies && path.earlier == NONE;
        let start = if is_pushed {
            (own.velocity - pending, if is_first_leg { path.spin } else { own.spin })
        } else {
            travelled
        };
        let lead = match (flies, is_free) {
            (true, _) => (0.5 * pending, NO_SPIN),
            (_, true) => (travelled.0 - start.0, travelled.1 - start.1),
            _ => travelled,
        };
        let inverse_inertia = if is_pushed && own.swing_radius > 0.0 {
            rotated_inertia(own.inverse_inertia, path.rotation_at(self.now))
        } else {
            own.inverse_inertia
        };
        self.members.push(Member {
            body,
            center,
            pending,
            lead,
            kept: start,
            flies,
            has_landed: false,
            is_pushed,
            is_free,
            is_expanded: !is_pushed,
        });
        self.system.bodies.push(SolverBody::new(start, own.inverse_mass, inverse_inertia));
        self.members.len() - 1
    }

    /// A path is a chord of its parabola, and at time `t` is lower by `a t (T - t) / 2`. A body that
    /// bounces off the ground from there gets the speed of that fall, or it would lose height.
    fn restore_energy(&mut self, state: &State, normal: Vector, closing_speed: f32) {
        let side = usize::from(self.members[1].flies);
        let (member, inward) = (&self.members[side], if side == 1 { -normal } else { normal });
        if member.flies && !self.members[1 - side].flies && member.pending != Vector::ZERO {
            let Path { start, .. } = *state.bodies.path(member.body);
            let fall = member.pending.dot(normal).powi(2) * (self.now - start) / self.left;
            let own = &mut self.system.bodies[side];
            own.velocity += inward * ((closing_speed.powi(2) + fall).sqrt() - closing_speed);
            own.free.0 = own.velocity;
        }
    }

    /// Joins what touches each member that the impact has moved enough to matter. Returns whether
    /// that added any constraints.
    fn expand(
        &mut self,
        state: &mut State,
        links: &mut Links,
        slop_speed: f32,
        setting: Setting<'_>,
    ) -> bool {
        let (known, most) =
            (self.joined.len(), MOST_MEMBERS.min(FEW_MEMBERS << (setting.chatter / 2).min(8)));
        for place in 0..self.members.len() {
            let (member, now) = (self.members[place], self.system.bodies[place]);
            let own = &state.bodies.states[member.body];
            let change = now.velocity.distance(now.free.0)
                + spin_length(now.spin - now.free.1) * own.swing_radius;
            // In a crowd, what the neighbours' room can take waits for the solver.
            let is_lenient = own.history.is_crowded && setting.chatter <= LONE_HITS;
            let harmless = match is_lenient {
                true => 0.5 * CROWD_GRAZE * ALLOWANCE * own.inner_radius / self.left,
                false if place < 2 => -1.0,
                false => slop_speed,
            };
            if member.is_expanded || change <= harmless {
                continue;
            }
            self.members[place].is_expanded = true;
            links.note_contacts(&state.bodies, &mut state.contacts);
            for link in links.of(state.bodies.states[member.body].slot, MOST_LINKS) {
                let has_room = |&collider: &u32| {
                    let collider = &state.bodies.colliders[collider];
                    // A character gives way when it is hit, and so is no wall to be solved against.
                    match collider.kind {
                        BodyKind::Character => false,
                        BodyKind::Dynamic if self.members.len() >= most => {
                            self.members.iter().any(|member| member.body == collider.body)
                        }
                        _ => true,
                    }
                };
                if link.colliders.iter().all(has_room)
                    && !self.seen.iter().any(|seen| seen.matches(link))
                {
                    self.join(
                        state,
                        *link,
                        None,
                        &state.bodies.tolerance(link.colliders, &state.tuning),
                        setting,
                    );
                }
            }
        }
        self.joined.len() > known
    }

    /// The speed that gets a pair back out of an overlap that it slid or turned into.
    fn separating_push(
        &self,
        state: &State,
        impact: &Impact,
        tolerance: &Tolerance,
        slides: u8,
    ) -> f32 {
        if impact.sinking_speed == 0.0 {
            return 0.0;
        }
        let colliders = impact.colliders.map(|collider| &state.bodies.colliders[collider]);
        let [a, b] = [0, 1].map(|side| colliders[side].shape.piece(impact.pieces[side]));
        let allowance =
            allowance(colliders, PiecePair { pieces: [&a, &b], indices: impact.pieces });
        // Sinking at a steady acceleration ends at twice its mean speed, so three times that speed
        // gains ground. The push lasts to the end of the step, so its distance is capped, and the
        // cap doubles each time that it was not enough.
        let distance = allowance.min(tolerance.margin) * 0.25 * f32::from(1_u16 << slides.min(12));
        (3.0 * impact.sinking_speed).min(distance / self.left)
    }

    /// Finds paths that close no constraint, and `push` the first apart. Returns whether it did.
    fn plan_paths(&mut self, push: f32, precision: f32) -> bool {
        for (member, own) in self.members.iter_mut().zip(&mut self.system.bodies) {
            member.kept = (own.velocity, own.spin);
            let (velocity, spin) = member.lead;
            *own = match member.is_free {
                true => SolverBody::new(
                    (own.velocity + velocity, own.spin + spin),
                    own.inverse_mass,
                    own.inverse_inertia,
                ),
                false => SolverBody::immovable(velocity, spin),
            };
        }
        let Some(first) = self.system.constraints.first().map(|own| own.normals()) else {
            return true;
        };
        self.system
            .restart_frictionless(self.members.iter().any(|own| own.is_pushed && !own.is_free));
        self.system.rows[first].iter_mut().for_each(|row| row.target += push);
        self.solve(precision)
    }

    /// Stores the new velocities and the impulses, and tells `turn` of each new path.
    pub(super) fn apply(
        &self,
        state: &mut State,
        mut turn: impl FnMut(&mut State, u32, (Vector, Spin)),
    ) {
        let paths = || self.system.bodies.iter().map(|own| (own.velocity, own.spin));
        // Impulses that overflowed or squirt are dropped; the impact then recurs until the budget is spent.
        let all_sound =
            paths().chain(self.members.iter().map(|own| own.kept)).all(is_sound) && !self.is_wedged;
        for (place, (member, new)) in self.members.iter().zip(paths()).enumerate() {
            let (own, path) =
                (&mut state.bodies.states[member.body], &state.bodies.paths[member.body as usize]);
            if member.is_pushed && all_sound {
                (own.velocity, own.spin) = (member.kept.0 + member.pending, member.kept.1);
                if member.has_landed {
                    own.history.leans_on = self.joined[0].link.normal;
                }
            }
            let change =
                new.0.distance(path.velocity) + spin_length(new.1 - path.spin) * own.outer_radius;
            // The pair always gets new paths, which is what has it certified again.
            if member.is_free
                && (place < 2 || all_sound && change * self.left > 1e-4 * own.inner_radius)
            {
                let new = if all_sound { new } else { (path.velocity, path.spin) };
                turn(state, member.body, new);
            }
        }
        for own in self.joined.iter().filter(|own| all_sound && own.impulse != Vector::ZERO) {
            let Joined { link: Link { colliders, pieces, normal }, point, impulse, .. } = *own;
            let bodies = colliders.map(|collider| state.bodies.colliders[collider].body);
            let parts = [0, 1].map(|side| state.bodies.part(colliders[side], pieces[side]));
            state.contacts.add_blow(
                &mut state.bodies,
                Blow { bodies, parts, point, normal, impulse, earlier: [NONE; 2] },
            );
        }
    }
}
