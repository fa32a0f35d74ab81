//! `cosweep-server`.

fn main() {}
