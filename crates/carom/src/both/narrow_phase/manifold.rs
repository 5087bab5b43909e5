//! The points at which two pieces touch, and the impulses that they carry from step to step.

use arrayvec::ArrayVec;

use super::body::ColliderState;
use super::constraint::{Anchor, Surface, friction::Impulses};
use super::dim::{DVector, Vector, matrix, narrow, rotate};
use super::math::Frame;
use super::math::Pose;
use super::query::{MOST_POINTS, Patch, PiecePair};
use crate::base::each::Each;
use crate::base::tuning::{PAIR_ALLOWANCE, PARALLEL, SAME_NORMAL, SPARE_POINT};

/// What the step does with a manifold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The solver keeps it apart.
    Solved,
    /// It would bounce, or it may only pass by: the sweep finds if and when it hits.
    Swept,
    /// Its normal points across a flush join, and another manifold carries the body.
    Ghost,
    /// It is on the open side of a one-way piece.
    Open,
}

#[derive(Clone, Debug)]
pub(crate) struct Manifold {
    pub(crate) pieces: [u32; 2],
    pub(crate) role: Role,
    /// Whether `normal` is, for this step, not the one between the pieces as they lie: it is that
    /// of a flush surface, or of a hit that is to come. Then it proves no separation.
    pub(crate) is_borrowed: bool,
    /// Whether two dynamic pieces were put down past their allowance, and have yet to part.
    pub(crate) is_deep: bool,
    pub(crate) normal: Vector,
    pub(super) local_normal: Vector,
    /// From the first body's centre to the second's.
    pub(crate) apart: Vector,
    pub(super) radii: [f32; 2],
    pub(crate) separation: f32,
    /// A lower bound of the same along the normal, when it was measured.
    pub(crate) measured_separation: f32,
    /// The fastest approach of any point.
    pub(crate) closing_speed: f32,
    pub(crate) surface: Surface,
    /// Like the points' impulses, it is what the forces at the end of the last step give in a step.
    pub(crate) friction: Impulses,
    /// The normal impulse over the whole of the last step.
    pub(crate) total_impulse: f32,
    pub(crate) points: ArrayVec<Point, MOST_POINTS>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    /// On each core, in its body's axes. A ball's is its centre, which rolling does not move.
    pub(super) anchors: [Vector; 2],
    /// From the second body's centre to its surface, in world axes.
    pub(crate) arm: Vector,
    pub(crate) separation: f32,
    pub(crate) impulse: f32,
}

impl Point {
    fn new(anchors: [Vector; 2], separation: f32) -> Self {
        Self { anchors, arm: Vector::ZERO, separation, impulse: 0.0 }
    }
}

impl Manifold {
    /// `patch` and `frame` are in the axes of the first collider. `follow` completes it.
    #[inline]
    pub(crate) fn new(
        colliders: [&ColliderState; 2],
        pair: PiecePair<'_>,
        patch: &Patch,
        frame: &Frame,
        surface: Surface,
    ) -> Self {
        let radii = pair.pieces.each(|piece| piece.radius);
        let to_body =
            |collider: &ColliderState, point: DVector| collider.pose.to_world(narrow(point));
        let points = patch.points.iter().map(|&(on_a, separation)| {
            let core_a = on_a - patch.normal * f64::from(radii[0]);
            let core_b =
                frame.local_point(on_a + patch.normal * (separation + f64::from(radii[1])));
            Point::new(
                [to_body(colliders[0], core_a), to_body(colliders[1], core_b)],
                separation as f32,
            )
        });
        let local_normal = rotate(colliders[0].pose.rotation, narrow(patch.normal));
        Self { radii, surface, ..Self::of_points(pair.indices, local_normal, points.collect()) }
    }

    /// A frictionless push between two centres. `center` is the second's, in the first's axes.
    pub(super) fn between_centers(
        pieces: [u32; 2],
        center: Vector,
        normal: Vector,
        depth: f32,
    ) -> Self {
        let point = Point::new([center + normal * depth, Vector::ZERO], -depth);
        Self { is_deep: true, ..Self::of_points(pieces, normal, [point].into_iter().collect()) }
    }

