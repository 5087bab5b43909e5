//! The direct solve, whose accuracy does not depend on the ratio of the masses.
//!
//! With the limits of friction fixed, the velocities minimise a convex function (Castro, Permenter
//! and Han 2022). Its rows are stiff penalties about their accumulated impulses, which is an
//! augmented Lagrangian: Newton's method finds the minimum, the impulses and the limits are
//! updated from it, and each such round leaves a hundredth of the error.
//!
//! The unknown is `x = L⁻¹ (v - free)`, where `L Lᵀ` is the inverse mass matrix. So the function is
//! `|x|² / 2` plus the penalties, and its Hessian is the identity plus a term for each active row.

use std::ops::Range;

use super::dim::{DIM, SPIN_DIM, Spin, Vector, spin_from_array, spin_to_array};
use super::skyline::Skyline;
use super::{SolverBody, System, friction};
use crate::base::each::Each;
use crate::base::real::{dot, plus, times};
use crate::base::tuning::{
    FACTOR_BUDGET, FRICTION_SETTLED, LINE_SEARCH_TRIALS, MOST_MASS_RATIO, NEWTON_FACTORS,
    NEWTON_ITERATIONS, NEWTON_ROUNDS, PENALTY,
};

const FREEDOMS: usize = DIM + SPIN_DIM;

type Block = [f64; FREEDOMS];

/// A row in the unknown's coordinates.
#[derive(Clone, Copy, Debug, Default)]
struct Line {
    jacobians: [Block; 2],
    /// Its speed less its target: with no impulses, now, and the change over a whole Newton step.
    free_error: f64,
    error: f64,
    slope: f64,
    multiplier: f64,
}

/// Rows that are bounded together: one normal row, or one friction.
#[derive(Clone, Debug)]
struct Group {
    places: [usize; 2],
    lines: Range<usize>,
    stiffness: f64,
    /// The least impulse of a normal row, or the most of a friction.
    bound: f64,
    /// For a friction, the normal rows that load it and its limit for each unit of load.
    loads: Option<(Range<usize>, f64)>,
    /// What the last Newton step predicts for its impulses.
    dual: [f64; 2],
    /// Whether it was inside its bound when the Hessian was factored.
    was_inside: bool,
}

impl Group {
    /// The impulses that it wants and that it may have, `along` the Newton step.
    #[inline]
    fn impulses(&self, lines: &[Line], along: f64) -> [[f64; 2]; 2] {
        let mut wanted = [0.0; 2];
        for (wanted, line) in wanted.iter_mut().zip(&lines[self.lines.clone()]) {
            *wanted = line.multiplier - self.stiffness * (line.error + along * line.slope);
        }
        match self.loads {
            Some(_) => [wanted, friction::bounded(wanted, self.bound)],
            None => [wanted, [wanted[0].max(self.bound), 0.0]],
        }
    }

    /// The direction of a friction that slides, and its stiffness along and across that.
    ///
    /// The true stiffness along it is zero, and Newton's method would overshoot the narrow range in
    /// which it sticks. The primal-dual form (Chan, Golub and Mulet 1999) keeps some for as long as
    /// the predicted impulse is inside the bound.
    fn sliding(&self, wanted: [f64; 2]) -> ([f64; 2], [f64; 2]) {
        let size = dot(wanted, wanted).sqrt();
        let direction = times(wanted, size.recip());
        let along = (self.bound - dot(self.dual, direction)).max(0.0);
        (direction, [along, self.bound].each(|own| self.stiffness * own / size))
    }

