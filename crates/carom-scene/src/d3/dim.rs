//! How files write space. Everything in `both/` is written against these names.

pub(super) use carom::d3 as engine;

pub(super) const DIM: usize = 3;

pub(super) type Vector = [f32; DIM];
/// An absolute position.
pub(super) type Place = [f64; DIM];
/// A quaternion, `[x, y, z, w]`.
pub(super) type Rotation = [f32; 4];
pub(super) type Spin = [f32; 3];
/// About the axes of a joint, with their whole turns.
pub(super) type Angles = [f64; 3];
pub(super) type Inertia = [Vector; DIM];

pub(super) const NO_ROTATION: Rotation = [0.0, 0.0, 0.0, 1.0];

pub(super) fn written_rotation(rotation: engine::Rotation) -> Rotation {
    rotation.into()
}

pub(super) fn written_spin(spin: engine::Spin) -> Spin {
    spin.into()
}

pub(super) fn written_angles(angles: [f64; 3]) -> Angles {
    angles
}

pub(super) fn read_angles(angles: Angles) -> [f64; 3] {
    angles
}

pub(super) fn written_inertia(inertia: engine::Inertia) -> Inertia {
    inertia.to_cols_array_2d()
}

pub(super) fn read_inertia(columns: Inertia) -> engine::Inertia {
    engine::Inertia::from_cols_array_2d(&columns)
}

/// The samples of a height field, which is kept in squares of 32 cells.
pub(super) fn cell_count(field: &engine::Shape) -> u64 {
    let sides = field.height_counts().unwrap_or_default();
    sides.into_iter().map(|count| u64::from(count.saturating_sub(1).next_multiple_of(32))).product()
}

/// Space has no tile maps.
pub(super) fn kind_shapes(_: &engine::Shape) -> impl Iterator<Item = &engine::Shape> {
    std::iter::empty()
}
