//! How much effort each island gets.
//!
//! A soft contact sags by the same millimetres under a die as under a crate. Each level of effort
//! doubles the substeps and the springs' frequency, and so quarters the sag. An island's sag is
//! measured against its own pieces after every solve, and sets its level for the next. If it has
//! sunk so far that its paths would fail their proof, it is solved again at once.

mod survey;

use super::constraint::Softness;
use super::dim::{DIM, DVector, Vector};
use super::entry::Entry;
use crate::base::each::Each;
use crate::base::error::LARGEST;
use crate::base::tuning::{
    ALLOWANCE, CALM_HOP, CALM_SAG, COLUMN, CONTACT_DAMPING, CONTACT_HERTZ, DIRECT_BODIES,
    HIGH_MASS_RATIO, HIT, IMPACT_COST, JOINTED_COST, LARGE_ISLANDS, LEVEL_PATIENCE, OUTLIERS,
    PACE_SLACK, ROOM, SMALL_ISLAND, SQUIRT, STACK_LAYERS, STACK_LEVERAGE, STIRRED_HOP, STIRRED_SAG,
    STIRRED_SHARE, TOP_LEVEL, TUMBLING, Tuning,
};

pub(super) use survey::{plan, remember, watch_crushed};

/// The level of an island for which no number of substeps will do.
const BEYOND: u8 = TOP_LEVEL + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Method {
    Soft { level: u8 },
    Direct,
}

/// How one manifold came out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    /// At the end of the step.
    pub(super) depth: f32,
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
    jointed: u32,
    moving: u32,
    /// The most speed of a kinematic body that touches it, and the square of that of its own.
    drive: f32,
    speed_squared: f32,
    /// Whether any of its bodies bore on another in the last step.
    was_crowded: bool,
    has_deep: bool,
    /// Whether a kinematic body moves it by a joint.
    is_towed: bool,
    /// Whether any of its manifolds closes or parts.
    is_unsteady: bool,
    /// Whether any of them slides so fast that a direct solve, which stops it at once, would be seen.
    slips: bool,
    /// Whether a kinematic body has suddenly started to push it.
    is_jerked: bool,
    /// The sums of its bodies' weights for each kilogram, as vectors and as lengths, and their ratio.
    weights: (DVector, f64),
    down: DVector,
    /// The least and the most of: inverse masses, and heights along that.
    inverse_masses: [f32; 2],
    heights: [f64; 2],
    /// Sums over its bodies.
    outer_radii: f32,
    inner_radii: f32,
    /// The share of a piece's thickness by which it may sag.
    tolerance: f32,
    /// How fast its manifolds may part, above the least effort.
    ease: f32,
    effort: u8,
    level: u8,
    is_refused: bool,
    is_unsolved: bool,
    /// How many manifolds ask for each level, and how many would fail their proof.
    wishes: [u32; BEYOND as usize + 1],
    failures: u32,
    /// The sum of how many times their room those have sunk.
    overshoot: f32,
    is_retried: bool,
    /// The level whose substeps are short enough for its mechanisms.
    least_level: u8,
}

impl Island {
    pub(super) fn method(&self) -> Method {
        // A few bodies are factored in the time of a few substeps. More are only if they must be.
        let from = if self.bodies <= DIRECT_BODIES && self.is_uneven() { 2 } else { BEYOND };
        // A stack rings like a spring when a kinematic body jerks it, at any level.
        let is_jerked =
            self.is_jerked && (2..=DIRECT_BODIES).contains(&self.bodies) && !self.is_refused;
        if is_jerked || self.level >= from && self.may_be_factored() {
            return Method::Direct;
        }
        Method::Soft { level: self.level.min(TOP_LEVEL) }
    }

    #[inline]
    pub(super) fn due_method(&self) -> Option<Method> {
        self.is_due.then(|| self.method())
    }

    fn is_uneven(&self) -> bool {
        self.inverse_masses[1] > HIGH_MASS_RATIO * self.inverse_masses[0] && !self.is_refused
    }

    /// Whether it is solved directly if no level will do, as none does for a deck of cards. A heap is
    /// not, unless its masses leave no choice: its bodies rock faster than a whole step can follow.
    fn may_be_factored(&self) -> bool {
        let is_column = self.manifolds as f32 <= COLUMN * self.bodies as f32;
        let is_quiet = !self.slips && (is_column || !self.is_moving());
        self.is_uneven() || !self.is_refused && is_quiet && self.is_stack()
    }

    /// Whether a direct solve that runs out of iterations is still better than substeps could do. The
    /// next step goes on from it.
    pub(super) fn bears_rough_solve(&self) -> bool {
        self.bodies <= DIRECT_BODIES || self.is_stack() && !self.is_uneven() && !self.is_moving()
    }

    fn is_stack(&self) -> bool {
        self.layers() >= STACK_LAYERS
    }

