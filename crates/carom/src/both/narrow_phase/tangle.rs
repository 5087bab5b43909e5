//! Crowds of bodies that were put down on one spot.
//!
//! Twenty thousand such bodies are two hundred million pairs, too many even to list. So they are
//! found by a sample of their neighbours in a grid, have no contacts with each other, and are eased
//! apart as they fall, until the crowd has thinned. Everything else stops them as usual.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::body::{Bodies, BodyState};
use super::depenetration::scattered;
use super::dim::{DIM, Vector};
use super::mechanism::Mechanisms;
use crate::base::digest::mix;
use crate::base::each::Each;
use crate::base::tuning::{
    PARTING_SPEED, SHUT_IN, TANGLE_CLEAR, TANGLE_DEEP, TANGLE_PATIENCE, TANGLE_SAMPLE,
    TANGLED_ABOVE, Tuning, UNTANGLED_AT,
};

/// The bodies that one is deep in.
#[derive(Clone, Copy, Debug, Default)]
struct Crowd {
    count: f32,
    away: Vector,
    velocities: Vector,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tangles {
    /// The bodies that may be tangled, in order of their cell's key.
    sorted: Vec<(u64, u32)>,
    cells: FxHashMap<u64, Range<usize>>,
    crowds: Vec<Crowd>,
}

impl Tangles {
    /// Decides which bodies are tangled, and sets them moving apart. Only an edit starts a tangle.
    /// Returns whether there is any, or was until now.
    pub(super) fn ease(
        &mut self,
        (bodies, mechanisms): (&mut Bodies, &Mechanisms),
        moved: &[u32],
        any_edits: bool,
        gravity: Vector,
        tuning: &Tuning,
    ) -> bool {
        let had_any = bodies.any_tangled;
        if !(had_any || any_edits && moved.len() > TANGLED_ABOVE as usize) {
            return false;
        }
        self.sort(bodies, mechanisms, moved);
        self.crowds.clear();
        for index in 0..self.sorted.len() {
            self.crowds.push(self.crowd_around(bodies, self.sorted[index]));
        }
        // Characters have a tangle of their own.
        bodies.any_tangled =
            bodies.characters.iter().any(|&own| bodies.states[own].history.is_tangled);
        for (&(_, body), crowd) in self.sorted.iter().zip(&self.crowds) {
            let own = &mut bodies.states[body];
            let most = match (own.history.stalled_steps, own.history.is_tangled) {
                (TANGLE_PATIENCE.., _) => SHUT_IN,
                (_, true) => UNTANGLED_AT,
                (_, false) => TANGLED_ABOVE,
            };
            own.history.is_tangled = crowd.count > most;
            own.history.stalled_steps *= u8::from(own.history.is_tangled);
            if own.history.is_tangled {
                push(own, crowd, gravity, tuning);
                bodies.any_tangled = true;
            }
        }
        had_any || bodies.any_tangled
    }

    fn sort(&mut self, bodies: &Bodies, mechanisms: &Mechanisms, moved: &[u32]) {
        let edited = moved.iter().map(|&collider| &bodies.colliders[collider]);
        let edited = edited.filter(|own| own.edited && own.enabled).map(|own| own.body);
        let awake = if bodies.any_tangled { &bodies.awake[..] } else { &[] };
        let tangled = awake.iter().copied().filter(|&body| bodies.states[body].history.is_tangled);
        let solid = edited.chain(tangled).filter(|&body| {
            let own = &bodies.states[body];
            own.is_dynamic()
                && mechanisms.seat(body).is_none_or(|own| !mechanisms[own.0].is_figure())
                && (own.history.is_tangled || own.is_awake() && own.inner_radius.is_finite())
        });
        self.sorted.clear();
        self.sorted.extend(solid.map(|body| (cell_key(bodies, body, [0; DIM]), body)));
        self.sorted.sort_unstable();
        self.sorted.dedup();
        self.cells.clear();
        for (index, &(key, _)) in self.sorted.iter().enumerate() {
            self.cells.entry(key).or_insert(index..index).end += 1;
        }
    }

