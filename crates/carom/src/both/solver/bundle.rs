//! Eight manifolds side by side, as the rows that the soft step sweeps.

use super::body::Bodies;
use super::colouring::Seat;
use super::constraint::{Softness, friction};
use super::dim::{
    DIM, Inertia, NO_SPIN, SPIN_DIM, Vector, inertia_to_array, rolling_axes, spin_dot, tangents,
    twist_axes,
};
use super::effort::Island;
use super::entry::Entry;
use super::narrow_phase::{Contact, Manifold};
use super::query::MOST_POINTS;
use super::slip_rate;
use super::wide::{INERTIA_LEN, Spins, Vectors, load, moments, store, turned_by};
use crate::base::each::Each;
use crate::base::error::LARGEST;
use crate::base::lanes::*;
use crate::base::real::{Real, dot, plus};

/// Only in space can a manifold twist about its normal.
const TWISTS: usize = DIM - 2;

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
    pub(super) effective_mass: Lanes,
    /// At the start of the step, and now.
    pub(super) first_separation: Lanes,
    pub(super) separation: Lanes,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sliding {
    pub(super) limit: Lanes,
    pub(super) tangents: [[Lanes; DIM]; DIM - 1],
    pub(super) rows: [Row; DIM - 1],
    /// One mass for every tangent keeps friction opposite to the slip.
    pub(super) effective_mass: Lanes,
}

/// Friction against turning about `N` axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turning<const N: usize> {
    pub(super) limit: Lanes,
    pub(super) effective_mass: Lanes,
    pub(super) impulses: [Lanes; N],
}

