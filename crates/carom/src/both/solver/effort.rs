//! How much effort each island gets.
//!
//! A soft contact sags by the same millimetres under a die as under a crate. Each level of effort
//! doubles the substeps and the springs' frequency, and so quarters the sag. An island's sag is
//! measured against its own pieces after every solve, and sets its level for the next. If it has
//! sunk so far that its paths would fail their proof, it is solved again at once.

use super::Support;
use super::body::Bodies;
use super::dim::{DIM, Vector};
use super::islands::Entry;
use crate::base::tuning::{
    ALLOWANCE, CALM_SAG, HIGH_MASS_RATIO, IMPACT_COST, ROOM, SMALL_ISLAND, STIRRED_SAG, TOP_LEVEL,
    Tuning,
};

/// Steps for which a level is kept after it was last needed.
const PATIENCE: u8 = 4;

/// A manifold moves if its bodies pass each other by this share of its allowance in a step. An
/// island is stirred once one manifold in this many moves.
const MOVING: f32 = 0.1;
const STIRRED_SHARE: u32 = 8;

/// In a large island one manifold in this many may sag further than the rest.
const OUTLIERS: u32 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Method {
    Soft { level: u8 },
    Direct,
}

/// How one manifold came out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    /// At the start of the step, and at its end.
    pub(super) depths: [f32; 2],
    /// How much of that is due to its load, at the level that it was solved at. A direct solve
    /// gives what it would be at level 0.
    pub(super) sag: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Island {
    pub(super) manifolds: u32,
    pub(super) is_due: bool,
    was_solved: bool,
    bodies: u32,
    moving: u32,
    is_driven: bool,
    /// The least and the most of: inverse masses, and heights along gravity.
    inverse_masses: [f32; 2],
    heights: [f32; 2],
    /// Sums over its bodies.
    outer_radii: f32,
    inner_radii: f32,
    /// The share of a piece's thickness by which it may sag.
    tolerance: f32,
    effort: u8,
    level: u8,
    is_too_large: bool,
    is_unsolved: bool,
    /// How many manifolds ask for each level, and how many would fail their proof.
    wishes: [u32; TOP_LEVEL as usize + 1],
    failures: u32,
    /// The sum of how many times their room those have sunk.
    overshoot: f32,
    retries: u8,
}

impl Island {
    pub(super) fn method(&self) -> Method {
        // A factorisation costs about as much as this many substeps.
        let from = if self.bodies <= 16 { 2 } else { 3 };
        let is_uneven = self.inverse_masses[1] > HIGH_MASS_RATIO * self.inverse_masses[0];
        if is_uneven && self.level >= from && !self.is_too_large {
            return Method::Direct;
        }
        Method::Soft { level: self.level }
    }

    /// Bounds the work on a large island, where a jam could ask for any amount.
    fn top_level(&self) -> u8 {
        let cuts = [1024, 4096].into_iter().filter(|&size| self.manifolds > size).count() as u8;
        TOP_LEVEL - cuts - u8::from(self.is_driven && self.bodies > SMALL_ISLAND)
    }

    fn is_stirred(&self) -> bool {
        self.bodies > SMALL_ISLAND && self.moving * STIRRED_SHARE > self.manifolds
    }

    fn set_tolerance(&mut self) {
        let (count, size) = (self.bodies as f32, self.bodies as f32 / SMALL_ISLAND as f32);
        if self.is_stirred() {
            self.tolerance = STIRRED_SAG.min(4.0 * CALM_SAG * size);
            return;
        }
        // A column of height h and width w buckles under its own weight at a strain near 2 (w/h)².
        let (height, layer) = (self.heights[1] - self.heights[0], 2.0 * self.inner_radii / count);
        let columns = (count * layer / (height + layer)).max(1.0);
        let width =
            1.2 * self.outer_radii / count * if DIM == 2 { columns } else { columns.sqrt() };
        let steady = 0.5 * (width / (height + layer)).powi(2);
        self.tolerance = (CALM_SAG * size.max(1.0).sqrt()).min(STIRRED_SAG).min(steady);
    }

