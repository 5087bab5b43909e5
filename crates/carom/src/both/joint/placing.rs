//! From a description to a joint on its bodies. All of it is checked first.

use super::angles::{ANGLES, HINGE_AXIS, frame_along, wheel_frame};
use super::body::{Bodies, BodyKind};
use super::dim::{
    DIM, DVector, Rotation, Vector, checked_rotation, compose, narrow, rotate, widen,
};
use super::math::{DPose, checked_position};
use super::{
    COORDINATES, Dof, Ends, FREEDOMS, Joint, JointKind, JointState, Joints, Memory, Motor, Point,
};
use crate::base::each::Each;
use crate::base::error::{Error, LARGEST, Result, finite, positive};
use crate::base::id::{BodyId, NONE};
use crate::base::tuning::{DRAG_ACCELERATION, DRAG_RESPONSE, Tuning};

impl Joints {
    /// Checks a joint, and puts its frames in the axes of its bodies as they lie.
    pub(crate) fn place(
        &self,
        mut given: Joint,
        bodies: &Bodies,
        origin: DVector,
        tuning: &Tuning,
    ) -> Result<JointState> {
        given.check_numbers()?;
        let (a, b) = match given.ends {
            Ends::Bodies(a, b) if given.kind != JointKind::Gear => (a, b),
            _ => return self.place_gear(given, bodies),
        };
        let find = |argument, id: BodyId| bodies.states.find(id.0).ok_or(Error::Stale { argument });
        let pair = [a.map_or(Ok(NONE), |a| find("a", a))?, find("b", b)?];
        if pair[0] == pair[1] {
            return Err(Error::invalid("b", "is the same body as `a`"));
        }
        let poses =
            pair.each(|body| if body == NONE { DPose::IDENTITY } else { bodies.pose(body) });
        // A saved joint has its frames, and its bodies may have been made static since.
        let is_fixed = |&body: &u32| body == NONE || bodies.states[body].kind == BodyKind::Static;
        if given.rotations.is_none() && pair.iter().all(is_fixed) {
            return Err(Error::invalid("b", "is static and so is `a`: one must be able to move"));
        }
        for side in 0..2 {
            let body = (pair[side] != NONE).then_some(poses[side]);
            given.anchors[side] = given.anchors[side].on(body, origin, "anchor")?;
            given.grounds[side] = given.grounds[side].on(None, origin, "wheels")?;
        }
        given.rotations = Some(match given.rotations {
            Some([a, b]) => [checked_rotation(a)?, checked_rotation(b)?],
            None => {
                given.angles = [0.0; ANGLES];
                let frame = given.frame()?;
                poses.each(|pose| compose(pose.rotation.inverse(), frame))
            }
        });
        let mut own = JointState {
            given,
            bodies: pair,
            geared: [NONE; 2],
            is_lock: false,
            memory: Memory::default(),
        };
        own.fill_defaults(bodies, tuning)?;
        Ok(own)
    }

    fn place_gear(&self, mut given: Joint, bodies: &Bodies) -> Result<JointState> {
        let Ends::Joints(ids) = given.ends else {
            return Err(Error::invalid("kind", "is a gear, which joins joints: use `Joint::gear`"));
        };
        let (mut geared, mut sum) = ([NONE; 2], 0.0);
        for (side, argument) in ["first", "second"].into_iter().enumerate() {
            geared[side] = self.find(ids[side]).ok_or(Error::Stale { argument })?;
            let own = &self.slots[geared[side]];
            if !matches!(own.given.kind, JointKind::Hinge | JointKind::Slider | JointKind::Wheel) {
                return Err(Error::invalid(argument, "must be a hinge, a slider or a wheel"));
            }
            sum += given.gear_factors()[side]
                * own.read(bodies).1.value(own.given.kind.driven().start);
        }
        if ids[0] == ids[1] {
            return Err(Error::invalid("second", "is the same joint as `first`"));
        }
        // The teeth mesh as they lie. A gear has no angle of its own, so the first keeps that sum.
        (given.dofs[0], given.angles[0]) = (Dof::LOCKED, sum);
        Ok(JointState {
            given,
            bodies: [NONE; 2],
            geared,
            is_lock: false,
            memory: Memory::default(),
        })
    }
}

