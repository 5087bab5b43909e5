//! Asteroids with no world: the game moves things, a spatial hash pairs them, and a sweep says
//! when a shot hits a turning rock.

use carom::d2::{Limits, Placed, Pose, Shape, SpatialHash, Vector};

const FRAME: f32 = 1.0 / 60.0;

struct Thing<'a> {
    shape: &'a Shape,
    position: Vector,
    velocity: Vector,
    spin: f32,
    is_shot: bool,
}

impl Thing<'_> {
    fn at(&self, time: f32) -> Placed<'_> {
        let pose = Pose::new(self.position + self.velocity * time, self.spin * time);
        self.shape.at(pose).velocity(self.velocity).angular_velocity(self.spin)
    }
}

fn main() -> carom::Result<()> {
    let rock = Shape::convex([[-1.0, -0.4], [0.3, -0.9], [1.1, 0.1], [0.2, 0.8], [-0.8, 0.5]])?;
    let shot = Shape::ball(0.02)?;
    let mut things = Vec::new();
    for index in 0..200 {
        let outward = Vector::from_angle(index as f32 * 2.4);
        let (shape, position, velocity) = match index % 4 {
            0 => (&shot, Vector::ZERO, 600.0 * outward),
            _ => (&rock, outward * (20.0 + 0.2 * index as f32), outward.perp()),
        };
        things.push(Thing { shape, position, velocity, spin: 3.0, is_shot: index % 4 == 0 });
    }

    let (mut hash, mut boxes, mut pairs) = (SpatialHash::default(), Vec::new(), Vec::new());
    let (frame, mut hits) = (Limits::default().time(FRAME), Vec::new());
    for now in (0..10).map(|count| count as f32 * FRAME) {
        boxes.clear();
        for thing in &things {
            boxes.push(thing.at(now).swept_bounds(frame)?);
        }
        hash.rebuild(&boxes)?;
        hash.pairs(&mut pairs);
        for [a, b] in pairs.iter().map(|pair| pair.map(|item| &things[item as usize])) {
            if a.is_shot != b.is_shot
                && let Some(hit) = a.at(now).sweep(b.at(now), frame)?
                && !hit.started_overlapping
            {
                hits.push((now + hit.time, hit.point));
            }
        }
    }
    hits.sort_by(|a, b| a.0.total_cmp(&b.0));
    hits.iter().take(3).for_each(|(time, point)| println!("{time:.4} s: a hit at {point:.2}"));
    println!("{} hits in all", hits.len());
    Ok(())
}
