//! What the scenes need of space, and those that only it has.

use carom::{BodyId, Clip, Result, Viewport};

use super::engine::*;
use super::jointed::note_joints;
use super::play::{Play, Scene, brick, heap, lattice};

pub const DIM: usize = 3;

pub const SCENES: &[Scene] = &[("sockets", sockets), ("bike", bike), ("rigs", rigs)];

pub fn xy(x: f32, y: f32) -> Vector {
    Vector::new(x, y, 0.0)
}

pub fn about_z(rate: f32) -> Spin {
    Spin::Z * rate
}

/// glam's own `normalize` rounds differently on each target.
pub fn rotation(play: &mut Play) -> Rotation {
    let parts: [f32; 4] = std::array::from_fn(|_| play.number(1.0));
    let length = parts.iter().map(|part| part * part).sum::<f32>().sqrt();
    Rotation::from_array(parts.map(|part| part / length))
}

pub fn hinge(a: Option<BodyId>, b: BodyId, anchor: Vector) -> Joint {
    Joint::hinge(a, b, anchor).axis(Vector::Z)
}

pub fn solids(size: f32) -> Result<Vec<Shape>> {
    // A tetrahedron whose base is pushed in.
    let base = [[0.8, -0.5, 0.0], [-0.4, -0.5, 0.7], [-0.4, -0.5, -0.7]];
    let corners = base.into_iter().chain([[0.0, 1.0, 0.0], [0.0, -0.1, 0.0]]);
    let faces = (0..3).flat_map(|side| [[side, 3, (side + 1) % 3], [side, (side + 1) % 3, 4]]);
    let dart = Shape::mesh(corners.map(|corner| Vector::from(corner) * size), faces)?;
    Ok(vec![dart, Shape::cylinder(0.5 * size, 0.7 * size)?, Shape::cone(0.7 * size, 0.7 * size)?])
}

pub fn cage(half: f32) -> Result<Shape> {
    let sides =
        [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]];
    let triangles = sides.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    Shape::mesh(lattice(2, 2.0 * half), triangles)
}

pub fn height_field(play: &mut Play, samples: u32, cell: f32) -> Result<Shape> {
    let row = |_| (0..samples).map(|_| play.number(0.4 * cell)).collect::<Vec<_>>();
    Shape::height_field((0..samples).map(row), [cell; 2])
}

pub fn sample(index: u32) -> FieldIndex {
    [index; 2]
}

pub fn cameras(play: &mut Play, viewport: Viewport) -> Result<[Camera; 2]> {
    let (camera, target) = (Camera::new(viewport), xy(0.0, 1.5));
    let first = camera.perspective(0.9, 0.1, 100.0)?.looking(play.vector(1.0) + 4.0, target)?;
    Ok([first, camera.orthographic(5.0, 0.0, 50.0)?.looking([-4.0, 3.0, 2.0], target)?])
}

fn sockets(play: &mut Play) -> Result<()> {
    let mut last = None;
    for link in 0..4 {
        let (at, velocity) = (xy(0.6 * link as f32, 3.0), play.vector(3.0));
        let body = Body::dynamic(brick(0.25, 0.05, 0.1)?).at(at + xy(0.3, 0.0)).velocity(velocity);
        let body = play.add(body)?;
        let joint = Joint::ball(last.replace(body), body, at).axis(Vector::X);
        let joint = match link % 2 {
            0 => joint.swing(0.6).twist(-0.2, 0.2),
            _ => joint.aim(play.rotation()).spring(Spring::frequency(3.0, 0.5)),
        };
        play.world.add_joint(joint)?;
    }
    play.steps(50)?;
    note_joints(play)
}

fn bike(play: &mut Play) -> Result<()> {
    let frame = Body::dynamic(brick(0.3, 0.2, 0.1)?).at(xy(0.0, 0.7)).velocity(xy(5.0, 0.0));
    let frame = play.add(frame.mass(150.0))?;
    let wheels = [Wheel::new(xy(-0.7, -0.4), 0.3), Wheel::new(xy(0.7, -0.4), 0.3).steered()];
    let bike = Vehicle::builder(frame, wheels).add(&mut play.world)?;
    let controls = Controls::default().throttle(0.5).steer(play.number(1.0));
    play.steps_with(40, |play, _| bike.drive(&mut play.world, controls))
}

fn rigs(play: &mut Play) -> Result<()> {
    heap(play, Vector::splat(2.5), 0.0, Material::default())?;
    let [camera, _] = cameras(play, [320.0, 180.0].into())?;
    let (mut orbit, mut eye) = (Orbit::new(&camera), FirstPerson::new(&camera));
    let mut boom = Boom::default();
    for _ in 0..10 {
        let mouse = [play.number(80.0), play.number(80.0)];
        orbit.look(mouse)?;
        orbit.drag(&camera, [1.0, 2.0])?;
        orbit.dolly_toward(&camera, [100.0, 50.0], 0.98)?;
        orbit.follow(play.vector(0.5) + xy(0.0, 1.5), 0.016)?;
        eye.look(mouse)?;
        eye.fly(play.vector(1.0), 0.1)?;
        let wanted = orbit.apply(camera)?;
        let held = boom.update(&play.world, wanted, orbit.focus(), Filter::default(), 0.016)?;
        for mut camera in [held, eye.apply(camera).blend(&wanted, 0.3)?] {
            let (point, pose) = (play.vector(0.9), Pose::new(play.vector(1.0), play.rotation()));
            play.note((camera.pose(), camera.ray([7.0, 9.0]), camera.view_matrix()));
            play.note(camera.ndc_to_world(point, Clip::OPENGL));
            play.note(camera.world_to_clip(point, Clip::WGPU.reversed()));
            play.note((camera.local_matrix(pose, Clip::WGPU), pose.inverse() * camera.pose()));
            camera.fit(Aabb::around(point, Vector::ONE))?;
            play.note(camera.pose());
        }
    }
    Ok(())
}
