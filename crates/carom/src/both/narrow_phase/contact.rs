//! Two colliders within the margin of each other, and their manifolds.

use smallvec::SmallVec;

use super::body::{Bodies, BodyKind, ColliderState, Part};
use super::constraint::Surface;
use super::dim::{
    NO_SPIN, Vector, compose, narrow, rotate, small_angle_between, spin_cross, spin_length, widen,
};
use super::manifold::{Manifold, Role, allowance};
use super::math::Pose;
use super::one_way::Meeting;
use super::query::near_pairs;
use super::shape::{Convex, Core};
use super::{depenetration, rocking};
use crate::base::each::Each;
use crate::base::tuning::{
    FACE_SLACK, FAR_OUT, MOST_DEEP, POINT_SPACING, TOLD_DEPTH, Tolerance, Tuning,
};

/// Two colliders within the margin. The first is the larger, so that its axes are the steadier.
#[derive(Clone, Debug)]
pub(crate) struct Contact {
    pub(crate) colliders: [u32; 2],
    pub(crate) bodies: [u32; 2],
    /// How events name the two, which outlasts their removal.
    pub(crate) parts: [Part; 2],
    pub(crate) tolerance: Tolerance,
    /// The least of any manifold that is not on the open side of a one-way piece.
    pub(crate) separation: f32,
    /// No pair of its pieces has a smaller allowance. It is zero until it is measured.
    pub(crate) allowance: f32,
    /// No point has moved further against the other body since it was measured.
    pub(crate) drift: f32,
    /// Whether it has begun and not ended.
    pub(crate) touching: bool,
    /// Whether it was measured in this step, and not carried over.
    pub(crate) fresh: bool,
    /// Whether the two were put down through each other, and are being pushed apart as wholes.
    pub(crate) is_entangled: bool,
    /// Whether the second was put down deep in ground, and is on its way out.
    pub(crate) is_buried: bool,
    /// Whether any of its manifolds is left to the sweep.
    pub(crate) is_swept: bool,
    /// Whether any turn outdates it, as it does the line on which a can rolls.
    pub(super) follows_spin: bool,
    /// The second body in the axes of the first, when it was measured.
    pub(super) measured_at: Option<Pose>,
    /// The centre of the second collider's ball, and how far a turn about that moves its surface.
    pub(super) ball: (Vector, f32),
    pub(crate) manifolds: Manifolds,
}

/// Two convex shapes have one.
pub(crate) type Manifolds = SmallVec<[Manifold; 1]>;

impl Contact {
    /// A contact that has not been measured.
    pub(super) fn new(bodies: &Bodies, pair: [u32; 2], tuning: &Tuning) -> Self {
        let colliders = bodies.larger_first(pair);
        Self {
            colliders,
            bodies: colliders.each(|collider| bodies.colliders[collider].body),
            parts: colliders.each(|collider| bodies.named_part(collider, 0)),
            tolerance: bodies.tolerance(colliders, tuning),
            separation: f32::INFINITY,
            allowance: 0.0,
            drift: 0.0,
            touching: false,
            fresh: false,
            is_entangled: false,
            is_buried: false,
            is_swept: false,
            follows_spin: false,
            measured_at: None,
            ball: (Vector::ZERO, 0.0),
            manifolds: SmallVec::new(),
        }
    }

