//! Some bodies and the rigid contact constraints between them, and projected Gauss-Seidel.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::Surface;
use super::dim::{DIM, Vector, rolling_axes, spin_dot, tangents, twist_axes};
use super::friction::{self, Impulses};
use super::query::MOST_POINTS;
use super::row::{Row, SolverBody};
use crate::base::each::Each;

/// The rows of each kind of friction: sliding, twisting and rolling.
const FRICTION_ROWS: [usize; 3] = [DIM - 1, DIM - 2, DIM - 1];

/// A point of a manifold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Anchor {
    /// From the centre of each body.
    pub(crate) arms: [Vector; 2],
    pub(crate) separation: f32,
}

/// One manifold: a normal row for each point, and then the rows of each friction that it has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Constraint {
    pub(crate) bodies: [usize; 2],
    first: usize,
    points: usize,
    /// The most of each friction, for each unit of normal impulse.
    limits: [f32; 3],
}

impl Constraint {
    #[inline(always)]
    pub(crate) fn normals(&self) -> Range<usize> {
        self.first..self.first + self.points
    }

    /// The rows of each friction, and its limit.
    #[inline(always)]
    pub(super) fn frictions(&self) -> impl Iterator<Item = (Range<usize>, f32)> + use<> {
        let mut end = self.first + self.points;
        let kinds = FRICTION_ROWS.into_iter().zip(self.limits);
        kinds.filter(|&(count, limit)| count > 0 && limit > 0.0).map(move |(count, limit)| {
            end += count;
            (end - count..end, limit)
        })
    }

    fn friction_rows(&self) -> Range<usize> {
        let start = self.normals().end;
        start..self.frictions().last().map_or(start, |(rows, _)| rows.end)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct System {
    pub(crate) bodies: Vec<SolverBody>,
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) rows: Vec<Row>,
}

impl System {
    pub(crate) fn clear(&mut self) {
        self.bodies.clear();
        self.constraints.clear();
        self.rows.clear();
    }

    /// Adds a manifold, whose points aim to stop closing and have no impulse yet.
    #[inline]
    pub(crate) fn add(
        &mut self,
        bodies: [usize; 2],
        normal: Vector,
        anchors: &[Anchor],
        surface: &Surface,
        slop: f32,
    ) {
        let first = self.rows.len();
        self.rows.extend(anchors.iter().map(|anchor| Row::force(normal, anchor.arms)));
        let mut limits =
            [surface.friction, surface.spinning_resistance, surface.rolling_resistance];
        if surface.friction > 0.0 {
            let weights: ArrayVec<_, MOST_POINTS> =
                anchors.iter().map(|anchor| friction::weight(anchor.separation, slop)).collect();
            let points: ArrayVec<_, MOST_POINTS> =
                anchors.iter().map(|anchor| anchor.arms[1].to_array()).collect();
            let (center, lever) = friction::center(&points, &weights);
            let shift = Vector::from_array(center) - anchors[0].arms[1];
            let (shift, lever) =
                if anchors.len() > 1 { (shift, lever) } else { (Vector::ZERO, 0.0) };
            let arms = anchors[0].arms.each(|arm| arm + shift);
            self.rows.extend(tangents(normal).each(|tangent| Row::force(tangent, arms)));
            limits[1] = friction::twist_limit(surface.friction, lever, limits[1]);
        }
        if limits[1] > 0.0 {
            self.rows.extend(twist_axes(normal).map(|axis| Row::torques([axis; 2])));
        }
        if limits[2] > 0.0 {
            self.rows.extend(rolling_axes(normal).each(|axis| Row::torques([axis; 2])));
        }
        let pair = bodies.each(|body| &self.bodies[body]);
        self.rows[first..].iter_mut().for_each(|row| row.prepare(pair));
        self.constraints.push(Constraint { bodies, first, points: anchors.len(), limits });
        if surface.velocity != Vector::ZERO {
            self.set_slip(self.constraints.len() - 1, surface.velocity);
        }
    }

    /// Sets the velocity of the second body against the first at which nothing slides.
    pub(crate) fn set_slip(&mut self, constraint: usize, velocity: Vector) {
        let rows = &mut self.rows[self.constraints[constraint].friction_rows()];
        rows.iter_mut().for_each(|row| row.target = row.linear.dot(velocity));
    }

    /// Sets the accumulated friction, without applying it.
    pub(crate) fn set_friction(&mut self, constraint: usize, impulses: Impulses) {
        for row in &mut self.rows[self.constraints[constraint].friction_rows()] {
            row.impulse = if row.linear == Vector::ZERO {
                spin_dot(row.angular[1], impulses.turning)
            } else {
                row.linear.dot(impulses.sliding)
            };
        }
    }

