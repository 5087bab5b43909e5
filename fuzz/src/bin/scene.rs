//! Any bytes as a scene file: read, picked in, stepped and saved.

#![no_main]

use carom_scene::Scene;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(mut scene) = Scene::parse(bytes, concat!(env!("CARGO_MANIFEST_DIR"), "/seeds/mesh"))
    else {
        return;
    };
    let _ = scene.pick(None, [320.0, 180.0], 2.0);
    let _ = match &scene {
        Scene::D2(scene) => scene.to_json(),
        Scene::D3(scene) => scene.to_json(),
    };
    let simulation = scene.simulation();
    for _ in 0..3 {
        assert!(simulation.step().events.all(|event| event.time.is_finite()));
    }
    for body in simulation.states() {
        let numbers = format!("{} {} {}", body.position, body.rotation, body.velocity);
        assert!(!numbers.contains("NaN") && !numbers.contains("inf"), "{body:?}");
    }
    for joint in simulation.joint_states() {
        let numbers = format!("{} {} {}", joint.force, joint.torque, joint.coordinate);
        assert!(!numbers.contains("NaN") && !numbers.contains("inf"), "{joint:?}");
    }
});
