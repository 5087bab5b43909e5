//! The scenes, as data that every engine is given alike. Lengths are in metres.

use bevy::prelude::*;

pub const GRAVITY: Vec3 = Vec3::new(0.0, -10.0, 0.0);
/// That of carom by default.
#[cfg(feature = "peers")]
pub const FRICTION: f32 = 0.5;

#[derive(Clone)]
pub enum Form {
    Box(Vec3),
    Hull(Vec<Vec3>),
}

pub struct Scene {
    pub name: &'static str,
    pub fixed: Vec<(Form, Vec3)>,
    pub dynamic: Vec<(Form, Vec3)>,
    pub sleeps: bool,
    /// The frames before the clock starts, and those that are timed.
    pub frames: [usize; 2],
}

impl Scene {
    fn on_a_floor(name: &'static str, dynamic: Vec<(Form, Vec3)>, frames: [usize; 2]) -> Self {
        let half_width = 50.0 + dynamic.iter().map(|own| own.1.x).fold(0.0, f32::max);
        let fixed = vec![(Form::Box(Vec3::new(half_width, 1.0, half_width)), Vec3::NEG_Y)];
        Self { name, fixed, dynamic, sleeps: false, frames }
    }
}

/// The cells of layers about the y axis, from y = 0 up.
fn layers([wide, deep]: [usize; 2], count: usize) -> impl Iterator<Item = Vec3> {
    let across = |place: usize, side: usize| (place % side) as f32 - 0.5 * (side - 1) as f32;
    let cell =
        move |i| Vec3::new(across(i, wide), (i / (wide * deep)) as f32, across(i / wide, deep));
    (0..count * wide * deep).map(cell)
}

/// 1,240 boxes in 15 layers, which fall half a metre onto each other.
pub fn pyramid() -> Scene {
    let layer = |index: usize| {
        let place = move |cell: Vec3| (2.0 * cell).with_y(1.0 + 2.5 * index as f32);
        layers([15 - index; 2], 1).map(move |cell| (Form::Box(Vec3::ONE), place(cell)))
    };
    Scene::on_a_floor("pyramid", (0..15).flat_map(layer).collect(), [0, 200])
}

/// 2,000 hulls of 16 corners and eight kinds, which fall into a heap.
pub fn hulls() -> Scene {
    let mut random = fastrand::Rng::with_seed(1);
    let mut point = move || Vec3::from([(); 3].map(|()| random.f32() - 0.5));
    let kinds = [(); 8].map(|()| Form::Hull((0..16).map(|_| 0.5 * point().normalize()).collect()));
    let place = |(index, cell): (usize, Vec3)| {
        (kinds[index % kinds.len()].clone(), 1.3 * cell + Vec3::Y + 0.2 * point())
    };
    Scene::on_a_floor("hulls", layers([10; 2], 20).enumerate().map(place).collect(), [0, 300])
}

/// 10,000 boxes, in a plane or not, in `count` layers with a gap under each.
pub fn boxes(
    name: &'static str,
    is_flat: bool,
    count: usize,
    gap: f32,
    frames: [usize; 2],
) -> Scene {
    let side = (10_000 / count).isqrt();
    let cells = layers(if is_flat { [10_000 / count, 1] } else { [side; 2] }, count);
    let place = |cell: Vec3| (1.5 * cell).with_y((cell.y + 1.0) * (1.0 + gap) - 0.5);
    Scene::on_a_floor(
        name,
        cells.map(|cell| (Form::Box(Vec3::splat(0.5)), place(cell))).collect(),
        frames,
    )
}
