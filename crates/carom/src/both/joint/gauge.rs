//! Measuring a joint: its coordinates, their Jacobians, and their second derivatives.

use super::angles::{ANGLES, Angles, Chart};
use super::body::Bodies;
use super::dim::{
    DIM, DVector, NO_SPIN, Rotation, Vector, compose, cross, matrix, narrow, rotate, spin_cross,
    spin_dot, spin_length, tangents, widen,
};
use super::math::DPose;
use super::{COORDINATES, Dof, JointKind, JointState, Point, Twist};
use crate::base::each::Each;
use crate::base::id::NONE;
use crate::base::tuning::PULLEY_STOP;

/// What the linear coordinates are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Linear {
    /// From anchor to anchor in world axes, which serve where no axis differs from another.
    #[default]
    World,
    /// The same in the axes of the first frame.
    Framed,
    /// The length between the anchors, and two directions across it.
    Length,
    /// The lengths from two fixed points, the second times a ratio; and the shorter of them.
    Pulley([DVector; 2], f32),
}

/// All that is needed to measure a joint.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gauge {
    /// From each centre of mass, in its body's axes.
    arms: [Vector; 2],
    rotations: [Rotation; 2],
    /// The first anchor, if it is on the world.
    ground: DVector,
    linear: Linear,
    /// `None` where no angle is held or driven.
    chart: Option<Chart>,
}

/// A joint as two poses have it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reading {
    /// From each centre of mass to its anchor, and from the first anchor to the second.
    pub(crate) arms: [Vector; 2],
    pub(crate) apart: Vector,
    offsets: Vector,
    /// For a pulley, those of its two ropes.
    directions: [Vector; DIM],
    /// The length that bends each rope: its own.
    lengths: [f32; 2],
    pub(crate) angles: Angles,
}

impl Reading {
    /// Which of a pulley's ropes is the shorter.
    #[inline(always)]
    fn shorter(&self) -> usize {
        usize::from(self.lengths[1] < self.lengths[0])
    }

    #[inline(always)]
    pub(crate) fn value(&self, coordinate: usize) -> f64 {
        match coordinate.checked_sub(DIM) {
            Some(angle) => self.angles.values[angle],
            None => self.offsets[coordinate].into(),
        }
    }
}

impl Gauge {
    pub(crate) fn of(joint: &JointState, bodies: &Bodies) -> Self {
        let (given, mut own) = (&joint.given, Self::default());
        own.rotations = given.rotations.unwrap_or_default();
        for side in 0..2 {
            match (given.anchors[side], joint.bodies[side]) {
                (Point::Absolute(point), NONE) => own.ground = point,
                (Point::Local(point), body) => {
                    own.arms[side] = point - bodies.states[body].local_center
                }
                _ => {}
            }
        }
        let (linear, angular) = given.dofs.split_at(DIM);
        own.linear = match (given.kind, given.grounds) {
            (JointKind::Pulley, [Point::Absolute(a), Point::Absolute(b)]) => {
                Linear::Pulley([a, b], given.ratio)
            }
            (JointKind::Distance, _) => Linear::Length,
            (JointKind::Drag, _) => Linear::World,
            _ if joint.is_lock || linear.iter().all(|&own| own == Dof::LOCKED) => Linear::World,
            _ => Linear::Framed,
        };
        let range = |axis: usize| angular[axis].0.limits[1] - angular[axis].0.limits[0];
        own.chart = match given.kind {
            _ if joint.is_lock => Some(Chart::WORLD),
            JointKind::Distance | JointKind::Pulley => None,
            JointKind::Ball => {
                let [a, b] = own.rotations;
                let aim = given.aim.map(|aim| compose(a.inverse(), compose(aim, b)));
                Some(Chart::swing_twist(aim.unwrap_or_default()))
            }
            _ => Some(Chart::gimbal(std::array::from_fn(range))),
        };
        own
    }

    /// The same, for a reader that needs no angles.
    pub(crate) fn without_angles(self) -> Self {
        Self { chart: None, ..self }
    }

    /// Whether its first coordinate is a length, which is never negative.
    pub(crate) fn is_length(&self) -> bool {
        matches!(self.linear, Linear::Length | Linear::Pulley(..))
    }

    pub(crate) fn has_angles(&self) -> bool {
        self.chart.is_some()
    }

