//! A cannon that fires at what is under the cursor.

use std::collections::VecDeque;

use carom::BodyId;
use carom::d3::{Body, Collider, Filter};
use carom::glam::Vec3;

use super::canvas::Canvas;
use super::game::Input;
use super::set::Set;
use crate::color::WHITE;
use crate::error::Result;

/// Older shots are taken away.
const MOST_SHOTS: usize = 20;

#[derive(Clone)]
pub(super) struct Cannon {
    shot: Collider,
    speed: f32,
    shots: VecDeque<BodyId>,
    pub fired: usize,
}

impl Cannon {
    pub fn new(shot: Collider, speed: f32) -> Self {
        Self { shot, speed, shots: VecDeque::new(), fired: 0 }
    }

    /// Fires from the camera if the action key went down. Returns whether it did.
    pub fn obey(&mut self, set: &mut Set, input: &Input) -> Result<bool> {
        let Some((camera, cursor)) = input.cursor.filter(|_| input.action) else {
            return Ok(false);
        };
        // A shot that began at the eye would fill the picture.
        let ray = camera.ray(cursor);
        let range = match set.world.cast_ray(ray, Filter::default())? {
            Some(hit) if hit.distance > 0.0 => hit.distance.min(camera.far()),
            _ => camera.position().distance(camera.target()),
        };
        let muzzle = (0.05 * range).min(self.speed * set.world.timestep());
        // Beyond a second's flight it would be a lob, which leaves the picture.
        self.fire(set, ray.point_at(muzzle), ray.point_at(range.min(self.speed)))?;
        Ok(true)
    }

    /// Aims high by what the shot will fall: `target = muzzle + v t + g t² / 2`.
    pub fn fire(&mut self, set: &mut Set, muzzle: Vec3, target: Vec3) -> Result {
        let time = muzzle.distance(target) / self.speed;
        let straight = self.speed * (target - muzzle).normalize_or_zero();
        let shot = Body::dynamic(self.shot.clone()).at(muzzle).angular_damping(1.0);
        let shot = shot.velocity(straight - 0.5 * time * set.world.gravity());
        self.shots.push_front(set.add(&format!("shot{}", self.fired), WHITE, shot)?);
        self.fired += 1;
        for old in self.shots.split_off(MOST_SHOTS.min(self.shots.len())) {
            set.world.remove(old)?;
        }
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        self.shots.iter().for_each(|&shot| canvas.trail(shot, 1.0, 2.0, WHITE));
    }
}
