//! One sweep over the rows of some bundles: the solver's inner loop, for every SIMD level.

use super::bundle::{Bundle, Row, TWISTS};
use super::dim::{DIM, SPIN_DIM};
use super::wide::{Spins, Twist, Twists, Vectors, dot, load, minus, plus, turned_by};
use crate::base::disjoint::Disjoint;
use crate::base::lanes::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    /// Applies the impulses of the last step again.
    WarmStart,
    /// Holds the points apart with springs, which also ease out overlap.
    Push,
    /// After the bodies have moved: takes back the speed that the springs added, and applies friction.
    Relax,
}

/// Sweeps `bundles`, of which no other thread's may push the same bodies. `rate` is substeps a second.
pub(super) fn run(
    pass: Pass,
    bundles: &mut [Bundle],
    velocities: &Disjoint<'_, Twist>,
    shifts: &[Twist],
    rate: f32,
    push_speed: f32,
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
            // The gaps of a few bundles overlap in the CPU, where their long chains do not.
            for bundle in bundles.iter_mut() {
                measure_gaps(simd, bundle, shifts);
            }
            for bundle in bundles.iter_mut() {
                let mut pair = Pair::gather(simd, bundle, velocities);
                pair.solve_normal::<false>(bundle, rate, push_speed);
                pair.solve_friction(bundle);
                pair.scatter(bundle, velocities);
            }
        }),
    }
}

/// The velocities of both sides of a bundle.
struct Pair<S: Simd> {
    simd: S,
    sides: [Twists<S>; 2],
}

/// How fast, or how far, the second side moves from the first along a row.
#[inline(always)]
fn along<S: Simd>(simd: S, [a, b]: &[Twists<S>; 2], row: &Row, direction: Vectors<S>) -> Wide<S> {
    dot(minus(b.linear, a.linear), direction)
        + (dot(b.angular, load(simd, &row.torques[1]))
            - dot(a.angular, load(simd, &row.torques[0])))
}

/// Gaps follow the bodies to first order, which is exact for a rolling ball.
#[inline(always)]
fn measure_gaps<S: Simd>(simd: S, bundle: &mut Bundle, shifts: &[Twist]) {
    let mut twists = [[Twist::default(); WIDTH]; 2];
    for (twist, &member) in twists.as_flattened_mut().iter_mut().zip(bundle.members.as_flattened())
    {
        *twist = shifts[member as usize];
    }
    let sides = [Twists::transposed(simd, &twists[0]), Twists::transposed(simd, &twists[1])];
    let normal = load(simd, &bundle.normal);
    for point in bundle.points.iter_mut().take(bundle.point_count.into()) {
        point.gap.store(point.first_gap.load(simd) + along(simd, &sides, &point.row, normal));
    }
}

impl<S: Simd> Pair<S> {
    #[inline(always)]
    #[allow(unsafe_code, reason = "see `Disjoint`")]
    fn gather(simd: S, bundle: &Bundle, velocities: &Disjoint<'_, Twist>) -> Self {
        let mut twists = [[Twist::default(); WIDTH]; 2];
        for (twist, &member) in
            twists.as_flattened_mut().iter_mut().zip(bundle.members.as_flattened())
        {
            // SAFETY: only pushed bodies are set, and each is in one bundle of the running colour.
            *twist = unsafe { velocities.get(member) };
        }
        Self {
            simd,
            sides: [Twists::transposed(simd, &twists[0]), Twists::transposed(simd, &twists[1])],
        }
    }

