//! Which bodies and constraints an impact's cluster takes in.

use arrayvec::ArrayVec;

use super::super::body::{BodyKind, ColliderState};
use super::super::constraint::{Anchor, SolverBody, Surface, levelling};
use super::super::dim::{DVector, NO_SPIN, Vector, narrow, rotated_inertia, spin_length, widen};
use super::super::flush::add_simultaneous;
use super::super::links::Link;
use super::super::query::{Difference, MOST_POINTS};
use super::{Access, Cluster, Impact, Joined, Member, Setting, State, carried, fallen_share};
use crate::base::each::Each;
use crate::base::id::NONE;
use crate::base::tuning::{
    ALLOWANCE, COPLANAR, CROWD_GRAZE, FEW_MEMBERS, LONE_HITS, MOST_LINKS, MOST_MEMBERS, SAME_LINK,
    Tolerance,
};

impl Cluster {
    /// Only a hit on several points, or by a body of several pieces or a jointed one, may be one of
    /// several.
    pub(super) fn join_simultaneous(
        &mut self,
        state: &State,
        impact: &Impact,
        setting: Setting<'_>,
    ) {
        let colliders @ [a, b] = impact.colliders.each(|own| &state.bodies.colliders[own]);
        let is_composite = |own: &&ColliderState| !own.is_only || own.shape.as_convex().is_none();
        let is_wide = self.system.constraints[0].normals().len() > 1;
        let is_grounded = !(a.kind.is_pushed() && b.kind.is_pushed());
        let may_be_several = colliders
            .iter()
            .any(|own| is_composite(own) && (is_wide || own.kind == BodyKind::Dynamic))
            || (is_wide || !self.struck.is_empty()) && is_grounded;
        if may_be_several
            && setting.strain.chatter <= LONE_HITS
            && !state.bodies.in_crowd([a.body, b.body])
        {
            let mut links = std::mem::take(&mut self.simultaneous);
            let jointed = self.members.iter().filter(|own| own.is_jointed).map(|own| own.body);
            add_simultaneous(state, (impact, jointed.filter(|_| is_grounded)), &mut links);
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

    /// Adds the points at which the pieces of `link` touch now, and their bodies.
    pub(super) fn join(
        &mut self,
        state: &State,
        link: Link,
        impact: Option<&Impact>,
        tolerance: &Tolerance,
        setting: Setting<'_>,
    ) {
        self.seen.push(link);
        let (bodies, timestep) = (&state.bodies, state.tuning.timestep);
        let colliders = link.colliders.each(|collider| &bodies.colliders[collider]);
        let pair = colliders.each(|own| own.body);
        let surface = Surface::of(colliders, pair.each(|body| bodies.path(body)), link.pieces);
        let is_elastic = Surface::is_elastic(surface.restitution, bodies.in_crowd(pair));
        self.is_fed |= surface.restitution > 1.0 || surface.velocity != Vector::ZERO;
        let reach = match impact {
            _ if setting.strain.chatter < LONE_HITS || is_elastic => tolerance.slop,
            Some(_) => colliders[1].outer_radius,
            None => tolerance.margin,
        };
        let Some((normal, points)) = self.measure(state, &link, impact, reach) else { return };
        let places = pair.each(|body| self.member(state, body, setting));
        let anchor = |&(point, separation): &(DVector, f32)| {
            // An arm along the normal must be exactly so, or rounding would set a ball spinning.
            let arms = [0, 1].each(|side| {
                let arm = narrow(point - self.members[places[side]].center);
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
        // A bounce off a target that recedes would lose energy.
        if !bounces && anchors.len() > 1 {
            let spins = places.each(|place| self.system.bodies[place].spin);
            let least = anchors.iter().fold(f32::MAX, |least, own| least.min(own.separation));
            for (row, anchor) in self.system.rows[first..].iter_mut().zip(&anchors) {
                for (side, up) in [-normal, normal].into_iter().enumerate() {
                    let above = anchor.separation - least;
                    row.target =
                        row.target.min(levelling(spins[side], anchor.arms[side], up, above));
                }
            }
        }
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
    ) -> Option<(Vector, ArrayVec<(DVector, f32), MOST_POINTS>)> {
        let [a, b] = link.colliders.each(|collider| &state.bodies.colliders[collider]);
        if let Some(impact) = impact.filter(|_| a.is_round || b.is_round) {
            return Some((
                impact.normal,
                [(impact.point, impact.separation)].into_iter().collect(),
            ));
        }
        let [of_a, of_b] =
            [a, b].each(|own| state.bodies.path(own.body).motion_of(own, self.now).frame);
        let (piece_a, piece_b) = (a.shape.piece(link.pieces[0]), b.shape.piece(link.pieces[1]));
        let difference = Difference { a: &piece_a, b: &piece_b, frame: &of_a.sees(&of_b) };
        let patch = match impact {
            Some(impact) => {
                let deepest = (of_a.local_point(impact.point), impact.separation.into());
                difference.patch_around(
                    of_a.local_vector(widen(impact.normal)),
                    deepest,
                    reach.into(),
                )
            }
            None => difference.patch(reach.into())?,
        };
        let normal = narrow(of_a.vector(patch.normal));
        let points = patch.points.iter().map(|&(on_a, gap)| (of_a.point(on_a), gap as f32));
        // A ball's way turns a normal from it. One that has turned against it is that of a join's
        // edge, where the link has that of the surface.
        let is_edge = b.is_round
            && !a.kind.is_pushed()
            && state.bodies.path(b.body).velocity.dot(normal - link.normal) < 0.0;
        let least = if is_edge { COPLANAR } else { SAME_LINK };
        (impact.is_some() || normal.dot(link.normal) >= least).then(|| (normal, points.collect()))
    }

    /// The place of a body among the members, which it joins if it is new.
    #[inline]
    pub(super) fn member(
        &mut self,
        state: &State,
        body: u32,
        Setting { zones, .. }: Setting<'_>,
    ) -> usize {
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
        let (pull, timestep) = (own.acceleration(state.gravity), state.tuning.timestep);
        let mut pending = if flies { pull * (timestep - self.now) } else { Vector::ZERO };
        if flies && path.earlier != NONE {
            // Taking off more than it was to gain would send it upward.
            pending *= fallen_share(state, body);
        }
        let travelled = (path.velocity_at(center, self.now), path.spin);
        let is_first_leg = flies && path.earlier == NONE;
        let start = if is_pushed {
            (
                own.velocity - pending,
                if is_first_leg {
                    path.spin
                } else {
                    carried(own, own.spin, path.spin * -self.left)
                },
            )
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
            leans_on: None,
            is_pushed,
            is_free,
            is_expanded: !is_pushed,
            is_jointed: false,
        });
        self.system.bodies.push(SolverBody::new(start, own.inverse_mass, inverse_inertia));
        self.members.len() - 1
    }

    /// Joins what touches each member that the impact has moved enough to matter. Returns whether
    /// that added any constraints.
    pub(super) fn expand(
        &mut self,
        access: &mut Access<'_>,
        slop_speed: f32,
        setting: Setting<'_>,
    ) -> Option<bool> {
        let (known, most) = (
            self.joined.len(),
            MOST_MEMBERS.min(FEW_MEMBERS << (setting.strain.chatter / 2).min(8)),
        );
        for place in 0..self.members.len() {
            let (member, now) = (self.members[place], self.system.bodies[place]);
            let own = &access.state().bodies.states[member.body];
            let change = now.velocity.distance(now.free.0)
                + spin_length(now.spin - now.free.1) * own.swing_radius;
            // In a crowd, what the neighbours' room can take waits for the solver.
            let is_lenient = own.history.is_crowded && setting.strain.chatter <= LONE_HITS;
            let harmless = match is_lenient {
                true => 0.5 * CROWD_GRAZE * ALLOWANCE * own.inner_radius / self.left,
                // A mechanism finds its next leg as if it were free, and would sink into all else.
                false if place < 2 || member.is_jointed => -1.0,
                false => slop_speed,
            };
            if member.is_expanded || change <= harmless {
                continue;
            }
            (self.members[place].is_expanded, self.has_read_links) = (true, true);
            let (state, links) = access.links()?;
            for link in links.of(state.bodies.states[member.body].slot, MOST_LINKS) {
                let has_room = |&collider: &u32| {
                    let collider = &state.bodies.colliders[collider];
                    // A character that is not lent gives way when it is hit, and so is no wall.
                    match collider.kind {
                        BodyKind::Character => state.bodies.states[collider.body].is_dynamic(),
                        // A sleeper is only near. If it is hit, that impact wakes it.
                        BodyKind::Dynamic if !state.bodies.states[collider.body].is_awake() => {
                            false
                        }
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
        Some(self.joined.len() > known)
    }
}
