//! The lines of a joint.

use std::f32::consts::TAU;

use super::angles::Axis;
use super::body::BodyKind;
use super::dim::{DIM, Vector, narrow};
use super::drawing::{Drawing, Mark};
use super::joint::{Dof, JointKind};
use super::math::Pose;
use super::world::{BodyRef, JointRef};
use crate::base::each::Each;
use crate::base::id::BodyId;

/// Straight lines in a whole turn.
const SEGMENTS: f32 = 16.0;
/// The corners of a spring's zigzag.
const COILS: u32 = 12;
/// The size of a joint whose bodies have none to go by, in metres.
const SIZE: f32 = 0.1;

impl Drawing {
    /// Draws a joint: a dot at each anchor, an arm to it from a body that it lies outside, and its
    /// rope, spring, rail, axis or limits. `pose_of` tells where each body is shown, such as
    /// [`BodyRef::pose`] or [`BodyRef::smooth_pose`]. A joint of a body that is switched off or
    /// quarantined holds nothing, and has no lines.
    pub fn joint<'a>(&mut self, joint: JointRef<'a>, pose_of: impl Fn(&BodyRef<'a>) -> Pose) {
        let (world, own, (a, b)) = (joint.world, joint.settings(), joint.bodies());
        let bodies = [a, Some(b)].each(|id| world.body(id?));
        if bodies.iter().flatten().any(|body| !body.state().is_present()) {
            return;
        }
        let frame_of = |joint: JointRef<'a>, side: usize, id: Option<BodyId>| {
            let pose = id.and_then(|id| world.body(id)).map_or(Pose::IDENTITY, |it| pose_of(&it));
            pose * joint.settings().frames[side]
        };
        let frames = [0, 1].each(|side| match own.geared.and_then(|ids| world.joint(ids[side])) {
            Some(geared) => frame_of(geared, 1, Some(geared.bodies().1)),
            None => frame_of(joint, side, [a, Some(b)][side]),
        });
        let ends = frames.each(|frame| frame.position);
        let earlier = self.owner.replace(b);
        let mut size = f32::INFINITY;
        for (body, end) in bodies.into_iter().zip(ends) {
            self.line(end, end, Mark::Joint);
            let Some(body) = body.filter(|body| body.kind() != BodyKind::Static) else { continue };
            let local = |point| body.pose().to_local(point);
            let (pose, mut is_outside) = (pose_of(&body), true);
            for collider in body.colliders().filter(|own| own.shape().is_bounded()) {
                let bounds = collider.shape().bounds(collider.settings().local_pose);
                let half = bounds.half_extents();
                is_outside &= bounds.distance_to(pose.to_local(end)) > 0.5 * half.min_element();
                size = size.min(0.5 * (half.min_element() * half.max_element()).sqrt());
            }
            if is_outside {
                self.line(pose.to_world(local(body.center_of_mass())), end, Mark::Joint);
            }
        }
        let size = if size.is_normal() { size } else { SIZE * world.units_per_meter() };
        let mut pen = Pen { drawing: self, frame: frames[0], size };
        match own.wheels.map(|wheels| wheels.each(|wheel| narrow(wheel - world.origin))) {
            Some([first, second]) => pen.path([ends[0], first, second, ends[1]]),
            None if joint.kind() == JointKind::Distance => pen.length(joint.dof(Axis::X), ends),
            None if matches!(joint.kind(), JointKind::Drag | JointKind::Gear) => pen.path(ends),
            None => pen.axes(joint, frames[1]),
        }
        self.owner = earlier;
    }
}

/// Draws in the first frame of a joint.
struct Pen<'a> {
    drawing: &'a mut Drawing,
    frame: Pose,
    size: f32,
}

