//! The rows of a mechanism, and the linear system `J M⁻¹ Jᵀ` that couples them.
//!
//! Rows come in nodes of three. All is `f64`, since a pivot is smaller than its row by the ratio of
//! the masses.

use std::ops::Range;

use super::dim::{
    DIM, Inertia, SPIN_DIM, Spin, Vector, inertia_to_array, spin_from_array, spin_to_array,
};
use super::factor::{Block, Factor, Triple};
use super::joint::{FREEDOMS, Freedoms};
use crate::base::each::Each;
use crate::base::real::{dot, plus};
use crate::base::tuning::{LAYER_SWEEPS, REDUNDANT};

/// A pivot under this share of its row's diagonal is lost in `f64`.
const ROUNDING: f64 = 1e-14;

#[inline(always)]
pub(super) fn joined((linear, angular): (Vector, Spin)) -> Freedoms {
    let (mut own, angular) = (Freedoms::default(), spin_to_array(angular));
    for part in 0..FREEDOMS {
        own[part] = if part < DIM { linear[part] } else { angular[part - DIM] }.into();
    }
    own
}

#[inline(always)]
pub(super) fn split(own: Freedoms) -> (Vector, Spin) {
    let linear = Vector::from_array(std::array::from_fn(|part| own[part] as f32));
    (linear, spin_from_array(std::array::from_fn(|part| own[DIM + part] as f32)))
}

/// An inverse mass matrix, in world axes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct InverseMass {
    pub(super) linear: f64,
    angular: [[f64; SPIN_DIM]; SPIN_DIM],
}

impl InverseMass {
    #[inline(always)]
    pub(super) fn new(linear: f32, angular: Inertia) -> Self {
        let (parts, mut own) =
            (inertia_to_array(angular), Self { linear: linear.into(), ..Self::default() });
        for i in 0..SPIN_DIM {
            for j in 0..SPIN_DIM {
                own.angular[i][j] = parts[if i == j { i } else { SPIN_DIM + i + j - 1 }].into();
            }
        }
        own
    }

    #[inline(always)]
    pub(super) fn times(&self, impulse: Freedoms) -> Freedoms {
        let (mut own, mut torque) = (impulse, [0.0; SPIN_DIM]);
        torque.copy_from_slice(&impulse[DIM..]);
        for part in 0..FREEDOMS {
            own[part] = if part < DIM {
                impulse[part] * self.linear
            } else {
                dot(self.angular[part - DIM], torque)
            };
        }
        own
    }
}

/// How the rows of a node follow one body.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Side {
    pub(super) member: u32,
    /// Where its couplings end.
    pub(super) couplings: u32,
    pub(super) rows: [Freedoms; 3],
}

impl Side {
    /// What impulses on the rows put on the body.
    #[inline(always)]
    pub(super) fn load(&self, [x, y, z]: Triple) -> Freedoms {
        plus(plus(plus(Freedoms::default(), self.rows[0], x), self.rows[1], y), self.rows[2], z)
    }
}

/// Three rows. One that is active is solved for `speed = target - give * impulse`.
#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub(super) sides: Range<u32>,
    /// A bit for each row.
    pub(super) active: u8,
    pub(super) locked: u8,
    pub(super) targets: Triple,
    pub(super) gives: Triple,
    pub(super) impulses: Triple,
    /// A compliance as a share of each row's inverse mass, which keeps the matrix regular.
    pub(super) softnesses: Triple,
    /// The share of the mechanism's mass that its bodies have, and the allowance of its first row.
    pub(super) lightness: f64,
    pub(super) allowance: f64,
    /// The diagonal of `J M⁻¹ Jᵀ`, as of the last factorisation.
    pub(super) diagonal: Triple,
}

