//! The assets are built into the program, and Cargo would not notice a change to them by itself.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