impl Pen<'_> {
    /// Joins points of the world.
    fn path(&mut self, points: impl IntoIterator<Item = Vector>) {
        points.into_iter().reduce(|from, to| {
            if from != to {
                self.drawing.line(from, to, Mark::Joint);
            }
            to
        });
    }

    fn local_path(&mut self, points: impl IntoIterator<Item = Vector>) {
        let frame = self.frame;
        self.path(points.into_iter().map(|point| frame.to_world(point)));
    }

    /// A rod or a rope is straight, and a spring a zigzag.
    fn length(&mut self, dof: Dof, [from, to]: [Vector; 2]) {
        let along = (to - from).normalize_or(Vector::Y);
        let across = Vector::AXES[along.abs().min_position()].reject_from_normalized(along);
        let width = dof.settings().spring.map_or(Vector::ZERO, |_| across.normalize() * self.size);
        let corner = |index: u32| {
            let side = if index.is_multiple_of(2) { 0.5 } else { -0.5 };
            from.lerp(to, (index as f32 + 0.5) / COILS as f32) + width * side
        };
        let corners = (0..COILS).filter(|_| width != Vector::ZERO).map(corner);
        self.path([from].into_iter().chain(corners).chain([to]));
    }

    /// A rail for each way that it travels, and an arc for each that it turns.
    fn axes(&mut self, joint: JointRef<'_>, second: Pose) {
        let (own, size) = (joint.settings(), self.size);
        let second = self.frame.inverse() * second;
        self.local_path([Vector::ZERO, second.position]);
        for (index, axis) in Axis::ALL.into_iter().enumerate() {
            let [low, high] = joint.dof(axis).settings().limits;
            let is_ball = joint.kind() == JointKind::Ball;
            match index.checked_sub(DIM) {
                _ if low == high => {}
                None => self.rail(index, [low, high], second.position[index]),
                Some(0) if is_ball => own.twist.into_iter().for_each(|it| self.arc(0, it, second)),
                Some(about) if !is_ball => self.arc(about, [low, high], second),
                Some(_) => {}
            }
        }
        if let Some(swing) = own.swing {
            let (sine, cosine) = libm::sincosf(swing);
            let rim = |turn| 2.0 * size * (cosine * Vector::X + sine * around(0, turn));
            self.local_path((0..=SEGMENTS as u32).map(|it| rim(it as f32 * TAU / SEGMENTS)));
            (0..4).for_each(|it| self.local_path([Vector::ZERO, rim(it as f32 * TAU / 4.0)]));
        }
    }

    /// A rail with no limit goes a little past where the joint is. A limit is a bar across it.
    fn rail(&mut self, axis: usize, limits: [f32; 2], travel: f32) {
        let (along, across) =
            (Vector::AXES[axis], Vector::AXES[(axis + 1) % DIM] * 0.5 * self.size);
        let unlimited = Dof::FREE.settings().limits;
        let open = [travel.min(0.0) - 2.0 * self.size, travel.max(0.0) + 2.0 * self.size];
        let ends = [0, 1].each(|side| {
            if limits[side] == unlimited[side] {
                return along * open[side];
            }
            self.local_path([-across, across].each(|own| own + along * limits[side]));
            along * limits[side]
        });
        self.local_path(ends);
    }

    /// The angles that it may take about one axis, and a hand at the one that it has.
    fn arc(&mut self, about: usize, [low, high]: [f32; 2], second: Pose) {
        let (size, is_whole) = (self.size, high - low >= TAU);
        let (start, span) = if is_whole { (0.0, TAU) } else { (low, high - low) };
        let count = (SEGMENTS * span / TAU).ceil();
        let point = |it: u32| size * around(about, start + span * it as f32 / count);
        let hub = (!is_whole).then_some(Vector::ZERO);
        let outline = hub.into_iter().chain((0..=count as u32).map(point)).chain(hub);
        self.local_path(outline.map(|point| point + second.position));
        self.local_path([second.position, second.to_world(1.3 * size * around(about, 0.0))]);
        if DIM == 3 {
            self.local_path(
                [-size, size].each(|it| second.position + it * Vector::AXES[about % DIM]),
            );
        }
    }
}

/// The unit vector at an angle about the axis of that angular coordinate.
fn around(about: usize, angle: f32) -> Vector {
    let (sine, cosine) = libm::sincosf(angle);
    let [first, second] = [DIM - 2, DIM - 1].each(|next| Vector::AXES[(about + next) % DIM]);
    first * cosine + second * sine
}
