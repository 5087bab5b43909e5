//! The tests that both dimensions have.

use carom::{Result, Target, Viewport};

use super::engine::{
    Body, BodyKind, Camera, Collider, Combine, Detail, Filter, Gait, Material, Pose, Ray, Shape,
    Vector, World,
};
use super::{Loaded, Scene, inertia, own_cameras, own_shapes, rotation, spin};

fn at(x: f32, y: f32) -> Vector {
    Vector::X * x + Vector::Y * y
}

fn reloaded(scene: &Scene) -> Scene {
    let text = scene.to_json().unwrap();
    let Loaded(loaded) = carom_scene::Scene::parse(text, "").unwrap() else { panic!() };
    *loaded
}

/// Every kind of shape, each plain and altered in every way.
fn shapes() -> Result<Vec<Shape>> {
    let corners = Vector::AXES.map(|axis| 0.7 * axis).into_iter().chain([Vector::splat(-0.3)]);
    let mut plain = vec![
        Shape::ball(0.4)?,
        Shape::cuboid(Vector::splat(0.3).with_x(0.5))?,
        Shape::capsule(at(-0.3, 0.0), at(0.2, 0.3), 0.2)?,
        Shape::capsule(at(0.2, 0.1), at(0.2, 0.1), 0.3)?,
        Shape::segment(at(-0.5, 0.0), at(0.5, 0.1))?,
        Shape::convex(corners)?,
    ];
    plain.extend(own_shapes()?);
    let placed = |(shape, angle): (&Shape, u8)| {
        (shape.clone(), Pose::new(at(0.05 * f32::from(angle), 0.1), rotation(angle.into())))
    };
    let inner = Shape::compound(plain.iter().zip(0..).map(placed))?;
    plain.push(Shape::compound([(&inner, 1), (&plain[1].scaled(-Vector::ONE)?, 2)].map(placed))?);

    let stretch = Vector::splat(0.8).with_x(-1.3);
    let mut all = Vec::new();
    for shape in plain {
        let (stretched, rounded) = (shape.scaled(stretch)?, shape.rounded(0.1)?);
        all.push(stretched.scaled(stretch)?.rounded(0.1)?.scaled(Vector::splat(-0.9))?);
        all.push(rounded.scaled(stretch)?.rounded(0.05)?);
        all.extend([shape, stretched, rounded]);
    }
    Ok(all)
}

/// Steps both, and asserts that they raise the same events and end alike.
#[track_caller]
fn assert_step_alike(a: &mut World, b: &mut World, steps: usize, tolerance: f32) -> usize {
    let mut events = 0;
    for step in 0..steps {
        let counts = [a.step().events().len(), b.step().events().len()];
        assert_eq!(counts[0], counts[1], "events in step {step}");
        events += counts[0];
    }
    assert_eq!(a.body_count(), b.body_count());
    for (a, b) in a.bodies().zip(b.bodies()) {
        let apart = a.pose().to_world(Vector::ONE).distance(b.pose().to_world(Vector::ONE));
        assert!(apart <= tolerance, "{a:?} and {b:?}");
    }
    events
}

#[test]
fn every_shape_comes_back_with_its_surface_its_pieces_and_its_mass() -> Result<()> {
    let plane = Shape::half_space(at(1.0, 2.0))?;
    let planes = [plane.rounded(0.2)?.scaled(Vector::ONE.with_y(-2.0))?, plane];
    let mut random = fastrand::Rng::with_seed(1);
    let mut point = || Vector::from_array(std::array::from_fn(|_| 2.0 * random.f32() - 1.0));
    for (index, shape) in shapes()?.iter().chain(&planes).enumerate() {
        let mut scene = Scene::new(World::new());
        scene.world.add(Body::fixed(shape))?;
        let loaded = reloaded(&scene).world;
        let mut hits = 0;
        for _ in 0..100 {
            let origin = 5.0 * point().normalize();
            let ray = Ray::new(origin, 0.3 * point() - origin);
            let [before, after] =
                [&scene.world, &loaded].map(|it| it.cast_ray(ray, Filter::default()));
            let (before, after) = (before?, after?);
            assert_eq!(before.is_some(), after.is_some(), "shape {index}");
            if let Some((before, after)) = before.zip(after) {
                assert!((before.distance - after.distance).abs() < 1e-4, "shape {index}");
                assert_eq!(before.piece, after.piece, "shape {index}");
                hits += 1;
            }
        }
        let back = loaded.bodies().flat_map(|body| body.colliders()).next().unwrap().shape();
        let [before, after] =
            [shape, back].map(|it| it.mass_properties(1.0).map_or(0.0, |it| it.mass));
        assert!((before - after).abs() <= 1e-5 * before, "shape {index}");
        assert!(hits > 0 || before == 0.0, "no ray met shape {index}");
    }
    Ok(())
}