    #[inline(always)]
    fn of_points(
        pieces: [u32; 2],
        local_normal: Vector,
        points: ArrayVec<Point, MOST_POINTS>,
    ) -> Self {
        let separation = points.iter().fold(f32::INFINITY, |least, own| least.min(own.separation));
        Self {
            pieces,
            role: Role::Solved,
            is_borrowed: false,
            is_deep: false,
            normal: Vector::ZERO,
            local_normal,
            apart: Vector::ZERO,
            radii: [0.0; 2],
            separation,
            measured_separation: separation,
            closing_speed: 0.0,
            surface: Surface::default(),
            friction: Impulses::ZERO,
            total_impulse: 0.0,
            points,
        }
    }

    /// Carries the anchors along to the poses of the two centres. `closing` gives the velocity of
    /// the first body against the second at an arm from each. Returns the fastest approach of any
    /// point that bears a load. One that `is_measured` at these poses keeps its separations.
    #[inline(always)]
    pub(crate) fn follow(
        &mut self,
        [a, b]: [Pose; 2],
        is_measured: bool,
        closing: impl Fn([Vector; 2]) -> Vector,
    ) -> Option<f32> {
        let (turn_a, turn_b) = (matrix(a.rotation), matrix(b.rotation));
        let (normal, mut loaded) = (turn_a * self.local_normal, f32::NEG_INFINITY);
        (self.normal, self.apart, self.is_borrowed) = (normal, b.position - a.position, false);
        (self.separation, self.closing_speed) = (f32::INFINITY, f32::NEG_INFINITY);
        for point in &mut self.points {
            point.arm = turn_b * point.anchors[1] - normal * self.radii[1];
            let from_a = self.apart + point.arm;
            let followed = (from_a - turn_a * point.anchors[0]).dot(normal) - self.radii[0];
            point.separation = if is_measured { point.separation } else { followed };
            let speed = closing([from_a, point.arm]).dot(normal);
            self.separation = self.separation.min(point.separation);
            self.closing_speed = self.closing_speed.max(speed);
            loaded = if point.impulse > 0.0 { loaded.max(speed) } else { loaded };
        }
        (loaded > f32::NEG_INFINITY).then_some(loaded)
    }

    /// Takes over the impulses of an earlier measurement: each goes to the nearest new point that
    /// is within `reach` of touching.
    #[inline]
    pub(super) fn inherit(&mut self, before: &Self, reach: f32) {
        if self.local_normal.dot(before.local_normal) < SAME_NORMAL && self.points.len() > 1 {
            return;
        }
        self.friction = before.friction;
        for old in before.points.iter().filter(|old| old.impulse > 0.0) {
            let apart = |point: &Point| point.anchors[1].distance_squared(old.anchors[1]);
            let touching = self.points.iter_mut().filter(|point| point.separation <= reach);
            if let Some(point) = touching.min_by(|p, q| apart(p).total_cmp(&apart(q))) {
                point.impulse += old.impulse;
            }
        }
    }

    /// Gives each impulse to the nearest point within `reach` of touching, among the `heirs` whose
    /// normal is most like its own. A wheel's load passes from piece to piece, and a solve that
    /// starts from nothing on each one favours its first point, which steers the wheel.
    pub(super) fn hand_on(&self, heirs: &mut [Self], reach: f32) {
        let likeness = |own: &Self| match own.role != Role::Open && own.separation <= reach {
            true => own.local_normal.dot(self.local_normal),
            false => 0.0,
        };
        let load: f32 = self.points.iter().map(|own| own.impulse).sum();
        for old in self.points.iter().filter(|old| old.impulse > 0.0) {
            let least = PARALLEL * heirs.iter().map(likeness).fold(SAME_NORMAL, f32::max);
            let (mut nearest, mut found) = (f32::INFINITY, None);
            for (place, heir) in heirs.iter().enumerate().filter(|own| likeness(own.1) >= least) {
                for (index, point) in heir.points.iter().enumerate() {
                    let apart = point.anchors[1].distance_squared(old.anchors[1]);
                    if point.separation <= reach && apart < nearest {
                        (nearest, found) = (apart, Some((place, index)));
                    }
                }
            }
            if let Some((place, index)) = found {
                let (heir, share) = (&mut heirs[place], self.friction.times(old.impulse / load));
                heir.points[index].impulse += old.impulse;
                heir.friction.sliding += share.sliding;
                heir.friction.turning += share.turning;
            }
        }
    }