    /// Brings the manifolds up to date with the poses and velocities.
    #[inline]
    pub(super) fn update(
        &mut self,
        bodies: &Bodies,
        gravity: Vector,
        tuning: &Tuning,
        any_edits: bool,
    ) {
        let base = bodies.path(self.bodies[0]).center;
        let [a, b] = self.bodies.each(|body| bodies.central_pose(body).seen_from(base));
        let states = self.bodies.each(|body| &bodies.states[body]);
        let relative = Pose {
            position: a.to_local(b.position),
            rotation: compose(a.rotation.inverse(), b.rotation),
        };
        self.drift = self.measured_at.map_or(f32::INFINITY, |then| {
            let (center, radius) = self.ball;
            let place = |pose: Pose| {
                if center == Vector::ZERO { pose.position } else { pose.to_world(center) }
            };
            small_angle_between(then.rotation, relative.rotation) * radius
                + place(then).distance(place(relative))
        });
        let is_edited =
            any_edits && self.colliders.iter().any(|&index| bodies.colliders[index].edited);
        // Far from the first body's centre, `f32` can neither follow the points nor tell their drift.
        let is_far = b.position.abs().max_element() > FAR_OUT * self.tolerance.margin;
        // Two corners that were apart may be passing each other, and not meeting.
        let leans_on_air =
            |own: &Manifold| own.total_impulse > 0.0 && own.measured_separation > 0.0;
        self.fresh = self.drift >= self.tolerance.drift().min(0.25 * self.allowance)
            || (self.follows_spin && states.iter().any(|own| own.spin != NO_SPIN))
            || is_far
            || is_edited
            || self.manifolds.iter().any(leans_on_air);
        if self.fresh {
            let unedited = is_edited.then(|| self.unedited_separation([a, b])).flatten();
            self.measure(bodies, (gravity, tuning), relative, is_edited, unedited);
            (self.measured_at, self.drift) = (Some(relative), 0.0);
        }
        (self.separation, self.is_swept) = (f32::INFINITY, false);
        let in_crowd = bodies.in_crowd(self.bodies);
        // A row for a corner that lies ahead of a ball would throw it off its track.
        let is_on_track = self.touching
            && self.manifolds.len() > 1
            && !states[0].kind.is_pushed()
            && bodies.colliders[self.colliders[1]].is_round;
        for manifold in &mut self.manifolds {
            let loaded = manifold.follow([a, b], is_far, |arms| {
                states[0].velocity_at(arms[0]) - states[1].velocity_at(arms[1])
            });
            if manifold.role != Role::Open {
                self.separation = self.separation.min(manifold.separation);
            }
            if !manifold.is_solid() {
                continue;
            }
            let (Tolerance { slop, graze, .. }, timestep) = (self.tolerance, tuning.timestep);
            // A row for points that are apart also stops what would only have passed by. That is
            // harmless while they hardly move, and is lost in a crowd.
            let is_slow = |speed: f32| {
                // What gravity adds in a step is no sign of motion, though it carries a grain its
                // own length.
                let fall = 2.0 * bodies.pressing(self.bodies, manifold.normal, gravity) * timestep;
                (speed - fall) * timestep <= slop
            };
            let speed = || {
                let swing: f32 =
                    states.iter().map(|own| spin_length(own.spin) * own.swing_radius).sum();
                states[0].velocity.distance(states[1].velocity) + swing
            };
            // A hit that falls on the start of a step is as much an impact as any other.
            let is_sure = loaded.is_some()
                || in_crowd
                || manifold.is_deep
                || manifold.separation <= graze
                    && (self.touching || is_slow(manifold.closing_speed))
                || !is_on_track && is_slow(speed());
            let bounces = Surface::is_elastic(manifold.surface.restitution, in_crowd) && {
                let pressing = bodies.pressing(self.bodies, manifold.normal, gravity);
                let speed = loaded.unwrap_or(manifold.closing_speed);
                !manifold.is_deep && manifold.surface.bounces(speed, pressing, slop, timestep)
            };
            manifold.set_role(if is_sure && !bounces { Role::Solved } else { Role::Swept });
            self.is_swept |= manifold.role == Role::Swept;
        }
    }

