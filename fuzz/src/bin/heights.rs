//! Any bytes as a height map of each format, which is made into a shape.

#![no_main]

use carom::d3::Shape;
use carom_scene::HeightMap;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for extension in ["png", "r16"] {
        let Ok(map) = HeightMap::parse(bytes, extension) else { continue };
        let field = Shape::height_field(map.heights(100.0), [1.0; 2]);
        let field = field.expect("a map that was read makes a shape");
        let [columns, rows] = field.height_counts().unwrap();
        assert_eq!(columns as usize * rows as usize, map.samples.len());
    }
});
