//! A joint as the user describes it.

use std::ops::Range;

use super::angles::{ANGLES, Axis};
use super::dim::{DIM, DVector, Rotation, Vector};
use super::math::Pose;
use super::{COORDINATES, Dof, FREEDOMS, Motor, Spring};
use crate::base::each::Each;
use crate::base::id::{BodyId, JointId};

/// Which constructor made a joint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum JointKind {
    /// [`Joint::fixed`].
    Fixed,
    /// [`Joint::hinge`].
    Hinge,
    /// [`Joint::slider`].
    Slider,
    /// [`Joint::distance`].
    Distance,
    /// [`Joint::ball`](crate::d3::Joint::ball), which only space has.
    Ball,
    /// [`Joint::wheel`].
    Wheel,
    /// [`Joint::general`].
    General,
    /// [`Joint::drag`].
    Drag,
    /// [`Joint::gear`].
    Gear,
    /// [`Joint::pulley`].
    Pulley,
}

impl JointKind {
    /// The coordinates that its limits and its spring act on.
    pub(crate) fn sprung(self) -> Range<usize> {
        match self {
            Self::Hinge => DIM..DIM + 1,
            Self::Slider | Self::Distance | Self::Pulley => 0..1,
            Self::Wheel => 1..2,
            Self::Ball => DIM..FREEDOMS,
            Self::Drag => 0..DIM,
            Self::Fixed | Self::General | Self::Gear => 0..0,
        }
    }

    /// The coordinates that its motor and its friction act on.
    pub(crate) fn driven(self) -> Range<usize> {
        if self == Self::Wheel { DIM..DIM + 1 } else { self.sprung() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ends {
    Bodies(Option<BodyId>, BodyId),
    Joints([JointId; 2]),
}

/// A point as it was given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Point {
    /// From the world's origin.
    World(Vector),
    Absolute(DVector),
    /// In the axes of its body.
    Local(Vector),
}

/// What the solver keeps for a coordinate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RowKind {
    Free,
    Locked,
    /// It has limits, a motor, a spring or friction, lies across a length, or stops a pulley.
    Driven,
}

/// A joint to add to a world. Its numbers are checked when it is added.
///
/// Points and directions are in world space, with the bodies as they then lie, and there every
/// coordinate is zero but a length. The first body may be `None`, for the world itself.
///
/// ```
/// use carom::d2::{Body, Joint, Motor, Shape, World};
///
/// let mut world = World::builder().gravity([0.0, -10.0]).build()?;
/// let gate = world.add(Body::dynamic(Shape::cuboid([1.0, 0.05])?).at([1.0, 0.0]))?;
/// let hinge = Joint::hinge(None, gate, [0.0, 0.0]).limits(0.0, 1.5);
/// let hinge = world.add_joint(hinge.motor(Motor::speed(1.0, 100.0)))?;
///
/// (0..120).for_each(|_| _ = world.step());
/// assert!((world.joint(hinge).unwrap().coordinate() - 1.5).abs() < 1e-3);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Joint {
    pub(crate) kind: JointKind,
    pub(crate) ends: Ends,
    pub(crate) anchors: [Point; 2],
    /// Of the frames, in the axes of their bodies. Until there are any, `axis` and `axle` count.
    pub(crate) rotations: Option<[Rotation; 2]>,
    pub(crate) axis: Option<Vector>,
    pub(crate) axle: Option<Vector>,
    /// What a pulley's ropes hang from.
    pub(crate) grounds: [Point; 2],
    pub(crate) ratio: f32,
    pub(crate) dofs: [Dof; COORDINATES],
    pub(crate) aim: Option<Rotation>,
    /// The angles as last measured, which tell the counts of whole turns.
    pub(crate) angles: [f64; ANGLES],
    /// The force and the torque that break it.
    pub(crate) strengths: [f32; 2],
    pub(crate) collide: bool,
    pub(crate) user_data: u64,
    /// The first option that its kind does not have.
    pub(crate) misuse: Option<&'static str>,
}

