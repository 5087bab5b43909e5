//! Moving a shape or a body through a world that stands still.

use super::body::{BodyKind, Path};
use super::dim::{narrow, turn_between};
use super::math::{BoxCast, IntoPose};
use super::math::{DPose, Motion};
use super::queries::{keep_least, sort_by};
use super::query::{self, Placed, SweepHit};
use super::shape::Shape;
use super::{Filter, Found, World};
use crate::base::error::Result;
use crate::base::id::BodyId;

/// A moving shape, and the colliders that it may meet.
struct Sweep<'a> {
    shape: &'a Shape,
    motion: Motion,
    end: f64,
    admits: &'a dyn Fn(u32) -> bool,
}

impl World {
    /// The first collider that a moving shape hits, within the filter's time and distance. The
    /// world stands still meanwhile.
    ///
    /// The slight overlap of a shape that rests on something is a touch: leaving it or sliding
    /// along it is no hit.
    pub fn sweep(&self, shape: Placed<'_>, filter: Filter<'_>) -> Result<Option<Found<SweepHit>>> {
        let admits = |collider| filter.admits(&self.state.bodies, collider);
        let sweep = Sweep::of(shape, filter, &admits)?;
        let first = |sunk| {
            let mut first = None;
            self.visit_sweep(&sweep, sunk, |found| keep_least(&mut first, found, |hit| hit.time));
            first
        };
        Ok(first(0.0).and_then(|hit| self.resting_depth(&sweep).map_or(Some(hit), first)))
    }

    /// Fills `found` with every collider that a moving shape [hits](Self::sweep), earliest first.
    pub fn sweep_all(
        &self,
        shape: Placed<'_>,
        filter: Filter<'_>,
        found: &mut Vec<Found<SweepHit>>,
    ) -> Result<()> {
        let admits = |collider| filter.admits(&self.state.bodies, collider);
        let sweep = Sweep::of(shape, filter, &admits)?;
        found.clear();
        self.append_hits(&sweep, found);
        sort_by(found, |hit| hit.time);
        Ok(())
    }

    /// Moves a body all the way to `pose`, and fills `found` with what it [hit](Self::sweep) on the
    /// way, earliest first. A time is a share of the way. Nothing is pushed, and the body's own
    /// layers apply. A bare position keeps its rotation.
    pub fn move_to(
        &mut self,
        body: BodyId,
        pose: impl IntoPose,
        filter: Filter<'_>,
        found: &mut Vec<Found<SweepHit>>,
    ) -> Result<()> {
        let index = self.body_index(body)?;
        self.finish_edits(index);
        let bodies = &self.state.bodies;
        let (state, from) = (&bodies.states[index], bodies.path(index));
        let pose = pose.into_pose(from.rotation).checked()?;
        let velocity =
            narrow(DPose::new(self.origin, pose).moved(state.local_center).position - from.center);
        let path = Path { velocity, spin: turn_between(from.rotation, pose.rotation), ..*from };
        let end = filter.limits.end(velocity.length().into())?.min(1.0);
        found.clear();
        for &own in &state.colliders {
            let collider = &bodies.colliders[own];
            let admits = &|other| bodies.may_meet([own, other]) && filter.admits(bodies, other);
            let (shape, motion) =
                (collider.seen_shape(), path.motion_of(collider, 0.0).seen_from(self.origin));
            self.append_hits(&Sweep { shape, motion, end, admits }, found);
        }
        sort_by(found, |hit| hit.time);
        self.body_mut(body)?.set_pose(pose)
    }

    /// How deep a body of this kind may lie in what it rests on. A load presses a dynamic one in.
    pub(super) fn rest_limit(&self, kind: BodyKind) -> f32 {
        if kind == BodyKind::Dynamic { self.state.tuning.margin } else { self.state.tuning.slop }
    }

    fn append_hits(&self, sweep: &Sweep<'_>, found: &mut Vec<Found<SweepHit>>) {
        let first = found.len();
        let append = |found: &mut Vec<_>, sunk| {
            self.visit_sweep(sweep, sunk, |hit| {
                found.push(hit);
                f32::INFINITY
            });
        };
        append(found, 0.0);
        if found.len() > first
            && let Some(sunk) = self.resting_depth(sweep)
        {
            found.truncate(first);
            append(found, sunk);
        }
    }

    /// The deepest overlap at the start that is only rest. It holds for the whole sweep, since the
    /// shape lies as deep under the next tile of a floor as it does in this one.
    fn resting_depth(&self, sweep: &Sweep<'_>) -> Option<f64> {
        let (own, broad) = (&sweep.motion.frame, &self.state.broad);
        let region = own.bounds(sweep.shape.local_bounds());
        let mut limit = self.state.tuning.slop;
        // The shape stands for a body if that has a collider in the very same place.
        broad.visit_overlaps(self.origin, region, &mut |index| {
            if self.shape_and_frame(index).1.offset.distance(own.offset)
                <= self.state.tuning.slop.into()
            {
                limit = limit.max(self.rest_limit(self.state.bodies.colliders[index].kind));
            }
        });
        let mut deepest: Option<f64> = None;
        broad.visit_overlaps(self.origin, region, &mut |index| {
            if (sweep.admits)(index) {
                let (other, frame) = self.shape_and_frame(index);
                let depth = query::resting_depth([sweep.shape, other], [own, &frame], limit);
                deepest = deepest.into_iter().chain(depth).reduce(f64::max);
            }
        });
        deepest
    }

    /// `visit` returns a time beyond which no more is wanted.
    fn visit_sweep(
        &self,
        &Sweep { shape, ref motion, end, admits }: &Sweep<'_>,
        sunk: f64,
        mut visit: impl FnMut(Found<SweepHit>) -> f32,
    ) {
        let bounds = motion.turning_bounds(shape);
        let cast = BoxCast {
            center: bounds.center(),
            half_extents: bounds.half_extents(),
            velocity: narrow(motion.velocity),
        };
        self.state.broad.visit_cast(self.origin, cast, end as f32, &mut |index| {
            let collider = &self.state.bodies.colliders[index];
            let still = || {
                self.state
                    .bodies
                    .path(collider.body)
                    .motion_of(collider, 0.0)
                    .seen_from(self.origin)
            };
            let hit = admits(index).then(|| {
                query::sweep_sunk([shape, collider.seen_shape()], [motion, &still()], end, sunk)
            });
            hit.flatten().map_or(f32::INFINITY, |hit| visit(self.found(index, hit)))
        });
    }
}

impl<'a> Sweep<'a> {
    fn of(shape: Placed<'a>, filter: Filter<'_>, admits: &'a dyn Fn(u32) -> bool) -> Result<Self> {
        let motion = shape.motion()?;
        let end = filter.limits.end(motion.velocity.length())?;
        Ok(Self { shape: shape.shape, motion, end, admits })
    }
}
