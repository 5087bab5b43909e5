//! How files write the plane. Everything in `both/` is written against these names.

pub(super) use carom::d2 as engine;

pub(super) const DIM: usize = 2;

pub(super) type Vector = [f32; DIM];
/// An absolute position.
pub(super) type Place = [f64; DIM];
/// Radians from +x toward +y.
pub(super) type Rotation = f32;
pub(super) type Spin = f32;
/// About the axes of a joint, with their whole turns.
pub(super) type Angles = f64;
pub(super) type Inertia = f32;

pub(super) const NO_ROTATION: Rotation = 0.0;

pub(super) fn written_rotation(rotation: engine::Rotation) -> Rotation {
    // The angle that a rotation was made from is within a rounding of the one that it gives back.
    let angle = rotation.angle();
    let gives_it = |&near: &f32| engine::Rotation::from_angle(near) == rotation;
    [angle, angle.next_up(), angle.next_down()].into_iter().find(gives_it).unwrap_or(angle)
}

pub(super) fn written_spin(spin: engine::Spin) -> Spin {
    spin
}

pub(super) fn written_angles([angle]: [f64; 1]) -> Angles {
    angle
}

pub(super) fn read_angles(angle: Angles) -> [f64; 1] {
    [angle]
}

pub(super) fn written_inertia(inertia: engine::Inertia) -> Inertia {
    inertia
}

pub(super) fn read_inertia(inertia: Inertia) -> engine::Inertia {
    inertia
}

/// The cells of a tile map, or the samples of a height field.
pub(super) fn cell_count(map: &engine::Shape) -> u64 {
    let tiles = map.tile_counts().map(|[columns, rows]| u64::from(columns) * u64::from(rows));
    tiles.or(map.height_counts().map(u64::from)).unwrap_or(0)
}

pub(super) fn kind_shapes(map: &engine::Shape) -> impl Iterator<Item = &engine::Shape> {
    map.tile_kinds().iter().map(|kind| &kind.settings().shape)
}
