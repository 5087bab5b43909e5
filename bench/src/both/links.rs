//! A carom world's joints in the plain terms from which the peers build theirs.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};
use std::ops::Range;

use carom::BodyId;

use super::DIM;
use super::ours::{
    Axis, BodyKind, Dof, JointKind, JointRef, JointSettings, Pose, Spring, Vector, World,
};
use crate::Result;

/// The peers' angles do not count whole turns.
const WIDEST_ANGLE: f32 = 0.99 * PI;

/// A joint with one coordinate that is limited or sprung, and one that is driven.
pub struct Link {
    pub kind: JointKind,
    /// Their places in the world's order. `None` is the world.
    pub bodies: (Option<usize>, usize),
    /// A wheel's steering is part of the first.
    pub frames: [Pose; 2],
    pub limits: Option<[f32; 2]>,
    pub spring: Option<Elastic>,
    /// A speed and the most force. Friction is a motor with no speed.
    pub motor: Option<[f32; 2]>,
    pub settings: JointSettings,
}

/// A spring in both of its forms.
#[derive(Clone, Copy)]
pub struct Elastic {
    pub hertz: f32,
    pub damping_ratio: f32,
    /// Its stiffness and its damping, if it was given by those.
    pub physical: Option<[f32; 2]>,
    pub target: f32,
}

/// The axes that a kind's limits and spring act on, and those of its motor.
pub fn axes_of(kind: JointKind) -> [Range<usize>; 2] {
    let turning = DIM..DIM + 1;
    let sprung = match kind {
        JointKind::Hinge => turning.clone(),
        JointKind::Slider | JointKind::Distance => 0..1,
        JointKind::Wheel => 1..2,
        JointKind::Ball => DIM..Axis::ALL.len(),
        _ => 0..0,
    };
    [sprung.clone(), if kind == JointKind::Wheel { turning } else { sprung }]
}

/// Fails if a joint uses something of carom's that is not passed on to the peers.
pub fn links(world: &World) -> Result<Vec<Link>> {
    let places: HashMap<_, _> = world.bodies().map(|body| body.id()).zip(0..).collect();
    world.joints().map(|joint| link(world, joint, &places)).collect()
}

fn link(world: &World, joint: JointRef, places: &HashMap<BodyId, usize>) -> Result<Link> {
    use JointKind::{Ball, Distance, Fixed, Hinge, Slider, Wheel};
    let (kind, settings, (a, b)) = (joint.kind(), joint.settings(), joint.bodies());
    let [sprung, driven] = axes_of(kind);
    let first = |axes: &Range<usize>| {
        axes.clone().next().map_or(Dof::FREE, |axis| joint.dof(Axis::ALL[axis])).settings()
    };
    let (held, moved) = (first(&sprung), first(&driven));
    let (mut frames, mut is_custom) = (settings.frames, false);
    for (index, axis) in Axis::ALL.into_iter().enumerate() {
        let [low, high] = joint.dof(axis).settings().limits;
        let usual = match (sprung.contains(&index), driven.contains(&index)) {
            (true, true) => joint.dof(Axis::ALL[sprung.start]),
            (true, false) => Dof::limited(low, high).spring(held.spring),
            (false, true) => Dof::FREE.motor(moved.motor).friction(moved.friction),
            _ if kind == Distance => Dof::FREE,
            _ if kind == Wheel && index == DIM + 1 => {
                frames[0] = frames[0] * super::steered(low);
                Dof::limited(low, low)
            }
            _ => Dof::LOCKED,
        };
        is_custom |= joint.dof(axis) != usual;
    }
    let limits = Some(held.limits).filter(|&own| own != Dof::FREE.settings().limits);
    let motor = moved.motor.map(|own| own.settings());
    let angles = limits.filter(|_| kind == Hinge).into_iter().chain(settings.twist).flatten();
    let target = held.spring.and_then(|own| own.settings().target).unwrap_or(0.0);
    let unsupported = [
        (
            !matches!(kind, Fixed | Hinge | Slider | Distance | Ball | Wheel) || is_custom,
            "a general joint, a drag, a gear or a pulley",
        ),
        (settings.break_force.or(settings.break_torque).is_some(), "a joint that breaks"),
        (motor.is_some_and(|own| own.position.is_some()) || settings.aim.is_some(), "a servo"),
        (motor.is_some() && moved.friction > 0.0, "a joint with both a motor and friction"),
        (angles.into_iter().any(|own| own.abs() > WIDEST_ANGLE), "a limit past half a turn"),
        (kind == Ball && target != 0.0, "a ball joint's spring with a target"),
    ];
    if let Some((_, what)) = unsupported.into_iter().find(|(is_used, _)| *is_used) {
        return Err(what.into());
    }
    let friction = (moved.friction > 0.0).then_some([0.0, moved.friction]);
    Ok(Link {
        kind,
        bodies: (a.map(|a| places[&a]), places[&b]),
        frames,
        limits,
        spring: held.spring.map(|own| elastic(own, target, mobility(world, joint, sprung.start))),
        motor: motor.map(|own| [own.speed, own.max_force]).or(friction),
        settings,
    })
}

