use carom_scene::{HeightMap, Scene};
use png::{BitDepth, ColorType, Encoder};

use super::assert_near;

const SAMPLES: [u16; 6] = [0, 1, 258, 40_000, 65_534, 65_535];

/// Three pixels by two.
fn image(color: ColorType, depth: BitDepth, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 3, 2);
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

fn deep(color: ColorType) -> Vec<u8> {
    image(
        color,
        BitDepth::Sixteen,
        &SAMPLES.map(|it| it.to_be_bytes().repeat(color.samples())).concat(),
    )
}

#[test]
fn every_bit_is_kept_and_white_is_white_at_any_depth() {
    let samples = |bytes: Vec<u8>| HeightMap::parse(&bytes, "png").unwrap().samples;
    for color in [ColorType::Grayscale, ColorType::GrayscaleAlpha, ColorType::Rgb, ColorType::Rgba]
    {
        assert_eq!(samples(deep(color)), SAMPLES);
    }
    assert_eq!(
        samples(image(ColorType::Grayscale, BitDepth::Eight, &[0, 51, 255, 0, 0, 0]))[..3],
        [0, 13_107, 65_535]
    );
    assert_eq!(
        samples(image(ColorType::Grayscale, BitDepth::One, &[0b0100_0000, 0]))[..3],
        [0, 65_535, 0]
    );
    let raw = HeightMap::parse(&[0, 0, 1, 0, 0, 1, 255, 255], "R16").unwrap();
    assert_eq!((raw.columns, raw.samples), (2, vec![0, 1, 256, 65_535]));
}

#[test]
fn colours_damage_and_huge_sizes_are_refused() {
    let mut colored = [9; 18];
    colored[13] = 8;
    let mut huge = Vec::new();
    Encoder::new(&mut huge, 60_000, 60_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[0])
        .unwrap();
    for (bytes, extension, words) in [
        (image(ColorType::Rgb, BitDepth::Eight, &colored), "png", "pixel 1, 1 has a colour"),
        (deep(ColorType::Grayscale)[..50].to_vec(), "png", "cannot be read as a PNG image"),
        (huge, "png", "more than 16785409 samples"),
        (vec![0; 10], "raw", "10 bytes are no square"),
        (vec![0; 2], "raw", "needs 2 by 2"),
    ] {
        let message = HeightMap::parse(&bytes, extension).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_scene_takes_its_heights_from_an_image_whose_top_row_is_first() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.png"), deep(ColorType::Grayscale)).unwrap();
    let shape =
        r#"{"type": "heightfield", "file": "a.png", "cell_size": [2, 3], "height_scale": 655.35}"#;
    let text =
        format!(r#"{{"bodies": [{{"kind": "static", "shape": {shape}, "position": [0, 0, 0]}}]}}"#);
    let (scene, saved) =
        (Scene::parse(&*text, folder.path()).unwrap(), folder.path().join("b.json"));
    scene.save(&saved).unwrap();
    assert!(std::fs::read_to_string(&saved).unwrap().contains("a.png"));
    for scene in [scene, Scene::open(saved).unwrap()] {
        let Scene::D3(scene) = scene else { panic!() };
        let field = scene.world.bodies().flat_map(|body| body.colliders()).next().unwrap().shape();
        let heights = [[2.0, 0.0], [4.0, 0.0], [0.0, 3.0]]
            .map(|[x, z]| field.height_at([x, 0.0, z]).unwrap());
        assert_near(heights, [0.01, 2.58, 400.0]);
    }
    let absent =
        Scene::parse(text.replace("a.png", "c.png"), folder.path()).err().unwrap().to_string();
    assert!(
        absent.contains("bodies[0].shape.file") && absent.contains("c.png: cannot be read"),
        "{absent}"
    );
}