    pub(crate) fn longest_arm(&self) -> f32 {
        self.arms[0].length_squared().max(self.arms[1].length_squared()).sqrt()
    }

    /// Measures it at the poses of two centres of mass, with the counts of turns nearest to `near`.
    #[inline]
    pub(crate) fn read(&self, [a, b]: [DPose; 2], near: [f64; ANGLES]) -> Reading {
        let arms = [rotate(a.rotation, self.arms[0]), rotate(b.rotation, self.arms[1])];
        let anchors = [a.position + self.ground + widen(arms[0]), b.position + widen(arms[1])];
        let apart = narrow(anchors[1] - anchors[0]);
        let frame = |side: usize| compose([a, b][side].rotation, self.rotations[side]);
        let angles = self.chart.as_ref().map(|chart| Angles::of(chart, [frame(0), frame(1)], near));
        let mut own = Reading {
            arms,
            apart,
            offsets: apart,
            directions: Vector::AXES,
            lengths: [0.0; 2],
            angles: angles.unwrap_or_default(),
        };
        let rope = |span: Vector| (span.normalize_or(Vector::X), span.length());
        match self.linear {
            Linear::World => {}
            Linear::Framed => {
                let axes = matrix(frame(0));
                own.directions = std::array::from_fn(|axis| axes.col(axis));
                own.offsets = Vector::from_array(own.directions.each(|own| own.dot(apart)));
            }
            Linear::Length => {
                (own.directions[0], own.lengths[0]) = rope(apart);
                let across = tangents(own.directions[0]);
                own.directions[1..].copy_from_slice(&across);
                own.offsets = Vector::X * own.lengths[0];
            }
            Linear::Pulley(wheels, ratio) => {
                for side in 0..2 {
                    (own.directions[side], own.lengths[side]) =
                        rope(narrow(anchors[side] - wheels[side]));
                }
                own.offsets = Vector::X * (own.lengths[0] + ratio * own.lengths[1])
                    + Vector::Y * own.lengths[own.shorter()];
            }
        }
        own
    }

    /// From each centre of mass to where the joint's force acts on that body.
    #[inline(always)]
    pub(crate) fn levers(&self, Reading { arms: [a, b], apart, .. }: &Reading) -> [Vector; 2] {
        [if self.linear == Linear::Framed { *a + *apart } else { *a }, *b]
    }

    /// How a coordinate follows each body: its rate is the sum of these times their motions.
    #[inline(always)]
    pub(crate) fn jacobian(&self, reading: &Reading, coordinate: usize) -> [Twist; 2] {
        if let Some(angle) = coordinate.checked_sub(DIM) {
            let row = reading.angles.rows[angle];
            return [(Vector::ZERO, -row), (Vector::ZERO, row)];
        }
        let (levers, own) = (self.levers(reading), reading.directions[coordinate]);
        let [a, b] = match self.linear {
            Linear::Pulley(_, ratio) if coordinate == 0 => [own, reading.directions[1] * ratio],
            Linear::Pulley(..) => {
                [0, 1].each(|side| match coordinate == 1 && side == reading.shorter() {
                    true => reading.directions[side],
                    false => Vector::ZERO,
                })
            }
            _ => [-own, own],
        };
        [(a, cross(levers[0], a)), (b, cross(levers[1], b))]
    }

    pub(crate) fn rate(&self, reading: &Reading, coordinate: usize, motions: [Twist; 2]) -> f32 {
        let sides = self.jacobian(reading, coordinate).into_iter().zip(motions);
        sides.map(|(row, motion)| row.0.dot(motion.0) + spin_dot(row.1, motion.1)).sum()
    }

