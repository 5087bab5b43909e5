//! Contacts between a sleeper and an awake body that is only near it.

use super::body::Bodies;
use super::{Contact, Role};

impl Contact {
    /// Whether the two touch, or all but do.
    #[inline]
    pub(crate) fn is_close(&self) -> bool {
        self.touching || self.separation <= self.tolerance.parting()
    }

    #[inline]
    pub(super) fn has_sleeper(&self, bodies: &Bodies) -> bool {
        let states = || self.bodies.iter().map(|&body| &bodies.states[body]);
        !self.touching && states().any(|own| own.is_dynamic() && !own.is_awake())
    }

    /// Keeps it from the solver for this step. If the two meet, that impact wakes the sleeper.
    pub(crate) fn leave_to_sweep(&mut self) {
        self.is_swept = true;
        self.manifolds
            .iter_mut()
            .filter(|own| own.is_solid())
            .for_each(|own| own.set_role(Role::Swept));
    }
}
