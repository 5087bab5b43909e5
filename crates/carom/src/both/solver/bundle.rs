//! Eight touches side by side, as the rows that the solver sweeps.

use std::f32::consts::TAU;

use super::colouring::Entry;
use super::contact::Manifold;
use super::dim::{DIM, SPIN_DIM, Vector, inertia_to_array, tangents};
use super::query::MOST_POINTS;
use super::wide::{INERTIA_LEN, Vectors, dot, load, minus, moments, plus, store, times, turned_by};
use super::{Member, State};
use crate::base::lanes::*;
use crate::base::tuning::{CONTACT_DAMPING, CONTACT_HERTZ};

/// Only in space can a touch twist about its normal.
pub(super) const TWISTS: usize = DIM - 2;

/// An implicit damped spring, as the factors that one substep needs.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Softness<T> {
    /// Speed for each unit of depth.
    pub(super) rate: T,
    /// The share of the rigid impulse that it gives; the rest of what it holds is let go.
    pub(super) firmness: T,
}

/// The springs between two bodies, and between a body and the ground, which is twice as stiff.
pub(super) struct Softnesses([Softness<f32>; 2]);

impl Softnesses {
    pub(super) fn new(substep: f32) -> Self {
        let hertz = CONTACT_HERTZ.min(0.125 / substep);
        Self([hertz, 2.0 * hertz].map(|hertz| {
            let damped = 2.0 * CONTACT_DAMPING + substep * TAU * hertz;
            let stiffness = substep * TAU * hertz * damped;
            Softness { rate: TAU * hertz / damped, firmness: stiffness / (1.0 + stiffness) }
        }))
    }
}

/// An impulse along one direction at one point.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    /// The torque of a unit impulse on each body.
    pub(super) torques: [[Lanes; SPIN_DIM]; 2],
    pub(super) impulse: Lanes,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PointRow {
    pub(super) row: Row,
    /// Zero in a lane that has no such point.
    pub(super) mass: Lanes,
    /// At the start of the step, and now.
    pub(super) first_gap: Lanes,
    pub(super) gap: Lanes,
    /// From the centre of friction: how much its load resists twisting.
    pub(super) lever: [Lanes; TWISTS],
}

/// Friction acts once for a touch, at the centre of its points, and in space also about the normal.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Friction {
    pub(super) coefficient: Lanes,
    pub(super) tangents: [[Lanes; DIM]; DIM - 1],
    pub(super) rows: [Row; DIM - 1],
    /// One mass for every tangent keeps friction opposite to the slip.
    pub(super) mass: Lanes,
    /// The mass and the impulse of twisting.
    pub(super) twist: [[Lanes; 2]; TWISTS],
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct Bundle {
    pub(super) members: [[u32; WIDTH]; 2],
    /// For each side, a bit for each lane whose body is pushed.
    pub(super) pushed: [u8; 2],
    /// The most points in any lane.
    pub(super) point_count: u8,
    pub(super) inverse_masses: [Lanes; 2],
    pub(super) inverse_inertias: [[Lanes; INERTIA_LEN]; 2],
    pub(super) normal: [Lanes; DIM],
    pub(super) spring: Softness<Lanes>,
    pub(super) friction: Friction,
    pub(super) points: [PointRow; MOST_POINTS],
}

/// What preparing needs from the touches and does not keep.
#[derive(Default)]
struct Geometry {
    /// From the second body's centre to the first's.
    back: [Lanes; DIM],
    arms: [[Lanes; DIM]; MOST_POINTS],
    present: [Lanes; MOST_POINTS],
}

#[inline(always)]
fn put<const N: usize>(lanes: &mut [Lanes; N], lane: usize, values: [f32; N]) {
    for (lanes, value) in lanes.iter_mut().zip(values) {
        lanes.0[lane] = value;
    }
}

impl Bundle {
    #[inline(always)]
    pub(super) fn prepare<S: Simd>(
        &mut self,
        simd: S,
        entries: &[Entry],
        members: &[Member],
        state: &State,
        springs: &Softnesses,
    ) {
        if entries.len() < WIDTH {
            *self = Self::default();
        }
        (self.pushed, self.point_count) = ([0; 2], 0);
        let mut geometry = Geometry::default();
        for (lane, entry) in entries.iter().take(WIDTH).enumerate() {
            self.fill_lane(lane, entry, members, state, springs, &mut geometry);
        }

        let (zero, one) = (Wide::splat(simd, 0.0), Wide::splat(simd, 1.0));
        let (normal, back) = (load(simd, &self.normal), load(simd, &geometry.back));
        let (mut center, mut weights) = ([zero; DIM], Wide::splat(simd, f32::MIN_POSITIVE));
        let count = usize::from(self.point_count);
        for index in 0..count {
            let (arm, present) =
                (load(simd, &geometry.arms[index]), geometry.present[index].load(simd));
            let mut row = self.points[index].row;
            let give = self.weigh(simd, &mut row, arm, back, normal);
            let point = &mut self.points[index];
            (point.row, point.gap) = (row, point.first_gap);
            point.mass.store(give.simd_gt(zero).select(present / give, zero));
            // A point that is still apart has little say in where friction acts.
            let weight =
                present * (one - point.gap.load(simd) / state.tuning.slop).max(1e-3).min(1.0);
            (center, weights) = (plus(center, arm, weight), weights + weight);
        }
        let center = times(center, one / weights);
        let mut give = zero;
        for index in 0..DIM - 1 {
            let mut row = self.friction.rows[index];
            give = give.max(self.weigh(
                simd,
                &mut row,
                center,
                back,
                load(simd, &self.friction.tangents[index]),
            ));
            self.friction.rows[index] = row;
        }
        self.friction.mass.store(give.simd_gt(zero).select(one / give, zero));
        for twist in (0..).take(TWISTS) {
            let axis = self.twist_axis(simd);
            let give = dot(axis, turned_by(simd, &self.inverse_inertias[0], axis))
                + dot(axis, turned_by(simd, &self.inverse_inertias[1], axis));
            self.friction.twist[twist][0].store(give.simd_gt(zero).select(one / give, zero));
            for index in 0..count {
                let lever = minus(load(simd, &geometry.arms[index]), center);
                self.points[index].lever[twist].store(dot(lever, lever).sqrt());
            }
        }
    }