    fn crowd_around(&self, bodies: &Bodies, (key, body): (u64, u32)) -> Crowd {
        let (own, mut crowd) = (&bodies.states[body], Crowd::default());
        self.sample(bodies, body, key, &mut crowd);
        // Most new bodies are deep in nothing, which their own cell all but shows.
        if crowd.count > 0.0 || own.history.is_tangled {
            for index in 0..3_i64.pow(DIM as u32) {
                let shift = std::array::from_fn(|axis| index / 3_i64.pow(axis as u32) % 3 - 1);
                if shift != [0; DIM] {
                    self.sample(bodies, body, cell_key(bodies, body, shift), &mut crowd);
                }
            }
        }
        crowd
    }

    fn sample(&self, bodies: &Bodies, body: u32, key: u64, crowd: &mut Crowd) {
        let Some(cell) = self.cells.get(&key).map(|cell| &self.sorted[cell.clone()]) else {
            return;
        };
        let (own, stride) = (&bodies.states[body], cell.len().div_ceil(TANGLE_SAMPLE));
        for &(_, other) in cell[body as usize % stride..].iter().step_by(stride) {
            let (state, apart) = (&bodies.states[other], bodies.apart([other, body]));
            let share = if own.history.is_tangled && state.history.is_tangled {
                TANGLE_CLEAR
            } else {
                TANGLE_DEEP
            };
            if other != body
                && apart.length() < share * (own.inner_radius + state.inner_radius)
                && may_meet(bodies, [own, state])
            {
                let weight = stride as f32;
                crowd.count += weight;
                crowd.away +=
                    apart.try_normalize().unwrap_or_else(|| scattered([body, other])) * weight;
                crowd.velocities += state.velocity * weight;
            }
        }
    }
}

/// Each size of body has a grid of its own, whose cells are at least as wide as the body.
fn cell_key(bodies: &Bodies, body: u32, shift: [i64; DIM]) -> u64 {
    let exponent = ((2.0 * bodies.states[body].inner_radius).to_bits() >> 23) + 1;
    let cell =
        (bodies.path(body).center / f64::from(f32::from_bits(exponent.min(254) << 23))).floor();
    (0..DIM).fold(exponent.into(), |key, axis| {
        mix(key, (cell[axis] as i64).wrapping_add(shift[axis]) as u64)
    })
}

/// Speeds a body away from its crowd, up to a limit that its fall does not count toward.
fn push(own: &mut BodyState, crowd: &Crowd, gravity: Vector, tuning: &Tuning) {
    let (down, weight) = own.acceleration(gravity).normalize_and_length();
    // A quarter of it is added in each step, and must be more than a floor's friction takes.
    let speed = (PARTING_SPEED * own.inner_radius)
        .max(4.0 * weight * tuning.timestep)
        .min(tuning.push_speed);
    let (way, common) = (crowd.away.normalize_or_zero(), crowd.velocities / crowd.count);
    let parting = (own.velocity - common).dot(way);
    own.history.stalled_steps =
        own.history.stalled_steps.saturating_add(u8::from(parting < 0.25 * speed));
    own.history.fall_speed =
        (own.history.fall_speed + weight * tuning.timestep).min(common.dot(down) + speed).max(0.0);
    let fall = if weight > 0.0 { down * own.history.fall_speed } else { Vector::ZERO };
    let room = speed - (own.velocity - fall).dot(way).clamp(0.0, speed);
    own.velocity += way * (0.25 * (speed - parting)).clamp(0.0, room.max(0.01 * speed));
    own.rest_time = 0.0;
}

/// Bodies that pass through each other need not part. Their first colliders speak for them.
fn may_meet(bodies: &Bodies, pair: [&BodyState; 2]) -> bool {
    matches!(pair.each(|own| own.colliders.first()), [Some(&a), Some(&b)] if bodies.may_meet([a, b]))
}
