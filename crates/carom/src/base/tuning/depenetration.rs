//! Parting what was put down in overlap.

/// Metres a second: overlap is pushed out no faster, so that spawning in overlap is no explosion.
pub(super) const PUSH_SPEED: f32 = 3.0;

/// More deep pairs of pieces than this are not worth a manifold each.
pub(crate) const MOST_DEEP: usize = 8;

/// Normals agree while their cosine is above this.
pub(crate) const AGREED: f32 = 0.7;

/// The solver is told of an overlap of this share of the smaller body's outer radius, which it
/// pushes out at about two such radii a second.
pub(crate) const TOLD_DEPTH: f32 = 0.25;

/// A body is tangled once it is deep in more others than the first, and until it is in no more
/// than the second. The solver parts those last few, also under the weight of a pile.
pub(crate) const TANGLED_ABOVE: f32 = 6.0;
pub(crate) const UNTANGLED_AT: f32 = 3.0;

/// A body that has made no headway for this many steps is shut in, and the solver takes it over
/// from this many others on.
pub(crate) const TANGLE_PATIENCE: u8 = 45;
pub(crate) const SHUT_IN: f32 = 12.0;

/// Two bodies are deep in each other within the first share of the sum of their inner radii, which
/// is past any allowance, and clear beyond the second.
pub(crate) const TANGLE_DEEP: f32 = 0.55;
pub(crate) const TANGLE_CLEAR: f32 = 0.98;

/// This many bodies stand for all that are in a cell.
pub(crate) const TANGLE_SAMPLE: usize = 12;

/// Inner radii a second: small bodies part no faster.
pub(crate) const PARTING_SPEED: f32 = 24.0;

/// The least rate at which a deep overlap is pushed out: a share of it in a second, and a share of
/// the push speed.
pub(crate) const GENTLE_RATE: f32 = 4.0;
pub(crate) const GENTLE_SHARE: f32 = 0.15;

/// A share of its thickness: a body that is put down this deep in ground is buried.
pub(crate) const BURIED: f32 = 0.1;

/// A share of the slop: so is one into which an edit has raised the ground by this much.
pub(crate) const RAISED: f32 = 0.05;

/// A share of its thickness: within this of the surface, a buried body that a load keeps from rising
/// is left to its manifolds. A character that is deeper hops out.
pub(crate) const SHALLOW_BURIAL: f32 = 0.25;

/// A share of the graze: a piece that a buried body overlaps by less is not in its way. It is
/// less than a hit needs, so that no piece both stops the body and is left out of its way.
pub(crate) const BURIED_GRAZE: f32 = 0.5;

/// Limbs: a mechanism is tangled as a whole once the first figure of them are deep in another's.
/// One of more than the second is a rope or a net, which lies through other things and not on a spot.
pub(crate) const FIGURE_LIMBS: (usize, usize) = (3, 64);

/// It is clear once no limb is within this share of the sum of their outer radii, or after this
/// many steps.
pub(crate) const FIGURE_CLEAR: f32 = 0.7;
pub(crate) const FIGURE_PATIENCE: u8 = 240;
