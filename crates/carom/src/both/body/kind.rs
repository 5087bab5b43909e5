//! What moves a body.

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum BodyKind {
    /// Nothing: it stays where it is put.
    Static,
    /// Its velocity alone. It pushes dynamic bodies, and turns about its origin.
    Kinematic,
    /// Gravity, forces and contacts. It turns about its centre of mass.
    Dynamic,
    /// Its walk, its jumps, gravity and what hits it. It slides along what it meets, and stays
    /// upright.
    Character,
}

impl BodyKind {
    /// Whether others stop it, so that it needs a thickness.
    #[inline(always)]
    pub(crate) fn is_pushed(self) -> bool {
        matches!(self, Self::Dynamic | Self::Character)
    }
}