    /// Bounds the work on a large island, where a jam could ask for any amount.
    fn top_level(&self) -> u8 {
        let is_even = self.inverse_masses[1] <= TUMBLING.1 * self.inverse_masses[0];
        if 2 * self.jointed > self.bodies
            && self.is_moving()
            && (is_even || self.bodies > SMALL_ISLAND)
        {
            return TUMBLING.0.max(self.least_level());
        }
        let cuts = LARGE_ISLANDS.into_iter().filter(|&size| self.cost() > size).count() as u8;
        let cuts =
            cuts + u8::from((self.drive > 0.0 || self.jointed > 0) && self.bodies > SMALL_ISLAND);
        if cuts == 0 && self.may_be_factored() { BEYOND } else { TOP_LEVEL - cuts }
    }

    fn height(&self) -> f32 {
        (self.heights[1] - self.heights[0]) as f32
    }

    /// Whether it is one body that only slides or rolls along ground that is at rest.
    #[inline(always)]
    pub(super) fn glides(&self) -> bool {
        self.bodies == 1 && self.drive == 0.0 && !self.is_unsteady && !self.has_deep
    }

    /// Whether it is small, and was solved with nothing put down in it to be pushed out.
    pub(super) fn may_be_audited(&self) -> bool {
        self.was_solved && self.bodies <= SMALL_ISLAND && !self.has_deep
    }

    fn may_be_crushed(&self) -> bool {
        (self.drive > 0.0 || self.is_towed) && self.bodies <= SMALL_ISLAND
    }

    /// In manifolds.
    pub(super) fn cost(&self) -> u32 {
        self.manifolds + JOINTED_COST * self.jointed
    }

    fn is_stirred(&self) -> bool {
        self.bodies > SMALL_ISLAND && self.is_moving()
    }

    fn is_moving(&self) -> bool {
        self.moving * STIRRED_SHARE > self.manifolds
    }

    fn set_tolerance(&mut self) {
        let (count, size) = (self.bodies as f32, self.bodies as f32 / SMALL_ISLAND as f32);
        if self.is_stirred() {
            self.tolerance = STIRRED_SAG.min(4.0 * CALM_SAG * size);
            return;
        }
        // A column of height h and width w buckles under its own weight at a strain near 2 (w/h)².
        let (height, layer) = (self.height(), 2.0 * self.inner_radii / count);
        let columns = (count * layer / (height + layer)).max(1.0);
        let width =
            1.2 * self.outer_radii / count * if DIM == 2 { columns } else { columns.sqrt() };
        let steady = 0.5 * (width / (height + layer)).powi(2);
        self.tolerance =
            (CALM_SAG * (size * size.sqrt()).sqrt().max(1.0)).min(STIRRED_SAG).min(steady);
    }

    /// A kinematic body would shoot another out of a wedge at any speed, and so would bodies that
    /// were put down in each other. What a slower path runs into is left to the impacts.
    #[inline(always)]
    fn speed_limit(&self, acceleration: Vector, tuning: &Tuning) -> Option<f32> {
        (self.drive > 0.0 || self.has_deep).then(|| {
            let gain = if self.has_deep { 1.0 } else { 1.25 };
            let own = gain * self.speed_squared.sqrt() + acceleration.length() * tuning.timestep;
            own.max(SQUIRT * self.drive + tuning.push_speed)
        })
    }

    /// The speed at which an entry may part.
    #[inline(always)]
    pub(super) fn ease(&self, entry: &Entry) -> f32 {
        if self.level > 0 && entry.depth.is_some() { self.ease } else { LARGEST }
    }

    /// Springs that are stiffened where they have sagged would fire what they carry, and in a deep
    /// stack the relaxing cannot take that back. So its layers share the speed of a slight hop.
    fn set_ease(&mut self, gravity: f32) {
        let (thickness, layers) = (self.inner_radii / self.bodies as f32, self.layers());
        let height = thickness * if self.is_stirred() { STIRRED_HOP } else { CALM_HOP };
        // Only contacts are springs, and joints need no easing.
        let is_layered = layers >= 2.0 && self.bodies - self.jointed >= 2;
        self.ease = if is_layered { (2.0 * gravity * height).sqrt() / layers } else { LARGEST };
    }

    /// How many times an error at a contact is magnified at the top, if it is a stack.
    pub(super) fn leverage(&self) -> Option<f32> {
        self.is_stack().then(|| STACK_LEVERAGE * self.layers() * self.layers())
    }

    fn layers(&self) -> f32 {
        (0.5 * self.height() * self.bodies as f32 / self.inner_radii).min(self.bodies as f32)
    }

    /// The level for a new stack, in which each layer adds a `sag`. It would be out of true by the
    /// time that it had been measured.
    fn first_level(&self, sag: f32) -> u8 {
        let thickness = self.inner_radii / self.bodies as f32;
        let excess = self.layers() * sag / (thickness * self.tolerance);
        (0..BEYOND).take_while(|&level| excess > f32::from(1_u16 << (2 * level))).count() as u8
    }

