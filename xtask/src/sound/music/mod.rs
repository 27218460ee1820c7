//! A looping piece for the title and for each area.

mod arrangement;
mod dunes;
mod instruments;
mod lab;
mod launch;
mod mine;
mod notation;
mod title;

use arrangement::Composition;

pub fn pieces() -> [(&'static str, Composition); 5] {
    [
        ("title", title::piece()),
        ("dunes", dunes::piece()),
        ("mine", mine::piece()),
        ("lab", lab::piece()),
        ("launch", launch::piece()),
    ]
}