impl Point {
    /// The same point in the axes of a `body`, or as an absolute one where there is none.
    fn on(self, body: Option<DPose>, origin: DVector, argument: &'static str) -> Result<Self> {
        let absolute = match self {
            Self::Local(point) if body.is_some() => {
                return finite(argument, point.to_array()).map(|_| self);
            }
            Self::Local(point) | Self::World(point) => origin + widen(point),
            Self::Absolute(point) => point,
        };
        checked_position(argument, absolute)?;
        Ok(body.map_or(Self::Absolute(absolute), |pose| {
            Self::Local(rotate(pose.rotation.inverse(), narrow(absolute - pose.position)))
        }))
    }
}

impl Joint {
    fn check_numbers(&mut self) -> Result<()> {
        if let Some(option) = self.misuse {
            let kind = format!("{:?}", self.kind).to_lowercase();
            return Err(Error::invalid(option, format_args!("does not suit a {kind} joint")));
        }
        if self.kind == JointKind::Ball && COORDINATES == FREEDOMS {
            return Err(Error::invalid("kind", "is a ball joint, which in 2D is a hinge"));
        }
        for (index, dof) in self.dofs.iter().enumerate() {
            if index == FREEDOMS && dof.0.limits[1] != LARGEST {
                positive("swing", dof.0.limits[1])?;
            }
            dof.check(if index < FREEDOMS { "limits" } else { "twist" })?;
        }
        for (argument, strength) in ["break_force", "break_torque"].into_iter().zip(self.strengths)
        {
            if strength.is_nan() || strength <= 0.0 {
                positive(argument, strength)?;
            }
        }
        finite("wound", self.angles.map(|own| if own.is_finite() { 0.0 } else { own as f32 }))?;
        self.aim = self.aim.map(checked_rotation).transpose()?;
        match self.kind {
            JointKind::Gear if self.ratio != 0.0 => finite("ratio", [self.ratio]).map(drop),
            JointKind::Gear => Err(Error::invalid("ratio", "must not be zero")),
            _ => positive("ratio", self.ratio).map(drop),
        }
    }

    /// The rotation of its frame in the world.
    fn frame(&self) -> Result<Rotation> {
        let unit = |argument, given: Vector| {
            let unit =
                widen(Vector::from_array(finite(argument, given.to_array())?)).try_normalize();
            unit.map(narrow).ok_or_else(|| Error::invalid(argument, "must not be zero"))
        };
        let axis = self.axis.map(|own| unit("axis", own)).transpose()?;
        match self.kind {
            JointKind::Wheel => {
                let axle = self.axle.map(|own| unit("axle", own)).transpose()?;
                wheel_frame(axis.unwrap_or(Vector::Y), axle)
                    .ok_or_else(|| Error::invalid("axle", "must not lie along the suspension"))
            }
            JointKind::Hinge | JointKind::Ball => Ok(frame_along(axis.unwrap_or(HINGE_AXIS))),
            _ => Ok(frame_along(axis.unwrap_or(Vector::X))),
        }
    }

    /// A gear holds the sum of its joints' coordinates, each times its factor.
    pub(crate) fn gear_factors(&self) -> [f64; 2] {
        [-f64::from(self.ratio), 1.0]
    }
}

impl JointState {
    /// Fills in what follows from how the bodies lie and what they weigh.
    fn fill_defaults(&mut self, bodies: &Bodies, tuning: &Tuning) -> Result<()> {
        let (gauge, reading) = self.read(bodies);
        let (given, length) = (&mut self.given, reading.value(0) as f32);
        given.angles = reading.angles.values;
        let dof = &mut given.dofs[0];
        let is_bare = *dof == Dof::FREE.friction(dof.0.friction);
        match given.kind {
            JointKind::Distance | JointKind::Pulley => {
                if is_bare {
                    *dof = dof
                        .limits(if given.kind == JointKind::Pulley { 0.0 } else { length }, length);
                }
                dof.0
                    .spring
                    .iter_mut()
                    .for_each(|own| own.0.target = own.0.target.or(Some(length)));
                if dof.0.limits[1] <= 8.0 * f32::EPSILON * gauge.longest_arm() {
                    let (argument, problem) = match is_bare {
                        true => ("anchor_b", "lies on `anchor_a`, so there is no length to keep"),
                        false => ("limits", "must let the length be above zero"),
                    };
                    return Err(Error::invalid(argument, problem));
                }
            }
            JointKind::Drag if is_bare => {
                let mass = Some(bodies.mass_of(self.bodies[1])).filter(|own| own.is_finite());
                let force = DRAG_ACCELERATION * tuning.units_per_meter * mass.unwrap_or(1.0);
                let motor = Motor::position(0.0, force).response(DRAG_RESPONSE);
                given.dofs[..DIM].iter_mut().for_each(|dof| *dof = dof.motor(motor));
            }
            _ => {}
        }
        Ok(())
    }
}
