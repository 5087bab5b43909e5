//! One sweep over the rows of some bundles: the solver's inner loop, for every SIMD level.

use super::bundle::{Bundle, Row, Turning};
use super::constraint::friction;
use super::dim::{DIM, SPIN_DIM};
use super::wide::{Motion, Motions, Spins, Vectors, load, turned_by};
use crate::base::disjoint::Disjoint;
use crate::base::lanes::*;
use crate::base::real::{Real, dot, minus, plus};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    /// Applies the impulses of the last step again.
    WarmStart,
    /// Holds the points apart with springs, which also ease out overlap.
    Push,
    /// After the bodies have moved: takes back the speed that the springs added, and applies
    /// friction.
    Relax,
}

/// Where a substep lies in the step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    /// Substeps a second.
    pub(super) rate: f32,
    /// Its middle.
    pub(super) time: f32,
    pub(super) push_speed: f32,
}

/// Sweeps `bundles`, of which no other thread's may push the same bodies.
pub(super) fn run(
    pass: Pass,
    bundles: &mut [Bundle],
    velocities: &Disjoint<'_, Motion>,
    deltas: &[Motion],
    Clock { rate, time, push_speed }: Clock,
) {
    // A loop for each pass leaves each its own registers.
    match pass {
        Pass::WarmStart => with_simd!(simd => for bundle in bundles.iter_mut() {
            let mut pair = Pair::gather(simd, bundle, velocities);
            pair.warm_start(bundle);
            pair.scatter(bundle, velocities);
        }),
        Pass::Push => with_simd!(simd => for bundle in bundles.iter_mut() {
            let mut pair = Pair::gather(simd, bundle, velocities);
            pair.solve_normal::<true>(bundle, rate, push_speed);
            pair.scatter(bundle, velocities);
        }),
        Pass::Relax => with_simd!(simd => for bundles in bundles.chunks_mut(4) {
            // The separations of a few bundles overlap in the CPU, where their long chains do not.
            for bundle in bundles.iter_mut() {
                measure_separations(simd, bundle, deltas);
            }
            for bundle in bundles.iter_mut() {
                let mut pair = Pair::gather(simd, bundle, velocities);
                pair.solve_normal::<false>(bundle, rate, push_speed);
                pair.solve_friction(bundle, time);
                pair.scatter(bundle, velocities);
            }
        }),
    }
}

/// The velocities of both sides of a bundle.
struct Pair<S: Simd> {
    simd: S,
    sides: [Motions<S>; 2],
}

/// How fast, or how far, the second side moves from the first along a row.
#[inline(always)]
fn along<S: Simd>(simd: S, [a, b]: &[Motions<S>; 2], row: &Row, direction: Vectors<S>) -> Wide<S> {
    dot(minus(b.linear, a.linear), direction)
        + (dot(b.angular, load(simd, &row.torques[1]))
            - dot(a.angular, load(simd, &row.torques[0])))
}

/// Separations follow the bodies to first order, which is exact for a rolling ball.
#[inline(always)]
fn measure_separations<S: Simd>(simd: S, bundle: &mut Bundle, deltas: &[Motion]) {
    let mut motions = [[Motion::default(); WIDTH]; 2];
    for (motion, &member) in
        motions.as_flattened_mut().iter_mut().zip(bundle.members.as_flattened())
    {
        *motion = deltas[member as usize];
    }
    let sides = [Motions::transposed(simd, &motions[0]), Motions::transposed(simd, &motions[1])];
    let normal = load(simd, &bundle.normal);
    for point in bundle.points.iter_mut().take(bundle.point_count.into()) {
        point
            .separation
            .store(point.first_separation.load(simd) + along(simd, &sides, &point.row, normal));
    }
}

impl<S: Simd> Pair<S> {
    #[inline(always)]
    #[allow(unsafe_code, reason = "see `Disjoint`")]
    fn gather(simd: S, bundle: &Bundle, velocities: &Disjoint<'_, Motion>) -> Self {
        let mut motions = [[Motion::default(); WIDTH]; 2];
        for (motion, &member) in
            motions.as_flattened_mut().iter_mut().zip(bundle.members.as_flattened())
        {
            // SAFETY: only pushed bodies are set, and each is in one bundle of the running colour.
            *motion = unsafe { velocities.get(member) };
        }
        Self {
            simd,
            sides: [Motions::transposed(simd, &motions[0]), Motions::transposed(simd, &motions[1])],
        }
    }

