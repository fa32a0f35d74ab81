//! Wrong usage, which exits with a status of its own.

/// Flags that make no sense together, where clap cannot tell.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongUsage(pub &'static str);
