//! Reading joints.

use super::angles::Axis;
use super::dim::{DVector, NO_SPIN, Rotation, SPIN_DIM, Spin, Vector, narrow};
use super::joint::{Dof, Ends, FREEDOMS, Joint, JointKind, JointState, Point};
use super::math::Pose;
use super::{BodyRef, World};
use crate::base::each::Each;
use crate::base::id::{BodyId, JointId, NONE};

/// A joint in a world, to read.
#[derive(Clone, Copy)]
pub struct JointRef<'a> {
    pub(crate) world: &'a World,
    pub(crate) index: u32,
}

/// The [settings](Joint) of a joint that have no getter of their own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointSettings {
    /// Its [frames](Joint::frames). The position of one on the world counts from the world's origin.
    pub frames: [Pose; 2],
    /// The angles about its axes, with their whole turns.
    pub angles: [f64; SPIN_DIM],
    /// The joints of a gear.
    pub geared: Option<[JointId; 2]>,
    /// The absolute positions of a pulley's wheels.
    pub wheels: Option<[DVector; 2]>,
    /// The ratio of a gear or a pulley.
    pub ratio: f32,
    /// The half angle of a ball joint's cone.
    pub swing: Option<f32>,
    /// The limits of a ball joint's twist.
    pub twist: Option<[f32; 2]>,
    /// The rotation that a ball joint is driven to.
    pub aim: Option<Rotation>,
    /// The force that breaks it.
    pub break_force: Option<f32>,
    /// The torque that breaks it.
    pub break_torque: Option<f32>,
    /// Whether its two bodies collide.
    pub collide: bool,
}

impl World {
    /// A joint, unless it has been removed or has broken.
    pub fn joint(&self, joint: JointId) -> Option<JointRef<'_>> {
        self.state.joints.find(joint).map(|index| JointRef { world: self, index })
    }

    /// Every joint, in the order added as long as none was removed.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'_>> {
        self.joint_refs(self.state.joints.slots.indices())
    }

    /// How many joints there are.
    pub fn joint_count(&self) -> usize {
        self.state.joints.count()
    }

    fn joint_refs(&self, indices: impl Iterator<Item = u32>) -> impl Iterator<Item = JointRef<'_>> {
        indices.map(|index| JointRef { world: self, index }).filter(|own| !own.state().is_lock)
    }
}

impl<'a> BodyRef<'a> {
    /// The joints that act on it.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'a>> + use<'a> {
        self.world.joint_refs(self.world.state.joints.on(self.index).iter().copied())
    }
}

