//! A platformer drawn by macroquad: arrows walk, space jumps, down drops through a ledge.
//!
//! The hero's sword reaches as far as the art of each frame does.

use std::error::Error;

use carom::d2::{Body, Camera, Collider, Event, Follow, Shape, World};
use carom::{BodyId, ColliderId};
use carom_sprite::{Colliders, Facing, Grid, Image, Shapes, Sheet, Tracer};
use macroquad::prelude::{self as quad, KeyCode, is_key_down, is_key_pressed};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const LEVEL: &str = r"#                                      #
#                      ----            #
#                                      #
#                ----         /##\     #
#        /##\                /####\    #
########################################";

struct Game {
    world: World,
    hero: BodyId,
    sword: ColliderId,
    frames: (Colliders, Shapes),
    facing: Facing,
}

impl Game {
    fn new(art: &Sheet) -> Result<Self> {
        let mut world = World::builder().units_per_meter(16.0).gravity([0.0, -480.0]).build()?;
        world.add(Body::fixed(Shape::tiles(LEVEL.lines(), [16.0, 16.0])?))?;
        let hero = world.add(Body::character(Shape::cuboid([5.0, 8.0])?).at([40.0, 32.0]))?;
        let sensor = Collider::new(Shape::ball(3.0)?).sensor(true);
        let sword = world.add_collider(hero, sensor.clone().layers(2))?;
        for at in [[100.0, 24.0], [176.0, 44.0], [304.0, 60.0], [400.0, 92.0], [512.0, 60.0]] {
            world.add(Body::fixed(sensor.clone().mask(2)).at(at))?;
        }
        let colliders = Tracer::new().trace(art)?;
        let shapes = colliders.shapes()?;
        Ok(Self { world, hero, sword, frames: (colliders, shapes), facing: Facing::AsDrawn })
    }

    fn update(&mut self, run: f32, jumps: bool, drops: bool, seconds: f32) -> Result<()> {
        let mut hero = self.world.body_mut(self.hero)?;
        hero.walk([100.0 * run, 0.0])?;
        if jumps && hero.view().is_grounded() {
            hero.jump(200.0)?;
        } else if drops {
            hero.drop_through()?;
        }
        if run != 0.0 {
            self.facing = if run < 0.0 { Facing::Mirrored } else { Facing::AsDrawn };
        }
        let frame = self.frames.0.frame_at("swing", self.world.time() as f32);
        if let Some(shape) = frame.and_then(|frame| self.frames.1.get(frame, self.facing)) {
            self.world.set_shape(self.sword, shape)?;
        }
        for event in self.world.advance(seconds)?.events().to_vec() {
            if let Event::Enter(pair) = event
                && let Some(coin) = pair.other_than(self.hero)
                && self.world.collider(coin.collider).is_some_and(|coin| coin.is_sensor())
            {
                self.world.remove(coin.body)?;
            }
        }
        Ok(())
    }
}

/// Four frames of a figure whose sword goes out to the right. A game would use `Sheet::open`.
fn art() -> Result<Sheet> {
    let is_solid = |frame: u32, x: u32, y: u32| {
        (12..20).contains(&x) || ((20..22 + 3 * frame).contains(&x) && (6..9).contains(&y))
    };
    let alpha = |index: u32| 255 * u8::from(is_solid(index % 128 / 32, index % 32, index / 128));
    let pixels = (0..128 * 16).flat_map(|index| [255, 255, 255, alpha(index)]);
    let image = Image::from_rgba([128, 16], pixels.collect())?;
    Ok(Sheet::grid(image, Grid::new([32, 16]))?.with_animation("swing", 0..=3)?)
}

fn draw(world: &World, camera: &Camera) {
    quad::clear_background(quad::SKYBLUE);
    for body in world.visible(camera) {
        for collider in body.colliders() {
            let colour = if collider.is_sensor() { quad::GOLD } else { quad::DARKGREEN };
            let pose = collider.smooth_pose();
            let pixel = |corner| camera.world_to_screen(pose.to_world(corner)).to_array().into();
            for facet in collider.shape().facets(4) {
                let corners: Vec<quad::Vec2> = facet.corners.into_iter().map(pixel).collect();
                for edge in corners.windows(2) {
                    quad::draw_triangle(corners[0], edge[0], edge[1], colour);
                    quad::draw_line(edge[0].x, edge[0].y, edge[1].x, edge[1].y, 2.0, colour);
                }
            }
        }
    }
}

#[macroquad::main("carom")]
async fn main() -> Result<()> {
    let mut game = Game::new(&art()?)?;
    let mut camera = Camera::new([800.0, 600.0]).with_zoom(4.0)?;
    let mut follow = Follow::default().dead_zone([12.0, 24.0]).look_ahead(0.3);
    loop {
        let [left, right] = [KeyCode::Left, KeyCode::Right].map(|key| f32::from(is_key_down(key)));
        let [jumps, drops] = [KeyCode::Space, KeyCode::Down].map(is_key_pressed);
        let seconds = quad::get_frame_time();
        game.update(right - left, jumps, drops, seconds)?;

        let hero = game.world.body(game.hero).ok_or("the hero is gone")?.smooth_pose().position;
        camera = camera.with_viewport([quad::screen_width(), quad::screen_height()]);
        camera = follow.update(camera, hero, seconds)?;
        draw(&game.world, &camera);
        quad::next_frame().await;
    }
}

#[test]
fn running_to_the_far_wall_collects_the_coins_along_the_ground() {
    let mut game = Game::new(&art().unwrap()).unwrap();
    let before = game.world.body_count();
    (0..480).for_each(|_| game.update(1.0, false, false, 1.0 / 60.0).unwrap());
    let hero = game.world.body(game.hero).unwrap().position();
    assert!(hero.abs_diff_eq([39.0 * 16.0 - 5.0, 24.0].into(), 0.1), "{hero}");
    assert_eq!(before - game.world.body_count(), 3);
}
