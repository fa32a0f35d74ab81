//! One suite, which every store must pass.

#[cfg(all(feature = "postgres", target_os = "linux"))]
#[expect(dead_code, reason = "the tests of several nodes use the rest")]
#[path = "../../tests/postgres/mod.rs"]
mod database;

use std::sync::Arc;

use tempfile::TempDir;

use super::{
    Append, Batch, Cutoffs, Journal, Listing, MemoryStore, Options, Part, SqliteStore, Store,
    StoreError, Unstored,
};
use crate::{
    board::Size,
    game::{Millis, Mode, Status},
    protocol::RoomName,
};

macro_rules! for_every_store {
    ($($test:ident),+ $(,)?) => {
        mod memory {
            $(#[tokio::test]
            async fn $test() {
                super::$test(&super::MemoryStore::new()).await;
            })+
        }

        mod sqlite {
            $(#[tokio::test]
            async fn $test() {
                let (store, _directory) = super::open_sqlite();
                super::$test(&store).await;
                super::Store::close(&store).await;
            })+
        }

        #[cfg(all(feature = "postgres", target_os = "linux"))]
        mod postgres {
            $(#[tokio::test]
            async fn $test() {
                let database = super::database::Postgres::start();
                let store = super::super::PostgresStore::open(&database.url(), "a".into(), 1 << 30).await.unwrap();
                super::$test(&store).await;
                super::Store::close(&store).await;
            })+
        }
    };
}

for_every_store!(
    a_room_loads_as_the_batches_of_its_latest_game,
    a_large_batch_keeps_its_place_among_small_ones,
    only_an_ended_game_can_be_read_later,
    a_checkpoint_stands_in_for_the_batches_before_it_until_the_next_game,
    a_later_claim_shuts_the_earlier_owner_out,
    a_missing_batch_is_noticed,
    batches_of_several_payers_keep_their_order,
    a_part_loads_as_it_was_last_stored_and_outlasts_its_game,
    the_list_has_listed_rooms_latest_first,
    expiry_takes_old_replays_and_spares_a_room_that_has_an_owner,
);

fn open_sqlite() -> (SqliteStore, TempDir) {
    let (directory, options) =
        (TempDir::new().unwrap(), Options { fsync: false, max_bytes: 1 << 30 });
    (SqliteStore::open(directory.path(), &options).unwrap(), directory)
}

const LISTING: Listing = Listing {
    unlisted: false,
    mode: Mode::Coop,
    size: Size::new(9, 9),
    status: Status::Waiting,
    locked: false,
    no_guess: false,
};

fn name(room: &str) -> RoomName {
    room.parse().unwrap()
}

async fn claim(store: &dyn Store, room: &str) -> Box<dyn Journal> {
    store.claim(&name(room), Millis(0)).await.unwrap()
}

/// A store does not look inside entries, so text will do. A full stop ends the game.
fn unshared(game: u64, index: u32, text: &str) -> Append {
    let (begins, ends) = (index == 0, text.ends_with('.'));
    let batches = vec![Batch { payer: None, end: text.len() }];
    let changes = Unstored { entries: text.into(), batches, begins, ends, ..Unstored::default() };
    Append {
        game,
        index,
        changes,
        listing: begins.then_some(LISTING),
        payer: None,
        at: Millis(game),
    }
}

fn batch(game: u64, index: u32, text: &str) -> Arc<Append> {
    unshared(game, index, text).into()
}

async fn append(journal: &dyn Journal, game: u64, texts: &[&str]) {
    for (index, text) in (0..).zip(texts) {
        journal.append(batch(game, index, text)).await.unwrap();
    }
}

async fn current(journal: &dyn Journal) -> Option<(u64, u32, String)> {
    let stored = journal.load().await.unwrap()?;
    Some((stored.game, stored.batches, String::from_utf8(stored.entries).unwrap()))
}

async fn ended(store: &dyn Store, game: u64) -> Option<String> {
    Some(String::from_utf8(store.ended_game(&name("den"), game).await.unwrap()?).unwrap())
}

async fn a_room_loads_as_the_batches_of_its_latest_game(store: &dyn Store) {
    let (den, nook) = (claim(store, "den").await, claim(store, "nook").await);
    assert_eq!(current(&*den).await, None);
    append(&*den, 1, &["a", "b."]).await;
    append(&*nook, 1, &["x"]).await;
    append(&*den, 2, &["c", "d", "e"]).await;
    assert_eq!(current(&*den).await, Some((2, 3, "cde".into())));
    assert_eq!(current(&*nook).await, Some((1, 1, "x".into())));
}

async fn a_large_batch_keeps_its_place_among_small_ones(store: &dyn Store) {
    let (den, large) = (claim(store, "den").await, "x".repeat(300 << 10));
    let texts = ["a", "b", &large, "c."];
    append(&*den, 1, &texts).await;
    append(&*den, 2, &[&large, "d"]).await;
    assert!(ended(store, 1).await == Some(texts.concat()));
    assert!(current(&*den).await == Some((2, 2, large + "d")));
}

async fn only_an_ended_game_can_be_read_later(store: &dyn Store) {
    let den = claim(store, "den").await;
    append(&*den, 1, &["a", "b."]).await;
    assert_eq!(ended(store, 1).await.unwrap(), "ab.");
    append(&*den, 2, &["abandoned"]).await;
    append(&*den, 3, &["playing"]).await;
    assert_eq!(ended(store, 1).await.unwrap(), "ab.");
    append(&*den, 4, &["c."]).await;
    append(&*den, 5, &["d."]).await;
    assert_eq!(store.ended_games(&name("den"), u64::MAX, 2).await.unwrap(), [5, 4]);
    assert_eq!(store.ended_games(&name("den"), 4, 2).await.unwrap(), [1]);
    for game in [2, 3, 6] {
        assert_eq!(ended(store, game).await, None);
    }
}

