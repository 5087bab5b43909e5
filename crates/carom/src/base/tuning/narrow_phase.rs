//! Which pairs are contacts, and which of their manifolds count.

/// Metres, and a share of the thickness: pairs closer than this are contacts.
pub(super) const MARGIN: (f32, f32) = (0.02, 1.0);

/// Metres, and a share of the thickness: a separation up to this is a touch, and an overlap up to
/// this is a graze, which is how a box crosses a join that is not quite flush.
pub(super) const SLOP: (f32, f32) = (0.002, 0.02);

/// A share of its radius: the graze of a ball, for which a graze of depth `d` is an error of
/// `sqrt(2 d / r)` in its normal. A cut of 89° is deeper.
pub(super) const BALL_GRAZE: f32 = 2e-4;

/// A share of the offset between two bodies: no tolerance is finer than that is.
pub(crate) const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// A share of the margin: a contact is measured again once its bodies have shifted this far.
pub(super) const DRIFT: f32 = 0.25;

/// A share of the graze: a face's normal stands for a true one that is better by no more.
pub(crate) const FACE_SLACK: f32 = 0.1;

/// A share of the smaller body's outer radius: old points nearer than this to a new one are
/// dropped.
pub(crate) const POINT_SPACING: f32 = 0.05;

/// A share of the parting: a new point gives way to an old one with a load that is this much nearer.
pub(crate) const SPARE_POINT: f32 = 0.5;

/// Impulses carry over to a new measurement while the cosine between the normals is above this.
pub(crate) const SAME_NORMAL: f32 = 0.95;

/// A direction is on the solid side of a one-way piece if its cosine with that side is above this.
pub(crate) const SOLID_SIDE: f64 = 0.5;

/// Normals with a cosine above this are one surface, and both manifolds are kept.
pub(crate) const PARALLEL: f32 = 0.999_99;

/// A face that lies on a face is a real support while the two are this near parallel, as under a
/// box that bridges two others. The edge of a join is no face: it has no width along the tilt.
pub(crate) const BRIDGED: f32 = 0.99;

/// In a heap only a normal further off than this is a ghost. A nearer one is what the body will
/// tip onto.
pub(crate) const SIDEWAYS: f32 = 0.7;

/// A tilted normal is left alone while it misleads a step by less than this share of the slop.
pub(crate) const HARMLESS_TILT: f32 = 0.01;

/// A body with more manifolds than this is judged against the deepest of them only.
pub(crate) const MOST_CARRIERS: usize = 16;

/// The share of a step by which the point lags: a half on average, and some more to be safe.
pub(crate) const ROCKING_LAG: f64 = 0.75;

/// Shares of the piece's radius: how near its lowest point must be to the contact, and the most
/// lever.
pub(crate) const ROCKING_REACH: f64 = 0.2;
pub(crate) const ROCKING_LEVER: f64 = 0.5;

/// An egg rolls over, and does not rock, if that lifts it by less than this share of its radius, and
/// its `v²` is above this many times `g` times the lift. A longer one leaps, and loses by that.
pub(crate) const ROLLS_OVER: (f64, f64) = (0.2, 1.4);

/// A prism rocks, and does not roll, while the cosine between its axis and the normal is above this.
pub(crate) const ON_ITS_CAP: f64 = 0.5;

/// A flat on a dome is held back by the lever that its contact travels in this many steps, or in this
/// many radians of its rocking. The second damps a large, slow body as well as a small one.
pub(crate) const DOME_DAMPING: (f32, f32) = (2.0, 0.5);

/// A share of its outer radius: it stands on its patch instead, if that is this wide.
pub(crate) const WIDE_PATCH: f32 = 0.4;

/// Margins: a contact that is further from its first body's centre is measured in every step.
pub(crate) const FAR_OUT: f32 = 16_384.0;

/// A share of a gravity field's inner radius. A body that goes further in a step is timed as it
/// crosses. For a slower one, a sample a step is right to half this share of the gain.
pub(crate) const THIN_FIELD: f32 = 0.02;

/// A share of the graze: a ball's point of contact that is no higher than this lies on a join.
pub(crate) const FOOT: f32 = 0.25;