    #[inline(always)]
    fn fill_lane(
        &mut self,
        lane: usize,
        entry: &Entry,
        members: &[Member],
        state: &State,
        springs: &Softnesses,
        geometry: &mut Geometry,
    ) {
        let contact = &state.contacts[entry.contact as usize];
        let touch = &contact.touches[entry.touch as usize];
        for side in 0..2 {
            let member = &members[entry.members[side] as usize];
            self.members[side][lane] = entry.members[side];
            self.pushed[side] |= u8::from(entry.pushed[side]) << lane;
            self.inverse_masses[side].0[lane] = member.inverse_mass;
            put(&mut self.inverse_inertias[side], lane, inertia_to_array(member.inverse_inertia));
        }
        let spring = springs.0[usize::from(entry.pushed != [true; 2])];
        (self.spring.rate.0[lane], self.spring.firmness.0[lane]) = (spring.rate, spring.firmness);
        put(&mut self.normal, lane, touch.normal.to_array());
        let [a, b] = contact.bodies.map(|body| state.bodies.path(body).center);
        put(&mut geometry.back, lane, (a - b).to_array());

        self.friction.coefficient.0[lane] = contact.friction;
        for (index, tangent) in tangents(touch.normal).into_iter().enumerate() {
            put(&mut self.friction.tangents[index], lane, tangent.to_array());
            self.friction.rows[index].impulse.0[lane] = touch.friction_impulse.dot(tangent);
        }
        self.friction
            .twist
            .iter_mut()
            .for_each(|[_, impulse]| impulse.0[lane] = touch.twist_impulse);

        self.point_count = self.point_count.max(touch.points.len() as u8);
        for (index, row) in self.points.iter_mut().enumerate() {
            let point = touch.points.get(index);
            row.first_gap.0[lane] = point.map_or(0.0, |point| point.gap);
            row.row.impulse.0[lane] = point.map_or(0.0, |point| point.impulse);
            if let Some(point) = point {
                put(&mut geometry.arms[index], lane, point.arm.to_array());
                geometry.present[index].0[lane] = 1.0;
            }
        }
    }

    /// Fills in a row at `arm` from the second body. Returns the speed that a unit impulse gives.
    #[inline(always)]
    fn weigh<S: Simd>(
        &self,
        simd: S,
        row: &mut Row,
        arm: Vectors<S>,
        back: Vectors<S>,
        direction: Vectors<S>,
    ) -> Wide<S> {
        let mut give = self.inverse_masses[0].load(simd) + self.inverse_masses[1].load(simd);
        for (side, arm) in [minus(arm, back), arm].into_iter().enumerate() {
            let torque = moments(arm, direction);
            store(&mut row.torques[side], torque);
            give += dot(torque, turned_by(simd, &self.inverse_inertias[side], torque));
        }
        give
    }

    /// The normal as an axis of spin. Only space has one.
    #[inline(always)]
    pub(super) fn twist_axis<S: Simd>(&self, simd: S) -> [Wide<S>; SPIN_DIM] {
        let mut axis = [Wide::splat(simd, 0.0); SPIN_DIM];
        axis.copy_from_slice(&load(simd, &self.normal)[..SPIN_DIM]);
        axis
    }

    /// Hands the impulses of a lane back to its touch, to start the next step from.
    #[inline(always)]
    pub(super) fn store(&self, lane: usize, touch: &mut Manifold) {
        let mut sum = 0.0;
        for (point, row) in touch.points.iter_mut().zip(&self.points) {
            point.impulse = row.row.impulse.0[lane];
            sum += point.impulse;
        }
        let along = |(tangent, row): (&[Lanes; DIM], &Row)| {
            Vector::from_array(tangent.each_ref().map(|part| part.0[lane])) * row.impulse.0[lane]
        };
        touch.friction_impulse =
            self.friction.tangents.iter().zip(&self.friction.rows).map(along).sum();
        touch.twist_impulse =
            self.friction.twist.first().map_or(0.0, |[_, impulse]| impulse.0[lane]);
        if !(sum + touch.friction_impulse.element_sum() + touch.twist_impulse).is_finite() {
            touch.forget_impulses();
        }
    }
}
