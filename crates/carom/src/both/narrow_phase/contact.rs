//! Two colliders within the margin of each other, and the points at which they are.

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::body::{Bodies, BodyKind, ColliderState, Part};
use super::dim::{DVector, Vector, compose, matrix, narrow, rotate, small_angle_between, widen};
use super::index::Pose;
use super::query::{Frame, MOST_POINTS, Patch, PiecePair, near_pairs};
use crate::base::id::NONE;
use crate::base::tuning::Tuning;

/// A normal is on the solid side of a one-way piece if its cosine with that side is above this.
const SOLID_SIDE: f64 = 0.5;

/// Impulses carry over to a new measurement while the cosine between the normals is above this.
const SAME_NORMAL: f32 = 0.95;

/// Two colliders within the margin. The first is the larger, so that its axes are the steadier.
#[derive(Clone, Debug)]
pub(crate) struct Contact {
    pub(crate) colliders: [u32; 2],
    pub(crate) bodies: [u32; 2],
    /// How events name the two, which outlasts their removal.
    pub(crate) parts: [Part; 2],
    pub(crate) friction: f32,
    pub(crate) restitution: f32,
    /// The least gap of any touch that is not on the open side of a one-way piece.
    pub(crate) gap: f32,
    /// No pair of its pieces has a smaller allowance.
    pub(crate) allowance: f32,
    /// Whether it has begun and not ended.
    pub(crate) touching: bool,
    /// Whether it was measured in this step, and not carried over.
    pub(crate) fresh: bool,
    /// The second body in the axes of the first, when it was measured.
    measured_at: Option<Pose>,
    pub(crate) touches: Manifolds,
}

/// Two convex shapes have one.
pub(crate) type Manifolds = SmallVec<[Manifold; 1]>;

/// What the step does with a touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The solver holds it apart.
    Solved,
    /// It closes too fast for the solver, and is left to the impacts.
    Fast,
    /// Its normal points across a flush join, and another touch carries the body.
    Ghost,
    /// It is on the open side of a one-way piece.
    Open,
}

/// The manifold of one pair of pieces.
#[derive(Clone, Debug)]
pub(crate) struct Manifold {
    pub(crate) pieces: [u32; 2],
    pub(crate) role: Role,
    pub(crate) normal: Vector,
    /// Whether `normal` is, for this step, that of a flush surface. Then it proves no gap.
    pub(crate) is_levelled: bool,
    local_normal: Vector,
    radii: [f32; 2],
    pub(crate) gap: f32,
    /// The fastest approach of any point.
    pub(crate) closing_speed: f32,
    /// The impulses of one substep on the second body, along the surface and about the normal.
    pub(crate) friction_impulse: Vector,
    pub(crate) twist_impulse: f32,
    /// Where the solver has it in this step, or `NONE`.
    pub(crate) seat: u32,
    pub(crate) points: ArrayVec<Point, MOST_POINTS>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    /// On each core, in its body's axes. A ball's is its centre, which rolling does not move.
    anchors: [Vector; 2],
    /// From the second body's centre to its surface, in world axes.
    pub(crate) arm: Vector,
    pub(crate) gap: f32,
    /// The impulse of one substep along the normal.
    pub(crate) impulse: f32,
}

impl Contact {
    /// A contact that has not been measured.
    pub(crate) fn new(bodies: &Bodies, [i, j]: [u32; 2]) -> Self {
        let rank = |index: u32| (bodies.colliders[index].outer_radius, !index);
        let colliders = if rank(i) >= rank(j) { [i, j] } else { [j, i] };
        Self {
            colliders,
            bodies: colliders.map(|collider| bodies.colliders[collider].body),
            parts: colliders.map(|collider| bodies.named_part(collider, 0)),
            friction: 0.0,
            restitution: 0.0,
            gap: f32::INFINITY,
            allowance: 0.0,
            touching: false,
            fresh: false,
            measured_at: None,
            touches: SmallVec::new(),
        }
    }

    /// Brings the touches up to date with the poses and velocities.
    #[inline]
    pub(crate) fn update(&mut self, bodies: &Bodies, tuning: &Tuning, any_edits: bool) {
        let [a, b] = self.bodies.map(|body| bodies.central_pose(body));
        let relative = Pose {
            position: a.to_local(b.position),
            rotation: compose(a.rotation.inverse(), b.rotation),
        };
        let swing_radius = bodies.states[self.bodies[1]].swing_radius;
        let has_drifted = |then: Pose| {
            let swing = small_angle_between(then.rotation, relative.rotation) * swing_radius;
            let room = tuning.drift().min(0.25 * self.allowance) - swing;
            room <= 0.0 || then.position.distance_squared(relative.position) > room * room
        };
        self.fresh = self.measured_at.is_none_or(has_drifted)
            || (any_edits && self.colliders.iter().any(|&index| bodies.colliders[index].edited));
        if self.fresh {
            self.measure(bodies, tuning);
            self.measured_at = Some(relative);
        }
        self.follow(bodies, [a, b], tuning);
    }

