//! The server: configuration, routes, connections, limits and the registry of rooms.
//!
//! ```no_run
//! use cosweep::server::{Config, Server, listen};
//!
//! # async fn example() -> Result<(), cosweep::server::StartError> {
//! let config = Config::default();
//! let listener = listen(config.bind).await?;
//! let server = Server::open(config)?;
//! tokio::select! {
//!     () = server.serve(listener) => {}
//!     _ = tokio::signal::ctrl_c() => server.shut_down().await,
//! }
//! # Ok(())
//! # }
//! ```

mod assets;
mod cluster;
mod config;
mod connection;
mod error;
mod http;
mod instance;
mod limits;
mod node;
mod rooms;
mod routes;

#[doc(hidden)]
pub use config::default_data_dir;
pub use config::{
    AdminToken, Config, DatabaseUrl, Limits, NodeAddress, Storage, Timeouts, Tls, WebUrl,
};
pub use error::StartError;
pub use http::listen;
pub use instance::Server;
#[doc(hidden)]
pub use node::import;
