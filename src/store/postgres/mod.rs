//! The PostgreSQL store, which any number of nodes share.

mod certificate;
mod connection;
mod connector;
mod journal;
mod lease;
mod parameters;
mod password_file;
mod pool;
mod schema;
mod session;
mod settings;
mod store;
mod tls;
mod transfer;
mod upkeep;
mod writer;

pub(crate) use self::{store::PostgresStore, transfer::import};
