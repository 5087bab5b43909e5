//! A walk in first person with scripted input: up a step, a look to the right, and a shot at
//! whatever is under the crosshair.

use carom::d3::{Body, Camera, Filter, FirstPerson, Pick, Shape, Vector, World};

fn main() -> carom::Result<()> {
    let mut world = World::builder().gravity([0.0, -10.0, 0.0]).build()?;
    world.add(Body::fixed(Shape::half_space([0.0, 1.0, 0.0])?))?;
    world.add(Body::fixed(Shape::cuboid([2.0, 0.25, 2.0])?).at([0.0, 0.0, -4.0]))?;
    let barrel = Shape::cylinder(0.4, 0.3)?;
    for level in 0..3 {
        let at = [6.0, 0.4 + 0.8 * level as f32, -4.0];
        world.add(Body::dynamic(&barrel).at(at).user_data(level))?;
    }
    let figure = Shape::capsule([0.0, 0.3, 0.0], [0.0, 1.5, 0.0], 0.3)?;
    let player = world.add(Body::character(figure))?;

    let mut camera = Camera::new([1280.0, 720.0]);
    let mut head = FirstPerson::new(&camera).sensitivity([0.1_f32.to_radians(); 2])?;
    for frame in 0..240 {
        let (mouse, stick) = match frame {
            ..60 => ([0.0, 0.0], [0.0, 1.0]),
            60..90 => ([30.0, 0.0], [0.0, 0.0]),
            _ => ([0.0, 0.0], [0.0, 0.0]),
        };
        head.look(mouse)?;
        world.body_mut(player)?.walk(4.0 * head.heading(stick))?;
        world.advance(1.0 / 60.0)?;
        let feet = world.body_mut(player)?.view().smooth_pose().position;
        head.set_position(feet + Vector::Y * 1.7)?;
        camera = head.apply(camera);

        let others = Pick::default().filter(Filter::default().ignoring(player));
        if frame == 100
            && let Some(hit) = world.pick(&camera, camera.viewport().center(), others)?
        {
            let mut target = world.body_mut(hit.body)?;
            println!(
                "from {feet:.2}: barrel {} at {:.2} m",
                target.view().user_data(),
                hit.distance
            );
            target.apply_impulse_at(camera.forward(), hit.stepped_point)?;
        }
    }
    println!("{} of {} bodies are in view", world.visible(&camera).count(), world.body_count());
    Ok(())
}