    #[inline]
    pub(crate) fn friction(&self, constraint: usize) -> Impulses {
        let mut sum = Impulses::ZERO;
        for row in &self.rows[self.constraints[constraint].friction_rows()] {
            sum.sliding += row.linear * row.impulse;
            if row.linear == Vector::ZERO {
                sum.turning += row.angular[1] * row.impulse;
            }
        }
        sum
    }

    /// The whole normal impulse of a constraint.
    #[inline]
    pub(crate) fn load(&self, constraint: usize) -> f32 {
        self.rows[self.constraints[constraint].normals()].iter().map(|row| row.impulse).sum()
    }

    /// How fast each point of a constraint parts.
    #[inline]
    pub(crate) fn speeds(&self, constraint: usize) -> impl Iterator<Item = f32> {
        let own = &self.constraints[constraint];
        let pair = own.bodies.each(|body| &self.bodies[body]);
        self.rows[own.normals()].iter().map(move |row| row.speed(pair))
    }

    pub(crate) fn inverse_effective_mass(&self, row: usize) -> f32 {
        self.rows[row].inverse_effective_mass
    }

    /// The mass of the heaviest body that an impulse moves, over that of the lightest.
    pub(crate) fn mass_ratio(&self) -> f32 {
        let inverses = self.bodies.iter().map(|body| body.inverse_mass).filter(|&own| own > 0.0);
        inverses.clone().fold(0.0, f32::max) / inverses.fold(f32::INFINITY, f32::min)
    }

    /// Applies an impulse to each row, to start the sweeps from.
    pub(crate) fn warm_start(&mut self, impulses: &[f32]) {
        for own in &self.constraints {
            let Ok([a, b]) = self.bodies.get_disjoint_mut(own.bodies) else { continue };
            let rows = own.first..own.friction_rows().end;
            for (row, &impulse) in self.rows[rows.clone()].iter_mut().zip(&impulses[rows]) {
                row.apply([a, b], impulse);
            }
        }
    }

    /// Gives back the restitution's share of the impulse that stopped the approach (Poisson's
    /// model), which cannot add energy the way that prescribing the parting speeds can.
    #[inline]
    pub(crate) fn rebound(&mut self, constraint: usize, restitution: f32) {
        let own = &self.constraints[constraint];
        let Ok([a, b]) = self.bodies.get_disjoint_mut(own.bodies) else { return };
        for row in &mut self.rows[own.normals()] {
            row.least = row.impulse + restitution * row.impulse;
            row.apply([a, b], row.least);
        }
    }

    /// Starts again with no friction and no impulses, after the bodies have been replaced.
    #[inline]
    pub(crate) fn restart_frictionless(&mut self, masses_changed: bool) {
        for own in &mut self.constraints {
            own.limits = [0.0; 3];
            for row in &mut self.rows[own.normals()] {
                (row.impulse, row.least) = (0.0, 0.0);
                if masses_changed {
                    row.prepare(own.bodies.each(|body| &self.bodies[body]));
                }
            }
        }
    }

    /// Sweeps at most `times`. Returns whether a sweep changed no speed by more than `precision`.
    #[inline]
    pub(crate) fn sweep(&mut self, precision: f32, times: usize) -> bool {
        let is_exact =
            matches!(self.constraints[..], [own] if own.points == 1 && own.limits == [0.0; 3]);
        (0..times).any(|_| self.sweep_once() <= precision || is_exact)
    }

    fn sweep_once(&mut self) -> f32 {
        let mut most = 0.0_f32;
        for own in &self.constraints {
            let Ok([a, b]) = self.bodies.get_disjoint_mut(own.bodies) else { continue };
            let mut load = 0.0;
            for row in &mut self.rows[own.normals()] {
                if row.inverse_effective_mass > 0.0 {
                    let change = (row.target - row.speed([a, b])) / row.inverse_effective_mass;
                    most = most.max(row.apply([a, b], (row.impulse + change).max(row.least)));
                    load += row.impulse;
                }
            }
            for (rows, limit) in own.frictions() {
                most = most.max(match &mut self.rows[rows] {
                    [only] => solve_friction([only], [a, b], limit * load),
                    [first, second] => solve_friction([first, second], [a, b], limit * load),
                    _ => 0.0,
                });
            }
        }
        most
    }
}

#[inline(always)]
fn solve_friction<const N: usize>(
    rows: [&mut Row; N],
    [a, b]: [&mut SolverBody; 2],
    limit: f32,
) -> f32 {
    let own = rows.each_ref().map(|row| row.inverse_effective_mass);
    let scale = friction::inverse_mass(own, rows[0].coupling(rows[N - 1]));
    if scale == 0.0 {
        return 0.0;
    }
    // Speeds, unlike impulses, can be squared at any mass.
    let wanted = rows.each_ref().map(|row| row.impulse * scale + row.target - row.speed([a, b]));
    let granted = friction::bounded(wanted, limit * scale);
    let changes = rows.into_iter().zip(granted).map(|(row, own)| row.apply([a, b], own / scale));
    changes.fold(0.0, f32::max)
}
