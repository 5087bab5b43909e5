//! Any bytes as a model of each format: read whole and in parts, measured, and hit with a ray.

#![no_main]

use carom::d3::{Limits, Ray};
use carom_scene::Model;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for extension in ["glb", "obj", "stl"] {
        let Ok(model) = Model::parse(bytes.to_vec(), extension) else { continue };
        assert!(model.survey().area.is_finite());
        let shape = model.shape().expect("a model that was read makes a mesh");
        let ray = Ray::new([0.25, 0.25, 9.0], [0.0, 0.0, -1.0]);
        let hit = shape.at([0.0; 3]).cast_ray(ray, Limits::default()).unwrap();
        assert!(hit.is_none_or(|hit| hit.point.is_finite() && hit.normal.is_normalized()));
        let _ = Model::parse_nodes(bytes.to_vec(), extension);
    }
});
