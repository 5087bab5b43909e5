//! Pins the state hashes of small scenes that cover the step. A change that is meant to keep every
//! result keeps these, on every target.
//!
//! After one that is meant to change results, write `hashes.txt` again with
//! `CAROM_PIN_HASHES=1 cargo test -p carom --lib hashes`.

use std::fs::File;
use std::io::{Read, Seek, Write};

use super::super::body::Material;
use super::*;

const TABLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/both/world/tests/hashes.txt");

/// The bodies that a scene puts over the floor. None may use the platform's trigonometry.
type Scene = fn(&mut Random) -> Vec<Body>;

const SCENES: [(&str, Scene); 12] = [
    ("dice", |random| column(random, 0.008, &[0.004; 6])),
    ("load", |random| column(random, 0.2, &[1.0, 1.0, 1000.0])),
    ("heap", |random| heap(random, 0.0, 0.0)),
    ("gas", |random| [heap(random, 40.0, 1.0), vec![room(BodyKind::Static)]].concat()),
    ("drum", |random| {
        let drum = room(BodyKind::Kinematic).angular_velocity(about_z(2.0));
        [heap(random, 0.0, 0.0), vec![drum]].concat()
    }),
    ("shot", |random| {
        // The column is asleep when it arrives.
        let shot = Body::dynamic(ball(0.05)).at(xy(-180.0, 0.8)).velocity(xy(200.0, 0.0));
        [column(random, 0.25, &[1.0; 4]), vec![shot.mass(0.2).gravity_scale(0.0)]].concat()
    }),
    ("tumbler", |random| {
        let body = Body::dynamic(brick(0.1, 0.2, 0.4)).at(xy(0.0, 3.0));
        vec![body.angular_velocity(random.spin(20.0))]
    }),
    ("materials", |_| {
        let tiles = [-1.0, 1.0].map(|x| (brick(1.0, 0.1, 1.0), xy(x, 0.1).into()));
        let belt = Material::default().surface_velocity(xy(2.0, 0.0));
        let road = Collider::new(Shape::compound(tiles).unwrap()).piece_material(0, belt);
        let ball = Collider::new(ball(0.1)).rolling_resistance(0.05).restitution(0.4);
        let [ball, crate_] = [ball, cube(0.1).into()].map(Body::dynamic);
        vec![Body::fixed(road), ball.at(xy(-1.0, 0.6)), crate_.at(xy(-0.3, 0.3))]
    }),
    ("tangle", |_| vec![Body::dynamic(cube(0.2)).at(xy(0.0, 1.0)); 20]),
    ("press", |random| [column(random, 0.25, &[1.0; 2]), vec![press()]].concat()),
    ("crusher", |random| {
        [column(random, 0.25, &[1.0; 2]), vec![press().unstoppable(true)]].concat()
    }),
    ("walker", |_| {
        let hero = Body::character(brick(0.3, 0.8, 0.3)).at(xy(-2.0, 0.9)).walk(xy(4.0, 0.0));
        let kerb = Body::fixed(brick(0.5, 0.1, 1.0)).at(xy(-0.5, 0.1));
        vec![hero, kerb, Body::dynamic(cube(0.3)).at(xy(1.5, 0.3)).mass(0.1)]
    }),
];

fn column(random: &mut Random, half: f32, masses: &[f32]) -> Vec<Body> {
    let body = |(level, &mass): (usize, &f32)| {
        let at = random.vector(0.04).with_y((2 * level + 1) as f32) * half;
        Body::dynamic(cube(half)).at(at).mass(mass)
    };
    masses.iter().enumerate().map(body).collect()
}

fn heap(random: &mut Random, speed: f32, restitution: f32) -> Vec<Body> {
    let body = |(index, site): (usize, Vector)| {
        let collider = Collider::new(solid(random, index, 0.28)).restitution(restitution);
        let body = Body::dynamic(collider.friction(0.5 * (1.0 - restitution)));
        body.at(site + xy(0.0, 2.5)).rotation(random.rotation()).velocity(random.vector(speed))
    };
    lattice(if DIM == 2 { 5 } else { 3 }, 0.6).enumerate().map(body).collect()
}

fn room(kind: BodyKind) -> Body {
    Body::new(kind, cage(1.6)).at(xy(0.0, 2.5))
}

fn press() -> Body {
    Body::kinematic(brick(1.0, 0.1, 1.0)).at(xy(0.0, 1.5)).velocity(xy(0.0, -1.0))
}

/// The line of the table for one scene.
fn line((name, scene): (&str, Scene)) -> String {
    let (mut world, _) = on_floor();
    scene(&mut Random::new(1)).into_iter().for_each(|body| _ = world.add(body).unwrap());
    let events = run(&mut world, 75).len();
    format!("{DIM}D {name:<10} {:016x} {events:>5} events", world.state_hash())
}

fn is_own(line: &&str) -> bool {
    line.starts_with(&format!("{DIM}D "))
}

/// Replaces the lines of this dimension. The other may be doing the same.
fn pin(own: &[String]) -> std::io::Result<()> {
    let (mut file, mut old) = (File::options().read(true).write(true).open(TABLE)?, String::new());
    file.lock()?;
    file.read_to_string(&mut old)?;
    let others = old.lines().filter(|line| !is_own(line));
    let mut lines: Vec<_> = others.chain(own.iter().map(String::as_str)).collect();
    lines.sort_unstable();
    file.set_len(0)?;
    file.rewind()?;
    writeln!(file, "{}", lines.join("\n"))
}

#[test]
fn small_scenes_end_in_their_pinned_states() {
    let found = SCENES.map(line);
    if std::env::var_os("CAROM_PIN_HASHES").is_some() {
        return pin(&found).unwrap();
    }
    let table = std::fs::read_to_string(TABLE).unwrap();
    let pinned: Vec<_> = table.lines().filter(is_own).collect();
    let changed: Vec<_> = found.iter().filter(|line| !pinned.contains(&line.as_str())).collect();
    assert!(changed.is_empty(), "if these are meant to change, set CAROM_PIN_HASHES: {changed:#?}");
    assert_eq!(pinned.len(), found.len());
}
