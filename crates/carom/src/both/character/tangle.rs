//! Characters that were put down on one spot spread out along the ground.
//!
//! They are a tangle, as such dynamic bodies are: they have no contacts with each other, and each
//! is pushed by a sample of its neighbours in a grid. The rim stays part of it for a while after it
//! is clear, or it would be a wall to the middle.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::State;
use super::body::{Bodies, horizontal};
use super::dim::{DIM, DVector, Vector, narrow};
use super::figure::{Figure, is_suspect};
use super::line::Lines;
use super::narrow_phase::scattered;
use crate::base::digest::mix;
use crate::base::each::Each;
use crate::base::tuning::{
    ONE_SPOT, SPREAD_GAIN, SPREAD_KEPT, SPREAD_SCATTER, SPREAD_STEPS, TANGLE_SAMPLE,
};

/// What its neighbours do to a figure.
#[derive(Clone, Copy, Debug, Default)]
struct Press {
    away: Vector,
    /// Its velocity, if it is in a long line.
    sent: Option<Vector>,
    spreads_for: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tangle {
    figures: Vec<Figure>,
    cells: FxHashMap<u64, Range<usize>>,
    presses: Vec<Press>,
    lines: Lines,
    /// The width of a cell.
    pitch: f64,
}

impl Tangle {
    /// Decides which characters are tangled, and sets them moving apart. Only an edit starts that.
    pub(super) fn spread(&mut self, state: &mut State, order: &[(u32, u32)]) {
        let bodies = &state.bodies;
        let is_suspect = |&(_, body): &(u32, u32)| is_suspect(bodies, body);
        if !(bodies.any_tangled || state.contacts.any_edits) || !order.iter().any(is_suspect) {
            return;
        }
        self.sort(state, order);
        self.presses.clear();
        self.presses.resize(self.figures.len(), Press::default());
        let up = self.figures.iter().find(|own| own.is_suspect).map_or(Vector::ZERO, |own| own.up);
        if DIM == 2 && up != Vector::ZERO {
            self.lines.spread(
                (&self.figures, &state.bodies),
                up,
                &state.tuning,
                |place, velocity| {
                    self.presses[place] =
                        Press { sent: Some(velocity), spreads_for: 1, ..Press::default() };
                },
            );
        }
        for place in 0..self.figures.len() {
            if self.figures[place].is_suspect && self.presses[place].sent.is_none() {
                self.press(&state.bodies, place);
            }
        }
        for (figure, press) in self.figures.iter().zip(&self.presses) {
            let own = &mut state.bodies.states[figure.body];
            let Some(character) = own.character.as_deref_mut() else { continue };
            let top = figure.top_speed(&state.tuning);
            let (manners, is_tangled) = (&mut character.manners, press.spreads_for > 0);
            let kept = manners.spread * SPREAD_KEPT[usize::from(press.away == Vector::ZERO)];
            let spread = kept + press.away.clamp_length_max(1.0) * (SPREAD_GAIN * top);
            let spread =
                horizontal(spread, figure.up).clamp_length_max(top * f32::from(is_tangled));
            manners.spread = press.sent.unwrap_or(spread);
            (manners.spreads_for, own.history.is_tangled) = (press.spreads_for, is_tangled);
            state.bodies.any_tangled |= is_tangled;
        }
    }

    fn sort(&mut self, State { bodies, gravity, .. }: &State, order: &[(u32, u32)]) {
        self.figures.clear();
        self.figures
            .extend(order.iter().filter_map(|&(_, body)| Figure::of(bodies, body, *gravity)));
        let suspects = self.figures.iter().filter(|own| own.is_suspect);
        let widest = suspects.fold(0.0, |most: f32, own| most.max(own.outer_radius));
        // With cells of twice the reach, the nearest corner's cells hold all the neighbours.
        self.pitch = f64::from(4.0 * ONE_SPOT.1 * widest);
        for figure in &mut self.figures {
            figure.cell = key((figure.center / self.pitch).floor());
        }
        self.figures.sort_unstable_by_key(|own| (own.cell, own.body));
        self.cells.clear();
        for (place, figure) in self.figures.iter().enumerate() {
            self.cells.entry(figure.cell).or_insert(place..place).end += 1;
        }
    }

