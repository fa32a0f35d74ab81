//! `cosweep`.

fn main() {}
