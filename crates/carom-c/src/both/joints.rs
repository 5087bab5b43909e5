//! Joints, with their motors and springs.

use super::world::Named;
use super::*;

/// Drives a coordinate. Start from `motor_speed` or `motor_position`. Zeros are none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Motor {
    pub kind: MotorKind,
    /// The coordinate that a servo drives to.
    pub position: f32,
    /// The speed that it drives to, or a servo's top speed.
    pub speed: f32,
    /// The most force or torque that it gives.
    pub max_force: f32,
    /// Seconds in which a servo closes most of what is left.
    pub response: f32,
}

impl Motor {
    fn get(self) -> Result<Option<engine::Motor>> {
        let servo = engine::Motor::position(self.position, self.max_force);
        match self.kind {
            MOTOR_NONE => Ok(None),
            MOTOR_SPEED => Ok(Some(engine::Motor::speed(self.speed, self.max_force))),
            MOTOR_POSITION => Ok(Some(servo.max_speed(self.speed).response(self.response))),
            other => Err(unknown("motor.kind", other)),
        }
    }
}

/// Pulls a coordinate toward a target. Start from `spring_frequency` or `spring_stiffness`. Zeros
/// are none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Spring {
    pub kind: SpringKind,
    /// Its stiffness, or its frequency.
    pub stiffness: f32,
    /// Its damping, or its damping ratio.
    pub damping: f32,
    /// Without it, the target is zero, or a distance joint's length.
    pub has_target: bool,
    pub target: f32,
}

impl Spring {
    fn get(self) -> Result<Option<engine::Spring>> {
        let spring = match self.kind {
            SPRING_NONE => return Ok(None),
            SPRING_FREQUENCY => engine::Spring::frequency(self.stiffness, self.damping),
            SPRING_STIFFNESS => engine::Spring::stiffness(self.stiffness, self.damping),
            other => return Err(unknown("spring.kind", other)),
        };
        Ok(Some(spring.maybe(self.has_target.then_some(self.target), engine::Spring::target)))
    }
}

/// What one axis of a joint may do. Limits may be infinite, and equal ones lock it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Dof {
    pub low: f32,
    pub high: f32,
    pub motor: Motor,
    pub spring: Spring,
    /// The force or torque that it takes to move.
    pub friction: f32,
}

/// A joint to add to a world. Start from `joint_hinge` or its like. Points and directions are in
/// world space, with the bodies as they then lie.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Joint {
    pub stamp: Stamp,
    pub kind: JointKind,
    /// Null for the world itself.
    pub a: BodyId,
    pub b: BodyId,
    /// Its ends on `a` and on `b`.
    pub anchors: [Vector; 2],
    /// What a hinge turns about in 3D, a slider or a suspension travels along, or a ball joint's
    /// cone opens toward. Zero is the default, which for a hinge is +y.
    pub axis: Vector,
    /// What a wheel turns about in 3D. Zero is +z.
    pub axle: Vector,
    /// The least of its coordinate, which may be infinite.
    pub low: f32,
    /// The most.
    pub high: f32,
    pub motor: Motor,
    pub spring: Spring,
    /// The force or torque that it takes to move.
    pub friction: f32,
    /// The joints of a gear.
    pub geared: [JointId; 2],
    /// The wheels of a pulley.
    pub wheels: [Vector; 2],
    /// The ratio of a gear or a pulley.
    pub ratio: f32,
    /// The mean force over a step that breaks it. It may be infinite.
    pub break_force: f32,
    pub break_torque: f32,
    /// Whether its two bodies collide.
    pub collide: bool,
    /// A number for the game's own use.
    pub user_data: u64,
}

const KINDS: Choices<engine::JointKind> = Choices(&[
    (JOINT_FIXED, engine::JointKind::Fixed),
    (JOINT_HINGE, engine::JointKind::Hinge),
    (JOINT_SLIDER, engine::JointKind::Slider),
    (JOINT_DISTANCE, engine::JointKind::Distance),
    (JOINT_BALL, engine::JointKind::Ball),
    (JOINT_WHEEL, engine::JointKind::Wheel),
    (JOINT_GENERAL, engine::JointKind::General),
    (JOINT_DRAG, engine::JointKind::Drag),
    (JOINT_GEAR, engine::JointKind::Gear),
    (JOINT_PULLEY, engine::JointKind::Pulley),
]);

const UNLIMITED: [f32; 2] = [f32::NEG_INFINITY, f32::INFINITY];

impl Joint {
    pub(super) fn new(kind: JointKind, a: BodyId, b: BodyId, anchor: Vector) -> Self {
        let ([low, high], [break_force, break_torque]) = (UNLIMITED, [f32::INFINITY; 2]);
        let ends = Self { stamp: STAMP, kind, a, b, anchors: [anchor; 2], ..Self::default() };
        Self { low, high, ratio: 1.0, break_force, break_torque, ..ends }
    }