impl Joint {
    /// A joint of any kind but a gear, to be given its [`anchor`](Self::anchor) or its
    /// [`frames`](Self::frames).
    pub fn new(kind: JointKind, a: impl Into<Option<BodyId>>, b: BodyId) -> Self {
        Self::between(kind, Ends::Bodies(a.into(), b))
    }

    fn between(kind: JointKind, ends: Ends) -> Self {
        use JointKind::{Distance, Drag, Gear, Pulley};
        let is_loose = matches!(kind, Distance | Drag | Gear | Pulley);
        let is_free = |own: usize| {
            is_loose
                || own >= FREEDOMS
                || [kind.sprung(), kind.driven()].iter().any(|free| free.contains(&own))
        };
        Self {
            kind,
            ends,
            anchors: [Point::World(Vector::ZERO); 2],
            rotations: None,
            axis: None,
            axle: None,
            grounds: [Point::Absolute(DVector::ZERO); 2],
            ratio: 1.0,
            dofs: std::array::from_fn(|own| if is_free(own) { Dof::FREE } else { Dof::LOCKED }),
            aim: None,
            angles: [0.0; ANGLES],
            strengths: [f32::INFINITY; 2],
            collide: false,
            user_data: 0,
            misuse: None,
        }
    }

    /// Welds `b` to `a`.
    pub fn fixed(a: impl Into<Option<BodyId>>, b: BodyId, anchor: impl Into<[f32; DIM]>) -> Self {
        Self::new(JointKind::Fixed, a, b).anchor(anchor)
    }

    /// Lets `b` turn about `anchor`: in space about its [`axis`](Self::axis), which is +y unless
    /// given. Its coordinate is the angle of `b` against `a`, counting whole turns.
    pub fn hinge(a: impl Into<Option<BodyId>>, b: BodyId, anchor: impl Into<[f32; DIM]>) -> Self {
        Self::new(JointKind::Hinge, a, b).anchor(anchor)
    }

    /// Lets `b` travel along `axis`, and not turn. Its coordinate is that travel.
    pub fn slider(
        a: impl Into<Option<BodyId>>,
        b: BodyId,
        anchor: impl Into<[f32; DIM]>,
        axis: impl Into<[f32; DIM]>,
    ) -> Self {
        Self::new(JointKind::Slider, a, b).anchor(anchor).axis(axis)
    }

    /// Joins a point of each body. Its coordinate is the length between them. It is a rod, unless
    /// it is given limits, a spring or a motor. Limits from zero make a rope.
    pub fn distance(
        a: impl Into<Option<BodyId>>,
        b: BodyId,
        on_a: impl Into<[f32; DIM]>,
        on_b: impl Into<[f32; DIM]>,
    ) -> Self {
        Self::new(JointKind::Distance, a, b).anchors(on_a, on_b)
    }

    /// Lets the wheel `b` turn about its `hub`, and travel along `suspension`. Its coordinate, its
    /// limits and its spring are those of the travel. Its motor and its friction turn the wheel.
    /// In space that friction is an anti-lock brake; a motor at zero speed locks the wheel.
    pub fn wheel(
        a: impl Into<Option<BodyId>>,
        b: BodyId,
        hub: impl Into<[f32; DIM]>,
        suspension: impl Into<[f32; DIM]>,
    ) -> Self {
        Self::new(JointKind::Wheel, a, b).anchor(hub).axis(suspension)
    }

    /// A joint with every axis locked, until it is given another [`dof`](Self::dof). Its frame has
    /// the world's axes, unless it is given an [`axis`](Self::axis) or [`frames`](Self::frames).
    pub fn general(a: impl Into<Option<BodyId>>, b: BodyId, anchor: impl Into<[f32; DIM]>) -> Self {
        Self::new(JointKind::General, a, b).anchor(anchor)
    }