/// `ω² = k / m` and `2 ζ ω = c / m`, where `mobility` is `1 / m`.
fn elastic(spring: Spring, target: f32, mobility: f32) -> Elastic {
    let own = spring.settings();
    if own.is_by_frequency {
        return Elastic {
            hertz: own.stiffness,
            damping_ratio: own.damping,
            physical: None,
            target,
        };
    }
    let omega = (own.stiffness * mobility).sqrt().max(f32::EPSILON);
    let (hertz, damping_ratio) = (omega / TAU, 0.5 * own.damping * mobility / omega);
    Elastic { hertz, damping_ratio, physical: Some([own.stiffness, own.damping]), target }
}

/// The inverse effective mass of one axis of a joint, as its bodies lie.
fn mobility(world: &World, joint: JointRef, axis: usize) -> f32 {
    let ((a, b), anchors) = (joint.bodies(), joint.anchors());
    let bodies = [a, Some(b)].map(|id| world.body(id?));
    let frame = bodies[0].map_or(Pose::IDENTITY, |a| a.pose()) * joint.settings().frames[0];
    let direction = match joint.kind() {
        JointKind::Distance => (anchors[1] - anchors[0]).normalize_or(Vector::X),
        _ => frame.rotation * Vector::AXES[axis % DIM],
    };
    let sides = bodies.into_iter().zip(anchors).filter_map(|(body, anchor)| {
        let body = body.filter(|body| body.kind() == BodyKind::Dynamic)?;
        let arm = (axis < DIM).then(|| anchor - body.center_of_mass());
        Some(arm.map_or(0.0, |_| body.mass().recip()) + super::spin_mobility(body, arm, direction))
    });
    sides.sum()
}

impl Link {
    /// How far its anchors are from what its locks and limits allow, with the bodies at `poses`.
    pub fn gap(&self, poses: &[Pose]) -> f32 {
        let a = self.bodies.0.map_or(Pose::IDENTITY, |a| poses[a]) * self.frames[0];
        let mut offset = a.to_local(poses[self.bodies.1].to_world(self.frames[1].position));
        let past =
            |value: f32| self.limits.map_or(0.0, |[low, high]| value - value.clamp(low, high));
        match self.kind {
            JointKind::Distance => return past(offset.length()).abs(),
            JointKind::Slider => offset.x = past(offset.x),
            JointKind::Wheel => offset.y = past(offset.y),
            _ => {}
        }
        offset.length()
    }
}

#[cfg(test)]
mod tests {
    use super::super::ours::{Body, Joint, Motor, Shape};
    use super::super::simulation::{CAROM, PEERS, Setup};
    use super::*;

    /// Where a ball of 2 kg, which starts at x = 1, is after three seconds in each library.
    fn assert_ends_at(expected: Vector, joint: impl Fn(BodyId) -> Joint) -> Result<()> {
        let mut world = World::builder().gravity(Vector::Y * -10.0).sleep(false).build()?;
        let ball =
            world.add(Body::dynamic(Shape::ball(3.0)?).at(Vector::X).mass(2.0).damping(5.0))?;
        world.add_joint(joint(ball))?;
        for library in PEERS.iter().chain([&CAROM]) {
            let mut simulation = (library.copy)(&world, Setup::Defaults)?;
            (0..180).for_each(|_| simulation.step());
            let pose = simulation.states()[0].pose;
            assert!(pose.position.distance(expected) < 0.03, "{}: {pose:?}", library.name);
            assert!(links(&world)?[0].gap(&[pose]) < 0.02, "{}", library.name);
        }
        Ok(())
    }

    #[test]
    fn every_library_gets_the_same_joints() -> Result<()> {
        let (x, y) = (Vector::X, Vector::Y);
        let hinge = |ball| super::super::hinge_about_z(None, ball, Vector::ZERO);
        let turned = |angle: f32| x * angle.cos() + y * angle.sin();
        let spring = Spring::stiffness(100.0, 20.0);
        assert_ends_at(x, |ball| Joint::fixed(None, ball, 0.8 * x))?;
        assert_ends_at(turned(-0.5), |ball| hinge(ball).limits(-0.5, 1.0))?;
        assert_ends_at(turned(1.0), |it| {
            hinge(it).limits(-0.5, 1.0).motor(Motor::speed(1.0, 99.0))
        })?;
        assert_ends_at(x, |ball| hinge(ball).friction(30.0))?;
        assert_ends_at(x - 0.7 * y, |ball| Joint::slider(None, ball, x, y).limits(-0.7, 0.2))?;
        assert_ends_at(x - 0.2 * y, |ball| Joint::wheel(None, ball, x, y).spring(spring))?;
        assert_ends_at(x - y, |ball| Joint::distance(None, ball, x + y, x).limits(0.0, 2.0))
    }

    #[test]
    fn a_gap_is_what_lies_beyond_the_limits() -> Result<()> {
        let mut world = World::new();
        let ball = world.add(Body::dynamic(Shape::ball(0.3)?))?;
        world.add_joint(Joint::slider(None, ball, Vector::ZERO, Vector::Y).limits(0.0, 1.0))?;
        let gap = links(&world)?[0].gap(&[Pose::from(3.0 * Vector::X + 5.0 * Vector::Y)]);
        assert!((gap - 5.0).abs() < 1e-5, "{gap}");
        Ok(())
    }
}