impl<const N: usize> Default for Turning<N> {
    fn default() -> Self {
        let zero = Lanes::default();
        Self { limit: zero, effective_mass: zero, impulses: [zero; N] }
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct Bundle {
    pub(super) members: [[u32; WIDTH]; 2],
    /// For each side, a bit for each lane whose body is pushed.
    pub(super) pushed: [u8; 2],
    /// The most points in any lane.
    pub(super) point_count: u8,
    /// Whether any lane needs `slips`, and `rolling`.
    pub(super) has_slip: bool,
    pub(super) has_rolling: bool,
    pub(super) inverse_masses: [Lanes; 2],
    pub(super) inverse_inertias: [[Lanes; INERTIA_LEN]; 2],
    pub(super) normal: [Lanes; DIM],
    pub(super) softness: Softness<Lanes>,
    /// A spring holds any load, but parts its points no faster than this.
    pub(super) ease: Lanes,
    pub(super) total_impulse: Lanes,
    pub(super) sliding: Sliding,
    pub(super) twisting: [Turning<1>; TWISTS],
    pub(super) points: [PointRow; MOST_POINTS],
    /// The depth at the end, and the most speed that a point's impulse stands for.
    summary: [Lanes; 2],
    /// A lane that ends no deeper has nothing to tell its island.
    quiet_depth: Lanes,
    /// For each tangent: the slip that friction aims for, and how fast that grows.
    pub(super) slips: [[Lanes; 2]; DIM - 1],
    pub(super) rolling: Turning<{ DIM - 1 }>,
}

/// What preparing reads.
pub(super) struct Context<'a> {
    pub(super) bodies: &'a Bodies,
    pub(super) contacts: &'a [Contact],
    pub(super) entries: &'a [Entry],
    pub(super) islands: &'a [Island],
    pub(super) masses: &'a [(f32, Inertia)],
    pub(super) softnesses: [Softness; 2],
    /// The bias rate for what was put down at some depth.
    pub(super) gentle_rate: &'a (dyn Fn(f32) -> f32 + Sync),
    /// A substep's share of the step.
    pub(super) share: f32,
}

/// What preparing needs from the manifolds and does not keep.
#[derive(Default)]
struct Geometry {
    apart: [Lanes; DIM],
    slop: Lanes,
    arms: [[Lanes; DIM]; MOST_POINTS],
    present: [Lanes; MOST_POINTS],
}

#[inline(always)]
fn put<const N: usize>(lanes: &mut [Lanes; N], lane: usize, values: [f32; N]) {
    for (lanes, value) in lanes.iter_mut().zip(values) {
        lanes.0[lane] = value;
    }
}

#[inline(always)]
fn take(lanes: &[Lanes; DIM], lane: usize) -> Vector {
    Vector::from_array(lanes.each_ref().each(|part| part.0[lane]))
}

/// `1 / value`, or zero where that is zero.
#[inline(always)]
fn inverse<S: Simd>(simd: S, value: Wide<S>) -> Wide<S> {
    let zero = Wide::splat(simd, 0.0);
    value.simd_gt(zero).select(Wide::splat(simd, 1.0) / value, zero)
}

impl Bundle {
    #[inline(always)]
    pub(super) fn prepare<S: Simd>(&mut self, simd: S, seats: &[Seat], context: &Context<'_>) {
        if seats.len() < WIDTH {
            *self = Self::default();
        }
        if std::mem::take(&mut self.has_slip) {
            self.slips = Default::default();
        }
        if std::mem::take(&mut self.has_rolling) {
            self.rolling = Turning::default();
        }
        (self.pushed, self.point_count, self.total_impulse) = ([0; 2], 0, Lanes::default());
        let mut geometry = Geometry { slop: Lanes([1.0; WIDTH]), ..Geometry::default() };
        for (lane, seat) in seats.iter().take(WIDTH).enumerate() {
            self.fill_lane(lane, seat, context, &mut geometry);
        }

        let zero = Wide::splat(simd, 0.0);
        let (normal, apart) = (load(simd, &self.normal), load(simd, &geometry.apart));
        let (mut arms, mut weights) = ([[zero; DIM]; MOST_POINTS], [zero; MOST_POINTS]);
        let count = MOST_POINTS.min(self.point_count.into());
        for index in 0..count {
            let (present, mut row) = (geometry.present[index].load(simd), self.points[index].row);
            arms[index] = load(simd, &geometry.arms[index]);
            let inverse_mass = self.prepare_row(simd, &mut row, arms[index], apart, normal);
            let point = &mut self.points[index];
            (point.row, point.separation) = (row, point.first_separation);
            point.effective_mass.store(present * inverse(simd, inverse_mass));
            weights[index] =
                present * friction::weight(point.separation.load(simd), geometry.slop.load(simd));
        }
        let (center, lever) = friction::center(&arms[..count], &weights);
        let (mut own, mut shared) = ([zero; DIM - 1], zero);
        for (index, own) in own.iter_mut().enumerate() {
            let (mut row, tangent) =
                (self.sliding.rows[index], load(simd, &self.sliding.tangents[index]));
            *own = self.prepare_row(simd, &mut row, center, apart, tangent);
            self.sliding.rows[index] = row;
        }
        for side in 0..2 {
            let [first, last] =
                [&self.sliding.rows[0].torques[side], &self.sliding.rows[DIM - 2].torques[side]];
            shared += dot(
                load(simd, first),
                turned_by(simd, &self.inverse_inertias[side], load(simd, last)),
            );
        }
        self.sliding.effective_mass.store(inverse(simd, friction::inverse_mass(own, shared)));
        for twist in (0..).take(TWISTS) {
            let mass = self.turning_mass(simd, [self.twist_axis(simd)]);
            let own = &mut self.twisting[twist];
            own.effective_mass.store(mass);
            own.limit.store(friction::twist_limit(
                self.sliding.limit.load(simd),
                lever,
                own.limit.load(simd),
            ));
        }
        if self.has_rolling {
            let mass = self.turning_mass(simd, self.rolling_axes(simd));
            self.rolling.effective_mass.store(mass);
        }
    }