    #[inline(always)]
    pub(super) fn note(&mut self, entry: &Entry, Outcome { depths: [start, end], sag }: Outcome) {
        let (mut sag, most) = (sag * ALLOWANCE, entry.allowance * self.tolerance);
        let level = if self.level == 0 || self.method() == Method::Direct { 0 } else { self.level };
        let mut wish = level.saturating_sub(u8::from(8.0 * sag < most));
        while sag > most && wish < TOP_LEVEL {
            (sag, wish) = (0.25 * sag, wish + 1);
        }
        self.wishes[usize::from(wish)] += 1;
        let room = 0.75 * ROOM * (entry.allowance - start);
        if end - start > room.max(0.0) {
            self.failures += 1;
            self.overshoot += ((end - start) / room.max(0.1 * entry.allowance)).min(8.0);
        }
    }

    pub(super) fn refuse_direct(&mut self) {
        (self.is_too_large, self.is_unsolved) = (true, true);
    }

    /// Ends a solve. The island stays due if it is to be solved again.
    pub(super) fn review(&mut self) {
        if std::mem::take(&mut self.is_unsolved) {
            return;
        }
        let (wishes, failures) =
            (std::mem::take(&mut self.wishes), std::mem::take(&mut self.failures));
        let overshoot = std::mem::take(&mut self.overshoot);
        let mut spare = self.manifolds / OUTLIERS;
        let wish = (0..=TOP_LEVEL).rfind(|&level| {
            spare.checked_sub(wishes[usize::from(level)]).map(|left| spare = left).is_none()
        });
        let wish = wish.unwrap_or(0).min(self.top_level());
        let is_small = self.bodies <= SMALL_ISLAND;
        self.is_due = failures * IMPACT_COST >= self.manifolds
            && self.method() != Method::Direct
            && self.level < self.top_level()
            && self.retries < if is_small { 3 } else { 1 };
        if self.is_due {
            // What a blow sinks by is in proportion to the substep.
            let more = 1 + u8::from(is_small || overshoot > 1.5 * failures as f32);
            self.level =
                (self.level + more).max(if is_small { wish } else { 0 }).min(self.top_level());
            self.retries += 1;
        }
        let needed = if self.retries > 0 { wish.max(self.level) } else { wish };
        (self.effort, self.was_solved) = (self.effort.max(PATIENCE * needed + 1), true);
    }
}

/// Sizes up the islands that are due.
pub(super) fn plan(
    islands: &mut [Island],
    entries: &[Entry],
    bodies: &Bodies,
    supports: &[Support],
    gravity: Vector,
    tuning: &Tuning,
) {
    let down = gravity.normalize_or_zero();
    for (&body, support) in bodies.awake.iter().zip(supports) {
        let Some(island) = islands.get_mut(support.island as usize) else { continue };
        let (own, height) = (&bodies.states[body], bodies.path(body).center.dot(down));
        let widen = |[low, high]: [f32; 2], value: f32| {
            if island.bodies == 0 { [value; 2] } else { [low.min(value), high.max(value)] }
        };
        (island.inverse_masses, island.heights) =
            (widen(island.inverse_masses, own.inverse_mass), widen(island.heights, height));
        island.bodies += 1;
        island.outer_radii += own.outer_radius;
        island.inner_radii += own.inner_radius;
        island.effort = island.effort.max(own.history.effort);
    }
    for entry in entries {
        let island = &mut islands[entry.island as usize];
        let least = MOVING * entry.allowance / tuning.timestep;
        island.moving += u32::from(entry.speed_squared > least * least);
        island.is_driven |= entry.is_driven;
    }
    for island in islands.iter_mut().filter(|island| island.is_due) {
        island.level = island.effort.div_ceil(PATIENCE).min(island.top_level());
        island.set_tolerance();
    }
}

/// Leaves with the bodies what their islands will need in the next step.
pub(super) fn remember(islands: &[Island], bodies: &mut Bodies, supports: &mut [Support]) {
    for (&body, support) in bodies.awake.iter().zip(supports) {
        if let Some(island) = islands.get(support.island as usize).filter(|own| own.was_solved) {
            let history = &mut bodies.states[body].history;
            (history.effort, history.is_crowded) = (island.effort - 1, support.is_crowded);
            history.is_stirred = support.is_crowded && island.is_stirred();
            support.may_be_crushed = island.is_driven && island.bodies <= SMALL_ISLAND;
        }
    }
}
