//! `demo:platformer`: tiles, slopes, a lift, coins, things to play on, and a hurt box for every frame. A unit is a
//! pixel of the art.

mod hero;
mod map;
mod toys;

use std::f32::consts::TAU;
use std::sync::Arc;

use carom::d2::{Aabb, Body, Camera, Collider, Event, Follow, Gait, Shape, World};
use carom::glam::Vec2;
use carom::{BodyId, ColliderId};
use carom_sprite::Facing;

use super::canvas::Canvas;
use super::game::{Game, Input};
use super::moment::Moment;
use super::set::{Set, screen};
use crate::caption::Figure;
use crate::color::{AMBER, CLEAR, Color, MINT, NIGHT, ROSE, SKY, VIOLET, WHITE};
use crate::error::{Error, Result};
use crate::show::{About, Show};
use hero::Art;
use map::{LEVEL, TILE, place, places};

const GROUND: Color = Color::hex(0x3f9d84);
/// The layers of the hurt box, and of what only it meets.
const HURT_BOX: u64 = 2;
const ITEM: u64 = 4;
const RUN_SPEED: f32 = 105.0;
const JUMP_SPEED: f32 = 305.0;
const CLIMB_SPEED: f32 = 60.0;
/// Steps for which a jump is still taken after leaving the ground, or before reaching it.
const GRACE: u32 = 6;
const LIFT_RISE: f32 = 8.0 * TILE;
const LIFT_PERIOD: f32 = 5.0;

#[derive(Clone)]
struct Platformer {
    art: Arc<Art>,
    hero: BodyId,
    hurt_box: ColliderId,
    lift: BodyId,
    coins: Vec<BodyId>,
    /// Where the hero comes back after a saw.
    last_safe: Vec2,
    hurts: u32,
    is_played: bool,
    /// Steps since it stood on the ground, and since a jump was asked for.
    airborne: u32,
    jump_asked: u32,
    frame: usize,
    facing: Facing,
    uses_markers: bool,
    distance_run: f32,
    follow: Follow,
    /// Before the latest step, and after it.
    cameras: [Camera; 2],
}

fn start() -> Vec2 {
    place('H') + 4.0 * Vec2::Y
}

fn item(shape: Shape) -> Collider {
    Collider::new(shape).layers(ITEM).mask(HURT_BOX)
}

/// Of its middle. It rests a while at each end.
fn lift_position(time: f32) -> Vec2 {
    let share = (0.5 - 0.65 * (TAU * time / LIFT_PERIOD).cos()).clamp(0.0, 1.0);
    place('L') + (share * LIFT_RISE - TILE / 2.0 - 3.0) * Vec2::Y
}

pub(crate) fn open() -> Result<Box<dyn Show>> {
    let mut set = Set::new(World::builder().units_per_meter(TILE).gravity([0.0, -900.0]).build()?);
    set.add("level", GROUND, Body::fixed(Shape::tiles(LEVEL.lines(), [TILE; 2])?))?;
    let platform = Collider::new(Shape::cuboid([1.5 * TILE - 1.0, 3.0])?).one_way(Vec2::Y);
    let lift = set.add("lift", SKY, Body::kinematic(platform).at(lift_position(0.0)))?;
    let flag = Shape::convex([[0.0, 4.0], [14.0, 11.0], [0.0, 18.0]])?;
    let flag = Body::fixed(item(flag)).with(item(Shape::segment([0.0, -8.0], [0.0, 18.0])?));
    set.add("flag", VIOLET, flag.at(place('F')))?;
    let blade =
        Shape::convex([0.0, 1.0, 2.0].map(|corner| 8.0 * Vec2::from_angle(TAU * corner / 3.0)))?;
    let saw = Body::kinematic(item(blade.clone())).with(item(blade).rotation(TAU / 2.0));
    for (index, place) in places('x').enumerate() {
        set.add(&format!("saw{index}"), ROSE, saw.clone().at(place).angular_velocity(5.0))?;
    }

    toys::add(&mut set)?;

    let body = Shape::capsule([0.0, -7.5], [0.0, 7.5], 4.0)?;
    let gait = Gait::default().traction(4.0).fall_speed(420.0).corner_correction(3.0);
    let gait = gait.coyote_time(GRACE as f32 * set.world.timestep());
    let hero = set.scene.add("hero", Body::character(&body).gait(gait).at(start()))?;
    let hurt_box = Collider::new(body).sensor(true).layers(HURT_BOX).mask(ITEM);
    let camera = Camera::new(screen()).with_zoom(3.6)?.at(start())?;
    let mut game = Platformer {
        art: Arc::new(Art::new()?),
        hurt_box: set.world.add_collider(hero, hurt_box)?,
        hero,
        lift,
        coins: Vec::new(),
        last_safe: start(),
        hurts: 0,
        is_played: false,
        airborne: GRACE,
        jump_asked: GRACE,
        frame: hero::STAND,
        facing: Facing::AsDrawn,
        uses_markers: false,
        distance_run: 0.0,
        follow: Follow::default().half_life(0.15).dead_zone([8.0, 20.0]).look_ahead(0.2),
        cameras: [camera; 2],
    };
    game.begin_lap(&mut set)?;
    game.animate(&mut set, 0.0)?;
    let controls = &[("A D", "run"), ("Space, W", "jump, climb"), ("S", "drop through, dive")];
    let about = About::new("Run with A and D, and jump with Space");
    let about = About { controls, switch: Some(["traced", "marker dots"]), poster: 150, ..about };
    set.seen_by(camera).open(about, game)
}

