//! What can be drawn over a scene.

/// Something that a picture can show or hide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overlay {
    /// The outline of each collider, as it collides.
    Shapes,
    /// The box around each collider.
    Bounds,
    /// The path of each body in the last step, with its bounces.
    Sweeps,
    /// The points where bodies touch or hit.
    Contacts,
    /// The normals at those points.
    Normals,
    /// The anchors, ropes, springs, axes and limits of joints.
    Joints,
    /// Picking rays.
    Rays,
    /// What the scene's other cameras see.
    Frusta,
    /// How many colliders each cell holds.
    Heat,
    /// How many candidate pairs each cell holds. It takes the place of [`Self::Heat`].
    Pairs,
    /// In 3D, leaves out the outer walls that would hide the scene.
    Cutaway,
    /// The title and the live figures.
    Caption,
}

impl Overlay {
    /// Every overlay.
    pub const ALL: &[Self] = &[
        Self::Shapes,
        Self::Bounds,
        Self::Sweeps,
        Self::Contacts,
        Self::Normals,
        Self::Joints,
        Self::Rays,
        Self::Frusta,
        Self::Heat,
        Self::Pairs,
        Self::Cutaway,
        Self::Caption,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Shapes => "shapes",
            Self::Bounds => "bounds",
            Self::Sweeps => "sweeps",
            Self::Contacts => "contacts",
            Self::Normals => "normals",
            Self::Joints => "joints",
            Self::Rays => "rays",
            Self::Frusta => "frusta",
            Self::Heat => "heat",
            Self::Pairs => "pairs",
            Self::Cutaway => "cutaway",
            Self::Caption => "caption",
        }
    }
}

/// The overlays that are on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Overlays {
    bits: u16,
    /// Of the heat map, in place of the hash's own.
    pub cell_size: Option<f32>,
}

impl Overlays {
    pub const PLAIN: Self = Self { bits: 0, cell_size: None }
        .with(Overlay::Caption, true)
        .with(Overlay::Cutaway, true)
        .with(Overlay::Joints, true);

    pub const fn with(self, overlay: Overlay, is_on: bool) -> Self {
        let replaced = match overlay {
            Overlay::Heat | Overlay::Pairs if is_on => bit(Overlay::Heat) | bit(Overlay::Pairs),
            _ => bit(overlay),
        };
        Self { bits: self.bits & !replaced | if is_on { bit(overlay) } else { 0 }, ..self }
    }

    pub fn has(self, overlay: Overlay) -> bool {
        self.bits & bit(overlay) != 0
    }

    /// Which of the two heat maps is on.
    pub fn heat(self) -> Option<Overlay> {
        [Overlay::Heat, Overlay::Pairs].into_iter().find(|&overlay| self.has(overlay))
    }
}

const fn bit(overlay: Overlay) -> u16 {
    1 << overlay as u16
}
