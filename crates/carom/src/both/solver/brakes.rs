//! Anti-lock brakes, for the friction of wheel joints in space.
//!
//! A locked tyre holds no course, and braking takes the load off the trailing wheels, so they would
//! lock first and the vehicle would spin. So no brake asks for more than its tyre can give, by the
//! loads of the last step, and what one lets go of is taken up by those with grip to spare.

use super::Problem;
use super::dim::{DIM, narrow, spin_cross};
use super::entry::Entry;
use super::joint::{JointKind, Joints};
use crate::base::each::Each;
use crate::base::id::NONE;
use crate::base::real::Real;
use crate::base::sort;
use crate::base::tuning::{BRAKE_GRIP, BRAKE_RELEASE, LOCKING_SPEED};

/// A braked wheel on the ground.
#[derive(Clone, Copy, Debug)]
struct Tyre {
    mechanism: u32,
    joint: u32,
    radius: f32,
    /// Forces at the ground: what its brake asks for, and the most that it may give.
    wanted: f32,
    most: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Brakes(Vec<Tyre>);

impl Brakes {
    /// Tells the mechanisms what each brake gives in this step.
    pub(super) fn share(&mut self, problem: &mut Problem<'_>, entries: &[Entry]) {
        // In the plane there is no course to lose.
        if DIM == 2 || problem.mechanisms.is_empty() {
            return;
        }
        self.0.clear();
        for entry in entries {
            for side in (0..2).filter(|&side| entry.pushed[side]) {
                self.0.extend(Tyre::of(problem, entry, side));
            }
        }
        // A wheel that touches several things goes by the one that grips best.
        sort::by_key(&mut self.0, |own| (own.mechanism, own.joint, !own.most.to_bits()));
        self.0.dedup_by_key(|own| own.joint);
        for tyres in self.0.chunk_by(|a, b| a.mechanism == b.mechanism) {
            let spare = |own: &Tyre| (own.most - own.wanted).clamp(0.0, own.wanted);
            let shed: f32 = tyres.iter().map(|own| (own.wanted - own.most).at_least(0.0)).sum();
            let share = (shed / tyres.iter().map(spare).sum::<f32>()).min(1.0);
            for own in tyres {
                let force = own.wanted.min(own.most) + share * spare(own);
                problem.mechanisms[own.mechanism].set_brake(own.joint, force * own.radius);
            }
        }
    }
}

impl Tyre {
    /// The body on one `side` of a manifold, if that is a braked wheel.
    fn of(problem: &Problem<'_>, entry: &Entry, side: usize) -> Option<Self> {
        let Problem { bodies, contacts, joints, mechanisms, gravity, tuning, .. } = problem;
        let contact = &contacts[entry.contact as usize];
        let (body, manifold) = (contact.bodies[side], &contact.manifolds[entry.manifold as usize]);
        let (mechanism, joint) = (mechanisms.seat(body)?.0, wheel_joint(body, joints)?);
        let (state, normal, arm) =
            (&joints.slots[joint], manifold.normal, manifold.points.first()?.arm);
        let (torque, arms) = (state.given.dofs[DIM].0.friction, [manifold.apart + arm, arm]);
        let [wheel, ground] = [side, 1 - side].each(|side| &bodies.states[contact.bodies[side]]);
        let belt = manifold.surface.velocity * if side == 0 { -1.0 } else { 1.0 };
        let under = ground.velocity + spin_cross(ground.spin, arms[1 - side]) + belt;
        let travel = (wheel.velocity - under).reject_from_normalized(normal);
        let (speed, radius) = (travel.length(), arms[side].dot(normal).abs());
        if torque * radius == 0.0 {
            return None;
        }
        let wanted = torque / radius;
        if speed < LOCKING_SPEED * tuning.units_per_meter {
            return Some(Self { mechanism, joint, radius, wanted, most: wanted });
        }
        let way = travel / speed;
        // The joint knows the load even where the manifold is new.
        let load = state.memory.force + wheel.acceleration(*gravity) / wheel.inverse_mass;
        let grip = manifold.surface.friction * load.dot(normal).abs();
        let hub = bodies.path(body).center;
        let trails = state.bodies[0] != NONE
            && narrow(hub - bodies.path(state.bodies[0]).center).dot(way) < 0.0;
        // A trailing tyre first gives what holds it sideways, out of its circle of friction.
        let sideways = load.reject_from_normalized(normal).reject_from_normalized(way);
        let kept = if trails { sideways.length_squared() } else { 0.0 };
        let most = ((BRAKE_GRIP[usize::from(trails)] * grip).powi(2) - kept).at_least(0.0).sqrt();
        let slip = (1.0 + spin_cross(wheel.spin, arms[side]).dot(way) / speed).clamp(0.0, 1.0);
        let most = most * (1.0 - BRAKE_RELEASE * slip);
        Some(Self { mechanism, joint, radius, wanted, most })
    }
}

/// The joint that a body is the wheel of.
pub(super) fn wheel_joint(body: u32, joints: &Joints) -> Option<u32> {
    joints.on(body).iter().copied().find(|&joint| {
        joints.slots[joint].given.kind == JointKind::Wheel && joints.slots[joint].bodies[1] == body
    })
}
