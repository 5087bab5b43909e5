//! Crowds of bodies that were put down inside each other.
//!
//! A thousand bodies on one spot are half a million pairs that are past their allowance, and no
//! solver finds paths that deepen none of them. So such bodies pass through each other, and are
//! eased apart, until the crowd has thinned. Everything else stops them as usual.

use super::State;
use super::body::Bodies;
use super::dim::Vector;
use crate::base::digest::mix;

/// A body is tangled once it is deep in more others than the first, and until it is in no more
/// than the second. The solver parts those last few, also under the weight of a pile.
const CROWD: u16 = 6;
const FEW: u16 = 3;

/// A body that has made no headway for this many steps is shut in, and the solver takes it over
/// from this many others on.
const PATIENCE: u8 = 45;
const SHUT_IN: u16 = 12;

/// Two bodies are deep in each other within the first share of the sum of their inner radii, which
/// is past any allowance, and clear beyond the second.
const DEEP: f32 = 0.7;
const CLEAR: f32 = 0.98;

/// The bodies that one is deep in.
#[derive(Clone, Copy, Debug, Default)]
struct Crowd {
    count: u16,
    away: Vector,
    velocities: Vector,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tangle {
    /// For each awake body.
    crowds: Vec<Crowd>,
    any: bool,
}

impl Tangle {
    /// Decides which bodies are tangled, and sets them moving apart. Only an edit starts a tangle.
    /// Returns whether there is any.
    pub(super) fn ease(
        &mut self,
        bodies: &mut Bodies,
        pairs: &[[u32; 2]],
        speed: f32,
        edited: bool,
    ) -> bool {
        if !(self.any || edited) {
            return false;
        }
        self.crowds.clear();
        for pair in pairs {
            let pair = pair.map(|collider| bodies.colliders[collider].body);
            let apart = bodies.path(pair[1]).center - bodies.path(pair[0]).center;
            let [a, b] = pair.map(|body| &bodies.states[body]);
            let share = if a.is_tangled && b.is_tangled { CLEAR } else { DEEP };
            if apart.length() < share * (a.inner_radius + b.inner_radius)
                && pair.iter().all(|&body| is_simple(bodies, body))
            {
                self.crowds.resize(bodies.awake.len(), Crowd::default());
                let way = apart.try_normalize().unwrap_or_else(|| scattered(pair));
                for (own, other, away) in [(a, b, -way), (b, a, way)] {
                    let crowd = &mut self.crowds[own.slot as usize];
                    crowd.count = crowd.count.saturating_add(1);
                    (crowd.away, crowd.velocities) =
                        (crowd.away + away, crowd.velocities + other.velocity);
                }
            }
        }
        if !std::mem::take(&mut self.any) && self.crowds.is_empty() {
            return false;
        }
        for (slot, &body) in bodies.awake.iter().enumerate() {
            let (crowd, own) =
                (self.crowds.get(slot).copied().unwrap_or_default(), &mut bodies.states[body]);
            let most = match (own.stalled_steps, own.is_tangled) {
                (PATIENCE.., _) => SHUT_IN,
                (_, true) => FEW,
                (_, false) => CROWD,
            };
            own.is_tangled = crowd.count > most;
            own.stalled_steps *= u8::from(crowd.count > 0);
            if own.is_tangled {
                let way = crowd.away.normalize_or_zero();
                let parting = (own.velocity - crowd.velocities / f32::from(crowd.count)).dot(way);
                own.stalled_steps =
                    own.stalled_steps.saturating_add(u8::from(parting < 0.25 * speed));
                let room = speed - own.velocity.dot(way).clamp(0.0, speed);
                own.velocity += way * (0.25 * (speed - parting)).clamp(0.0, room.max(0.01 * speed));
                (own.rest_time, self.any) = (0.0, true);
            }
        }
        self.any
    }
}

/// Whether it is awake and holds a ball of its inner radius about its centre of mass.
fn is_simple(bodies: &Bodies, body: u32) -> bool {
    let own = &bodies.states[body];
    own.is_dynamic()
        && own.is_awake()
        && own.mass.as_ref().is_none_or(|mass| mass.center.is_none())
        && matches!(own.colliders[..], [only] if bodies.colliders[only].shape.as_convex().is_some())
}

/// A direction for two bodies on exactly one spot, which depends only on which they are.
fn scattered([a, b]: [u32; 2]) -> Vector {
    let bits = mix(mix(1, a.into()), b.into());
    let part = |axis: usize| f32::from((bits >> (16 * axis)) as i16);
    Vector::from_array(std::array::from_fn(part)).normalize_or(Vector::X)
}

impl State {
    /// Whether two colliders are in one tangle, and so pass through each other.
    #[inline(always)]
    pub(crate) fn are_tangled(&self, pair: [u32; 2]) -> bool {
        let is_tangled =
            |&collider: &u32| self.bodies.states[self.bodies.colliders[collider].body].is_tangled;
        self.contacts.tangle.any && pair.iter().all(is_tangled)
    }
}