    #[inline(never)]
    fn measure(
        &mut self,
        bodies: &Bodies,
        (gravity, tuning): (Vector, &Tuning),
        relative: Pose,
        is_edited: bool,
        unedited: Option<f32>,
    ) {
        let colliders @ [a, b] = self.colliders.each(|collider| &bodies.colliders[collider]);
        let paths = self.bodies.each(|body| bodies.path(body));
        let frame = paths[0].frame_of(a).sees(&paths[1].frame_of(b));
        self.tolerance = bodies.tolerance(self.colliders, tuning);
        self.ball = (b.ball_center, b.own_swing_radius());
        if self.is_entangled {
            if depenetration::is_still_deep(colliders, &frame) {
                return entangle(self, colliders, relative.position);
            }
            self.is_entangled = false;
            self.manifolds.clear();
        }
        let down = || {
            let pull = bodies.states[b.body].acceleration(gravity).normalize_or_zero();
            rotate(paths[0].offset_of(a).rotation.inverse(), pull)
        };
        if self.is_buried {
            self.lift(colliders, (&frame, relative.position, down()), is_edited);
            if self.is_buried {
                return;
            }
        }
        let (tolerance, margin) = (self.tolerance, f64::from(self.tolerance.margin));
        let slack = FACE_SLACK * tolerance.graze;
        let may_be_deep = a.kind == BodyKind::Dynamic && b.kind == BodyKind::Dynamic;
        let was_put_down = is_edited || self.measured_at.is_none();
        // New manifolds go after the old ones, so that measuring again reuses the memory.
        let single = a.shape.as_convex().is_some() && b.shape.as_convex().is_some();
        let is_curved = |piece: &Convex| matches!(piece.core, Core::Smooth(_));
        // A ball has one point on each piece, and none to favour.
        let rolls = !single
            && !b.is_round
            && b.shape.as_convex().is_some_and(|own| own.radius > 0.0 || is_curved(own));
        let (old, mut kept, mut deep) = (self.manifolds.len(), false, 0);
        (self.allowance, self.follows_spin) = (f32::INFINITY, false);
        near_pairs([&a.shape, &b.shape], &frame, margin, |pair| {
            let before = self.manifolds[..old].iter().find(|old| old.pieces == pair.indices);
            let hint = before.map(|own| {
                (
                    widen(rotate(a.pose.rotation.inverse(), own.local_normal)),
                    own.total_impulse > 0.0,
                )
            });
            let found = pair.difference(&frame).patch_near(hint, margin, slack.into());
            let Some(patch) = found else { return margin };
            let dome = rocking::dome(colliders, pair).map(|radius| (radius, b));
            let wide =
                dome.and_then(|dome| rocking::dome_patch(dome, pair, (&frame, &patch), &tolerance));
            let (dome, patch) = (dome.filter(|_| wide.is_none()), wide.unwrap_or(patch));
            let surface = Surface::of(colliders, paths, pair.indices);
            let mut manifold = Manifold::new(colliders, pair, &patch, &frame, surface);
            manifold.measured_separation -= slack;
            let roll = || {
                let [of_a, of_b] = self.bodies.each(|body| bodies.states[body].spin);
                let (axes, normal) = (paths[0].offset_of(a).rotation, narrow(patch.normal));
                let roll = spin_cross((of_b - of_a) * tuning.timestep, rotate(axes, normal));
                widen(rotate(axes.inverse(), roll))
            };
            let has_rim = pair.pieces.into_iter().any(Convex::has_rim);
            let fall = || {
                let pull = bodies.states[b.body].acceleration(gravity).length();
                pull * tuning.timestep * tuning.timestep
            };
            if has_rim {
                manifold.surface.rolling_resistance +=
                    rocking::levers(colliders, pair, &frame, &patch, (roll(), fall()));
            }
            if let Some([rolling, twisting]) = dome.and_then(|dome| {
                let scales = (tolerance.slop, fall());
                rocking::dome_levers(dome, pair.pieces[1], (&frame, &patch), roll, scales)
            }) {
                manifold.surface.rolling_resistance += rolling;
                manifold.surface.spinning_resistance += twisting * surface.friction;
                self.follows_spin = true;
            }
            self.follows_spin |=
                (has_rim && manifold.points.len() <= 2) || surface.velocity != Vector::ZERO;
            let (allowance, separation) = (allowance(colliders, pair), manifold.separation);
            if Meeting::is_one_way(colliders, pair) && {
                let is_carried = before.map_or(self.touching, |old| old.role != Role::Open);
                let [of_a, of_b] = self.bodies.each(|body| bodies.states[body].velocity);
                let velocity = rotate(paths[0].offset_of(a).rotation.inverse(), of_b - of_a);
                let (frame, normal) = (&frame, patch.normal);
                Meeting { colliders, pair, frame, normal, separation, velocity }
                    .is_open(is_carried, &tolerance)
            } {
                manifold.role = Role::Open;
            } else {
                if let Some(before) = before {
                    if has_rim && !is_edited && bodies.in_crowd(self.bodies) {
                        manifold.keep_points(
                            before,
                            relative,
                            tolerance.parting(),
                            POINT_SPACING * b.outer_radius,
                        );
                    }
                    if !rolls {
                        manifold.inherit(before, tolerance.parting());
                    }
                }
                let was_deep = before.is_some_and(|before| before.is_deep);
                manifold.is_deep = may_be_deep
                    && (was_deep || was_put_down)
                    && depenetration::is_deep(separation, allowance, was_deep);
                deep += usize::from(manifold.is_deep);
            }
            self.allowance = self.allowance.min(allowance);
            kept = single && old == 1;
            if kept {
                self.manifolds[0] = manifold
            } else {
                self.manifolds.push(manifold)
            }
            if deep > MOST_DEEP { -1.0 } else { margin }
        });
        if rolls {
            let (before, now) = self.manifolds.split_at_mut(old);
            before.iter().for_each(|own| own.hand_on(now, tolerance.parting()));
        }
        if !kept {
            self.manifolds.drain(..old);
        }
        if deep > 0 && !depenetration::agree(&self.manifolds, colliders) {
            entangle(self, colliders, relative.position);
        } else if was_put_down && self.has_sunk(colliders, unedited) {
            self.lift(colliders, (&frame, relative.position, down()), is_edited);
        }
    }