    /// Only what has been changed is passed on, so that the engine refuses what a kind lacks.
    fn get(self) -> Result<engine::Joint> {
        type Own = engine::Joint;
        check_stamp(self.stamp, "joint", concat!(prefix!(), "joint_hinge or its like"))?;
        let (a, b, [first, second]) = (self.a, self.b, self.geared);
        let joint = match KINDS.one("kind", self.kind)? {
            engine::JointKind::Gear => {
                Own::gear(first.accept("first")?, second.accept("second")?, 1.0)
            }
            engine::JointKind::Pulley => {
                Own::pulley(a.accept("a")?, b.accept("b")?, self.anchors, self.wheels)
            }
            kind => Own::new(kind, a.optional("a")?, b.accept("b")?)
                .anchors(self.anchors[0], self.anchors[1]),
        };
        let limits = Some([self.low, self.high]).filter(|&limits| limits != UNLIMITED);
        let joint = joint
            .break_force(self.break_force)
            .break_torque(self.break_torque)
            .collide(self.collide)
            .user_data(self.user_data)
            .maybe(self.axis.unless_zero(), Own::axis)
            .maybe(limits, |joint, [low, high]| joint.limits(low, high))
            .maybe(self.motor.get()?, Own::motor)
            .maybe(self.spring.get()?, Own::spring)
            .maybe((self.friction != 0.0).then_some(self.friction), Own::friction)
            .maybe((self.ratio != 1.0).then_some(self.ratio), Own::ratio);
        match self.axle.unless_zero() {
            Some(axle) => with_axle(joint, axle),
            None => Ok(joint),
        }
    }
}

/// How a joint stands, and what it bears.
#[repr(C)]
pub struct JointState {
    pub kind: JointKind,
    pub a: BodyId,
    pub b: BodyId,
    pub user_data: u64,
    /// The angle of a hinge, the travel of a slider or a suspension, or a length.
    pub coordinate: f32,
    /// How fast that changes.
    pub speed: f32,
    /// The mean force that it put on `b` in the last step.
    pub force: Vector,
    pub torque: Spin,
    /// Where its two ends are.
    pub anchors: [Vector; 2],
}

fn live(world: &Named, joint: carom::JointId) -> Result<engine::JointRef<'_>> {
    world.joint(joint).ok_or_else(|| Error::removed("joint"))
}