    /// Keeps those points of an earlier measurement that still lie together, with the second body
    /// at `relative` in the first's axes. Two rims cross at one point, which runs far along them
    /// for a small tilt, and a body that has only that point rocks for ever.
    pub(super) fn keep_points(&mut self, before: &Self, relative: Pose, reach: f32, spacing: f32) {
        let normal = self.local_normal;
        for old in before.points.iter().filter(|_| normal.dot(before.local_normal) > SAME_NORMAL) {
            let apart = relative.to_world(old.anchors[1]) - old.anchors[0];
            let separation = apart.dot(normal) - self.radii[0] - self.radii[1];
            let is_new =
                self.points.iter().all(|own| own.anchors[1].distance(old.anchors[1]) > spacing);
            if is_new && separation.max(apart.reject_from_normalized(normal).length()) <= reach {
                let point = Point::new(old.anchors, separation);
                // One that bore a load is of more use than one that is far from touching.
                if self.points.try_push(point).is_err()
                    && old.impulse > 0.0
                    && let Some(highest) =
                        self.points.iter_mut().max_by(|p, q| p.separation.total_cmp(&q.separation))
                    && highest.separation > separation.max(0.0) + SPARE_POINT * reach
                {
                    *highest = point;
                }
            }
        }
    }

    /// Takes another normal for this step, such as that of the surface that it is flush with.
    pub(crate) fn level(&mut self, normal: Vector) {
        let shift = (self.normal - normal) * self.radii[1];
        self.points.iter_mut().for_each(|point| point.arm += shift);
        (self.normal, self.is_borrowed) = (normal, true);
    }

    #[inline(always)]
    pub(super) fn set_role(&mut self, role: Role) {
        self.role = role;
        if role != Role::Solved {
            self.forget_impulses();
        }
    }

    #[inline]
    pub(crate) fn forget_impulses(&mut self) {
        self.total_impulse = 0.0;
        self.restart();
    }

    /// Leaves the next solve nothing to start from.
    #[inline]
    pub(crate) fn restart(&mut self) {
        self.friction = Impulses::ZERO;
        self.points.iter_mut().for_each(|point| point.impulse = 0.0);
    }

    pub(crate) fn anchors(&self) -> ArrayVec<Anchor, MOST_POINTS> {
        let anchor =
            |&Point { arm, separation, .. }| Anchor { arms: [self.apart + arm, arm], separation };
        self.points.iter().map(anchor).collect()
    }

    pub(super) fn deepest_arm(&self) -> Vector {
        let deepest = self.points.iter().min_by(|p, q| p.separation.total_cmp(&q.separation));
        deepest.map_or(Vector::ZERO, |point| point.arm)
    }

    pub(crate) fn is_solid(&self) -> bool {
        matches!(self.role, Role::Solved | Role::Swept)
    }
}

/// How deep a pair of pieces may overlap.
#[inline]
pub(crate) fn allowance([a, b]: [&ColliderState; 2], pair: PiecePair<'_>) -> f32 {
    let [of_a, of_b] = pair.pieces.each(|piece| piece.inner_radius());
    a.allowance(of_a).min(b.allowance(of_b)).min(PAIR_ALLOWANCE * (of_a + of_b))
}
