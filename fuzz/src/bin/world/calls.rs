//! Makes the calls, and checks what must hold after any of them.

use std::collections::HashSet;

use carom::{BodyId, ColliderId, JointId, Result};

use super::engine::{BodyMut, Camera, Event, Filter, Joint, Part, Pick, Ray, World};
use super::parts::{self, DETAILS, KINDS, pose, shape, vector};
use super::{edit_shape, field_index, joints, spin};
use crate::input::{Input, shown};

const MOST_CALLS: usize = 64;
const MOST_STEPS: u32 = 48;

struct Game {
    world: World,
    /// Removed ones stay, to be used when they are stale.
    bodies: Vec<BodyId>,
    colliders: Vec<ColliderId>,
    joints: Vec<JointId>,
    /// The pairs that have begun or entered and not yet parted, each with whether it is a sensor's.
    open: HashSet<([ColliderId; 2], bool)>,
    steps: u32,
}

pub fn play(input: &mut Input) {
    let Ok(world) = parts::world(input) else { return };
    let (bodies, colliders, joints, open) = Default::default();
    let mut game = Game { world, bodies, colliders, joints, open, steps: 0 };
    for _ in 0..MOST_CALLS {
        if !input.is_spent() {
            let _ = shown(game.call(input));
        }
    }
    game.step();
    game.bodies.iter().for_each(|&body| _ = game.world.remove(body));
    game.step();
    assert!(game.open.is_empty(), "these never ended: {:?}", game.open);
}

impl Game {
    fn call(&mut self, input: &mut Input) -> Result<()> {
        let call = if self.bodies.is_empty() { 0 } else { input.below(26) };
        let world = &mut self.world;
        shown(("call", call));
        match call {
            0..=3 => {
                let id = world.add(shown(parts::body(input)?))?;
                self.bodies.push(id);
                self.colliders.extend(world.body(id).unwrap().colliders().map(|own| own.id()));
            }
            4..=7 => {
                let steps = input.one_of(&[1, 1, 3, 36]).min(MOST_STEPS.saturating_sub(self.steps));
                (0..steps).for_each(|_| self.step());
            }
            8..=10 => change(&mut world.body_mut(shown(input.one_of(&self.bodies)))?, input)?,
            11 => world.remove(input.one_of(&self.bodies))?,
            12 => {
                let (body, collider) = (input.one_of(&self.bodies), parts::collider(input)?);
                self.colliders.push(world.add_collider(body, shown(collider))?);
            }
            13 => world.remove_collider(input.one_of(&self.colliders))?,
            14 => world.edit_collider(input.one_of(&self.colliders), |old| {
                shown(parts::changed(old, input))
            })?,
            15 => world.set_shape(input.one_of(&self.colliders), &shape(input, 0)?)?,
            16 => edit_cells(world, input.one_of(&self.colliders), input)?,
            17 => world.ignore_pair(
                input.one_of(&self.bodies),
                input.one_of(&self.bodies),
                input.flag(),
            )?,
            18 if input.flag() => world.set_gravity(vector(input))?,
            18 => world.move_to(
                input.one_of(&self.bodies),
                pose(input),
                Filter::default(),
                &mut Vec::new(),
            )?,
            19 => ask(world, input)?,
            20 => {
                let mut copy =
                    World::from_bytes(&world.to_bytes()).expect("it has just been written");
                self.step();
                copy.step();
                assert_eq!(copy.mismatch(&self.world), None);
            }
            _ => self.join(input)?,
        }
        Ok(())
    }

    fn join(&mut self, input: &mut Input) -> Result<()> {
        let Self { world, bodies, joints: all, .. } = self;
        match if all.is_empty() { 0 } else { input.below(8) } {
            0..=4 => all.push(world.add_joint(shown(joints::joint(input, bodies)))?),
            5 => all.push(world.add_joint(Joint::gear(
                input.one_of(all),
                input.one_of(all),
                input.number(),
            ))?),
            6 => world
                .joint_mut(input.one_of(all))?
                .edit(|old| shown(joints::changed(old, input)))?,
            _ => world.remove_joint(input.one_of(all))?,
        }
        Ok(())
    }

