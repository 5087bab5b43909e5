//! Light bodies that carry a heavy load among joints.
//!
//! A contact of the soft step knows only the masses of its own two bodies, so a plank of a bridge
//! would give way under a truck at any number of substeps. For the solve such a body takes on
//! inertia, and no weight: as much as the force that passes through it would move at
//! [`BALLAST`] times gravity. Forces stay whole, so rest is exact. What a wheel takes on its cart gives up,
//! so that they speed up as they should.

use super::Problem;
use super::body::{Bodies, BodyState, History};
use super::brakes::{Brakes, wheel_joint};
use super::dim::{Inertia, SPIN_DIM, Vector, inertia_to_array};
use super::islands::Islands;
use super::joint::{JointKind, Joints, Point};
use crate::base::id::NONE;
use crate::base::tuning::{
    AXLE_OFFSET, BALLAST, BALLAST_KEPT, BALLAST_OUTGROWN, CART_KEPT, MOST_BALLAST, USUAL_GRAVITY,
};

/// What a body had before.
#[derive(Clone, Copy, Debug)]
struct Laden {
    body: u32,
    inverse_mass: f32,
    inverse_inertia: Inertia,
    pull: Vector,
}

impl Laden {
    /// Multiplies a body's inverse mass and inertia by `share`, and keeps its weight.
    fn weigh(body: u32, own: &mut BodyState, share: f32, gravity: Vector) -> Self {
        let BodyState { inverse_mass, inverse_inertia, history: History { pull, .. }, .. } = *own;
        own.history.pull += (gravity * own.gravity_scale + pull) * (share - 1.0);
        (own.inverse_mass, own.inverse_inertia) = (inverse_mass * share, inverse_inertia * share);
        Self { body, inverse_mass, inverse_inertia, pull }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ballast {
    /// For each awake body, the normal impulses on it in the latest solve.
    loads: Vec<f32>,
    /// For each island with a mechanism: the most inertia that a body may take on.
    limits: Vec<Option<f32>>,
    laden: Vec<Laden>,
    brakes: Brakes,
}

impl Ballast {
    /// Starts a step with the loads of the last.
    pub(super) fn take_on(&mut self, problem: &mut Problem<'_>, islands: &mut Islands) {
        self.limits.clear();
        if problem.mechanisms.is_empty() || islands.entries.is_empty() {
            return;
        }
        self.brakes.share(problem, &islands.entries);
        let Problem { bodies, supports, mechanisms, joints, .. } = &*problem;
        self.limits.resize(islands.list.len(), None);
        for (_, own) in mechanisms.iter().filter(|own| own.1.is_awake(bodies)) {
            let island = supports[bodies.states[own.body(1)].slot as usize].island;
            if let Some(limit) = self.limits.get_mut(island as usize) {
                let lifted = own.motor_force(bodies, joints) / usual_gravity(problem);
                *limit = Some(limit.unwrap_or(0.0) + MOST_BALLAST * lifted);
            }
        }
        for (&body, support) in bodies.awake.iter().zip(&**supports) {
            if let Some(Some(limit)) = self.limits.get_mut(support.island as usize) {
                *limit += MOST_BALLAST / bodies.states[body].inverse_mass;
            }
        }
        self.raise(problem, islands, true);
    }

    /// Adds inertia for the loads of the latest solve, and has the islands solved again whose loads
    /// have far outgrown it. Returns whether there are any.
    pub(super) fn raise(
        &mut self,
        problem: &mut Problem<'_>,
        islands: &mut Islands,
        is_first: bool,
    ) -> bool {
        if self.limits.is_empty() {
            return false;
        }
        let step = usual_gravity(problem) * problem.tuning.timestep;
        let Problem { bodies, contacts, supports, joints, gravity, .. } = problem;
        self.loads.clear();
        self.loads.resize(supports.len(), 0.0);
        for entry in islands.entries.iter().filter(|own| self.limits[own.island as usize].is_some())
        {
            let load =
                contacts[entry.contact as usize].manifolds[entry.manifold as usize].total_impulse;
            for side in (0..2).filter(|&side| entry.pushed[side] && entry.depth.is_some()) {
                self.loads[entry.slots[side] as usize] += load;
            }
        }
        let mut any = false;
        for ((&body, support), &load) in bodies.awake.iter().zip(&**supports).zip(&self.loads) {
            let Some(&Some(limit)) = self.limits.get(support.island as usize) else { continue };
            let own = &mut bodies.states[body];
            let before = if is_first { std::mem::take(&mut own.history.ballast) } else { 0.0 };
            // What only speeds it up does not pass through it, or its inertia would feed on itself.
            let mass = own.inverse_mass.recip();
            let change = own.velocity.distance(own.history.velocity);
            let through = load - (mass + before) * change;
            // Momentum that goes into ballast is lost, so a body that is knocked away gets little.
            let speed = (BALLAST * step).max(change);
            let wanted = (through / speed).max(BALLAST_KEPT * before).min(limit);
            let least = if is_first { mass } else { BALLAST_OUTGROWN * mass };
            let is_laden = load > 0.0 && wanted > least && wanted.is_finite();
            // A wheel's suspension gives way first, and a heavier one would hop.
            if is_laden && own.character.is_none() && wheel_joint(body, joints).is_none() {
                let rolled = (wanted - mass) * (1.0 + rolling_share(own));
                own.history.ballast += wanted - mass;
                self.laden.push(Laden::weigh(body, own, mass / wanted, *gravity));
                if let Some(cart) = cart_of(body, bodies, joints) {
                    let own = &mut bodies.states[cart];
                    let (inertia, share) = (own.inverse_inertia, 1.0 - rolled * own.inverse_mass);
                    if share > CART_KEPT {
                        self.laden.push(Laden::weigh(cart, own, share.recip(), *gravity));
                        own.inverse_inertia = inertia;
                    }
                }
                (islands.list[support.island as usize].is_due, any) = (true, true);
            }
        }
        any
    }

    pub(super) fn put_off(&mut self, bodies: &mut Bodies) {
        for Laden { body, inverse_mass, inverse_inertia, pull } in self.laden.drain(..).rev() {
            let own = &mut bodies.states[body];
            (own.inverse_mass, own.inverse_inertia) = (inverse_mass, inverse_inertia);
            own.history.pull = pull;
        }
    }
}

fn usual_gravity(problem: &Problem<'_>) -> f32 {
    problem.gravity.length().max(USUAL_GRAVITY * problem.tuning.units_per_meter)
}

/// The dynamic body that one is a wheel of: its only joint is a hinge through its centre.
fn cart_of(wheel: u32, bodies: &Bodies, joints: &Joints) -> Option<u32> {
    let &[joint] = joints.on(wheel) else { return None };
    let (joint, own) = (&joints.slots[joint], &bodies.states[wheel]);
    let side = usize::from(joint.bodies[1] == wheel);
    let is_axle = joint.given.kind == JointKind::Hinge
        && matches!(joint.given.anchors[side], Point::Local(at) if at.distance(own.local_center) < AXLE_OFFSET * own.outer_radius);
    Some(joint.bodies[1 - side])
        .filter(|&own| is_axle && own != NONE && bodies.states[own].is_dynamic())
}

/// What its spin adds to a rolling body's inertia, over its mass: `I / m r²`.
fn rolling_share(own: &BodyState) -> f32 {
    let inverse =
        inertia_to_array(own.inverse_inertia)[..SPIN_DIM].iter().fold(f32::MAX, |a, &b| a.min(b));
    (own.inverse_mass / (inverse * own.outer_radius * own.outer_radius)).min(1.0)
}
