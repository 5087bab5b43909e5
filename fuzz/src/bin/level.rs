//! Any bytes as a Tiled or LDtk level, which is read and stepped.
//!
//! Zero bytes part it into files. The first is the level, and the others are called `1`, `2` and so on.

#![no_main]

use std::io::ErrorKind;

use carom_scene::LevelReader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let level = LevelReader::new().sensor(["lava"]).open_with("0", |path| {
        let index = path.to_str().and_then(|name| name.parse().ok());
        let file = index.and_then(|index| bytes.split(|&byte| byte == 0).nth(index));
        file.map(<[u8]>::to_vec).ok_or(ErrorKind::NotFound.into())
    });
    let Ok(mut level) = level else { return };
    for object in &level.objects {
        let is_sound = |axis: usize| object.min[axis] <= object.max[axis];
        assert!(is_sound(0) && is_sound(1), "{object:?}");
    }
    level.scene.world.step();
    assert!(level.scene.world.bodies().all(|body| body.position().is_finite()));
});
