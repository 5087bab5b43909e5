//! Projected Gauss-Seidel for contacts whose bodies are coupled by something else, such as joints.
//!
//! It works on the Delassus matrix: the speed that a unit impulse on each row gives every other.

use super::dim::{Spin, Vector, spin_dot};
use super::{System, friction};
use crate::base::each::Each;
use crate::base::tuning::LEAST_MOBILITY;

#[derive(Clone, Debug, Default)]
pub(crate) struct Coupled {
    /// The rows of the system that take part, each with its bodies.
    rows: Vec<(usize, [usize; 2])>,
    matrix: Vec<f32>,
    /// For each row: its target less its speed, and its impulse.
    errors: Vec<f32>,
    impulses: Vec<f32>,
    responses: Vec<(Vector, Spin)>,
}

impl System {
    /// Each row that takes part in a solve, with its bodies.
    pub(crate) fn live_rows(&self) -> impl Iterator<Item = (usize, [usize; 2])> {
        self.constraints.iter().flat_map(|own| {
            own.normals()
                .chain(own.frictions().flat_map(|(rows, _)| rows))
                .map(|row| (row, own.bodies))
        })
    }

    /// What a unit impulse on a row puts on each of its bodies.
    #[inline(always)]
    pub(crate) fn loads(&self, row: usize) -> [(Vector, Spin); 2] {
        let own = &self.rows[row];
        [(-own.linear, -own.angular[0]), (own.linear, own.angular[1])]
    }
}

impl Coupled {
    /// Builds the matrix. `couple` is given a row's bodies and loads and how every body would answer
    /// alone, and corrects that.
    pub(crate) fn measure(
        &mut self,
        system: &System,
        mut couple: impl FnMut([usize; 2], [(Vector, Spin); 2], &mut [(Vector, Spin)]),
    ) {
        self.rows.clear();
        self.rows.extend(system.live_rows());
        self.matrix.clear();
        for &(row, pair) in &self.rows {
            self.responses.clear();
            self.responses.resize(system.bodies.len(), Default::default());
            let loads = system.loads(row);
            for (body, (force, torque)) in pair.into_iter().zip(loads) {
                let own = &system.bodies[body];
                self.responses[body] = (force * own.inverse_mass, own.inverse_inertia * torque);
            }
            couple(pair, loads, &mut self.responses);
            self.matrix.extend(self.rows.iter().map(|&(other, pair)| {
                let sides =
                    system.loads(other).into_iter().zip(pair.each(|body| self.responses[body]));
                sides.map(|(load, own)| load.0.dot(own.0) + spin_dot(load.1, own.1)).sum::<f32>()
            }));
        }
    }

    /// Sweeps at most `times`, and gives the system its impulses as if its bodies were not coupled.
    /// Returns whether a sweep changed no speed by more than `precision`.
    pub(crate) fn solve(&mut self, system: &mut System, precision: f32, times: usize) -> bool {
        self.errors.clear();
        self.impulses.clear();
        for &(row, pair) in &self.rows {
            let own = &system.rows[row];
            self.errors.push(own.target - own.speed(pair.each(|body| &system.bodies[body])));
            self.impulses.push(own.impulse);
        }
        let is_met = (0..times).any(|_| self.sweep(system) <= precision);
        for (&(row, pair), &impulse) in self.rows.iter().zip(&self.impulses) {
            if let Ok(pair) = system.bodies.get_disjoint_mut(pair) {
                system.rows[row].apply(pair, impulse);
            }
        }
        is_met
    }

    fn sweep(&mut self, system: &System) -> f32 {
        let (mut most, mut next, count) = (0.0_f32, 0, self.rows.len());
        for own in &system.constraints {
            let mut load = 0.0;
            for row in &system.rows[own.normals()] {
                if let Some(inverse) =
                    self.inverse_mass(system, next, self.matrix[next * (count + 1)])
                {
                    most = most.max(self.set(
                        next,
                        (self.impulses[next] + self.errors[next] / inverse).max(row.least),
                    ));
                }
                (load, next) = (load + self.impulses[next], next + 1);
            }
            for (rows, limit) in own.frictions() {
                let (first, last) = (next, next + rows.len() - 1);
                let own = [first, last].each(|own| self.matrix[own * (count + 1)]);
                let shared = if first == last { 0.0 } else { self.matrix[first * count + last] };
                if let Some(scale) =
                    self.inverse_mass(system, first, friction::inverse_mass(own, shared))
                {
                    let wanted = |row: usize| {
                        if row <= last {
                            self.impulses[row] * scale + self.errors[row]
                        } else {
                            0.0
                        }
                    };
                    let granted =
                        friction::bounded([wanted(first), wanted(first + 1)], limit * load * scale);
                    for (row, own) in (first..=last).zip(granted) {
                        most = most.max(self.set(row, own / scale));
                    }
                }
                next = last + 1;
            }
        }
        most
    }

    /// A row's inverse effective mass, unless the coupling leaves it no way to move.
    #[inline(always)]
    fn inverse_mass(&self, system: &System, row: usize, found: f32) -> Option<f32> {
        (found > LEAST_MOBILITY * system.inverse_effective_mass(self.rows[row].0)).then_some(found)
    }

    /// Returns the change of speed that it took.
    #[inline(always)]
    fn set(&mut self, row: usize, impulse: f32) -> f32 {
        let (change, count) =
            (impulse - std::mem::replace(&mut self.impulses[row], impulse), self.rows.len());
        let column = &self.matrix[row * count..][..count];
        if change != 0.0 {
            self.errors.iter_mut().zip(column).for_each(|(error, own)| *error -= own * change);
        }
        change.abs() * column[row]
    }
}