    #[inline(always)]
    fn fill_lane(
        &mut self,
        lane: usize,
        seat: &Seat,
        context: &Context<'_>,
        geometry: &mut Geometry,
    ) {
        let entry = &context.entries[seat.entry as usize];
        let contact = &context.contacts[entry.contact as usize];
        let manifold = &contact.manifolds[entry.manifold as usize];
        for side in 0..2 {
            let (inverse_mass, inverse_inertia) = context.masses[seat.members[side] as usize];
            self.members[side][lane] = seat.members[side];
            self.pushed[side] |= u8::from(seat.pushed[side]) << lane;
            self.inverse_masses[side].0[lane] = inverse_mass;
            put(&mut self.inverse_inertias[side], lane, inertia_to_array(inverse_inertia));
        }
        let softness = context.softnesses[usize::from(seat.pushed != [true; 2])];
        self.softness.bias_rate.0[lane] = if manifold.is_deep && !contact.is_buried {
            (context.gentle_rate)(-manifold.separation)
        } else {
            softness.bias_rate
        };
        self.softness.mass_scale.0[lane] = softness.mass_scale;
        put(&mut self.normal, lane, manifold.normal.to_array());
        put(&mut geometry.apart, lane, manifold.apart.to_array());
        let island = &context.islands[entry.island as usize];
        self.quiet_depth.0[lane] = island.quiet_depth(entry);
        self.ease.0[lane] = if contact.is_buried { LARGEST } else { island.ease(entry) };
        geometry.slop.0[lane] = contact.tolerance.slop;

        let (surface, friction) = (&manifold.surface, manifold.friction.times(context.share));
        let slips = [surface.velocity, slip_rate(contact, context.bodies)];
        self.sliding.limit.0[lane] = surface.friction;
        for (index, tangent) in tangents(manifold.normal).into_iter().enumerate() {
            put(&mut self.sliding.tangents[index], lane, tangent.to_array());
            self.sliding.rows[index].impulse.0[lane] = friction.sliding.dot(tangent);
            if slips != [Vector::ZERO; 2] {
                self.has_slip = true;
                put(&mut self.slips[index], lane, slips.each(|slip| slip.dot(tangent)));
            }
        }
        for (own, axis) in self.twisting.iter_mut().zip(twist_axes(manifold.normal)) {
            own.limit.0[lane] = surface.spinning_resistance;
            own.impulses[0].0[lane] = spin_dot(friction.turning, axis);
        }
        if surface.rolling_resistance > 0.0 {
            (self.has_rolling, self.rolling.limit.0[lane]) = (true, surface.rolling_resistance);
            let impulses =
                rolling_axes(manifold.normal).each(|axis| spin_dot(friction.turning, axis));
            put(&mut self.rolling.impulses, lane, impulses);
        }

        self.point_count = self.point_count.max(manifold.points.len() as u8);
        for (index, row) in self.points.iter_mut().enumerate() {
            let point = manifold.points.get(index);
            row.first_separation.0[lane] = point.map_or(0.0, |point| point.separation);
            row.row.impulse.0[lane] = point.map_or(0.0, |point| point.impulse * context.share);
            if let Some(point) = point {
                put(&mut geometry.arms[index], lane, point.arm.to_array());
                geometry.present[index].0[lane] = 1.0;
            }
        }
    }

    /// Fills in a row at `arm` from the second body. Returns its inverse effective mass.
    #[inline(always)]
    fn prepare_row<S: Simd>(
        &self,
        simd: S,
        row: &mut Row,
        arm: Vectors<S>,
        apart: Vectors<S>,
        direction: Vectors<S>,
    ) -> Wide<S> {
        let mut sum = self.inverse_masses[0].load(simd) + self.inverse_masses[1].load(simd);
        for (side, arm) in [plus(arm, apart, Wide::splat(simd, 1.0)), arm].into_iter().enumerate() {
            let torque = moments(arm, direction);
            store(&mut row.torques[side], torque);
            sum += dot(torque, turned_by(simd, &self.inverse_inertias[side], torque));
        }
        sum
    }