    fn slides(&self) -> bool {
        !self.was_inside && self.loads.is_some() && self.bound > 0.0
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Newton {
    hessian: Skyline,
    /// For each body, the rows of `L`.
    roots: Vec<[Block; FREEDOMS]>,
    lines: Vec<Line>,
    groups: Vec<Group>,
    unknown: Vec<Block>,
    step: Vec<Block>,
    most_iterations: usize,
}

impl Newton {
    /// Solves to a `precision` in speed, with the system's velocities and impulses as the first
    /// guess. Returns whether it got there within its budget, or `None`, with nothing changed, if
    /// the system is too large to factor.
    pub(crate) fn solve(&mut self, system: &mut System, precision: f32) -> Option<bool> {
        let is_pushed = |&body: &usize| system.bodies[body].inverse_mass > 0.0;
        let links = system.constraints.iter().map(|own| own.bodies);
        let links = links.filter(|pair| pair.iter().all(is_pushed));
        let work = self.hessian.lay_out(system.bodies.len(), FREEDOMS, links, FACTOR_BUDGET)?;
        // Contacts close one after another, up a stack.
        let wanted = NEWTON_ITERATIONS + system.bodies.len();
        self.most_iterations = wanted.min(NEWTON_FACTORS * FACTOR_BUDGET / work.max(1));
        self.load(system);
        let is_met = self.converge(precision.into());
        self.store(system);
        Some(is_met)
    }

    /// Goes on from a solve that was met, for a system that magnifies errors by a `leverage`. Stiffer
    /// penalties would be slow to find which rows act, but are quick once that is known.
    pub(crate) fn refine(&mut self, system: &mut System, precision: f32, leverage: f32) {
        self.groups.iter_mut().for_each(|group| group.stiffness *= f64::from(leverage));
        if self.converge(f64::from(precision / leverage)) {
            self.store(system);
        }
    }

    fn converge(&mut self, precision: f64) -> bool {
        let (most, mut iterations) = (self.most_iterations, 0);
        for _ in 0..NEWTON_ROUNDS {
            while iterations < most {
                iterations += 1;
                if self.iterate(iterations == 1) <= precision {
                    break;
                }
            }
            if self.update_multipliers(precision) || iterations == most {
                break;
            }
        }
        iterations < most
    }

    fn load(&mut self, system: &System) {
        self.roots.clear();
        let inverses = system.bodies.iter().map(|body| f64::from(body.inverse_mass));
        let mass: f64 = inverses.filter(|&own| own > 0.0).map(f64::recip).sum();
        let lightness =
            |body: &SolverBody| (MOST_MASS_RATIO / (mass * f64::from(body.inverse_mass))).min(1.0);
        self.roots.extend(
            system
                .bodies
                .iter()
                .map(|body| root_of(body).map(|row| times(row, lightness(body).sqrt()))),
        );
        self.unknown.resize(system.bodies.len(), Block::default());
        for (index, (body, root)) in system.bodies.iter().zip(&self.roots).enumerate() {
            let change = block(body.velocity - body.free.0, body.spin - body.free.1);
            let mut own = Block::default();
            for part in (0..FREEDOMS).filter(|&part| root[part][part] > 0.0) {
                own[part] = (change[part] - dot(root[part], own)) / root[part][part];
            }
            self.unknown[self.hessian.place(index)] = own;
        }
        self.lines.resize(system.rows.len(), Line::default());
        self.groups.clear();
        for constraint in &system.constraints {
            let pair = constraint.bodies.each(|body| &system.bodies[body]);
            let places = constraint.bodies.each(|body| self.hessian.place(body));
            let heft = PENALTY * mass * f64::from(pair[0].inverse_mass + pair[1].inverse_mass);
            let normals = constraint.normals().map(|row| (row..row + 1, None));
            let frictions = (constraint.frictions())
                .map(|(rows, limit)| (rows, Some((constraint.normals(), f64::from(limit)))));
            for (lines, loads) in normals.chain(frictions) {
                let mut softest = 0.0_f32;
                for (line, row) in
                    self.lines[lines.clone()].iter_mut().zip(&system.rows[lines.clone()])
                {
                    *line = Line { multiplier: row.impulse.into(), ..Line::default() };
                    for (side, sign) in [-1.0, 1.0].into_iter().enumerate() {
                        let (own, free) = (block(row.linear, row.angular[side]), pair[side].free);
                        let root = &self.roots[constraint.bodies[side]];
                        let parts = own.into_iter().zip(root);
                        line.jacobians[side] =
                            parts.fold(Block::default(), |sum, (by, &of)| plus(sum, of, sign * by));
                        line.free_error += sign * dot(own, block(free.0, free.1));
                    }
                    line.free_error -= f64::from(row.target);
                    line.error = line.free_error + along(line, places, &self.unknown);
                    softest = softest.max(row.inverse_effective_mass);
                }
                if softest > 0.0 {
                    let (stiffness, least) =
                        (heft / f64::from(softest), system.rows[lines.start].least);
                    let bound = loads.as_ref().map_or(least.into(), |own| limit(&self.lines, own));
                    let [dual, last] =
                        [lines.start, lines.end - 1].each(|line| self.lines[line].multiplier);
                    let dual = [dual, if lines.len() == 2 { last } else { 0.0 }];
                    // What stuck is first taken to stick, since its load may be about to grow.
                    let stuck = loads.is_some()
                        && dot(dual, dual).sqrt() < (1.0 - FRICTION_SETTLED) * bound;
                    let bound = if stuck { f64::from(f32::MAX) } else { bound };
                    self.groups.push(Group {
                        places,
                        lines,
                        stiffness,
                        bound,
                        loads,
                        dual,
                        was_inside: false,
                    });
                }
            }
        }
    }

    /// Takes one Newton step. Returns the most that a whole one would change a row's speed.
    fn iterate(&mut self, is_first: bool) -> f64 {
        self.step.clear();
        self.step.extend(self.unknown.iter().map(|&own| times(own, -1.0)));
        let mut is_stale = is_first;
        for group in &mut self.groups {
            let [wanted, granted] = group.impulses(&self.lines, 0.0);
            for (line, impulse) in self.lines[group.lines.clone()].iter().zip(granted) {
                for (place, jacobian) in group.places.into_iter().zip(line.jacobians) {
                    self.step[place] = plus(self.step[place], jacobian, impulse);
                }
            }
            let is_inside = match group.loads {
                Some(_) => dot(wanted, wanted) < group.bound * group.bound,
                None => wanted[0] >= group.bound,
            };
            is_stale |= std::mem::replace(&mut group.was_inside, is_inside) != is_inside;
            is_stale |= group.slides();
        }
        if is_stale {
            self.factor();
        }
        self.hessian.solve(self.step.as_flattened_mut());
        let mut most = 0.0_f64;
        for group in &mut self.groups {
            let mut slopes = [0.0; 2];
            for (line, slope) in self.lines[group.lines.clone()].iter_mut().zip(&mut slopes) {
                line.slope = along(line, group.places, &self.step);
                (*slope, most) = (line.slope, most.max(line.slope.abs()));
            }
            let [wanted, mut dual] = group.impulses(&self.lines, 0.0);
            if group.slides() {
                let (direction, [along, across]) = group.sliding(wanted);
                dual = plus(
                    plus(dual, slopes, -across),
                    direction,
                    (across - along) * dot(slopes, direction),
                );
            } else if group.was_inside {
                dual = plus(dual, slopes, -group.stiffness);
            }
            group.dual = friction::bounded(dual, group.bound);
        }
        let share = self.search();
        for (own, &step) in self.unknown.iter_mut().zip(&self.step) {
            *own = plus(*own, step, share);
        }
        self.lines.iter_mut().for_each(|line| line.error += share * line.slope);
        most
    }

    fn factor(&mut self) {
        self.hessian.set_identity();
        for group in &self.groups {
            let mut add = |jacobians: [Block; 2], weight: f64| {
                for (own, other) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                    let [row, column] = [own, other].each(|side| FREEDOMS * group.places[side]);
                    // An immovable body has no Jacobian, and no place in the rows of another.
                    if column <= row && jacobians[other] != Block::default() {
                        for (part, by) in jacobians[own].into_iter().enumerate() {
                            if by != 0.0 {
                                self.hessian.add(
                                    row + part,
                                    column,
                                    &jacobians[other],
                                    weight * by,
                                );
                            }
                        }
                    }
                }
            };
            let lines = &self.lines[group.lines.clone()];
            if group.was_inside {
                lines.iter().for_each(|line| add(line.jacobians, group.stiffness));
            } else if group.slides() {
                let ([x, y], stiffnesses) = group.sliding(group.impulses(&self.lines, 0.0)[0]);
                for (shares, stiffness) in
                    [[x, y], [-y, x]].into_iter().zip(stiffnesses).take(lines.len())
                {
                    let mix = |side: usize| {
                        let parts = lines.iter().zip(shares);
                        parts.fold(Block::default(), |sum, (line, by)| {
                            plus(sum, line.jacobians[side], by)
                        })
                    };
                    add([0, 1].each(mix), stiffness);
                }
            }
        }
        self.hessian.factor();
    }

    /// The share of the Newton step at which the function is least. Its derivative only rises, so
    /// false position (the Illinois form) finds that.
    fn search(&self) -> f64 {
        let blocks = || self.unknown.iter().zip(&self.step);
        let start: f64 = blocks().map(|(&own, &step)| dot(own, step)).sum();
        let rise: f64 = blocks().map(|(_, &step)| dot(step, step)).sum();
        let derivative = |share: f64| {
            let work = self.groups.iter().map(|group| {
                let [_, granted] = group.impulses(&self.lines, share);
                let lines = self.lines[group.lines.clone()].iter().zip(granted);
                lines.map(|(line, impulse)| line.slope * impulse).sum::<f64>()
            });
            start + share * rise - work.sum::<f64>()
        };
        let (mut low, mut high) = ((0.0, derivative(0.0)), (1.0, derivative(1.0)));
        let enough = -1e-4 * low.1;
        if high.1 <= enough || low.1 >= 0.0 {
            return 1.0;
        }
        for trial in 0..LINE_SEARCH_TRIALS {
            // A kink can stall false position for a while, so every other trial halves.
            let weight = if trial % 2 == 0 { low.1 / (low.1 - high.1) } else { 0.5 };
            let share = low.0 + weight * (high.0 - low.0);
            let value = derivative(share);
            if value.abs() <= enough {
                return share;
            }
            *(if value < 0.0 { &mut low } else { &mut high }) = (share, value);
        }
        // Just past the least, the row that stopped the step is in the next Hessian.
        high.0
    }

    /// Ends a round. Returns whether another would change nothing.
    fn update_multipliers(&mut self, precision: f64) -> bool {
        let mut is_settled = true;
        for group in &mut self.groups {
            let [wanted, granted] = group.impulses(&self.lines, 0.0);
            for (line, impulse) in self.lines[group.lines.clone()].iter_mut().zip(granted) {
                is_settled &= (impulse - line.multiplier).abs() <= precision * group.stiffness;
                line.multiplier = impulse;
            }
            if let Some(loads) = &group.loads {
                let old = std::mem::replace(&mut group.bound, limit(&self.lines, loads));
                let sticks = dot(wanted, wanted).sqrt() <= old.min(group.bound);
                is_settled &= sticks || (group.bound - old).abs() <= FRICTION_SETTLED * old;
            }
        }
        is_settled
    }

    fn store(&self, system: &mut System) {
        for (index, (body, root)) in system.bodies.iter_mut().zip(&self.roots).enumerate() {
            let (own, free) =
                (self.unknown[self.hessian.place(index)], block(body.free.0, body.free.1));
            let part = |part: usize| (free[part] + dot(root[part], own)) as f32;
            body.velocity = Vector::from_array(std::array::from_fn(part));
            body.spin = spin_from_array(std::array::from_fn(|axis| part(DIM + axis)));
        }
        for (row, line) in system.rows.iter_mut().zip(&self.lines) {
            row.impulse = line.multiplier as f32;
        }
    }
}

#[inline]
fn along(line: &Line, [a, b]: [usize; 2], blocks: &[Block]) -> f64 {
    dot(line.jacobians[0], blocks[a]) + dot(line.jacobians[1], blocks[b])
}

fn limit(lines: &[Line], (normals, share): &(Range<usize>, f64)) -> f64 {
    share * lines[normals.clone()].iter().map(|line| line.multiplier).sum::<f64>()
}

fn block(linear: Vector, angular: Spin) -> Block {
    let angular = spin_to_array(angular);
    std::array::from_fn(|part| if part < DIM { linear[part] } else { angular[part - DIM] }.into())
}

/// The Cholesky factor of a body's inverse mass matrix. What cannot move has a row of zeros.
fn root_of(body: &SolverBody) -> [Block; FREEDOMS] {
    let mut root = [Block::default(); FREEDOMS];
    (0..DIM).for_each(|axis| root[axis][axis] = f64::from(body.inverse_mass).sqrt());
    for axis in 0..SPIN_DIM {
        let unit = spin_from_array(std::array::from_fn(|own| f32::from(own == axis)));
        let (row, values) = (DIM + axis, block(Vector::ZERO, body.inverse_inertia * unit));
        for column in DIM..=row {
            let (rest, pivot) =
                (values[column] - dot(root[row], root[column]), root[column][column]);
            root[row][column] = match column == row {
                true => rest.max(0.0).sqrt(),
                false if pivot > 0.0 => rest / pivot,
                false => 0.0,
            };
        }
    }
    root
}
