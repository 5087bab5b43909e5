//! What the scenes need of the plane, and those that only it has.

use carom::{BodyId, Result, Viewport};

use super::engine::*;
use super::play::{Play, Scene, heap};
use super::worlds::{ground, hero, walk};

pub const DIM: usize = 2;

pub const SCENES: &[Scene] = &[("tiles", tiles), ("rigs", rigs)];

pub fn xy(x: f32, y: f32) -> Vector {
    Vector::new(x, y)
}

pub fn about_z(rate: f32) -> Spin {
    rate
}

pub fn rotation(play: &mut Play) -> Rotation {
    Rotation::from_angle(play.number(3.2))
}

pub fn hinge(a: Option<BodyId>, b: BodyId, anchor: Vector) -> Joint {
    Joint::hinge(a, b, anchor)
}

pub fn solids(size: f32) -> Result<Vec<Shape>> {
    let dart = [xy(-0.7, -0.7), xy(0.0, -0.2), xy(0.7, -0.7), xy(0.0, 1.0)];
    Ok(vec![Shape::closed_polyline(dart.map(|corner| corner * size))?])
}

pub fn cage(half: f32) -> Result<Shape> {
    Shape::closed_polyline([[-half, -half], [half, -half], [half, half], [-half, half]])
}

pub fn height_field(play: &mut Play, samples: u32, cell: f32) -> Result<Shape> {
    Shape::height_field((0..samples).map(|_| play.number(0.4 * cell)), cell)
}

pub fn sample(index: u32) -> FieldIndex {
    index
}

pub fn cameras(play: &mut Play, viewport: Viewport) -> Result<[Camera; 2]> {
    let first = Camera::new(viewport).at([0.0, 1.5])?.with_zoom(40.0)?;
    Ok([first, first.with_rotation(play.rotation())?.with_zoom(90.0)?])
}

fn tiles(play: &mut Play) -> Result<()> {
    let rows = ["#    --      #", "#   /#\\  o o #", "##############"];
    let tile = |cell| if cell == 'o' { Tile::Kind(0, Flip::X) } else { Tile::from(cell) };
    let bumper = TileKind::new(Shape::convex([[0.0, 0.0], [0.5, 0.0], [0.1, 0.3]])?);
    let bumper = bumper.material(Material::default().restitution(0.9));
    let map = Shape::tile_map(rows.map(|row| row.chars().map(tile)), [0.5, 0.5], [bumper])?;
    let map = ground(play, map, xy(-3.5, 1.0))?;
    heap(play, xy(1.0, 4.0), 1.0, Material::default())?;
    let walker = play.add(hero(xy(-2.5, 2.3))?)?;
    play.steps_with(70, |play, step| {
        if step == 50 {
            play.world.set_tile(map, [8, 2], Tile::Empty)?;
        }
        walk(play, walker, step)
    })?;
    super::asking::probe(play, xy(0.0, 2.0))
}

fn rigs(play: &mut Play) -> Result<()> {
    let [_, mut camera] = cameras(play, [320.0, 180.0].into())?;
    let follow = Follow::default().dead_zone([0.2, 0.1]).look_ahead(0.3);
    let mut follow = follow.bounds(Aabb::new([-6.0, -6.0], [6.0, 6.0]));
    for _ in 0..10 {
        camera = follow.update(camera, play.vector(5.0), 0.016)?;
        camera.zoom_about([40.0, 30.0], 0.97)?;
        let sprite = camera.sprite_transform(Pose::new([1.0, 2.0], 0.4), [8.0; 2], [0.1; 2]);
        play.note((camera.snapped().remainder, camera.corners(), sprite));
    }
    camera.fit(Aabb::new([-1.0, 0.0], [4.0, 2.0]))?;
    play.note(camera.screen_to_world([7.0, 9.0]));
    Ok(())
}
