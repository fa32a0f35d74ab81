//! The client library: join a room, stay in it through dropped connections, and mirror it.
//!
//! ```no_run
//! use cosweep::{
//!     board::Pos,
//!     protocol::{Join, Request},
//!     remote::{Link, Session},
//! };
//!
//! # async fn play() -> Result<(), Box<dyn std::error::Error>> {
//! let link: Link = "http://localhost:7529/r/den".parse()?;
//! let room = link.room.ok_or("the link names no room")?;
//! let mut join = Join::default();
//! join.name = "ada".into();
//!
//! let mut session = Session::join(link.server, room, join).await?;
//! session.ask(Request::reveal(Pos::new(4, 4))).await?;
//! for row in &session.mirror().state().board {
//!     println!("{row}");
//! }
//! session.leave().await;
//! # Ok(())
//! # }
//! ```
//!
//! To draw a click without waiting for its answer, set [`ahead`](crate::protocol::Join::ahead) in
//! the `Join`, make moves with [`Session::send`], and draw [`Mirror::shown`].
//!
//! Every string that a server sends has been through [`printable`](crate::protocol::printable)
//! by the time it is handed out.

mod admin;
mod chat;
mod connection;
mod decode;
mod endpoint;
mod error;
mod event;
mod http;
mod link;
mod liveness;
mod mirror;
mod node;
mod not_a_replay;
mod redirect;
mod retry;
mod session;
mod socket;

#[doc(hidden)]
pub use admin::Admin;
pub use decode::read_replay;
pub use endpoint::Endpoint;
pub(crate) use endpoint::Stream;
#[cfg(feature = "postgres")]
pub(crate) use endpoint::system_tls;
pub use error::Error;
pub use event::Event;
pub use link::Link;
pub use mirror::{Mirror, Shown};
pub(crate) use node::OtherNode;
pub use session::Session;
