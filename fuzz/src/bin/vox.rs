//! Any bytes as a MagicaVoxel file, which is made into a shape.

#![no_main]

use carom::d3::Shape;
use carom_scene::VoxelModel;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(model) = VoxelModel::parse(bytes) else { return };
    let shape = Shape::voxels(model.cells.iter().copied(), [1.0; 3]);
    let shape = shape.expect("a model that was read makes a shape");
    assert_eq!(shape.voxel_count(), Some(model.cells.len() as u64));
});
