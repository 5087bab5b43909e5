//! What an awake body has been through in this step, and whether it may go on by impulses.

use super::proof::Impact;
use super::state::State;
use crate::base::tuning::{CHATTER_BUDGET, HURRIED_CHATTER_BUDGET, IMPACT_BUDGET, LEG_CHATTER};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ledger {
    impacts: u16,
    /// Impacts since it last got anywhere, and how far it has come since.
    pub(super) chatter: u16,
    progress: f32,
    /// Impacts that it slid or turned into.
    pub(super) slides: u8,
    /// The last two bodies that it bounced off.
    partners: [Option<u32>; 2],
    /// Whether it is a character or a kinematic body that stands still for the rest of the step.
    pub(super) is_held: bool,
    /// Whether a kinematic body has pushed it where there is no way out.
    pub(super) is_pinched: bool,
    /// Whether its new path has yet to be certified.
    pub(super) is_pending: bool,
}

impl Ledger {
    /// Counts an impact against the budgets. Returns whether the body may still go its own way.
    #[inline]
    pub(super) fn charge(
        &mut self,
        state: &State,
        body: u32,
        impact: &Impact,
        is_hurried: bool,
    ) -> bool {
        let (own, path) = (&state.bodies.states[body], state.bodies.path(body));
        self.progress += path.speed(own.swing_radius) * (impact.time - path.start);
        if self.progress >= own.inner_radius {
            (self.progress, self.chatter) = (0.0, 0);
        }
        self.impacts = self.impacts.saturating_add(1);
        self.chatter = self.chatter.saturating_add(1).min(2 * IMPACT_BUDGET);
        self.slides = self.slides.saturating_add(u8::from(impact.sinking_speed > 0.0));
        let budget = if is_hurried { HURRIED_CHATTER_BUDGET } else { CHATTER_BUDGET };
        // Each leg of a mechanism starts as if it were free, and so hits what rests on it anew.
        let legs = if state.mechanisms.is_anchored(body) { LEG_CHATTER } else { 0.0 };
        let budget = budget + (legs * impact.time / state.tuning.timestep) as u16;
        self.chatter <= budget && self.impacts <= IMPACT_BUDGET
    }

    /// A light ball between a wall and a heavy one bounces hundreds of times on the spot, and then
    /// gets free. While a body has only two partners that is cheap, and no chatter.
    pub(super) fn note_rally(&mut self, other: u32) {
        if self.partners.contains(&Some(other)) || self.partners[1].is_none() {
            self.chatter = self.chatter.saturating_sub(1);
        }
        if self.partners[0] != Some(other) {
            self.partners = [Some(other), self.partners[0]];
        }
    }
}