    /// An entry that ends no deeper than this has nothing to `note`.
    #[inline(always)]
    pub(super) fn quiet_depth(&self, entry: &Entry) -> f32 {
        let share = (self.tolerance / ALLOWANCE).min(HIT * ROOM);
        if self.level == 0 { share * entry.allowance } else { -1.0 }
    }

    #[inline(always)]
    pub(super) fn note(&mut self, entry: &Entry, Outcome { depth: end, sag }: Outcome) {
        let Some(start) = entry.depth else { return };
        let (mut sag, most) = (sag * ALLOWANCE, entry.allowance * self.tolerance);
        let level = if self.level == 0 || self.method() == Method::Direct { 0 } else { self.level };
        let mut wish = level.saturating_sub(u8::from(8.0 * sag < most));
        while sag > most && wish < BEYOND {
            (sag, wish) = (0.25 * sag, wish + 1);
        }
        self.wishes[usize::from(wish)] += 1;
        let room = HIT * ROOM * (entry.allowance - start);
        if end - start > room.max(0.0) {
            self.failures += 1;
            self.overshoot += ((end - start) / room.max(0.1 * entry.allowance)).min(8.0);
        }
    }

    /// Whether it has sunk so far that it is to be solved again with more effort.
    #[inline(always)]
    pub(super) fn has_failed(&self) -> bool {
        self.is_due
            && (self.failures * IMPACT_COST >= self.cost() || self.level < self.least_level())
            && self.method() != Method::Direct
            && self.level < self.top_level()
    }

    /// Takes note of a mechanism that asks for `pace` substeps a second. A large island leaves a
    /// fast one to go on by itself.
    pub(super) fn note_mechanism(&mut self, pace: f32, tuning: &Tuning) {
        let excess = pace * tuning.timestep / tuning.substeps as f32 / PACE_SLACK;
        let level = (0..TOP_LEVEL).take_while(|&level| excess > f32::from(1_u16 << level)).count();
        (self.least_level, self.is_refused) = (self.least_level.max(level as u8), true);
    }

    /// Takes note of a kinematic body that a mechanism hangs on.
    pub(super) fn note_tow(&mut self, speed: f32) {
        self.is_towed |= speed > 0.0;
    }

    fn least_level(&self) -> u8 {
        if self.bodies <= SMALL_ISLAND { self.least_level } else { 0 }
    }

    /// Forgets all but its size and whether it is due, so that it can be sized up again.
    pub(super) fn start_over(&mut self) {
        *self = Self { manifolds: self.manifolds, is_due: self.is_due, ..Self::default() };
    }

    pub(super) fn refuse_direct(&mut self) {
        (self.is_refused, self.is_unsolved, self.level) = (true, true, self.level.min(TOP_LEVEL));
    }

    /// Ends a solve. The island stays due if it is to be solved again.
    pub(super) fn review(&mut self) {
        if std::mem::take(&mut self.is_unsolved) {
            return;
        }
        self.is_due = self.has_failed();
        let (wishes, failures) =
            (std::mem::take(&mut self.wishes), std::mem::take(&mut self.failures));
        let overshoot = std::mem::take(&mut self.overshoot);
        let mut spare = self.manifolds / OUTLIERS;
        let wish = (0..=BEYOND).rfind(|&level| {
            spare.checked_sub(wishes[usize::from(level)]).map(|left| spare = left).is_none()
        });
        // Springs that would only just do overshoot as they take the load, and ask for more again.
        let is_borderline = self.level == BEYOND && wish == Some(TOP_LEVEL);
        let wish = (wish.unwrap_or(0) + u8::from(is_borderline)).min(self.top_level());
        let is_small = self.bodies <= SMALL_ISLAND;
        if self.is_due {
            // What a blow sinks by is in proportion to the substep.
            let more = 1 + u8::from(is_small || overshoot > 1.5 * failures as f32);
            self.level = (self.level + more)
                .max(if is_small { wish.max(self.least_level) } else { 0 })
                .min(self.top_level());
            self.is_retried = true;
        }
        let needed = if self.is_retried { wish.max(self.level) } else { wish };
        (self.effort, self.was_solved) = (self.effort.max(LEVEL_PATIENCE * needed + 1), true);
    }
}

/// The springs between two bodies, and between a body and the ground, which is twice as stiff.
pub(super) fn softnesses(tuning: &Tuning, level: u8) -> [Softness; 2] {
    let substep = tuning.timestep / (tuning.substeps << level) as f32;
    let hertz = (CONTACT_HERTZ * f32::from(1_u16 << level)).min(0.125 / substep);
    [hertz, 2.0 * hertz].each(|hertz| Softness::new(hertz, CONTACT_DAMPING, substep))
}