    #[inline(always)]
    #[allow(unsafe_code, reason = "see `Disjoint`")]
    fn scatter(&self, bundle: &Bundle, velocities: &Disjoint<'_, Motion>) {
        for side in 0..2 {
            if bundle.pushed[side] == 0 {
                continue;
            }
            let motions = self.sides[side].to_motions(self.simd);
            for (lane, motion) in motions.into_iter().enumerate() {
                if bundle.pushed[side] == u8::MAX || bundle.pushed[side] >> lane & 1 != 0 {
                    // SAFETY: a pushed body is in one bundle of the running colour.
                    unsafe { velocities.set(bundle.members[side][lane], motion) };
                }
            }
        }
    }

    /// Applies a force and its torques to the second side, and their opposites to the first.
    #[inline(always)]
    fn apply(
        &mut self,
        bundle: &Bundle,
        force: Vectors<S>,
        torques: [Spins<S>; 2],
        scale: Wide<S>,
    ) {
        let simd = self.simd;
        for (side, scale) in [-scale, scale].into_iter().enumerate() {
            let own = &mut self.sides[side];
            own.linear = plus(own.linear, force, bundle.inverse_masses[side].load(simd) * scale);
            own.angular = plus(
                own.angular,
                turned_by(simd, &bundle.inverse_inertias[side], torques[side]),
                scale,
            );
        }
    }

    #[inline(always)]
    fn warm_start(&mut self, bundle: &Bundle) {
        let simd = self.simd;
        let mut sum = Sum::new(simd);
        for point in bundle.points.iter().take(bundle.point_count.into()) {
            sum.add(simd, &point.row, load(simd, &bundle.normal), point.row.impulse.load(simd));
        }
        for (row, tangent) in bundle.sliding.rows.iter().zip(&bundle.sliding.tangents) {
            sum.add(simd, row, load(simd, tangent), row.impulse.load(simd));
        }
        for own in &bundle.twisting {
            sum.turn(bundle.twist_axis(simd), own.impulses[0].load(simd));
        }
        if bundle.has_rolling {
            for (axis, impulse) in
                bundle.rolling_axes(simd).into_iter().zip(&bundle.rolling.impulses)
            {
                sum.turn(axis, impulse.load(simd));
            }
        }
        self.apply(bundle, sum.force, sum.torques, Wide::splat(simd, 1.0));
    }

    #[inline(always)]
    fn solve_normal<const SOFT: bool>(&mut self, bundle: &mut Bundle, rate: f32, push_speed: f32) {
        let simd = self.simd;
        let (zero, normal) = (Wide::splat(simd, 0.0), load(simd, &bundle.normal));
        for index in 0..bundle.points.len().min(bundle.point_count.into()) {
            let point = &bundle.points[index];
            let (separation, accumulated) =
                (point.separation.load(simd), point.row.impulse.load(simd));
            // A point that is apart may close its separation in this substep, and no more.
            let is_apart = separation.simd_gt(zero);
            let bias = if SOFT {
                (separation * bundle.softness.bias_rate.load(simd)).at_least(zero.like(-push_speed))
            } else {
                zero
            };
            let (mass, speed) =
                (point.effective_mass.load(simd), along(simd, &self.sides, &point.row, normal));
            let mut impulse =
                accumulated - mass * (speed + is_apart.select(separation * rate, bias));
            if SOFT {
                let soft = impulse * bundle.softness.mass_scale.load(simd);
                let eased = accumulated - mass * (speed - bundle.ease.load(simd));
                impulse = is_apart.select(impulse, soft.at_most(eased));
            }
            let impulse = impulse.at_least(zero);
            let torques = [load(simd, &point.row.torques[0]), load(simd, &point.row.torques[1])];
            self.apply(bundle, normal, torques, impulse - accumulated);
            bundle.points[index].row.impulse.store(impulse);
        }
    }

