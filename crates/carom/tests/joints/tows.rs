//! A kinematic body that tows what cannot follow.

use super::common::*;

fn is_blocked(world: &World) -> bool {
    world.report().events().iter().any(|own| matches!(own, Event::Blocked(_)))
}

#[test]
fn a_tow_stalls_when_its_load_meets_a_wall_and_goes_on_when_it_is_cut_loose() {
    let mut world = on_floor();
    world.add(Body::fixed(brick(0.2, 0.6, 2.0)).at(xy(2.0, 0.6))).unwrap();
    let load = world.add(Body::dynamic(brick(0.5, 0.5, 0.5)).at(xy(0.0, 0.5))).unwrap();
    let tow = world.add(Body::kinematic(Shape::ball(0.1).unwrap()).at(xy(3.0, 1.6)).velocity(Vector::X)).unwrap();
    let joint = world.add_joint(Joint::fixed(tow, load, xy(0.0, 1.0))).unwrap();
    assert!(run(&mut world, 120) < 0.2);
    assert_eq!((run(&mut world, 120), awake(&world), is_blocked(&world)), (0.0, 0, true));
    assert_near(body(&world, load).position().x, 1.3, 0.04);
    assert_near(body(&world, tow).position().x - body(&world, load).position().x, 3.0, 0.01);

    world.remove_joint(joint).unwrap();
    let before = body(&world, tow).position().x;
    run(&mut world, 60);
    assert_near(body(&world, tow).position().x - before, 1.0, 0.02);
}

#[test]
fn a_tow_stops_at_the_end_of_an_anchored_chain() {
    let (mut world, start) = (on_floor(), xy(0.0, 4.0));
    let links = chain(&mut world, start, 10, 0.2);
    let tow = Body::kinematic(Shape::ball(0.01).unwrap()).at(start + xy(2.2, 0.0)).velocity(xy(-0.5, 0.0));
    let tow = world.add(tow).unwrap();
    world.add_joint(pivot(None, links[0], start)).unwrap();
    world.add_joint(pivot(links[9], tow, start + xy(2.0, 0.0))).unwrap();
    run(&mut world, 60);
    world.body_mut(tow).unwrap().set_velocity(Vector::X).unwrap();
    let ([_, gap], held) = widest_gaps(&mut world, 240);
    assert!(gap <= 0.0075 && held == 0.0 && is_blocked(&world), "{gap} {held}");
    assert_near(body(&world, tow).position().x, 2.2, 0.03);
}
