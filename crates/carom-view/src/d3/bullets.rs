//! `demo:bullets`: the built-in scene of fast shots in a thin cage, in slow motion.

use carom::d3::BodyRef;
use carom_scene::{Scene, Simulation};

use super::canvas::Canvas;
use super::game::{Game, Input};
use super::rig::looking;
use super::set::Set;
use crate::caption::{Figure, grouped};
use crate::color::{AMBER, CORAL, MINT, SKY, VIOLET};
use crate::error::{Error, Result};
use crate::show::{About, Show};

#[derive(Clone)]
struct Bullets {
    impacts: u64,
}

pub(crate) fn open() -> Result<Box<dyn Show>> {
    let Scene::D3(scene) = Scene::open("demo:bullets")? else {
        return Err(Error::new("the bullets are not in 3D"));
    };
    let camera = looking([12.0, 6.5, 22.0], [0.0, -0.3, 0.0])?.with_viewport([960.0, 720.0]);
    let mut set = Set::of_scene(*scene).seen_by(camera);
    let bodies: Vec<_> = set.world.bodies().map(|body| body.id()).collect();
    for (index, body) in bodies.into_iter().enumerate() {
        match set.name(body).trim_end_matches(char::is_numeric) {
            "shot" => set.paint(body, [AMBER, CORAL, SKY][index % 3]),
            "blade" => set.paint(body, MINT),
            "plate" => set.paint(body, VIOLET),
            _ => {}
        }
    }
    let about = About::new("500 shots, and walls 2 cm thick, in slow motion");
    set.open(About { speed: 0.025, poster: 14, ..about }, Bullets { impacts: 0 })
}

impl Game for Bullets {
    fn update(&mut self, set: &mut Set, _: &Input) -> Result {
        self.impacts += set.world.report().impacts();
        Ok(())
    }

    fn figures(&self, set: &Set) -> Vec<Figure> {
        let speeds = set.world.bodies().map(|body| body.velocity().length());
        vec![
            ("escaped", grouped(set.escaped().unwrap_or_default())),
            ("impacts", grouped(self.impacts + set.world.report().impacts())),
            ("fastest", format!("{:.0} m/s", speeds.fold(0.0, f32::max))),
        ]
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Input) -> Result {
        let set = canvas.moment.set;
        let is_shot = |body: &BodyRef<'_>| set.name(body.id()).starts_with("shot");
        for shot in set.world.bodies().filter(is_shot) {
            canvas.trail(shot.id(), 0.3, 1.3, set.color(shot).unwrap_or(AMBER));
        }
        canvas.sparks(0.25, 0.3 * canvas.sketch.em());
        Ok(())
    }
}