impl Node {
    #[inline(always)]
    pub(super) fn sides(&self) -> Range<usize> {
        self.sides.start as usize..self.sides.end as usize
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Network {
    pub(super) masses: Vec<InverseMass>,
    /// In the order of elimination.
    pub(super) nodes: Vec<Node>,
    pub(super) sides: Vec<Side>,
    /// For each side, the sides of the same and later nodes on its body, each with its node and the
    /// block that the two add to.
    pub(super) couplings: Vec<[u32; 3]>,
    /// The nodes that are factored together. All but the largest mechanisms have one layer.
    pub(super) layers: Vec<Range<usize>>,
    pub(super) factor: Factor,
    /// Whether the rows, the masses or the active set have changed since the factorisation.
    pub(super) is_stale: bool,
    /// Whether the locked rows may be redundant.
    pub(super) has_loops: bool,
    pub(super) changes: Vec<Triple>,
}

impl Network {
    #[inline(always)]
    pub(super) fn speeds(&self, node: &Node, motions: &[Freedoms]) -> Triple {
        let mut speeds = Triple::default();
        for side in &self.sides[node.sides()] {
            let motion = motions[side.member as usize];
            for (speed, row) in speeds.iter_mut().zip(side.rows) {
                *speed += dot(row, motion);
            }
        }
        speeds
    }

    #[inline(always)]
    pub(super) fn speed(&self, [node, row]: [usize; 2], motions: &[Freedoms]) -> f64 {
        let sides = self.sides[self.nodes[node].sides()].iter();
        sides.map(|side| dot(side.rows[row], motions[side.member as usize])).sum()
    }

    /// The speed that a unit impulse gives a row, with its bodies free.
    pub(super) fn inverse_mass(&self, [node, row]: [usize; 2]) -> f64 {
        let own = |side: &Side| {
            dot(side.rows[row], self.masses[side.member as usize].times(side.rows[row]))
        };
        self.sides[self.nodes[node].sides()].iter().map(own).sum()
    }

    /// Changes `motions` by impulses on the rows of a node.
    #[inline(always)]
    pub(super) fn apply(&self, node: usize, impulses: Triple, motions: &mut [Freedoms]) {
        for side in &self.sides[self.nodes[node].sides()] {
            let (own, mass) =
                (&mut motions[side.member as usize], &self.masses[side.member as usize]);
            *own = plus(*own, mass.times(side.load(impulses)), 1.0);
        }
    }

    /// Applies the accumulated impulses, times `scale`.
    pub(super) fn apply_all(&self, scale: f64, motions: &mut [Freedoms]) {
        for (index, node) in self.nodes.iter().enumerate().filter(|own| own.1.impulses != [0.0; 3])
        {
            self.apply(index, node.impulses.each(|own| own * scale), motions);
        }
    }

    pub(super) fn refactor(&mut self) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        let Self { masses, nodes, sides, couplings, factor, .. } = self;
        factor.blocks.fill(Block::default());
        for index in 0..nodes.len() {
            if nodes[index].active == 0 {
                continue;
            }
            for place in nodes[index].sides() {
                let (side, first) =
                    (&sides[place], place.checked_sub(1).map_or(0, |own| sides[own].couplings));
                let mass = &masses[side.member as usize];
                if mass.linear == 0.0 {
                    continue;
                }
                let responses =
                    [mass.times(side.rows[0]), mass.times(side.rows[1]), mass.times(side.rows[2])];
                for &[other, node, block] in &couplings[first as usize..side.couplings as usize] {
                    if nodes[node as usize].active != 0 {
                        let (rows, block) =
                            (&sides[other as usize].rows, &mut factor.blocks[block as usize]);
                        for i in 0..3 {
                            for j in 0..3 {
                                block[i][j] += dot(rows[i], responses[j]);
                            }
                        }
                    }
                }
            }
            let (node, block) = (&mut nodes[index], &mut factor.blocks[index]);
            for (row, own) in block.iter_mut().enumerate() {
                node.diagonal[row] = own[row];
                own[row] += node.gives[row] + node.softnesses[row] * own[row];
            }
        }
        let redundant = if self.has_loops { REDUNDANT.0 } else { 0.0 };
        factor.factor(self.has_loops, |column| {
            let node = Some(&nodes[column]).filter(|own| own.active != 0)?;
            let floor = |row: usize| match (node.active >> row & 1, node.locked >> row & 1) {
                (0, _) => f64::MAX,
                (_, 0) => ROUNDING * node.diagonal[row],
                _ => (redundant * node.lightness).max(ROUNDING) * node.diagonal[row],
            };
            Some([floor(0), floor(1), floor(2)])
        });
    }

    /// Changes `motions` as little as it takes for each active row to gain the speed that `wanted`
    /// gives from a node's index and its speeds, and tells `done` the impulses. Layers are swept
    /// until their rows are met for the `seconds` that the motions last.
    #[inline(always)]
    fn sweep(
        &mut self,
        motions: &mut [Freedoms],
        seconds: f64,
        wanted: impl Fn(usize, &Node, Triple) -> Triple,
        done: impl Fn(&mut Node, Triple),
    ) {
        self.refactor();
        for _ in 0..LAYER_SWEEPS.0 {
            let mut is_met = true;
            for depth in 0..self.layers.len() {
                let layer = self.layers[depth].clone();
                for index in layer.clone() {
                    let node = &self.nodes[index];
                    let wanted = if node.active == 0 {
                        [0.0; 3]
                    } else {
                        wanted(index, node, self.speeds(node, motions))
                    };
                    // The first layer is as far off as the forces make it. The rest tell of the sweeps.
                    let is_near = |row: usize| {
                        node.active >> row & 1 == 0
                            || wanted[row].abs() * seconds <= LAYER_SWEEPS.1 * node.allowance
                    };
                    is_met &= depth == 0 || (0..3).all(is_near);
                    self.changes[index] = wanted;
                }
                self.factor.solve(layer.clone(), &mut self.changes);
                for index in layer {
                    if self.nodes[index].active != 0 {
                        self.apply(index, self.changes[index], motions);
                        done(&mut self.nodes[index], self.changes[index]);
                    }
                }
            }
            if is_met {
                return;
            }
        }
    }

    /// Brings the active rows to their targets, and adds to their impulses.
    pub(super) fn solve(&mut self, velocities: &mut [Freedoms], seconds: f64) {
        self.refactor();
        for index in (0..self.nodes.len()).filter(|_| self.has_loops) {
            // A redundant row starts from nothing, or forces that cancel would grow without end.
            let node = &mut self.nodes[index];
            let is_idle = |row: usize| {
                (node.active & node.locked) >> row & 1 != 0
                    && self.factor.pivot(index, row)
                        <= 1.001 * REDUNDANT.0 * node.lightness * node.diagonal[row]
            };
            let back = [0, 1, 2].each(|row| if is_idle(row) { -node.impulses[row] } else { 0.0 });
            if back != [0.0; 3] {
                node.impulses = plus(node.impulses, back, 1.0);
                self.apply(index, back, velocities);
            }
        }
        let wanted = |_, node: &Node, mut speeds: Triple| {
            for (row, speed) in speeds.iter_mut().enumerate() {
                *speed = node.targets[row] - *speed - node.gives[row] * node.impulses[row];
            }
            speeds
        };
        self.sweep(velocities, seconds, wanted, |node, own| {
            node.impulses = plus(node.impulses, own, 1.0)
        });
    }

    /// Changes `motions` so that each active row moves by its `goal`, and keeps no impulse.
    pub(super) fn project(
        &mut self,
        motions: &mut [Freedoms],
        seconds: f64,
        goal: impl Fn(usize) -> Triple,
    ) {
        self.sweep(motions, seconds, |index, _, speeds| plus(goal(index), speeds, -1.0), |_, _| {});
    }
}
