//! `demo:cameras`: a level in the first person, in the third, and on a map of what is culled.

use std::f32::consts::{PI, TAU};

use carom::d3::{
    Aabb, Body, BodyKind, Boom, Camera, Collider, Filter, FirstPerson, Orbit, Shape, World,
};
use carom::glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use carom::{BodyId, Viewport};

use super::canvas::Canvas;
use super::game::{Game, Input};
use super::moment::Moment;
use super::set::{Set, screen};
use crate::color::{AMBER, CLEAR, Color, MIST, NIGHT, SKY, SLATE, WHITE};
use crate::error::Result;
use crate::show::{About, Show};
use crate::sketch::{Sketch, rectangle};

/// Walls, pillars, crates, balls and cones. The digits are the stops of the tour.
const LEVEL: [&str; 13] = [
    "###################",
    "#c  b  #  A   A  b#",
    "# 4       5     6 #",
    "#  I I #     b    #",
    "#b     # c  ###   #",
    "# 3  ###    #c    #",
    "##  ##  I I #     #",
    "#        A    I   #",
    "# 2   c  b  b     #",
    "#   I   I   I   7 #",
    "#A  c    b       c#",
    "# 1           0   #",
    "###################",
];
/// Metres for each of its characters.
const CELL: f32 = 2.0;
const HALF_LEVEL: Vec2 =
    Vec2::new(LEVEL[0].len() as f32 * CELL / 2.0, LEVEL.len() as f32 * CELL / 2.0);
/// The layer of the walker, which its own eyes do not see.
const WALKER: u64 = 2;
/// From the walker's middle.
const EYE: Vec3 = Vec3::new(0.0, 0.7, 0.0);
const SPEED: f32 = 4.0;
const JUMP_SPEED: f32 = 6.0;
/// Radians a second.
const TURN_RATE: f32 = 2.2;
/// The far planes, which are near so that there is something to cull.
const SIGHT: f32 = 26.0;

#[derive(Clone)]
struct Walk {
    walker: BodyId,
    head: FirstPerson,
    boom: Boom,
    /// The stops that are left, the next first. It is empty once the user has taken over.
    tour: Vec<Vec3>,
    /// The yaw before the latest step.
    earlier_yaw: f32,
}

pub(crate) fn open() -> Result<Box<dyn Show>> {
    let mut set = Set::new(World::builder().gravity([0.0, -15.0, 0.0]).build()?);
    let floor = Shape::cuboid([HALF_LEVEL.x, 0.1, HALF_LEVEL.y])?;
    set.add("floor", SLATE, Body::fixed(floor).at([0.0, -0.1, 0.0]))?;
    let things = [
        ('#', "wall", BodyKind::Static, Shape::cuboid([CELL / 2.0, 1.5, CELL / 2.0])?),
        ('I', "pillar", BodyKind::Static, Shape::cylinder(1.8, 0.45)?),
        ('A', "cone", BodyKind::Static, Shape::cone(0.9, 0.7)?),
        ('c', "crate", BodyKind::Dynamic, Shape::cuboid([0.5; 3])?),
        ('b', "ball", BodyKind::Dynamic, Shape::ball(0.55)?),
    ];
    let mut stops = Vec::new();
    for (row, line) in LEVEL.into_iter().enumerate() {
        for (column, sign) in line.chars().enumerate() {
            let place = Vec2::new(column as f32 + 0.5, row as f32 + 0.5) * CELL - HALF_LEVEL;
            let place = place.extend(0.0).xzy();
            stops.extend(sign.to_digit(10).map(|order| (order, place)));
            if let Some((_, name, kind, shape)) = things.iter().find(|thing| thing.0 == sign) {
                let color = match sign {
                    '#' => SLATE.mix(MIST, 0.4),
                    'I' => MIST,
                    _ => Color::bright(row + column),
                };
                let body =
                    Body::new(*kind, shape).at(place - shape.bounds(Vec3::ZERO).min * Vec3::Y);
                set.add(&format!("{name} {column},{row}"), color, body)?;
            }
        }
    }
    stops.sort_by_key(|&(order, _)| order);
    let mut tour: Vec<_> = stops.into_iter().map(|(_, place)| place).collect();
    let capsule =
        Collider::new(Shape::capsule(-0.5 * Vec3::Y, 0.5 * Vec3::Y, 0.35)?).layers(WALKER);
    let walker = set.add("walker", AMBER, Body::character(capsule).at(tour[0] + 0.87 * Vec3::Y))?;
    tour.rotate_left(1);
    let eyes =
        lens(screen())?.looking(set.body(walker)?.position() + EYE, tour[0] + 0.5 * Vec3::Y)?;
    let head = FirstPerson::new(&eyes).sensitivity([0.005; 2])?;
    let walk = Walk { walker, earlier_yaw: head.yaw(), head, boom: Boom::default(), tour };
    let controls = &[("W A S D", "walk"), ("drag", "look"), ("Space", "jump")];
    let about =
        About { controls, poster: 470, ..About::new("Walk with W A S D, and drag to look") };
    set.seen_by(eyes.with_mask(!WALKER)).open(about, walk)
}

fn lens(viewport: Viewport) -> Result<Camera> {
    Ok(Camera::new(viewport).perspective(1.25, 0.1, SIGHT)?)
}

/// An angle, the short way round.
fn shortest(angle: f32) -> f32 {
    (angle + PI).rem_euclid(TAU) - PI
}

