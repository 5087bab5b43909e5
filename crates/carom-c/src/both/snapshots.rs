//! Copies of a world, for rollback, late joiners, saved games and replays.

use super::world::Named;
use super::*;

fn not_recording() -> Error {
    Error::invalid("world", "is not recording")
}

export!(
    /// A digest of the state, for peers to compare. It is the same on every machine.
    fn world_state_hash(world: World, hash: Out<u64>) -> Result {
        hash.give(world.read()?.state_hash())
    }

    /// A new world that steps exactly as this one does, with the same ids and names.
    fn world_clone(world: World, made: Out<World>) -> Result {
        made.give(world.get()?)
    }

    /// Makes a world such a clone of `source`, in its own memory. It keeps its own names.
    fn world_clone_from(world: World, source: World) -> Result {
        world.write_from(&source, |world, source| world.0.world.clone_from(source))
    }

    /// A snapshot, from which a world goes on bit for bit. It holds no names.
    fn world_to_bytes(world: World, #[len(capacity)] bytes: List<u8>, count: Out<usize>) -> Result {
        bytes.fill(world.read()?.to_bytes(), count)
    }

    /// A new world from a snapshot. One that is cut or damaged is refused.
    fn world_from_bytes(#[len(count)] bytes: Items<u8>, made: Out<World>) -> Result {
        made.give(Named::new(engine::World::from_bytes(bytes)?))
    }

    /// Puts a world in the state of a snapshot. It keeps its own names.
    fn world_restore(world: World, #[len(count)] bytes: Items<u8>) -> Result {
        Ok(world.write()?.restore(bytes)?)
    }

    /// Starts to keep every call that changes the world, in place of any kept so far.
    fn world_start_recording(world: World) -> Result {
        world.write()?.start_recording();
        Ok(())
    }

    /// The replay so far, which `carom run` and `carom view` play exactly.
    fn world_recording(
        world: World,
        #[len(capacity)] bytes: List<u8>,
        count: Out<usize>,
    ) -> Result {
        bytes.fill(world.read()?.recording().ok_or_else(not_recording)?, count)
    }

    /// Frees the replay. Read it first, with `world_recording`.
    fn world_stop_recording(world: World) -> Result {
        world.write()?.stop_recording().map(drop).ok_or_else(not_recording)
    }
);