    #[inline(never)]
    fn measure(&mut self, bodies: &Bodies, tuning: &Tuning) {
        let [a, b] = self.colliders.map(|collider| &bodies.colliders[collider]);
        (self.friction, self.restitution) = (
            a.material(0).friction_with(b.material(0)),
            a.material(0).restitution_with(b.material(0)),
        );
        let frames = [a, b].map(|collider| bodies.path(collider.body).frame_of(collider));
        let (frame, margin) = (frames[0].sees(&frames[1]), f64::from(tuning.margin));
        // New touches go after the old ones, so that measuring again reuses the memory.
        let single = a.shape.as_convex().is_some() && b.shape.as_convex().is_some();
        let (old, mut kept) = (self.touches.len(), false);
        self.allowance = f32::INFINITY;
        near_pairs([&a.shape, &b.shape], &frame, margin, |pair| {
            if let Some(patch) = pair.difference(&frame).patch(margin) {
                let mut touch = Manifold::new([a, b], pair, &patch, &frame);
                let before = self.touches[..old].iter().find(|old| old.pieces == pair.indices);
                let was_solid = before.map_or(self.touching, |old| old.role != Role::Open);
                let is_through =
                    (!was_solid || has_character([a, b])) && touch.gap < -through_depth(tuning);
                if is_open(
                    [a, b],
                    pair,
                    [patch.normal, frame.local_vector(patch.normal)],
                    is_through,
                ) {
                    touch.role = Role::Open;
                } else if let Some(before) = before {
                    touch.inherit(before, tuning);
                }
                self.allowance = self.allowance.min(allowance([a, b], pair));
                kept = single && old == 1;
                if kept { self.touches[0] = touch } else { self.touches.push(touch) }
            }
            margin
        });
        if !kept {
            self.touches.drain(..old);
        }
    }

    /// Carries the anchors along with their bodies.
    #[inline(always)]
    fn follow(&mut self, bodies: &Bodies, [a, b]: [Pose; 2], tuning: &Tuning) {
        let (turn_a, turn_b) = (matrix(a.rotation), matrix(b.rotation));
        let [state_a, state_b] = self.bodies.map(|body| &bodies.states[body]);
        let apart = b.position - a.position;
        self.gap = f32::INFINITY;
        for touch in &mut self.touches {
            let normal = turn_a * touch.local_normal;
            (touch.normal, touch.gap, touch.closing_speed) =
                (normal, f32::INFINITY, f32::NEG_INFINITY);
            touch.is_levelled = false;
            for point in &mut touch.points {
                point.arm = turn_b * point.anchors[1] - normal * touch.radii[1];
                let from_a = apart + point.arm;
                point.gap = (from_a - turn_a * point.anchors[0]).dot(normal) - touch.radii[0];
                let closing =
                    (state_a.velocity_at(from_a) - state_b.velocity_at(point.arm)).dot(normal);
                touch.gap = touch.gap.min(point.gap);
                touch.closing_speed = touch.closing_speed.max(closing);
            }
            if touch.role != Role::Open {
                self.gap = self.gap.min(touch.gap);
            }
            if matches!(touch.role, Role::Solved | Role::Fast) {
                // The impacts time a bounce exactly, and see whether a gap is really closed.
                let reach = if self.touching { tuning.slop } else { 0.0 };
                let is_pressed = self.restitution == 0.0 && touch.gap <= reach;
                let is_slow = touch.closing_speed <= tuning.bounce_speed;
                touch.set_role(if is_slow || is_pressed { Role::Solved } else { Role::Fast });
            }
        }
    }

    #[inline]
    pub(crate) fn touch(&self, colliders: [u32; 2], [i, j]: [u32; 2]) -> Option<&Manifold> {
        let pieces = if colliders == self.colliders { [i, j] } else { [j, i] };
        self.touches.iter().find(|touch| touch.pieces == pieces)
    }
}

