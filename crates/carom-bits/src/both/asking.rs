//! Scenes of questions: about pairs of shapes, indexes, worlds, and what cameras see.

use carom::{Clip, Result, Viewport};

use super::dim::{self, about_z, cage, xy};
use super::engine::*;
use super::play::{Play, Scene, cube, heap, solids};

pub const SCENES: &[Scene] = &[
    ("shapes", shapes),
    ("pairs", |play| pairs(play, |play| Pose::new(play.vector(0.7), play.rotation()))),
    ("ties", |play| pairs(play, |play| play.site(0.25).into())),
    ("indexes", indexes),
    ("queries", queries),
    ("cameras", cameras),
];

/// What a query leaves in its list.
fn listed<T>(query: impl FnOnce(&mut Vec<T>) -> Result<()>) -> Result<Vec<T>> {
    let mut found = Vec::new();
    query(&mut found).map(|()| found)
}

fn shapes(play: &mut Play) -> Result<()> {
    for shape in solids(play, 0.5)? {
        for shape in [shape.scaled(Vector::ONE.with_x(-1.3))?, shape.rounded(0.1)?, shape] {
            let pose = Pose::new(play.vector(1.0), play.rotation());
            play.note((shape.mass_properties(1.5), shape.bounding_sphere(), shape.bounds(pose)));
            play.note(shape.facets(2).take(8).collect::<Vec<_>>());
            play.note(shape.at(pose).cells(Grid::new(0.7)?)?.collect::<Vec<_>>());
        }
    }
    Ok(())
}

fn pairs(play: &mut Play, place: fn(&mut Play) -> Pose) -> Result<()> {
    let still = [
        Shape::half_space(xy(0.0, 1.0))?,
        Shape::segment(xy(-0.5, 0.0), xy(0.5, 0.0))?,
        dim::height_field(play, 4, 0.25)?,
        cage(0.5)?,
    ];
    let (shapes, limits) = ([solids(play, 0.5)?, still.to_vec()].concat(), Limits::default());
    for (index, first) in shapes.iter().enumerate() {
        let a = first.at(place(play));
        for second in &shapes[index..] {
            let (pose, way) = (place(play), place(play).position);
            let b = second.at(pose);
            play.note((a.distance(b, limits)?, a.overlaps(b, limits)?));
            play.note(listed(|found| a.manifolds(b, limits, found))?);
            let b = second.at(Pose { position: pose.position + 4.0 * way, ..pose });
            let b = b.velocity(-4.0 * way);
            play.note((a.sweep(b, limits), a.sweep(b.angular_velocity(about_z(3.0)), limits)));
            play.note(a.cast_ray(Ray::new(2.0 * way, -way), limits));
            play.note(a.project_point(way, limits)?);
        }
    }
    Ok(())
}

fn indexes(play: &mut Play) -> Result<()> {
    let scattered = |index| match index % 3 {
        0 => Aabb::around(play.site(4.0), Vector::ONE),
        _ => Aabb::around(play.vector(12.0), play.vector(1.0).abs()),
    };
    let boxes: Vec<_> = (0..300).map(scattered).collect();
    let (bvh, mut hash) = (Bvh::new(&boxes)?, SpatialHash::default());
    hash.rebuild(&boxes)?;
    let (mut of_bvh, mut of_hash) = (Vec::new(), Vec::new());
    bvh.pairs(&mut of_bvh);
    hash.pairs(&mut of_hash);
    play.note((of_bvh, of_hash, hash.grid()));
    for region in &boxes[..10] {
        let ray = Ray::new(play.vector(15.0), play.vector(1.0));
        let along = |item: u32| boxes[item as usize].ray_distance(ray);
        let from = |item: u32| Some(boxes[item as usize].distance_to(ray.origin));
        play.note(listed(|found| bvh.overlapping(*region, found))?);
        play.note(listed(|found| hash.overlapping(*region, found))?);
        play.note((bvh.cast_ray(ray, 30.0, along)?, hash.cast_ray(ray, 30.0, along)?));
        play.note((bvh.nearest(ray.origin, 9.0, from)?, hash.nearest(ray.origin, 9.0, from)?));
    }
    Ok(())
}

/// Asks the world every kind of question about the place around `center`.
pub fn probe(play: &mut Play, center: Vector) -> Result<()> {
    let (shape, all) = (cube(0.3)?, Filter::default().sensors(true));
    for _ in 0..6 {
        let (point, way) = (center + play.vector(1.0), play.vector(2.0) + xy(0.0, -4.0));
        let (ray, placed) = (Ray::new(point - way, way), shape.at(point));
        let moving = shape.at(Pose::new(point - way, play.rotation())).velocity(2.0 * way);
        play.ask(|world| world.cast_ray(ray, all))?;
        play.ask(|world| listed(|found| world.cast_ray_all(ray, all, found)))?;
        play.ask(|world| world.sweep(moving.angular_velocity(about_z(1.0)), all))?;
        play.ask(|world| listed(|found| world.sweep_all(moving, all, found)))?;
        play.ask(|world| listed(|found| world.overlapping(placed, all, found)))?;
        play.ask(|world| listed(|found| world.containing(point, all, found)))?;
        play.ask(|world| Ok((world.nearest(placed, all)?, world.project_point(point, all)?)))?;
    }
    play.ask(|world| listed(|found| world.touching_pairs(all, found)))
}

fn queries(play: &mut Play) -> Result<()> {
    heap(play, xy(0.0, 1.6), 0.0, Material::default())?;
    let ghost = play.add(Body::kinematic(cube(0.2)?).at(xy(-5.0, 0.4)))?;
    play.steps(30)?;
    probe(play, xy(0.0, 0.6))?;
    let hits = listed(|found| play.world.move_to(ghost, xy(5.0, 0.4), Filter::default(), found))?;
    play.note(hits);
    let (mut heat, mut drawing) = (HeatMap::default(), Drawing::default());
    heat = heat.within(Aabb::around(Vector::ZERO, Vector::splat(2.0)));
    heat.count(&play.world, Grid::new(1.0)?)?;
    drawing.world(&play.world, &[Mark::Shape, Mark::Contact, Mark::Normal]);
    play.note((heat.cells(), drawing.lines()));
    Ok(())
}

fn cameras(play: &mut Play) -> Result<()> {
    heap(play, xy(0.0, 1.6), 2.0, Material::default())?;
    play.steps(10)?;
    play.world.set_blend(0.4)?;
    let viewport = Viewport::new([10.0, 20.0], [640.0, 360.0])?.with_dpi_scale(1.5)?;
    let [first, second] = dim::cameras(play, viewport)?;
    let (mut shake, mut transition) = (Shake::new(0.1, 0.05), Transition::new(first, 0.1)?);
    shake.kick(0.8)?;
    for _ in 0..10 {
        let camera = shake.update(transition.update(second, 0.013)?, 0.013)?;
        let pixel = [330.0 + play.number(60.0), 200.0 + play.number(60.0)];
        let (point, options) = (play.vector(2.0), Pick::default().slack(4.0));
        play.note((camera.matrix(Clip::VULKAN), camera.world_to_screen(point)));
        play.note(camera.frustum().bounds());
        play.ask(|world| world.pick(&camera, pixel, options))?;
        play.ask(|world| listed(|found| world.pick_all(&camera, pixel, options, found)))?;
        play.ask(|world| listed(|all| world.select(&camera, pixel, [0.0; 2], options, all)))?;
        play.ask(|world| Ok(world.visible(&camera).map(|body| body.id()).collect::<Vec<_>>()))?;
    }
    Ok(())
}