    #[inline(always)]
    #[allow(unsafe_code, reason = "see `Disjoint`")]
    fn scatter(&self, bundle: &Bundle, velocities: &Disjoint<'_, Twist>) {
        for side in 0..2 {
            if bundle.pushed[side] == 0 {
                continue;
            }
            let twists = self.sides[side].to_twists(self.simd);
            for (lane, twist) in twists.into_iter().enumerate() {
                if bundle.pushed[side] == u8::MAX || bundle.pushed[side] >> lane & 1 != 0 {
                    // SAFETY: a pushed body is in one bundle of the running colour.
                    unsafe { velocities.set(bundle.members[side][lane], twist) };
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
        for (row, tangent) in bundle.friction.rows.iter().zip(&bundle.friction.tangents) {
            sum.add(simd, row, load(simd, tangent), row.impulse.load(simd));
        }
        for [_, impulse] in &bundle.friction.twist {
            sum.twist(bundle.twist_axis(simd), impulse.load(simd));
        }
        self.apply(bundle, sum.force, sum.torques, Wide::splat(simd, 1.0));
    }

    #[inline(always)]
    fn solve_normal<const SPRUNG: bool>(
        &mut self,
        bundle: &mut Bundle,
        rate: f32,
        push_speed: f32,
    ) {
        let simd = self.simd;
        let (zero, one, normal) =
            (Wide::splat(simd, 0.0), Wide::splat(simd, 1.0), load(simd, &bundle.normal));
        for index in 0..bundle.points.len().min(bundle.point_count.into()) {
            let point = &bundle.points[index];
            let (gap, held) = (point.gap.load(simd), point.row.impulse.load(simd));
            // A point that is apart may close its gap in this substep, and no more.
            let is_apart = gap.simd_gt(zero);
            let pushing =
                if SPRUNG { (gap * bundle.spring.rate.load(simd)).max(-push_speed) } else { zero };
            let speed =
                along(simd, &self.sides, &point.row, normal) + is_apart.select(gap * rate, pushing);
            let mut impulse = held - point.mass.load(simd) * speed;
            if SPRUNG {
                impulse *= is_apart.select(one, bundle.spring.firmness.load(simd));
            }
            let impulse = impulse.max(zero);
            let torques = [load(simd, &point.row.torques[0]), load(simd, &point.row.torques[1])];
            self.apply(bundle, normal, torques, impulse - held);
            bundle.points[index].row.impulse.store(impulse);
        }
    }

    #[inline(always)]
    fn solve_friction(&mut self, bundle: &mut Bundle) {
        let simd = self.simd;
        let (zero, one) = (Wide::splat(simd, 0.0), Wide::splat(simd, 1.0));
        let coefficient = bundle.friction.coefficient.load(simd);
        let (mut load_sum, mut leverage) = (zero, zero);
        for point in bundle.points.iter().take(bundle.point_count.into()) {
            load_sum += point.row.impulse.load(simd);
            for lever in &point.lever {
                leverage += point.row.impulse.load(simd) * lever.load(simd);
            }
        }
        let mut sum = Sum::new(simd);
        for twist in (0..).take(TWISTS) {
            let [mass, held] = load(simd, &bundle.friction.twist[twist]);
            let (axis, limit) = (bundle.twist_axis(simd), coefficient * leverage);
            let speed = dot(minus(self.sides[1].angular, self.sides[0].angular), axis);
            let impulse = (held - mass * speed).min(limit).max(-limit);
            sum.twist(axis, impulse - held);
            bundle.friction.twist[twist][1].store(impulse);
        }
        let friction = &mut bundle.friction;
        let mut wanted = [zero; DIM - 1];
        for (index, wanted) in wanted.iter_mut().enumerate() {
            let row = &friction.rows[index];
            let slip = along(simd, &self.sides, row, load(simd, &friction.tangents[index]));
            *wanted = row.impulse.load(simd) - friction.mass.load(simd) * slip;
        }
        let size = if DIM == 2 { wanted[0].abs() } else { dot(wanted, wanted).sqrt() };
        let limit = coefficient * load_sum;
        let share = size.simd_gt(limit).select(limit / size, one);
        for (index, wanted) in wanted.into_iter().enumerate() {
            let (row, impulse) = (&mut friction.rows[index], wanted * share);
            sum.add(
                simd,
                row,
                load(simd, &friction.tangents[index]),
                impulse - row.impulse.load(simd),
            );
            row.impulse.store(impulse);
        }
        self.apply(bundle, sum.force, sum.torques, one);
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
    fn twist(&mut self, axis: Spins<S>, impulse: Wide<S>) {
        for torque in &mut self.torques {
            *torque = plus(*torque, axis, impulse);
        }
    }
}