impl Manifold {
    fn new(
        colliders: [&ColliderState; 2],
        pair: PiecePair<'_>,
        patch: &Patch,
        frame: &Frame,
    ) -> Self {
        let radii = pair.pieces.map(|piece| piece.radius);
        let to_body =
            |collider: &ColliderState, point: DVector| collider.pose.to_world(narrow(point));
        let points = patch.points.iter().map(|&(on_a, gap)| {
            let core_a = on_a - patch.normal * f64::from(radii[0]);
            let core_b = frame.local_point(on_a + patch.normal * (gap + f64::from(radii[1])));
            let anchors = [to_body(colliders[0], core_a), to_body(colliders[1], core_b)];
            Point { anchors, arm: Vector::ZERO, gap: gap as f32, impulse: 0.0 }
        });
        let points: ArrayVec<Point, MOST_POINTS> = points.collect();
        Self {
            pieces: pair.indices,
            role: Role::Solved,
            normal: Vector::ZERO,
            is_levelled: false,
            local_normal: rotate(colliders[0].pose.rotation, narrow(patch.normal)),
            radii,
            gap: points.iter().fold(f32::INFINITY, |least, point| least.min(point.gap)),
            closing_speed: 0.0,
            friction_impulse: Vector::ZERO,
            twist_impulse: 0.0,
            seat: NONE,
            points,
        }
    }

    /// Takes over the impulses of an earlier measurement: each goes to the nearest new point.
    fn inherit(&mut self, before: &Self, tuning: &Tuning) {
        if self.local_normal.dot(before.local_normal) < SAME_NORMAL && self.points.len() > 1 {
            return;
        }
        (self.friction_impulse, self.twist_impulse) =
            (before.friction_impulse, before.twist_impulse);
        for old in &before.points {
            let apart = |point: &Point| point.anchors[1].distance_squared(old.anchors[1]);
            let nearest = self.points.iter_mut().min_by(|p, q| apart(p).total_cmp(&apart(q)));
            if let Some(point) = nearest.filter(|point| point.gap <= tuning.parting()) {
                point.impulse += old.impulse;
            }
        }
    }

    /// Takes the normal of the surface that the touch is flush with.
    pub(crate) fn level(&mut self, normal: Vector) {
        let shift = (self.normal - normal) * self.radii[1];
        self.points.iter_mut().for_each(|point| point.arm += shift);
        (self.normal, self.is_levelled) = (normal, true);
    }

    #[inline(always)]
    pub(crate) fn set_role(&mut self, role: Role) {
        self.role = role;
        if role != Role::Solved {
            self.forget_impulses();
        }
    }

    pub(crate) fn forget_impulses(&mut self) {
        (self.friction_impulse, self.twist_impulse) = (Vector::ZERO, 0.0);
        self.points.iter_mut().for_each(|point| point.impulse = 0.0);
    }

    /// The arm of the deepest point.
    pub(crate) fn deepest_arm(&self) -> Vector {
        let deepest = self.points.iter().min_by(|p, q| p.gap.total_cmp(&q.gap));
        deepest.map_or(Vector::ZERO, |point| point.arm)
    }

    pub(crate) fn is_solid(&self) -> bool {
        matches!(self.role, Role::Solved | Role::Fast)
    }
}

/// How deep a pair of pieces may overlap.
#[inline]
pub(crate) fn allowance([a, b]: [&ColliderState; 2], pair: PiecePair<'_>) -> f32 {
    a.allowance(pair.pieces[0]).min(b.allowance(pair.pieces[1]))
}

/// Whether a one-way piece lets the other through, given the normal in the axes of each, and
/// whether the other is already on its way through.
#[inline]
pub(crate) fn is_open(
    colliders: [&ColliderState; 2],
    pair: PiecePair<'_>,
    [in_a, in_b]: [DVector; 2],
    is_through: bool,
) -> bool {
    [(0, in_a), (1, -in_b)].into_iter().any(|(side, outward)| {
        let solid = colliders[side].solid_side(pair.indices[side]);
        solid.is_some_and(|solid| is_through || !faces_solid_side(solid, outward))
    })
}

/// Whether an `outward` normal is on the side of a one-way piece that faces along `solid`.
#[inline]
pub(crate) fn faces_solid_side(solid: Vector, outward: DVector) -> bool {
    widen(solid).dot(outward) >= SOLID_SIDE
}

/// What is deeper than this in a one-way piece, and not carried by it, is on its way through.
#[inline]
pub(crate) fn through_depth(tuning: &Tuning) -> f32 {
    2.0 * tuning.margin
}

#[inline(always)]
pub(crate) fn has_character([a, b]: [&ColliderState; 2]) -> bool {
    (a.kind == BodyKind::Character) | (b.kind == BodyKind::Character)
}
