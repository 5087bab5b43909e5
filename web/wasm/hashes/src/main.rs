//! `carom-hashes STEPS SCENE...` prints the state hash of each scene after that many steps.

use std::error::Error;

use carom_scene::Scene;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let steps: u32 = arguments.next().ok_or("usage: carom-hashes STEPS SCENE...")?.parse()?;
    for path in arguments {
        let mut scene = Scene::open(path)?;
        let simulation = scene.simulation();
        (0..steps).for_each(|_| drop(simulation.step()));
        println!("{:016x}", simulation.state_hash());
    }
    Ok(())
}