impl Walk {
    /// Turns toward the next stop, and returns the keys that would walk there.
    fn follow_tour(&mut self, position: Vec3, timestep: f32) -> Result<Vec2> {
        if (self.tour[0] - position).xz().length() < 1.0 {
            self.tour.rotate_left(1);
        }
        let way = self.tour[0] - position;
        let turn = shortest(f32::atan2(-way.x, -way.z) - self.head.yaw());
        let yaw = self.head.yaw() + (4.0 * turn).clamp(-TURN_RATE, TURN_RATE) * timestep;
        self.head.set_angles(yaw, self.head.pitch())?;
        Ok(Vec2::Y * turn.cos().max(0.2))
    }

    /// The camera behind a head, drawn in wherever the level is in its way.
    fn behind(boom: &mut Boom, head: Camera, world: &World, seconds: f32) -> Result<Camera> {
        let mut orbit =
            Orbit::new(&head.looking(head.position() - 5.0 * head.forward(), head.position())?);
        orbit.set_angles(orbit.yaw(), orbit.pitch() - 0.42)?;
        let level = Filter::default().mask(!WALKER).without(BodyKind::Dynamic);
        Ok(boom.update(world, orbit.apply(head)?, head.position(), level, seconds)?)
    }
}

impl Game for Walk {
    fn update(&mut self, set: &mut Set, input: &Input) -> Result {
        if input.keys != Vec2::ZERO || input.look != Vec2::ZERO || input.action {
            self.tour.clear();
        }
        let (walker, timestep) = (set.body(self.walker)?, set.world.timestep());
        let (position, jumps) = (walker.position(), input.action && walker.is_grounded());
        self.earlier_yaw = self.head.yaw();
        self.head.look(input.look)?;
        self.head.set_position(position + EYE)?;
        let keys =
            if self.tour.is_empty() { input.keys } else { self.follow_tour(position, timestep)? };
        // The boom eases out step by step. Its camera is made anew for each picture.
        let head = self.head.apply(lens(screen())?);
        let _ = Self::behind(&mut self.boom, head, &set.world, timestep)?;
        let mut walker = set.world.body_mut(self.walker)?;
        walker.walk(SPEED * self.head.heading(keys))?;
        if jumps {
            walker.jump(JUMP_SPEED)?;
        }
        Ok(())
    }

    fn panes(&self, free: Camera, moment: &Moment<'_>) -> Result<Vec<Camera>> {
        let area = free.viewport();
        let [left, right] = [0, 1].map(|column| area.cell([column, 0], [2, 1]));
        let not_yet_turned = (1.0 - moment.blend) * shortest(self.earlier_yaw - self.head.yaw());
        let first = self.head.apply(lens(left)?);
        let first =
            first.with_rotation(Quat::from_rotation_y(not_yet_turned) * first.rotation())?;
        let first = first.at(moment.pose(moment.set.body(self.walker)?).position + EYE)?;
        let third =
            Self::behind(&mut self.boom.clone(), first.with_viewport(right), moment.world(), 0.0)?;

        let size = (HALF_LEVEL * (0.36 * area.size() / HALF_LEVEL).min_element()).round();
        let corner = area.origin() + (area.size() - size) * Vec2::new(0.5, 1.0) - 10.0 * Vec2::Y;
        let map = Camera::new(Viewport::new(corner.round(), size)?).at(10.0 * Vec3::Y)?;
        let map =
            map.orthographic(2.0 * HALF_LEVEL.y, 0.0, 20.0)?.facing(Vec3::ZERO, Vec3::NEG_Z)?;
        Ok(vec![first.with_mask(!WALKER), third, map])
    }

    /// On the map, shades what neither camera sees, and outlines what the first person does.
    fn draw(&self, canvas: &mut Canvas<'_>, _: &Input) -> Result {
        let &[first, third, map] = canvas.panes else { return Ok(()) };
        if canvas.camera != map {
            return Ok(());
        }
        let (world, mut seen) = (canvas.moment.world(), [Vec::new(), Vec::new()]);
        world.cull(&first, &mut seen[0]);
        world.cull(&third, &mut seen[1]);
        for body in world.bodies().filter(|body| body.bounds().max.y > 0.0) {
            let Aabb { min, max } = body.bounds();
            let top = rectangle(min.xz(), max.xz()).map(|corner| corner.extend(0.0).xzy());
            match seen.each_ref().map(|seen| seen.contains(&body.id())) {
                [true, _] => canvas.polygon(top, CLEAR, AMBER),
                [_, true] => canvas.polygon(top, CLEAR, SKY),
                _ => canvas.patch(top, NIGHT.faded(0.5)),
            }
        }
        for (camera, color) in [(third, SKY), (first, AMBER)] {
            let [a, b, c, d] = camera.corners(SIGHT);
            let wedge = [camera.position(), a.midpoint(d), b.midpoint(c)].map(|at| at.with_y(0.0));
            canvas.polygon(wedge, color.faded(0.14), color);
            canvas.dot(wedge[0], 3.0, color);
        }
        Ok(())
    }

    fn draw_on_top(
        &self,
        sketch: &mut Sketch,
        panes: &[Camera],
        moment: &Moment<'_>,
        _: &Input,
    ) -> Result {
        let (&[first, third, _], em) = (panes, sketch.em()) else { return Ok(()) };
        for (camera, name, color, across) in
            [(first, "first", AMBER, 0.3), (third, "third", SKY, 0.7)]
        {
            let (area, world) = (camera.viewport(), moment.world());
            let text = format!(
                "{name} person: {} of {}",
                world.visible(&camera).count(),
                world.body_count()
            );
            sketch.label(
                area.origin() + area.size() * Vec2::new(across, 1.0) - 1.6 * em * Vec2::Y,
                em,
                color,
                &text,
            );
        }
        sketch.dot(first.viewport().center(), 2.0, WHITE);
        Ok(())
    }
}