    fn press(&mut self, bodies: &Bodies, place: usize) {
        let own = self.figures[place];
        let (mut away, mut spreads_for) = (Vector::ZERO, own.spreads_for.saturating_sub(1));
        for corner in 0..1 << DIM {
            let shift =
                DVector::from_array(std::array::from_fn(|axis| f64::from(corner >> axis & 1)));
            let cell = key((own.center / self.pitch).round() - shift);
            let Some(cell) = self.cells.get(&cell).cloned() else { continue };
            let stride = cell.len().div_ceil(TANGLE_SAMPLE);
            for index in cell.skip(own.body as usize % stride).step_by(stride) {
                let other = &self.figures[index];
                let apart = narrow(own.center - other.center);
                let (level, reach) =
                    (horizontal(apart, own.up), own.outer_radius + other.outer_radius);
                if level.length_squared() >= (ONE_SPOT.1 * reach).powi(2)
                    || apart.dot(own.up).abs() > ONE_SPOT.0 * (own.half_height + other.half_height)
                    || !bodies.may_meet([own.collider, other.collider])
                {
                    continue;
                }
                let distance = level.length();
                if distance < ONE_SPOT.0 * (own.inner_radius + other.inner_radius) {
                    (spreads_for, self.presses[index].spreads_for) = (SPREAD_STEPS, SPREAD_STEPS);
                } else if own.spreads_for.min(other.spreads_for) == 0 {
                    continue;
                }
                spreads_for = spreads_for.max(other.spreads_for.saturating_sub(1));
                let [is_movable, moves_it] =
                    [own.body, other.body].each(|body| bodies.states[body].is_movable_character());
                // A little chance buckles a row that lies straight along a wall.
                let is_flat = DIM == 2 && own.up != Vector::ZERO && distance > 0.0;
                let chance =
                    if is_flat { Vector::ZERO } else { parting(own.body, other.body, own.up) };
                let way = (level.normalize_or_zero() + SPREAD_SCATTER * chance).normalize_or_zero();
                let share = (1.0 - distance / (ONE_SPOT.1 * reach)) * stride as f32;
                away += way * (share * f32::from(is_movable || !moves_it));
            }
        }
        let press = &mut self.presses[place];
        *press = Press { away, sent: None, spreads_for: press.spreads_for.max(spreads_for) };
    }
}

/// Marks the tangled characters that are candidates with nothing awake, or clears those marks, which
/// hold only while no path changes much.
pub(super) fn seclude(State { bodies, broad, .. }: &mut State, marks: bool) {
    if !bodies.any_tangled {
        return;
    }
    for &body in &bodies.characters {
        let own = &mut bodies.states[body];
        own.character
            .iter_mut()
            .for_each(|it| it.manners.is_secluded = marks && own.history.is_tangled);
    }
    for pair in broad.colliding.iter().filter(|_| marks) {
        let pair = pair.each(|collider| bodies.colliders[collider].body);
        if pair.iter().all(|&body| bodies.states[body].is_awake()) {
            for body in pair {
                bodies.states[body]
                    .character
                    .iter_mut()
                    .for_each(|own| own.manners.is_secluded = false);
            }
        }
    }
}

fn key(cell: DVector) -> u64 {
    cell.to_array().into_iter().fold(0, |key, index| mix(key, index as i64 as u64))
}

/// A direction for one of a pair, which is opposite to the other's.
fn parting(body: u32, other: u32, up: Vector) -> Vector {
    let way = horizontal(scattered([body.min(other), body.max(other)]), up).normalize_or_zero();
    if body < other { way } else { -way }
}
