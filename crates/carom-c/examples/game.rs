//! `game.c` in Rust, which prints the same. With any argument it prints `hero.h` instead, as
//! `carom sprite` would from the hero's art.

use carom_sprite::{Format, Image, Sheet};

type Result = std::result::Result<(), Box<dyn std::error::Error>>;

const HERO: [&str; 8] =
    ["  ##  ", " #### ", "  ##  ", "######", " #### ", " #### ", " #### ", " #### "];

fn main() -> Result {
    let pixel = |letter| [0, 0, 0, if letter == '#' { 255 } else { 0 }];
    let art = Image::from_rgba([6, 8], HERO.concat().chars().flat_map(pixel).collect())?;
    let sheet = Sheet::from_images([("stand", art)])?;
    let colliders = Format::C.tracer().scale(0.125).trace(&sheet)?;
    if std::env::args().len() > 1 {
        return Ok(Format::C.write(&colliders, &sheet, "hero.h".as_ref(), std::io::stdout())?);
    }
    platformer(colliders.frames[0].shape()?.ok_or("the hero has no art")?)?;
    gallery()
}

fn platformer(hero: carom::d2::Shape) -> Result {
    use carom::d2::*;

    let mut world = World::builder().gravity([0.0, -10.0]).build()?;
    let rows = ["#                  #", "#     /#           #", "####################"];
    world.add(Body::fixed(Shape::tiles(rows, [1.0, 1.0])?))?;
    for at in [[4.0, 1.5], [8.0, 2.5], [12.0, 1.5], [16.0, 2.5]] {
        world.add(Body::fixed(Collider::new(Shape::ball(0.3)?).sensor(true)).at(at))?;
    }
    let door = world.add(Body::dynamic(Shape::cuboid([0.05, 0.9])?).at([13.0, 2.0]))?;
    world.add_joint(Joint::hinge(None, door, [13.0, 2.9]).spring(Spring::frequency(0.5, 0.2)))?;
    let gait = Gait::default().acceleration(30.0);
    let hero = world.add(Body::character(hero).gait(gait).at([2.0, 1.5]))?;

    let mut coins = 0;
    for frame in 0..300 {
        world.body_mut(hero)?.walk([4.0, 0.0])?;
        if frame == 185 {
            world.body_mut(hero)?.try_jump(5.0)?;
        }
        for event in world.step().events().to_vec() {
            if let Event::Enter(pair) = event
                && pair.b.body == hero
            {
                world.remove(pair.a.body)?;
                coins += 1;
            }
        }
    }
    let x = world.body(hero).ok_or("the hero is gone")?.position().x;
    println!("2D: {coins} coins, hero at x = {x:.3}, hash {:016x}", world.state_hash());
    Ok(())
}

fn gallery() -> Result {
    use carom::d3::*;

    let mut world = World::builder().gravity([0.0, -10.0, 0.0]).build()?;
    world.add(Body::fixed(Shape::half_space([0.0, 1.0, 0.0])?))?;
    let block = Shape::cuboid([0.25; 3])?;
    for level in 0..6 {
        world.add(Body::dynamic(&block).at([0.0, 0.25 + 0.5 * level as f32, 0.0]))?;
    }

    let eye = Vector::new(3.0, 2.0, 6.0);
    let camera = Camera::new([800.0, 600.0]).looking(eye, [0.0, 1.0, 0.0])?;
    let at = world.pick(&camera, [405.0, 320.0], Pick::default())?.ok_or("the click missed")?.point;
    world.add(Body::dynamic(Shape::ball(0.05)?).at(eye).velocity(40.0 * (at - eye)).mass(0.01))?;

    let mut moves = 0;
    for _ in 0..100 {
        world.advance(0.021)?;
        moves += world.moved().count();
    }
    println!("3D: {moves} moves, hash {:016x}", world.state_hash());
    Ok(())
}