impl<'a> JointRef<'a> {
    pub(crate) fn state(&self) -> &'a JointState {
        &self.world.state.joints.slots[self.index]
    }

    /// The joint whose frames stand for it: itself, or a gear's second.
    fn framed(&self) -> Self {
        Self {
            index: Some(self.state().geared[1]).filter(|&own| own != NONE).unwrap_or(self.index),
            ..*self
        }
    }

    /// Its id.
    pub fn id(&self) -> JointId {
        JointId(self.world.state.joints.slots.id(self.index))
    }

    /// Which constructor made it.
    pub fn kind(&self) -> JointKind {
        self.state().given.kind
    }

    /// The number that the game gave it.
    pub fn user_data(&self) -> u64 {
        self.state().given.user_data
    }

    /// `a`, unless that is the world, and `b`. For a gear, they are the `b` of each of its joints.
    pub fn bodies(&self) -> (Option<BodyId>, BodyId) {
        match self.state().given.ends {
            Ends::Bodies(a, b) => (a, b),
            Ends::Joints(_) => {
                let [a, b] = self.state().geared.each(|index| Self { index, ..*self }.bodies().1);
                (Some(a), b)
            }
        }
    }

    /// The angle of a hinge, with its whole turns; the travel of a slider or a suspension; or the
    /// length of a distance joint or a pulley. It is zero for the other kinds.
    pub fn coordinate(&self) -> f32 {
        self.main().map_or(0.0, |own| self.read(own).0)
    }

    /// How fast its [`coordinate`](Self::coordinate) changes.
    pub fn speed(&self) -> f32 {
        self.main().map_or(0.0, |own| self.read(own).1)
    }

    fn main(&self) -> Option<usize> {
        Some(self.kind().sprung()).filter(|own| own.len() == 1).map(|own| own.start)
    }

    /// The coordinate along or about one axis of its frame. A wheel turns about x in space.
    pub fn coordinate_of(&self, axis: Axis) -> f32 {
        self.read(axis as usize).0
    }

    /// How fast that changes.
    pub fn speed_of(&self, axis: Axis) -> f32 {
        self.read(axis as usize).1
    }

    /// A coordinate and its rate.
    pub(crate) fn read(&self, coordinate: usize) -> (f32, f32) {
        let (own, bodies) = (self.framed().state(), &self.world.state.bodies);
        let (gauge, reading) = own.read(bodies);
        let motions = own.bodies.each(|body| match body {
            NONE => (Vector::ZERO, NO_SPIN),
            _ => (bodies.states[body].velocity, bodies.states[body].spin),
        });
        (reading.value(coordinate) as f32, gauge.rate(&reading, coordinate, motions))
    }

    /// The mean force that it put on `b` in the last step, with its limits, motors and springs.
    pub fn force(&self) -> Vector {
        self.state().memory.force
    }

    /// The mean torque that it put on `b` in the last step, about its anchor.
    pub fn torque(&self) -> Spin {
        self.state().memory.torque
    }

    /// Where its two ends are.
    pub fn anchors(&self) -> [Vector; 2] {
        self.absolute_anchors().each(|own| narrow(own - self.world.origin))
    }

    /// The same in `f64`, whatever the world's origin.
    pub fn absolute_anchors(&self) -> [DVector; 2] {
        let (own, bodies) = (self.state(), &self.world.state.bodies);
        [0, 1].each(|side| match (own.given.anchors[side], own.bodies[side]) {
            (Point::Local(point), body) if body != NONE => bodies.pose(body).moved(point).position,
            (Point::Absolute(point), _) if own.geared[side] == NONE => point,
            _ => Self { index: own.geared[side], ..*self }.absolute_anchors()[1],
        })
    }

    /// How far it is from what its locks and limits allow: as a distance, and as an angle.
    pub fn error(&self) -> [f32; 2] {
        let own = self.framed().state();
        let (reading, mut squares) = (own.read(&self.world.state.bodies).1, [0.0; 2]);
        for (index, dof) in own.given.dofs.iter().enumerate() {
            let (value, [low, high]) = (reading.value(index), dof.0.limits.each(f64::from));
            squares[usize::from(index >= FREEDOMS - SPIN_DIM)] +=
                (value - value.clamp(low, high)).powi(2);
        }
        squares.each(|own| own.sqrt() as f32)
    }

    /// What one axis of its frame may do.
    pub fn dof(&self, axis: Axis) -> Dof {
        self.state().given.dofs[axis as usize]
    }

    /// A description that would make the same joint again.
    pub fn description(&self) -> Joint {
        self.state().given.clone()
    }

    /// The rest of what it has been told.
    pub fn settings(&self) -> JointSettings {
        let given = &self.state().given;
        let point = |own: Point| match own {
            Point::Absolute(own) => narrow(own - self.world.origin),
            Point::Local(own) | Point::World(own) => own,
        };
        let rotations = given.rotations.unwrap_or_default();
        let limits = |index: usize| {
            given
                .dofs
                .get(FREEDOMS + index)
                .filter(|&&own| own != Dof::FREE)
                .map(|own| own.0.limits)
        };
        let [break_force, break_torque] =
            given.strengths.each(|own| own.is_finite().then_some(own));
        JointSettings {
            frames: [0, 1].each(|side| Pose {
                position: point(given.anchors[side]),
                rotation: rotations[side],
            }),
            angles: std::array::from_fn(|axis| given.angles[axis]),
            geared: if let Ends::Joints(ids) = given.ends { Some(ids) } else { None },
            wheels: match (given.kind, given.grounds) {
                (JointKind::Pulley, [Point::Absolute(a), Point::Absolute(b)]) => Some([a, b]),
                _ => None,
            },
            ratio: given.ratio,
            swing: limits(0).map(|own| own[1]),
            twist: limits(1),
            aim: given.aim,
            break_force,
            break_torque,
            collide: given.collide,
        }
    }
}