    /// Pulls a `point` of a body softly toward a [`target`](Self::target), as a mouse does. Its
    /// force follows the body's mass, unless it is given a motor or a spring. Like a hand it damps
    /// the swing of what hangs from it, unless it has a spring alone.
    pub fn drag(body: BodyId, point: impl Into<[f32; DIM]>) -> Self {
        Self::new(JointKind::Drag, None, body).anchor(point)
    }

    /// Makes `second` move by `ratio` times as much as `first`. Each is a hinge, a slider or a
    /// wheel, so this is also a rack and pinion. Two cogs that mesh have a negative ratio. The gear
    /// is removed with either joint.
    pub fn gear(first: JointId, second: JointId, ratio: f32) -> Self {
        Self::between(JointKind::Gear, Ends::Joints([first, second])).ratio(ratio).collide(true)
    }

    /// A rope from the point `on_a` of `a` over two fixed wheels to the point `on_b` of `b`. Its
    /// coordinate is the first length plus its [`ratio`](Self::ratio) times the second. It can go
    /// slack, and is as long as it lies, unless it is given limits, a spring or a motor.
    pub fn pulley(
        a: BodyId,
        b: BodyId,
        [on_a, on_b]: [impl Into<[f32; DIM]>; 2],
        wheels: [impl Into<[f32; DIM]>; 2],
    ) -> Self {
        let grounds = wheels.each(|own| Point::World(Vector::from_array(own.into())));
        Self { grounds, ..Self::new(JointKind::Pulley, a, b).anchors(on_a, on_b).collide(true) }
    }

    /// Puts both of its ends at one point.
    pub fn anchor(self, point: impl Into<[f32; DIM]>) -> Self {
        let point = point.into();
        self.anchors(point, point)
    }

    /// Puts each of its ends at a point. Ends that should meet are eased together.
    pub fn anchors(self, on_a: impl Into<[f32; DIM]>, on_b: impl Into<[f32; DIM]>) -> Self {
        let anchors = [on_a.into(), on_b.into()].each(|own| Point::World(Vector::from_array(own)));
        Self { anchors, ..self }
    }

    /// [`anchors`](Self::anchors) in `f64`, whatever the world's origin. `None` leaves one as it is.
    pub fn absolute_anchors(mut self, anchors: [Option<[f64; DIM]>; 2]) -> Self {
        for (own, given) in self.anchors.iter_mut().zip(anchors) {
            *own = given.map_or(*own, |given| Point::Absolute(DVector::from_array(given)));
        }
        self
    }

    /// Where a pulley's wheels are, in `f64`, whatever the world's origin.
    pub fn absolute_wheels(self, wheels: [[f64; DIM]; 2]) -> Self {
        let grounds = wheels.each(|own| Point::Absolute(DVector::from_array(own)));
        Self { grounds, ..self }.only("wheels", &[JointKind::Pulley])
    }

    /// Moves its first end alone: the point that a drag pulls toward.
    pub fn target(mut self, point: impl Into<[f32; DIM]>) -> Self {
        self.anchors[0] = Point::World(Vector::from_array(point.into()));
        self
    }

    /// The direction that a hinge turns about, a slider or a suspension travels along, or a ball
    /// joint's cone opens toward. It is the x of the joint's frame, or the y of a wheel's.
    pub fn axis(self, direction: impl Into<[f32; DIM]>) -> Self {
        Self { axis: Some(Vector::from_array(direction.into())), rotations: None, ..self }
    }

    /// Gives its frames in the axes of their own bodies, in place of anchors and axes. Every
    /// coordinate is zero where the two coincide.
    pub fn frames(self, on_a: impl Into<Pose>, on_b: impl Into<Pose>) -> Self {
        let frames = [on_a.into(), on_b.into()];
        let rotations = Some(frames.each(|own| own.rotation));
        Self { anchors: frames.each(|own| Point::Local(own.position)), rotations, ..self }
    }

