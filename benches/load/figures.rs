//! The numbers that one run yields.

use std::{collections::BTreeMap, fmt};

/// In the order of the table's rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Metric {
    MovesPerCpuSecond,
    MovesPerSecond,
    CpuPerMove,
    DatabaseCpuPerMove,
    BytesPerMove,
    MedianLatency,
    TailLatency,
    TailStaleness,
    BytesPerConnection,
    RestartTime,
    KernelShare,
    ServerBusy,
    GeneratorBusy,
    OthersBusy,
}

impl Metric {
    pub fn label(self) -> &'static str {
        match self {
            Self::MovesPerCpuSecond => "moves per CPU second",
            Self::MovesPerSecond => "moves per second",
            Self::CpuPerMove => "CPU µs per move",
            Self::DatabaseCpuPerMove => "database's CPU µs per move",
            Self::BytesPerMove => "bytes sent per move",
            Self::MedianLatency => "players' p50, ms",
            Self::TailLatency => "players' p99, ms",
            Self::TailStaleness => "spectators' p99, ms",
            Self::BytesPerConnection => "bytes per connection",
            Self::RestartTime => "ms from start to state",
            Self::KernelShare => "% in the kernel",
            Self::ServerBusy => "% server busy",
            Self::GeneratorBusy => "% generator busy",
            Self::OthersBusy => "% of a core to others",
        }
    }

    /// The others tell how far to trust a run, and are shown as it ends.
    pub fn is_result(self) -> bool {
        self < Self::KernelShare
    }
}

#[derive(Default)]
pub struct Figures(pub BTreeMap<Metric, f64>);

impl FromIterator<(Metric, f64)> for Figures {
    fn from_iter<I: IntoIterator<Item = (Metric, f64)>>(figures: I) -> Self {
        Self(figures.into_iter().collect())
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let show =
            |(metric, &value): (&Metric, _)| format!("{} {}", rounded(value), metric.label());
        formatter.write_str(&self.0.iter().map(show).collect::<Vec<_>>().join("; "))
    }
}

/// Three digits, or all that come before the point.
pub fn rounded(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].iter().filter(|&&bound| value.abs() < bound).count();
    format!("{value:.decimals$}")
}
