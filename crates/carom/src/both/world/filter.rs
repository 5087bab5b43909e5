//! Which colliders a query of the world looks at.

use super::body::{Bodies, BodyKind};
use super::query::Limits;
use crate::base::id::BodyId;

/// Which colliders a query of the world looks at, and how far. The default is every solid one.
#[derive(Clone, Copy)]
#[must_use]
pub struct Filter<'a> {
    pub(crate) limits: Limits,
    mask: u64,
    sensors: bool,
    /// A bit for each kind that is left out.
    skipped_kinds: u8,
    ignored: Option<BodyId>,
    predicate: Option<&'a (dyn Fn(BodyId) -> bool + Sync)>,
}

impl Default for Filter<'_> {
    fn default() -> Self {
        let limits = Limits::default();
        Self {
            limits,
            mask: u64::MAX,
            sensors: false,
            skipped_kinds: 0,
            ignored: None,
            predicate: None,
        }
    }
}

impl<'a> Filter<'a> {
    /// Looks only at colliders that are on one of these layers.
    pub fn mask(self, mask: u64) -> Self {
        Self { mask, ..self }
    }

    /// Looks at sensors too.
    pub fn sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    /// Leaves out the bodies of one kind. It can be called for several.
    pub fn without(self, kind: BodyKind) -> Self {
        Self { skipped_kinds: self.skipped_kinds | 1 << kind as u8, ..self }
    }

    /// Leaves out one body, such as the one that asks, in place of any that was named before. For
    /// several, use [`only`](Self::only) or layers.
    pub fn ignoring(self, body: BodyId) -> Self {
        Self { ignored: Some(body), ..self }
    }

    /// Looks only at the bodies that pass a test.
    pub fn only(self, predicate: &'a (dyn Fn(BodyId) -> bool + Sync)) -> Self {
        Self { predicate: Some(predicate), ..self }
    }

    /// See [`Limits::distance`].
    pub fn distance(self, max_distance: f32) -> Self {
        Self { limits: self.limits.distance(max_distance), ..self }
    }

    /// See [`Limits::time`].
    pub fn time(self, max_time: f32) -> Self {
        Self { limits: self.limits.time(max_time), ..self }
    }

    #[inline]
    pub(crate) fn admits(&self, bodies: &Bodies, collider: u32) -> bool {
        let collider = &bodies.colliders[collider];
        let body = BodyId(bodies.states.id(collider.body));
        collider.given.layers & self.mask != 0
            && (self.sensors || !collider.given.sensor)
            && self.skipped_kinds & 1 << collider.kind as u8 == 0
            && self.ignored != Some(body)
            && self.passes(body)
    }

    /// Whether a body passes the test of [`only`](Self::only).
    #[inline]
    pub(super) fn passes(&self, body: BodyId) -> bool {
        self.predicate.is_none_or(|passes| passes(body))
    }
}

impl std::fmt::Debug for Filter<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Filter")
            .field("limits", &self.limits)
            .field("mask", &self.mask)
            .finish_non_exhaustive()
    }
}