#[test]
fn every_shape_that_can_move_lands_as_it_did() -> Result<()> {
    let mut scene = Scene::new(World::builder().gravity(at(0.0, -10.0)).build()?);
    scene.world.add(Body::fixed(Shape::half_space(Vector::Y)?))?;
    for (shape, place) in shapes()?.iter().zip(0_u8..) {
        // Those with no thickness are refused.
        let _ = scene.world.add(Body::dynamic(shape).at(at(5.0 * f32::from(place), 1.5)));
    }
    assert!(scene.world.body_count() > 40);
    let mut loaded = reloaded(&scene);
    assert!(assert_step_alike(&mut scene.world, &mut loaded.world, 35, 1e-3) > 40);
    Ok(())
}

/// A world in which no setting has its default.
fn busy_world() -> Result<World> {
    let settings = World::builder().gravity(at(1.0, -20.0)).units_per_meter(2.0).timestep(0.01);
    let mut world = settings.substeps(6).sleep(false).max_steps_per_frame(3).build()?;
    let (ball, brick) = (Shape::ball(0.5)?, Shape::cuboid(Vector::splat(0.5))?);
    let floor = Collider::new(Shape::half_space(Vector::Y)?).friction(0.9).layers(1 << 63 | 1);
    let floor = world.add(Body::fixed(floor).z_order(-1.5).user_data(u64::MAX))?;
    let head = Collider::new(brick.clone()).at(at(1.0, 0.0)).rotation(rotation(0.3)).density(8.0);
    let aura = Collider::new(ball.scaled(Vector::splat(4.0))?).sensor(true).mask(u64::MAX - 2);
    let hammer = Body::dynamic(Collider::new(ball.clone()).restitution(0.5)).with(head).with(aura);
    world.add(hammer.at(at(0.0, 2.0)).angular_velocity(spin(2.0)).angular_damping(0.5))?;
    let ghost = Body::dynamic(&ball).at(at(5.0, 1.0)).ignoring(floor).gravity_scale(0.5);
    world.add(ghost.damping(0.25).velocity(at(1.0, -3.0)))?;
    world
        .add(Body::dynamic(&brick).at(at(10.0, 1.0)).lock_rotation(true).detail(Detail::Sphere))?;
    let ledge = Collider::new(brick.clone()).one_way(Vector::Y).detail(Detail::Box);
    world.add(Body::kinematic(ledge).at(at(15.0, 2.0)).velocity(Vector::Y).unstoppable(true))?;
    world.add(Body::dynamic(&ball).at(at(15.0, 0.6)).velocity(at(0.0, 14.0)))?;
    let gait = Gait::default().up(Vector::Y).max_slope(0.5).step_height(0.25).strength(7.0);
    world.add(Body::character(&brick).at(at(20.0, 0.6)).gait(gait).walk(at(4.0, 0.0)))?;
    world.add(Body::character(&ball).at(at(30.0, 0.6)).velocity(at(0.0, 3.0)).walk(Vector::X))?;

    let loaded_die = world.add(Body::dynamic(&brick).at(at(40.0, 1.0)).mass(3.0))?;
    let mut die = world.body_mut(loaded_die)?;
    die.set_center_of_mass(at(0.25, 0.0))?;
    die.set_inertia(inertia())?;
    die.add_force(at(50.0, 0.0))?;
    die.add_torque(spin(9.0))?;
    let bare = world.add(Body::dynamic(&ball).at(at(50.0, 9.0)))?;
    let last = world.body(bare).unwrap().colliders().next().unwrap().id();
    world.remove_collider(last)?;
    Ok(world)
}

#[test]
fn every_setting_comes_back() -> Result<()> {
    let mut scene = Scene::new(busy_world()?);
    let mut loaded = reloaded(&scene);
    let of_world = |it: &World| (it.settings(), it.gravity(), it.timestep(), it.units_per_meter());
    assert_eq!(of_world(&scene.world), of_world(&loaded.world));
    for (before, after) in scene.world.bodies().zip(loaded.world.bodies()) {
        let [before, after] = [before, after].map(|body| {
            let colliders = body
                .colliders()
                .map(|it| (it.settings(), it.is_sensor(), it.layers(), it.detail()));
            let lists = (colliders.collect::<Vec<_>>(), body.ignored().collect::<Vec<_>>());
            (body.kind(), body.settings(), body.z_order(), body.user_data(), body.mass(), lists)
        });
        assert_eq!(before, after);
    }
    // The hammer, the brick, the die and both characters reach the floor.
    assert!(assert_step_alike(&mut scene.world, &mut loaded.world, 100, 1e-4) >= 5);
    Ok(())
}

#[test]
fn a_world_that_is_saved_in_flight_goes_on_as_it_would_have() -> Result<()> {
    let mut scene = Scene::new(busy_world()?);
    (0..3).for_each(|_| _ = scene.world.step());
    let mut loaded = reloaded(&scene);
    // A new world begins the contacts that the old one has already.
    [&mut scene, &mut loaded].into_iter().for_each(|it| _ = it.world.step());
    assert!(assert_step_alike(&mut scene.world, &mut loaded.world, 60, 1e-3) > 4);
    Ok(())
}