export!(
    /// Drives to a speed. At a speed of zero it is a brake.
    fn motor_speed(speed: f32, max_force: f32) -> Motor {
        Motor { kind: MOTOR_SPEED, speed, max_force, ..Motor::default() }
    }

    /// A servo, which drives to a coordinate as quickly as it can stop there.
    fn motor_position(position: f32, max_force: f32) -> Motor {
        let own = engine::Motor::position(position, max_force).settings();
        Motor {
            kind: MOTOR_POSITION,
            position,
            speed: own.speed,
            max_force,
            response: own.response,
        }
    }

    /// A spring on which the two bodies swing at this frequency, whatever their masses.
    fn spring_frequency(hertz: f32, damping_ratio: f32) -> Spring {
        Spring { kind: SPRING_FREQUENCY, ..spring_stiffness(hertz, damping_ratio) }
    }

    /// A spring with this force for each unit of stretch, and this for each unit of speed.
    fn spring_stiffness(stiffness: f32, damping: f32) -> Spring {
        Spring { kind: SPRING_STIFFNESS, stiffness, damping, ..Spring::default() }
    }

    /// Welds `b` to `a`.
    fn joint_fixed(a: BodyId, b: BodyId, anchor: Vector) -> Joint {
        Joint::new(JOINT_FIXED, a, b, anchor)
    }

    /// Lets `b` turn about `anchor`.
    fn joint_hinge(a: BodyId, b: BodyId, anchor: Vector) -> Joint {
        Joint::new(JOINT_HINGE, a, b, anchor)
    }

    /// Lets `b` travel along `axis`, and not turn.
    fn joint_slider(a: BodyId, b: BodyId, anchor: Vector, axis: Vector) -> Joint {
        Joint { axis, ..Joint::new(JOINT_SLIDER, a, b, anchor) }
    }

    /// A rod, unless it is given limits, a spring or a motor. Limits from zero make a rope.
    fn joint_distance(a: BodyId, b: BodyId, on_a: Vector, on_b: Vector) -> Joint {
        Joint { anchors: [on_a, on_b], ..Joint::new(JOINT_DISTANCE, a, b, on_a) }
    }

    /// Lets the wheel `b` turn, and travel along `suspension`. Its limits and its spring are those
    /// of the travel. Its motor and its friction turn the wheel.
    fn joint_wheel(a: BodyId, b: BodyId, hub: Vector, suspension: Vector) -> Joint {
        Joint { axis: suspension, ..Joint::new(JOINT_WHEEL, a, b, hub) }
    }

    /// A joint with every axis locked, until `joint_set_dof` frees one.
    fn joint_general(a: BodyId, b: BodyId, anchor: Vector) -> Joint {
        Joint::new(JOINT_GENERAL, a, b, anchor)
    }

    /// Pulls a point of a body softly toward a target, as a mouse does: see `joint_set_target`.
    fn joint_drag(body: BodyId, point: Vector) -> Joint {
        Joint::new(JOINT_DRAG, BodyId::default(), body, point)
    }

    /// Makes `second` move by `ratio` times as much as `first`.
    fn joint_gear(first: JointId, second: JointId, ratio: f32) -> Joint {
        let gear = Joint::new(JOINT_GEAR, BodyId::default(), BodyId::default(), Vector::default());
        Joint { geared: [first, second], ratio, collide: true, ..gear }
    }

    /// A rope from a point of `a` over two fixed wheels to a point of `b`.
    fn joint_pulley(
        a: BodyId,
        b: BodyId,
        on_a: Vector,
        on_b: Vector,
        wheel_a: Vector,
        wheel_b: Vector,
    ) -> Joint {
        let rope = joint_distance(a, b, on_a, on_b);
        Joint { kind: JOINT_PULLEY, wheels: [wheel_a, wheel_b], collide: true, ..rope }
    }

    fn world_add_joint(world: World, joint: In<Joint>, id: MaybeOut<JointId>) -> Result {
        id.give(world.write()?.add_joint(joint.get()?)?)
    }

    fn world_remove_joint(world: World, joint: JointId) -> Result {
        Ok(world.write()?.remove_joint(joint)?)
    }

    /// The joints that act on a body.
    fn body_joints(
        world: World,
        body: BodyId,
        #[len(capacity)] joints: List<JointId>,
        count: Out<usize>,
    ) -> Result {
        joints.fill(world.read()?.live_body(body)?.joints().map(|own| own.id()), count)
    }

    fn joint_state(world: World, joint: JointId, state: Out<JointState>) -> Result {
        let world = world.read()?;
        let own = live(&world, joint)?;
        state.give(JointState {
            kind: KINDS.code(own.kind()),
            a: own.bodies().0.into(),
            b: own.bodies().1.into(),
            user_data: own.user_data(),
            coordinate: own.coordinate(),
            speed: own.speed(),
            force: own.force().into(),
            torque: spin(own.torque()),
            anchors: own.anchors().map(Vector::from),
        })
    }

    /// The coordinate along or about one axis of its frame, and how fast that changes.
    fn joint_coordinate_of(
        world: World,
        joint: JointId,
        axis: Axis,
        coordinate: MaybeOut<f32>,
        speed: MaybeOut<f32>,
    ) -> Result {
        let (world, axis) = (world.read()?, AXES.one("axis", axis)?);
        let own = live(&world, joint)?;
        coordinate.give(own.coordinate_of(axis))?;
        speed.give(own.speed_of(axis))
    }

    fn joint_set_limits(world: World, joint: JointId, low: f32, high: f32) -> Result {
        Ok(world.write()?.joint_mut(joint)?.set_limits(low, high)?)
    }

    fn joint_set_motor(world: World, joint: JointId, motor: Motor) -> Result {
        Ok(world.write()?.joint_mut(joint)?.set_motor(motor.get()?)?)
    }

    fn joint_set_spring(world: World, joint: JointId, spring: Spring) -> Result {
        Ok(world.write()?.joint_mut(joint)?.set_spring(spring.get()?)?)
    }

    fn joint_set_friction(world: World, joint: JointId, friction: f32) -> Result {
        Ok(world.write()?.joint_mut(joint)?.edit(|own| own.friction(friction))?)
    }

    /// Moves the point that a drag pulls toward.
    fn joint_set_target(world: World, joint: JointId, point: Vector) -> Result {
        Ok(world.write()?.joint_mut(joint)?.set_target(point)?)
    }

    /// Sets what one axis of its frame may do.
    fn joint_set_dof(world: World, joint: JointId, axis: Axis, dof: In<Dof>) -> Result {
        let (axis, limited) = (AXES.one("axis", axis)?, engine::Dof::limited(dof.low, dof.high));
        let dof = limited.motor(dof.motor.get()?).spring(dof.spring.get()?).friction(dof.friction);
        Ok(world.write()?.joint_mut(joint)?.edit(|own| own.dof(axis, dof))?)
    }
);