    /// With [`frames`](Self::frames), the angle that an axis is near to, which tells how many whole
    /// turns it has made.
    pub fn wound(mut self, axis: Axis, angle: f64) -> Self {
        match (axis as usize).checked_sub(DIM) {
            Some(own) => self.angles[own] = angle,
            None => self.misuse = self.misuse.or(Some("wound")),
        }
        self
    }

    /// Keeps its coordinate between two limits, of which either may be infinite.
    pub fn limits(self, low: f32, high: f32) -> Self {
        let own = Some(self.kind.sprung()).filter(|_| self.kind != JointKind::Ball);
        self.change("limits", own.unwrap_or(0..0), |dof| dof.limits(low, high))
    }

    /// Gives its coordinate a spring, or takes that away.
    pub fn spring(self, spring: impl Into<Option<Spring>>) -> Self {
        let (own, spring) = (self.kind.sprung(), spring.into());
        self.change("spring", own, |dof| dof.spring(spring))
    }

    /// Gives its coordinate a motor, or takes that away.
    pub fn motor(self, motor: impl Into<Option<Motor>>) -> Self {
        let (own, motor) = (self.kind.driven(), motor.into());
        self.change("motor", own, |dof| dof.motor(motor))
    }

    /// The force, or the torque where it turns, that it takes to move.
    pub fn friction(self, friction: f32) -> Self {
        let own = self.kind.driven();
        self.change("friction", own, |dof| dof.friction(friction))
    }

    /// Sets what one axis of its frame may do. A length is [`Axis::X`].
    pub fn dof(mut self, axis: Axis, dof: Dof) -> Self {
        let is_length = matches!(self.kind, JointKind::Distance | JointKind::Pulley);
        let is_drive = self.kind == JointKind::Ball && axis as usize >= DIM;
        let has_it = self.kind != JointKind::Gear
            && (axis == Axis::X || !is_length)
            && !(is_drive && dof.0.limits != Dof::FREE.0.limits);
        if !has_it && dof != self.dofs[axis as usize] {
            self.misuse = self.misuse.or(Some("dof"));
        }
        self.dofs[axis as usize] = dof;
        self
    }

    /// The ratio of a gear or a pulley.
    pub fn ratio(self, ratio: f32) -> Self {
        Self { ratio, ..self }.only("ratio", &[JointKind::Gear, JointKind::Pulley])
    }

    /// It breaks when the mean force on it over a step would pass this, and raises
    /// [`Event::Broken`](super::body::Event::Broken). So a blow breaks it by its impulse.
    pub fn break_force(mut self, force: f32) -> Self {
        self.strengths[0] = force;
        self
    }

    /// The same for the torque about its anchor.
    pub fn break_torque(mut self, torque: f32) -> Self {
        self.strengths[1] = torque;
        self
    }

    /// Whether its two bodies collide. By default only those of a gear or a pulley do.
    pub fn collide(self, collide: bool) -> Self {
        Self { collide, ..self }
    }

    /// A number for the game's own use.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    pub(crate) fn rows(&self) -> [RowKind; COORDINATES] {
        std::array::from_fn(|coordinate| match self.dofs[coordinate] {
            own if own.is_locked() => RowKind::Locked,
            _ if self.kind == JointKind::Distance && coordinate < DIM => RowKind::Driven,
            _ if self.kind == JointKind::Pulley && coordinate == 1 => RowKind::Driven,
            own if own == Dof::FREE => RowKind::Free,
            _ => RowKind::Driven,
        })
    }

    fn change(mut self, name: &'static str, own: Range<usize>, edit: impl Fn(Dof) -> Dof) -> Self {
        self.misuse = self.misuse.or(own.is_empty().then_some(name));
        self.dofs[own].iter_mut().for_each(|dof| *dof = edit(*dof));
        self
    }

    /// Notes an option that only some `kinds` have.
    pub(crate) fn only(self, name: &'static str, kinds: &[JointKind]) -> Self {
        Self { misuse: self.misuse.or((!kinds.contains(&self.kind)).then_some(name)), ..self }
    }
}
