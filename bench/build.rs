//! Links Embree, where it is asked for.

fn main() {
    println!("cargo::rerun-if-env-changed=EMBREE_LIB_DIR");
    if std::env::var_os("CARGO_FEATURE_EMBREE").is_some() {
        if let Ok(folder) = std::env::var("EMBREE_LIB_DIR") {
            println!("cargo::rustc-link-search={folder}");
            println!("cargo::rustc-link-arg=-Wl,-rpath,{folder}");
        }
        println!("cargo::rustc-link-lib=embree4");
    }
}