    #[inline(always)]
    fn solve_friction(&mut self, bundle: &mut Bundle, time: f32) {
        let (simd, zero) = (self.simd, Wide::splat(self.simd, 0.0));
        let (mut load_sum, one) = (zero, Wide::splat(simd, 1.0));
        for point in bundle.points.iter().take(bundle.point_count.into()) {
            load_sum += point.row.impulse.load(simd);
        }
        bundle.total_impulse.store(bundle.total_impulse.load(simd) + load_sum);
        if bundle.has_rolling {
            let axes = bundle.rolling_axes(simd);
            let torque = self.resist(&mut bundle.rolling, axes, load_sum);
            self.turn(bundle, torque);
        }
        for index in 0..bundle.twisting.len() {
            let axis = bundle.twist_axis(simd);
            let torque = self.resist(&mut bundle.twisting[index], [axis], load_sum);
            self.turn(bundle, torque);
        }
        let mut sum = Sum::new(simd);
        let sliding = &mut bundle.sliding;
        let mut wanted = [zero; DIM - 1];
        for (index, wanted) in wanted.iter_mut().enumerate() {
            let row = &sliding.rows[index];
            let mut slip = along(simd, &self.sides, row, load(simd, &sliding.tangents[index]));
            if bundle.has_slip {
                let [start, rate] = load(simd, &bundle.slips[index]);
                slip -= start + rate * time;
            }
            *wanted = row.impulse.load(simd) - sliding.effective_mass.load(simd) * slip;
        }
        let granted = friction::bounded(wanted, sliding.limit.load(simd) * load_sum);
        for (index, impulse) in granted.into_iter().enumerate() {
            let (row, tangent) = (&mut sliding.rows[index], load(simd, &sliding.tangents[index]));
            sum.add(simd, row, tangent, impulse - row.impulse.load(simd));
            row.impulse.store(impulse);
        }
        self.apply(bundle, sum.force, sum.torques, one);
    }

    #[inline(always)]
    fn resist<const N: usize>(
        &self,
        own: &mut Turning<N>,
        axes: [Spins<S>; N],
        normal_impulse: Wide<S>,
    ) -> Spins<S> {
        let (simd, spin) = (self.simd, minus(self.sides[1].angular, self.sides[0].angular));
        let accumulated = load(simd, &own.impulses);
        let mut wanted = accumulated;
        for index in 0..N {
            wanted[index] -= own.effective_mass.load(simd) * dot(spin, axes[index]);
        }
        let granted = friction::bounded(wanted, own.limit.load(simd) * normal_impulse);
        let mut torque = [Wide::splat(simd, 0.0); SPIN_DIM];
        for index in 0..N {
            torque = plus(torque, axes[index], granted[index] - accumulated[index]);
            own.impulses[index].store(granted[index]);
        }
        torque
    }

    /// Applies a torque to the second side, and its opposite to the first.
    #[inline(always)]
    fn turn(&mut self, bundle: &Bundle, torque: Spins<S>) {
        for (side, sign) in [-1.0, 1.0].into_iter().enumerate() {
            let (own, spin) = (
                &mut self.sides[side],
                turned_by(self.simd, &bundle.inverse_inertias[side], torque),
            );
            own.angular = plus(own.angular, spin, Wide::splat(self.simd, sign));
        }
    }
}

/// Impulses that are applied together.
struct Sum<S: Simd> {
    force: Vectors<S>,
    torques: [Spins<S>; 2],
}

impl<S: Simd> Sum<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let zero = Wide::splat(simd, 0.0);
        Self { force: [zero; DIM], torques: [[zero; SPIN_DIM]; 2] }
    }

    #[inline(always)]
    fn add(&mut self, simd: S, row: &Row, direction: Vectors<S>, impulse: Wide<S>) {
        self.force = plus(self.force, direction, impulse);
        for side in 0..2 {
            self.torques[side] = plus(self.torques[side], load(simd, &row.torques[side]), impulse);
        }
    }

    #[inline(always)]
    fn turn(&mut self, axis: Spins<S>, impulse: Wide<S>) {
        for torque in &mut self.torques {
            *torque = plus(*torque, axis, impulse);
        }
    }
}
