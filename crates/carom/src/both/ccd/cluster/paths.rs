//! From a cluster's impulses to the paths of its bodies.

use super::super::body::{BodyKind, Path};
use super::super::constraint::SolverBody;
use super::super::dim::{NO_SPIN, Vector, spin_length};
use super::super::narrow_phase::{Blow, allowance};
use super::super::query::PiecePair;
use super::super::solver::is_sound;
use super::{Cluster, Impact, Joined, Link, State, carried, fallen_share};
use crate::base::each::Each;
use crate::base::id::NONE;
use crate::base::tuning::{OVERWHELMING, SAME_LINK, SQUIRT, Tolerance};

impl Cluster {
    /// Whether a kinematic body, or one that is as good as that, shoots a member out of a wedge. It
    /// could do so at any speed. That is a jam.
    pub(super) fn squirts(&self, State { bodies, tuning, .. }: &State) -> bool {
        let paths =
            || self.members.iter().map(|own| (bodies.path(own.body), &bodies.states[own.body]));
        self.joined.len() > 1
            && (self.system.mass_ratio() > OVERWHELMING
                || paths().any(|(path, own)| own.kind == BodyKind::Kinematic && path.moves()))
            && {
                let speeds = self.joined.iter().flat_map(|joined| {
                    joined.link.colliders.each(|own| {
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
    pub(super) fn settle(&mut self, state: &State, precision: f32) {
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
            if place < 2
                && member.is_free
                && !member.is_jointed
                && member.is_expanded
                && !body.history.is_crowded
            {
                let normal = body.history.leans_on;
                pending += normal * (body.acceleration(state.gravity).dot(normal) * self.left);
            }
            (member.kept.0, member.has_landed) = (own.velocity, pending != Vector::ZERO);
            (own.velocity, own.free.0) = (own.velocity + pending, own.free.0 + pending);
            any |= member.has_landed;
        }
        let normal = self.joined[0].link.normal;
        let parts = (self.members[1].kept.0 - self.members[0].kept.0).dot(normal) > 0.0;
        if any {
            self.solve(precision);
        }
        for (member, own) in
            self.members.iter_mut().zip(&self.system.bodies).filter(|own| own.0.has_landed)
        {
            // The path takes the mean of the velocities now and at the end.
            let gain = own.velocity - member.kept.0;
            let body = &state.bodies.states[member.body];
            let weight = body.acceleration(state.gravity) * self.left;
            member.lead.0 -= 0.5 * gain;
            let is_borne = |normal| 2.0 * gain.dot(normal).abs() <= weight.dot(normal).abs();
            // A light link gives way. What leaned on it now falls, and must not be given its weight
            // again at each impact.
            let falls = !self.struck.is_empty() && !is_borne(body.history.leans_on);
            member.leans_on =
                if falls { Some(Vector::ZERO) } else { is_borne(normal).then_some(normal) };
            // One that parts at `v` ends `max(v t - g t² / 2, 0)` away, and not `v t / 2`.
            let (lost, most) = (gain.dot(normal), weight.dot(normal));
            if parts && lost * most > 0.0 {
                let excess = lost.abs().min(most.abs() - lost.abs()).max(0.0);
                member.lead.0 += normal * (0.5 * excess.copysign(lost));
            }
        }
    }

    /// A path is a chord of its parabola, and at time `t` is lower by `a t (T - t) / 2`. A body
    /// that bounces off the ground from there gets the speed of that fall, or it would lose height.
    pub(super) fn restore_energy(&mut self, state: &State, normal: Vector, closing_speed: f32) {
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

    /// A body that bounces off what it leaned on is in free fall for the rest of the step. With its
    /// weight still borne it would rise for nothing.
    pub(super) fn take_off(&mut self, state: &State, normal: Vector) {
        for (side, push) in [-normal, normal].into_iter().enumerate() {
            let (member, own) = (&mut self.members[side], &mut self.system.bodies[side]);
            let body = &state.bodies.states[member.body];
            let pull = body.acceleration(state.gravity);
            let leaves = push.dot(body.history.leans_on).abs() > SAME_LINK && push.dot(pull) < 0.0;
            if !member.is_free || member.is_jointed || body.history.is_crowded {
                continue;
            }
            if leaves {
                own.velocity -= pull * (self.left * fallen_share(state, member.body));
                (own.free.0, member.flies, member.leans_on) =
                    (own.velocity, true, Some(Vector::ZERO));
            }
            if member.flies {
                member.pending = pull * self.left;
                member.lead = (0.5 * member.pending, NO_SPIN);
            }
        }
    }

    /// The speed that gets a pair back out of an overlap that it slid or turned into.
    pub(super) fn separating_push(
        &self,
        state: &State,
        impact: &Impact,
        tolerance: &Tolerance,
        slides: u8,
    ) -> f32 {
        if impact.sinking_speed == 0.0 {
            return 0.0;
        }
        let colliders = impact.colliders.each(|collider| &state.bodies.colliders[collider]);
        let [a, b] = [0, 1].each(|side| colliders[side].shape.piece(impact.pieces[side]));
        let allowance =
            allowance(colliders, PiecePair { pieces: [&a, &b], indices: impact.pieces });
        // Sinking at a steady acceleration ends at twice its mean speed, so three times that speed
        // gains ground. The push lasts to the end of the step, so its distance is capped, and the
        // cap doubles each time that it was not enough.
        let distance = allowance.min(tolerance.margin) * 0.25 * f32::from(1_u16 << slides.min(12));
        (3.0 * impact.sinking_speed).min(distance / self.left)
    }

    /// Finds paths that close no constraint, and `push` the first apart. Returns whether it did.
    pub(super) fn plan_paths(&mut self, push: f32, precision: f32) -> bool {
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
        self.struck.start_legs(&mut self.system);
        let Some(first) = self.system.constraints.first().map(|own| own.normals()) else {
            return true;
        };
        self.system
            .restart_frictionless(self.members.iter().any(|own| own.is_pushed && !own.is_free));
        self.system.rows[first].iter_mut().for_each(|row| row.target += push);
        self.solve(precision)
    }

    /// Decides which members get new paths. Impulses that overflowed or squirt are dropped; the impact
    /// then recurs until the budget is spent.
    pub(super) fn conclude(&mut self, State { bodies, .. }: &State) {
        let paths = || self.system.bodies.iter().map(|own| (own.velocity, own.spin));
        self.is_sound =
            paths().chain(self.members.iter().map(|own| own.kept)).all(is_sound) && !self.is_wedged;
        self.turns.clear();
        let members = self.members.iter_mut().zip(paths()).enumerate();
        for (place, (member, new)) in
            members.filter(|(_, (own, _))| own.is_pushed && !own.is_jointed)
        {
            let (own, path) = (&bodies.states[member.body], bodies.path(member.body));
            let change =
                new.0.distance(path.velocity) + spin_length(new.1 - path.spin) * own.outer_radius;
            // The pair always gets new paths, which is what has it certified again.
            let turns = member.is_free
                && (place < 2 || self.is_sound && change * self.left > 1e-4 * own.inner_radius);
            let new = if turns && self.is_sound { new } else { (path.velocity, path.spin) };
            self.turns.extend(turns.then_some((member.body, new)));
            member.kept.1 = carried(own, member.kept.1, new.1 * self.left);
        }
    }

    /// Stores the new velocities and the impulses.
    pub(crate) fn apply(&self, state: &mut State) {
        if !self.is_sound {
            return;
        }
        for member in self.members.iter().filter(|own| own.is_pushed && !own.is_jointed) {
            let own = &mut state.bodies.states[member.body];
            (own.velocity, own.spin) = (member.kept.0 + member.pending, member.kept.1);
            own.history.leans_on = member.leans_on.unwrap_or(own.history.leans_on);
        }
        for own in self.joined.iter().filter(|own| own.impulse != Vector::ZERO) {
            let Joined { link: Link { colliders, pieces, normal }, point, impulse, .. } = *own;
            let bodies = colliders.each(|collider| state.bodies.colliders[collider].body);
            let parts = [0, 1]
                .each(|side| state.bodies.part_at(colliders[side], pieces[side], point, self.now));
            state.contacts.add_blow(
                &mut state.bodies,
                Blow { bodies, parts, point, normal, impulse, earlier: [NONE; 2] },
            );
        }
    }
}