#[test]
fn cameras_come_back_exactly() -> Result<()> {
    let viewport = Viewport::new([10.0, 20.0], [300.0, 200.0])?.with_dpi_scale(1.5)?;
    let camera = Camera::new(viewport.with_order(-2).with_target(Target::Texture(0))).with_mask(6);
    let [first, second] = own_cameras(camera.with_pose(Pose::new(at(1.0, 0.1), rotation(0.3)))?)?;
    let mut scene = Scene::new(World::new());
    scene.set_camera("a \"quoted\" caméra", first);
    scene.set_camera("1", second);
    assert!(reloaded(&scene).cameras().eq(scene.cameras()));
    Ok(())
}

#[test]
fn names_and_drawing_order_outlast_removals() -> Result<()> {
    let (mut scene, ball) = (Scene::new(World::new()), Shape::ball(1.0)?);
    let body = |data| Body::new(BodyKind::Static, &ball).user_data(data);
    (0..3).try_for_each(|data| scene.world.add(body(data)).map(drop))?;
    let mut scene = reloaded(&scene);
    scene.world.remove(scene.find("0").unwrap())?;
    scene.world.add(body(3))?;
    scene.add("1", body(4))?;
    let loaded = reloaded(&scene);
    let drawn = loaded.world.bodies().map(|body| (loaded.name(body.id()), body.user_data()));
    assert!(drawn.eq([(Some("1_0"), 1), (Some("2"), 2), (Some("2_"), 3), (Some("1"), 4)]));
    Ok(())
}

#[test]
fn a_shared_shape_is_written_once_and_stays_shared() -> Result<()> {
    let (mut scene, shape) = (Scene::new(World::new()), own_shapes()?.remove(2));
    for size in [1.0, 1.0, 2.0] {
        scene.world.add(Body::fixed(shape.scaled(Vector::splat(size))?))?;
    }
    assert_eq!(scene.to_json().unwrap().matches("\"type\"").count(), 2);
    let loaded = reloaded(&scene);
    let colliders = loaded.world.bodies().flat_map(|body| body.colliders());
    let shapes: Vec<_> = colliders.map(|collider| collider.shape().identity()).collect();
    assert_eq!(shapes[0], shapes[1]);
    Ok(())
}

#[test]
fn a_removed_body_is_not_found() -> Result<()> {
    let (mut scene, ball) = (Scene::new(World::new()), Shape::ball(1.0)?);
    let id = scene.add("ball", Body::dynamic(&ball))?;
    assert_eq!(scene.find("ball"), Some(id));
    scene.world.remove(id)?;
    scene.world.step();
    scene.world.add(Body::dynamic(&ball))?;
    assert_eq!(scene.find("ball"), None);
    Ok(())
}

#[test]
fn what_the_library_does_by_default_is_left_out() -> Result<()> {
    let mut scene = Scene::new(World::new());
    scene.world.add(Body::character(Shape::ball(1.0)?))?;
    let file: serde_json::Value = serde_json::from_str(&scene.to_json().unwrap()).unwrap();
    let keys = |object: &serde_json::Value| {
        let mut keys: Vec<_> = object.as_object().unwrap().keys().cloned().collect();
        keys.sort();
        keys
    };
    assert_eq!(keys(&file), ["bodies", "dimensions", "gravity", "timestep", "version"]);
    assert_eq!(keys(&file["bodies"][0]), ["kind", "name", "position", "shape"]);
    Ok(())
}

#[test]
fn materials_come_back_with_those_of_their_pieces() -> Result<()> {
    let (ball, plain) = (Shape::ball(1.0)?, Material::default());
    let row =
        Shape::compound([0.0, 2.0, 4.0, 6.0].map(|x| (ball.clone(), Pose::from(at(x, 0.0)))))?;
    let belt =
        plain.surface_velocity(at(2.0, 0.0)).rolling_resistance(0.1).spinning_resistance(0.0);
    let bumper =
        plain.restitution(1.5).friction_rule(Combine::Min).restitution_rule(Combine::Average);
    let row = Collider::new(row).material(belt.friction_rule(Combine::GeometricMean));
    let row = row.piece_material(0, bumper).piece_material(2, bumper).piece_material(3, plain);
    let mut scene = Scene::new(World::new());
    scene.world.add(Body::fixed(row.clone()))?;
    scene.world.add(Body::fixed(row).with(Collider::new(ball).material(bumper)))?;
    let [before, after] = [&scene, &reloaded(&scene)].map(|scene| {
        let colliders = scene.world.bodies().flat_map(|body| body.colliders());
        colliders
            .map(|it| (it.material(), it.piece_materials().collect()))
            .collect::<Vec<(_, Vec<_>)>>()
    });
    assert_eq!(before, after);
    Ok(())
}
