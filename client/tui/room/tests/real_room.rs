//! What a real room sends, so that no fixture lacks a field or has one that is gone.

use std::sync::LazyLock;

use cosweep::{
    board::Pos,
    protocol::{Request, ServerMessage},
    remote::Session,
};
use serde_json::{Value, json};

use crate::local::{LocalServer, private_config};

/// The `state` of a coop game of ada, who owns the room, and bob, after one reveal and one flag.
pub static STATE: LazyLock<Value> = LazyLock::new(|| {
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let local = LocalServer::open(private_config(), None, "test").unwrap();
        let enter = async |name| {
            let create = json!({"rows": 4, "cols": 7, "layout": [[1, 2], [0, 6]]});
            let join = serde_json::from_value(json!({"name": name, "create": create})).unwrap();
            Session::join(local.endpoint(), "den".parse().unwrap(), join).await.unwrap()
        };
        let mut ada = enter("ada").await;
        ada.ask(Request::reveal(Pos::new(0, 1))).await.unwrap();
        ada.ask(Request::flag(Pos::new(1, 2), true)).await.unwrap();
        json!(ServerMessage::State(enter("bob").await.mirror().state().clone().into()))
    })
});
