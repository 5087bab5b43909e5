//! How files write the plane. Everything in `both/` is written against these names.

pub(super) use carom::d2 as engine;

pub(super) const DIM: usize = 2;

pub(super) type Vector = [f32; DIM];
/// Radians from +x toward +y.
pub(super) type Rotation = f32;
pub(super) type Spin = f32;

pub(super) const NO_ROTATION: Rotation = 0.0;
