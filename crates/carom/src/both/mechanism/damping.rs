//! The two cases in which a mechanism is damped though its bodies are not: a hand holds it, or it is
//! drawn straight between its anchors.

use super::dim::{DIM, DVector, NO_SPIN, Vector, narrow, spin_cross, widen};
use super::joint::{Freedoms, JointKind};
use super::loading::Source;
use super::network::joined;
use super::parts::{Damping, Link, Mechanism};
use crate::base::real::plus;
use crate::base::tuning::{DRAG_DAMPING, HUM, STRAIGHT, USUAL_GRAVITY};

impl Mechanism {
    fn anchor_of(&self, link: &Link, side: usize) -> DVector {
        self.members[link.members[side]].center + widen(link.reading.arms[side])
    }

    /// What hangs from a drag is a pendulum, and is damped by its own rate of `sqrt(g / reach)`.
    pub(super) fn hand_damping(
        &self,
        Source { joints, gravity, tuning, .. }: Source<'_>,
    ) -> Option<Damping> {
        let hand = self.links.iter().position(|link| {
            let given = &joints.slots[link.joint].given;
            given.kind == JointKind::Drag
                && self.pushed().contains(&link.members[1])
                && given.dofs[0].0.motor.is_some_and(|own| own.0.max_force > 0.0)
        })?;
        let link = &self.links[hand];
        let (held, point) = (link.members[1], self.anchor_of(link, 1));
        let members = if self.is_anchored { held..held + 1 } else { self.pushed() };
        let reach = self.members[members.clone()]
            .iter()
            .map(|own| own.center.distance(point) as f32 + own.outer_radius)
            .fold(link.allowance, f32::max);
        let gravity = gravity.length().max(USUAL_GRAVITY * tuning.units_per_meter);
        Some(Damping { members, rate: DRAG_DAMPING * (gravity / reach).sqrt(), hand: Some(hand) })
    }

    /// A straight span bears its load by a far greater pull `T`, whose work on the least drift of
    /// its joints would keep it humming. That is damped by its own rate of `sqrt(T / (mass span))`.
    pub(super) fn taut_damping(&self, Source { joints, .. }: Source<'_>) -> Option<Damping> {
        if !(self.is_anchored && self.network.has_loops)
            || self.drives.iter().any(|own| own.coordinate < DIM && own.given.spring.is_some())
            || self.velocities[self.dynamic + 1..].iter().any(|&own| own != Freedoms::default())
        {
            return None;
        }
        // The forces of its anchors add up to its load, and their virial to `T span`.
        let (mut load, mut virial, mut span, mut first) = (Vector::ZERO, 0.0, 0.0_f32, None);
        for link in &self.links {
            let Some(side) = link.members.iter().position(|own| !self.pushed().contains(own))
            else {
                continue;
            };
            let point = self.anchor_of(link, 1 - side);
            let way = narrow(point - *first.get_or_insert(point));
            let force = joints.slots[link.joint].memory.force * if side == 0 { 1.0 } else { -1.0 };
            (load, virial, span) = (load + force, virial + force.dot(way), span.max(way.length()));
        }
        let mass: f32 = self.pushed().map(|own| self.members[own].inverse_mass.recip()).sum();
        let hums = virial > STRAIGHT * load.length() * span
            && (self.kinetic_energy() as f32) < HUM * virial;
        hums.then(|| Damping {
            members: self.pushed(),
            rate: (virial / mass).sqrt() / span,
            hand: None,
        })
    }

    /// Damps the velocities that the members have just moved by, for `seconds`.
    pub(super) fn damp(&mut self, seconds: f32) {
        let Some(Damping { members, rate, hand }) = self.damping.clone() else { return };
        let still = hand.map_or(Vector::ZERO, |link| {
            let link = &self.links[link];
            let (velocity, spin) = self.motion(link.members[1]);
            velocity + spin_cross(spin, link.reading.arms[1])
        });
        let (still, keep) = (joined((still, NO_SPIN)), f64::from(libm::expf(-rate * seconds)));
        for own in &mut self.velocities[members] {
            *own = plus(still, plus(*own, still, -1.0), keep);
        }
    }
}