    fn step(&mut self) {
        self.steps += 1;
        let key = |a: Part, b: Part, is_sensor| {
            ([a.collider.min(b.collider), a.collider.max(b.collider)], is_sensor)
        };
        for event in shown(self.world.step()).events() {
            let is_in_turn = match *event {
                Event::Begin(hit) => {
                    assert!(hit.point.is_finite() && hit.normal.is_finite(), "{hit:?}");
                    self.open.insert(key(hit.a, hit.b, false))
                }
                Event::End(pair) => self.open.remove(&key(pair.a, pair.b, false)),
                Event::Enter(pair) => self.open.insert(key(pair.a, pair.b, true)),
                Event::Exit(pair) => self.open.remove(&key(pair.a, pair.b, true)),
                _ => true,
            };
            assert!(is_in_turn && event.time().is_finite(), "out of turn: {event:?}");
        }
        for body in self.world.bodies() {
            let (corner, velocity) =
                (body.pose().to_world(super::engine::Vector::ONE), body.velocity());
            assert!(corner.is_finite() && velocity.is_finite(), "{body:?} at {velocity}");
        }
    }
}

fn change(body: &mut BodyMut<'_>, input: &mut Input) -> Result<()> {
    match shown(("change", input.below(17))).1 {
        0 => body.set_pose(pose(input)),
        1 => body.set_velocity(vector(input)),
        2 => body.set_angular_velocity(spin(input)),
        3 => body.steer_to(pose(input)),
        4 => body.add_force_at(vector(input), vector(input)),
        5 => body.apply_impulse_at(vector(input), vector(input)),
        6 => body.set_kind(shown(input.one_of(&KINDS))),
        7 => body.set_detail(shown(input.one_of(&DETAILS))),
        8 => body.set_center_of_mass(vector(input)),
        9 => body.set_gravity_scale(input.number()),
        10 => body.set_lock_rotation(input.flag()),
        11 => body.set_damping(input.size()),
        12 => body.walk(vector(input)),
        13 => body.jump(input.number()),
        14 => body.drop_through(),
        15 => body.set_enabled(input.flag()),
        _ => body.set_gait(shown(parts::gait(input))),
    }
}

fn ask(world: &World, input: &mut Input) -> Result<()> {
    let (filter, shape) = (Filter::default(), shape(input, 1)?);
    let placed = shape.at(pose(input));
    match shown(("query", input.below(7))).1 {
        0 => world.cast_ray(Ray::new(vector(input), vector(input)), filter).map(drop),
        1 => {
            let moving = placed.velocity(vector(input)).angular_velocity(spin(input));
            world.sweep(moving, filter.time(1.0)).map(drop)
        }
        2 => world.overlapping(placed, filter, &mut Vec::new()),
        3 => world.nearest(placed, filter).map(drop),
        4 => world.touching_pairs(filter, &mut Vec::new()),
        5 => {
            let slid = world.move_and_slide(placed, vector(input), parts::gait(input), filter)?;
            assert!(slid.position.is_finite());
            Ok(())
        }
        _ => {
            let camera = Camera::new([4.0, 4.0]).with_pose(pose(input))?;
            assert!(world.visible(&camera).count() <= world.body_count());
            world.pick(&camera, input.numbers(), Pick::default().slack(input.size())).map(drop)
        }
    }
}

/// Makes an edit that suits the collider's shape.
fn edit_cells(world: &mut World, collider: ColliderId, input: &mut Input) -> Result<()> {
    let Some(shape) = world.collider(collider).map(|own| own.shape()) else { return Ok(()) };
    let index = input.one_of(&[None, Some(0), Some(1)]);
    match (shape.voxel_count(), shape.height_counts()) {
        (Some(_), _) => world.set_voxels(
            collider,
            shown(parts::voxels(input)).into_iter().map(|cell| (cell, index)),
        ),
        (_, Some(_)) if input.flag() => {
            world.set_field_cells(collider, [(field_index(input), index)])
        }
        (_, Some(_)) => {
            world.set_heights(collider, input.list(|it| (field_index(it), it.number())))
        }
        _ => edit_shape(world, collider, input),
    }
}