    /// The second derivative of each coordinate, over `seconds` of straight paths with constant
    /// spin.
    #[inline]
    pub(crate) fn bends(
        &self,
        reading: &Reading,
        [a, b]: [Twist; 2],
        seconds: f32,
    ) -> [f32; COORDINATES] {
        let mut bends = [0.0; COORDINATES];
        let ([of_a, of_b], mut inward) = anchor_motions(reading, [a, b]);
        for (own, spin) in inward.iter_mut().zip([a.1, b.1]) {
            // The next two terms of the arc's chord.
            let turn = spin * seconds;
            *own = *own * (1.0 - spin_dot(turn, turn) / 12.0) + spin_cross(turn, *own) / 3.0;
        }
        let (velocity, acceleration) = (of_b - of_a, inward[1] - inward[0]);
        // Exact for a straight path, so that a slack rope is right however near its ends pass.
        let rope = |side: usize, velocity: Vector| {
            let (direction, length) = (reading.directions[side], reading.lengths[side]);
            let (along, end) = (
                length + direction.dot(velocity) * seconds,
                direction * length + velocity * seconds,
            );
            match along > 0.0 {
                true => {
                    2.0 * velocity.reject_from_normalized(direction).length_squared()
                        / (end.length() + along)
                }
                false => 2.0 * (end.length() - along) / (seconds * seconds),
            }
        };
        match self.linear {
            Linear::World => bends[..DIM].copy_from_slice(&acceleration.to_array()),
            Linear::Framed => {
                let turned = spin_cross(a.1, spin_cross(a.1, reading.apart) - 2.0 * velocity);
                (0..DIM).for_each(|axis| {
                    bends[axis] = reading.directions[axis].dot(acceleration + turned)
                });
            }
            Linear::Length => {
                bends[0] = reading.directions[0].dot(acceleration) + rope(0, velocity)
            }
            Linear::Pulley(_, ratio) => {
                let own = |side: usize, velocity| {
                    reading.directions[side].dot(inward[side]) + rope(side, velocity)
                };
                let ropes = [own(0, of_a), own(1, of_b)];
                (bends[0], bends[1]) = (ropes[0] + ratio * ropes[1], ropes[reading.shorter()]);
            }
        }
        if let Some(chart) = &self.chart {
            bends[DIM..].copy_from_slice(&reading.angles.bends(chart, [a.1, b.1]));
        }
        bends
    }

    /// Bounds on the second derivatives of the linear and the angular coordinates, on straight
    /// paths with constant spin. A rope bends no more than it would at the length `slack`.
    #[inline]
    pub(crate) fn most_bends(&self, reading: &Reading, [a, b]: [Twist; 2], slack: f32) -> [f32; 2] {
        let ([of_a, of_b], inward) = anchor_motions(reading, [a, b]);
        let (inward, velocity) = (inward.each(Vector::length), of_b - of_a);
        let slack =
            if matches!(self.linear, Linear::Pulley(..)) { PULLEY_STOP * slack } else { slack };
        let rope = |side: usize, velocity: Vector| {
            let across = velocity.reject_from_normalized(reading.directions[side]);
            across.length_squared() / reading.lengths[side].max(slack).max(f32::MIN_POSITIVE)
        };
        let linear = match self.linear {
            Linear::World => inward[0] + inward[1],
            Linear::Framed if a.1 == NO_SPIN => inward[1],
            Linear::Framed => {
                let rate = spin_length(a.1);
                inward[0]
                    + inward[1]
                    + rate * (2.0 * velocity.length() + rate * reading.apart.length())
            }
            Linear::Length => inward[0] + inward[1] + rope(0, velocity),
            Linear::Pulley(_, ratio) => {
                inward[0] + rope(0, of_a) + ratio * (inward[1] + rope(1, of_b))
            }
        };
        [linear, self.chart.as_ref().map_or(0.0, |chart| chart.most_bend([a.1, b.1]))]
    }
}

/// The velocity of each anchor, and its centripetal acceleration.
#[inline(always)]
fn anchor_motions(reading: &Reading, [a, b]: [Twist; 2]) -> ([Vector; 2], [Vector; 2]) {
    let swings = [spin_cross(a.1, reading.arms[0]), spin_cross(b.1, reading.arms[1])];
    ([a.0 + swings[0], b.0 + swings[1]], [spin_cross(a.1, swings[0]), spin_cross(b.1, swings[1])])
}

impl JointState {
    /// Measures it with the bodies as they lie between steps.
    pub(crate) fn read(&self, bodies: &Bodies) -> (Gauge, Reading) {
        let gauge = Gauge::of(self, bodies);
        let poses = self
            .bodies
            .each(|own| if own == NONE { DPose::IDENTITY } else { bodies.central_pose(own) });
        let reading = gauge.read(poses, self.given.angles);
        (gauge, reading)
    }
}