    /// The effective mass of turning about some axes.
    #[inline(always)]
    fn turning_mass<S: Simd, const N: usize>(&self, simd: S, axes: [Spins<S>; N]) -> Wide<S> {
        let ([a, b], one) = (&self.inverse_inertias, Wide::splat(simd, 1.0));
        let (mut own, mut shared) = ([one; N], one);
        for index in 0..N {
            let response =
                plus(turned_by(simd, a, axes[index]), turned_by(simd, b, axes[index]), one);
            (own[index], shared) = (dot(axes[index], response), dot(axes[0], response));
        }
        inverse(simd, friction::inverse_mass(own, shared))
    }

    /// The normal as an axis of spin. Only space has one.
    #[inline(always)]
    pub(super) fn twist_axis<S: Simd>(&self, simd: S) -> Spins<S> {
        let mut axis = [Wide::splat(simd, 0.0); SPIN_DIM];
        axis.copy_from_slice(&load(simd, &self.normal)[..SPIN_DIM]);
        axis
    }

    #[inline(always)]
    pub(super) fn rolling_axes<S: Simd>(&self, simd: S) -> [Spins<S>; DIM - 1] {
        let mut axes = [[Wide::splat(simd, 1.0); SPIN_DIM]; DIM - 1];
        for (axis, tangent) in axes.iter_mut().zip(&self.sliding.tangents).filter(|_| DIM == 3) {
            axis.copy_from_slice(&load(simd, tangent)[..SPIN_DIM]);
        }
        axes
    }

    #[inline(always)]
    pub(super) fn sum_up<S: Simd>(&mut self, simd: S) {
        let zero = Wide::splat(simd, 0.0);
        let (mut least, mut most) = (Wide::splat(simd, f32::MAX), zero);
        for point in self.points.iter().take(self.point_count.into()) {
            let mass = point.effective_mass.load(simd);
            least = mass.simd_gt(zero).select(least.at_most(point.separation.load(simd)), least);
            most = most.at_least(point.row.impulse.load(simd) * inverse(simd, mass));
        }
        store(&mut self.summary, [(-least).at_least(zero), most]);
    }

    /// Hands the impulses of a lane back to its manifold, to start the next step from.
    #[inline(always)]
    pub(super) fn store(&self, lane: usize, manifold: &mut Manifold, substeps: f32) {
        for (point, row) in manifold.points.iter_mut().zip(&self.points) {
            point.impulse = row.row.impulse.0[lane] * substeps;
        }
        let along = self.sliding.tangents.iter().zip(&self.sliding.rows);
        let sliding: Vector =
            along.map(|(tangent, row)| take(tangent, lane) * row.impulse.0[lane]).sum();
        let mut turning = NO_SPIN;
        for (own, axis) in self.twisting.iter().zip(twist_axes(manifold.normal)) {
            turning += axis * own.impulses[0].0[lane];
        }
        if self.has_rolling {
            for (impulse, axis) in self.rolling.impulses.iter().zip(rolling_axes(manifold.normal)) {
                turning += axis * impulse.0[lane];
            }
        }
        manifold.friction = friction::Impulses { sliding, turning }.times(substeps);
        manifold.total_impulse = self.total_impulse.0[lane];
        if !(manifold.total_impulse + sliding.element_sum() + spin_dot(turning, turning))
            .is_finite()
        {
            manifold.forget_impulses();
        }
    }

    #[inline(always)]
    pub(super) fn is_quiet(&self, lane: usize) -> bool {
        self.summary[0].0[lane] <= self.quiet_depth.0[lane]
    }

    #[inline(always)]
    pub(super) fn summary(&self, lane: usize) -> [f32; 2] {
        self.summary.each_ref().each(|own| own.0[lane])
    }
}
