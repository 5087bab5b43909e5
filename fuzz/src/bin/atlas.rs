//! Any bytes as an atlas, an Aseprite file or a collider file: read, traced, exported and made into shapes.

#![no_main]

use carom_sprite::{Colliders, Form, Format, Image, Reader, Tracer};

const SIDE: u32 = 32;

/// Every page that an atlas names is a field of rings.
fn page(_name: &str) -> carom_sprite::Result<Image> {
    let pixel = |index: u32| {
        let [x, y] = [index % SIDE, index / SIDE].map(|at| (at % 8).abs_diff(4));
        [0, 0, 0, if (2..12).contains(&(x * x + y * y)) { 255 } else { 0 }]
    };
    Image::from_rgba([SIDE; 2], (0..SIDE * SIDE).flat_map(pixel).collect())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let sheet = Reader::new().read(bytes, page);
    for (format, form) in [(Format::Phaser, Form::Box), (Format::Godot, Form::Outline)] {
        if let Ok(sheet) = &sheet
            && let Ok(colliders) = format.tracer().form(form).trace(sheet)
        {
            format.write(&colliders, sheet, "".as_ref(), std::io::sink()).unwrap();
        }
    }
    let traced = sheet.and_then(|sheet| Tracer::new().trace(&sheet));
    let loaded = || Colliders::from_json(&String::from_utf8_lossy(bytes));
    if let Ok(colliders) = traced.or_else(|_| loaded()) {
        let _ = colliders.shapes();
        colliders.write_json(std::io::sink()).unwrap();
    }
});
