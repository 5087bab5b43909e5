//! Mechanisms that were put down on one spot, as ragdolls are at a spawn point.
//!
//! Each pair of limbs would push its own way, and the figures would lock and thrash. So they are
//! [tangled](super::tangle) as wholes, and each slides one way until it is clear of the rest.

use super::body::Bodies;
use super::depenetration::scattered;
use super::dim::{DVector, Vector, narrow};
use super::mechanism::{Mechanism, Mechanisms};
use crate::base::each::Each;
use crate::base::sort;
use crate::base::tuning::{FIGURE_CLEAR, FIGURE_LIMBS, FIGURE_PATIENCE, Tuning};

#[derive(Clone, Copy, Debug)]
struct Figure {
    mechanism: u32,
    center: DVector,
    radius: f64,
    velocity: Vector,
    was_tangled: bool,
    /// The sum of the directions away from those that it is in, if there are any.
    away: Option<Vector>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Figures(Vec<Figure>);

impl Figures {
    /// Decides which are tangled, and sets them moving apart. Only an edit starts that.
    pub(crate) fn spread(
        &mut self,
        bodies: &mut Bodies,
        mechanisms: &Mechanisms,
        (gravity, tuning): (Vector, &Tuning),
    ) {
        self.0.clear();
        for (index, own) in mechanisms.iter() {
            let first = &bodies.states[own.body(1)];
            let is_new = first.colliders.first().is_some_and(|&own| bodies.colliders[own].edited);
            if own.is_figure() && first.is_awake() && (is_new || is_tangled(own, bodies)) {
                self.0.push(Figure::of(index, own, bodies));
            }
        }
        sort::by(&mut self.0, |a, b| (a.center.x - a.radius).total_cmp(&(b.center.x - b.radius)));
        for first in 0..self.0.len() {
            let (own, later) = self.0[first..].split_at_mut(1);
            let (end, own) = (own[0].center.x + own[0].radius, &mut own[0]);
            for other in later.iter_mut().take_while(|other| other.center.x - other.radius < end) {
                if own.is_in(other, bodies, mechanisms) {
                    let pair = [&*own, other].each(|own| mechanisms[own.mechanism].body(1));
                    let way = way_out(narrow(own.center - other.center), pair, gravity);
                    *own.away.get_or_insert_default() += way;
                    *other.away.get_or_insert_default() -= way;
                }
            }
        }
        for own in &self.0 {
            own.push(&mechanisms[own.mechanism], bodies, tuning);
        }
    }
}

impl Figure {
    fn of(mechanism: u32, own: &Mechanism, bodies: &Bodies) -> Self {
        let count = own.pushed().len();
        let center =
            own.bodies().map(|body| bodies.path(body).center).sum::<DVector>() / count as f64;
        let reach = |body: u32| {
            bodies.path(body).center.distance(center) + f64::from(bodies.states[body].outer_radius)
        };
        let velocities = own.bodies().map(|body| bodies.states[body].velocity);
        Self {
            mechanism,
            center,
            radius: own.bodies().map(reach).fold(0.0, f64::max),
            velocity: velocities.sum::<Vector>() / count as f32,
            was_tangled: is_tangled(own, bodies),
            away: None,
        }
    }

    /// It takes several limbs that are deep in others to start a tangle, and one that is near to
    /// keep it.
    fn is_in(&self, other: &Self, bodies: &Bodies, mechanisms: &Mechanisms) -> bool {
        let [a, b] = [self, other].each(|own| &mechanisms[own.mechanism]);
        let was_in = self.was_tangled || other.was_tangled;
        let is_near = |pair: [u32; 2]| {
            let states = pair.each(|body| &bodies.states[body]);
            let [a, b] = states.each(|own| {
                if was_in { FIGURE_CLEAR * own.outer_radius } else { own.inner_radius }
            });
            bodies.apart(pair).length() < a + b
                && matches!(states.each(|own| own.colliders.first()), [Some(&a), Some(&b)]
                    if bodies.may_meet([a, b]) && (bodies.colliders[a].thickness + bodies.colliders[b].thickness).is_finite())
        };
        let least = if was_in { 1 } else { FIGURE_LIMBS.0.min(a.pushed().len()) };
        self.center.distance(other.center) < self.radius + other.radius
            && a.bodies()
                .filter(|&own| b.bodies().any(|other| is_near([own, other])))
                .nth(least - 1)
                .is_some()
    }

    /// Speeds all of its bodies alike, so that its joints feel nothing.
    fn push(&self, own: &Mechanism, bodies: &mut Bodies, tuning: &Tuning) {
        let steps = bodies.states[own.body(1)].history.stalled_steps;
        let away = self.away.filter(|_| steps < FIGURE_PATIENCE);
        let way = away.unwrap_or_default().normalize_or_zero();
        let speed = tuning.push_speed.min(3.0 * self.radius as f32);
        let gain = way * (0.25 * (speed - self.velocity.dot(way)).clamp(0.0, speed));
        bodies.any_tangled |= away.is_some();
        for body in own.bodies().filter(|_| away.is_some() || self.was_tangled) {
            let own = &mut bodies.states[body];
            (own.velocity, own.rest_time) = (own.velocity + gain, 0.0);
            (own.history.is_tangled, own.history.stalled_steps) =
                away.map_or((false, 0), |_| (true, steps + 1));
        }
    }
}

fn is_tangled(own: &Mechanism, bodies: &Bodies) -> bool {
    own.bodies().any(|body| bodies.states[body].history.is_tangled)
}

/// A level direction along `apart`, or for two on one spot one that depends only on which they are.
fn way_out(apart: Vector, pair: [u32; 2], gravity: Vector) -> Vector {
    let down = gravity.normalize_or_zero();
    let level = |way: Vector| way - down * way.dot(down);
    let own = |body: u32| level(scattered([body, 0]));
    let apart = level(apart).try_normalize().filter(|way| way.dot(apart) > 1e-3 * apart.length());
    apart.unwrap_or_else(|| (own(pair[0]) - own(pair[1])).normalize_or_zero())
}