impl Platformer {
    fn begin_lap(&mut self, set: &mut Set) -> Result {
        self.coins.drain(..).try_for_each(|coin| set.world.remove(coin))?;
        let coin = Body::fixed(item(Shape::ball(4.0)?));
        for (index, place) in places('o').enumerate() {
            self.coins.push(set.add(&format!("coin{index}"), AMBER, coin.clone().at(place))?);
        }
        self.last_safe = start();
        self.send_back(set)
    }

    fn send_back(&self, set: &mut Set) -> Result {
        let mut hero = set.world.body_mut(self.hero)?;
        hero.set_position(self.last_safe)?;
        Ok(hero.set_velocity(Vec2::ZERO)?)
    }

    fn meet_items(&mut self, set: &mut Set) -> Result {
        let met = set.world.report().events().iter().filter_map(|event| match event {
            Event::Enter(pair) if pair.a.collider == self.hurt_box => Some(pair.b.body),
            _ => None,
        });
        for item in met.collect::<Vec<_>>() {
            match set.name(item).trim_end_matches(char::is_numeric) {
                "flag" => return self.begin_lap(set),
                "saw" => {
                    self.hurts += 1;
                    return self.send_back(set);
                }
                _ if self.coins.contains(&item) => {
                    self.coins.retain(|&coin| coin != item);
                    set.world.remove(item)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The keys of a player who runs right, jumps at each `j` and out of the pool, waits for the
    /// lift, and climbs the ladder.
    fn tour(&self, set: &Set) -> Result<Vec2> {
        let (hero, lift) = (set.body(self.hero)?.position(), set.body(self.lift)?.position());
        let (ahead, risen) = (lift.x - hero.x, (lift.y - lift_position(0.0).y) / LIFT_RISE);
        let awaits_lift = (2.0 * TILE..2.5 * TILE).contains(&ahead) && risen > 0.01;
        let rides_lift = (-TILE / 2.0..0.0).contains(&ahead) && risen < 0.99;
        let jumps = places('j').any(|mark| (mark - hero).abs().cmplt(Vec2::new(2.0, TILE)).all());
        let (own, ladder) = (set.body(self.hero)?, toys::ladder());
        let is_below_top = hero.y < ladder.max.y - TILE / 2.0 || own.is_climbing();
        if is_below_top && (ladder.center().x..ladder.max.x).contains(&hero.x) {
            return Ok(Vec2::Y);
        }
        let jumps = jumps || own.immersion() > 0.0 && own.footing().wall.is_some();
        Ok(Vec2::new(f32::from(!awaits_lift && !rides_lift), f32::from(jumps)))
    }

    fn steer(&mut self, set: &mut Set, keys: Vec2, asks_jump: bool) -> Result {
        let hero = set.body(self.hero)?;
        self.airborne = if hero.is_grounded() { 0 } else { self.airborne.saturating_add(1) };
        self.jump_asked = if asks_jump { 0 } else { self.jump_asked.saturating_add(1) };
        let is_on_level =
            hero.is_grounded() && (hero.position().x - place('L').x).abs() > 2.0 * TILE;
        if is_on_level && places('x').all(|saw| saw.distance(hero.position()) > 3.5 * TILE) {
            self.last_safe = hero.position();
        }
        let (ladder, place) = (toys::ladder(), hero.position());
        let is_on_top = hero.is_grounded() && place.y > ladder.max.y - TILE;
        let takes_hold =
            hero.is_climbing() && keys.x == 0.0 || keys.y < 0.0 || keys.y > 0.0 && !is_on_top;
        let mut hero = set.world.body_mut(self.hero)?;
        hero.walk(keys * Vec2::new(RUN_SPEED, CLIMB_SPEED))?;
        if takes_hold && ladder.distance_to(place) == 0.0 {
            self.jump_asked = GRACE;
            return Ok(hero.climb([0.0, CLIMB_SPEED * keys.y])?);
        }
        hero.let_go()?;
        if self.jump_asked < GRACE && hero.try_jump(JUMP_SPEED)? {
            (self.airborne, self.jump_asked) = (GRACE, GRACE);
        } else if keys.y < 0.0 {
            hero.drop_through()?;
        }
        Ok(())
    }

    /// Chooses the frame, and gives the hurt box its shape.
    fn animate(&mut self, set: &mut Set, run: f32) -> Result {
        self.distance_run += run.abs() * RUN_SPEED * set.world.timestep();
        if run != 0.0 {
            self.facing = if run > 0.0 { Facing::AsDrawn } else { Facing::Mirrored };
        }
        self.frame = match self.airborne {
            0..GRACE if run == 0.0 => hero::STAND,
            0..GRACE => hero::running(self.distance_run),
            _ if set.body(self.hero)?.velocity().y > 0.0 => hero::RISE,
            _ => hero::FALL,
        };
        let shape =
            self.art.hurt_boxes[usize::from(self.uses_markers)].get(self.frame, self.facing);
        let shape = shape.ok_or_else(|| Error::new("a frame of the hero is empty"))?;
        Ok(set.world.set_shape(self.hurt_box, shape)?)
    }
}

impl Game for Platformer {
    fn update(&mut self, set: &mut Set, input: &Input) -> Result {
        self.is_played |= input.keys != Vec2::ZERO || input.action;
        self.uses_markers = input.switched;
        self.meet_items(set)?;
        let keys = if self.is_played { input.keys } else { self.tour(set)? };
        self.steer(set, keys, input.action || keys.y > 0.0)?;
        self.animate(set, keys.x)?;

        let (time, timestep) = (set.world.time() as f32, set.world.timestep());
        set.world.body_mut(self.lift)?.steer_to(lift_position(time + timestep))?;
        let (hero, before) = (set.body(self.hero)?.position(), self.cameras[1]);
        self.cameras = [before, self.follow.update(before, hero, timestep)?];
        Ok(())
    }

    fn figures(&self, _: &Set) -> Vec<Figure> {
        let all = places('o').count();
        vec![
            ("coins", format!("{} of {all}", all - self.coins.len())),
            ("hurt", self.hurts.to_string()),
            ("hurt box (X)", if self.uses_markers { "marker dots" } else { "traced" }.to_owned()),
        ]
    }

    fn panes(&self, free: Camera, moment: &Moment<'_>) -> Result<Vec<Camera>> {
        let [before, after] = self.cameras.map(|camera| camera.position());
        let level = self.stage(moment.set);
        Ok(vec![free.at(before.lerp(after, moment.blend))?.confined(level)?])
    }

    fn stage(&self, _: &Set) -> Aabb {
        Aabb::from_points(places('#')).grown(TILE / 2.0)
    }

    /// Hills, which pass more slowly the further off they are.
    fn draw_behind(&self, canvas: &mut Canvas<'_>) -> Result {
        for (farness, height, tint) in [(0.8, 190.0, 0.08), (0.55, 130.0, 0.15)] {
            let shift = farness * canvas.camera.position() - Vec2::new(400.0, 100.0 * farness);
            for hill in 0..18 {
                let peak = Vec2::new(
                    hill as f32 * 0.9 * height,
                    height * (0.8 + 0.2 * (2.4 * hill as f32).sin()),
                );
                let corners = [peak, peak - 400.0, peak + Vec2::new(400.0, -400.0)];
                canvas.polygon(
                    corners.map(|corner| corner + shift),
                    NIGHT.mix(VIOLET, tint),
                    CLEAR,
                );
            }
        }
        toys::draw_behind(canvas);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Input) -> Result {
        toys::draw(canvas);
        let moment = canvas.moment;
        let pose = moment.pose(moment.set.body(self.hero)?);
        let scale = Vec2::new(if self.facing == Facing::Mirrored { -1.0 } else { 1.0 }, 1.0);
        let to_screen = canvas.camera.sprite_transform(pose, [hero::SIDE as f32 / 2.0; 2], scale);
        canvas.sketch.image(&self.art.frames[self.frame], to_screen);
        if let Some(hurt_box) = moment.world().collider(self.hurt_box) {
            canvas.outline(moment.placed(hurt_box), 1.3, MINT);
        }
        for &dot in self.art.markers[self.frame].iter().filter(|_| self.uses_markers) {
            canvas.dot(pose.to_world(dot * scale), 0.8 * canvas.camera.zoom(), WHITE);
        }
        Ok(())
    }
}