async fn a_checkpoint_stands_in_for_the_batches_before_it_until_the_next_game(store: &dyn Store) {
    let (den, mut first) = (claim(store, "den").await, unshared(1, 0, "mines"));
    first.changes.deals = true;
    den.append(first.into()).await.unwrap();
    den.checkpoint(1, 1, "so far".into(), None).await.unwrap();
    den.append(batch(1, 1, "later")).await.unwrap();
    assert_eq!(current(&*den).await, Some((1, 2, "later".into())));
    let checkpoint = den.load().await.unwrap().unwrap().checkpoint;
    assert_eq!(checkpoint, Some(("so far".into(), "mines".into())));
    append(&*den, 2, &["next"]).await;
    assert!(den.load().await.unwrap().unwrap().checkpoint.is_none());
}

async fn a_later_claim_shuts_the_earlier_owner_out(store: &dyn Store) {
    let earlier = claim(store, "den").await;
    append(&*earlier, 1, &["a"]).await;
    let later = claim(store, "den").await;
    assert!(matches!(earlier.append(batch(1, 1, "stale")).await, Err(StoreError::NotOwner)));
    assert!(matches!(earlier.checkpoint(1, 1, Vec::new(), None).await, Err(StoreError::NotOwner)));
    drop(earlier);
    later.append(batch(1, 1, "b")).await.unwrap();
    assert_eq!(current(&*later).await, Some((1, 2, "ab".into())));
}

async fn a_missing_batch_is_noticed(store: &dyn Store) {
    let den = claim(store, "den").await;
    append(&*den, 1, &["a"]).await;
    den.append(batch(1, 2, "c")).await.unwrap();
    assert!(matches!(den.load().await, Err(StoreError::Damaged)));
}

async fn batches_of_several_payers_keep_their_order(store: &dyn Store) {
    let (den, mut mixed) = (claim(store, "den").await, unshared(1, 1, "bcde."));
    let payers = [1, 2, 1, 0, 2].map(|last| (last > 0).then(|| [10, 0, 0, last].into()));
    mixed.changes.batches = (1..).zip(payers).map(|(end, payer)| Batch { payer, end }).collect();
    append(&*den, 1, &["a"]).await;
    den.append(mixed.into()).await.unwrap();
    assert_eq!(current(&*den).await, Some((1, 6, "abcde.".into())));
    append(&*den, 2, &["next"]).await;
    assert_eq!(ended(store, 1).await.unwrap(), "abcde.");
}

async fn a_part_loads_as_it_was_last_stored_and_outlasts_its_game(store: &dyn Store) {
    let part = |key: &str, data: &str| Part {
        key: key.into(),
        data: data.into(),
        payer: Some([10, 0, 0, 1].into()),
    };
    let den = claim(store, "den").await;
    append(&*den, 1, &["a"]).await;
    for parts in [
        vec![part("seat/1", "ada"), part("seat/2", "bob")],
        vec![part("seat/1", ""), part("seat/2", "eve")],
    ] {
        let changes = Unstored { parts, ..Unstored::default() };
        den.append(Append { changes, ..unshared(1, 1, "") }.into()).await.unwrap();
    }
    append(&*den, 2, &["b"]).await;
    assert_eq!(den.load().await.unwrap().unwrap().parts, [part("seat/2", "eve")]);
    assert_eq!(store.parts(&name("den")).await.unwrap(), [part("seat/2", "eve")]);
    assert_eq!(store.parts(&name("nook")).await.unwrap(), []);
}

async fn the_list_has_listed_rooms_latest_first(store: &dyn Store) {
    let mut owners = Vec::new();
    for (at, room) in (1..).zip(["old", "middle", "new", "hidden"]) {
        let journal = claim(store, room).await;
        let listing = Some(Listing { unlisted: room == "hidden", ..LISTING });
        journal
            .append(Append { listing, at: Millis(at), ..unshared(1, 0, "a") }.into())
            .await
            .unwrap();
        owners.push(journal);
    }
    assert_eq!(
        store.listings(2).await.unwrap(),
        [("new".into(), LISTING), ("middle".into(), LISTING)]
    );
}

async fn expiry_takes_old_replays_and_spares_a_room_that_has_an_owner(store: &dyn Store) {
    let (den, nook) = (claim(store, "den").await, claim(store, "nook").await);
    append(&*den, 1, &["old."]).await;
    append(&*den, 2, &["new."]).await;
    append(&*nook, 1, &["left"]).await;
    let cutoffs = Cutoffs {
        now: Millis(9),
        rooms_used_before: Millis(5),
        replays_ended_before: Millis(2),
        profiles_used_before: Millis(0),
    };
    drop(nook);
    store.expire(cutoffs).await.unwrap();
    assert_eq!((ended(store, 1).await, ended(store, 2).await), (None, Some("new.".into())));
    let nook = claim(store, "nook").await;
    assert_eq!(current(&*nook).await, None);
    append(&*nook, 1, &["anew"]).await;
    assert_eq!(current(&*nook).await, Some((1, 1, "anew".into())));
}
