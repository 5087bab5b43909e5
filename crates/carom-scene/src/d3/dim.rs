//! How files write space. Everything in `both/` is written against these names.

pub(super) use carom::d3 as engine;

pub(super) const DIM: usize = 3;

pub(super) type Vector = [f32; DIM];
/// A quaternion, `[x, y, z, w]`.
pub(super) type Rotation = [f32; 4];
pub(super) type Spin = [f32; 3];

pub(super) const NO_ROTATION: Rotation = [0.0, 0.0, 0.0, 1.0];
