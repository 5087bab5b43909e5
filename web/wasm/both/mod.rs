//! The calls that both dimensions have. A call is the word of its subject, the subject, the word of
//! its verb, and its arguments. `src/both` has a TypeScript file for each file here.

mod body;
pub mod camera;
pub mod collider;
mod drawing;
mod joint;
pub mod queries;
mod rigs;
pub mod shape;
mod stepping;
pub mod values;
mod world;

use carom_tape::{Arguments, Reply, Result, store};

use crate::dim;
use crate::dim::engine::{Ragdoll, Vehicle};

pub fn answer(a: &Arguments, reply: &mut Reply) -> Result<()> {
    match a.word() {
        "Body" => body::answer(a, reply),
        "Collider" => collider::answer(a, reply),
        "Joint" => joint::answer(a, reply),
        "World" => world::answer(a, reply),
        "Shape" => shape::answer(a, reply),
        "Camera" => camera::answer(a, reply),
        "Shake" => camera::shake(a, reply),
        "Transition" => camera::transition(a, reply),
        "Ragdoll" => rigs::ragdoll(a, reply),
        "Vehicle" => rigs::vehicle(a, reply),
        "new" => make(a, reply),
        "release" => {
            store::release(a.take());
            Ok(())
        }
        rig => dim::camera::rig(rig, a, reply),
    }
}

fn make(a: &Arguments, reply: &mut Reply) -> Result<()> {
    match a.word() {
        "Shape" => shape::give_shape(shape::make(a)?, reply),
        "Ragdoll" => rigs::give_ragdoll(Ragdoll::from_bytes(&a.blob())?, reply),
        "Vehicle" => rigs::give_vehicle(Vehicle::from_bytes(&a.blob())?, reply),
        "World" => reply.give(store::keep(world::make(a)?)),
        "Camera" => reply.give(store::keep(camera::make(a)?)),
        "Shake" => reply.give(store::keep(camera::make_shake(a)?)),
        "Transition" => reply.give(store::keep(camera::make_transition(a)?)),
        rig => reply.give(dim::camera::make_rig(rig, a)?),
    }
    Ok(())
}
