//! The arguments and the output, which bare WebAssembly has only through its imports.

pub use platform::{options, print};

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub seed: u32,
    pub prints_values: bool,
}

#[cfg(not(target_family = "wasm"))]
mod platform {
    pub fn options() -> super::Options {
        let mut arguments = std::env::args().skip(1);
        let seed = arguments.next().map_or(Ok(0), |seed| seed.parse()).unwrap_or_else(|_| {
            eprintln!("usage: carom-bits [SEED [values]]");
            std::process::exit(2)
        });
        super::Options { seed, prints_values: arguments.next().is_some() }
    }

    pub fn print(text: &str) {
        print!("{text}");
    }
}

#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "imports are declared as foreign functions")]
mod platform {
    // SAFETY: `wasm.mjs` gives these, and only reads the bytes that it is shown.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn seed() -> u32;
        safe fn prints_values() -> bool;
        safe fn print_bytes(first: *const u8, count: usize);
    }

    pub fn options() -> super::Options {
        std::panic::set_hook(Box::new(|panic| print(&format!("{panic}\n"))));
        super::Options { seed: seed(), prints_values: prints_values() }
    }

    pub fn print(text: &str) {
        print_bytes(text.as_ptr(), text.len());
    }
}
