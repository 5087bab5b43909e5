//! Plays small scenes that cover every feature, and prints the hashes of all that they answer.
//!
//! `hashes.txt` pins that table. `cargo test` checks it on this machine, and `.ci/bits` on
//! WebAssembly and Arm. After a change that is meant to alter results, write it again with
//! `CAROM_PIN_HASHES=1 cargo test -p carom-bits`.
//!
//! `carom-bits SEED` plays other scenes of the same kinds. `carom-bits SEED values` prints each
//! value as it is hashed, so that `diff` finds the first in which two targets differ.

mod d2;
mod d3;
mod digest;
mod host;

fn table(options: host::Options) -> String {
    let header = format!(
        "{:<16}{:<24}{:<24}{:<24}{}\n",
        "scene", "states", "events", "answers", "snapshots"
    );
    [header, d2::rows(options), d3::rows(options)].concat()
}

fn main() {
    host::print(&table(host::options()));
}

#[test]
fn every_scene_has_its_pinned_hashes() {
    const TABLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/hashes.txt");
    let found = table(host::Options::default());
    if std::env::var_os("CAROM_PIN_HASHES").is_some() {
        return std::fs::write(TABLE, found).unwrap();
    }
    let pinned = std::fs::read_to_string(TABLE).unwrap();
    let changed: Vec<_> = found.lines().filter(|row| !pinned.contains(row)).collect();
    assert!(changed.is_empty(), "if these are meant to change, set CAROM_PIN_HASHES: {changed:#?}");
    assert_eq!(pinned.lines().count(), found.lines().count());
}
