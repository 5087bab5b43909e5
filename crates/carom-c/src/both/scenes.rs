//! Scene and level files, and the names in them.

use std::ffi::c_char;

use carom_scene::Simulation;

use super::cameras::Camera;
use super::world::Named;
use super::*;

fn load(
    name: &str,
    read: impl FnOnce() -> carom_scene::Result<carom_scene::Scene> + Send,
) -> Result<Named> {
    match with_worker(read)?? {
        OwnScene(scene) => Ok(Named(*scene)),
        mut other => {
            let own = other.simulation().dimensions();
            let problem = format_args!("is a {own}D scene, which the carom{own}_ functions read");
            Err(Error::new(ERROR_SCENE, name, problem))
        }
    }
}

fn named<T>(found: Option<T>, noun: &str, name: &str) -> Result<T> {
    found.ok_or_else(|| Error::invalid("name", format_args!("is {name:?}, but no {noun} has it")))
}

export!(
    /// A new world from a scene file, or from a Tiled or LDtk level.
    fn scene_open(path: Text, made: Out<World>) -> Result {
        made.give(load(path, || carom_scene::Scene::open(path))?)
    }

    /// The same from a file's contents. The files that it names are relative to `folder`.
    fn scene_parse(
        #[len(count)] contents: Items<c_char>,
        folder: Text,
        made: Out<World>,
    ) -> Result {
        let contents: Vec<_> = contents.iter().flat_map(|byte| byte.to_ne_bytes()).collect();
        made.give(load("contents", || carom_scene::Scene::parse(contents, folder))?)
    }

    /// Writes any world as a scene file, which `carom view` shows. Unlike a snapshot, it is not exact.
    fn scene_save(world: World, path: Text) -> Result {
        Ok(world.read()?.0.save(path)?)
    }

    /// `world_step`, after the calls that the scene's `actions` have for that step. If one of those
    /// is refused, the step is taken all the same.
    fn scene_step(world: World) -> Result {
        world.write()?.0.step().refusal.map_or(Ok(()), |refusal| Err(refusal.into()))
    }

    fn scene_find(world: World, name: Text, body: Out<BodyId>) -> Result {
        body.give(named(world.read()?.0.find(name), "body", name)?)
    }

    fn scene_find_joint(world: World, name: Text, joint: Out<JointId>) -> Result {
        joint.give(named(world.read()?.0.find_joint(name), "joint", name)?)
    }

    /// The name of a body, which is empty if it has none. It ends in a zero, which is counted.
    fn scene_name(
        world: World,
        body: BodyId,
        #[len(capacity)] name: List<c_char>,
        count: MaybeOut<usize>,
    ) -> Result {
        let world = world.read()?;
        // A removed body keeps its name, since events can still tell of it.
        let own = world.0.name(body).map_or_else(|| world.live_body(body).map(|_| ""), Ok)?;
        name.fill_text(own, count)
    }

    /// A new camera like the one of this name.
    fn scene_camera(world: World, name: Text, made: Out<Camera>) -> Result {
        made.give(named(world.read()?.0.camera(name), "camera", name)?)
    }
);