    /// Its impulses are those of a step, whose length has changed by this factor.
    pub(crate) fn scale_impulses(&mut self, factor: f32) {
        for manifold in &mut self.manifolds {
            manifold.friction = manifold.friction.times(factor);
            manifold.points.iter_mut().for_each(|point| point.impulse *= factor);
        }
    }

    #[inline]
    pub(crate) fn manifold(&self, pieces: [u32; 2]) -> Option<&Manifold> {
        self.manifolds.iter().find(|manifold| manifold.pieces == pieces)
    }

    /// Takes a manifold from a hit that is to come, in place of any for the same pieces.
    pub(crate) fn foresee(&mut self, manifold: Manifold) {
        self.manifolds.retain(|old| old.pieces != manifold.pieces);
        self.manifolds.push(manifold);
        self.allowance = 0.0;
    }
}

#[inline(always)]
pub(super) fn is_composite(bodies: &Bodies, pair: [u32; 2]) -> bool {
    pair.iter().any(|&collider| bodies.colliders[collider].shape.as_convex().is_none())
}

/// Leaves a contact one manifold, between the centres. `center` is the second body's, in the axes
/// of the first.
fn entangle(contact: &mut Contact, [a, b]: [&ColliderState; 2], center: Vector) {
    let normal = center.try_normalize().unwrap_or_else(|| depenetration::scattered(contact.bodies));
    let depth = TOLD_DEPTH * a.outer_radius.min(b.outer_radius);
    let pieces = contact.manifolds.iter().find(|own| own.is_deep).map_or([0; 2], |own| own.pieces);
    contact.manifolds.clear();
    contact.manifolds.push(Manifold::between_centers(pieces, center, normal, depth));
    (contact.is_entangled, contact.allowance) = (true, 0.0);
}
