//! Names the shared library as `install` lays it out.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        let abi = concat!(env!("CARGO_PKG_VERSION_MAJOR"), ".", env!("CARGO_PKG_VERSION_MINOR"));
        // The pool's threads outlive `dlclose`, so their code must too.
        println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libcarom.so.{abi},-z,nodelete");
    }
}
